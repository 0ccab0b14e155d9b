//! The game simulation: a specs world, stepped one tick at a time. `schedule` lists what happens in a tick.
//!
//! It owns no thread, reads no clock and does no I/O. All its arithmetic uses integers, and it orders
//! entities by our own ids, so the same commands always give the same game.

#![allow(clippy::wildcard_imports, reason = "a system names many components, and its `SystemData` lists them")]

pub mod components;
pub mod enemies;
mod enemy_turns;
pub mod extra_state;
mod leg_descriptions;
mod leg_transition;
mod populate;
mod prelude;
mod prop_descriptions;
pub mod resources;
mod save_restore;
mod schedule;
mod schedule_builder;
pub mod snapshot;
mod species;
mod starting_conditions;
mod system_data;
mod systems;
mod world_report;

use std::sync::Arc;

use specs::prelude::*;

pub use snapshot::WorldSnapshot;
pub use starting_conditions::Setup;
pub use system_data::Life;
pub use world_report::{EnemyFacts, PlayerFacts, WorldFacts};

use crate::common::{Body, Lantern, Lens};
use crate::grid::Ticks;
use crate::protocol::{Command, Outcome, PlayerId, Scenario, Status, SyncEvent};
use components::PlayerName;
use resources::{EntityRegistry, GameContext, Inbox, Outbox, Party};
use system_data::Bodies;

pub struct Server {
    world: World,
    schedule: Dispatcher<'static, 'static>,
    scenario: Arc<Scenario>,
    /// Every enemy as the leg placed it. A snapshot holds only what differs from this.
    start: Vec<snapshot::SavedEnemy>,
    /// `ticks` and `outcome` are copied from the world after each change, because callers read them very often.
    ticks: Ticks,
    outcome: Option<Outcome>,
}

/// What one tick produces for one player's client.
pub struct TickOutput {
    pub player: PlayerId,
    pub body: Body,
    pub events: Vec<SyncEvent>,
}

impl Server {
    /// Builds the world, with the players that the setup starts with.
    pub fn new(setup: &Setup) -> Self {
        let mut world = World::new();
        let (mut schedule, species) = schedule::build(setup);
        schedule.setup(&mut world);
        world.insert(species);
        let scenario = Arc::new(populate::build_world(&mut world, setup));
        Self { start: save_restore::enemies(&world), world, schedule, scenario, ticks: Ticks(0), outcome: None }
    }

    /// The server that `snapshot` was taken from, given the setup that it started with. It fails if the
    /// snapshot has state that such a game cannot have.
    pub fn restore(setup: &Setup, snapshot: WorldSnapshot) -> Result<Self, String> {
        let mut server = Self { ticks: snapshot.ticks, ..Self::new(setup) };
        if save_restore::restore_leg(&mut server.world, &server.scenario, &snapshot)? {
            server.start = save_restore::enemies(&server.world);
        }
        save_restore::restore(&mut server.world, snapshot)?;
        server.outcome = server.world.fetch::<Party>().outcome();
        Ok(server)
    }

    pub fn snapshot(&self) -> WorldSnapshot {
        save_restore::save(&self.world, &self.start)
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// Every player that the game has had, in the order of their ids.
    pub fn players(&self) -> Vec<PlayerId> {
        self.world.fetch::<Party>().all().map(|player| player.id).collect()
    }

    /// The name that the host gave a seat.
    pub fn name_of(&self, player: PlayerId) -> Option<String> {
        let player = self.world.fetch::<Party>().find(player).filter(|_| self.scenario.options().is_party)?;
        Some(self.world.read_storage::<PlayerName>()[player].0.clone()).filter(|name| !name.is_empty())
    }

    /// A party member's status, or the one that they will have when they are back.
    pub fn status_when_present(&self, player: PlayerId) -> Option<Status> {
        let party = self.world.fetch::<Party>();
        Some(party.member_state(party.find(player)?).state)
    }

    /// Adds a player between two ticks, at the start or, in a party, next to a friend. Their first events bring their
    /// client up to date.
    pub fn add_player(&mut self) -> PlayerId {
        let start = self.scenario.legs[self.leg()].start;
        let player = populate::add_player(&mut self.world, start);
        if self.scenario.options().is_party && self.ticks > Ticks(0) {
            populate::catch_up(&self.world, player);
        }
        player.id
    }

    /// Runs one tick with these commands, and returns every player's output in id order.
    pub fn step(&mut self, commands: &[(PlayerId, Command)]) -> Vec<TickOutput> {
        if self.outcome.is_none() && leg_transition::start_next_leg(&mut self.world, &self.scenario) {
            self.start = save_restore::enemies(&self.world);
        }
        self.world.fetch_mut::<Inbox>().0.extend_from_slice(commands);
        self.schedule.dispatch_thread_local(&self.world);
        if std::mem::take(&mut self.world.fetch_mut::<EntityRegistry>().has_changed) {
            self.world.maintain();
        }
        self.ticks += Ticks::ONE;
        self.world.fetch_mut::<GameContext>().now = self.ticks;
        let (party, bodies, mut outbox): (Read<Party>, Bodies, Write<Outbox>) = self.world.system_data();
        self.outcome = party.outcome();
        let news = |it| TickOutput { body: bodies.get(it), events: std::mem::take(outbox.to(it)), player: it.id };
        party.all().map(news).collect()
    }

    /// How many ticks have run, which is also the number of the next.
    pub fn ticks(&self) -> Ticks {
        self.ticks
    }

    /// The leg being walked.
    pub fn leg(&self) -> usize {
        self.world.fetch::<GameContext>().leg
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Every player and every enemy.
    pub fn world_facts(&self) -> WorldFacts {
        world_report::take(
            &self.world,
            self.world.fetch::<EntityRegistry>().living.iter().map(|(&id, &entity)| (id, entity)),
        )
    }

    /// Every player and the enemies that are awake. This is cheap even in a long level.
    pub fn awake_world_facts(&self) -> WorldFacts {
        world_report::take(&self.world, self.world.fetch::<EntityRegistry>().awake.iter().copied())
    }

    /// The light that a player cast in the last tick, if any. It is not in `WorldFacts`, because snapshots lack it.
    pub fn light_of(&self, player: PlayerId) -> Option<Lens> {
        let player = self.world.fetch::<Party>().find(player)?;
        let lanterns = self.world.read_storage::<Lantern>();
        lanterns[player].gaze().map(|_| lanterns[player].lens())
    }

    /// Moves a player to an exact point, to test the limits of a rule.
    #[cfg(test)]
    pub fn put(&mut self, player: PlayerId, at: crate::grid::Point) {
        let player = self.world.fetch::<Party>().find(player).expect("no such player");
        self.world.system_data::<Bodies>().change(player, |body| body.at = at);
    }
}
