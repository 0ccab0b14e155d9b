//! The only authority: a specs world, stepped one tick at a time.
//!
//! It owns no thread, reads no clock and does no I/O. All its arithmetic is in integers, and
//! wherever order matters it goes by [`NetworkId`], so the same commands give the same game.

mod components;
mod enemy;
mod game;
mod inspect;
mod life;
mod paths;
mod player;
mod roster;
mod schedule;
mod setup;
mod snapshot;
mod spawn;
mod systems;
mod woods;

use specs::{Dispatcher, Join, World, WorldExt};

pub use inspect::{Census, EnemyFacts, PlayerFacts};
pub use setup::Setup;
pub use snapshot::Snapshot;

use crate::grid::Ticks;
use crate::protocol::{Channel, Outcome, Packet, Welcome};
use game::Game;
use player::Player;

pub struct Server {
    world: World,
    schedule: Dispatcher<'static, 'static>,
    /// Every enemy as the level placed it. A snapshot holds only what differs from this.
    start: Box<[snapshot::EnemyRecord]>,
    outcome: Option<Outcome>,
}

impl Server {
    /// Builds the world. Each player's client is to be sent its `Welcome` before the first tick.
    pub fn new(setup: &Setup) -> (Self, Vec<Welcome>) {
        let mut world = World::new();
        components::register(&mut world);
        let welcomes = spawn::populate(&mut world, setup);
        let start = snapshot::enemies(&world).into();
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
