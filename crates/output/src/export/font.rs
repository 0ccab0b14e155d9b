//! The bitmap font for exported pictures. Letters come from Noto Sans Mono, lines and blocks are computed, and the
//! game's symbols come from `data/font.txt`.

use std::collections::HashMap;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use woodlands_core::common::embedded_files;

pub const WIDTH: usize = 9;
pub const HEIGHT: usize = 20;
/// The value of a fully inked pixel. More shades would make files larger for little gain.
const FULL: u8 = 2;

const SYMBOLS: &str = embedded_files::FONT.text;
/// The row at which a symbol starts, so that it stands on the letters' baseline.
const SYMBOL_TOP: usize = 4;
const MIDDLE: (usize, usize) = (WIDTH / 2, HEIGHT / 2);
/// The letters for cells that are taller than [`HEIGHT`].
const LARGE: RasterHeight = RasterHeight::Size32;
/// How many times each way a pixel is sampled when a glyph is scaled.
const SAMPLES: usize = 4;

/// How much ink each pixel of a cell has, row by row.
type Bitmap = [[u8; WIDTH]; HEIGHT];

pub struct Font {
    cell: (usize, usize),
    glyphs: HashMap<(char, bool), Vec<u8>>,
}

impl Font {
    /// For cells of this many pixels.
    pub fn new(cell: (usize, usize)) -> Self {
        Self { cell, glyphs: HashMap::new() }
    }

    /// The ink in each pixel of a cell, row by row and out of 255.
    /// A character with no bitmap can only come from a user's text. It is drawn as `?`.
    pub fn coverage(&mut self, glyph: char, is_bold: bool) -> &[u8] {
        let cell = self.cell;
        let draw = || in_cell(glyph, is_bold, cell).or_else(|| in_cell('?', is_bold, cell)).unwrap_or_default();
        self.glyphs.entry((glyph, is_bold)).or_insert_with(draw)
    }
}

fn in_cell(glyph: char, is_bold: bool, cell: (usize, usize)) -> Option<Vec<u8>> {
    let out_of_255 = |bitmap: Bitmap| {
        bitmap.as_flattened().iter().map(|&ink| (255 * u16::from(ink) / u16::from(FULL)) as u8).collect::<Vec<u8>>()
    };
    if let Some(shape) = block(glyph).or_else(|| line(glyph)).or_else(|| diagonal(glyph)) {
        return Some(scaled(&out_of_255(shape), WIDTH, cell));
    }
    let (source, width) = match symbol(glyph) {
        Some(symbol) if cell.1 <= HEIGHT => (out_of_255(symbol), WIDTH),
        Some(symbol) => (smoothed(&out_of_255(symbol)), SAMPLES * WIDTH),
        None if cell.1 <= HEIGHT => (out_of_255(letter(glyph, is_bold)?), WIDTH),
        None => large_letter(glyph, is_bold)?,
    };
    // In a squat cell, the blank rows above a letter are dropped, so that it need not be squashed.
    let rows = if cell.1 <= 2 * cell.0 { 2 * width } else { source.len() / width };
    Some(scaled(&source[source.len() - rows * width..], width, cell))
}

fn scaled(source: &[u8], source_width: usize, (width, height): (usize, usize)) -> Vec<u8> {
    let rows = source.len() / source_width;
    let place = |pixel: usize, sample: usize, length: usize, source_length: usize| {
        (2 * (pixel * SAMPLES + sample) + 1) * source_length / (2 * SAMPLES * length)
    };
    let pixel = |at: usize| {
        let sample = |index: usize| {
            let x = place(at % width, index % SAMPLES, width, source_width);
            let y = place(at / width, index / SAMPLES, height, rows);
            usize::from(source[y * source_width + x])
        };
        ((0..SAMPLES * SAMPLES).map(sample).sum::<usize>() / (SAMPLES * SAMPLES)) as u8
    };
    (0..width * height).map(pixel).collect()
}

/// A letter and its width. A margin makes it half as wide as it is high, so that a cell of 16 by 32 shows it unscaled.
fn large_letter(glyph: char, is_bold: bool) -> Option<(Vec<u8>, usize)> {
    let raster = get_raster(glyph, weight(is_bold), LARGE)?;
    let rows = raster.pixels().chunks_exact(raster.width());
    Some((rows.flat_map(|row| [&[0], row, &[0]].concat()).collect(), raster.width() + 2))
}

/// A symbol at [`SAMPLES`] times its size, with slopes and curves in place of its steps.
fn smoothed(source: &[u8]) -> Vec<u8> {
    let width = SAMPLES * WIDTH;
    let ink = |x: usize, y: usize| {
        let within = |at: usize, length: usize| (at.saturating_sub(SAMPLES / 2) / SAMPLES).min(length - 1);
        i32::from(source[within(y, HEIGHT) * WIDTH + within(x, WIDTH)])
    };
    let pixel = |at: usize| {
        let near = (0..SAMPLES * SAMPLES).map(|nth| ink(at % width + nth % SAMPLES, at / width + nth / SAMPLES));
        let blurred = near.sum::<i32>() / (SAMPLES * SAMPLES) as i32;
        (3 * (blurred - 80)).clamp(0, 255) as u8
    };
    (0..width * SAMPLES * HEIGHT).map(pixel).collect()
}

fn weight(is_bold: bool) -> FontWeight {
    if is_bold { FontWeight::Bold } else { FontWeight::Regular }
}

fn drawn(ink: impl Fn(usize, usize) -> u8) -> Bitmap {
    std::array::from_fn(|y| std::array::from_fn(|x| ink(x, y)))
}

fn letter(glyph: char, is_bold: bool) -> Option<Bitmap> {
    let raster = get_raster(glyph, weight(is_bold), RasterHeight::Size20)?;
    Some(drawn(|x, y| match raster.pixel(x, y).unwrap_or(0) {
        0..56 => 0,
        56..150 => 1,
        _ => FULL,
    }))
}

fn symbol(glyph: char) -> Option<Bitmap> {
    let (heading, column) =
        SYMBOLS.lines().enumerate().filter(|(_, line)| !line.is_ascii()).find_map(|(number, names)| {
            Some((number, names.split_whitespace().position(|name| name.starts_with(glyph))?))
        })?;
    let rows: Vec<&str> =
        SYMBOLS.lines().skip(heading + 1).map_while(|row| row.split_whitespace().nth(column)).collect();
    let pixel = |x: usize, y: usize| rows.get(y.checked_sub(SYMBOL_TOP)?)?.chars().nth(x);
    Some(drawn(|x, y| match pixel(x, y) {
        Some('#') => FULL,
        Some('+') => 1,
        _ => 0,
    }))
}

fn block(glyph: char) -> Option<Bitmap> {
    let is_inked: fn(usize, usize) -> bool = match glyph {
        '█' => |_, _| true,
        '▀' => |_, y| y < MIDDLE.1,
        '▄' => |_, y| y >= MIDDLE.1,
        '▌' => |x, _| x <= MIDDLE.0,
        '▐' => |x, _| x >= MIDDLE.0,
        '▘' => |x, y| x <= MIDDLE.0 && y < MIDDLE.1,
        '▝' => |x, y| x > MIDDLE.0 && y < MIDDLE.1,
        '▖' => |x, y| x <= MIDDLE.0 && y >= MIDDLE.1,
        '▗' => |x, y| x > MIDDLE.0 && y >= MIDDLE.1,
        '░' => |x, y| y % 2 == 0 && (x + y / 2) % 3 == 0,
        '▒' => return Some(drawn(|_, _| 1)),
        '▓' => |x, y| y % 2 == 1 || (x + y / 2) % 3 != 0,
        '━' => |_, y| y.abs_diff(MIDDLE.1) <= 1,
        '┃' => |x, _| x.abs_diff(MIDDLE.0) <= 1,
        '╎' => |x, y| x == MIDDLE.0 && (2..8).contains(&(y % MIDDLE.1)),
        _ => return None,
    };
    Some(drawn(|x, y| FULL * u8::from(is_inked(x, y))))
}

fn line(glyph: char) -> Option<Bitmap> {
    let [up, down, left, right] = ["│└┘╰╯├┤┴┼", "│┌┐╭╮├┤┬┼", "─┐┘╮╯┤┬┴┼", "─┌└╭╰├┬┴┼"].map(|arm| arm.contains(glyph));
    let is_inked = |x: usize, y: usize| match (x == MIDDLE.0, y == MIDDLE.1) {
        (true, true) => !"╭╮╰╯".contains(glyph),
        (true, false) => [up, down][usize::from(y > MIDDLE.1)],
        (false, true) => [left, right][usize::from(x > MIDDLE.0)],
        (false, false) => false,
    };
    (up || down || left || right).then(|| drawn(|x, y| FULL * u8::from(is_inked(x, y))))
}

fn diagonal(glyph: char) -> Option<Bitmap> {
    // Ink depends on the distance from the pixel's centre to the line, in units where a pixel is `2 * HEIGHT` wide.
    let falling = |x: usize, y: usize| match ((2 * x + 1) * HEIGHT).abs_diff((2 * y + 1) * WIDTH) {
        0..22 => FULL,
        22..38 => 1,
        _ => 0,
    };
    let rising = |x: usize, y: usize| falling(WIDTH - 1 - x, y);
    match glyph {
        '╲' => Some(drawn(falling)),
        '╱' => Some(drawn(rising)),
        '╳' => Some(drawn(|x, y| falling(x, y).max(rising(x, y)))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    fn text_under(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(folder) => folder.map(|entry| text_under(&entry.expect("it is listed").path())).collect(),
            Err(_) => fs::read_to_string(path).expect("it is text"),
        }
    }

    #[test]
    fn the_cell_of_a_usual_video_shows_a_letter_unscaled() {
        let raster = get_raster('g', FontWeight::Regular, LARGE).expect("it is Latin");
        let cell = in_cell('g', false, (16, 32)).expect("it is Latin");
        assert!(cell.chunks(16).map(|row| &row[1..15]).eq(raster.pixels().chunks(raster.width())));
    }

    #[test]
    fn every_glyph_that_the_game_draws_has_a_picture() {
        let paths = ["data", "crates/output/src/render/theme/ascii.rs"];
        let text = paths.map(|path| text_under(&woodlands_fixtures::sample(path))).concat();
        let glyphs: std::collections::BTreeSet<char> =
            text.chars().chain('!'..='~').chain(crate::render::raster::QUADRANTS.map(|(glyph, _)| glyph)).collect();
        let is_blank = |&glyph: &char| in_cell(glyph, false, (WIDTH, HEIGHT)).into_iter().flatten().all(|ink| ink == 0);
        let missing: String = glyphs.into_iter().filter(|glyph| !glyph.is_whitespace()).filter(is_blank).collect();
        assert_eq!(missing, "", "draw these in data/font.txt");
    }
}
