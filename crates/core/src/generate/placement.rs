//! Places creatures, rewards and logs along the trail, and leaves the player room to deal with each creature.

use std::ops::RangeInclusive;

use super::chunk_tiles::ChunkTiles;
use super::tile_content::TileContent::{self, *};
use super::trail_route::TrailRoute;
use crate::common::EnemyKind;
use crate::common::Ground::{Campfire, Grass, Log, Trail};
use crate::grid::{Dice, Rect, Tile};

/// The least number of trail tiles between two encounters, so that one is over before the next.
pub const ENCOUNTER_GAP: usize = 10;
/// About how many trail tiles lie between two hollow logs.
const LOGS_EVERY: usize = 15;

/// A place on the trail, and a side of it.
pub struct TrailSite<'a> {
    grid: &'a mut ChunkTiles,
    route: &'a TrailRoute,
    dice: &'a mut Dice,
    index: usize,
    side: i32,
}

impl TrailSite<'_> {
    /// Places `content` `ahead` tiles along the trail and `aside` tiles off it, and clears a way to it.
    /// Returns false, and places nothing, if it would crowd something else or make an unfair pair.
    pub fn put(&mut self, content: TileContent, ahead: isize, aside: RangeInclusive<i32>) -> bool {
        let index = self.index.saturating_add_signed(ahead);
        let aside = self.dice.between(aside);
        let from = self.route.at(index);
        let tile = self.route.beside(index, self.side * aside);
        let there = self.grid.get(tile);
        let is_free = if aside == 0 { there == Bare(Trail) } else { there == Bare(Grass) || there.is_obstacle() };
        let clashes = matches!(content, Enemy(kind) if is_unfair(kind, tile, self.grid));
        let fits = is_free && !clashes && self.grid.is_interior(tile) && self.route.is_clear_of_piece(tile, 1);
        if fits {
            self.grid.clear_way(from, tile);
            self.grid.set(tile, content);
        }
        fits
    }

    /// Like [`Self::put`], but tries the other side of the trail if this one has no room.
    fn put_beside(&mut self, content: TileContent, aside: RangeInclusive<i32>) -> bool {
        self.put(content, 0, aside.clone()) || self.across().put(content, 0, aside)
    }

    fn across(&mut self) -> &mut Self {
        self.side = -self.side;
        self
    }
}

/// Whether a creature on this tile would break one of the placement rules in its data file.
fn is_unfair(kind: EnemyKind, tile: Tile, grid: &ChunkTiles) -> bool {
    let rules = &kind.definition().night;
    let is_too_near = |&(other, distance): &(EnemyKind, i32)| {
        grid.has_near(tile, distance, &[Enemy(other)])
            || Mimic.kind() == Some(other) && grid.has_near(tile, distance, &[Mimic])
    };
    rules.keeps_from.iter().any(is_too_near) || rules.keeps_off_trail && grid.has_near(tile, 1, &[Bare(Trail)])
}

/// Whether a creature near this tile would make a log there a trap.
pub fn is_unfit_for_cover(tile: Tile, grid: &ChunkTiles) -> bool {
    let spoils = |near| matches!(grid.get(near), Enemy(kind) if kind.definition().night.spoils_cover);
    Rect::around(tile, 4).tiles().any(spoils)
}

/// Places a reward off the path. Returns false if there was no room at the spot that it tried.
pub fn place_off_path(prize: TileContent, grid: &mut ChunkTiles, route: &TrailRoute, dice: &mut Dice) -> bool {
    let free: Vec<usize> = route.inner(5).filter(|&index| route.is_clear_of_piece(route.at(index), 2)).collect();
    dice.pick(&free).is_some_and(|&index| site(grid, route, dice, index).put_beside(prize, 5..=8))
}

pub fn site<'a>(grid: &'a mut ChunkTiles, route: &'a TrailRoute, dice: &'a mut Dice, index: usize) -> TrailSite<'a> {
    TrailSite { side: if dice.chance(50) { 1 } else { -1 }, grid, route, dice, index }
}

/// Places hollow logs on the verge, away from creatures that would make hiding there a trap. Every chunk has
/// logs, so they do not give a sweep away.
pub fn place_logs(grid: &mut ChunkTiles, route: &TrailRoute, dice: &mut Dice) {
    let mut index = 3 + dice.below(6);
    while index + 2 < route.len() {
        let side = if dice.chance(50) { 2 } else { -2 };
        let is_suitable = |&tile: &Tile| {
            let is_verge =
                grid.get(tile) == Bare(Grass) && grid.has_near(tile, 1, &[Bare(Trail)]) && grid.is_interior(tile);
            is_verge && !is_unfit_for_cover(tile, grid) && !grid.has_near(tile, 4, &[Bare(Campfire)])
        };
        let spot = [side, -side].map(|side| route.beside(index, side)).into_iter().find(is_suitable);
        index += 1;
        if let Some(tile) = spot {
            grid.set(tile, Bare(Log));
            index += LOGS_EVERY + dice.below(6);
        }
    }
}
