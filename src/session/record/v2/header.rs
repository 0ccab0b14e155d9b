//! The blocks before the first tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::{Point, Tile};
use crate::level;
use crate::protocol::Scenario;
use crate::rules::{Difficulty, Tuning};
use crate::session::content;
use crate::session::record::stored::{Loaded, Stored, stored};
use crate::session::record::v1::header::{self, Origin};

stored! {
    #[derive(Default)]
    #[serde(default)]
    struct About = content::About {
        rules: u32, level: String, origin: Option<Origin>, seed: u64, difficulty: Difficulty, players: usize,
        started: i64, takes_turns: bool, scored: bool, practice: bool, continues: Option<String>, all_seats_from: u32,
        together: bool, guest: Option<u32>,
    }
}

#[derive(Serialize, Deserialize)]
pub struct Welcome {
    at: Point,
    map: Box<header::Map>,
    #[serde(deserialize_with = "Tuning::stored")]
    tuning: Arc<Tuning>,
    palette: Vec<u16>,
    items: Vec<(Tile, usize)>,
    has_watcher: bool,
    #[serde(default)]
    together: bool,
}

impl Stored<Scenario> for Welcome {
    fn store(Scenario { start, map, tuning, palette, items, has_watcher, together }: &Scenario) -> Self {
        let (map, items, tuning) = (Stored::store(map), Stored::store(items), Arc::clone(tuning));
        Self {
            at: *start,
            map,
            tuning,
            palette: palette.clone(),
            items,
            has_watcher: *has_watcher,
            together: *together,
        }
    }
    fn load(self) -> Loaded<Scenario> {
        let Self { at, map, tuning, palette, items, has_watcher, together } = self;
        Ok(Scenario { start: at, map: map.load()?, tuning, palette, items: items.load()?, has_watcher, together })
    }
}

/// Dread showed in every game of format 1.
pub fn welcome_from_v1(header::Welcome { at, map, tuning, palette, items, .. }: header::Welcome) -> Welcome {
    Welcome { at, map, tuning, palette, items, has_watcher: true, together: false }
}

pub fn about_from_v1(about: header::About) -> About {
    let header::About {
        rules,
        level,
        origin,
        seed,
        difficulty,
        players,
        started,
        takes_turns,
        scored,
        practice,
        continues,
    } = about;
    let all_seats_from = u32::MAX;
    // Format 1 has a level's whole path, which must go no further.
    let origin = origin.map(|origin| match origin {
        Origin::File(path) => Origin::File(level::Origin::file_name(path.as_ref())),
        other => other,
    });
    About {
        rules,
        level,
        origin,
        seed,
        difficulty,
        players,
        started,
        takes_turns,
        scored,
        practice,
        continues,
        all_seats_from,
        together: false,
        guest: None,
    }
}
