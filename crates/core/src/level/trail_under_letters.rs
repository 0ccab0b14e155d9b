//! Works out which letters have trail under them. A letter does if it interrupts the trail.

use crate::grid::{BitGrid, Direction, Rect, Tile};

const SIDES: [Direction; 4] = [Direction::W, Direction::E, Direction::N, Direction::S];
/// The most letters from a bend's corner to the trail. The limit keeps a large block of letters fast to check.
const LONGEST_ARM: usize = 32;

/// The `letters` that the trail runs through: straight (`=RR=`), round a bend, or on a diagonal.
pub fn on_trail(letters: &BitGrid, bounds: Rect, is_trail: impl Fn(Tile) -> bool) -> BitGrid {
    let all = || bounds.tiles().filter(|&tile| letters.contains(tile));
    let mut found = BitGrid::new(bounds);
    // The first pass finds a bend's corner, and the second the letters that lead up to it.
    for _ in 0..2 {
        let before = found.clone();
        let is_trail = |tile| is_trail(tile) || before.contains(tile);
        let mut leads = SIDES.map(|_| BitGrid::new(bounds));
        for last in all() {
            for (leads, way) in leads.iter_mut().zip(SIDES).filter(|(_, way)| is_trail(last.step(*way))) {
                let run = beyond(last, way.turned(4)).take_while(|&tile| letters.contains(tile) && !is_trail(tile));
                run.chain([last]).for_each(|tile| leads.insert(tile));
            }
        }
        let sides = |tile| leads.each_ref().map(|leads| leads.contains(tile));
        all().filter(|&tile| interrupts(tile, sides(tile), &is_trail)).for_each(|tile| found.insert(tile));
    }
    found
}

/// `leads` says on which of the [`SIDES`] there are only letters between this one and the trail.
fn interrupts(tile: Tile, leads: [bool; 4], is_trail: &impl Fn(Tile) -> bool) -> bool {
    let end = |way| beyond(tile, way).take(LONGEST_ARM).find(|&tile| is_trail(tile));
    let slants = |cols| is_trail(tile.offset(cols, -1)) && is_trail(tile.offset(-cols, 1));
    match leads {
        [true, true, ..] | [.., true, true] => true,
        [false, false, false, false] => slants(1) || slants(-1),
        [false, false, ..] | [.., false, false] => false,
        [west, _, north, _] => {
            let across = SIDES[usize::from(!west)];
            let down = SIDES[2 + usize::from(!north)];
            // With trail inside the corner too, the letter only stands beside the bend.
            let inside = || Some(Tile::new(end(across)?.col, end(down)?.row));
            !is_trail(tile.step(across).step(down)) && inside().is_some_and(|inside| !is_trail(inside))
        }
    }
}

fn beyond(tile: Tile, way: Direction) -> impl Iterator<Item = Tile> {
    std::iter::successors(Some(tile.step(way)), move |tile| Some(tile.step(way)))
}
