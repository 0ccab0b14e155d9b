//! The lantern that a player dropped as they fell, and finds again on the next night.

use std::sync::LazyLock;

use serde::Deserialize;
use woodlands_core::common::{Ground, embedded_files};
use woodlands_core::grid::{Rect, Tile};
use woodlands_game::client::View;

use super::last_night::Fate;
use super::story_progress::StoryProgress;

/// How far from the middle of the trail it may lie, in tiles.
const MAX_OFFSET: i32 = 2;

static WORDS: LazyLock<Words> = LazyLock::new(|| embedded_files::LOST_LANTERN.parse());

#[derive(Deserialize)]
struct Words {
    found: String,
    usual: String,
    by_fate: Vec<(Fate, String)>,
}

pub struct LostLantern {
    pub tile: Tile,
    /// What the player notices about it.
    pub description: String,
}

impl LostLantern {
    /// `None` unless the player fell on their last night, after as many legs as they have walked now.
    pub fn in_leg(view: &View, story: &StoryProgress) -> Option<Self> {
        let fall = story.last_fall().filter(|fall| fall.at.leg == view.road().taken.len())?;
        let map = view.map();
        let node = map.trail.nodes()[map.trail.last() * usize::from(fall.at.percent.min(100)) / 100];
        let is_bare = |&tile: &Tile| {
            let ground = map.terrain.ground(tile);
            ground.is_walkable() && !ground.hides() && !matches!(ground, Ground::Campfire | Ground::Goal)
        };
        // One step from the middle of the trail, it is passed closely and not trodden on.
        let tile = Rect::around(node, MAX_OFFSET)
            .tiles()
            .filter(is_bare)
            .min_by_key(|tile| (map.trail.nodes().contains(tile), tile.steps_to(node), tile.col.abs_diff(node.col)))?;
        let detail = WORDS.by_fate.iter().find(|(fate, _)| *fate == fall.fate).map_or(&WORDS.usual, |(_, it)| it);
        Some(Self { tile, description: format!("{} {detail}", WORDS.found) })
    }
}
