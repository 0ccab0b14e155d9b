//! The stored level of formats 1 and 2. What format 2 added is left out while it has its default.

use super::convert::{Loaded, Stored, stored};
use crate::common::{Difficulty, EnemyKind};
use crate::grid::Tile;
use crate::level::{self, Look, Prize, Weather};

stored! {
    struct Plan = level::Plan {
        format: u32, name: String, about: String, difficulty: Option<Difficulty>, chunks: Vec<Chunk>,
        sweeps: Vec<Sweep>, watcher: bool, boons: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")] oil: Option<u16>,
        #[serde(default, skip_serializing_if = "is_default")] depth: u8,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] ways: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] legs: Vec<Leg>,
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
    }

    struct Enemy = level::Enemy {
        kind: EnemyKind, at: Tile, hostile: Option<bool>, lethal: Option<bool>, mimic: Option<bool>, patrol: Vec<Tile>,
    }

    struct Item = level::Item { kind: String, at: Tile }

    struct Sign = level::Sign { at: Tile, text: String, within: f64 }

    struct Shrine = level::Shrine { at: Tile, bargain: Option<String> }

    struct Sweep = level::Sweep { after: f64, from: Side, chunk: Option<usize>, #[serde(default)] fair: bool }

    enum Side = level::Side { Behind, Ahead }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
