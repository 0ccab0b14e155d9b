//! Turns a frame into pixels, as a terminal would: backgrounds, then the image, then the text.

use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::style::{Color, Modifier};

use super::font::Font;
use crate::render::theme::Palette;
use crate::render::{ImageLayer, SEE_THROUGH};

pub type Pixel = [u8; 3];

pub struct Screenshot {
    font: Font,
    cell: (usize, usize),
    width: usize,
    pixels: Vec<Pixel>,
}

impl Screenshot {
    /// Both sizes are in pixels.
    pub fn new(size: Size, cell: Size) -> Self {
        let cell = (cell.width.into(), cell.height.into());
        let width = usize::from(size.width);
        Self { font: Font::new(cell), cell, width, pixels: vec![Pixel::default(); width * usize::from(size.height)] }
    }

    /// The frame's pixels, row by row. What its cells leave over lies at the top and sides, in the edge's colours.
    pub fn take(&mut self, frame: &Buffer, image: Option<&ImageLayer>) -> &[Pixel] {
        let (cell_width, cell_height) = self.cell;
        let width = self.width;
        let columns = usize::from(frame.area.width);
        let used = columns * cell_width;
        let left = (width - used) / 2;
        let top = self.pixels.len() / width - usize::from(frame.area.height) * cell_height;
        let image = image.map_or(&[][..], |image| image.bytes().as_chunks().0);
        for (y, row) in self.pixels.chunks_exact_mut(width).enumerate() {
            let y = y.saturating_sub(top);
            let inside = &mut row[left..][..used];
            if let Some(picture) = image.get(y * used..(y + 1) * used) {
                inside.copy_from_slice(picture);
            }
            let cells = &frame.content[y / cell_height * columns..][..columns];
            for (cell, pixels) in cells.iter().zip(inside.chunks_exact_mut(cell_width)) {
                if cell.bg != SEE_THROUGH || image.is_empty() {
                    pixels.fill(rgb(cell.bg).unwrap_or(Palette::USUAL.night.rgb));
                }
            }
            let edges = [inside[0], inside[used - 1]];
            row[..left].fill(edges[0]);
            row[left + used..].fill(edges[1]);
        }
        for (at, cell) in frame.content.iter().enumerate().filter(|(_, cell)| cell.symbol() != " ") {
            let corner = (top + at / columns * cell_height) * width + left + at % columns * cell_width;
            let ink = rgb(cell.fg).unwrap_or(Palette::USUAL.text.rgb);
            let glyph = cell.symbol().chars().next().unwrap_or(' ');
            let coverage = self.font.coverage(glyph, cell.modifier.contains(Modifier::BOLD));
            for (row, shares) in self.pixels[corner..].chunks_mut(width).zip(coverage.chunks_exact(cell_width)) {
                for (pixel, &share) in row.iter_mut().zip(shares).filter(|(_, share)| **share > 0) {
                    *pixel = blend(*pixel, ink, share.into());
                }
            }
        }
        &self.pixels
    }
}

fn rgb(colour: Color) -> Option<Pixel> {
    if let Color::Rgb(red, green, blue) = colour { Some([red, green, blue]) } else { None }
}

/// `share` is out of 255.
fn blend(paper: Pixel, ink: Pixel, share: u16) -> Pixel {
    std::array::from_fn(|at| ((u16::from(paper[at]) * (255 - share) + u16::from(ink[at]) * share) / 255) as u8)
}
