//! The terminal's cursor and style, and the fewest bytes that change them.

use std::io::Write;

use ratatui::style::Modifier;

use super::imprint::{Imprint, Pigment};

/// Each is `None` while it is not known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pen {
    pub at: Option<(usize, usize)>,
    ink: Option<Pigment>,
    paper: Option<Pigment>,
    modifier: Option<Modifier>,
}

// Writing to a `Vec` cannot fail.
impl Pen {
    pub fn move_to(&mut self, out: &mut Vec<u8>, x: usize, y: usize) {
        match self.at.replace((x, y)) {
            Some(at) if at == (x, y) => {}
            Some((from, row)) if row == y && from < x => push_order(out, x - from, b'C'),
            Some((_, row)) if row + 1 == y && x == 0 => out.extend_from_slice(b"\r\n"),
            Some((_, row)) if row + 1 == y => {
                out.push(b'\n');
                push_order(out, x + 1, b'G');
            }
            _ => drop(write!(out, "\x1b[{};{}H", y + 1, x + 1)),
        }
    }

    /// The cheapest cell that looks like this one. It uses one colour if that is close enough, and reuses the
    /// current colours, swapped if that helps.
    pub fn cheapest(&self, imprint: Imprint, slack: u8) -> Imprint {
        if !imprint.is_block() {
            return imprint;
        }
        // Half the tolerance, so that a tiny change does not force a repaint.
        let upright = self.in_held_colours(imprint, slack / 2);
        let turned = imprint.turned_over().map(|it| self.in_held_colours(it, slack / 2));
        turned.filter(|&it| self.dips_for(it) < self.dips_for(upright)).unwrap_or(upright)
    }

    fn in_held_colours(&self, mut imprint: Imprint, slack: u8) -> Imprint {
        let or_held =
            |wanted: Pigment, held: Option<Pigment>| held.filter(|&it| wanted.passes_for(it, slack)).unwrap_or(wanted);
        imprint.paper = or_held(imprint.paper, self.paper);
        if imprint.is_blank() || imprint.ink.passes_for(imprint.paper, slack) {
            return Imprint::blank(imprint.paper);
        }
        imprint.ink = or_held(imprint.ink, self.ink);
        imprint
    }

    /// How many colours would have to be set.
    fn dips_for(&self, imprint: Imprint) -> u8 {
        u8::from(self.paper != Some(imprint.paper)) + u8::from(!imprint.is_blank() && self.ink != Some(imprint.ink))
    }

    /// Sets only the parts of the style that the cell needs.
    pub fn dip(&mut self, out: &mut Vec<u8>, imprint: Imprint) {
        let start = out.len();
        let shows_ink = !imprint.is_blank();
        let is_reversed = self.modifier.is_none_or(|modifier| modifier.contains(Modifier::REVERSED));
        if (shows_ink || is_reversed) && self.modifier != Some(imprint.modifier) {
            self.restyle(out, imprint.modifier);
        }
        for (layer, known, colour) in [(3, &mut self.ink, imprint.ink), (4, &mut self.paper, imprint.paper)] {
            if (shows_ink || layer == 4) && known.replace(colour) != Some(colour) {
                match colour.0 {
                    [Pigment::TRUE, red, green, blue] => push_numbers(out, &[10 * layer + 8, 2, red, green, blue]),
                    [Pigment::INDEXED, index @ 0..8, ..] => push_numbers(out, &[10 * layer + index]),
                    [Pigment::INDEXED, index @ 8..16, ..] => push_numbers(out, &[10 * layer + 52 + index]),
                    [Pigment::INDEXED, index, ..] => push_numbers(out, &[10 * layer + 8, 5, index]),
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
pub fn push_order(out: &mut Vec<u8>, number: usize, order: u8) {
    out.extend_from_slice(b"\x1b[");
    if number > 1 {
        out.extend((0..=number.ilog10()).rev().map(|place| b'0' + (number / 10_usize.pow(place) % 10) as u8));
    }
    out.push(order);
}

/// Writes each number after a semicolon. A frame has thousands, and `write!` is too slow for that.
fn push_numbers(out: &mut Vec<u8>, numbers: &[u8]) {
    for &number in numbers {
        let digits = [b'0' + number / 100, b'0' + number / 10 % 10, b'0' + number % 10];
        out.push(b';');
        out.extend_from_slice(&digits[usize::from(number < 100) + usize::from(number < 10)..]);
    }
}
