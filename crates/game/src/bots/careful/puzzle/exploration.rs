//! Remembers where the bot has looked and trodden, and picks the next place to search.

use woodlands_core::grid::{BitGrid, Direction, Rect, Tile};

use super::survey::{self, Survey};
use crate::client::{TileLight, View};

/// The furthest that any light shows the ground, in tiles.
const SIGHT: i32 = 15;
const SIDES: [Direction; 4] = [Direction::N, Direction::E, Direction::S, Direction::W];

#[derive(Default)]
pub struct Exploration {
    /// What has been seen since the bot last changed anything. The rest may have changed unseen.
    looked_at: BitGrid,
    trodden: BitGrid,
    /// The spots that it has been to, or has failed to reach.
    finished: BitGrid,
    /// How far from the barrier it searches.
    area: Rect,
    /// How many tiles to each side a step counts for.
    tread_width: i32,
}

impl Exploration {
    /// Each round searches further and more closely.
    pub fn new(view: &View, barrier: Tile, round: u32) -> Self {
        let radius = if round == 0 { survey::RADIUS / 2 } else { survey::RADIUS - SIGHT };
        let area = Rect::around(barrier, radius).intersection(view.bounds());
        let empty = BitGrid::new(area);
        Self {
            looked_at: empty.clone(),
            trodden: empty.clone(),
            finished: empty,
            area,
            tread_width: (round == 0).into(),
        }
    }

    pub fn observe(&mut self, view: &View) {
        let near = Rect::around(view.at().tile(), SIGHT).intersection(self.area);
        for tile in near.tiles().filter(|&tile| view.tile_light(tile) >= TileLight::Glow) {
            self.looked_at.insert(tile);
        }
        for tile in Rect::around(view.at().tile(), self.tread_width).tiles() {
            self.trodden.insert(tile);
        }
    }

    /// For when something was worked, which may have opened a way anywhere.
    pub fn look_again(&mut self) {
        self.looked_at = BitGrid::new(self.area);
        self.finished = BitGrid::new(self.area);
    }

    pub fn finish(&mut self, spot: Tile) {
        self.finished.insert(spot);
    }

    /// The nearest spot beside ground that has never been seen.
    pub fn unknown(&self, view: &View, survey: &Survey) -> Option<Tile> {
        self.spots(view, survey).find(|&spot| self.borders(spot, |tile| view.ground_at(tile).is_none()))
    }

    /// The nearest spot beside an obstacle that may have gone since it was seen.
    pub fn stale(&self, view: &View, survey: &Survey) -> Option<Tile> {
        self.spots(view, survey).find(|&spot| self.has_more_to_show(view, spot))
    }

    /// The nearest spot where an area, which is never drawn, could lie undiscovered.
    pub fn untrodden(&self, view: &View, survey: &Survey) -> Option<Tile> {
        self.spots(view, survey).find(|&spot| !self.trodden.contains(spot))
    }

    pub fn has_more_to_show(&self, view: &View, spot: Tile) -> bool {
        let may_have_changed = |tile| view.ground_at(tile).is_none_or(|ground| !ground.is_walkable());
        self.borders(spot, |tile| !self.looked_at.contains(tile) && may_have_changed(tile))
    }

    fn borders(&self, spot: Tile, is_wanted: impl Fn(Tile) -> bool) -> bool {
        SIDES.iter().map(|&side| spot.step(side)).any(|tile| self.area.contains(tile) && is_wanted(tile))
    }

    /// They keep clear of the goal, where the bot would leave a friend behind.
    fn spots(&self, view: &View, survey: &Survey) -> impl Iterator<Item = Tile> {
        let is_goal_near = survey::is_goal(view, survey.furthest);
        let is_by_goal = move |spot: Tile| is_goal_near && spot.block().any(|tile| survey::is_goal(view, tile));
        survey
            .tiles()
            .filter(move |&spot| self.area.contains(spot) && !self.finished.contains(spot) && !is_by_goal(spot))
    }
}
