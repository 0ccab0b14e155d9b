//! Builds the three last legs. Each has its prize, then a challenge with a rule of its own, and then a fire.

use std::sync::LazyLock;

use serde::Deserialize;

use super::chunk_builder::ChunkBuilder;
use super::encounters;
use super::leg_builder::{self, BuiltLeg, LegBuilder};
use super::leg_graph::{LastLeg, LegOutline};
use super::tile_content::TileContent::{Bare, Enemy, Neutral};
use crate::common::Ground::{Grass, Log, Trail, Water};
use crate::common::{Content, EnemyKind, PieceGroup, Property, SceneryMix, SetPiece, embedded_files};
use crate::level::{Side, Sweep, Weather};

static LAST_LEGS: LazyLock<LastLegTables> = LazyLock::new(|| embedded_files::LAST_LEGS.parse());

/// Open ground, with nothing that casts a shadow.
const LAWN: SceneryMix = SceneryMix { room: 9, trees: 0, rocks: 0, reeds: 0, water: 0 };
/// Chunk widths, in tiles. A bridge lies between two flower beds.
const BRIDGE_WIDTH: i32 = 7;
const STAMPEDE_CHUNK_WIDTH: i32 = 26;

/// `data/night/last_legs.ron` says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LastLegTables {
    lines: std::collections::BTreeMap<LastLeg, (String, String)>,
    breaks: usize,
    beds: Vec<(i32, u32)>,
    lengths: usize,
    underfoot: Vec<EnemyKind>,
}

impl LastLeg {
    pub fn build(self, leg: &LegOutline, builder: &mut LegBuilder) -> BuiltLeg {
        let (about, rule) = &LAST_LEGS.lines[&self];
        builder.add_start(leg);
        let mut prelude = builder.prize_chunk(leg, vec![EnemyKind::with(Property::CanBeRescued)]);
        prelude.add_sign(prelude.route.len() - 3, rule);
        builder.chunks.push(prelude);
        let mut sweeps = Vec::new();
        match self {
            Self::Hunt => hunt(leg, builder),
            Self::Garden => garden(leg, builder),
            Self::Stampede => sweeps = stampede(leg, builder),
        }
        builder.add_camp(leg);
        (builder.finish(leg), sweeps, about)
    }
}

/// The Watcher is awake, and the trail has gaps. Each gap has two ways round, guarded by creatures already met.
fn hunt(leg: &LegOutline, builder: &mut LegBuilder) {
    let mut rooms: Vec<&SetPiece> = Content::set_pieces(PieceGroup::HuntRoom).iter().collect();
    builder.dice("rooms", leg).shuffle(&mut rooms);
    for room in rooms.into_iter().take(LAST_LEGS.breaks + usize::from(builder.settings.party.is_some())) {
        let mut chunk = builder.new_chunk(leg, None, Some(room), None);
        chunk.draw_set_piece(leg.met.to_vec(), &builder.settings.density);
        chunk.fields.name = leg_builder::capitalised(&room.name);
        chunk.fields.wakes_watcher = true;
        if let Some(party) = builder.settings.party {
            party.add_logs(&mut chunk.grid);
        }
        builder.chunks.push(chunk);
    }
}

/// Each bed has more flowers than a lantern can light, but the moon lights them all. A flower stays in its own bed.
fn garden(leg: &LegOutline, builder: &mut LegBuilder) {
    for &(width, flowers) in &LAST_LEGS.beds {
        for (width, flowers) in [(BRIDGE_WIDTH, 0), (width, flowers)] {
            let mut chunk = builder.new_chunk(leg, Some(width), None, Some(LAWN));
            let hostile = builder.settings.density.scale(flowers, &mut chunk.dice);
            if flowers > 0 {
                plant(&mut chunk, hostile as usize);
            } else {
                flood(&mut chunk);
            }
            builder.chunks.push(chunk);
        }
    }
    // Set the weather from the leg's start, so that the message about the moon shows well before the garden's sign.
    for chunk in &mut builder.chunks {
        chunk.fields.weather = Some(Weather::Moon);
    }
}

/// Makes the chunk a bridge, so that a player can see where one bed ends and the next begins.
fn flood(chunk: &mut ChunkBuilder) {
    for tile in chunk.grid.bounds.tiles() {
        if chunk.grid.get(tile) != Bare(Trail) {
            chunk.grid.set(tile, Bare(Water));
        }
    }
}

/// Plants rows of flowers on both sides. They stop before the end of the bed, so that a player who loses the
/// moonlight there has all the flowers behind them.
fn plant(chunk: &mut ChunkBuilder, hostile: usize) {
    let places = (1..chunk.route.len() - 6).step_by(3).enumerate();
    let rows = places.flat_map(|(rank, index)| [-1, 1].map(|side| (index, side * (3 + rank as i32 % 2))));
    let mut tiles: Vec<_> = rows.map(|(index, rows)| chunk.route.at(index).offset(0, rows)).collect();
    chunk.dice.shuffle(&mut tiles);
    let flower = EnemyKind::with(Property::FrozenByLight);
    for (index, tile) in tiles.into_iter().enumerate() {
        chunk.grid.clear(tile, 2);
        chunk.grid.set(tile, if index < hostile { Enemy(flower) } else { Neutral(flower) });
    }
}

/// Each sweep starts as soon as the one before ends, so the player can only advance during a howl.
fn stampede(leg: &LegOutline, builder: &mut LegBuilder) -> Vec<Sweep> {
    let length = |_| {
        let mut chunk = builder.new_chunk(leg, Some(STAMPEDE_CHUNK_WIDTH), None, None);
        chunk.allowed = leg.met.iter().copied().filter(|kind| LAST_LEGS.underfoot.contains(kind)).collect();
        for index in [4, 17] {
            let side = if chunk.dice.chance(50) { 2 } else { -2 };
            let verge = [side, -side].map(|rows| chunk.route.at(index).offset(0, rows));
            if let Some(log) = verge.into_iter().find(|&tile| chunk.grid.get(tile) == Bare(Grass)) {
                chunk.grid.set(log, Bare(Log));
            }
        }
        let count = u32::from(builder.chunks.len() % 2 == 1);
        encounters::scatter(&mut chunk, leg, count, |kinds| kinds.len() == 1, &builder.settings.density);
        builder.fill_logs(&mut chunk, leg);
        let from = if chunk.dice.chance(50) { Side::Behind } else { Side::Ahead };
        builder.chunks.push(chunk);
        Sweep { after: 0.0, from, chunk: Some(builder.chunks.len() - 1), fair: true, rest: 0.0 }
    };
    (0..LAST_LEGS.lengths).map(length).collect()
}
