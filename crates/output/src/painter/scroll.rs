//! Detects how a picture has scrolled, so that the terminal can move it and it need not be sent again.

use super::packed_cell::PackedCell;

/// The furthest that a move is looked for, in columns and rows. A slow terminal's frames lie far apart.
const REACH: (isize, isize) = (8, 4);
/// About how many cells are compared to find the move, and how many for a quick first check.
const SAMPLES: usize = 240;
const QUICK_SAMPLES: usize = 20;
/// How many cells a slide must save to be worth its own bytes.
const WORTH_SLIDING: usize = 6;
/// How many rows of cells a scroll must save, besides those that it uncovers.
const WORTH_SCROLLING: usize = 1;

/// The last frame and the next, row by row.
#[derive(Clone, Copy)]
pub struct FramePair<'a> {
    pub last: &'a [PackedCell],
    pub next: &'a [PackedCell],
    pub width: usize,
}

impl FramePair<'_> {
    /// How many columns left and rows up most of what has changed has moved.
    pub fn shift(self) -> (isize, isize) {
        let mut changed = Vec::new();
        let mut before = &PackedCell::UNKNOWN;
        for (at, (last, next)) in self.last.iter().zip(self.next).enumerate() {
            // A cell that is like the one before it would match after many moves, so it tells nothing.
            if last != next && before != next {
                changed.push(at);
            }
            before = next;
        }
        if changed.len() <= 2 * WORTH_SLIDING {
            return (0, 0);
        }
        let samples: Vec<usize> = changed.iter().copied().step_by(changed.len() / SAMPLES + 1).collect();
        let quick: Vec<usize> = samples.iter().copied().step_by(samples.len() / QUICK_SAMPLES + 1).collect();
        let mut best = (samples.len() * 3 / 4, (0, 0));
        let outwards = |reach: isize| (0..=2 * reach).map(|step| if step % 2 == 0 { -step / 2 } else { step / 2 + 1 });
        for (left, up) in outwards(REACH.1).flat_map(|up| outwards(REACH.0).map(move |left| (left, up))) {
            let source = |at: usize| self.last.get(at.wrapping_add_signed(up * self.width as isize + left));
            let misses = |at: &&usize| source(**at) != Some(&self.next[**at]);
            // A few samples are enough to rule most moves out.
            if quick.iter().filter(|at| !misses(at)).nth(1).is_some() {
                let misses = samples.iter().filter(misses).take(best.0).count();
                best = if misses < best.0 { (misses, (left, up)) } else { best };
            }
        }
        best.1
    }

    /// The cells to paint in row `to`, if row `from` of the last frame is moved there and slid `left`.
    fn cost(self, from: usize, to: usize, left: isize) -> usize {
        let last = &self.last[from * self.width..][..self.width];
        let next = &self.next[to * self.width..][..self.width];
        let gap = left.unsigned_abs().min(self.width);
        let (last, next) = if left > 0 { (&last[gap..], next) } else { (last, &next[gap..]) };
        gap + last.iter().zip(next).filter(|(a, b)| a != b).count()
    }

    pub fn is_worth_sliding(self, y: usize, left: isize) -> bool {
        left != 0 && self.cost(y, y, left) + WORTH_SLIDING < self.cost(y, y, 0)
    }

    /// The first and last row of the band whose scrolling saves most, if it saves enough.
    pub fn band(self, (left, up): (isize, isize)) -> Option<(usize, usize)> {
        let height = self.next.len() / self.width;
        let gap = up.unsigned_abs();
        let slid = |from, to| {
            if left == 0 { self.cost(from, to, 0) } else { self.cost(from, to, 0).min(self.cost(from, to, left)) }
        };
        let row = |index: usize| if up > 0 { index } else { height - 1 - index };
        let mut best = (WORTH_SCROLLING * self.width, None);
        let mut first = 0;
        let mut spared = 0;
        for index in (0..height.saturating_sub(gap)).filter(|_| up != 0) {
            spared = (spared + slid(row(index), row(index))).saturating_sub(slid(row(index + gap), row(index)));
            if spared == 0 {
                first = index + 1;
            } else if spared > best.0 {
                best = (spared, Some((row(first).min(row(index + gap)), row(first).max(row(index + gap)))));
            }
        }
        best.1
    }
}

/// Moves cells towards the start by `by`, as the terminal does. What is uncovered is unknown.
pub fn slide(cells: &mut [PackedCell], by: isize) {
    let gap = by.unsigned_abs().min(cells.len());
    let length = cells.len();
    if by > 0 {
        cells.rotate_left(gap);
        cells[length - gap..].fill(PackedCell::UNKNOWN);
    } else {
        cells.rotate_right(gap);
        cells[..gap].fill(PackedCell::UNKNOWN);
    }
}
