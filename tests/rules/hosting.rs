//! Greeting a host, joining late, and predicting across a slow connection.

use woodlands_core::grid::Dice;
use woodlands_game::protocol::{Bye, Hello, Input, ToHost, VERSION};
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::Script;
use woodlands_session::session::{Replay, Session, SessionFolder};

use super::fake_network::{Guest, Network};
use super::sessions::Saved;
use super::*;

/// The delay in each direction: the smallest whole number of ticks that is 150 ms or more.
const LAG: u32 = 5;

/// A random game for two, run to a random tick with both still in the woods.
fn under_way(seed: u64) -> Option<(Network, [Script; 2])> {
    let mut network = Network::of(Setup { players: 2, ..Setup::new(&random_games::level(seed), seed) }, 0);
    let scripts = [0, 1].map(|player| random_games::script(seed, player, 900));
    (0..Dice::new(seed, "join", 0).between(1..=400)).for_each(|_| network.step(&scripts));
    network.host.server().world_facts().players.iter().all(|player| player.is_in_woods).then_some((network, scripts))
}

#[test]
fn a_client_that_joins_late_over_a_slow_line_has_the_view_of_one_that_was_there() {
    let mut compared = 0;
    for (mut network, [first, _]) in (1..40).filter_map(under_way) {
        // The second player's client is kept for comparison, and is fed the events of its seat.
        let mut witness = network.guests.pop().unwrap().client.unwrap();
        network.guests.push(Guest::knock(&mut network.host, "1", LAG));
        let mut witnessed = Vec::new();
        while witnessed.len() < 90 && network.host.outcome().is_none() {
            network.step(std::slice::from_ref(&first));
            let tick = network.host.last_tick();
            let events = tick.events_of(FRIEND).to_vec();
            let tick = woodlands_core::grid::Ticks(tick.number);
            witness.receive(&woodlands_game::protocol::Packet { tick, applied: None, events });
            witnessed.push(witness.clone());
            if let Some(late) = &network.guests[1].client {
                let then = witnessed.iter().find(|it| it.view().tick() == late.view().tick()).unwrap();
                assert!(late.you() == FRIEND && late.view() == then.view(), "seed {}", network.host.setup().seed);
                compared += usize::from(late.view().creatures().next().is_some());
            }
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn with_no_one_interfering_prediction_is_never_corrected() {
    let rows = [&*format!("@==========o{}>", "=".repeat(200)), ".T.o.#..*...T..o..~~..T.*..o", "..T..o...T..*..T"];
    for (seed, delay) in (0..12).zip([0, 1, LAG].into_iter().cycle()) {
        let mut network = Network::of(stage(&rows).setup(), delay);
        (0..2 * delay).for_each(|_| network.step(&[]));
        let scripts = [random_games::script(seed, 0, 600)];
        let first = 2 * delay + 1;
        let mut predicted = Vec::new();
        while network.host.now().0 < 600 && network.host.outcome().is_none() {
            let actions: Vec<_> = scripts[0].actions_at(network.host.now()).collect();
            predicted.push(network.clients().next().unwrap().predict(&actions).unwrap().body);
            network.step(&scripts);
        }
        let applied = network.guests[0].heard.iter().filter_map(|packet| packet.applied);
        let bodies: Vec<_> = applied.filter(|it| it.sequence >= first).map(|it| it.body).collect();
        assert!(bodies.len() > 200 && bodies.iter().any(|body| body.leap.lands_at.0 > 0), "seed {seed}");
        assert_eq!(bodies.iter().zip(&predicted).position(|(real, shown)| real != shown), None, "seed {seed}");
    }
}

#[test]
fn a_knock_corrects_the_prediction() {
    let mut network = Network::of(stage(&["@=====S==========>", ""]).setup(), LAG);
    let walk = [Script::new(vec![(0, Move(E)), (30, Stop)])];
    (0..50).for_each(|_| network.step(&walk));
    let shown = |network: &Network| network.clients().next().unwrap().predict(&[]).unwrap().body.at;
    let before = shown(&network);
    (0..60).for_each(|_| network.step(&[]));
    assert!(shown(&network) != before && shown(&network) == network.host.server().world_facts().players[0].at);
}

#[test]
fn a_client_of_another_version_or_that_skips_its_greeting_is_told_why_it_has_no_seat() {
    let mut host = Host::new(lane("").setup(), SessionInfo::default());
    let other = ToHost::Hello(Hello { version: VERSION + 1, name: String::new() });
    for (first_word, bye) in [(other, Bye::OtherVersion(VERSION)), (ToHost::Input(Input::default()), Bye::OutOfTurn)] {
        let connection = host.connect();
        connection.send(first_word);
        host.poll();
        assert_eq!((Client::poll_welcome(&connection).err(), host.clients()), (Some(bye), 0));
    }
}

#[test]
fn the_second_players_game_is_recorded_after_the_first_has_died() {
    let setup = stage(&["F..@=========^====================>"]).for_two().setup();
    let saved =
        Saved::new(setup, &[Script::default(), Script::new(vec![(0, Move(E)), (54, Stop), (1500, Move(E))])], 3000);
    let session = saved.open();
    let ends = [ME, FRIEND].map(|player| {
        let mut replay = Replay::new(session.clone(), player).unwrap();
        (0..session.ticks())
            .find_map(|tick| replay.seek(tick).map(|()| Some((replay.view().me().ending?.outcome, tick))).unwrap())
    });
    let [Some((Outcome::Died, death)), Some((Outcome::Escaped, escape))] = ends else { panic!("{ends:?}") };
    let with_events = session.ticks_from(death + 1).filter(|tick| !tick.as_ref().unwrap().events_of(FRIEND).is_empty());
    assert!(death < escape && with_events.count() > 50);
}

#[test]
fn a_new_player_is_sent_the_same_state_as_a_player_who_stood_at_the_start() {
    let mut joined = 0;
    for seed in 1..30 {
        // The first plays, the second stands at the start, and the third comes to stand beside them.
        let mut network = Network::of(Setup { players: 2, ..Setup::new(&random_games::level(seed), seed) }, LAG);
        let script = [random_games::script(seed, 0, 900)];
        (0..Dice::new(seed, "join", 0).between(1..=200)).for_each(|_| network.step(&script));
        network.guests.push(Guest::knock(&mut network.host, "new", LAG));
        for _ in 0..=2 * LAG {
            // A game that has ended turns a newcomer away.
            if network.host.outcome().is_none() {
                network.step(&script);
            }
        }
        let [_, old, new] = network.clients().collect::<Vec<_>>()[..] else { continue };
        let old = old.replica();
        let you = new.you();
        let new = new.replica();
        if old.me.ending.is_none() && old.me.at == new.me.at {
            let creatures = |it: &woodlands_game::protocol::Replica| {
                it.creatures.iter().map(|it| (it.id, it.at, it.state)).collect::<Vec<_>>()
            };
            assert_eq!((old.tick, creatures(old), &old.items), (new.tick, creatures(new), &new.items), "seed {seed}");
            assert!(old.others.contains(&(you, new.me.at)) && new.others.contains(&(FRIEND, old.me.at)), "seed {seed}");
            assert_eq!(old.others.len(), new.others.len(), "seed {seed}");
            joined += 1;
        }
    }
    assert!(joined > 15, "{joined}");
}

#[test]
fn a_game_that_someone_joined_verifies_resumes_and_replays_through_their_eyes() {
    let home = tempfile::TempDir::new().unwrap();
    let setup = lane("S=R=f=Q").setup();
    let folder = SessionFolder(home.path().to_owned());
    let mut network = Network::of(setup, LAG);
    network.host.record_once_played(folder.clone());
    let scripts = [0, 1].map(|player| random_games::script(1, player, 600));
    (0..300).for_each(|_| network.step(&scripts));
    network.guests.push(Guest::knock(&mut network.host, "late", LAG));
    (0..300).for_each(|_| network.step(&scripts));
    network.host.save().unwrap();
    let session = Session::open(&folder.paths()[0]).unwrap();
    let late = network.guests[1].client.as_ref().unwrap().you();
    assert_eq!(Host::verify(&session).unwrap(), VerifyResult::Same);
    let mut replay = Replay::new(session.clone(), late).unwrap();
    let resumed = Host::resume(session.path(), &folder).unwrap().host;
    (0..session.ticks()).for_each(|tick| replay.seek(tick).unwrap());
    let played = network.host.view_of(late).unwrap();
    assert!(replay.view() == played && resumed.view_of(late).unwrap() == played);
    assert_eq!(resumed.server().world_facts(), network.host.server().world_facts());
}
