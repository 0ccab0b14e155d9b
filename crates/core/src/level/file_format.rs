//! The level file format. `docs/levels.md` describes each field for authors.

use serde::{Deserialize, Serialize};

use super::Prop;
use crate::common::{Difficulty, EnemyKind, Look, Prize, Rule, Side, TuningOverrides, Variant, Weather};
use crate::grid::Tile;
use crate::parse::{Source, same_name};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Level")]
pub struct Plan {
    #[serde(default = "first_format")]
    pub format: u32,
    #[serde(default)]
    pub name: String,
    /// A line for the menu.
    #[serde(default)]
    pub about: String,
    pub difficulty: Option<Difficulty>,
    pub chunks: Vec<Chunk>,
    #[serde(default)]
    pub sweeps: Vec<Sweep>,
    /// Whether dread wakes a Watcher.
    #[serde(default = "yes")]
    pub watcher: bool,
    /// Whether campfires offer boons.
    #[serde(default)]
    pub boons: bool,
    /// Whether campfires sell things, in a level with oil.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub shop: bool,
    /// The oil that each lantern starts with. `None` means that light costs no oil.
    #[serde(default, skip_serializing_if = "is_default")]
    pub oil: Option<u16>,
    /// The depth. The rules of all depths up to it apply.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: u8,
    /// The names of the legs that the first leads to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ways: Vec<String>,
    /// The legs after the first. The first leg is the plan's own `chunks` and `sweeps`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legs: Vec<Leg>,
    /// Shown before the game, and after an escape.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intro: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outro: String,
    /// The fewest players who can win it.
    #[serde(default = "one_player")]
    pub min_players: u8,
    /// The switches that have no place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flags: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Vec<Rule>,
    /// Its own numbers, items and boons.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tuning: TuningOverrides,
    #[serde(default, skip_serializing_if = "is_default")]
    pub variants: Vec<Variant>,
}

/// What a file with no fields would hold.
impl Default for Plan {
    fn default() -> Self {
        Self {
            format: first_format(),
            name: String::new(),
            about: String::new(),
            difficulty: None,
            chunks: Vec::new(),
            sweeps: Vec::new(),
            watcher: true,
            boons: false,
            shop: true,
            oil: None,
            depth: 0,
            ways: Vec::new(),
            legs: Vec::new(),
            intro: String::new(),
            outro: String::new(),
            min_players: one_player(),
            flags: Vec::new(),
            rules: Vec::new(),
            tuning: TuningOverrides::default(),
            variants: Vec::new(),
        }
    }
}

/// One stage of a level, with a map of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub name: String,
    #[serde(default)]
    pub about: String,
    /// What the map promises and warns of. Left out, each is worked out from what the leg holds.
    pub prize: Option<Prize>,
    pub worst: Option<EnemyKind>,
    pub chunks: Vec<Chunk>,
    #[serde(default)]
    pub sweeps: Vec<Sweep>,
    #[serde(default)]
    pub ways: Vec<String>,
}

impl Plan {
    /// The newest format that this game reads.
    pub const FORMAT: u32 = 1;

    /// Whether a file that starts with these bytes is meant as a level. One with mistakes counts too.
    pub fn begins(bytes: &[u8]) -> bool {
        let source = Source::new("", &encoding_rs::UTF_8.decode(bytes).0);
        match source.tokens().next() {
            Some("(") => {
                let tokens: Vec<_> = source.tokens().collect();
                tokens.windows(3).any(|three| same_name(three[0], "chunks") && three[1..] == [":", "["])
            }
            first => first.is_some_and(|name| same_name(name, "Level")) && source.tokens().nth(1) == Some("("),
        }
    }
}

fn one_player() -> u8 {
    1
}

fn first_format() -> u32 {
    1
}

/// Newer fields are left out at their defaults, so a level that does not use them is stored as before.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn yes() -> bool {
    true
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_yes(value: &bool) -> bool {
    *value
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    pub at: Option<Tile>,
    /// If left out, the chunk looks like the one before.
    pub look: Option<Look>,
    pub rows: Vec<String>,
    #[serde(default)]
    pub enemies: Vec<Enemy>,
    #[serde(default)]
    pub items: Vec<Item>,
    #[serde(default)]
    pub signs: Vec<Sign>,
    /// Whether entering it wakes the Watcher, whatever the player's dread.
    #[serde(default)]
    pub wakes_watcher: bool,
    /// Whether its campfires offer boons. Overrides the level's `boons`.
    pub boons: Option<bool>,
    /// Shown on entering it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weather: Option<Weather>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shrines: Vec<Shrine>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub props: Vec<Prop>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shrine {
    pub at: Tile,
    /// Left out, the seed chooses.
    pub bargain: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub kind: EnemyKind,
    pub at: Tile,
    pub hostile: Option<bool>,
    pub lethal: Option<bool>,
    pub mimic: Option<bool>,
    #[serde(default)]
    pub patrol: Vec<Tile>,
    /// Makes it a switch, which is on while it is there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Whether it is missing until a rule turns it on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub absent: bool,
    /// The name of one of the level's variants.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: Option<String>,
}

impl Enemy {
    pub fn new(kind: EnemyKind, at: Tile) -> Self {
        Self {
            kind,
            at,
            hostile: None,
            lethal: None,
            mimic: None,
            patrol: Vec::new(),
            name: None,
            absent: false,
            variant: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub kind: String,
    pub at: Tile,
}

/// A line of text that shows when a player first comes near.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sign {
    pub at: Tile,
    pub text: String,
    /// In studs.
    #[serde(default = "Sign::usual_radius")]
    pub within: f64,
}

impl Sign {
    pub fn usual_radius() -> f64 {
        8.0
    }
}

/// One pass of the path monster.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// Seconds after the start, or after a player enters `chunk`.
    #[serde(default)]
    pub after: f64,
    pub from: Side,
    pub chunk: Option<usize>,
    /// Whether it waits until every player could reach a hollow log in time.
    #[serde(default)]
    pub fair: bool,
    /// The seconds after its howl in which no other sweep comes, in this leg or the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rest: f64,
}
