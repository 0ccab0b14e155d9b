//! The samples of what authors write mean what they did, and the sample sessions can be played on.

use std::collections::BTreeMap;

use ciborium::{Value, cbor};
use woodlands_core::common::{Difficulty, Tuning, TuningKey};
use woodlands_core::grid::{Speed, Ticks};
use woodlands_core::level::Plan;
use woodlands_core::parse::Source;
use woodlands_fixtures::{SESSIONS, contains_all, sample};
use woodlands_game::client::Split;
use woodlands_game::server::Server;
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::Script;
use woodlands_session::session::{FORMAT, Payload, Session, SessionFolder};

use super::sessions_altered::field;
use super::*;

#[test]
fn a_level_and_a_script_of_format_1_read_as_plain_ron_reads_them() {
    let [level, script] = ["level-1.ron", "script-1.ron"]
        .map(|name| std::fs::read_to_string(sample("tests/samples").join(name)).unwrap());
    let plain_ron = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    assert_eq!(*Level::from_ron(&level).unwrap().plan(), plain_ron.from_str::<Plan>(&level).unwrap());
    assert_eq!(
        Script::read(&Source::new("script", &script)).unwrap(),
        Script::new(plain_ron.from_str(&script).unwrap())
    );
}

#[test]
fn a_tuning_that_names_every_number_item_and_boon_of_format_1_still_applies() {
    let source = Source::open(&sample("tests/samples/every-number-1.ron")).unwrap();
    let tuning = Tuning::of(Difficulty::Gentle).changed_by(&source).unwrap();
    assert_eq!(tuning.get::<Speed>(&TuningKey::named("flower.speed")), Speed::from_f64(20.0));
    assert_eq!(tuning.get::<Ticks>(&TuningKey::named("snare.hold")), Ticks::seconds(5));
    let built_in = woodlands_core::common::Content::built_in();
    assert_eq!((tuning.content.items.len(), tuning.content.boons.len()), (built_in.items.len(), built_in.boons.len()));
    assert_eq!(tuning.content.items[2].about, "Cuts what holds you, and hidden roots within 8 studs.");
}

#[test]
fn each_sample_session_is_taken_over_where_its_replay_stands() {
    let folder = tempfile::TempDir::new().unwrap();
    for session in SESSIONS.map(|path| Session::open(sample(path)).unwrap()) {
        let mut replay = session.replay().unwrap();
        // From a keyframe no tick is run again, so this holds under any rules.
        for ticks in (240..session.ticks()).step_by(240).take(12).chain([session.ticks()]) {
            let continued = Host::take_over(&session, ticks, &SessionFolder(folder.path().to_owned())).unwrap();
            replay.seek(ticks - 1).unwrap();
            assert!(continued.host.view_of(ME).unwrap() == replay.view(), "{} after {ticks}", session.name());
            let stored = session.keyframe_at_or_before(ticks).unwrap().unwrap().server;
            let [restored, stored] = [continued.host.server().snapshot(), stored].map(|it| it.to_cbor().unwrap());
            assert!(restored == stored, "{} after {ticks}", session.name());
        }
    }
}

/// The sample has a value for each name of extra state in format 2, which freezes those names and their shapes.
#[test]
fn all_extra_state_of_format_2_is_restored_whole() {
    #[derive(serde::Deserialize)]
    struct Sample {
        world: BTreeMap<String, Value>,
        entity: BTreeMap<String, Value>,
    }
    let text = std::fs::read_to_string(sample("tests/samples/extra-state-2.json")).unwrap();
    let Sample { mut world, mut entity } = serde_json::from_str(&text).unwrap();
    let leg = r#"chunks: [(rows: ["@==>"])]"#;
    let level = Level::from_ron(&format!(r#"(oil: 9, {leg}, ways: ["on"], legs: [(name: "on", {leg})])"#)).unwrap();
    let setup = Setup { together: true, ..Setup::new(&level, 0) };
    let as_stored = |server: Server| ciborium::from_reader(&server.snapshot().to_cbor().unwrap()[..]).unwrap();
    let mut stored: Value = as_stored(Server::new(&setup));

    // Format 1 has fields of its own for these three.
    let older = field(&mut stored, "world");
    *field(older, "sweeps") = world.remove("sweeps").unwrap();
    let player = field(&mut field(older, "players").as_array_mut().unwrap()[0], "player");
    *field(player, "givers") = entity.remove("givers").unwrap();
    let downed_until = entity.remove("downed_until").unwrap();
    *field(older, "enemies") =
        cbor!([{ "id" => 9, "kind" => "LostQuirkymal", "life" => {}, "downed_until" => downed_until }]).unwrap();
    *field(&mut stored, "own") = cbor!({ null => world, 0 => entity }).unwrap();

    let mut plain = Vec::new();
    ciborium::into_writer(&stored, &mut plain).unwrap();
    let restored = as_stored(Server::restore(&setup, Payload::from_cbor(&plain, 2).unwrap()).unwrap());
    assert!(contains_all(&restored, &stored), "{restored:?}");
}

/// It ignores the rules version, so raising that does not weaken it. A change of rules that alters a sample fails here.
#[test]
fn each_sample_session_runs_again_with_the_recorded_events() {
    for path in SESSIONS {
        let session = Session::open(sample(path)).unwrap();
        assert_eq!(Host::compare_with_rerun(&session).unwrap(), VerifyResult::Same, "{path}");
    }
}

#[test]
fn a_session_of_format_1_opens_replays_verifies_and_goes_on_in_a_new_file() {
    let home = tempfile::TempDir::new().unwrap();
    let old = std::fs::read(sample(SESSIONS[5])).unwrap();
    let folder = SessionFolder(home.path().to_owned());
    let path = home.path().join("old.session");
    std::fs::write(&path, &old).unwrap();
    let original = Session::open(&path).unwrap();
    assert_eq!((old[8], Host::compare_with_rerun(&original).unwrap()), (1, VerifyResult::Same));

    let mut game = Simulation::on(Host::resume(&path, &folder).unwrap().host);
    (0..300).for_each(|_| game.step(&[Look(N)]));
    game.host.save().unwrap();
    let new = Session::open(game.host.recording.path.as_ref().unwrap()).unwrap();
    assert!(std::fs::read(&path).unwrap() == old && std::fs::read(new.path()).unwrap()[8..12] == FORMAT.to_le_bytes());
    assert_eq!((new.ticks(), Host::compare_with_rerun(&new).unwrap()), (game.ticks(), VerifyResult::Same));
    assert!(game.ticks() > original.ticks() && FORMAT > 1);
    assert_ne!(folder.newest_unfinished(9).map(|it| it.name()), Some(original.name()));

    let [mut then, mut now] = [&original, &new].map(|session| session.replay().unwrap());
    for tick in (0..original.ticks()).step_by(37) {
        assert!(then.seek(tick).is_ok() && now.seek(tick).is_ok() && then.view() == now.view(), "tick {tick}");
    }
}

#[test]
fn the_sample_of_a_race_has_its_ghosts_and_the_split_at_its_first_fire() {
    let session = Session::open(sample(SESSIONS[10])).unwrap();
    let mut replay = session.replay().unwrap();
    replay.seek(u32::MAX).unwrap();
    let view = replay.view();
    let [escaped, fallen] = view.rivals() else { panic!("{:?}", view.rivals()) };
    assert_eq!((escaped.name.as_str(), escaped.outcome, escaped.fires.len()), ("Ghost 1", Some(Outcome::Escaped), 2));
    assert!(matches!(view.split_against(escaped), Split::Behind(Ticks(10..=13))));
    assert!(view.split_against(fallen) == Split::Further && fallen.grave_at(Ticks::seconds(13)).is_some());
    assert_eq!((session.info().player_name.as_str(), session.info().practice), ("Ada", true));
}

#[test]
fn the_sample_of_a_night_replays_and_goes_on_with_its_oil() {
    let home = tempfile::TempDir::new().unwrap();
    let folder = SessionFolder(home.path().to_owned());
    let path = home.path().join("night.session");
    std::fs::copy(sample(SESSIONS[7]), &path).unwrap();
    let session = Session::open(&path).unwrap();
    let mut replay = session.replay().unwrap();
    let mut met = Vec::new();
    for tick in (0..session.ticks()).step_by(30).chain([session.ticks() - 1]) {
        replay.seek(tick).unwrap();
        met.extend(replay.client().replica().creatures.iter().map(|it| it.kind));
    }
    for kind in [Moths, Listener, Owl, Echo, Tenant, Weaver, Fetch] {
        assert!(met.contains(&kind), "{kind:?}");
    }

    let mut game = Simulation::on(Host::resume(&path, &folder).unwrap().host);
    let view = game.view();
    let boons: Vec<_> = view.me().boons.iter().map(|&boon| &*view.tuning().boon(boon).name).collect();
    assert_eq!((&*view.current_leg().name, boons, view.is_shuttered()), ("ridge", vec!["kite", "red well"], true));
    assert!(view == replay.view());
    let oil = |game: &Simulation| game.server().world_facts().players[0].oil.unwrap();
    assert_near(oil(&game), 125.05);
    (0..30).for_each(|_| game.step(&[]));
    assert_near(oil(&game), 125.05);
    (0..30).for_each(|_| game.step(&[Shutter(false)]));
    assert_near(oil(&game), 123.65);
}
