//! The terminal's cursor and style, and the fewest bytes that change them.

use std::io::Write;

use ratatui::style::{Color, Modifier};

use super::imprint::Imprint;

/// Each is `None` while it is not known.
#[derive(Debug, Default)]
pub struct Pen {
    pub at: Option<(usize, usize)>,
    ink: Option<Color>,
    paper: Option<Color>,
    modifier: Option<Modifier>,
}

// Writing to a `Vec` cannot fail.
impl Pen {
    pub fn move_to(&mut self, out: &mut Vec<u8>, x: usize, y: usize) {
        let _ = match self.at.replace((x, y)) {
            Some(at) if at == (x, y) => Ok(()),
            Some((from, row)) if row == y && from < x => write!(out, "\x1b[{}C", x - from),
            _ => write!(out, "\x1b[{};{}H", y + 1, x + 1),
        };
    }

    /// Sets as much of the style as the imprint needs.
    pub fn dip(&mut self, out: &mut Vec<u8>, imprint: Imprint) {
        let start = out.len();
        let shows_ink = imprint.character != ' ' || imprint.modifier.contains(Modifier::REVERSED);
        let is_reversed = self.modifier.is_none_or(|modifier| modifier.contains(Modifier::REVERSED));
        if (shows_ink || is_reversed) && self.modifier != Some(imprint.modifier) {
            self.restyle(out, imprint.modifier);
        }
        for (layer, known, colour) in [(3, &mut self.ink, imprint.ink), (4, &mut self.paper, imprint.paper)] {
            if (shows_ink || layer == 4) && known.replace(colour) != Some(colour) {
                let _ = match colour {
                    Color::Rgb(red, green, blue) => write!(out, ";{layer}8;2;{red};{green};{blue}"),
                    Color::Indexed(index @ 0..8) => write!(out, ";{layer}{index}"),
                    Color::Indexed(index @ 8..16) => write!(out, ";{}{}", layer + 6, index - 8),
                    Color::Indexed(index) => write!(out, ";{layer}8;5;{index}"),
                    _ => write!(out, ";{layer}9"),
                };
            }
        }
        if out.len() > start {
            out.splice(start..=start, *b"\x1b[");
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
