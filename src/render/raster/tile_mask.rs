//! A yes-or-no property of tiles, such as being lit, interpolated smoothly between the tiles' centres.

use super::bitmap::Bitmap;
use crate::grid::{Rect, Tile};

/// The value for "yes". At the centre of a tile the mask is exactly this or 0.
pub const FULL: i32 = 256;

pub struct TileMask {
    tiles: Rect,
    values: Vec<i32>,
    scale: i32,
    /// For each column of a bitmap: the tile to its west, and how far it is from there to the next.
    columns: Vec<(usize, i32)>,
    /// The tiles' values along one row of dots.
    row: Vec<i32>,
}

impl TileMask {
    /// `tiles` reaches at least one beyond the bitmap on each side.
    pub fn new(bitmap: &Bitmap, tiles: Rect, scale: i32, holds: impl Fn(Tile) -> bool) -> Self {
        let place = |x| locate(x - tiles.corner.col * 2 * scale, 2 * scale, scale);
        let columns = (bitmap.corner.0..bitmap.corner.0 + bitmap.width).map(place).collect();
        let values = tiles.tiles().map(|tile| FULL * i32::from(holds(tile))).collect();
        Self { tiles, values, scale, columns, row: Vec::new() }
    }

    /// The mask's value at each dot of row `y`, from the bitmap's column `first` on.
    pub fn row_values(&mut self, y: i32, first: usize) -> impl Iterator<Item = i32> {
        let (north, share) = locate(y - self.tiles.corner.row * self.scale, self.scale, self.scale);
        let (upper, lower) = self.values[north * self.tiles.width as usize..].split_at(self.tiles.width as usize);
        self.row.clear();
        self.row.extend(upper.iter().zip(lower).map(|(upper, lower)| upper + (lower - upper) * share / FULL));
        self.columns[first..]
            .iter()
            .map(|&(west, share)| self.row[west] + (((self.row[west + 1] - self.row[west]) * share) >> 8))
    }
}

/// The last tile whose centre is before a dot, and how far the dot is towards the next centre.
fn locate(dot: i32, dots_in_a_tile: i32, scale: i32) -> (usize, i32) {
    let place = (dot as f32 + 0.5) / dots_in_a_tile as f32 - 0.5;
    // The pixels that touch a tile's centre take only that tile's value.
    let core = if scale % 2 == 0 { 0.5 } else { 0.25 } / scale as f32;
    (place as usize, (super::noise::ramp(core, 1.0 - core, place.fract()) * FULL as f32).round() as i32)
}
