//! The rules of the game, each measured through the real host and client.
//!
//! The numbers in these tests are written out, never read from the tuning, so that changing one in
//! `data/` fails a test. Times are in ticks, 30 to the second. Every tick is audited.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

mod audit;
mod built_in_content;
mod client;
mod creature_interactions;
mod creature_levels;
mod darkness;
mod echo;
mod encounters;
mod fake_network;
mod fetch;
mod first_night;
mod flower_trap;
mod friends_sessions;
mod giggling_bush;
mod hosting;
mod invariants;
mod items_and_boons;
mod lantern;
mod large_levels;
mod late_join;
mod legs;
mod listener;
mod lost_quirkymal;
mod moths;
mod night_creatures;
mod night_modifiers;
mod owl;
mod party_bots;
mod path_monster;
mod player;
mod props;
mod root_snare;
mod sample_blocks;
mod samples;
mod score;
mod secrets;
mod sessions;
mod sessions_altered;
mod shop;
mod sight;
mod sound;
mod stalker;
mod sync;
mod tenant;
mod together;
mod tree_branch_snatcher;
mod tuning_content;
mod variants;
mod watcher;
mod weather;
mod weaver;
mod weight_and_light;
mod wisp;

use std::sync::Arc;

use woodlands_core::common::{EnemyKind, EnemyKind::*, EnemyState, EnemyState::*};
use woodlands_core::grid::{Direction::*, Point};
use woodlands_core::level::Level;
use woodlands_fixtures::random_games;
use woodlands_game::client::{Client, View};
use woodlands_game::protocol::{Action, Action::*, Command, NetworkId, Outcome, PlayerId, SyncEvent};
use woodlands_game::server::{EnemyFacts, PlayerFacts, Setup};
use woodlands_host::host::Host;
use woodlands_host::sim::{Audit, Script, Simulation};
use woodlands_session::session::SessionInfo;

const ME: PlayerId = PlayerId::FIRST;
const FRIEND: PlayerId = PlayerId(1);

/// A game whose host keeps each tick's events, and what its players know.
fn simulation_with_history(setup: Setup) -> Simulation {
    let about = SessionInfo::new(&setup, None);
    Simulation::on(Host::new(setup, about))
}

/// Runs one tick, with a script for each player.
fn step(game: &mut Simulation, scripts: &[Script]) {
    Script::perform(scripts, game);
    game.advance();
}

/// Builds a level for a test. The Watcher is off unless the test asks for it.
#[derive(Clone, Default)]
struct Stage {
    /// Each chunk's rows, and its other fields as RON.
    chunks: Vec<(Vec<String>, String)>,
    fields: String,
    has_watcher: bool,
    seed: u64,
    companions: usize,
    together: bool,
    boon: Option<&'static str>,
    /// The boons that every player has from the start.
    given: Vec<&'static str>,
}

/// One chunk. Short rows are filled with grass.
fn stage(rows: &[&str]) -> Stage {
    Stage::default().chunk(rows)
}

/// A long straight trail at y = 3 with `middle` in it from x = 81 on, out of hearing of the start.
/// The verge ends at y = 6, and open grass runs on to y = 40.
fn lane(middle: &str) -> Stage {
    let trail = format!("@{0}{middle}{0}{0}>", "=".repeat(39));
    let mut rows = [""; 20];
    rows[1] = &trail;
    stage(&rows)
}

impl Stage {
    fn chunk(mut self, rows: &[&str]) -> Self {
        let width = rows.iter().map(|row| row.len()).max().unwrap();
        self.chunks.push((rows.iter().map(|row| format!("{row:.<width$}")).collect(), String::new()));
        self
    }

    /// Adds fields to the last chunk.
    fn listing(mut self, fields: &str) -> Self {
        self.chunks.last_mut().unwrap().1 += &[fields, ","].concat();
        self
    }

    /// Adds fields to the level.
    fn with(self, fields: &str) -> Self {
        Self { fields: format!("{}{fields},", self.fields), ..self }
    }

    fn watched(self) -> Self {
        Self { has_watcher: true, ..self }
    }

    fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn for_two(self) -> Self {
        Self { companions: 1, ..self }
    }

    /// Leaves an item at the start of a lane, for the first player's first slot.
    fn item(self, name: &str) -> Self {
        self.listing(&format!("items: [Item(kind: {name:?}, at: (0, 1))]"))
    }

    /// Adds a campfire far off that offers this boon alone, for [`Game::take_boon`].
    fn boon(self, name: &'static str) -> Self {
        Self { boon: Some(name), ..self }.chunk(&["^"]).listing("at: (0, 100)").with("boons: true")
    }

    fn setup(&self) -> Setup {
        let chunks: Vec<_> = self.chunks.iter().map(|(rows, more)| format!("Chunk(rows: {rows:?}, {more})")).collect();
        let text = format!("Level(chunks: [{}], watcher: {}, {})", chunks.join(","), self.has_watcher, self.fields);
        let level = Level::from_ron(&text).unwrap_or_else(|report| panic!("{report}"));
        let mut setup =
            Setup { players: 1 + self.companions, together: self.together, ..Setup::new(&level, self.seed) };
        for name in &self.given {
            let index = setup.tuning.content.boon_named(name).unwrap().0;
            Arc::make_mut(&mut setup.tuning).content.boons[index].found = woodlands_core::common::DropPool::Given;
        }
        if let Some(name) = self.boon {
            Arc::make_mut(&mut setup.tuning).content.boons.retain(|boon| boon.name == name);
        }
        setup
    }

    /// The game after its first tick.
    fn start(&self) -> Game {
        let mut game = Game { sim: simulation_with_history(self.setup()), audit: Audit::default(), heard: Vec::new() };
        game.wait(1);
        game
    }
}

/// A game under test. A method that names no player is about the first.
struct Game {
    sim: Simulation,
    audit: Audit,
    /// All that the first player's client was sent, each with its tick.
    heard: Vec<(u32, SyncEvent)>,
}

impl Game {
    /// Runs one tick with these actions.
    fn act(&mut self, actions: &[Action]) -> &mut Self {
        if self.sim.outcome().is_none() {
            self.sim.step(actions);
            self.audit.check(&self.sim).unwrap();
            let tick = self.sim.host.last_tick();
            self.heard.extend(tick.events_of(ME).iter().map(|event| (tick.number, event.clone())));
        }
        self
    }

    /// Has the second player act in the coming tick.
    fn friend_will(&mut self, action: Action) -> &mut Self {
        self.sim.act(FRIEND, action);
        self
    }

    /// Has the first player's client send anything at all in the coming tick.
    fn forge(&mut self, command: Command) {
        self.sim.client_mut(ME).unwrap().forge_command(command);
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).fold(self, |game, _| game.act(&[]))
    }

    /// Runs until the condition holds, and returns how many ticks that took.
    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> u32 {
        (0..3000).find(|&tick| is_so(self.wait(tick.min(1)))).expect("it never happened")
    }

    #[track_caller]
    fn until_state(&mut self, kind: EnemyKind, state: EnemyState) -> u32 {
        self.until(|game| game.find(kind).is_some_and(|enemy| enemy.state == state))
    }

    fn put_player(&mut self, player: usize, x: f64, y: f64) -> &mut Self {
        self.sim.host.server_mut().put(PlayerId(player as u32), Point::from_studs(x, y));
        self.audit = Audit::default();
        self
    }

    fn put(&mut self, x: f64, y: f64) -> &mut Self {
        self.put_player(0, x, y)
    }

    /// Stands the player this far east of an enemy. They look east, so at it only from the west.
    fn put_by(&mut self, kind: EnemyKind, east: f64) -> &mut Self {
        let (x, y) = self.enemy(kind).at.to_studs();
        self.put(x + east, y)
    }

    /// Visits the campfire of [`Stage::boon`], and comes back to the start of the lane.
    fn take_boon(&mut self) -> &mut Self {
        self.put(1.0, 201.0).wait(1).act(&[Choose(0)]);
        assert_eq!(self.view().me().boons.len(), 1);
        self.put(1.0, 3.0).wait(1)
    }

    fn player(&self, index: usize) -> PlayerFacts {
        self.sim.server().world_facts().players[index]
    }

    fn me(&self) -> PlayerFacts {
        self.player(0)
    }

    fn x(&self) -> f64 {
        self.me().at.to_studs().0
    }

    fn all(&self, kind: EnemyKind) -> Vec<EnemyFacts> {
        self.sim.server().world_facts().enemies.into_iter().filter(|enemy| enemy.kind == kind).collect()
    }

    fn find(&self, kind: EnemyKind) -> Option<EnemyFacts> {
        self.all(kind).first().copied()
    }

    #[track_caller]
    fn enemy(&self, kind: EnemyKind) -> EnemyFacts {
        self.find(kind).expect("there is no such enemy")
    }

    #[track_caller]
    fn state(&self, kind: EnemyKind) -> EnemyState {
        self.enemy(kind).state
    }

    /// How far the player is from an enemy.
    fn gap(&self, kind: EnemyKind) -> f64 {
        self.enemy(kind).at.distance(self.me().at).to_f64()
    }

    /// In studs a second, over the next `ticks`.
    fn speed_of(&mut self, ticks: u32, place: impl Fn(&Self) -> Point) -> f64 {
        let before = place(self);
        place(self.wait(ticks)).distance(before).to_f64() * 30.0 / f64::from(ticks)
    }

    fn speed(&mut self) -> f64 {
        self.speed_of(1, |game| game.me().at)
    }

    fn client(&self) -> &Client {
        &self.sim.clients()[0]
    }

    fn view(&self) -> View<'_> {
        self.sim.view()
    }

    fn sees(&self, kind: EnemyKind) -> bool {
        self.view().creatures().any(|creature| creature.kind() == kind && creature.is_seen())
    }

    fn has_heard_of(&self, kind: EnemyKind) -> bool {
        self.client().replica().creatures.iter().any(|creature| creature.kind == kind)
    }

    fn killer(&self) -> Option<EnemyKind> {
        self.view().me().ending.and_then(|ending| ending.killer)
    }

    fn carried(&self) -> usize {
        self.view().me().pockets.iter().flatten().count()
    }

    /// The ticks in which the first player was sent such an event.
    fn ticks_of(&self, is_it: impl Fn(&SyncEvent) -> bool) -> Vec<u32> {
        self.heard.iter().filter(|(_, event)| is_it(event)).map(|&(tick, _)| tick).collect()
    }

    /// Turns the player's back on a flower until it has them.
    fn get_grabbed(&mut self) -> &mut Self {
        self.put_by(FlowerTrap, 15.0).until(|game| game.me().drag.is_some());
        self
    }

    /// Takes a snatcher's blow, and goes back to the start of the lane.
    fn get_hurt(&mut self) -> &mut Self {
        self.put_by(TreeBranchSnatcher, 1.0).until_state(TreeBranchSnatcher, Returning);
        self.wait(10).put(1.0, 3.0).until_state(TreeBranchSnatcher, Idle);
        self
    }
}

/// Checks that something happens at a distance, and not just beyond it.
#[track_caller]
fn assert_reach(studs: f64, happens_at: impl Fn(f64) -> bool) {
    assert!(happens_at(studs), "it does not reach {studs} studs");
    assert!(!happens_at(studs + 0.01), "it reaches beyond {studs} studs");
}

#[track_caller]
fn assert_near(measured: f64, expected: f64) {
    assert!((measured - expected).abs() < 0.02, "{measured} is not {expected}");
}
