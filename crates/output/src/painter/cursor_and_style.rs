//! The terminal's cursor and style, and the fewest bytes that change them.

use std::io::Write;

use ratatui::style::Modifier;

use super::packed_cell::{PackedCell, PackedColour};

/// Each is `None` while it is not known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pen {
    pub at: Option<(usize, usize)>,
    ink: Option<PackedColour>,
    paper: Option<PackedColour>,
    modifier: Option<Modifier>,
}

// Writing to a `Vec` cannot fail.
impl Pen {
    pub fn move_to(&mut self, out: &mut Vec<u8>, x: usize, y: usize) {
        match self.at.replace((x, y)) {
            Some(at) if at == (x, y) => {}
            Some((from, row)) if row == y && from < x => push_csi(out, x - from, b'C'),
            Some((_, row)) if row + 1 == y && x == 0 => out.extend_from_slice(b"\r\n"),
            Some((_, row)) if row + 1 == y => {
                out.push(b'\n');
                push_csi(out, x + 1, b'G');
            }
            _ => drop(write!(out, "\x1b[{};{}H", y + 1, x + 1)),
        }
    }

    /// The cheapest cell that looks like this one. It uses one colour if that is close enough, and reuses the
    /// current colours, swapped if that helps.
    pub fn cheapest(&self, packed_cell: PackedCell, tolerance: u8) -> PackedCell {
        if !packed_cell.is_block() {
            return packed_cell;
        }
        // Some of the tolerance is kept back, so that a tiny change does not force a repaint.
        let tolerance = tolerance - tolerance / 4;
        let upright = self.in_current_colours(packed_cell, tolerance);
        let turned = packed_cell.inverted().map(|it| self.in_current_colours(it, tolerance));
        turned.filter(|&it| self.colour_changes_for(it) < self.colour_changes_for(upright)).unwrap_or(upright)
    }

    fn in_current_colours(&self, mut packed_cell: PackedCell, tolerance: u8) -> PackedCell {
        let or_held = |wanted: PackedColour, held: Option<PackedColour>| {
            held.filter(|&it| wanted.is_close_to(it, tolerance)).unwrap_or(wanted)
        };
        packed_cell.paper = or_held(packed_cell.paper, self.paper);
        if packed_cell.is_blank() || packed_cell.ink.is_close_to(packed_cell.paper, tolerance) {
            return PackedCell::blank(packed_cell.paper);
        }
        packed_cell.ink = or_held(packed_cell.ink, self.ink);
        packed_cell
    }

    /// How many colours would have to be set.
    fn colour_changes_for(&self, packed_cell: PackedCell) -> u8 {
        u8::from(self.paper != Some(packed_cell.paper))
            + u8::from(!packed_cell.is_blank() && self.ink != Some(packed_cell.ink))
    }

    /// Sets only the parts of the style that the cell needs.
    pub fn set_style(&mut self, out: &mut Vec<u8>, packed_cell: PackedCell) {
        let start = out.len();
        let shows_ink = !packed_cell.is_blank();
        let is_reversed = self.modifier.is_none_or(|modifier| modifier.contains(Modifier::REVERSED));
        if (shows_ink || is_reversed) && self.modifier != Some(packed_cell.modifier) {
            self.restyle(out, packed_cell.modifier);
        }
        for (layer, known, colour) in [(3, &mut self.ink, packed_cell.ink), (4, &mut self.paper, packed_cell.paper)] {
            if (shows_ink || layer == 4) && known.replace(colour) != Some(colour) {
                match colour.0 {
                    [PackedColour::TRUE, red, green, blue] => push_numbers(out, &[10 * layer + 8, 2, red, green, blue]),
                    [PackedColour::INDEXED, index @ 0..8, ..] => push_numbers(out, &[10 * layer + index]),
                    [PackedColour::INDEXED, index @ 8..16, ..] => push_numbers(out, &[10 * layer + 52 + index]),
                    [PackedColour::INDEXED, index, ..] => push_numbers(out, &[10 * layer + 8, 5, index]),
                    _ => push_numbers(out, &[10 * layer + 9]),
                }
            }
        }
        if out.len() > start {
            out[start] = b'[';
            out.insert(start, 0x1b);
            out.push(b'm');
        }
    }

    fn restyle(&mut self, out: &mut Vec<u8>, modifier: Modifier) {
        let before = self.modifier.replace(modifier).unwrap_or(Modifier::all());
        let weight = Modifier::BOLD | Modifier::DIM;
        let changes = [
            (before.intersects(weight), ";22"),
            (before.contains(Modifier::REVERSED), ";27"),
            (modifier.contains(Modifier::BOLD), ";1"),
            (modifier.contains(Modifier::DIM), ";2"),
            (modifier.contains(Modifier::REVERSED), ";7"),
        ];
        out.extend(changes.into_iter().filter(|&(applies, _)| applies).flat_map(|(_, code)| code.bytes()));
    }
}

/// Writes a control sequence with one number. The number 1 is the default, and is left out.
pub fn push_csi(out: &mut Vec<u8>, number: usize, command: u8) {
    out.extend_from_slice(b"\x1b[");
    if number > 1 {
        out.extend((0..=number.ilog10()).rev().map(|place| b'0' + (number / 10_usize.pow(place) % 10) as u8));
    }
    out.push(command);
}

/// Writes each number after a semicolon. A frame has thousands, and `write!` is too slow for that.
fn push_numbers(out: &mut Vec<u8>, numbers: &[u8]) {
    for &number in numbers {
        let digits = [b'0' + number / 100, b'0' + number / 10 % 10, b'0' + number % 10];
        out.push(b';');
        out.extend_from_slice(&digits[usize::from(number < 100) + usize::from(number < 10)..]);
    }
}
