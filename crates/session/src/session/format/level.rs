//! The stored level of every format. What formats 2 and 3 added is left out while it has its default.

use woodlands_core::common::{Difficulty, EnemyKind};
use woodlands_core::grid::{Ticks, Tile};
use woodlands_core::level::{self, Look, Prize, Weather};

use super::convert::{Loaded, Stored, stored};
use super::own_content::{OwnTuning, Variant};
use super::tuning::{Rule, Side};

stored! {
    struct Plan = level::Plan {
        format: u32, name: String, about: String, difficulty: Option<Difficulty>, chunks: Vec<Chunk>,
        sweeps: Vec<Sweep>, watcher: bool, boons: bool,
        #[serde(default = "yes", skip_serializing_if = "is_yes")] shop: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")] oil: Option<u16>,
        #[serde(default, skip_serializing_if = "is_default")] depth: u8,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] ways: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] legs: Vec<Leg>,
        #[serde(default, skip_serializing_if = "String::is_empty")] intro: String,
        #[serde(default, skip_serializing_if = "String::is_empty")] outro: String,
        #[serde(default = "one", skip_serializing_if = "is_one")] min_players: u8,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] flags: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] rules: Vec<Rule>,
        #[serde(default, skip_serializing_if = "OwnTuning::is_empty")] tuning: OwnTuning,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] variants: Vec<Variant>,
    }

    struct Leg = level::Leg {
        name: String, about: String, prize: Option<Prize>, worst: Option<EnemyKind>, chunks: Vec<Chunk>,
        sweeps: Vec<Sweep>, ways: Vec<String>,
    }

    struct Chunk = level::Chunk {
        at: Option<Tile>, look: Option<Look>, rows: Vec<String>, enemies: Vec<Enemy>, items: Vec<Item>,
        signs: Vec<Sign>, wakes_watcher: bool, boons: Option<bool>,
        #[serde(default, skip_serializing_if = "String::is_empty")] name: String,
        #[serde(default, skip_serializing_if = "Option::is_none")] weather: Option<Weather>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] shrines: Vec<Shrine>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] props: Vec<Prop>,
    }

    struct Enemy = level::Enemy {
        kind: EnemyKind, at: Tile, hostile: Option<bool>, lethal: Option<bool>, mimic: Option<bool>, patrol: Vec<Tile>,
        #[serde(default, skip_serializing_if = "Option::is_none")] name: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")] absent: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")] variant: Option<String>,
    }

    enum Prop = level::Prop {
        Brazier { name: String, at: Tile, takes: Ticks, on: bool }, Lever { name: String, at: Tile, on: bool },
        Plate { name: String, at: Tile, on: bool }, Area { name: String, from: Tile, to: Tile, on: bool },
        Gate { name: String, from: Tile, to: Tile, ground: char, unseen: bool, on: bool },
        Note { name: String, at: Tile, text: String, on: bool },
        Figure { name: String, at: Tile, art: String, #[serde(default, skip_serializing_if = "is_default")] moonlit: bool, on: bool },
    }

    struct Item = level::Item { kind: String, at: Tile }

    struct Sign = level::Sign { at: Tile, text: String, within: f64 }

    struct Shrine = level::Shrine { at: Tile, bargain: Option<String> }

    struct Sweep = level::Sweep {
        after: f64, from: Side, chunk: Option<usize>, #[serde(default)] fair: bool,
        #[serde(default, skip_serializing_if = "is_zero")] rest: f64,
    }
}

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

fn one() -> u8 {
    1
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_one(count: &u8) -> bool {
    *count == 1
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(seconds: &f64) -> bool {
    *seconds == 0.0
}
