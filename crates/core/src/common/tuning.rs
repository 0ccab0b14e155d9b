//! The numbers that a game is played with. `data/tuning.ron` and `data/enemies/` hold the values and explain them.

use std::sync::{Arc, LazyLock};

use serde::de::DeserializeOwned;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::content::{EMPTY, made_printable};
use super::rule_locations::level_only_words;
use super::tuning_changes::NumberChanges;
use super::tuning_overrides::TuningOverrides;
use super::tuning_schema::{
    CampfireNumbers, ClientNumbers, DarkNumbers, DreadNumbers, NightScoreNumbers, OilNumbers, PlayerNumbers, SCHEMA,
    ScoreNumbers, Section, SightNumbers, TogetherNumbers, WareNumbers,
};
use super::tuning_value::{TuningKey, TuningValue, Unit};
use super::{BoonId, Content, Difficulty, EnemyKind, ItemId, Loadout, Modifier, ModifierId, embedded_files};
use crate::grid::{Patch, Ratio, Studs};
use crate::parse::{Finding, ListLimit, Report, Source, ValuePath, decode_cbor};

/// The highest level of a Mindcontroller. `MIND_CONTROL_FROM` is the level at which it takes control.
pub static MIND_MAX_LEVEL: TuningKey<u8> = TuningKey::named("mind.most");
pub static MIND_CONTROL_FROM: TuningKey<u8> = TuningKey::named("mind.control_from");

const LIMIT_HINT: &str = "leave some out";
const LIMITS: [ListLimit; 8] = [
    ListLimit::on("without", 1_000, "too many names: the limit is 1,000, and this is one more", LIMIT_HINT),
    ListLimit::on("rules", 1_000, "too many rules: the limit is 1,000 in all, and this is one more", LIMIT_HINT),
    ListLimit::on(
        "then",
        10_000,
        "too many effects of rules: the limit is 10,000 in all, and this is one more",
        LIMIT_HINT,
    ),
    ListLimit::on(
        "finally",
        10_000,
        "too many last effects of rules: the limit is 10,000 in all, and this is one more",
        LIMIT_HINT,
    ),
    ListLimit::on("items", 10_000, "too many items: the limit is 10,000, and this is one more", LIMIT_HINT),
    ListLimit::on("boons", 10_000, "too many boons: the limit is 10,000, and this is one more", LIMIT_HINT),
    ListLimit::on("now", 100_000, "too many effects: the limit is 100,000 in all, and this is one more", LIMIT_HINT),
    ListLimit::on("perks", 100_000, "too many perks: the limit is 100,000 in all, and this is one more", LIMIT_HINT),
];

/// Every number, item and boon that a game is played with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// In the schema's order. The section fields below are copies of these.
    numbers: Vec<TuningValue>,
    pub player: PlayerNumbers,
    pub sight: SightNumbers,
    pub campfire: CampfireNumbers,
    pub dread: DreadNumbers,
    pub dark: DarkNumbers,
    pub oil: OilNumbers,
    pub wares: WareNumbers,
    pub client: ClientNumbers,
    pub score: ScoreNumbers,
    pub night_score: NightScoreNumbers,
    pub together: TogetherNumbers,
    pub content: Content,
    pub loadout: Loadout,
    /// The loadout's modifiers, as they were when the game began. Every player has them from the start.
    pub gear: Vec<Modifier>,
}

static NORMAL: LazyLock<Arc<Tuning>> = LazyLock::new(|| {
    let own: TuningOverrides = embedded_files::TUNING.parse();
    Arc::new(Tuning::new(SCHEMA.numbers.clone(), &own.numbers.0, Content::built_in().clone()))
});

static GENTLE_AND_CRUEL: LazyLock<[Arc<Tuning>; 2]> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Difficulties {
        gentle: TuningOverrides,
        cruel: TuningOverrides,
    }
    let Difficulties { mut gentle, mut cruel } = embedded_files::DIFFICULTIES.parse();
    let indexed = |(name, &number): (&str, &TuningValue)| (SCHEMA.index_of(name), number);
    for definition in EnemyKind::ALL.iter().map(|kind| kind.definition()) {
        gentle.numbers.0.extend(definition.gentle.iter().map(indexed));
        cruel.numbers.0.extend(definition.cruel.iter().map(indexed));
    }
    [gentle, cruel].map(|changes| Arc::new(NORMAL.with(&changes)))
});

impl Tuning {
    pub fn of(difficulty: Difficulty) -> Arc<Self> {
        Arc::clone(match difficulty {
            Difficulty::Normal => &NORMAL,
            Difficulty::Gentle => &GENTLE_AND_CRUEL[0],
            Difficulty::Cruel => &GENTLE_AND_CRUEL[1],
        })
    }

    pub fn with_loadout(self: Arc<Self>, loadout: Loadout) -> Arc<Self> {
        if loadout == self.loadout {
            self
        } else {
            Arc::new(Self { loadout, gear: loadout.gear(), ..Self::clone(&self) })
        }
    }

    /// This tuning with the numbers, items and boons of a tuning file laid over it.
    pub fn changed_by(&self, source: &Source) -> Result<Self, Report> {
        let check = |changes: &TuningOverrides| {
            [self.check_changes(changes), level_only_words(&changes.items, &changes.boons)].concat()
        };
        let (changes, _) = source.reading().limited(&LIMITS).checked(check)?;
        Ok(self.with(&changes))
    }

    /// All that is wrong with these changes to it. The limits are checked here too, for a tuning inside a level.
    pub fn check_changes(&self, changes: &TuningOverrides) -> Vec<Finding> {
        if let Some(limit) = LIMITS.iter().find(|limit| changes.count(limit.list) > limit.most) {
            return vec![Finding::error(ValuePath::top(limit.list).item(limit.most), limit.cause).fix(limit.fix)];
        }
        let mut findings = self.with(changes).check();
        findings.extend(self.content.check_without(&changes.without));
        findings
    }

    /// The items and boons of a game with this tuning file, or with none.
    pub fn content_of(source: Option<&Source>) -> Result<Content, Report> {
        source.map_or_else(|| Ok(Content::built_in().clone()), |source| Ok(NORMAL.changed_by(source)?.content))
    }

    /// A number as a file would write it.
    pub fn shown_number(&self, section: &str, field: &str) -> Option<String> {
        let written = ron::to_string(&self.numbers[SCHEMA.section(section)?.index_of(field)?]).ok()?;
        Some(written.trim_end_matches(".0").to_owned())
    }

    /// How near a player must come to wake a creature, or else how far it reaches.
    pub fn reach_of(&self, kind: EnemyKind) -> Option<Studs> {
        let definition = kind.definition();
        let own = || Studs::of(self.numbers[SCHEMA.section(definition.numbers.iter().next()?.0)?.index_of("reach")?]);
        definition.wakes_within.as_ref().map(|key| self.get(key)).or_else(own)
    }

    /// Each number's section, field and fixed-point value.
    pub fn raw_numbers(&self) -> impl Iterator<Item = (&'static str, &'static str, i64)> {
        SCHEMA.paths().zip(&self.numbers).map(|((section, field), number)| (section, field, number.raw()))
    }

    /// Builds a tuning from what a session stores. A number that `raw` lacks gets today's default. `None` if one does
    /// not fit its type.
    pub fn from_raw(
        raw: impl Fn(&str, &str) -> Option<i64>,
        content: Content,
        loadout: Loadout,
        gear: Vec<Modifier>,
    ) -> Option<Self> {
        let numbers = SCHEMA.paths().zip(&NORMAL.numbers).map(|((section, field), &default)| {
            raw(section, field).map_or(Some(default), |value| default.with_raw(value))
        });
        Some(Self { loadout, gear: made_printable(gear), ..Self::new(numbers.collect::<Option<_>>()?, &[], content) })
    }

    /// Whether a tuning file could have produced these numbers.
    pub fn is_valid(&self) -> bool {
        self.numbers.iter().all(|number| number.is_in_range()) && self.check().is_empty()
    }

    /// Reads one section's numbers into the caller's type. It is slow, so use it during set-up only.
    pub fn section<T: DeserializeOwned>(&self, name: &str) -> T {
        read_section(&self.numbers, name)
    }

    /// Reads one number. It is fast enough for every tick.
    pub fn get<T: Unit>(&self, key: &TuningKey<T>) -> T {
        let index = *key.index.get_or_init(|| SCHEMA.index_of(&key.name));
        T::of(self.numbers[index]).unwrap_or_else(|| panic!("the built-in number `{}` has another unit", key.name))
    }

    /// Changes one number, even to a value that a file may not have.
    pub fn set(&mut self, name: &str, value: impl Unit) {
        *self = self.with(&TuningOverrides {
            numbers: NumberChanges(vec![(SCHEMA.index_of(name), value.number())]),
            ..TuningOverrides::default()
        });
    }

    pub fn item(&self, id: ItemId) -> &Modifier {
        self.content.item(id)
    }

    pub fn boon(&self, id: BoonId) -> &Modifier {
        self.content.boon(id)
    }

    pub fn modifier(&self, id: ModifierId) -> &Modifier {
        match id {
            ModifierId::Gear(index) => self.gear.get(index).unwrap_or(&EMPTY),
            ModifierId::Boon(boon) => self.boon(boon),
            ModifierId::Item(item) => self.item(item),
        }
    }

    /// The largest distance at which any idle enemy reacts to a player.
    pub fn waking_range(&self) -> Studs {
        let triggers = EnemyKind::ALL.iter().filter_map(|kind| kind.definition().wakes_within.as_ref());
        triggers.map(|key| self.get(key)).fold(self.sight.hearing.max(Studs::whole(48)), Studs::max)
    }

    /// The numbers that a variant's creatures go by. It has no items or boons.
    pub fn for_variant(&self, changes: &NumberChanges) -> Self {
        Self::new(self.numbers.clone(), &changes.0, Content::complete(Vec::new(), Vec::new()))
    }

    pub fn with(&self, changes: &TuningOverrides) -> Self {
        let content = self.content.changed_by(changes);
        Self {
            loadout: self.loadout,
            gear: self.gear.clone(),
            ..Self::new(self.numbers.clone(), &changes.numbers.0, content)
        }
    }

    fn new(mut numbers: Vec<TuningValue>, changes: &[(usize, TuningValue)], content: Content) -> Self {
        for &(index, number) in changes {
            numbers[index] = number;
        }
        Self {
            player: read_section(&numbers, "player"),
            sight: read_section(&numbers, "sight"),
            campfire: read_section(&numbers, "campfire"),
            dread: read_section(&numbers, "dread"),
            dark: read_section(&numbers, "dark"),
            oil: read_section(&numbers, "oil"),
            wares: read_section(&numbers, "wares"),
            client: read_section(&numbers, "client"),
            score: read_section(&numbers, "score"),
            night_score: read_section(&numbers, "night_score"),
            together: read_section(&numbers, "together"),
            numbers,
            content,
            loadout: Loadout::default(),
            gear: Vec::new(),
        }
    }

    fn check(&self) -> Vec<Finding> {
        let farthest = Studs(Studs::TILE.0 * i64::from(Patch::RADIUS));
        let can_control = self.get(&MIND_CONTROL_FROM) <= self.get(&MIND_MAX_LEVEL);
        let limits = [
            (self.sight.reach <= farthest, "sight", "reach", "light reaches 30 studs at most"),
            (self.sight.glow <= farthest, "sight", "glow", "light reaches 30 studs at most"),
            (self.sight.cone <= 360, "sight", "cone", "a cone is 360 degrees at most"),
            (self.campfire.radius <= farthest, "campfire", "radius", "a safe zone's radius is 30 studs at most"),
            (self.player.reach <= farthest, "player", "reach", "a player reaches 30 studs at most"),
            (self.player.health > 0, "player", "health", "a player needs some health"),
            (self.client.easing <= Ratio::ONE, "client", "easing", "easing is a share of the way, 1 at most"),
            (can_control, "mind", "control_from", "`control_from` is above `most`"),
        ];
        let broken = limits.into_iter().filter(|(holds, ..)| !holds);
        broken.map(|(_, section, field, cause)| Finding::error(ValuePath::top(section).field(field), cause)).collect()
    }
}

fn read_section<T: DeserializeOwned>(numbers: &[TuningValue], name: &str) -> T {
    let read = |section| {
        let mut bytes = Vec::new();
        ciborium::into_writer(&SectionValues(section, numbers), &mut bytes).ok()?;
        decode_cbor(&bytes, usize::MAX).ok()
    };
    let section = SCHEMA.section(name).and_then(read);
    section.unwrap_or_else(|| panic!("the built-in numbers of `{name}` do not fit their type"))
}

/// A section with a tuning's values in it.
struct SectionValues<'a>(&'static Section, &'a [TuningValue]);

impl Serialize for SectionValues<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(section, numbers) = *self;
        let mut fields = to.serialize_struct(&section.title, section.fields.len())?;
        for (field, number) in section.fields.iter().zip(&numbers[section.first..]) {
            fields.serialize_field(field, number)?;
        }
        fields.end()
    }
}

/// Reads what a host sends. Its lists are complete, so they are not laid over the built-in ones.
impl<'de> Deserialize<'de> for Tuning {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let TuningOverrides { numbers, items, boons, loadout, .. } = TuningOverrides::deserialize(from)?;
        let (loadout, gear) = loadout.unwrap_or_default();
        let tuning = Self::new(NORMAL.numbers.clone(), &numbers.0, Content::complete(items, boons));
        Ok(Self { loadout, gear: made_printable(gear), ..tuning })
    }
}

impl Serialize for Tuning {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let has_gear = !self.gear.is_empty();
        let mut fields = to.serialize_struct("Tuning", SCHEMA.sections.len() + 2 + usize::from(has_gear))?;
        for section in &SCHEMA.sections {
            fields.serialize_field(section.name, &SectionValues(section, &self.numbers))?;
        }
        fields.serialize_field("items", &self.content.items)?;
        fields.serialize_field("boons", &self.content.boons)?;
        if has_gear {
            fields.serialize_field("outfit", &(self.loadout, &self.gear))?;
        }
        fields.end()
    }
}

#[cfg(test)]
mod tests;
