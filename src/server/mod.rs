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

use std::sync::Arc;

use specs::{Dispatcher, Join, World, WorldExt};

pub use inspect::{Census, EnemyFacts, PlayerFacts};
pub use setup::Setup;
pub use snapshot::Snapshot;

use crate::grid::Ticks;
use crate::protocol::{Command, Outcome, PlayerId, Scenario, SyncEvent};
use crate::rules::Body;
use game::Game;
use player::Player;

pub struct Server {
    world: World,
    schedule: Dispatcher<'static, 'static>,
    scenario: Arc<Scenario>,
    /// Every enemy as the level placed it. A snapshot holds only what differs from this.
    start: Box<[snapshot::EnemyRecord]>,
    outcome: Option<Outcome>,
}

/// What one tick leaves for one player's client.
pub struct News {
    pub player: PlayerId,
    pub body: Body,
    pub events: Vec<SyncEvent>,
}

impl Server {
    /// Builds the world, with the players that the setup starts with.
    pub fn new(setup: &Setup) -> Self {
        let mut world = World::new();
        components::register(&mut world);
        let scenario = Arc::new(spawn::populate(&mut world, setup));
        let start = snapshot::enemies(&world).into();
        Self { world, schedule: schedule::build(), scenario, start, outcome: None }
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// Every player that the game has had, in the order of their ids.
    pub fn players(&self) -> Vec<PlayerId> {
        self.world.read_storage::<Player>().join().map(|player| PlayerId(player.id.0)).collect()
    }

    /// Puts one more player at the start, between two ticks.
    pub fn add_player(&mut self) -> PlayerId {
        PlayerId(spawn::spawn_player(&mut self.world, self.scenario.start).0)
    }

    /// Runs one tick with these commands, and gives every player's news in the order of their ids.
    pub fn step(&mut self, commands: &[(PlayerId, Command)]) -> Vec<News> {
        for player in (&mut self.world.write_storage::<Player>()).join() {
            let own = commands.iter().filter(|(from, _)| from.0 == player.id.0);
            player.inbox.extend(own.map(|(_, command)| command.clone()));
        }
        self.schedule.dispatch_thread_local(&self.world);
        if std::mem::take(&mut self.world.write_resource::<roster::Roster>().has_changed) {
            self.world.maintain();
        }
        let (mut game, mut players) = (self.world.write_resource::<Game>(), self.world.write_storage::<Player>());
        game.now += Ticks::ONE;
        self.outcome = player::outcome((&players).join());
        let news = |(player, at): (&mut Player, &components::Position)| News {
            player: PlayerId(player.id.0),
            body: player.body(at.0),
            events: std::mem::take(&mut player.outbox),
        };
        (&mut players, &self.world.read_storage()).join().map(news).collect()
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
