//! Finding somewhere to hide.

use super::{Ground, Terrain};
use crate::grid::{Point, Rect, Search, Studs, Tile};

/// How far a hiding place is looked for, in tiles each way.
const HORIZON: i32 = 24;

/// The hiding place that `Interact` would dive into from here.
pub fn dive_target(terrain: &Terrain, from: Point, reach: Studs) -> Option<Tile> {
    let can_dive = |tile: Tile| {
        let mut search = Search::new(
            Rect::around(from.tile(), reach.tiles() + 1).intersection(Rect::around(tile, reach.tiles() + 1)),
            from.tile(),
        );
        terrain.is_clear_walk(from, tile.centre()) || search.reach(tile, |from, to| terrain.step(from, to))
    };
    Rect::around(from.tile(), reach.tiles() + 1)
        .tiles()
        .filter(|&tile| terrain.ground(tile).hides() && tile.centre().is_within(reach, from) && can_dive(tile))
        .min_by_key(|tile| tile.centre().distance_squared(from))
}

/// The walk to the nearest hollow log, or with none about to the nearest bush, which may giggle.
pub fn way_to_refuge(terrain: &Terrain, from: Tile) -> Option<Vec<Tile>> {
    let mut search = Search::new(Rect::around(from, HORIZON), from);
    let mut bush = None;
    while let Some(tile) = search.settle_next(|from, to| terrain.step(from, to)) {
        match terrain.ground(tile) {
            Ground::Log => return Some(search.way_to(tile)),
            Ground::Bush => bush = bush.or(Some(tile)),
            _ => {}
        }
    }
    bush.map(|tile| search.way_to(tile))
}
