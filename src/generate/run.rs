//! The run: which chunk is for what, and what goes into each.

use super::chunk_grid::{ChunkEdge, ChunkGrid};
use super::density::Density;
use super::party_extras::PartyExtras;
use super::set_piece::SetPiece;
use super::stretch::{RECIPE, Stretch};
use super::tile_content::TileContent;
use super::trail_route::{Bends, TrailRoute};
use super::{finale, placement, scenery};
use crate::common::Difficulty;
use crate::grid::Dice;
use crate::level::{Chunk, Look, Plan, Side, Sign, Sweep};

/// How many chunks a run has, unless another number is asked for.
pub const RUN_CHUNKS: usize = 41;
/// How many of them are choked with thorns, for one player.
const FINALE: usize = 2;

/// What a chunk is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Trail,
    /// The last of its stretch.
    Camp,
    /// The trail is choked, and the Watcher awake.
    Finale {
        is_first: bool,
    },
    /// The last of all.
    Dawn,
}

/// A chunk's place in the run.
#[derive(Clone, Copy)]
struct Slot {
    index: usize,
    stretch: &'static Stretch,
    /// How many of its stretch come before it, and how many there are.
    place: (usize, usize),
    role: Role,
}

/// A run for one player.
#[cfg(any(test, feature = "bench"))]
pub fn plan(seed: u64, difficulty: Difficulty, count: usize) -> Plan {
    plan_for(1, seed, difficulty, count)
}

pub fn plan_for(players: usize, seed: u64, difficulty: Difficulty, count: usize) -> Plan {
    let party = RECIPE.party(players);
    let pressure = RECIPE.pressure[&difficulty];
    let pressure = party.map_or(pressure, |party| pressure.times(party.pressure));
    let mut run = Run { seed, pressure, party, edge: ChunkEdge::FIRST, used: Vec::new(), sweeps: Vec::new() };
    let finale = party.map_or(FINALE, |party| party.finale);
    let chunks = (0..count).map(|index| run.chunk(Slot::new(index, count, finale))).collect();
    Plan {
        format: Plan::FORMAT,
        name: format!("Run {seed}"),
        about: String::new(),
        difficulty: Some(difficulty),
        chunks,
        sweeps: run.sweeps,
        watcher: true,
        boons: true,
        oil: None,
        depth: 0,
        ways: Vec::new(),
        legs: Vec::new(),
    }
}

impl Slot {
    fn new(index: usize, count: usize, finale: usize) -> Self {
        let stretches = &RECIPE.stretches;
        let night = (count - 1).max(1);
        let number = (index * stretches.len() / night).min(stretches.len() - 1);
        let start_of = |number: usize| (number * night).div_ceil(stretches.len());
        let place = index - start_of(number).min(index);
        let length = start_of(number + 1) - start_of(number);
        let role = match length.saturating_sub(place) {
            _ if index + 1 == count => Role::Dawn,
            left if number + 1 == stretches.len() && (1..=finale).contains(&left) && length > finale => {
                Role::Finale { is_first: left == finale }
            }
            1 if length >= 2 => Role::Camp,
            _ => Role::Trail,
        };
        Self { index, stretch: &stretches[number], place: (place, length), role }
    }
}

/// What is carried from one chunk to the next.
struct Run {
    seed: u64,
    pressure: Density,
    /// `None` for one player.
    party: Option<&'static PartyExtras>,
    edge: ChunkEdge,
    /// The set pieces so far, so that none comes twice while another could.
    used: Vec<&'static str>,
    sweeps: Vec<Sweep>,
}

impl Run {
    fn chunk(&mut self, slot: Slot) -> Chunk {
        let dice = |purpose| Dice::new(self.seed, purpose, slot.index as u64);
        let mut land = dice("land");
        let mut beasts = dice("life");
        let mut extras = dice("party");
        let load = if slot.role == Role::Trail { slot.stretch.load(slot.place) } else { 0 };
        let (mut plot, course) = self.landscape(slot, load, &mut land);
        course.stamp_piece(&mut plot, &self.pressure, &mut beasts);
        match slot.role {
            Role::Trail | Role::Camp => self.populate(slot, &mut plot, &course, load, &mut beasts),
            Role::Finale { .. } => finale::choke(&mut plot, &course, &self.pressure, &mut beasts),
            Role::Dawn => finale::dawn(&mut plot, &course),
        }
        if let Some(party) = self.party {
            if slot.role == Role::Trail && slot.index > 0 {
                party.add_rewards(&mut plot, &course, &self.pressure, &mut extras);
            }
            party.add_logs(&mut plot);
        }
        if slot.index == 0 {
            plot.set(course.at(2), TileContent::Start);
        }
        let is_dawn = slot.role == Role::Dawn;
        Chunk {
            look: if is_dawn { Some(Look::Dawn) } else { (slot.place.0 == 0).then_some(slot.stretch.look) },
            rows: plot.rows(),
            signs: Vec::from_iter(sign(slot).map(|text| Sign { at: course.at(2), text: text.into(), within: 14.0 })),
            wakes_watcher: matches!(slot.role, Role::Finale { .. }),
            boons: is_dawn.then_some(false),
            ..Chunk::default()
        }
    }

    /// The trail, and the forest round it.
    fn landscape(&mut self, slot: Slot, load: u32, dice: &mut Dice) -> (ChunkGrid, TrailRoute) {
        let has_room = load > 0 && slot.index > 0;
        let for_two = has_room && self.party.is_some_and(|party| dice.chance(party.rooms));
        let wants_piece = for_two || has_room && dice.chance(slot.stretch.pieces);
        let piece = wants_piece.then(|| SetPiece::choose(slot.stretch.look, for_two, &mut self.used, dice)).flatten();
        let bends = match slot.role {
            Role::Trail => Bends::MayLoop,
            Role::Camp => Bends::Meandering,
            Role::Finale { .. } | Role::Dawn => Bends::Few,
        };
        let mut plot = ChunkGrid::new(self.edge, dice);
        let course = TrailRoute::lay(&mut plot, piece, bends, dice);
        let lie = slot.stretch.lie(dice);
        scenery::grow(&mut plot, if bends == Bends::Few { RECIPE.clearing } else { lie }, dice);
        self.edge = plot.exit;
        (plot, course)
    }

    fn populate(&mut self, slot: Slot, plot: &mut ChunkGrid, course: &TrailRoute, load: u32, dice: &mut Dice) {
        if slot.role == Role::Camp {
            placement::camp(plot, course);
        }
        placement::scatter(
            plot,
            course,
            &slot.stretch.encounters,
            self.pressure.scale(load, dice),
            &self.pressure,
            dice,
        );
        let has_logs = placement::place_logs(plot, course, dice);
        if has_logs && slot.role == Role::Trail && slot.stretch.has_sweep(slot.place, &self.pressure) {
            let from = if dice.chance(50) { Side::Behind } else { Side::Ahead };
            let after = f64::from(dice.between(0..=12)) / 2.0;
            self.sweeps.push(Sweep { after, from, chunk: Some(slot.index), fair: true });
        }
    }
}

fn sign(slot: Slot) -> Option<&'static str> {
    match (slot.role, slot.place) {
        (Role::Dawn, _) => Some(finale::FIRST_LIGHT),
        (Role::Finale { is_first: true }, _) => {
            Some("Thorns choke the trail. Run from log to log: it cannot reach you in one.")
        }
        (_, (0, _)) => Some(&slot.stretch.sign),
        _ => None,
    }
}
