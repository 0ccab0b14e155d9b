//! What `benches/` needs from inside the crate. Not part of the stable API.

pub mod night;
pub mod picture;
mod session_size;

use std::sync::Arc;

pub use session_size::{MINUTE, record_walk};
use woodlands_core::common::{Difficulty, EnemyState};
use woodlands_core::generate;
use woodlands_core::grid::{Patch, Rect, SightGrid, Studs, Ticks, Tile};
use woodlands_core::level::{Chunk, Level};
use woodlands_game::bots::{Bot, BotName};
use woodlands_game::server::Setup;
use woodlands_host::sim::Simulation;
use woodlands_output::audio::{CueFrame, Mixer, MixerCommand, to_pcm};

/// Casts a full circle of sight on a square map.
pub struct Sight(SightGrid, Patch);

impl Sight {
    /// `is_clear` takes a column and a row.
    pub fn new(side: u32, radius: i32, is_clear: impl Fn(i32, i32) -> bool) -> Self {
        Self(
            SightGrid::new(Rect::new(Tile::default(), side, side), |tile| is_clear(tile.col, tile.row)),
            Patch::disc(radius),
        )
    }

    /// Casts from a tile, and gives a way to ask whether another is seen.
    #[inline]
    pub fn cast(&self, col: i32, row: i32) -> impl Fn(i32, i32) -> bool + use<> {
        let eye = Tile::new(col, row);
        let seen = self.0.cast(Tile::new(col, row), &self.1);
        move |col, row| seen.contains(eye, Tile::new(col, row))
    }
}

/// Mixes a tick's sound as a speaker does, without an audio device.
pub struct Mixing(Mixer, Vec<u8>);

impl Default for Mixing {
    fn default() -> Self {
        Self(Mixer::new(100), Vec::new())
    }
}

impl Mixing {
    /// The last tick's samples, as bytes.
    pub fn tick(&mut self, game: &Simulation) -> &[u8] {
        self.0.apply(&MixerCommand::Cues(CueFrame::of(&game.view())));
        self.1.clear();
        to_pcm(&self.0.next_ticks(1), &mut self.1);
        &self.1
    }
}

/// The bot that uses every counter.
#[must_use]
pub fn careful(seed: u64) -> Box<dyn Bot> {
    BotName::Careful.bot(seed)
}

/// A night's first leg, `times` over and end to end, so that its first part plays the same at any length.
///
/// # Errors
/// If the joined level cannot be played.
pub fn leg_repeated(seed: u64, times: usize) -> Result<Level, String> {
    let mut plan = generate::plan(1, seed, Difficulty::Normal, 0);
    plan.ways.clear();
    plan.legs.clear();
    // A name can be used only once, so the leg's place loses all that has one.
    plan.flags.clear();
    plan.rules.clear();
    for chunk in &mut plan.chunks {
        chunk.props.clear();
        chunk.enemies.retain(|enemy| enemy.name.is_none());
    }
    let once = plan.chunks.clone();
    for _ in 1..times {
        // The goal moves to the new end, by way of a chunk that joins any row to any other.
        plan.chunks.iter_mut().flat_map(|chunk| &mut chunk.rows).for_each(|row| *row = row.replace('>', "="));
        plan.chunks.push(Chunk { rows: vec!["===".to_owned(); once[0].rows.len()], ..Default::default() });
        let again = plan.chunks.len();
        plan.chunks.extend_from_slice(&once);
        plan.chunks[again].rows.iter_mut().for_each(|row| *row = row.replace('@', "="));
    }
    Level::from_plan(plan)
}

/// How many flowers are chasing and free to move.
#[must_use]
pub fn chasing_unseen(game: &Simulation) -> usize {
    game.server()
        .world_facts()
        .enemies
        .iter()
        .filter(|enemy| enemy.state == EnemyState::Chasing && !enemy.observed)
        .count()
}

/// A game in which flowers wake from any distance, and never lunge.
#[must_use]
pub fn endless_chase(level: &Level) -> Simulation {
    let mut setup = Setup::new(level, 1);
    let tuning = Arc::make_mut(&mut setup.tuning);
    tuning.set("flower.wake", Studs::whole(500));
    tuning.set("flower.lunge_wait", Ticks::seconds(3600));
    Simulation::start(setup)
}

/// A game whose player lives through a crowd's wounds.
#[must_use]
pub fn with_great_health(level: &Level) -> Simulation {
    let mut setup = Setup::new(level, 1);
    Arc::make_mut(&mut setup.tuning).set("player.health", 60_000_u16);
    Simulation::start(setup)
}
