//! A number for each tile, such as whether it is lit, interpolated between the tiles' centres.

use woodlands_core::grid::{Rect, Tile};

use super::projection::{Place, nearest};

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
        let (column, across) = between_middles(place.0, self.last.0);
        let (row, down) = between_middles(place.1, self.last.1);
        let values = &self.values[row * self.width + column..][..self.width + 2];
        let along = |at: usize| values[at] + (values[at + 1] - values[at]) * across;
        let north = along(0);
        north + (along(self.width) - north) * down
    }

    /// A quicker way to read many places that come row by row.
    pub fn by_rows(&self) -> RowReader<'_> {
        RowReader { field: self, south: f32::NAN, values: Vec::new(), is_all_zero: false }
    }
}

pub struct RowReader<'a> {
    field: &'a TileField,
    /// Where the last place lay, and the value there in the middle of each column.
    south: f32,
    values: Vec<f32>,
    /// Most rows have no water, and many have no light or no known ground.
    is_all_zero: bool,
}

impl RowReader<'_> {
    #[inline]
    pub fn at(&mut self, place: Place) -> f32 {
        if place.1.to_bits() != self.south.to_bits() {
            self.move_to(place.1);
        }
        if self.is_all_zero {
            return 0.0;
        }
        let (column, across) = between_middles(place.0, self.field.last.0);
        self.values[column] + (self.values[column + 1] - self.values[column]) * across
    }

    #[inline(never)]
    fn move_to(&mut self, south: f32) {
        let TileField { width, last, values } = self.field;
        let (row, down) = between_middles(south, last.1);
        let (upper, lower) = values[row * width..][..2 * width].split_at(*width);
        self.south = south;
        self.values.clear();
        self.values.extend(upper.iter().zip(lower).map(|(upper, lower)| upper + (lower - upper) * down));
        self.is_all_zero = self.values.iter().all(|&value| value == 0.0);
    }
}

/// The tile whose middle comes before a position, and how far the position is towards the next.
#[inline]
fn between_middles(position: f32, last: f32) -> (usize, f32) {
    let from_first = position - 0.5;
    let from_first = if from_first < 0.0 { 0.0 } else { from_first };
    let from_first = if from_first > last { last } else { from_first };
    let tile = nearest(from_first - 0.5);
    (tile as usize, from_first - tile as f32)
}
