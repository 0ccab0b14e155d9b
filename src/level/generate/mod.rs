//! The run's generator. Its only output is a plan that an author could have written.
//!
//! A run is five [`stretch`]es of chunks. Each chunk gets a [`course`] for its trail, perhaps through
//! a set [`piece`]; then its [`scenery`] grows round that, and its [`encounter`]s are placed along it.

mod course;
mod encounter;
mod finale;
mod piece;
mod plot;
mod scenery;
mod stretch;
#[cfg(test)]
mod tests;

use super::plan::{Chunk, Look, Plan, Side, Sign, Sweep};
use crate::grid::Dice;
use crate::rules::Difficulty;
use course::Course;
use piece::Piece;
use plot::{Edge, Plot};
use stretch::{Pressure, Stretch};

/// How many chunks a run has, unless another number is asked for.
pub const RUN_CHUNKS: usize = 41;

/// What a chunk is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Trail,
    /// The last of its stretch.
    Camp,
    /// The trail is choked, and the Watcher awake.
    Finale,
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

pub fn plan(seed: u64, difficulty: Difficulty, count: usize) -> Plan {
    let mut run =
        Run { seed, pressure: Pressure::of(difficulty), edge: Edge::first(), used: Vec::new(), sweeps: Vec::new() };
    let chunks = (0..count).map(|index| run.chunk(Slot::new(index, count))).collect();
    Plan {
        format: Plan::FORMAT,
        name: format!("Run {seed}"),
        about: String::new(),
        difficulty: Some(difficulty),
        chunks,
        sweeps: run.sweeps,
        watcher: true,
        boons: true,
    }
}

impl Slot {
    fn new(index: usize, count: usize) -> Self {
        let (stretches, night) = (Stretch::all(), (count - 1).max(1));
        let number = (index * stretches.len() / night).min(stretches.len() - 1);
        let start_of = |number: usize| (number * night).div_ceil(stretches.len());
        let (place, length) = (index - start_of(number).min(index), start_of(number + 1) - start_of(number));
        let role = match length.saturating_sub(place) {
            _ if index + 1 == count => Role::Dawn,
            1..=2 if number + 1 == stretches.len() && length >= 3 => Role::Finale,
            1 if length >= 2 => Role::Camp,
            _ => Role::Trail,
        };
        Self { index, stretch: &stretches[number], place: (place, length), role }
    }
}

/// What is carried from one chunk to the next.
struct Run {
    seed: u64,
    pressure: &'static Pressure,
    edge: Edge,
    /// The set pieces so far, so that none comes twice while another could.
    used: Vec<&'static str>,
    sweeps: Vec<Sweep>,
}

impl Run {
    fn chunk(&mut self, slot: Slot) -> Chunk {
        let dice = |purpose| Dice::new(self.seed, purpose, slot.index as u64);
        let (mut land, mut beasts) = (dice("land"), dice("life"));
        let load = if slot.role == Role::Trail { slot.stretch.load(slot.place) } else { 0 };
        let wants_piece = load > 0 && slot.index > 0 && land.chance(slot.stretch.pieces);
        let piece = wants_piece.then(|| Piece::choose(slot.stretch.look, &mut self.used, &mut land)).flatten();

        let mut plot = Plot::new(self.edge, &mut land);
        let course = Course::lay(&mut plot, piece, slot.role, &mut land);
        let lie = slot.stretch.lie(slot.role, &mut land);
        scenery::grow(&mut plot, lie, &mut land);
        course.stamp_piece(&mut plot, self.pressure, &mut beasts);
        self.edge = plot.exit;

        let mut chunk = Chunk { look: (slot.place.0 == 0).then_some(slot.stretch.look), ..Chunk::default() };
        match slot.role {
            Role::Trail | Role::Camp => self.populate(slot, &mut plot, &course, load, &mut beasts),
            Role::Finale => finale::choke(&mut plot, &course, self.pressure, &mut beasts),
            Role::Dawn => finale::dawn(&mut plot, &course),
        }
        if slot.index == 0 {
            plot.set(course.at(2), '@');
        }
        chunk.wakes_watcher = slot.role == Role::Finale;
        if slot.role == Role::Dawn {
            (chunk.look, chunk.boons) = (Some(Look::Dawn), Some(false));
        }
        chunk.signs.extend(sign(slot).map(|text| Sign { at: course.at(2), text: text.to_owned(), within: 14.0 }));
        Chunk { rows: plot.rows(), ..chunk }
    }

    fn populate(&mut self, slot: Slot, plot: &mut Plot, course: &Course, load: u32, dice: &mut Dice) {
        if slot.role == Role::Camp {
            encounter::camp(plot, course);
        }
        encounter::scatter(plot, course, slot.stretch, self.pressure.scale(load, dice), self.pressure, dice);
        let has_logs = encounter::logs(plot, course, dice);
        if has_logs && slot.role == Role::Trail && slot.stretch.has_sweep(slot.place, self.pressure) {
            let from = if dice.chance(50) { Side::Behind } else { Side::Ahead };
            self.sweeps.push(Sweep {
                after: f64::from(dice.between(0..=12)) / 2.0,
                from,
                chunk: Some(slot.index),
                fair: true,
            });
        }
    }
}

fn sign(slot: Slot) -> Option<&'static str> {
    match (slot.role, slot.place) {
        (Role::Dawn, _) => Some("The sky is turning grey."),
        (Role::Finale, (place, length)) if place + 2 == length => {
            Some("Thorns choke the trail. Run from log to log: it cannot reach you in one.")
        }
        (_, (0, _)) => Some(&slot.stretch.sign),
        _ => None,
    }
}
