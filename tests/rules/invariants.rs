//! Properties that hold in any level, whatever the players do.

use std::collections::BTreeSet;

use woodlands_core::grid::Studs;
use woodlands_game::server::WorldFacts;
use woodlands_host::sim::{Script, write_trace};
use woodlands_session::session::{FORMAT, Keyframe, Payload};

use super::fake_network::Network;
use super::*;

const TICKS: u32 = 900;

/// A game with a script for each player.
#[derive(Clone)]
struct Case {
    setup: Setup,
    scripts: Vec<Script>,
}

/// The menagerie, and then random games for one player and for two.
fn cases(count: u64) -> impl Iterator<Item = Case> {
    let (level, script) = random_games::menagerie();
    let random = (1..count).map(|seed| {
        let players = 1 + seed as usize % 2;
        let scripts = (0..players).map(|player| random_games::script(seed, player, TICKS)).collect();
        Case { setup: Setup { players, ..Setup::new(&random_games::level(seed), seed) }, scripts }
    });
    std::iter::once(Case { setup: Setup::new(&level, 0), scripts: vec![script] }).chain(random)
}

/// Random players among the creatures that keep state of their own, and that meet each other.
fn creature_cases() -> impl Iterator<Item = Case> {
    let rows = [
        "....N......o...T....N....",
        "...........S.............",
        "@=====w=====R==X=====X==>",
        "..o....F...w....N...o....",
    ];
    let weaver = "Enemy(kind: Weaver, at: (9, 0), patrol: [(9, 0), (9, 3)])";
    let stage = stage(&rows).listing(&format!("enemies: [{weaver}]")).with("oil: 90").for_two();
    (4..7).map(move |seed| {
        let scripts = (0..2).map(|player| random_games::script(seed, player, TICKS)).collect();
        Case { setup: stage.clone().seed(seed).setup(), scripts }
    })
}

impl Case {
    fn start(&self) -> Simulation {
        simulation_with_history(self.setup.clone())
    }

    fn play(&self, mut game: Simulation, mut after_each_tick: impl FnMut(&Simulation)) -> Simulation {
        while game.outcome().is_none() && game.ticks() < TICKS {
            step(&mut game, &self.scripts);
            after_each_tick(&game);
        }
        game
    }

    fn trace(&self) -> Vec<u8> {
        let mut trace = Vec::new();
        self.play(self.start(), |game| {
            write_trace(&mut trace, &game.setup().level, &game.server().world_facts()).unwrap();
        });
        trace
    }
}

#[test]
fn the_menagerie_brings_all_eight_enemies_into_action() {
    let case = cases(1).next().unwrap();
    let mut acted = BTreeSet::new();
    let game = case.play(case.start(), |game| {
        acted.extend(game.server().world_facts().enemies.iter().map(|enemy| (enemy.kind, enemy.state)));
    });
    let deeds = [
        (FlowerTrap, Attacking),
        (PathMonster, Charging),
        (Watcher, Following),
        (TreeBranchSnatcher, Dropping),
        (RootSnare, Holding),
        (GigglingBush, Attacking),
        (LostQuirkymal, Following),
        (Stalker, Channelling),
    ];
    assert!(deeds.iter().all(|deed| acted.contains(deed)), "{acted:?}");
    assert_eq!(game.outcome(), Some(Outcome::Escaped));
}

/// An observed flower never moves, a flower never leaves its chunk, the Watcher is never in a safe
/// zone, and the rest of the audit.
#[test]
fn the_audit_holds_in_random_games() {
    let mut met = BTreeSet::new();
    let mut frozen = 0;
    for case in cases(200) {
        let mut audit = Audit::default();
        case.play(case.start(), |game| {
            audit.check(game).unwrap();
            for enemy in game.server().awake_world_facts().enemies {
                met.insert((enemy.kind, enemy.state));
                frozen += u32::from(enemy.state == Chasing && enemy.observed);
            }
        });
    }
    assert!(frozen > 1000 && met.contains(&(Watcher, Pursuing)) && met.len() >= 30, "too tame: {frozen}, {met:?}");
}

/// Checks that a client has just the creatures in range, each as the server had it in that tick.
fn assert_in_step(client: &Client, player: &PlayerFacts, world_facts: &WorldFacts, setup: &Setup) {
    let replica = client.replica();
    let context = (setup.seed, world_facts.tick);
    let me = &replica.me;
    assert_eq!((me.at, me.vitals.health, me.stance), (player.at, player.health, player.stance), "{context:?}");
    assert_eq!(
        (me.snare.is_some(), client.view().is_dragged(), client.view().is_controlled()),
        (player.snared, player.drag.is_some(), player.controlled),
        "{context:?}"
    );
    let in_range = world_facts.enemies.iter().filter(|enemy| {
        let is_within = |range| enemy.at.is_within(range, player.at);
        let placed = || &setup.level.layout().enemies[enemy.id.0 as usize - setup.players].enemy;
        let is_hidden = (enemy.kind, enemy.state) == (RootSnare, Idle) && placed().hostile != Some(false);
        // Once sent, a hidden snare is known for as long as any other creature.
        let is_known = || replica.creature(enemy.id).is_some_and(|known| known.model.is_hidden_snare());
        let is_secret = is_hidden && !is_within(me.stats.snare_tell + Studs::TILE) && !is_known();
        matches!(enemy.kind, Watcher | PathMonster) || is_within(Studs::whole(64)) && !is_secret
    });
    let truth: Vec<_> = in_range.map(|it| (it.id, it.kind, it.at, it.state)).collect();
    let known: Vec<_> = replica.creatures.iter().map(|it| (it.id, it.kind, it.at, it.state)).collect();
    assert_eq!(known, truth, "{context:?}");
}

#[test]
fn the_replica_is_the_servers_state_of_one_delay_ago() {
    for (case, delay) in cases(60).flat_map(|case| [0, 6].map(|delay| (case.clone(), delay))) {
        let mut network = Network::of(case.setup.clone(), delay as u32);
        let mut history = Vec::new();
        while network.host.outcome().is_none() && network.host.now().0 < TICKS {
            network.step(&case.scripts);
            history.push(network.host.server().world_facts());
            let Some(then) = history.iter().rev().nth(delay) else { continue };
            for (client, player) in network.clients().zip(&then.players).filter(|(_, player)| player.is_in_woods) {
                assert_in_step(client, player, then, &case.setup);
            }
        }
    }
}

#[test]
fn a_creature_is_observed_whenever_a_player_is_shown_it_in_the_light() {
    let mut shown = 0;
    for case in cases(40) {
        let mut before = case.start().server().world_facts();
        case.play(case.start(), |game| {
            let now = game.server().world_facts();
            let free = game.clients().iter().zip(&before.players).filter(|(_, it)| it.is_in_woods && it.drag.is_none());
            for (view, (was, is)) in free
                .flat_map(|(client, _)| before.enemies.iter().zip(&now.enemies).map(move |pair| (client.view(), pair)))
            {
                let has_stood_still = was.id == is.id && was.at == is.at;
                assert!(
                    !has_stood_still || is.observed || !view.is_in_light(is.at),
                    "seed {}: {is:?}",
                    case.setup.seed
                );
                shown += u32::from(has_stood_still && view.is_in_light(is.at));
            }
            before = now;
        });
    }
    assert!(shown > 1000, "{shown}");
}

#[test]
fn two_runs_give_the_same_trace_byte_for_byte() {
    for case in cases(12) {
        assert!(case.trace() == case.trace(), "seed {}", case.setup.seed);
    }
}

fn stored<T: Payload>(value: &T) -> T {
    T::from_cbor(&value.to_cbor().unwrap(), FORMAT).unwrap()
}

pub(super) fn restored(game: &Simulation) -> Simulation {
    let Keyframe { server, clients } = game.host.keyframe();
    let keyframe = Keyframe { server: stored(&server), clients: stored(&clients) };
    Simulation::on(Host::from_keyframe(game.setup().clone(), SessionInfo::default(), keyframe).unwrap())
}

#[test]
fn a_game_restored_at_any_tick_goes_on_exactly_as_the_original() {
    for case in cases(30).chain(creature_cases()) {
        // The first few are restored at every tick; the others go on for a while between.
        let every = if case.setup.seed < 4 { 1 } else { case.setup.seed as u32 * 2 };
        let mut copy = restored(&case.start());
        case.play(case.start(), |game| {
            let context = (case.setup.seed, game.ticks());
            step(&mut copy, &case.scripts);
            assert_eq!(copy.host.last_tick(), game.host.last_tick(), "{context:?}");
            assert_eq!(copy.server().world_facts(), game.server().world_facts(), "{context:?}");
            if game.ticks() % every == 0 {
                assert_eq!(copy.server().snapshot(), game.server().snapshot(), "{context:?}");
                copy = restored(&copy);
            }
            assert!(copy.clients().iter().map(Client::view).eq(game.clients().iter().map(Client::view)), "{context:?}");
            assert_eq!(copy.outcome(), game.outcome());
        });
    }
}
