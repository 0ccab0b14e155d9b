//! The only authority: a specs world, stepped one tick at a time.
//!
//! It owns no thread, reads no clock and does no I/O. All its arithmetic is in integers, and
//! wherever order matters it goes by [`NetworkId`], so the same commands give the same game.

mod components;
mod enemy;
mod game;
mod inspect;
mod paths;
mod player;
mod roster;
mod schedule;
mod snapshot;
mod spawn;
mod systems;
mod woods;

use std::sync::Arc;

use specs::{Dispatcher, Join, World, WorldExt};

pub use inspect::{Census, EnemyFacts, PlayerFacts};
pub use snapshot::Snapshot;

use crate::grid::Ticks;
use crate::level::Level;
use crate::protocol::{Channel, Outcome, Packet, Welcome};
use crate::rules::{Difficulty, Tuning};
use crate::text::{Report, Source};
use game::Game;
use player::Player;

/// All that decides a game, but for what the players do.
#[derive(Clone, Debug)]
pub struct Setup {
    pub level: Level,
    pub seed: u64,
    /// The one that the tuning began from.
    pub difficulty: Difficulty,
    pub tuning: Arc<Tuning>,
    pub players: usize,
}

impl Setup {
    /// For one player, at the level's own difficulty.
    pub fn new(level: &Level, seed: u64) -> Self {
        Self::at(level, seed, level.difficulty())
    }

    /// For one player, at any difficulty.
    pub fn at(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        Self { level: level.clone(), seed, difficulty, tuning: Tuning::of(difficulty), players: 1 }
    }

    /// With the numbers that a `--tuning` file names changed.
    pub fn tuned(self, changes: Option<&Source>) -> Result<Self, Report> {
        let Some(changes) = changes else { return Ok(self) };
        Ok(Self { tuning: Arc::new(self.tuning.changed_by(changes)?), ..self })
    }

    /// Whether the numbers are other than its difficulty's.
    pub fn is_tuned(&self) -> bool {
        self.tuning != Tuning::of(self.difficulty)
    }
}

pub struct Server {
    world: World,
    schedule: Dispatcher<'static, 'static>,
    /// Every enemy as the level placed it. A snapshot holds only what differs from this.
    start: Vec<snapshot::EnemyRecord>,
    outcome: Option<Outcome>,
}

impl Server {
    /// Builds the world. Each player's client is to be sent its `Welcome` before the first tick.
    pub fn new(setup: &Setup) -> (Self, Vec<Welcome>) {
        let mut world = World::new();
        components::register(&mut world);
        let welcomes = spawn::populate(&mut world, setup);
        let start = snapshot::enemies(&world).collect();
        (Self { world, schedule: schedule::build(), start, outcome: None }, welcomes)
    }

    /// Takes the commands from each player's channel, runs one tick, and sends what changed.
    pub fn step(&mut self, channels: &mut [Channel]) {
        for (player, channel) in (&mut self.world.write_storage::<Player>()).join().zip(&mut *channels) {
            player.inbox.extend(channel.commands.drain());
        }
        self.schedule.dispatch_thread_local(&self.world);
        if std::mem::take(&mut self.world.write_resource::<roster::Roster>().has_changed) {
            self.world.maintain();
        }
        let (mut game, mut players) = (self.world.write_resource::<Game>(), self.world.write_storage::<Player>());
        for (player, channel) in (&mut players).join().zip(channels) {
            channel.packets.send(Packet { tick: game.now, events: std::mem::take(&mut player.outbox) });
        }
        game.now += Ticks::ONE;
        self.outcome = player::outcome((&players).join());
    }

    /// How many ticks have run, which is also the number of the next.
    pub fn ticks(&self) -> Ticks {
        self.world.read_resource::<Game>().now
    }

    /// `None` while any player is still in the woods.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
