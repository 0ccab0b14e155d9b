//! Builds the three last legs. Each has its prize, then a challenge with a rule of its own, and then the dawn.

use std::sync::LazyLock;

use serde::Deserialize;

use super::chunk_builder::ChunkBuilder;
use super::encounters;
use super::leg_builder::{self, BuiltLeg, LegBuilder};
use super::leg_graph::{LastLeg, LegOutline};
use crate::common::EnemyKind::{self, FlowerTrap, LostQuirkymal};
use crate::common::Ground::{Grass, Log, Trail, Water};
use crate::generate::finale;
use crate::generate::scenery::Landscape;
use crate::generate::set_piece::SetPiece;
use crate::generate::stretch::RECIPE;
use crate::generate::tile_content::TileContent::{Bare, Enemy, Neutral};
use crate::level::{Look, Side, Sweep, Weather};
use crate::parse::built_in;

static LAST_LEGS: LazyLock<LastLegTables> =
    LazyLock::new(|| built_in(include_str!("../../../data/night/last_legs.ron")));

/// Open ground, with nothing that casts a shadow.
const LAWN: Landscape = Landscape { room: 9, trees: 0, rocks: 0, reeds: 0, water: 0 };
/// Chunk widths, in tiles. A bridge lies between two flower beds.
const BRIDGE_WIDTH: i32 = 7;
const STAMPEDE_CHUNK_WIDTH: i32 = 26;
const DAWN_WIDTH: i32 = 40;

/// `data/night/last_legs.ron` says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LastLegTables {
    lines: std::collections::BTreeMap<LastLeg, (String, String)>,
    breaks: usize,
    beds: Vec<(i32, u32)>,
    lengths: usize,
    underfoot: Vec<EnemyKind>,
    rooms: Vec<SetPiece>,
}

impl LastLeg {
    pub fn build(self, stage: &LegOutline, builder: &mut LegBuilder) -> BuiltLeg {
        let (about, rule) = &LAST_LEGS.lines[&self];
        builder.add_start(stage);
        let mut prelude = builder.prize_chunk(stage, vec![LostQuirkymal]);
        prelude.add_sign(prelude.course.len() - 3, rule);
        builder.chunks.push(prelude);
        let mut sweeps = Vec::new();
        match self {
            Self::Hunt => hunt(stage, builder),
            Self::Garden => garden(stage, builder),
            Self::Stampede => sweeps = stampede(stage, builder),
        }
        dawn(stage, builder);
        (builder.finish(stage), sweeps, about)
    }
}

/// The Watcher is awake, and the trail has gaps. Each gap has two ways round, guarded by creatures already met.
fn hunt(stage: &LegOutline, builder: &mut LegBuilder) {
    let mut rooms: Vec<&SetPiece> = LAST_LEGS.rooms.iter().collect();
    builder.dice("rooms", stage).shuffle(&mut rooms);
    for room in rooms.into_iter().take(LAST_LEGS.breaks + usize::from(builder.settings.party.is_some())) {
        let mut lot = builder.new_chunk(stage, None, Some(room), None);
        lot.draw_set_piece(stage.met.to_vec(), &builder.settings.pressure);
        lot.chunk.name = leg_builder::capitalised(&room.name);
        lot.chunk.wakes_watcher = true;
        if let Some(party) = builder.settings.party {
            party.add_logs(&mut lot.plot);
        }
        builder.chunks.push(lot);
    }
}

/// Each bed has more flowers than a lantern can light, but the moon lights them all. A flower stays in its own bed.
fn garden(stage: &LegOutline, builder: &mut LegBuilder) {
    for &(width, flowers) in &LAST_LEGS.beds {
        for (width, flowers) in [(BRIDGE_WIDTH, 0), (width, flowers)] {
            let mut lot = builder.new_chunk(stage, Some(width), None, Some(LAWN));
            let hostile = builder.settings.pressure.scale(flowers, &mut lot.dice);
            if flowers > 0 {
                plant(&mut lot, hostile as usize);
            } else {
                flood(&mut lot);
            }
            builder.chunks.push(lot);
        }
    }
    // Set the weather from the leg's start, so that the message about the moon shows well before the garden's sign.
    for lot in &mut builder.chunks {
        lot.chunk.weather = Some(Weather::Moon);
    }
}

/// Makes the chunk a bridge, so that a player can see where one bed ends and the next begins.
fn flood(lot: &mut ChunkBuilder) {
    for tile in lot.plot.bounds.tiles() {
        if lot.plot.get(tile) != Bare(Trail) {
            lot.plot.set(tile, Bare(Water));
        }
    }
}

/// Plants rows of flowers on both sides. They stop before the end of the bed, so that a player who loses the
/// moonlight there has all the flowers behind them.
fn plant(lot: &mut ChunkBuilder, hostile: usize) {
    let places = (1..lot.course.len() - 6).step_by(3).enumerate();
    let rows = places.flat_map(|(rank, index)| [-1, 1].map(|side| (index, side * (3 + rank as i32 % 2))));
    let mut tiles: Vec<_> = rows.map(|(index, rows)| lot.course.at(index).offset(0, rows)).collect();
    lot.dice.shuffle(&mut tiles);
    for (index, tile) in tiles.into_iter().enumerate() {
        lot.plot.clear(tile, 2);
        lot.plot.set(tile, if index < hostile { Enemy(FlowerTrap) } else { Neutral(FlowerTrap) });
    }
}

/// Each sweep starts as soon as the one before ends, so the player can only advance during a howl.
fn stampede(stage: &LegOutline, builder: &mut LegBuilder) -> Vec<Sweep> {
    let length = |_| {
        let mut lot = builder.new_chunk(stage, Some(STAMPEDE_CHUNK_WIDTH), None, None);
        lot.allowed = stage.met.iter().copied().filter(|kind| LAST_LEGS.underfoot.contains(kind)).collect();
        for index in [4, 17] {
            let side = if lot.dice.chance(50) { 2 } else { -2 };
            let verge = [side, -side].map(|rows| lot.course.at(index).offset(0, rows));
            if let Some(log) = verge.into_iter().find(|&tile| lot.plot.get(tile) == Bare(Grass)) {
                lot.plot.set(log, Bare(Log));
            }
        }
        let count = u32::from(builder.chunks.len() % 2 == 1);
        encounters::scatter(&mut lot, stage, count, |kinds| kinds.len() == 1, &builder.settings.pressure);
        builder.fill_logs(&mut lot, stage);
        let from = if lot.dice.chance(50) { Side::Behind } else { Side::Ahead };
        builder.chunks.push(lot);
        Sweep { after: 0.0, from, chunk: Some(builder.chunks.len() - 1), fair: true }
    };
    (0..LAST_LEGS.lengths).map(length).collect()
}

fn dawn(stage: &LegOutline, builder: &mut LegBuilder) {
    let mut lot = builder.new_chunk(stage, Some(DAWN_WIDTH), None, Some(RECIPE.clearing));
    finale::dawn(&mut lot.plot, &lot.course);
    lot.chunk.look = Some(Look::Dawn);
    lot.chunk.boons = Some(false);
    lot.add_sign(2, finale::FIRST_LIGHT);
    builder.chunks.push(lot);
}
