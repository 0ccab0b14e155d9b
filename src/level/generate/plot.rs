//! One chunk while it is being made: a grid of a level file's glyphs.

use crate::grid::{Dice, Patch, Rect, Tile};

pub const HEIGHT: i32 = 30;
/// The rows that the middle of the trail keeps within.
pub const TRAIL_ROWS: std::ops::RangeInclusive<i32> = 6..=HEIGHT - 7;

/// Where two chunks meet: the trail's row, and how far from it the trees stand.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub row: i32,
    pub room: i32,
}

impl Edge {
    pub fn first() -> Self {
        Self { row: HEIGHT / 2, room: 3 }
    }
}

pub struct Plot {
    pub bounds: Rect,
    pub entry: Edge,
    pub exit: Edge,
    glyphs: Vec<u8>,
}

impl Plot {
    pub fn new(entry: Edge, dice: &mut Dice) -> Self {
        let bounds = Rect::new(Tile::default(), dice.between(42..=50) as u32, HEIGHT as u32);
        let exit = Edge { row: dice.between(TRAIL_ROWS), room: dice.between(3..=6) };
        Self { bounds, entry, exit, glyphs: vec![b'T'; bounds.area()] }
    }

    pub fn width(&self) -> i32 {
        self.bounds.width as i32
    }

    pub fn get(&self, tile: Tile) -> char {
        self.bounds.index(tile).map_or('T', |index| self.glyphs[index].into())
    }

    pub fn set(&mut self, tile: Tile, glyph: char) {
        if let Some(index) = self.bounds.index(tile) {
            self.glyphs[index] = glyph as u8;
        }
    }

    /// Whether it is far enough from the edges for something to live there.
    pub fn is_inland(&self, tile: Tile) -> bool {
        (3..self.width() - 3).contains(&tile.col) && (2..HEIGHT - 2).contains(&tile.row)
    }

    /// Whether any of `glyphs` is within `radius` tiles each way.
    pub fn has_near(&self, tile: Tile, radius: i32, glyphs: &str) -> bool {
        Rect::around(tile, radius).tiles().any(|near| glyphs.contains(self.get(near)))
    }

    /// Turns whatever blocks the way or the view within `radius` into grass.
    pub fn clear(&mut self, centre: Tile, radius: i32) {
        let disc = Patch::disc(radius);
        for tile in Rect::around(centre, radius).tiles().filter(|&tile| disc.contains(centre, tile)) {
            if "T#~,".contains(self.get(tile)) && (1..HEIGHT - 1).contains(&tile.row) {
                self.set(tile, '.');
            }
        }
    }

    /// Clears a way that can be walked and seen along.
    pub fn clear_way(&mut self, from: Tile, to: Tile) {
        line(from, to).for_each(|tile| self.clear(tile, 1));
    }

    pub fn rows(&self) -> Vec<String> {
        self.glyphs
            .chunks(self.bounds.width as usize)
            .map(|row| row.iter().copied().map(char::from).collect())
            .collect()
    }
}

/// The tiles after `from`, up to and with `to`.
pub fn line(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let steps = from.steps_to(to) as i32;
    let part = move |whole: i32, step: i32| (2 * whole * step + steps).div_euclid(2 * steps);
    (1..=steps).map(move |step| from.offset(part(to.col - from.col, step), part(to.row - from.row, step)))
}
