//! Finds hiding places, and the paths to them.

use std::collections::BTreeMap;

use super::{Ground, Terrain};
use crate::grid::{Point, Rect, Search, Studs, Tile};

/// How far a hiding place is looked for, in tiles each way.
const HORIZON: i32 = 24;

/// The hiding place that `Interact` would dive into from here.
pub fn dive_target(terrain: &Terrain, from: Point, reach: Studs, is_full: impl Fn(Tile) -> bool) -> Option<Tile> {
    let can_dive = |tile: Tile| {
        let mut search = Search::new(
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
pub fn way_to_refuge(terrain: &Terrain, from: Tile) -> Option<Vec<Tile>> {
    way_to_room(terrain, from, |_| false)
}

/// A path for each party member, such that at most `holds` go to one log. The nearest member chooses first. A tie
/// goes to the earlier one in the list.
pub fn share_refuges(terrain: &Terrain, party: &[Tile], holds: u8) -> Vec<Option<Vec<Tile>>> {
    Refuges::default().share(terrain, party, holds)
}

/// Caches the paths on one terrain, by start tile and full logs. A client assigns logs again in every tick of a
/// sweep, and the party stays on the same few tiles.
#[derive(Clone, Debug, Default)]
pub struct Refuges(BTreeMap<(Tile, Vec<Tile>), Option<Vec<Tile>>>);

impl Refuges {
    const MOST_KEPT: usize = 256;

    /// [`assign_hiding_places`], using this cache.
    pub fn share(&mut self, terrain: &Terrain, party: &[Tile], holds: u8) -> Vec<Option<Vec<Tile>>> {
        let mut ways: Vec<_> = party.iter().map(|&from| self.way(terrain, from, &[])).collect();
        let (mut waiting, mut taken, mut full): (Vec<_>, _, _) = ((0..party.len()).collect(), Vec::new(), Vec::new());
        while let Some(&next) = waiting.iter().min_by_key(|&&it| ways[it].as_ref().map_or(usize::MAX, Vec::len)) {
            let end = ways[next].as_ref().and_then(|way| way.last().copied());
            match end.filter(|&it| terrain.ground(it) == Ground::Log) {
                Some(log) if full.contains(&log) => ways[next] = self.way(terrain, party[next], &full),
                log => {
                    taken.extend(log);
                    full.extend(log.filter(|log| taken.iter().filter(|&it| it == log).count() >= holds.into()));
                    waiting.retain(|&index| index != next);
                }
            }
        }
        ways
    }

    fn way(&mut self, terrain: &Terrain, from: Tile, full: &[Tile]) -> Option<Vec<Tile>> {
        if self.0.len() >= Self::MOST_KEPT {
            self.0.clear();
        }
        let search = || way_to_room(terrain, from, |log| full.contains(&log));
        self.0.entry((from, full.to_vec())).or_insert_with(search).clone()
    }
}

fn way_to_room(terrain: &Terrain, from: Tile, is_full: impl Fn(Tile) -> bool) -> Option<Vec<Tile>> {
    let mut search = Search::new(Rect::around(from, HORIZON), from);
    let mut bush = None;
    while let Some(tile) = search.settle_next(|from, to| terrain.step(from, to)) {
        match terrain.ground(tile) {
            Ground::Log if !is_full(tile) => return Some(search.way_to(tile)),
            Ground::Bush => bush = bush.or(Some(tile)),
            _ => {}
        }
    }
    bush.map(|tile| search.way_to(tile))
}
