//! The tables that a night is generated from. The files in `data/night/` describe each field.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::common::{Difficulty, EnemyKind};
use crate::generate::density::Density;
use crate::generate::scenery::Landscape;
use crate::generate::set_piece::{PIECES, PieceTile, SetPiece};
use crate::generate::tile_content::TileContent;
use crate::level::{Look, Prize, Weather};
use crate::parse::built_in;

pub static TABLES: LazyLock<NightTables> = LazyLock::new(|| built_in(include_str!("../../../data/night/road.ron")));
pub static REGIONS: LazyLock<Vec<Region>> = LazyLock::new(|| built_in(include_str!("../../../data/night/regions.ron")));
pub static ENCOUNTERS: LazyLock<Vec<EncounterTemplate>> =
    LazyLock::new(|| built_in(include_str!("../../../data/night/encounters.ron")));
pub static DETOURS: LazyLock<BTreeMap<Prize, Vec<SetPiece>>> =
    LazyLock::new(|| built_in(include_str!("../../../data/night/detours.ron")));
pub static NIGHT_PIECES: LazyLock<Vec<SetPiece>> =
    LazyLock::new(|| built_in(include_str!("../../../data/night/pieces.ron")));

/// The night's own set pieces and then the common ones, each with the creatures that it always has.
pub static ALL_PIECES: LazyLock<Vec<(&SetPiece, Vec<EnemyKind>)>> = LazyLock::new(|| {
    let with_kinds = |piece: &'static SetPiece| (piece, fixed_kinds(piece.rows.iter().flatten().flatten().copied()));
    NIGHT_PIECES.iter().chain(PIECES.iter()).map(with_kinds).collect()
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NightTables {
    pub pressure: BTreeMap<Difficulty, Density>,
    pub party: Density,
    pub loads: [u32; Self::FIRES],
    pub flasks: Vec<u32>,
    pub sweeps: Vec<(u32, usize)>,
    pub tenants: u32,
    pub pieces: u32,
    pub shrines: u32,
    pub favour: u32,
    pub forks: Vec<[usize; Self::FIRES]>,
    pub arrivals: Vec<usize>,
    pub paces: Vec<LegPace>,
    pub omens: Vec<String>,
    pub apart: Vec<(EnemyKind, EnemyKind)>,
    pub room: BTreeMap<EnemyKind, u32>,
    pub guards: Vec<EnemyKind>,
    pub depths: DepthRules,
}

impl NightTables {
    /// How many campfires a player passes in a night, before the last leg.
    pub const FIRES: usize = 5;
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LegPace {
    pub about: String,
    pub loads: Vec<u32>,
}

/// The depth at which each rule of placement begins, and its percentages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DepthRules {
    pub false_friends: u8,
    pub mimics: u32,
    pub wisps: u32,
    pub bad_company: u8,
    pub no_empty_logs: u8,
    pub tenants: u32,
}

/// One of the eight regions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub look: Look,
    pub weather: Weather,
    pub needs: Option<EnemyKind>,
    pub names: Vec<String>,
    pub lies: Vec<Landscape>,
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
        fixed_kinds(self.2.iter().map(|&(prop, ..)| prop))
    }
}

fn fixed_kinds(props: impl Iterator<Item = PieceTile>) -> Vec<EnemyKind> {
    let kind = |prop| match prop {
        PieceTile::Fixed(TileContent::Enemy(kind)) => Some(kind),
        PieceTile::QuirkymalOrMimic => Some(EnemyKind::LostQuirkymal),
        _ => None,
    };
    let mut kinds: Vec<_> = props.filter_map(kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}
