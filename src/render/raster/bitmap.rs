//! A grid of dots, and its conversion to cells. A cell is 2 by 2 dots; two dots side by side make a square pixel.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::rgb::Rgb;

/// Each block glyph, with one bit per foreground dot, in reading order. With the two colours swapped, these give
/// every way to split four dots in two, except the diagonal, which looks like noise.
pub const QUADRANTS: [(char, u8); 6] =
    [('▀', 0b1100), ('▌', 0b1010), ('▘', 0b1000), ('▝', 0b0100), ('▖', 0b0010), ('▗', 0b0001)];
/// How much better than a half block another glyph must fit. Half blocks have the fewest seams.
const HALF_BLOCK_BIAS: i32 = 40;
/// Two colours this close in every channel count as one, which saves sending the second.
const SAME_COLOUR_TOLERANCE: i32 = 3;

/// A dot's place: across in half pixels, and down in pixels.
pub type Dot = (i32, i32);

#[derive(Default)]
pub struct Bitmap {
    /// The place of its first dot.
    pub corner: Dot,
    pub width: i32,
    pub height: i32,
    pub dots: Vec<Rgb>,
}

impl Bitmap {
    /// Resizes the bitmap to fill an area of the screen, with its first dot at `corner`.
    pub fn resize_to(&mut self, area: Rect, corner: Dot) {
        self.corner = corner;
        self.width = 2 * i32::from(area.width);
        self.height = 2 * i32::from(area.height);
        self.dots.resize(4 * area.area() as usize, Rgb::NIGHT);
    }

    pub fn fill(&mut self, colour: impl Fn(Dot) -> Rgb) {
        let corner = self.corner;
        let width = self.width;
        self.dots
            .iter_mut()
            .zip(0..)
            .for_each(|(dot, at)| *dot = colour((corner.0 + at % width, corner.1 + at / width)));
    }

    #[inline]
    pub fn index(&self, (x, y): Dot) -> Option<usize> {
        let x = x.wrapping_sub(self.corner.0);
        let y = y.wrapping_sub(self.corner.1);
        ((x as u32) < self.width as u32 && (y as u32) < self.height as u32).then(|| (y * self.width + x) as usize)
    }

    #[inline]
    pub fn change(&mut self, dot: Dot, change: impl FnOnce(Rgb) -> Rgb) {
        if let Some(index) = self.index(dot) {
            self.dots[index] = change(self.dots[index]);
        }
    }

    /// Changes the whole pixel that a dot is in.
    pub fn change_pixel(&mut self, (x, y): Dot, change: impl Fn(Rgb) -> Rgb) {
        self.change((x & !1, y), &change);
        self.change((x | 1, y), &change);
    }

    /// The columns and rows of its dots that are within `radius` pixels of a centre each way.
    pub fn around(&self, (x, y): Dot, radius: i32) -> (std::ops::Range<i32>, std::ops::Range<i32>) {
        let span = |at: i32, radius: i32, first: i32, length: i32| {
            at.saturating_sub(radius).max(first)..at.saturating_add(radius + 1).min(first + length)
        };
        (span(x, 2 * radius, self.corner.0, self.width), span(y, radius, self.corner.1, self.height))
    }

    /// Changes each dot within `radius` pixels of a centre. `change` gets the dot's distance as a fraction of that.
    pub fn change_disc(&mut self, centre: Dot, radius: f32, change: impl Fn(Rgb, f32) -> Rgb) {
        let (columns, rows) = self.around(centre, radius as i32 + 1);
        for dot in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let part = distance(centre, dot) / radius;
            if part <= 1.0 {
                self.change(dot, |colour| change(colour, part));
            }
        }
    }

    /// Every dot, row by row.
    pub fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.dots.iter().copied()
    }

    /// Appends three bytes for each dot.
    pub fn write_rgb(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.colours().flat_map(|Rgb(red, green, blue)| [red, green, blue]));
    }

    /// Writes the bitmap into the area that it was resized to.
    pub fn write_cells(&self, buffer: &mut Buffer, area: Rect) {
        let width = self.width as usize;
        for (rows, y) in self.dots.chunks_exact(2 * width.max(1)).zip(area.y..) {
            let start = buffer.index_of(area.x, y);
            for (cell, x) in buffer.content[start..][..width / 2].iter_mut().zip((0..).step_by(2)) {
                let (glyph, ink, paper) = fit([rows[x], rows[x + 1], rows[width + x], rows[width + x + 1]]);
                // A constant saves encoding the glyph and building a string.
                *cell = match glyph {
                    ' ' => Cell::EMPTY,
                    '▀' => const { Cell::new("▀") },
                    _ => Cell::from(glyph),
                };
                cell.fg = Color::Rgb(ink.0, ink.1, ink.2);
                cell.bg = Color::Rgb(paper.0, paper.1, paper.2);
            }
        }
    }
}

/// In pixels, from the middle of the pixel that `centre` is in.
pub fn distance(centre: Dot, (x, y): Dot) -> f32 {
    let across = ((x - (centre.0 & !1)) as f32 - 0.5) / 2.0;
    let down = (y - centre.1) as f32;
    (across * across + down * down).sqrt()
}

/// The glyph, foreground and background that best match four dots.
#[inline]
fn fit(dots: [Rgb; 4]) -> (char, Rgb, Rgb) {
    let is_two_pixels = dots[0] == dots[1] && dots[2] == dots[3];
    let (glyph, ink, paper) = if is_two_pixels { ('▀', dots[0], dots[2]) } else { best_split(dots) };
    let is_alike = |a: u8, b: u8| i32::from(a.abs_diff(b)) <= SAME_COLOUR_TOLERANCE;
    if is_alike(ink.0, paper.0) && is_alike(ink.1, paper.1) && is_alike(ink.2, paper.2) {
        return (' ', ink, ink.blend(paper, 128));
    }
    (glyph, ink, paper)
}

/// The split with the least error is the one whose two means, weighted by size, are furthest apart.
fn best_split(dots: [Rgb; 4]) -> (char, Rgb, Rgb) {
    let a = dots[0].channels();
    let b = dots[1].channels();
    let c = dots[2].channels();
    let d = dots[3].channels();
    let add = |a: [i32; 3], b: [i32; 3]| [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
    let all = add(add(a, b), add(c, d));
    let inks = [add(a, b), add(a, c), a, b, c, d];
    let mut best = (i32::MIN, 0);
    for (index, ink) in inks.iter().enumerate() {
        let count = if index < 2 { 2 } else { 1 };
        let apart = |channel: usize| (4 * ink[channel] - count * all[channel]).pow(2);
        let spared = (apart(0) + apart(1) + apart(2)) / (4 * count * (4 - count));
        let score = spared + if index == 0 { HALF_BLOCK_BIAS } else { 0 };
        if score > best.0 {
            best = (score, index);
        }
    }
    let (glyph, is_ink) = QUADRANTS[best.1];
    let ink = inks[best.1];
    let count = is_ink.count_ones() as i32;
    (glyph, mean(ink, count), mean([all[0] - ink[0], all[1] - ink[1], all[2] - ink[2]], 4 - count))
}

/// The mean of one, two or three colours. Dividing by a constant is much quicker than by a variable.
fn mean(sum: [i32; 3], count: i32) -> Rgb {
    let sixths = match count {
        1 => 6,
        2 => 3,
        _ => 2,
    };
    let channel = |index: usize| (sum[index] * sixths / 6) as u8;
    Rgb(channel(0), channel(1), channel(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_dots_of_two_colours_are_shown_exactly() {
        let red = Rgb(200, 10, 10);
        let blue = Rgb(10, 10, 200);
        for (glyph, is_ink) in QUADRANTS {
            assert_eq!(fit([8, 4, 2, 1].map(|dot| if is_ink & dot != 0 { red } else { blue })), (glyph, red, blue));
        }
        assert_eq!(fit([red; 4]), (' ', red, red));
    }
}
