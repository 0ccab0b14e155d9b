//! Turns frames into the fewest bytes that make a terminal show them.
//!
//! ratatui's own backend sets both colours for every run of cells and repaints a scrolled map cell
//! by cell. This sets only what shows, and has the terminal slide a row that has only moved.

mod imprint;
mod pen;

use std::io::Write;

use ratatui::buffer::{Buffer, Cell};
use unicode_width::UnicodeWidthStr;

use imprint::Imprint;
use pen::Pen;

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
/// How many cells a slide must spare to pay for its own bytes.
const WORTH_SLIDING: usize = 6;
/// How many rows' worth of cells a scroll must spare. The row that it uncovers is painted whole.
const WORTH_SCROLLING: usize = 2;

/// Remembers what the terminal shows.
#[derive(Debug, Default)]
pub struct Painter {
    shown: Vec<Imprint>,
    width: usize,
    next: Vec<Imprint>,
    pen: Pen,
    out: Vec<u8>,
    /// Whether the terminal may be wider than the frame.
    has_margin: bool,
}

impl Painter {
    /// For a terminal that may be wider than the frame, where a row that slid would leave cells beside it.
    pub fn for_any_width() -> Self {
        Self { has_margin: true, ..Self::default() }
    }

    /// Forgets what is shown, so that the next frame is painted whole.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// The bytes that change the last frame into this one: none at all if they are alike.
    pub fn paint(&mut self, frame: &Buffer) -> &[u8] {
        let (width, mut next) = (usize::from(frame.area.width), std::mem::take(&mut self.next));
        next.clear();
        next.extend(frame.content.iter().map(Imprint::of));
        self.out.clear();
        if (self.shown.len(), self.width) != (next.len(), width) {
            (self.shown, self.width, self.pen) = (vec![Imprint::UNKNOWN; next.len()], width, Pen::default());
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

    /// Scrolls a band of rows up or down by one, if it has moved that way.
    fn scroll(&mut self, next: &[Imprint]) {
        let width = self.width;
        let Some((from, to)) = best_scroll(&self.shown, next, width) else { return };
        let (top, bottom, order, by) = if from < to { (from, to, 'M', 1) } else { (to, from, 'L', -1) };
        slide(&mut self.shown[top * width..(bottom + 1) * width], by * width as isize);
        if self.has_margin {
            // The uncovered row takes the pen's background, right across the terminal.
            self.out.extend_from_slice(b"\x1b[m");
            self.pen = Pen::default();
        }
        let _ = write!(self.out, "\x1b[{0};{1}r\x1b[{0}H\x1b[{order}\x1b[r", top + 1, bottom + 1);
        self.pen.at = None;
    }

    fn paint_row(&mut self, y: usize, row: &[Imprint], cells: &[Cell]) {
        let shown = &mut self.shown[y * self.width..][..self.width];
        if shown == row {
            return;
        }
        if !shown.iter().chain(row).all(|imprint| imprint.is_narrow()) {
            // Writing over half of a wide character blanks the other half.
            shown.fill(Imprint::UNKNOWN);
        } else if !self.has_margin
            && let Some(by) = best_slide(shown, row)
        {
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

fn differences(a: &[Imprint], b: &[Imprint]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

/// The band whose scrolling spares most, if that is enough: the row that is lost, and the row that is uncovered.
fn best_scroll(shown: &[Imprint], next: &[Imprint], width: usize) -> Option<(usize, usize)> {
    let (enough, height) = (WORTH_SCROLLING * width, next.len() / width);
    let cost = |from: usize, to: usize| differences(&shown[from * width..][..width], &next[to * width..]);
    let staying: Vec<usize> = (0..height).map(|y| cost(y, y)).collect();
    if staying.iter().sum::<usize>() <= enough {
        return None;
    }
    let mut best = (enough, None);
    for is_up in [true, false] {
        let row = |index: usize| if is_up { index } else { height - 1 - index };
        let (mut first, mut spared) = (row(0), 0);
        for (to, from) in (1..height).map(|index| (row(index - 1), row(index))) {
            spared = (spared + staying[to]).saturating_sub(cost(from, to));
            if spared == 0 {
                first = from;
            } else if spared + staying[from] > best.0 {
                best = (spared + staying[from], Some((first, from)));
            }
        }
    }
    best.1
}

/// How many columns to the left the row has moved, if sliding it spares enough.
fn best_slide(shown: &[Imprint], row: &[Imprint]) -> Option<isize> {
    let worth_it = differences(shown, row).checked_sub(WORTH_SLIDING)?;
    let cost = |by: isize| {
        let gap = by.unsigned_abs();
        gap + if by > 0 { differences(&shown[gap..], row) } else { differences(shown, &row[gap..]) }
    };
    [1, -1, 2, -2].into_iter().map(|by| (cost(by), by)).min().filter(|&(cost, _)| cost < worth_it).map(|(_, by)| by)
}

/// Moves cells towards the start by `by`, as the terminal does. What is uncovered is unknown.
fn slide(cells: &mut [Imprint], by: isize) {
    let (gap, length) = (by.unsigned_abs(), cells.len());
    if by > 0 {
        cells.rotate_left(gap);
        cells[length - gap..].fill(Imprint::UNKNOWN);
    } else {
        cells.rotate_right(gap);
        cells[..gap].fill(Imprint::UNKNOWN);
    }
}
