//! Set pieces: scenes that are drawn in data files, and that the trail is led through.

use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::feature::Feature::{self, *};
use super::plot::{HEIGHT, Plot};
use super::pressure::Pressure;
use crate::grid::{Dice, Rect, Tile};
use crate::level::Look;
use crate::rules::EnemyKind::{self, FlowerTrap, GigglingBush, RootSnare, Wisp};
use crate::rules::Ground::{Bush, Log, Trail};
use crate::text::built_in;

pub static PIECES: LazyLock<Vec<Piece>> = LazyLock::new(|| built_in(include_str!("../../data/pieces.ron")));

/// The columns kept free on each side of a piece, for the trail to find its way in and out.
const APPROACH: i32 = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub name: String,
    /// The regions that it may appear in. An empty list means all of them.
    #[serde(default)]
    pub looks: Vec<Look>,
    /// It needs two lanterns, so a night for one player never has it.
    #[serde(default)]
    pub for_two: bool,
    /// `None` keeps the scenery on that tile.
    #[serde(deserialize_with = "read_rows")]
    pub rows: Vec<Vec<Option<Prop>>>,
}

/// What a piece has on one tile.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "char")]
pub enum Prop {
    Sure(Feature),
    HostileOrNot(EnemyKind),
    QuirkymalOrMimic,
    BushThatMayGiggle,
    FlaskOrWisp,
}

impl Prop {
    pub const TRAIL: Self = Self::Sure(Bare(Trail));

    /// Always takes one roll, even for a fixed tile. Changing that would change every seed's night.
    pub fn settle(self, pressure: &Pressure, dice: &mut Dice) -> Feature {
        match self {
            Self::HostileOrNot(kind) => pressure.hostile_or_not(kind, dice),
            Self::QuirkymalOrMimic => pressure.quirkymal_or_mimic(dice),
            Self::BushThatMayGiggle if dice.chance(50) => Enemy(GigglingBush),
            Self::BushThatMayGiggle => Bare(Bush),
            Self::FlaskOrWisp if dice.chance(50) => Enemy(Wisp),
            Self::FlaskOrWisp => Flask,
            Self::Sure(feature) => {
                dice.below(1);
                feature
            }
        }
    }
}

impl TryFrom<char> for Prop {
    type Error = String;

    fn try_from(glyph: char) -> Result<Self, String> {
        Ok(match glyph {
            '?' => Self::HostileOrNot(FlowerTrap),
            'x' => Self::HostileOrNot(RootSnare),
            'q' => Self::QuirkymalOrMimic,
            'b' => Self::BushThatMayGiggle,
            'y' => Self::FlaskOrWisp,
            '$' => Self::Sure(Flask),
            '+' => Self::Sure(Shrine),
            '%' => Self::Sure(Knot),
            _ => Self::Sure(Feature::read(glyph).ok_or_else(|| format!("unknown glyph `{glyph}`"))?),
        })
    }
}

fn read_rows<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Vec<Option<Prop>>>, D::Error> {
    let read = |glyph| (glyph != ' ').then(|| Prop::try_from(glyph).map_err(D::Error::custom)).transpose();
    Vec::<String>::deserialize(from)?.iter().map(|row| row.chars().map(read).collect()).collect()
}

/// A set piece with its position in a chunk.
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
        stamp.trail().for_each(|tile| plot.set(tile, Bare(Trail)));
        stamp
    }
}

impl Stamp {
    fn props(&self) -> impl Iterator<Item = (Tile, Prop)> {
        self.bounds.tiles().filter_map(|tile| {
            let (col, row) = (tile.col - self.bounds.corner.col, tile.row - self.bounds.corner.row);
            let row = if self.is_flipped { self.bounds.height as i32 - 1 - row } else { row };
            Some((tile, self.piece.rows[row as usize][col as usize]?))
        })
    }

    fn trail(&self) -> impl Iterator<Item = Tile> {
        self.props().filter(|&(_, prop)| prop == Prop::TRAIL).map(|(tile, _)| tile)
    }

    fn trail_row(&self, col: i32) -> i32 {
        let rows: Vec<i32> = self.trail().filter(|tile| tile.col == col).map(|tile| tile.row).collect();
        rows.get(rows.len() / 2).copied().unwrap_or_default()
    }

    /// Draws the piece over the scenery, and resolves its random tiles. Only a creature or a log replaces trail.
    pub fn press(&self, plot: &mut Plot, pressure: &Pressure, dice: &mut Dice) {
        for (tile, prop) in self.props() {
            let feature = prop.settle(pressure, dice);
            if plot.get(tile) != Bare(Trail) || matches!(feature, Enemy(_) | Neutral(_) | Mimic | Bare(Log)) {
                plot.set(tile, feature);
            }
        }
    }
}
