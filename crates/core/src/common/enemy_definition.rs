//! An enemy's data file in `data/enemies/`. Its behaviour is in `server`, and the bots' response is in `bots`.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::creature_noise::CreatureNoise;
use super::embedded_files::data_file;
use super::enemy_appearance::{Ink, ModelDefinition};
use super::enemy_property::Property;
use super::tuning_value::{TuningKey, TuningValue};
use super::{EnemyKind, EnemyState, for_each_enemy};
use crate::grid::Studs;
use crate::parse::built_in;

macro_rules! files {
    ($($kind:ident $file:ident $about:literal)*) => {
        [$(data_file!("enemies/", stringify!($file), ".ron").text),*]
    };
}
pub(super) static FILES: [&str; EnemyKind::ALL.len()] = for_each_enemy!(files);

pub(super) fn parse_definition(file: &str) -> EnemyDefinition {
    built_in(&format!("{})", split_at_sounds(file).0))
}

pub(super) fn parse_models(file: &str) -> Vec<ModelDefinition> {
    built_in(split_at_models(file).1)
}

/// `models` is a file's last field and half of its length. It is parsed on first use, to keep start-up fast.
fn split_at_models(file: &str) -> (&str, &str) {
    let (rest, models) = file.split_once("models:").unwrap_or((file, ""));
    (rest, models.trim_end_matches(|character| character != ']'))
}

/// `sounds` comes just before `models`. The audio code parses it.
fn split_at_sounds(file: &str) -> (&str, &str) {
    let rest = split_at_models(file).0;
    let (rest, sounds) = rest.split_once("sounds:").unwrap_or((rest, "[]"));
    (rest, sounds.trim_end_matches(|character| character != ']'))
}

#[doc(hidden)]
impl EnemyKind {
    /// Its list of sound recipes, as RON.
    pub fn sounds(self) -> &'static str {
        split_at_sounds(FILES[self as usize]).1
    }

    pub fn page(self) -> &'static BestiaryEntry {
        &self.definition().page
    }

    /// What a message to a level's author calls one of them. It is always singular.
    pub fn noun(self) -> String {
        self.definition().level.noun.clone().unwrap_or_else(|| format!("{self:?}"))
    }

    pub fn has(self, property: Property) -> bool {
        self.definition().properties.contains(&property)
    }

    /// The first kind that has a property. A test checks that every property has one.
    pub fn with(property: Property) -> Self {
        *Self::ALL.iter().find(|kind| kind.has(property)).expect("some built-in creature has each property")
    }
}

/// Whether there is a howl, given the kinds of the creatures that are about.
pub fn is_howl(kinds: impl IntoIterator<Item = EnemyKind>) -> bool {
    kinds.into_iter().any(|kind| kind.has(Property::SweepsTrail))
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename = "Definition", deny_unknown_fields)]
pub struct EnemyDefinition {
    pub page: BestiaryEntry,
    /// What other code knows it by.
    properties: Vec<Property>,
    /// Its sections of the tuning. No difficulty, item or boon changes a number that is marked `fixed`.
    pub numbers: OrderedMap<OrderedMap<TuningValue>>,
    /// What the difficulties change.
    pub gentle: OrderedMap<TuningValue>,
    pub cruel: OrderedMap<TuningValue>,
    /// How near a player must be for it to leave `Idle`.
    pub wakes_within: Option<TuningKey<Studs>>,
    /// The states in which it has weight: it triggers snares, wakes snatchers, breaks threads and can be swept away.
    /// Never list `Idle` or `Spent`, because a creature in those states may be asleep.
    pub treads: Vec<EnemyState>,
    /// The states in which no client is told of it at all.
    pub untold: Vec<EnemyState>,
    /// What the screen says while a player struggles against it.
    pub holds: String,
    /// The drawing order: higher is drawn later. Dangerous creatures are at 0, so that nothing covers them.
    pub layer: i8,
    pub headlines: Vec<Headline>,
    /// The noises that listening creatures can hear from it.
    pub noises: Vec<CreatureNoise>,
    pub variants: VariantRules,
    pub level: PlacementRules,
    pub night: GeneratorRules,
}

/// What a level's variants of an enemy may change, and what clients are told of them.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VariantRules {
    /// The numbers, or whole sections, that belong to the player or to the level, and so not to one creature.
    pub shared: Vec<String>,
    /// The states in which a dangerous one passes for a harmless one, each with the only numbers that show in it.
    pub disguised: Vec<(EnemyState, Vec<String>)>,
}

/// How the night's generator places an enemy. Distances are in tiles.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GeneratorRules {
    /// In a set piece or an encounter, the glyph for a tile that has either this creature or its look-alike.
    pub piece_glyph: Option<char>,
    /// The kinds that would make an unfair pair with it, each with the distance to keep from it.
    pub keeps_from: Vec<(EnemyKind, i32)>,
    /// Whether it must not stand next to the trail.
    pub keeps_off_trail: bool,
    /// Whether it would make a nearby log a trap.
    pub spoils_cover: bool,
}

/// The text that the game shows about an enemy. `{name}` is replaced by the keys bound to that action.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BestiaryEntry {
    pub name: String,
    pub glyph: String,
    pub lore: String,
    pub tell: String,
    /// Its rule and its counter in one short line.
    pub advice: String,
    pub death: String,
    pub counter: String,
    /// A way to use or avoid it. The bestiary shows this only to a player who has outwitted it.
    #[serde(default)]
    pub trick: String,
    /// The built-in levels that its page offers as practice.
    #[serde(default)]
    pub lessons: Vec<String>,
    /// The colour that stands for it in lists.
    pub ink: Ink,
    /// The state that the bestiary draws it in.
    #[serde(default)]
    pub portrait: EnemyState,
    /// Its name in a damage message, if that differs from `name`.
    pub strikes_as: Option<String>,
}

/// How a level file places an enemy.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlacementRules {
    pub letters: Vec<LevelGlyph>,
    /// What a message calls one of them, if the kind's name is not a singular noun.
    pub noun: Option<String>,
    /// Its sort key in the legend of all enemies' letters, lowest first.
    pub legend: u8,
    /// Which optional fields of an `Enemy(..)` apply to it.
    pub fields: Vec<String>,
    /// The glyph of the ground that its tile becomes.
    pub ground: Option<char>,
    /// The glyph of the ground that it must be on. Its letter places that ground too.
    pub lives_in: Option<char>,
    /// The item that it is disguised as.
    pub passes_for: Option<String>,
    /// If its `patrol` gives the two ends of a thread, the thread's maximum length.
    pub thread: Option<TuningKey<Studs>>,
    /// If it cannot be placed, the advice to give a level's author.
    pub instead: Option<String>,
    /// Whether it is an error to place it in a safe zone.
    pub shuns_fire: bool,
    /// Whether `check` warns of one that no player can walk to.
    pub must_be_reached: bool,
    /// What `check --solve` advises where it kills the bot.
    pub advice: Option<String>,
}

/// A glyph that places an enemy, and the field values that the glyph implies.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelGlyph {
    pub glyph: char,
    pub name: String,
    pub hostile: Option<bool>,
    pub mimic: Option<bool>,
}

/// A line for the screen when it appears in, enters, leaves or vanishes in one of the states listed.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Headline {
    /// Sessions store it by this name, which must be unique among all notices.
    pub name: String,
    pub appears: Vec<EnemyState>,
    pub enters: Vec<EnemyState>,
    pub leaves: Vec<EnemyState>,
    pub vanishes: Vec<EnemyState>,
    /// If any are listed, the line goes as soon as no such creature is in one of these states.
    pub lasts_while: Vec<EnemyState>,
    pub text: String,
    /// What to do about it. It follows `text` once the player may have advice.
    pub answer: String,
    pub ink: Ink,
}

impl Headline {
    pub fn named(name: &str) -> Option<&'static Self> {
        EnemyKind::ALL.iter().flat_map(|kind| &kind.definition().headlines).find(|headline| headline.name == name)
    }
}

impl Serialize for Headline {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.name)
    }
}

impl<'de> Deserialize<'de> for &'static Headline {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Headline::named(&String::deserialize(from)?).ok_or_else(|| D::Error::custom("unknown notice"))
    }
}

/// A map that keeps the order of its file. Stored tunings and messages depend on that order.
#[derive(Debug)]
pub struct OrderedMap<T>(Vec<(String, T)>);

impl<T> OrderedMap<T> {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

impl<T> Default for OrderedMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OrderedMap<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for OrderedMap<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests;
