//! What one cell of the terminal shows.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

/// A cell in a form that is quick to compare. What cannot be seen, such as a space's ink, is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Imprint {
    pub character: char,
    /// Tells one symbol of several characters from another.
    checksum: u32,
    pub ink: Color,
    pub paper: Color,
    pub modifier: Modifier,
}

impl Imprint {
    /// A cell whose content on the terminal is not known.
    pub const UNKNOWN: Self =
        Self { character: '\0', checksum: 0, ink: Color::Reset, paper: Color::Reset, modifier: Modifier::empty() };
    /// Stands for a symbol of several characters.
    const CLUSTER: char = '\u{1}';

    pub fn of(cell: &Cell) -> Self {
        let character = cell.symbol().parse().unwrap_or(Self::CLUSTER);
        if character == ' ' && !cell.modifier.contains(Modifier::REVERSED) {
            return Self { character, paper: cell.bg, ..Self::UNKNOWN };
        }
        let checksum = if character == Self::CLUSTER { crc32fast::hash(cell.symbol().as_bytes()) } else { 0 };
        Self { character, checksum, ink: cell.fg, paper: cell.bg, modifier: cell.modifier }
    }

    /// Whether it is surely one column wide. All of the game's own glyphs are.
    pub fn is_narrow(self) -> bool {
        self.character != Self::CLUSTER
            && (self.character < '\u{1100}' || unicode_width::UnicodeWidthChar::width(self.character) == Some(1))
    }
}
