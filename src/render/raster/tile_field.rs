//! A number for each tile, such as whether it is lit, interpolated between the tiles' centres.

use super::place::{Place, nearest};
use crate::grid::{Rect, Tile};

#[derive(Clone, Default, PartialEq)]
pub struct TileField {
    width: usize,
    /// The middle of the last tile but one, measured from the middle of the first.
    last: Place,
    values: Vec<f32>,
}

impl TileField {
    /// `Place(0, 0)` is the corner of `area`, which must be at least 2 by 2.
    pub fn new(area: Rect, value: impl Fn(Tile) -> f32) -> Self {
        let last = Place(area.width as f32 - 1.001, area.height as f32 - 1.001);
        let rows = (0..area.height as i32).map(|row| area.corner.offset(0, row));
        let mut values = Vec::with_capacity(area.area());
        rows.for_each(|first| values.extend((0..area.width as i32).map(|col| value(first.offset(col, 0)))));
        Self { width: area.width as usize, last, values }
    }

    /// Raises a tile's value to at least this.
    pub fn raise(&mut self, index: usize, least: f32) {
        self.values[index] = self.values[index].max(least);
    }

    #[inline]
    pub fn at(&self, place: Place) -> f32 {
        let within = |value: f32, last: f32| {
            if value < 0.0 {
                0.0
            } else if value > last {
                last
            } else {
                value
            }
        };
        let x = within(place.0 - 0.5, self.last.0);
        let y = within(place.1 - 0.5, self.last.1);
        let column = nearest(x - 0.5);
        let row = nearest(y - 0.5);
        let values = &self.values[row as usize * self.width + column as usize..][..self.width + 2];
        let along = |at: usize| values[at] + (values[at + 1] - values[at]) * (x - column as f32);
        let north = along(0);
        north + (along(self.width) - north) * (y - row as f32)
    }
}
