//! A terminal cell and its colours, packed so that they are quick to compare.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use crate::render::raster::QUADRANTS;

/// The half blocks that the renderer does not use, with their quarters. Three-quarter blocks would show more seams.
pub const OTHER_HALVES: [(char, u8); 2] = [('▄', 0b0011), ('▐', 0b0101)];

/// A colour in four bytes: its kind, then red, green and blue, or else its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedColour(pub [u8; 4]);

impl PackedColour {
    pub const DEFAULT: Self = Self([0; 4]);
    pub const INDEXED: u8 = 1;
    pub const TRUE: u8 = 2;
    /// No tolerance allows a larger change in warmth, because warmth tells lit ground from remembered ground.
    const LIT_FROM_DARK: u16 = 44;

    #[inline]
    fn of(colour: Color) -> Self {
        match colour {
            Color::Rgb(red, green, blue) => Self([Self::TRUE, red, green, blue]),
            Color::Indexed(index) => Self([Self::INDEXED, index, 0, 0]),
            _ => Self::DEFAULT,
        }
    }

    #[inline]
    fn warmth(self) -> i16 {
        i16::from(self.0[1]) + i16::from(self.0[2]) - 2 * i16::from(self.0[3])
    }

    /// Whether the two colours look alike. Dark colours must be closer, because the eye sees their differences better.
    #[inline]
    pub fn is_close_to(self, other: Self, tolerance: u8) -> bool {
        let Self([sort, red, green, blue]) = self;
        let Self(theirs) = other;
        let allowed = tolerance.saturating_add(red.max(green).max(blue) / 16);
        sort == Self::TRUE
            && theirs[0] == Self::TRUE
            && red.abs_diff(theirs[1]).max(green.abs_diff(theirs[2])).max(blue.abs_diff(theirs[3])) <= allowed
            && self.warmth().abs_diff(other.warmth()) <= Self::LIT_FROM_DARK
    }
}

/// A cell in a form that is quick to compare. What cannot be seen, such as a space's ink, is left out.
#[derive(Clone, Copy, Debug, Eq)]
pub struct PackedCell {
    /// For a symbol of several characters, a checksum that is no character.
    symbol: u32,
    pub ink: PackedColour,
    pub paper: PackedColour,
    pub modifier: Modifier,
    /// For a block or a space, a bit for each quarter that is ink.
    quarters: Option<u8>,
}

/// Most of a frame's time goes here, so it has no branch. The quarters follow from the rest.
impl PartialEq for PackedCell {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let unlike = |own: PackedColour, theirs: PackedColour| u32::from_ne_bytes(own.0) ^ u32::from_ne_bytes(theirs.0);
        let colours = unlike(self.ink, other.ink) | unlike(self.paper, other.paper);
        colours | (self.symbol ^ other.symbol) | u32::from(self.modifier.bits() ^ other.modifier.bits()) == 0
    }
}

impl PackedCell {
    /// A cell whose content on the terminal is not known.
    pub const UNKNOWN: Self = Self {
        symbol: 0,
        ink: PackedColour::DEFAULT,
        paper: PackedColour::DEFAULT,
        modifier: Modifier::empty(),
        quarters: None,
    };
    const CLUSTER: u32 = 1 << 31;
    /// Unicode's block elements.
    const BLOCKS: std::ops::Range<u32> = 0x2580..0x25a0;

    #[inline]
    pub fn of(cell: &Cell) -> Self {
        let text = cell.symbol();
        let paper = PackedColour::of(cell.bg);
        if matches!(text.as_bytes(), [b' ']) && !cell.modifier.contains(Modifier::REVERSED) {
            return Self::blank(paper);
        }
        let mut characters = text.chars();
        let symbol = match characters.next() {
            Some(only) if characters.as_str().is_empty() => u32::from(only),
            _ => crc32fast::hash(text.as_bytes()) | Self::CLUSTER,
        };
        let blocks = if Self::BLOCKS.contains(&symbol) && cell.modifier.is_empty() { &QUADRANTS[..] } else { &[] };
        let quarters = blocks.iter().find(|&&(glyph, _)| symbol == u32::from(glyph)).map(|&(_, quarters)| quarters);
        Self { symbol, ink: PackedColour::of(cell.fg), paper, modifier: cell.modifier, quarters }
    }

    #[inline]
    pub fn blank(paper: PackedColour) -> Self {
        Self { symbol: ' '.into(), paper, quarters: Some(0), ..Self::UNKNOWN }
    }

    /// The opposite half block with the colours swapped, which looks the same.
    pub fn inverted(self) -> Option<Self> {
        let (glyph, quarters) = OTHER_HALVES.into_iter().find(|&(_, other)| self.quarters == Some(other ^ 0b1111))?;
        Some(Self { symbol: glyph.into(), ink: self.paper, paper: self.ink, quarters: Some(quarters), ..self })
    }

    /// Its glyph, if it is pixels.
    pub fn block(self) -> Option<char> {
        self.quarters.and_then(|_| char::from_u32(self.symbol))
    }

    pub fn is_blank(self) -> bool {
        self.quarters == Some(0)
    }

    /// Whether it is pixels, whose colours need not be exact, and not text.
    pub fn is_block(self) -> bool {
        self.quarters.is_some()
    }

    pub fn is_text(self) -> bool {
        !self.is_block() && self != Self::UNKNOWN
    }

    /// Whether it is surely one column wide. All of the game's own glyphs are.
    #[inline]
    pub fn is_narrow(self) -> bool {
        self.is_block()
            || self.symbol < 0x1100
            || char::from_u32(self.symbol).and_then(unicode_width::UnicodeWidthChar::width) == Some(1)
    }

    /// Whether both are pixels, and each quarter's colour is close to the other's.
    #[inline]
    pub fn is_close_to(self, other: Self, tolerance: u8) -> bool {
        let Some((own, theirs)) = self.quarters.zip(other.quarters) else { return false };
        let pairs = [
            (own & theirs, self.ink, other.ink),
            (own & !theirs, self.ink, other.paper),
            (!own & theirs, self.paper, other.ink),
            (!own & !theirs & 0b1111, self.paper, other.paper),
        ];
        pairs.iter().all(|&(where_they_meet, own, theirs)| where_they_meet == 0 || own.is_close_to(theirs, tolerance))
    }
}
