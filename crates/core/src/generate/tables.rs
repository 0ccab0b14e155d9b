//! The tables that a night is generated from. The files in `data/night/` describe each field.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::density::Density;
use super::party_extras::PartyExtras;
use super::set_piece::PieceTile;
use super::tile_content::TileContent;
use crate::common::{Content, Difficulty, EnemyKind, PieceGroup, Property, SetPiece, embedded_files};

pub static TABLES: LazyLock<NightTables> = LazyLock::new(|| embedded_files::NIGHT_TABLES.parse());
pub static ENCOUNTERS: LazyLock<Vec<EncounterTemplate>> = LazyLock::new(|| embedded_files::ENCOUNTERS.parse());

/// The set pieces that may lie along the trail, each with its group and the creatures that it always has.
pub static TRAIL_PIECES: LazyLock<Vec<(&SetPiece, PieceGroup, Vec<EnemyKind>)>> = LazyLock::new(|| {
    let kinds = |piece: &SetPiece| fixed_kinds(piece.rows.iter().flat_map(|row| row.bytes()).filter_map(PieceTile::of));
    let of_group = |group| Content::set_pieces(group).iter().map(move |piece| (piece, group, kinds(piece)));
    [PieceGroup::AnyRegion, PieceGroup::CertainRegions].into_iter().flat_map(of_group).collect()
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NightTables {
    pub density: BTreeMap<Difficulty, Density>,
    pub party: Density,
    /// By the number of players.
    parties: BTreeMap<usize, PartyExtras>,
    pub loads: [u32; Self::FIRES],
    pub flasks: Vec<u32>,
    pub sweeps: Vec<(u32, usize)>,
    pub tenants: u32,
    pub pieces: u32,
    pub shrines: u32,
    pub favour: u32,
    pub forks: Vec<[usize; Self::FIRES]>,
    pub kinds: (i32, i32),
    pub arrivals: Vec<usize>,
    pub flowers: usize,
    pub flowers_kept: u32,
    pub rest: (i32, i32),
    pub between_howls: f64,
    pub turns: TurnChances,
    pub paces: Vec<LegPace>,
    pub apart: Vec<(EnemyKind, EnemyKind)>,
    pub room: BTreeMap<EnemyKind, u32>,
    pub eastward: Vec<EnemyKind>,
    pub guards: Vec<EnemyKind>,
    pub depths: DepthRules,
}

impl NightTables {
    /// How many campfires a player passes in a night, before the last leg.
    pub const FIRES: usize = 4;

    /// What a night has more of for this many players. `None` for one player.
    pub fn party_extras(&self, players: usize) -> Option<&PartyExtras> {
        self.parties.range(..=players).next_back().map(|(_, extras)| extras)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LegPace {
    pub about: String,
    pub waves: Vec<Vec<u32>>,
}

/// The percent chances that the trail leaves its way east.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurnChances {
    pub in_a_rest: u32,
    pub among_dangers: u32,
}

/// The depth at which each rule of placement begins, and its percentages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DepthRules {
    pub one_more_kind_every: u8,
    pub busier: u32,
    pub false_friends: u8,
    pub mimics: u32,
    pub wisps: u32,
    pub creature_pairs: u8,
    pub cruel_grip: u8,
    pub flowers_kept: u32,
    pub no_empty_logs: u8,
    pub tenants: u32,
}

/// An encounter: its weight, its ground, and each thing in it with its distance along and off the trail.
#[derive(Deserialize)]
pub struct EncounterTemplate(pub u32, pub EncounterGround, pub Vec<(PieceTile, isize, (i32, i32))>);

/// What is done to the ground round an encounter.
#[derive(Clone, Copy, Deserialize)]
pub enum EncounterGround {
    Wild,
    Glade,
    Reeds,
}

impl EncounterTemplate {
    pub fn kinds(&self) -> Vec<EnemyKind> {
        fixed_kinds(self.2.iter().map(|&(piece_tile, ..)| piece_tile))
    }
}

fn fixed_kinds(piece_tiles: impl Iterator<Item = PieceTile>) -> Vec<EnemyKind> {
    let kind = |piece_tile| match piece_tile {
        PieceTile::Fixed(TileContent::Enemy(kind)) => Some(kind),
        PieceTile::Maybe(kind) if kind.has(Property::CanBeRescued) => Some(kind),
        _ => None,
    };
    let mut kinds: Vec<_> = piece_tiles.filter_map(kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}
