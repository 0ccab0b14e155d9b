//! Tests that the settings and progress files of every released format load without loss.

use woodlands_core::common::{Difficulty, EnemyKind, LanternKind, Loadout};
use woodlands_core::grid::{Direction, Tile};
use woodlands_core::level::{Level, Origin};
use woodlands_fixtures::sample;
use woodlands_game::client::EncounterResult;
use woodlands_game::protocol::RoadPosition;

use super::{Control, Fate, Key, NightStats, PagePlace, Preset, Progress, Score, Settings};

#[test]
fn settings_of_format_1_open_with_every_value() {
    let keys = vec![
        (Control::Walk(Direction::N), Key::Char('i')),
        (Control::Stop, Key::Char(' ')),
        (Control::Look(Direction::W), Key::Home),
        (Control::Release, Key::End),
        (Control::LockOn, Key::PageUp),
        (Control::Jump, Key::Enter),
        (Control::Interact, Key::Tab),
        (Control::Item(2), Key::Char('é')),
        (Control::Pause, Key::Backspace),
        (Control::Help, Key::Delete),
    ];
    let expected = Settings {
        speed: 80,
        hold_to_struggle: true,
        walk_on: true,
        flicker: false,
        colour_blind: true,
        mouse: false,
        preset: Preset::Azerty,
        keys,
        ..Settings::default()
    };
    assert_eq!(Settings::load(&sample("tests/samples/settings-1.ron")).unwrap(), expected);
}

#[test]
fn progress_of_format_1_opens_with_every_value() {
    let blank = Score { date: "2026-12-25".into(), ..Score::default() };
    let escape = Score {
        score: 7393,
        seed: 20_261_225,
        difficulty: Difficulty::Cruel,
        daily: true,
        ticks: 17_700,
        saved: 5,
        ..blank.clone()
    };
    let killer = Some(EnemyKind::Watcher);
    let session = Some("2026-12-25-102437-run-7".into());
    let mut expected = Progress::default();
    expected.add_time("tutorial", 574);
    expected.add_run(escape);
    expected.add_run(Score { score: 51, seed: 7, turns: true, ticks: 945, killer, session, ..blank });
    expected.bestiary.mark_understood(EnemyKind::FlowerTrap);
    expected.bestiary.mark_understood(EnemyKind::Watcher);
    expected.earned.add(5, None);
    assert_eq!(Progress::load(&sample("tests/samples/progress-1.ron")).unwrap(), expected);
}

#[test]
fn progress_of_format_1_keeps_the_time_of_a_users_own_level() {
    let progress = Progress::load(&sample("tests/samples/progress-own-level-1.ron")).unwrap();
    let session = woodlands_session::session::Session::open(sample("tests/samples/own-level-1.session")).unwrap();
    let best = |path: &str| progress.best_time(&Origin::File(path.into()).key_of(&session.setup().unwrap().level));
    assert_eq!(["/tmp/woods/levels/short-cut.ron", "moved/short-cut.ron"].map(best), [Some(34); 2]);
    assert_eq!((progress.best_time("short-cut.ron"), progress.best_time("other.ron#0")), (None, None));
}

#[test]
fn progress_of_format_1_knows_a_level_by_its_checksum() {
    let progress = Progress::load(&sample("tests/samples/progress-checksum-1.ron")).unwrap();
    let level = Level::load(sample("tests/samples/level-1.ron")).unwrap();
    assert_eq!(progress.best_time(&Origin::File("renamed.ron".into()).key_of(&level)), Some(412));
}

#[test]
fn progress_of_format_1_is_written_as_format_4_with_nothing_lost() {
    let home = tempfile::tempdir().unwrap();
    let old = sample("tests/samples/progress-1.ron");
    let path = home.path().join("progress.ron");
    std::fs::copy(&old, &path).unwrap();
    Progress::update(&path, |_| ()).unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().contains("format: 4"));
    assert_eq!(Progress::load(&path).unwrap(), Progress::load(&old).unwrap());
}

#[test]
fn progress_of_format_2_opens_with_every_value() {
    let mut expected = Progress::default();
    let outfit = Some(Loadout { lantern: LanternKind::Candle, depth: 1 });
    let date = "2026-12-29".into();
    let ran_dry = true;
    expected.add_run(Score { score: 2140, seed: 7, date, ticks: 9000, saved: 2, ran_dry, outfit, ..Score::default() });
    expected.bestiary.mark_understood(EnemyKind::Watcher);
    for outcome in [EncounterResult::Survived, EncounterResult::Outwitted, EncounterResult::Killed] {
        expected.bestiary.learn(EnemyKind::Owl, outcome);
    }
    expected.earned.add(6, Some(NightStats { depth: 0, has_escaped: true, legs_unhurt: 2, oil: 31 }));
    assert_eq!(Progress::load(&sample("tests/samples/progress-2.ron")).unwrap(), expected);
}

#[test]
fn progress_of_format_3_opens_with_every_value() {
    let id = woodlands_game::protocol::GameId { started: 1_798_761_600, nonce: 7 };
    let mut expected = Progress::default();
    expected.games.counted.push(id);
    expected.games.first_tries.push((20_270_101, id));
    assert_eq!(Progress::load(&sample("tests/samples/progress-3.ron")).unwrap(), expected);
}

#[test]
fn progress_of_format_4_opens_with_every_value() {
    let game = woodlands_game::protocol::GameId { started: 1_798_761_600, nonce: 7 };
    let earlier = woodlands_game::protocol::GameId::default();
    let killer = Some(EnemyKind::Owl);
    let night = Score { score: 612, seed: 7, slowed: true, ticks: 5400, saved: 1, killer, ..Score::default() };
    let mut expected = Progress::default();
    expected.add_run(Score { date: "2027-01-01".into(), outfit: Some(Loadout::default()), ..night });
    let story = &mut expected.story;
    story.pick_up_page(PagePlace { game, leg: 1, at: Tile::new(40, 12) });
    story.heard = vec![3_141_592_653];
    story.last_met = Some((game, 0));
    story.end_night(earlier, Fate::Killed(EnemyKind::Owl), RoadPosition { leg: 3, percent: 10 }, 0);
    story.end_night(game, Fate::Killed(EnemyKind::Owl), RoadPosition { leg: 1, percent: 62 }, 1);
    story.has_seen_kneeling = true;
    assert_eq!(Progress::load(&sample("tests/samples/progress-4.ron")).unwrap(), expected);
}
