//! Reads a set piece's glyphs, and places and draws it in a chunk.

use std::sync::LazyLock;

use serde::Deserialize;

use super::chunk_tiles::{ChunkTiles, HEIGHT};
use super::density::Density;
use super::tile_content::TileContent::{self, *};
use crate::common::Ground::{Log, Trail};
use crate::common::{EnemyKind, SetPiece};
use crate::grid::{Dice, Rect, Tile};

/// The columns kept free on each side of a piece, for the trail to find its way in and out.
const APPROACH: i32 = 8;

/// What a piece has on one tile.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "char")]
pub enum PieceTile {
    Fixed(TileContent),
    /// A creature of this kind, or the thing that it looks like.
    Maybe(EnemyKind),
}

impl PieceTile {
    pub const TRAIL: Self = Self::Fixed(Bare(Trail));

    /// `None` for a space, which keeps the scenery. A test checks that every other glyph in a piece is known.
    pub fn of(glyph: u8) -> Option<Self> {
        *TILES.get(usize::from(glyph))?
    }

    /// Always takes one roll, even for a fixed tile. Changing that would change every seed's night.
    pub fn resolve(self, density: &Density, dice: &mut Dice) -> TileContent {
        match self {
            Self::Maybe(kind) => density.creature_or_look_alike(kind, dice),
            Self::Fixed(content) => {
                dice.below(1);
                content
            }
        }
    }
}

impl TryFrom<char> for PieceTile {
    type Error = String;

    fn try_from(glyph: char) -> Result<Self, String> {
        if let Some(&kind) = EnemyKind::ALL.iter().find(|kind| kind.definition().night.piece_glyph == Some(glyph)) {
            return Ok(Self::Maybe(kind));
        }
        Ok(match glyph {
            '$' => Self::Fixed(Flask),
            '+' => Self::Fixed(Shrine),
            '%' => Self::Fixed(Knot),
            _ => Self::Fixed(TileContent::read(glyph).ok_or_else(|| format!("unknown glyph `{glyph}`"))?),
        })
    }
}

/// The tile for each ASCII glyph, because reading one means a search through the creatures.
static TILES: LazyLock<Vec<Option<PieceTile>>> = LazyLock::new(|| {
    let read = |glyph| PieceTile::try_from(glyph).ok().filter(|_| glyph != ' ');
    ('\0'..='~').map(read).collect()
});

/// A set piece with its position in a chunk.
pub struct PlacedPiece {
    piece: &'static SetPiece,
    pub bounds: Rect,
    is_flipped: bool,
    /// The middle of its trail at each end.
    pub entry: Tile,
    pub exit: Tile,
}

impl SetPiece {
    /// Positions the piece near the row where the trail enters the chunk, and draws the piece's trail.
    pub fn place(&'static self, grid: &mut ChunkTiles, dice: &mut Dice) -> PlacedPiece {
        let width = self.rows[0].len() as i32;
        let height = self.rows.len() as i32;
        let mut placed_piece = PlacedPiece {
            piece: self,
            bounds: Rect::new(Tile::default(), width as u32, height as u32),
            is_flipped: dice.chance(50) && !self.is_upright,
            entry: Tile::default(),
            exit: Tile::default(),
        };
        let entry = placed_piece.trail_row(0);
        let exit = placed_piece.trail_row(width - 1);
        let top = (grid.entry.row - entry + dice.between(-5..=5)).clamp(1, HEIGHT - 1 - height);
        placed_piece.bounds.corner = Tile::new(dice.between(APPROACH..=grid.width() - APPROACH - width), top);
        placed_piece.entry = placed_piece.bounds.corner.offset(0, entry);
        placed_piece.exit = placed_piece.bounds.corner.offset(width - 1, exit);
        placed_piece.trail().for_each(|tile| grid.set(tile, Bare(Trail)));
        placed_piece
    }
}

impl PlacedPiece {
    fn tiles(&self) -> impl Iterator<Item = (Tile, PieceTile)> {
        self.bounds.tiles().filter_map(|tile| {
            let col = tile.col - self.bounds.corner.col;
            let row = tile.row - self.bounds.corner.row;
            let row = if self.is_flipped { self.bounds.height as i32 - 1 - row } else { row };
            Some((tile, PieceTile::of(self.piece.rows[row as usize].as_bytes()[col as usize])?))
        })
    }

    fn trail(&self) -> impl Iterator<Item = Tile> {
        self.tiles().filter(|&(_, piece_tile)| piece_tile == PieceTile::TRAIL).map(|(tile, _)| tile)
    }

    fn trail_row(&self, col: i32) -> i32 {
        let rows: Vec<i32> = self.trail().filter(|tile| tile.col == col).map(|tile| tile.row).collect();
        rows.get(rows.len() / 2).copied().unwrap_or_default()
    }

    /// Draws the piece over the scenery, and resolves its random tiles. Only a creature or a log replaces trail.
    pub fn draw(&self, grid: &mut ChunkTiles, density: &Density, dice: &mut Dice) {
        for (tile, piece_tile) in self.tiles() {
            let content = piece_tile.resolve(density, dice);
            if grid.get(tile) != Bare(Trail) || matches!(content, Enemy(_) | Neutral(_) | Mimic | Bare(Log)) {
                grid.set(tile, content);
            }
        }
    }
}
