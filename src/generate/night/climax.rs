//! Builds the three last legs. Each has its prize, then a challenge with a rule of its own, and then the dawn.

use std::sync::LazyLock;

use serde::Deserialize;

use super::leg::{self, Survey, Surveyor};
use super::lot::ChunkLot;
use super::road::{Climax, Stage};
use super::scenes;
use crate::generate::feature::Feature::{Bare, Enemy, Neutral};
use crate::generate::finale;
use crate::generate::piece::Piece;
use crate::generate::scenery::Lie;
use crate::generate::stretch::RECIPE;
use crate::level::{Look, Side, Sweep, Weather};
use crate::rules::EnemyKind::{self, FlowerTrap, LostQuirkymal};
use crate::rules::Ground::{Grass, Log, Trail, Water};
use crate::text::built_in;

static ENDINGS: LazyLock<Climaxes> = LazyLock::new(|| built_in(include_str!("../../../data/night/last_legs.ron")));

/// Open ground, with nothing that casts a shadow.
const LAWN: Lie = Lie { room: 9, trees: 0, rocks: 0, reeds: 0, water: 0 };
/// Chunk widths, in tiles. A bridge lies between two flower beds.
const BRIDGE: i32 = 7;
const LENGTH: i32 = 26;
const DAWN: i32 = 40;

/// `data/night/last_legs.ron` says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Climaxes {
    lines: std::collections::BTreeMap<Climax, (String, String)>,
    breaks: usize,
    beds: Vec<(i32, u32)>,
    lengths: usize,
    underfoot: Vec<EnemyKind>,
    rooms: Vec<Piece>,
}

impl Climax {
    pub fn survey(self, stage: &Stage, surveyor: &mut Surveyor) -> Survey {
        let (about, rule) = &ENDINGS.lines[&self];
        surveyor.set_out(stage);
        let mut prelude = surveyor.detour(stage, vec![LostQuirkymal]);
        prelude.post(prelude.course.len() - 3, rule);
        surveyor.lots.push(prelude);
        let mut sweeps = Vec::new();
        match self {
            Self::Hunt => hunt(stage, surveyor),
            Self::Garden => garden(stage, surveyor),
            Self::Stampede => sweeps = stampede(stage, surveyor),
        }
        dawn(stage, surveyor);
        (surveyor.finish(stage), sweeps, about)
    }
}

/// The Watcher is awake, and the trail has gaps. Each gap has two ways round, guarded by creatures already met.
fn hunt(stage: &Stage, surveyor: &mut Surveyor) {
    let mut rooms: Vec<&Piece> = ENDINGS.rooms.iter().collect();
    surveyor.dice("rooms", stage).shuffle(&mut rooms);
    for room in rooms.into_iter().take(ENDINGS.breaks + usize::from(surveyor.trials.party.is_some())) {
        let mut lot = surveyor.grow(stage, None, Some(room), None);
        lot.furnish(stage.met.to_vec(), &surveyor.trials.pressure);
        (lot.chunk.name, lot.chunk.wakes_watcher) = (leg::title(&room.name), true);
        if let Some(party) = surveyor.trials.party {
            party.widen_cover(&mut lot.plot);
        }
        surveyor.lots.push(lot);
    }
}

/// Each bed has more flowers than a lantern can light, but the moon lights them all. A flower stays in its own bed.
fn garden(stage: &Stage, surveyor: &mut Surveyor) {
    for &(width, flowers) in &ENDINGS.beds {
        for (width, flowers) in [(BRIDGE, 0), (width, flowers)] {
            let mut lot = surveyor.grow(stage, Some(width), None, Some(LAWN));
            let hostile = surveyor.trials.pressure.scale(flowers, &mut lot.dice);
            if flowers > 0 {
                plant(&mut lot, hostile as usize);
            } else {
                flood(&mut lot);
            }
            surveyor.lots.push(lot);
        }
    }
    // Set the weather from the leg's start, so that the message about the moon shows well before the garden's sign.
    for lot in &mut surveyor.lots {
        lot.chunk.weather = Some(Weather::Moon);
    }
}

/// Makes the chunk a bridge, so that a player can see where one bed ends and the next begins.
fn flood(lot: &mut ChunkLot) {
    for tile in lot.plot.bounds.tiles() {
        if lot.plot.get(tile) != Bare(Trail) {
            lot.plot.set(tile, Bare(Water));
        }
    }
}

/// Plants rows of flowers on both sides. They stop before the end of the bed, so that a player who loses the
/// moonlight there has all the flowers behind them.
fn plant(lot: &mut ChunkLot, hostile: usize) {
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
fn stampede(stage: &Stage, surveyor: &mut Surveyor) -> Vec<Sweep> {
    let length = |_| {
        let mut lot = surveyor.grow(stage, Some(LENGTH), None, None);
        lot.allowed = stage.met.iter().copied().filter(|kind| ENDINGS.underfoot.contains(kind)).collect();
        for index in [4, 17] {
            let side = if lot.dice.chance(50) { 2 } else { -2 };
            let verge = [side, -side].map(|rows| lot.course.at(index).offset(0, rows));
            if let Some(log) = verge.into_iter().find(|&tile| lot.plot.get(tile) == Bare(Grass)) {
                lot.plot.set(log, Bare(Log));
            }
        }
        let count = u32::from(surveyor.lots.len() % 2 == 1);
        scenes::scatter(&mut lot, stage, count, |kinds| kinds.len() == 1, &surveyor.trials.pressure);
        surveyor.let_logs(&mut lot, stage);
        let from = if lot.dice.chance(50) { Side::Behind } else { Side::Ahead };
        surveyor.lots.push(lot);
        Sweep { after: 0.0, from, chunk: Some(surveyor.lots.len() - 1), fair: true }
    };
    (0..ENDINGS.lengths).map(length).collect()
}

fn dawn(stage: &Stage, surveyor: &mut Surveyor) {
    let mut lot = surveyor.grow(stage, Some(DAWN), None, Some(RECIPE.clearing));
    finale::dawn(&mut lot.plot, &lot.course);
    (lot.chunk.look, lot.chunk.boons) = (Some(Look::Dawn), Some(false));
    lot.post(2, finale::FIRST_LIGHT);
    surveyor.lots.push(lot);
}
