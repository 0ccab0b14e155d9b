//! The set pieces of `data/pieces.ron`: written scenes that the trail is led through.

use std::sync::LazyLock;

use serde::Deserialize;

use super::plot::{HEIGHT, Plot};
use super::stretch::Pressure;
use crate::grid::{Dice, Rect, Tile};
use crate::level::Look;
use crate::text::built_in;

pub static PIECES: LazyLock<Vec<Piece>> = LazyLock::new(|| built_in(include_str!("../../../data/pieces.ron")));

/// The columns kept free on each side of a piece, for the trail to find its way in and out.
const APPROACH: i32 = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub name: String,
    pub looks: Vec<Look>,
    pub rows: Vec<String>,
}

/// A piece with its place in a plot.
pub struct Stamp {
    piece: &'static Piece,
    pub bounds: Rect,
    is_flipped: bool,
    /// The middle of its trail at each end.
    pub entry: Tile,
    pub exit: Tile,
}

impl Piece {
    /// One that suits the look, and if possible one that this run has not had.
    pub fn choose(look: Look, used: &mut Vec<&'static str>, dice: &mut Dice) -> Option<&'static Self> {
        let mut suited: Vec<&'static Self> = PIECES.iter().filter(|piece| piece.looks.contains(&look)).collect();
        dice.shuffle(&mut suited);
        let piece = suited.into_iter().min_by_key(|piece| used.iter().rposition(|&name| name == piece.name))?;
        used.retain(|&name| name != piece.name);
        used.push(&piece.name);
        Some(piece)
    }

    /// Finds it a place near the row at which the trail comes in, and draws its trail there.
    pub fn place(&'static self, plot: &mut Plot, dice: &mut Dice) -> Stamp {
        let (width, height) = (self.rows[0].len() as i32, self.rows.len() as i32);
        let mut stamp = Stamp {
            piece: self,
            bounds: Rect::new(Tile::default(), width as u32, height as u32),
            is_flipped: dice.chance(50),
            entry: Tile::default(),
            exit: Tile::default(),
        };
        let (entry, exit) = (stamp.trail_row(0), stamp.trail_row(width - 1));
        let top = (plot.entry.row - entry + dice.between(-5..=5)).clamp(1, HEIGHT - 1 - height);
        stamp.bounds.corner = Tile::new(dice.between(APPROACH..=plot.width() - APPROACH - width), top);
        (stamp.entry, stamp.exit) = (stamp.bounds.corner.offset(0, entry), stamp.bounds.corner.offset(width - 1, exit));
        stamp.glyphs().filter(|&(_, glyph)| glyph == '=').for_each(|(tile, glyph)| plot.set(tile, glyph));
        stamp
    }
}

impl Stamp {
    fn glyphs(&self) -> impl Iterator<Item = (Tile, char)> {
        self.bounds.tiles().map(|tile| {
            let (col, row) = (tile.col - self.bounds.corner.col, tile.row - self.bounds.corner.row);
            let row = if self.is_flipped { self.bounds.height as i32 - 1 - row } else { row };
            (tile, self.piece.rows[row as usize].as_bytes()[col as usize].into())
        })
    }

    fn trail_row(&self, col: i32) -> i32 {
        let rows: Vec<i32> =
            self.glyphs().filter(|&(tile, glyph)| tile.col == col && glyph == '=').map(|(tile, _)| tile.row).collect();
        rows.get(rows.len() / 2).copied().unwrap_or_default()
    }

    /// Draws it over the scenery, and settles what it leaves to chance.
    pub fn press(&self, plot: &mut Plot, pressure: &Pressure, dice: &mut Dice) {
        for (tile, glyph) in self.glyphs().filter(|&(_, glyph)| glyph != ' ') {
            let (chance, likely, otherwise) = match glyph {
                '?' => (pressure.hostile, 'F', 'f'),
                'x' => (pressure.hostile, 'R', 'r'),
                'q' => (pressure.mimics, 'M', 'Q'),
                'b' => (50, 'B', '*'),
                _ => (100, glyph, glyph),
            };
            let glyph = if dice.chance(chance) { likely } else { otherwise };
            if plot.get(tile) != '=' || glyph.is_alphabetic() && glyph != 'T' {
                plot.set(tile, glyph);
            }
        }
    }
}
