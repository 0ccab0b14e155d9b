//! Pathfinding for creatures. Creatures with the same goal share one search.

use super::context::GameContext;
use crate::grid::{Point, Rect, Search, Speed, Studs, Tile, is_clear_line, step_cost};
use crate::rules::Ground;

/// How far from its goal a creature can find a way around obstacles, in tiles.
const HORIZON: i32 = 48;
/// How many searches the cache holds.
const REMEMBERED: usize = 12;

/// Where a creature may walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// Wherever a player can.
    Anywhere,
    /// The same, within a chunk.
    Within(Rect),
    /// Through thorns too, but never into a safe zone.
    Haunting,
}

impl Gait {
    fn allows(self, game: &GameContext, tile: Tile) -> bool {
        let terrain = game.terrain();
        match self {
            Self::Anywhere => terrain.is_walkable(tile),
            Self::Within(bounds) => bounds.contains(tile) && terrain.is_walkable(tile),
            Self::Haunting => {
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
pub struct Paths(Vec<((Tile, Gait), Search)>);

impl Paths {
    /// The position after one tick's walk from `from` towards `goal`. If there is no route, it moves in a straight
    /// line as far as it can.
    pub fn step(&mut self, game: &GameContext, from: Point, goal: Point, speed: Speed, gait: Gait) -> Point {
        let is_open = |tile| tile == from.tile() || gait.allows(game, tile);
        let is_near = from.tile().steps_to(goal.tile()) <= HORIZON as u32;
        let detour = (is_near && !is_clear_line(from, goal, is_open))
            .then(|| self.next_tile(game, from.tile(), goal.tile(), gait));
        let to = from.towards(detour.flatten().map_or(goal, Tile::centre), speed.stride());
        let is_allowed =
            step_cost(from.tile(), to.tile(), is_open).is_some() && (gait != Gait::Haunting || !game.is_safe(to));
        if is_allowed { to } else { from }
    }

    fn next_tile(&mut self, game: &GameContext, from: Tile, goal: Tile, gait: Gait) -> Option<Tile> {
        let index = self.0.iter().position(|(key, _)| *key == (goal, gait)).unwrap_or_else(|| {
            let bounds = if let Gait::Within(bounds) = gait { bounds } else { game.terrain().bounds() };
            self.0.truncate(REMEMBERED - 1);
            self.0.insert(0, ((goal, gait), Search::new(bounds.intersection(Rect::around(goal, HORIZON)), goal)));
            0
        });
        let search = &mut self.0[index].1;
        search.reach(from, |from, to| step_cost(from, to, |tile| gait.allows(game, tile))).then(|| search.back(from))?
    }
}
