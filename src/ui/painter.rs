//! Turns frames into the fewest bytes that make a terminal show them.
//!
//! ratatui's own backend sets both colours for every run of cells and repaints a scrolled map cell
//! by cell. This sets only what shows, and has the terminal slide a row that has only moved.

mod pen;

use std::io::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use pen::Pen;

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
/// How many cells a slide must spare to pay for its own bytes.
const WORTH_SLIDING: usize = 6;

/// Remembers what the terminal shows.
#[derive(Debug, Default)]
pub struct Painter {
    shown: Vec<Glyph>,
    width: usize,
    next: Vec<Glyph>,
    pen: Pen,
    out: Vec<u8>,
}

/// A cell in a form that is quick to compare. What cannot be seen, such as a space's ink, is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Glyph {
    character: char,
    /// Tells one symbol of several characters from another.
    checksum: u32,
    ink: Color,
    paper: Color,
    modifier: Modifier,
}

impl Glyph {
    /// A cell whose content on the terminal is not known.
    const UNKNOWN: Self =
        Self { character: '\0', checksum: 0, ink: Color::Reset, paper: Color::Reset, modifier: Modifier::empty() };
    /// Stands for a symbol of several characters.
    const CLUSTER: char = '\u{1}';

    fn of(cell: &Cell) -> Self {
        let character = cell.symbol().parse().unwrap_or(Self::CLUSTER);
        if character == ' ' && !cell.modifier.contains(Modifier::REVERSED) {
            return Self { character, paper: cell.bg, ..Self::UNKNOWN };
        }
        let checksum = if character == Self::CLUSTER { crc32fast::hash(cell.symbol().as_bytes()) } else { 0 };
        Self { character, checksum, ink: cell.fg, paper: cell.bg, modifier: cell.modifier }
    }

    /// Whether it is surely one column wide. All of the game's own glyphs are.
    fn is_narrow(self) -> bool {
        self.character != Self::CLUSTER
            && (self.character < '\u{1100}' || unicode_width::UnicodeWidthChar::width(self.character) == Some(1))
    }
}

impl Painter {
    /// Forgets what is shown, so that the next frame is painted whole.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// The bytes that change the last frame into this one: none at all if they are alike.
    pub fn paint(&mut self, frame: &Buffer) -> &[u8] {
        let (width, mut next) = (usize::from(frame.area.width), std::mem::take(&mut self.next));
        next.clear();
        next.extend(frame.content.iter().map(Glyph::of));
        self.out.clear();
        if (self.shown.len(), self.width) != (next.len(), width) {
            (self.shown, self.width, self.pen) = (vec![Glyph::UNKNOWN; next.len()], width, Pen::default());
        }
        if self.shown != next {
            self.out.extend_from_slice(BEGIN_FRAME);
            self.scroll(&next);
            for (y, row) in next.chunks(width).enumerate() {
                self.paint_row(y, row, &frame.content[y * width..]);
            }
            self.out.extend_from_slice(END_FRAME);
        }
        self.next = std::mem::replace(&mut self.shown, next);
        &self.out
    }

    /// Scrolls the screen a row up or down, if most of it has moved that way.
    fn scroll(&mut self, next: &[Glyph]) {
        let width = self.width;
        if next.len() < 7 * width {
            return;
        }
        // The top row and the bottom two are bars that stay.
        let (start, end) = (width, next.len() - 2 * width);
        let (shown, next) = (&mut self.shown[start..end], &next[start..end]);
        let staying = differences(shown, next);
        if staying < 4 * width {
            return;
        }
        let (up, down) = (differences(&shown[width..], next), differences(shown, &next[width..]));
        if up.min(down) + 2 * width < staying {
            let order = if up < down { 'M' } else { 'L' };
            slide(shown, if up < down { width as isize } else { -(width as isize) });
            let _ = write!(self.out, "\x1b[2;{}r\x1b[2H\x1b[{order}\x1b[r", end / width);
            self.pen.at = None;
        }
    }

    fn paint_row(&mut self, y: usize, row: &[Glyph], cells: &[Cell]) {
        let shown = &mut self.shown[y * self.width..][..self.width];
        if shown == row {
            return;
        }
        if !shown.iter().chain(row).all(|glyph| glyph.is_narrow()) {
            // Writing over half of a wide character blanks the other half.
            shown.fill(Glyph::UNKNOWN);
        } else if let Some(by) = best_slide(shown, row) {
            self.pen.move_to(&mut self.out, 0, y);
            let _ = write!(self.out, "\x1b[{}{}", by.abs(), if by > 0 { 'P' } else { '@' });
            slide(shown, by);
        }
        let mut x = 0;
        while x < row.len() {
            if shown[x] == row[x] {
                x += 1;
                continue;
            }
            self.pen.move_to(&mut self.out, x, y);
            self.pen.dip(&mut self.out, row[x]);
            self.out.extend_from_slice(cells[x].symbol().as_bytes());
            let is_narrow = row[x].is_narrow();
            x += if is_narrow { 1 } else { cells[x].symbol().width().max(1) };
            self.pen.at = (is_narrow && x < row.len()).then_some((x, y));
        }
    }
}

fn differences(a: &[Glyph], b: &[Glyph]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

/// How many columns to the left the row has moved, if sliding it spares enough.
fn best_slide(shown: &[Glyph], row: &[Glyph]) -> Option<isize> {
    let worth_it = differences(shown, row).checked_sub(WORTH_SLIDING)?;
    let cost = |by: isize| {
        let gap = by.unsigned_abs();
        gap + if by > 0 { differences(&shown[gap..], row) } else { differences(shown, &row[gap..]) }
    };
    [1, -1, 2, -2].into_iter().map(|by| (cost(by), by)).min().filter(|&(cost, _)| cost < worth_it).map(|(_, by)| by)
}

/// Moves cells towards the start by `by`, as the terminal does. What is uncovered is unknown.
fn slide(cells: &mut [Glyph], by: isize) {
    let (gap, length) = (by.unsigned_abs(), cells.len());
    if by > 0 {
        cells.rotate_left(gap);
        cells[length - gap..].fill(Glyph::UNKNOWN);
    } else {
        cells.rotate_right(gap);
        cells[..gap].fill(Glyph::UNKNOWN);
    }
}
