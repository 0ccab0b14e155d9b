//! The props of a level file: the things that players work, read and walk through. Each is a named switch.

use serde::{Deserialize, Serialize};

use crate::grid::{Rect, Ticks, Tile};

/// Tiles count from the corner of the prop's chunk. `on` is its state at the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prop {
    /// A lamp, which `Interact` lights. A damp one `takes` so long to catch, while a player faces it with their light.
    Brazier {
        name: String,
        at: Tile,
        #[serde(default, skip_serializing_if = "is_instant")]
        takes: Ticks,
        #[serde(default, skip_serializing_if = "is_false")]
        on: bool,
    },
    /// Each `Interact` turns it on or off.
    Lever {
        name: String,
        at: Tile,
        #[serde(default, skip_serializing_if = "is_false")]
        on: bool,
    },
    /// It is on while there is weight on its tile.
    Plate {
        name: String,
        at: Tile,
        #[serde(default, skip_serializing_if = "is_false")]
        on: bool,
    },
    /// It is on while a player is in it, and is not drawn.
    Area {
        name: String,
        from: Tile,
        to: Tile,
        #[serde(default, skip_serializing_if = "is_false")]
        on: bool,
    },
    /// While it is off, its tiles are `ground`. If it is `unseen`, it changes only while nobody can see it.
    Gate {
        name: String,
        from: Tile,
        to: Tile,
        #[serde(default = "thorns")]
        ground: char,
        #[serde(default, skip_serializing_if = "is_false")]
        unseen: bool,
        #[serde(default, skip_serializing_if = "is_false")]
        on: bool,
    },
    /// It is on once it has been read.
    Note {
        name: String,
        at: Tile,
        text: String,
        #[serde(default, skip_serializing_if = "is_false")]
        on: bool,
    },
    /// Scenery or a speaker, which is there while it is on. A `moonlit` one shows with no light on it.
    Figure {
        name: String,
        at: Tile,
        art: String,
        #[serde(default, skip_serializing_if = "is_false")]
        moonlit: bool,
        #[serde(default = "yes", skip_serializing_if = "bool::clone")]
        on: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PropKind {
    Brazier,
    Lever,
    Plate,
    Area,
    Gate,
    Note,
    Figure,
}

impl PropKind {
    /// Whether `Interact` does anything to such a prop in this state.
    pub fn is_workable(self, is_on: bool) -> bool {
        matches!(self, Self::Lever | Self::Note) || self == Self::Brazier && !is_on
    }
}

/// Evaluates an expression with fields that every kind of prop has.
macro_rules! with_fields {
    ($prop:expr, $field:ident => $value:expr) => {
        match $prop {
            Prop::Brazier { $field, .. }
            | Prop::Lever { $field, .. }
            | Prop::Plate { $field, .. }
            | Prop::Area { $field, .. }
            | Prop::Gate { $field, .. }
            | Prop::Note { $field, .. }
            | Prop::Figure { $field, .. } => $value,
        }
    };
}

impl Prop {
    /// The text of a note that is a page of the lamplighter's book. Each reader is shown their own next page.
    pub const BOOK_PAGE: &str = "{page}";

    /// The glyphs that a closed gate can be made of.
    pub const GATE_GROUNDS: &str = "&T#~";

    pub fn name(&self) -> &str {
        with_fields!(self, name => name)
    }

    pub fn starts_on(&self) -> bool {
        with_fields!(self, on => *on)
    }

    /// How long it takes to light. It is 0 for all but a damp brazier.
    pub fn takes(&self) -> Ticks {
        if let Self::Brazier { takes, .. } = *self { takes } else { Ticks(0) }
    }

    pub fn is_moonlit(&self) -> bool {
        matches!(self, Self::Figure { moonlit: true, .. })
    }

    pub fn kind(&self) -> PropKind {
        match self {
            Self::Brazier { .. } => PropKind::Brazier,
            Self::Lever { .. } => PropKind::Lever,
            Self::Plate { .. } => PropKind::Plate,
            Self::Area { .. } => PropKind::Area,
            Self::Gate { .. } => PropKind::Gate,
            Self::Note { .. } => PropKind::Note,
            Self::Figure { .. } => PropKind::Figure,
        }
    }

    /// Two opposite corners, as written. They are the same for a prop of one tile.
    pub fn corners(&self) -> (Tile, Tile) {
        match *self {
            Self::Area { from, to, .. } | Self::Gate { from, to, .. } => (from, to),
            Self::Brazier { at, .. }
            | Self::Lever { at, .. }
            | Self::Plate { at, .. }
            | Self::Note { at, .. }
            | Self::Figure { at, .. } => (at, at),
        }
    }

    pub fn bounds(&self) -> Rect {
        let (from, to) = self.corners();
        Rect {
            corner: Tile::new(from.col.min(to.col), from.row.min(to.row)),
            width: from.col.abs_diff(to.col).saturating_add(1),
            height: from.row.abs_diff(to.row).saturating_add(1),
        }
    }

    /// Its tiles in the leg, cut to the chunk that it is listed in.
    pub fn bounds_in(&self, chunk: Rect) -> Rect {
        let beside = |at: i32, length: u32| at.clamp(-1, length as i32);
        let corner =
            |at: Tile| Rect::new(chunk.corner.offset(beside(at.col, chunk.width), beside(at.row, chunk.height)), 1, 1);
        let (from, to) = self.corners();
        corner(from).union(corner(to)).intersection(chunk)
    }

    /// The same prop, moved by so many columns and rows.
    #[must_use]
    pub fn shifted(&self, by: Tile) -> Self {
        let shift =
            |tile: &mut Tile| *tile = Tile::new(tile.col.saturating_add(by.col), tile.row.saturating_add(by.row));
        let mut prop = self.clone();
        match &mut prop {
            Self::Area { from, to, .. } | Self::Gate { from, to, .. } => [from, to].into_iter().for_each(shift),
            Self::Brazier { at, .. }
            | Self::Lever { at, .. }
            | Self::Plate { at, .. }
            | Self::Note { at, .. }
            | Self::Figure { at, .. } => shift(at),
        }
        prop
    }
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_false(value: &bool) -> bool {
    !value
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_instant(time: &Ticks) -> bool {
    *time == Ticks(0)
}

fn yes() -> bool {
    true
}

fn thorns() -> char {
    '&'
}
