//! The one image that lies under a frame's text, in the image picture.
//!
//! It covers the whole screen. Its pictures show in the cells that have no background.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;

use super::raster::{Bitmap, Resolution, Rgb};

/// The background of a cell through which the image shows.
pub const SEE_THROUGH: Color = Color::Reset;

pub struct ImageLayer {
    /// It may be changed between frames.
    pub resolution: Resolution,
    /// How many columns a tile takes, if this frame shows a game.
    pub tile_columns: Option<i32>,
    /// The selected row of a menu. It is kept out of the image, so that moving it sends no new one.
    pub highlight: Option<Rect>,
    cells: Size,
    /// Three bytes for each pixel, row by row.
    bytes: Vec<u8>,
    is_shown: bool,
}

impl ImageLayer {
    /// A layer with this many pixels across a cell, and twice as many down.
    pub fn new(column: i32) -> Self {
        Self {
            resolution: Resolution::image(column),
            tile_columns: None,
            highlight: None,
            cells: Size::ZERO,
            bytes: Vec::new(),
            is_shown: false,
        }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        self.pixels_in(self.cells)
    }

    /// Red, green and blue for each pixel, row by row. It is empty if the frame has no picture.
    pub fn bytes(&self) -> &[u8] {
        if self.is_shown { &self.bytes } else { &[] }
    }

    /// Moves the finished frame's backgrounds into the image, because a terminal may not mix the two rightly. What
    /// they cover can then change without a new image being sent.
    pub fn take_backgrounds(&mut self, frame: &mut Buffer) {
        if !self.is_shown {
            return;
        }
        for (cell, at) in frame.content.iter_mut().zip(frame.area.positions()) {
            if let Color::Rgb(red, green, blue) = std::mem::replace(&mut cell.bg, SEE_THROUGH) {
                for row in self.rows(cell_area(at)) {
                    self.bytes[row].as_chunks_mut().0.fill([red, green, blue]);
                }
            }
        }
    }

    pub(super) fn begin(&mut self, cells: Size) {
        self.cells = cells;
        self.tile_columns = None;
        self.highlight = None;
        self.is_shown = false;
    }

    /// Copies a bitmap into an area of cells, and scales it if it has another size.
    pub(super) fn show(&mut self, area: Rect, bitmap: &Bitmap) {
        if area.is_empty() || bitmap.width <= 0 || bitmap.height <= 0 {
            return;
        }
        let (screen_width, screen_height) = self.size();
        self.bytes.resize(3 * screen_width * screen_height, 0);
        self.is_shown = true;
        let (_, height) = self.pixels_in(area.as_size());
        for (y, row) in self.rows(area).enumerate() {
            bitmap.write_row(y * bitmap.height as usize / height, self.bytes[row].as_chunks_mut().0);
        }
    }

    /// Darkens the pixels of an area, `part` of the way to night.
    pub(super) fn dim(&mut self, area: Rect, part: f32) {
        if !self.is_shown {
            return;
        }
        for row in self.rows(area) {
            for pixel in self.bytes[row].as_chunks_mut::<3>().0 {
                let Rgb(red, green, blue) = Rgb(pixel[0], pixel[1], pixel[2]).towards(Rgb::NIGHT, part);
                *pixel = [red, green, blue];
            }
        }
    }

    /// The average colour of the pixels in a cell.
    pub(super) fn colour_of(&self, cell: Position) -> Color {
        let mut sums = [0; 3];
        for row in self.rows(cell_area(cell)) {
            for (at, &value) in self.bytes().get(row).unwrap_or_default().iter().enumerate() {
                sums[at % 3] += i32::from(value);
            }
        }
        let [red, green, blue] = sums.map(|sum| (sum / (self.resolution.column * self.resolution.row)) as u8);
        Color::Rgb(red, green, blue)
    }

    fn pixels_in(&self, cells: Size) -> (usize, usize) {
        let width = usize::from(cells.width) * self.resolution.column as usize;
        (width, usize::from(cells.height) * self.resolution.row as usize)
    }

    /// Where in `bytes` each row of an area's pixels lies.
    fn rows(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let stride = self.size().0;
        let (left, top) = self.pixels_in(Size::new(area.x, area.y));
        let (width, height) = self.pixels_in(area.as_size());
        (top..top + height).map(move |y| 3 * (y * stride + left)..3 * (y * stride + left + width))
    }
}

fn cell_area(cell: Position) -> Rect {
    Rect::new(cell.x, cell.y, 1, 1)
}
