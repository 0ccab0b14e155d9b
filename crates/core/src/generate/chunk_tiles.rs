//! The tiles of one chunk while it is being generated.

use super::tile_content::TileContent::{self, Bare};
use crate::common::Ground::{Grass, Tree};
use crate::grid::{Dice, Rect, Tile};

/// The height of a chunk whose trail runs from west to east.
pub const HEIGHT: i32 = 30;
/// The rows that the middle of the trail keeps within.
pub const TRAIL_ROWS: std::ops::RangeInclusive<i32> = 6..=HEIGHT - 7;

/// Where two chunks meet: the trail's row, and how far from it the trees stand.
#[derive(Clone, Copy, Debug)]
pub struct ChunkEdge {
    pub row: i32,
    pub room: i32,
}

impl ChunkEdge {
    pub const FIRST: Self = Self { row: HEIGHT / 2, room: 3 };
}

#[derive(Clone)]
pub struct ChunkTiles {
    pub bounds: Rect,
    pub entry: ChunkEdge,
    pub exit: ChunkEdge,
    /// How many rows below its own top lie those of the chunks before and after it, if they have the usual height.
    pub neighbour_tops: (i32, i32),
    contents: Vec<TileContent>,
}

impl ChunkTiles {
    pub fn of_width(width: i32, entry: ChunkEdge, dice: &mut Dice) -> Self {
        Self::sloping(width, entry, None, dice)
    }

    /// If there is a `drop`, the chunk is tall enough for its trail to leave so many rows south of where it enters.
    pub fn sloping(width: i32, entry: ChunkEdge, drop: Option<i32>, dice: &mut Dice) -> Self {
        let exit = ChunkEdge { row: dice.between(TRAIL_ROWS), room: dice.between(3..=6) };
        let shift = drop.map_or(0, |drop| drop + entry.row - exit.row);
        let neighbour_tops = ((-shift).max(0), shift.max(0));
        let bounds = Rect::new(Tile::default(), width as u32, (HEIGHT + shift.abs()) as u32);
        Self {
            bounds,
            entry: ChunkEdge { row: entry.row + neighbour_tops.0, ..entry },
            exit: ChunkEdge { row: exit.row + neighbour_tops.1, ..exit },
            neighbour_tops,
            contents: vec![Bare(Tree); bounds.area()],
        }
    }

    /// Its exit, as the next chunk counts rows.
    pub fn next_entry(&self) -> ChunkEdge {
        ChunkEdge { row: self.exit.row - self.neighbour_tops.1, ..self.exit }
    }

    pub fn height(&self) -> i32 {
        self.bounds.height as i32
    }

    pub fn width(&self) -> i32 {
        self.bounds.width as i32
    }

    pub fn get(&self, tile: Tile) -> TileContent {
        self.bounds.index(tile).map_or(Bare(Tree), |index| self.contents[index])
    }

    pub fn set(&mut self, tile: Tile, content: TileContent) {
        if let Some(index) = self.bounds.index(tile) {
            self.contents[index] = content;
        }
    }

    /// Whether a tile is far enough from the edges to place something on.
    pub fn is_interior(&self, tile: Tile) -> bool {
        (3..self.width() - 3).contains(&tile.col) && (2..self.height() - 2).contains(&tile.row)
    }

    /// The tiles that hold a feature, row by row.
    pub fn all(&self, content: TileContent) -> Vec<Tile> {
        let found = self.contents.iter().enumerate().filter(|&(_, &held)| held == content);
        found.map(|(index, _)| self.bounds.tile_at(index)).collect()
    }

    /// Everything that is not bare ground, row by row.
    pub fn things(&self) -> Vec<(Tile, TileContent)> {
        let found = self.contents.iter().enumerate().filter(|(_, held)| !matches!(held, Bare(_)));
        found.map(|(index, &held)| (self.bounds.tile_at(index), held)).collect()
    }

    /// Whether any of `contents` is within `radius` tiles each way.
    pub fn has_near(&self, tile: Tile, radius: i32, contents: &[TileContent]) -> bool {
        Rect::around(tile, radius).tiles().any(|near| contents.contains(&self.get(near)))
    }

    /// Turns whatever blocks the way or the view within `radius` into grass.
    pub fn clear(&mut self, centre: Tile, radius: i32) {
        let is_inside = |tile: &Tile| (tile.col - centre.col).pow(2) + (tile.row - centre.row).pow(2) <= radius.pow(2);
        for tile in Rect::around(centre, radius).tiles().filter(is_inside) {
            if self.get(tile).is_obstacle() && (1..self.height() - 1).contains(&tile.row) {
                self.set(tile, Bare(Grass));
            }
        }
    }

    /// Clears a way that can be walked and seen along.
    pub fn clear_way(&mut self, from: Tile, to: Tile) {
        line(from, to).for_each(|tile| self.clear(tile, 1));
    }

    pub fn rows(&self) -> Vec<String> {
        let rows = self.contents.chunks(self.bounds.width as usize);
        rows.map(|row| row.iter().map(|content| content.glyph()).collect()).collect()
    }
}

/// The tiles of a straight line, without `from` and with `to`.
pub fn line(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let steps = from.steps_to(to) as i32;
    let part = move |whole: i32, step: i32| (2 * whole * step + steps).div_euclid(2 * steps);
    (1..=steps).map(move |step| from.offset(part(to.col - from.col, step), part(to.row - from.row, step)))
}
