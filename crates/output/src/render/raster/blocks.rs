//! Converts a bitmap to block characters. A cell is 2 by 2 dots, and has two colours.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::bitmap::{Bitmap, colour_of};
use super::rgb::Rgb;

/// Each block glyph, with one bit per foreground dot, in reading order. With the two colours swapped, these give
/// every way to split four dots in two, except the diagonal, which looks like noise.
pub const QUADRANTS: [(char, u8); 6] =
    [('▀', 0b1100), ('▌', 0b1010), ('▘', 0b1000), ('▝', 0b0100), ('▖', 0b0010), ('▗', 0b0001)];
/// How much better than a half block another glyph must fit. Half blocks have the fewest seams.
const HALF_BLOCK_BIAS: i32 = 40;
/// Two colours this close in every channel count as one, which saves sending the second.
const SAME_COLOUR_TOLERANCE: i32 = 3;

impl Bitmap {
    /// Fills an area that has one cell for every 2 by 2 dots.
    pub fn write_cells(&self, buffer: &mut Buffer, area: Rect) {
        let width = self.width as usize;
        for (rows, y) in self.dots.chunks_exact(2 * width.max(1)).zip(area.y..) {
            let start = buffer.index_of(area.x, y);
            for (cell, x) in buffer.content[start..][..width / 2].iter_mut().zip((0..).step_by(2)) {
                let dot = |at: usize| colour_of(rows[at]);
                let (glyph, ink, paper) = fit([dot(x), dot(x + 1), dot(width + x), dot(width + x + 1)]);
                // A constant saves encoding the glyph and building a string.
                *cell = match glyph {
                    ' ' => Cell::EMPTY,
                    '▀' => const { Cell::new("▀") },
                    '▌' => const { Cell::new("▌") },
                    _ => Cell::from(glyph),
                };
                cell.fg = Color::Rgb(ink.0, ink.1, ink.2);
                cell.bg = Color::Rgb(paper.0, paper.1, paper.2);
            }
        }
    }
}

/// The glyph, foreground and background that best match four dots.
#[inline]
fn fit(dots: [Rgb; 4]) -> (char, Rgb, Rgb) {
    let is_two_pixels = dots[0] == dots[1] && dots[2] == dots[3];
    let (glyph, ink, paper) = if is_two_pixels { ('▀', dots[0], dots[2]) } else { best_split(dots) };
    let is_alike = |a: u8, b: u8| i32::from(a.abs_diff(b)) <= SAME_COLOUR_TOLERANCE;
    if is_alike(ink.0, paper.0) && is_alike(ink.1, paper.1) && is_alike(ink.2, paper.2) {
        return (' ', ink, Rgb(ink.0.midpoint(paper.0), ink.1.midpoint(paper.1), ink.2.midpoint(paper.2)));
    }
    (glyph, ink, paper)
}

/// The split with the least error is the one whose two means, weighted by size, are furthest apart.
fn best_split(dots: [Rgb; 4]) -> (char, Rgb, Rgb) {
    let wide = |Rgb(red, green, blue)| [i32::from(red), i32::from(green), i32::from(blue)];
    let [a, b, c, d] = [wide(dots[0]), wide(dots[1]), wide(dots[2]), wide(dots[3])];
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
