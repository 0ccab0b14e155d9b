//! A party's sessions: the host's, and a guest's own.

use woodlands_fixtures::sample;
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::Script;
use woodlands_session::session::TimelineMark::*;
use woodlands_session::session::{GuestRecorder, Replay, Session, SessionFolder};

use super::super::fake_network::Network;
use super::*;

/// Two players start over a slow connection. They free, revive, give, point and chat. A third joins and rejoins.
/// One is lost and brought back at the campfire. `each_tick` sees the game after each tick.
fn play_party_game(folder: &SessionFolder, mut each_tick: impl FnMut(&Network)) -> Network {
    let rows = [
        ".!..........................................",
        "@=====R=====================================",
        ".................f",
    ];
    let stage = stage(&rows).listing("enemies: [Enemy(kind: GigglingBush, at: (12, 2), lethal: true)]");
    let stage = stage.chunk(&["", "=====^==========>", ""]).with(r#"name: "An Evening", boons: true"#);
    let mut network = Network::of(stage.party(2).setup(), 2);
    network.host.record_once_played(folder.clone());
    let first = [(5, Give(0)), (10, Move(E)), (35, Stop), (45, Interact), (110, Move(E)), (128, Stop), (130, Point)];
    let first = first.into_iter().chain([(245, Move(E)), (260, Interact), (330, Move(W)), (345, Stop)]);
    let first = first.chain([(700, Sprint(true)), (700, Move(E)), (950, Choose(0))]);
    let second = [(5, Move(E)), (40, Stop), (100, Move(E)), (141, Stop), (800, Point), (1000, Move(E))];
    let scripts = [first.collect(), second.to_vec(), vec![(720, Move(E))]].map(Script::new);
    while network.host.outcome().is_none() && network.host.now() < Ticks(1500) {
        match network.host.now().0 {
            50 => network.guests[0].client.as_mut().unwrap().say("Hold still."),
            500 | 650 => network.guests.push(super::super::fake_network::Guest::knock(&mut network.host, "late", 0)),
            600 => drop(network.guests.pop()),
            _ => {}
        }
        network.step(&scripts);
        each_tick(&network);
    }
    network.wait(2).host.save().unwrap();
    network
}

fn party_events(session: &Session) -> Vec<String> {
    let events = session.ticks_from(0).flat_map(|tick| tick.unwrap().events_of(ME).to_vec());
    let name = |it: PartyEvent| format!("{it:?}").chars().take_while(char::is_ascii_alphabetic).collect();
    events.filter_map(|it| if let SyncEvent::PartyEvent(it) = it { Some(name(it)) } else { None }).collect()
}

#[test]
fn the_hosts_session_verifies_and_replays_through_every_seats_eyes() {
    let home = tempfile::TempDir::new().unwrap();
    let folder = SessionFolder(home.path().to_owned());
    let mut known = Vec::new();
    let network = play_party_game(&folder, |network| {
        if network.host.now().is_every(Ticks(50)) {
            known.push((network.host.now().0 - 1, network.host.keyframe().clients));
        }
    });
    let session = Session::open(&folder.paths()[0]).unwrap();
    assert_eq!(party_events(&session), EVENING);
    assert_eq!((Host::verify(&session).unwrap(), session.outcome()), (VerifyResult::Same, Some(Outcome::Escaped)));
    let late = network.host.server().players()[2];
    assert_eq!(session.seats().unwrap(), [(ME, 0), (FRIEND, 0), (late, 500)]);
    for (player, first) in session.seats().unwrap() {
        let mut replay = Replay::new(session.clone(), player).unwrap();
        assert_eq!(replay.view().tick(), first);
        for (tick, clients) in known.iter().rev().filter(|(tick, _)| *tick >= first) {
            replay.seek(*tick).unwrap();
            assert!(clients.contains(&replay.client().knowledge()), "{player:?} at {tick}");
        }
        replay.seek(u32::MAX).unwrap();
        assert_eq!(replay.view().party().chat().len(), usize::from(first == 0));
    }
    let marks: Vec<_> = session.marks_of(FRIEND).unwrap().into_iter().map(|(_, mark)| mark).collect();
    assert_eq!(marks, [Hit, Death, Rescue, Hit, Death, Campfire, Escape]);
}

const EVENING: [&str; 12] =
    ["Gave", "Freed", "Fell", "Raised", "Lost", "Came", "Left", "Came", "Returned", "Escaped", "Escaped", "Escaped"];

#[test]
fn the_sample_of_format_2_is_a_partys_evening() {
    let session = Session::open(sample("tests/samples/two-players-2.session")).unwrap();
    assert!(session.info().together && session.seats().unwrap().len() == 3);
    assert_eq!(party_events(&session), EVENING);
}

#[test]
fn a_guests_own_session_replays_what_they_heard_across_a_lost_line_and_is_not_played_on() {
    let home = tempfile::TempDir::new().unwrap();
    let theirs = tempfile::TempDir::new().unwrap();
    let folder = SessionFolder(theirs.path().to_owned());
    let mut recorder = None;
    let mut seen = Vec::new();
    play_party_game(&SessionFolder(home.path().to_owned()), |network| {
        let Some((guest, client)) = network.guests.get(2).and_then(|it| Some((it, it.client.as_ref()?))) else {
            return;
        };
        let recorder = recorder.get_or_insert_with(|| GuestRecorder::begin(&folder, client, false).unwrap());
        if let Some(packet) = guest.heard.last() {
            recorder.packet(client, packet);
            seen.push(client.clone());
        }
    });
    recorder.unwrap().close().unwrap();
    let session = Session::open(&folder.paths()[0]).unwrap();
    assert_eq!((session.seats().unwrap(), session.outcome()), (vec![(seen[0].you(), 501)], Some(Outcome::Escaped)));
    let mut replay = session.replay().unwrap();
    for client in seen.iter().chain(seen.iter().rev().step_by(37)) {
        replay.seek(client.view().tick()).unwrap();
        assert!(replay.view() == client.view(), "tick {}", client.view().tick());
    }
    let resumed = Host::resume(session.path(), &folder).err();
    for refusal in [resumed, Host::verify(&session).err(), Host::take_over(&session, 700, &folder).err()] {
        assert!(refusal.unwrap().to_string().contains("a guest recorded it"));
    }
    assert_eq!(folder.paths().len(), 1);
}

#[test]
fn a_guests_unfinished_session_is_not_offered_to_continue_and_one_without_a_tick_leaves_no_file() {
    let home = tempfile::TempDir::new().unwrap();
    let game = lane("").party(2).start();
    let folder = SessionFolder(home.path().to_owned());
    GuestRecorder::begin(&folder, game.client(), false).unwrap().close().unwrap();
    assert!(folder.paths().is_empty());
    let mut recorder = GuestRecorder::begin(&folder, game.client(), false).unwrap();
    recorder.packet(game.client(), &woodlands_game::protocol::Packet::default());
    recorder.close().unwrap();
    assert!(Session::open(&folder.paths()[0]).is_ok() && folder.newest_unfinished(9).is_none());
}
