//! Finds hiding places, and the paths to them.

use std::collections::BTreeMap;

use super::{Ground, Terrain};
use crate::grid::{PathSearch, Point, Rect, Studs, Tile};

/// How far a hiding place is looked for, in tiles each way.
const SEARCH_RADIUS: i32 = 24;

/// The hiding place that `Interact` would dive into from here.
pub fn dive_target(terrain: &Terrain, from: Point, reach: Studs, is_full: impl Fn(Tile) -> bool) -> Option<Tile> {
    let can_dive = |tile: Tile| {
        let mut search = PathSearch::new(
            Rect::around(from.tile(), reach.tiles() + 1).intersection(Rect::around(tile, reach.tiles() + 1)),
            from.tile(),
        );
        terrain.is_clear_walk(from, tile.centre()) || search.reach(tile, |from, to| terrain.step(from, to))
    };
    Rect::around(from.tile(), reach.tiles() + 1)
        .tiles()
        .filter(|&tile| terrain.ground(tile).hides() && tile.centre().is_within(reach, from))
        .filter(|&tile| !is_full(tile) && can_dive(tile))
        .min_by_key(|tile| tile.centre().distance_squared(from))
}

/// The path to the nearest hollow log. If there is none, the path to the nearest bush, which may be a giggling one.
pub fn path_to_hiding_place(terrain: &Terrain, from: Tile) -> Option<Vec<Tile>> {
    path_to_free_place(terrain, from, |_| false)
}

/// A path for each party member, such that at most `holds` go to one log. The nearest member chooses first. A tie
/// goes to the earlier one in the list.
pub fn assign_hiding_places(terrain: &Terrain, party: &[Tile], holds: u8) -> Vec<Option<Vec<Tile>>> {
    HidingPathCache::default().assign(terrain, party, holds)
}

/// Caches the paths on one terrain, by start tile and full logs. A client assigns logs again in every tick of a
/// sweep, and the party stays on the same few tiles.
#[derive(Clone, Debug, Default)]
pub struct HidingPathCache(BTreeMap<(Tile, Vec<Tile>), Option<Vec<Tile>>>);

impl HidingPathCache {
    const MAX_ENTRIES: usize = 256;

    /// [`assign_hiding_places`], using this cache.
    pub fn assign(&mut self, terrain: &Terrain, party: &[Tile], holds: u8) -> Vec<Option<Vec<Tile>>> {
        let mut ways: Vec<_> = party.iter().map(|&from| self.path(terrain, from, &[])).collect();
        let mut waiting: Vec<_> = (0..party.len()).collect();
        let mut taken = Vec::new();
        let mut full = Vec::new();
        while let Some(&next) = waiting.iter().min_by_key(|&&it| ways[it].as_ref().map_or(usize::MAX, Vec::len)) {
            let end = ways[next].as_ref().and_then(|way| way.last().copied());
            match end.filter(|&it| terrain.ground(it) == Ground::Log) {
                Some(log) if full.contains(&log) => ways[next] = self.path(terrain, party[next], &full),
                log => {
                    taken.extend(log);
                    full.extend(log.filter(|log| taken.iter().filter(|&it| it == log).count() >= holds.into()));
                    waiting.retain(|&index| index != next);
                }
            }
        }
        ways
    }

    fn path(&mut self, terrain: &Terrain, from: Tile, full: &[Tile]) -> Option<Vec<Tile>> {
        if self.0.len() >= Self::MAX_ENTRIES {
            self.0.clear();
        }
        let search = || path_to_free_place(terrain, from, |log| full.contains(&log));
        self.0.entry((from, full.to_vec())).or_insert_with(search).clone()
    }
}

fn path_to_free_place(terrain: &Terrain, from: Tile, is_full: impl Fn(Tile) -> bool) -> Option<Vec<Tile>> {
    let mut search = PathSearch::new(Rect::around(from, SEARCH_RADIUS), from);
    let mut bush = None;
    while let Some(tile) = search.settle_next(|from, to| terrain.step(from, to)) {
        match terrain.ground(tile) {
            Ground::Log if !is_full(tile) => return Some(search.path_to(tile)),
            Ground::Bush => bush = bush.or(Some(tile)),
            _ => {}
        }
    }
    bush.map(|tile| search.path_to(tile))
}
