//! Turns frames into the fewest bytes that make a terminal show them.
//!
//! ratatui's own backend sets both colours for every run of cells and repaints a scrolled map cell
//! by cell. This sets only what is visible, has the terminal scroll what has moved, and can skip
//! colour changes that are too small to see.

mod cursor_and_style;
mod packed_cell;
mod scroll;

use std::cmp::Reverse;
use std::io::Write;

use cursor_and_style::{Pen, push_csi};
pub use packed_cell::OTHER_HALVES;
use packed_cell::PackedCell;
use ratatui::buffer::{Buffer, Cell};
use scroll::{FramePair, slide};
use unicode_width::UnicodeWidthStr;
use woodlands_core::sort;
use woodlands_party::profile::Picture;

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
/// The allowed errors in a pixel's colour, from invisible to so large that only shapes remain.
/// A moving picture starts at the second.
const TOLERANCES: [u8; 5] = [4, 8, 16, 28, 44];
/// For how many frames a picture counts as moving after it moved. The camera skips frames even in mid-walk.
const SETTLE_FRAMES: u8 = 4;
/// On a slow link, this many rows on each side of the player are painted before rows that have waited longer.
const NEAR: usize = 2;
/// The most bytes that a cell usually takes.
const MAX_CELL_BYTES: usize = 40;

/// How exactly a frame must be painted. Text is always exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fidelity {
    Exact,
    /// Exact, and with no scrolling, which would move the image under the text.
    InPlace,
    /// As exact as the eye can see, or as exact as about this many bytes allow.
    Within(usize),
}

impl Fidelity {
    /// Glyphs are exact, and pixels as near as `bytes` allow.
    pub fn of_picture(picture: Picture, bytes: usize) -> Self {
        match picture {
            Picture::Pixels => Self::Within(bytes),
            Picture::Image => Self::InPlace,
            Picture::Glyphs => Self::Exact,
        }
    }
}

/// Remembers what the terminal shows.
#[derive(Debug, Default)]
pub struct Painter {
    shown: Vec<PackedCell>,
    width: usize,
    next: Vec<PackedCell>,
    /// The exact previous frame. Movement is easier to detect in it than in the approximate `shown`.
    last: Vec<PackedCell>,
    /// The cells that this frame has overwritten, so that an attempt that takes too many bytes can be undone.
    overwritten: Vec<(usize, PackedCell)>,
    /// For each row, the number of frames in a row that had no room for it.
    waited: Vec<u8>,
    /// A tolerance within which all that is shown is known to match `last`. Cells that stay the same need no second look.
    matched_within: Option<u8>,
    /// The frames for which the picture still counts as moving.
    settling: u8,
    pen: Pen,
    out: Vec<u8>,
    is_behind: bool,
    /// Whether any frame so far has had a wide character. Few games ever do.
    has_had_wide_cell: bool,
    /// Whether the terminal may be wider than the frame.
    has_margin: bool,
}

impl Painter {
    /// For a terminal that may be wider than the frame, and must stay blank beside it.
    pub fn for_any_width() -> Self {
        Self { has_margin: true, ..Self::default() }
    }

    /// Forgets what is shown, so that the next frame is painted whole.
    pub fn invalidate(&mut self) {
        self.shown.clear();
    }

    /// Whether the last frame had too few bytes, so that painting it again would visibly improve it.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Whether the last frame was painted with the larger tolerance of a moving picture.
    pub fn is_moving(&self) -> bool {
        self.settling > 0
    }

    /// Paints the next frame with the tolerance of a still picture, unless it moves again.
    pub fn settle(&mut self) {
        self.settling = 0;
    }

    /// The bytes that change the last frame into this one: none at all if they are alike.
    pub fn paint(&mut self, frame: &Buffer, fidelity: Fidelity) -> &[u8] {
        let width = usize::from(frame.area.width);
        std::mem::swap(&mut self.last, &mut self.next);
        self.next.clear();
        let pack = |cell| {
            let packed = PackedCell::of(cell);
            self.has_had_wide_cell |= !packed.is_narrow();
            packed
        };
        self.next.extend(frame.content.iter().map(pack));
        if (self.shown.len(), self.width) != (self.next.len(), width) {
            self.shown = vec![PackedCell::UNKNOWN; self.next.len()];
            self.width = width;
            self.pen = Pen::default();
            self.matched_within = None;
            self.last.clone_from(&self.shown);
            self.waited = vec![0; frame.area.height.into()];
        }
        self.out.clear();
        self.is_behind = false;
        if self.shown != self.next {
            self.out.extend_from_slice(BEGIN_FRAME);
            self.overwritten.clear();
            let has_moved = fidelity != Fidelity::InPlace && self.shift();
            self.settling = if has_moved { SETTLE_FRAMES } else { self.settling.saturating_sub(1) };
            self.matched_within.take_if(|_| has_moved);
            let tolerances = &TOLERANCES[usize::from(self.is_moving())..];
            match fidelity {
                Fidelity::Exact | Fidelity::InPlace => drop(self.paint_rows(&frame.content, None, usize::MAX)),
                Fidelity::Within(bytes) => self.paint_within(&frame.content, bytes, tolerances),
            }
            if self.out.len() == BEGIN_FRAME.len() { self.out.clear() } else { self.out.extend_from_slice(END_FRAME) }
        }
        self.painted()
    }

    /// Adds commands to the frame that was last painted, so that the terminal shows both at once.
    /// They may move the cursor.
    pub fn append(&mut self, commands: &[u8]) {
        if commands.is_empty() {
            return;
        }
        if self.out.is_empty() {
            self.out.extend_from_slice(BEGIN_FRAME);
        } else {
            self.out.truncate(self.out.len() - END_FRAME.len());
        }
        self.out.extend_from_slice(commands);
        self.pen.at = None;
        self.out.extend_from_slice(END_FRAME);
    }

    /// The bytes that [`Self::paint`] last returned.
    pub fn painted(&self) -> &[u8] {
        &self.out
    }

    /// Has the terminal scroll a band of rows, and slide each row, where the picture has moved. True if it has.
    fn shift(&mut self) -> bool {
        let width = self.width;
        let (left, up) = self.frames().shift();
        if self.has_margin {
            // What a shift uncovers takes the pen's background, right across the terminal.
            self.out.extend_from_slice(b"\x1b[m");
            self.pen = Pen::default();
        }
        if let Some((top, bottom)) = self.frames().band((left, up)) {
            for frame in [&mut self.shown, &mut self.last] {
                slide(&mut frame[top * width..(bottom + 1) * width], up * width as isize);
            }
            let rows = up.abs();
            let command = if up > 0 { 'M' } else { 'L' };
            let _ = write!(self.out, "\x1b[{0};{1}r\x1b[{0}H\x1b[{rows}{command}\x1b[r", top + 1, bottom + 1);
            self.pen.at = None;
        }
        for y in 0..self.next.len() / width {
            if self.frames().is_worth_sliding(y, left) && self.is_narrow(y) {
                if self.has_margin && left < 0 {
                    // The row's end would be pushed into the margin.
                    self.pen.move_to(&mut self.out, width.saturating_add_signed(left), y);
                    self.out.extend_from_slice(b"\x1b[K");
                }
                self.pen.move_to(&mut self.out, 0, y);
                push_csi(&mut self.out, left.unsigned_abs(), if left > 0 { b'P' } else { b'@' });
                slide(&mut self.shown[y * width..][..width], left);
            }
        }
        (left, up) != (0, 0)
    }

    fn frames(&self) -> FramePair<'_> {
        FramePair { last: &self.last, next: &self.next, width: self.width }
    }

    fn is_narrow(&self, y: usize) -> bool {
        let is_narrow = |frame: &[PackedCell]| frame[y * self.width..][..self.width].iter().all(|it| it.is_narrow());
        !self.has_had_wide_cell || is_narrow(&self.shown) && is_narrow(&self.next)
    }

    /// Tries larger and larger tolerances until the frame fits. Rows that still do not fit wait for the next frame.
    fn paint_within(&mut self, cells: &[Cell], bytes: usize, tolerances: &[u8]) {
        let pen = self.pen;
        let start = self.out.len();
        // Moving the picture must not use up all, or what it uncovers would never be painted.
        let most = bytes.max(start + bytes / 2);
        for (tries, &tolerance) in tolerances.iter().enumerate() {
            let left_out = self.paint_rows(cells, Some(tolerance), most);
            if left_out.is_empty() || tries + 1 == tolerances.len() {
                for (y, waited) in self.waited.iter_mut().enumerate() {
                    *waited = if left_out.contains(&y) { waited.saturating_add(1) } else { 0 };
                }
                self.matched_within = left_out.is_empty().then_some(tolerance);
                // Spare bytes are spent on the next finer tolerance, so that a still picture becomes sharp.
                if let Some(finer) = tries.checked_sub(1) {
                    self.paint_rows(cells, Some(tolerances[finer]), most);
                }
                return;
            }
            for (at, packed_cell) in self.overwritten.drain(..).rev() {
                self.shown[at] = packed_cell;
            }
            self.out.truncate(start);
            self.pen = pen;
            self.is_behind = true;
        }
    }

    /// Returns the rows that did not fit in `most` bytes. Rows with text go first, then the player's rows, then
    /// those that have waited longest.
    fn paint_rows(&mut self, cells: &[Cell], tolerance: Option<u8>, most: usize) -> Vec<usize> {
        let width = self.width;
        let height = cells.len() / self.width;
        let row = |y: usize| y * width..(y + 1) * width;
        let mut changed: Vec<usize> = (0..height).filter(|&y| self.shown[row(y)] != self.next[row(y)]).collect();
        if most < MAX_CELL_BYTES * cells.len() {
            let has_new_words = |y: usize| {
                let mut pairs = self.shown[row(y)].iter().zip(&self.next[row(y)]);
                pairs.any(|(shown, next)| shown != next && (shown.is_text() || next.is_text()))
            };
            sort::by_key(&mut changed, |&y| {
                let away = y.abs_diff(height / 2);
                (!has_new_words(y), away.min(NEAR + 1), Reverse(self.waited[y]), away)
            });
        }
        for (done, &y) in changed.iter().enumerate() {
            if self.out.len() >= most {
                return changed.split_off(done);
            }
            if !self.is_narrow(y) {
                // Writing over half of a wide character blanks the other half.
                self.shown[row(y)].fill(PackedCell::UNKNOWN);
            }
            self.paint_row(y, &cells[row(y)], tolerance);
        }
        Vec::new()
    }

    fn paint_row(&mut self, y: usize, cells: &[Cell], tolerance: Option<u8>) {
        let shown = &mut self.shown[y * self.width..][..self.width];
        let row = &self.next[y * self.width..][..self.width];
        let last = &self.last[y * self.width..][..self.width];
        let was_close = self.matched_within.zip(tolerance).is_some_and(|(within, tolerance)| within <= tolerance)
            && !self.has_had_wide_cell;
        let mut x = 0;
        while x < row.len() {
            if was_close && last[x] == row[x]
                || shown[x] == row[x]
                || tolerance.is_some_and(|tolerance| row[x].is_close_to(shown[x], tolerance))
            {
                x += 1;
                continue;
            }
            // A coarse frame paints few cells, so paint those accurately enough that they need no repainting.
            let packed_cell =
                tolerance.map_or(row[x], |tolerance| self.pen.cheapest(row[x], tolerance.min(4 + tolerance / 2)));
            self.pen.move_to(&mut self.out, x, y);
            self.pen.set_style(&mut self.out, packed_cell);
            let mut block = [0; 4];
            let text = packed_cell.block().map_or(cells[x].symbol(), |glyph| glyph.encode_utf8(&mut block));
            self.out.extend_from_slice(text.as_bytes());
            let end = (x + if packed_cell.is_narrow() { 1 } else { cells[x].symbol().width().max(1) }).min(row.len());
            // An exact frame is never undone.
            if tolerance.is_some() {
                self.overwritten.extend((x..end).map(|x| (y * self.width + x, shown[x])));
            }
            shown[x..end].copy_from_slice(&row[x..end]);
            shown[x] = packed_cell;
            x = end;
            self.pen.at = packed_cell.is_narrow().then_some((x, y));
        }
    }
}
