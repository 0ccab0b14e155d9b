//! Set pieces: scenes that are drawn in data files, and that the trail is led through.

use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::chunk_grid::{ChunkGrid, HEIGHT};
use super::density::Density;
use super::tile_content::TileContent::{self, *};
use crate::common::EnemyKind::{self, FlowerTrap, GigglingBush, RootSnare, Wisp};
use crate::common::Ground::{Bush, Log, Trail};
use crate::grid::{Dice, Rect, Tile};
use crate::level::Look;
use crate::parse::built_in;

pub static PIECES: LazyLock<Vec<SetPiece>> = LazyLock::new(|| built_in(include_str!("../../data/pieces.ron")));

/// The columns kept free on each side of a piece, for the trail to find its way in and out.
const APPROACH: i32 = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetPiece {
    pub name: String,
    /// The regions that it may appear in. An empty list means all of them.
    #[serde(default)]
    pub looks: Vec<Look>,
    /// It needs two lanterns, so a night for one player never has it.
    #[serde(default)]
    pub for_two: bool,
    /// `None` keeps the scenery on that tile.
    #[serde(deserialize_with = "read_rows")]
    pub rows: Vec<Vec<Option<PieceTile>>>,
}

/// What a piece has on one tile.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "char")]
pub enum PieceTile {
    Fixed(TileContent),
    HostileOrNot(EnemyKind),
    QuirkymalOrMimic,
    BushThatMayGiggle,
    FlaskOrWisp,
}

impl PieceTile {
    pub const TRAIL: Self = Self::Fixed(Bare(Trail));

    /// Always takes one roll, even for a fixed tile. Changing that would change every seed's night.
    pub fn resolve(self, pressure: &Density, dice: &mut Dice) -> TileContent {
        match self {
            Self::HostileOrNot(kind) => pressure.hostile_or_not(kind, dice),
            Self::QuirkymalOrMimic => pressure.quirkymal_or_mimic(dice),
            Self::BushThatMayGiggle if dice.chance(50) => Enemy(GigglingBush),
            Self::BushThatMayGiggle => Bare(Bush),
            Self::FlaskOrWisp if dice.chance(50) => Enemy(Wisp),
            Self::FlaskOrWisp => Flask,
            Self::Fixed(feature) => {
                dice.below(1);
                feature
            }
        }
    }
}

impl TryFrom<char> for PieceTile {
    type Error = String;

    fn try_from(glyph: char) -> Result<Self, String> {
        Ok(match glyph {
            '?' => Self::HostileOrNot(FlowerTrap),
            'x' => Self::HostileOrNot(RootSnare),
            'q' => Self::QuirkymalOrMimic,
            'b' => Self::BushThatMayGiggle,
            'y' => Self::FlaskOrWisp,
            '$' => Self::Fixed(Flask),
            '+' => Self::Fixed(Shrine),
            '%' => Self::Fixed(Knot),
            _ => Self::Fixed(TileContent::read(glyph).ok_or_else(|| format!("unknown glyph `{glyph}`"))?),
        })
    }
}

fn read_rows<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Vec<Option<PieceTile>>>, D::Error> {
    let read = |glyph| (glyph != ' ').then(|| PieceTile::try_from(glyph).map_err(D::Error::custom)).transpose();
    Vec::<String>::deserialize(from)?.iter().map(|row| row.chars().map(read).collect()).collect()
}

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
    /// One that suits the look, and if possible one that this run has not had.
    pub fn choose(look: Look, for_two: bool, used: &mut Vec<&'static str>, dice: &mut Dice) -> Option<&'static Self> {
        let suits = |piece: &&Self| piece.looks.contains(&look) && piece.for_two == for_two;
        let mut suited: Vec<&'static Self> = PIECES.iter().filter(suits).collect();
        dice.shuffle(&mut suited);
        let piece = suited.into_iter().min_by_key(|piece| used.iter().rposition(|&name| name == piece.name))?;
        used.retain(|&name| name != piece.name);
        used.push(&piece.name);
        Some(piece)
    }

    /// Positions the piece near the row where the trail enters the chunk, and draws the piece's trail.
    pub fn place(&'static self, plot: &mut ChunkGrid, dice: &mut Dice) -> PlacedPiece {
        let width = self.rows[0].len() as i32;
        let height = self.rows.len() as i32;
        let mut stamp = PlacedPiece {
            piece: self,
            bounds: Rect::new(Tile::default(), width as u32, height as u32),
            is_flipped: dice.chance(50),
            entry: Tile::default(),
            exit: Tile::default(),
        };
        let entry = stamp.trail_row(0);
        let exit = stamp.trail_row(width - 1);
        let top = (plot.entry.row - entry + dice.between(-5..=5)).clamp(1, HEIGHT - 1 - height);
        stamp.bounds.corner = Tile::new(dice.between(APPROACH..=plot.width() - APPROACH - width), top);
        stamp.entry = stamp.bounds.corner.offset(0, entry);
        stamp.exit = stamp.bounds.corner.offset(width - 1, exit);
        stamp.trail().for_each(|tile| plot.set(tile, Bare(Trail)));
        stamp
    }
}

impl PlacedPiece {
    fn tiles(&self) -> impl Iterator<Item = (Tile, PieceTile)> {
        self.bounds.tiles().filter_map(|tile| {
            let col = tile.col - self.bounds.corner.col;
            let row = tile.row - self.bounds.corner.row;
            let row = if self.is_flipped { self.bounds.height as i32 - 1 - row } else { row };
            Some((tile, self.piece.rows[row as usize][col as usize]?))
        })
    }

    fn trail(&self) -> impl Iterator<Item = Tile> {
        self.tiles().filter(|&(_, prop)| prop == PieceTile::TRAIL).map(|(tile, _)| tile)
    }

    fn trail_row(&self, col: i32) -> i32 {
        let rows: Vec<i32> = self.trail().filter(|tile| tile.col == col).map(|tile| tile.row).collect();
        rows.get(rows.len() / 2).copied().unwrap_or_default()
    }

    /// Draws the piece over the scenery, and resolves its random tiles. Only a creature or a log replaces trail.
    pub fn draw(&self, plot: &mut ChunkGrid, pressure: &Density, dice: &mut Dice) {
        for (tile, prop) in self.tiles() {
            let feature = prop.resolve(pressure, dice);
            if plot.get(tile) != Bare(Trail) || matches!(feature, Enemy(_) | Neutral(_) | Mimic | Bare(Log)) {
                plot.set(tile, feature);
            }
        }
    }
}
