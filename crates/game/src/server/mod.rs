//! The game simulation: a specs world, stepped one tick at a time. `schedule` lists what happens in a tick.
//!
//! It owns no thread, reads no clock and does no I/O. All its arithmetic uses integers, and it orders
//! entities by our own ids, so the same commands always give the same game.

#![allow(clippy::wildcard_imports, reason = "a system names many components, and its `SystemData` lists them")]

mod checkpoint;
pub mod components;
pub mod enemies;
mod enemy_turns;
pub mod extra_state;
mod leg_transition;
mod legs_for_clients;
mod populate;
mod prelude;
mod prop_descriptions;
mod props;
pub mod resources;
mod save_restore;
mod schedule;
mod schedule_builder;
pub mod snapshot;
mod snapshot_time_shift;
mod species;
mod starting_conditions;
mod system_data;
mod systems;
mod world_report;

use std::sync::Arc;

use components::PlayerName;
use resources::{EntityRegistry, GameContext, Inbox, Outbox, Party, SwitchIndex, Switches};
pub use snapshot::WorldSnapshot;
use specs::prelude::*;
pub use starting_conditions::Setup;
use system_data::Bodies;
pub use system_data::EnemyStatus;
use woodlands_core::common::{Body, Lantern, Lens};
use woodlands_core::grid::Ticks;
pub use world_report::{EnemyFacts, GateFacts, GateReport, PlayerFacts, WorldFacts};

use crate::protocol::{Action, Command, Outcome, PartyEvent, PlayerId, Scenario, Status, SyncEvent};

pub struct Server {
    world: World,
    schedule: Dispatcher<'static, 'static>,
    scenario: Arc<Scenario>,
    /// Every enemy as the leg placed it. A snapshot holds only what differs from this.
    start: Vec<snapshot::SavedEnemy>,
    /// `ticks` and `outcome` are copied from the world after each change, because callers read them very often.
    ticks: Ticks,
    outcome: Option<Outcome>,
    setup: Setup,
    switch_index: Arc<SwitchIndex>,
    checkpoint: Option<Box<WorldSnapshot>>,
    /// Whether the last tick went back to the checkpoint.
    has_gone_back: bool,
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
        let mut server = Self::with_everything_placed(setup);
        props::begin_leg(&mut server.world);
        server
    }

    /// Even the absent enemies are there, and every gate is open.
    fn with_everything_placed(setup: &Setup) -> Self {
        let mut world = World::new();
        let switch_index = Arc::new(SwitchIndex::new(&setup.level, &setup.tuning));
        let (mut schedule, species) = schedule::build(setup, switch_index.is_used);
        schedule.setup(&mut world);
        world.insert(species);
        world.insert(Switches { switch_index: Arc::clone(&switch_index), ..Switches::default() });
        let scenario = Arc::new(populate::build_world(&mut world, setup));
        Self {
            start: save_restore::enemies(&world),
            world,
            schedule,
            scenario,
            ticks: Ticks(0),
            outcome: None,
            setup: setup.clone(),
            switch_index,
            checkpoint: None,
            has_gone_back: false,
        }
    }

    /// The server that `snapshot` was taken from, given the setup that it started with. It fails if the
    /// snapshot has state that such a game cannot have.
    pub fn restore(setup: &Setup, mut snapshot: WorldSnapshot) -> Result<Self, String> {
        let checkpoint = snapshot.checkpoint.take();
        let mut server = Self { ticks: snapshot.ticks, checkpoint, ..Self::with_everything_placed(setup) };
        if save_restore::restore_leg(&mut server.world, &server.scenario, &snapshot)? {
            server.start = save_restore::enemies(&server.world);
        }
        save_restore::restore(&mut server.world, snapshot)?;
        server.outcome = server.world.fetch::<Party>().outcome();
        Ok(server)
    }

    pub fn snapshot(&self) -> WorldSnapshot {
        WorldSnapshot { checkpoint: self.checkpoint.clone(), ..save_restore::save(&self.world, &self.start) }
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
        if !self.switch_index.is_used || self.outcome.is_some() {
            return self.run_tick(commands);
        }
        self.has_gone_back = false;
        if let Some((asked_at, answers)) = props::frozen_question(&self.world) {
            if !commands.iter().any(|(_, it)| matches!(*it, Command::Act(Action::Answer(nth)) if nth < answers)) {
                return self.stand_still(commands);
            }
            self.thaw(self.ticks - asked_at - Ticks::ONE);
        }
        let mut outputs = self.run_tick(commands);
        if self.outcome == Some(Outcome::Died) {
            outputs = self.go_back(&outputs).unwrap_or(outputs);
        }
        let wants_checkpoint = std::mem::take(&mut self.world.fetch_mut::<Switches>().wants_checkpoint);
        if wants_checkpoint && self.outcome.is_none() && self.world.fetch::<Party>().standing().next().is_some() {
            self.checkpoint = Some(Box::new(save_restore::save(&self.world, &self.start)));
        }
        outputs
    }

    /// A tick in which a player who is alone has yet to answer. Only what their keys ask for next can change.
    fn stand_still(&mut self, commands: &[(PlayerId, Command)]) -> Vec<TickOutput> {
        use Action::*;
        let is_kept = |(_, command): &&(PlayerId, Command)| {
            matches!(
                command,
                Command::Sees(_) | Command::Act(Stop | Move(_) | Look(_) | LookAt(..) | LookAhead | Sprint(_))
            )
        };
        self.world.fetch_mut::<Inbox>().0.extend(commands.iter().filter(is_kept).cloned());
        systems::ApplyCommands.run_now(&self.world);
        self.end_tick()
    }

    /// Gives every timer back the ticks in which time stood still.
    fn thaw(&mut self, stood_for: Ticks) {
        if stood_for > Ticks(0) {
            let mut snapshot = self.snapshot();
            snapshot.delay(stood_for);
            self.continue_from(WorldSnapshot { ticks: self.ticks, ..snapshot });
        }
    }

    /// Runs the tick that lost the game again, from the checkpoint. `None` if there is none.
    fn go_back(&mut self, fatal: &[TickOutput]) -> Option<Vec<TickOutput>> {
        let lost = self.snapshot();
        let game = checkpoint::rewound(lost.checkpoint.as_ref()?, &lost, self.ticks - Ticks::ONE);
        self.continue_from(WorldSnapshot { checkpoint: lost.checkpoint.clone(), ..game.clone() })?;
        let mut outputs = self.run_tick(&[]);
        for (((output, fatal), player), lost) in outputs.iter_mut().zip(fatal).zip(&game.players).zip(&lost.players) {
            let mut events =
                checkpoint::briefing(&game, &self.switch_index, player, lost.ending.and_then(|it| it.killer));
            events.extend(fatal.events.iter().filter(|event| checkpoint::outlasts_death(event)).cloned());
            // Everyone is told as much as a newcomer, but nobody has come.
            events
                .extend(output.events.drain(..).filter(|it| !matches!(it, SyncEvent::PartyEvent(PartyEvent::Came(_)))));
            output.events = events;
        }
        self.has_gone_back = true;
        Some(outputs)
    }

    /// Becomes the server of a snapshot. That fails only for a checkpoint from a damaged session.
    fn continue_from(&mut self, snapshot: WorldSnapshot) -> Option<()> {
        *self = Self { scenario: Arc::clone(&self.scenario), ..Self::restore(&self.setup, snapshot).ok()? };
        Some(())
    }

    fn run_tick(&mut self, commands: &[(PlayerId, Command)]) -> Vec<TickOutput> {
        if self.outcome.is_none() && leg_transition::start_next_leg(&mut self.world, &self.scenario) {
            self.start = save_restore::enemies(&self.world);
            props::begin_leg(&mut self.world);
        }
        self.world.fetch_mut::<Inbox>().0.extend_from_slice(commands);
        self.schedule.dispatch_thread_local(&self.world);
        if std::mem::take(&mut self.world.fetch_mut::<EntityRegistry>().has_changed) {
            self.world.maintain();
            props::note_despawns(&self.world);
        }
        self.end_tick()
    }

    fn end_tick(&mut self) -> Vec<TickOutput> {
        self.ticks += Ticks::ONE;
        let mut game = self.world.fetch_mut::<GameContext>();
        game.now = self.ticks;
        game.escaping.clear();
        game.is_ending_secret = false;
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
        let living = &self.world.fetch::<EntityRegistry>().living;
        let facts = world_report::take(&self.world, living.iter().map(|(&id, &entity)| (id, entity)));
        WorldFacts { switches: self.switches(), ..facts }
    }

    /// The names of the switches that are on, sorted. `None` in a level that has none.
    pub fn switches(&self) -> Option<Vec<String>> {
        self.world.fetch::<Switches>().names_on()
    }

    pub fn gate_report(&self) -> Option<GateReport> {
        world_report::gates(&self.world)
    }

    pub fn has_gone_back(&self) -> bool {
        self.has_gone_back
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
    pub fn put(&mut self, player: PlayerId, at: woodlands_core::grid::Point) {
        let player = self.world.fetch::<Party>().find(player).expect("no such player");
        self.world.system_data::<Bodies>().change(player, |body| body.at = at);
    }
}
