//! Pathfinding for creatures. Creatures with the same goal share one search.

use woodlands_core::common::Ground;
use woodlands_core::grid::{PathSearch, Point, Rect, Speed, Studs, Tile, is_clear_line, step_cost};

use super::context::GameContext;

/// How far from its goal a creature can find a way around obstacles, in tiles.
const SEARCH_RADIUS: i32 = 48;
/// How many searches the cache holds.
const CACHED_SEARCHES: usize = 12;

/// Where a creature may walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mobility {
    /// Wherever a player can.
    Anywhere,
    /// The same, within a chunk.
    Within(Rect),
    /// Through thorns too, but never into a safe zone.
    OutsideSafeZones,
}

impl Mobility {
    fn allows(self, game: &GameContext, tile: Tile) -> bool {
        let terrain = game.terrain();
        match self {
            Self::Anywhere => terrain.is_walkable(tile),
            Self::Within(bounds) => bounds.contains(tile) && terrain.is_walkable(tile),
            Self::OutsideSafeZones => {
                // With this margin, no part of the tile is in the safe zone.
                let wide_berth = game.tuning.campfire.radius + Studs(Studs::TILE.0 * 3 / 4);
                let is_open = terrain.is_walkable(tile) || terrain.ground(tile) == Ground::Thorns;
                is_open && terrain.campfires_near(tile.centre(), wide_berth).next().is_none()
            }
        }
    }
}

/// Recent searches. Their answers depend only on the level, so they need no saving.
#[derive(Default)]
pub struct Pathfinder(Vec<((Tile, Mobility), PathSearch)>);

impl Pathfinder {
    /// The position after one tick's walk from `from` towards `goal`. If there is no route, it moves in a straight
    /// line as far as it can.
    pub fn step(&mut self, game: &GameContext, from: Point, goal: Point, speed: Speed, mobility: Mobility) -> Point {
        let is_open = |tile| tile == from.tile() || mobility.allows(game, tile);
        let is_near = from.tile().steps_to(goal.tile()) <= SEARCH_RADIUS as u32;
        let detour = (is_near && !is_clear_line(from, goal, is_open))
            .then(|| self.next_tile(game, from.tile(), goal.tile(), mobility));
        let to = from.towards(detour.flatten().map_or(goal, Tile::centre), speed.stride());
        let is_allowed = step_cost(from.tile(), to.tile(), is_open).is_some()
            && (mobility != Mobility::OutsideSafeZones || !game.is_safe(to));
        if is_allowed { to } else { from }
    }

    fn next_tile(&mut self, game: &GameContext, from: Tile, goal: Tile, mobility: Mobility) -> Option<Tile> {
        let index = self.0.iter().position(|(key, _)| *key == (goal, mobility)).unwrap_or_else(|| {
            let bounds = if let Mobility::Within(bounds) = mobility { bounds } else { game.terrain().bounds() };
            self.0.truncate(CACHED_SEARCHES - 1);
            self.0.insert(
                0,
                ((goal, mobility), PathSearch::new(bounds.intersection(Rect::around(goal, SEARCH_RADIUS)), goal)),
            );
            0
        });
        let search = &mut self.0[index].1;
        search
            .reach(from, |from, to| step_cost(from, to, |tile| mobility.allows(game, tile)))
            .then(|| search.back(from))?
    }
}
