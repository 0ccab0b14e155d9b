//! Which letters stand on trail: those that interrupt it.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::{Direction, Tile};

/// The `letters` that the trail runs through: straight (`=RR=`), round a bend, or on a diagonal.
pub fn on_trail(letters: &BTreeSet<Tile>, is_trail: impl Fn(Tile) -> bool) -> BTreeSet<Tile> {
    let mut found = BTreeSet::new();
    // The first pass finds a bend's corner, and the second the letters that lead up to it.
    for _ in 0..2 {
        let is_trail = |tile| is_trail(tile) || found.contains(&tile);
        let leads =
            [Direction::W, Direction::E, Direction::N, Direction::S].map(|way| leads_to(letters, way, &is_trail));
        let interrupts = |&tile: &Tile| {
            let [west, east, north, south] = [0, 1, 2, 3].map(|way| leads[way].get(&tile).copied());
            // With trail inside the corner too, the letter only stands beside the bend.
            let bends = |across: Option<Tile>, down: Option<Tile>| {
                across.zip(down).is_some_and(|(across, down)| {
                    !is_trail(Tile::new(across.col, down.row))
                        && !is_trail(tile.offset((across.col - tile.col).signum(), (down.row - tile.row).signum()))
                })
            };
            let slants = |cols| is_trail(tile.offset(cols, -1)) && is_trail(tile.offset(-cols, 1));
            let has_no_side = [west, east, north, south].iter().all(Option::is_none);
            west.and(east).or(north.and(south)).is_some()
                || [west, east].into_iter().any(|across| bends(across, north) || bends(across, south))
                || has_no_side && (slants(1) || slants(-1))
        };
        let more: Vec<Tile> = letters.iter().copied().filter(interrupts).collect();
        found.extend(more);
    }
    found
}

/// For each letter that has only letters between it and the trail in one direction, that trail tile.
fn leads_to(letters: &BTreeSet<Tile>, way: Direction, is_trail: &impl Fn(Tile) -> bool) -> BTreeMap<Tile, Tile> {
    let mut leads = BTreeMap::new();
    for &last in letters.iter().filter(|tile| is_trail(tile.step(way))) {
        let run = std::iter::successors(Some(last), |tile| {
            Some(tile.step(way.turned(4))).filter(|&tile| letters.contains(&tile) && !is_trail(tile))
        });
        leads.extend(run.map(|tile| (tile, last.step(way))));
    }
    leads
}
