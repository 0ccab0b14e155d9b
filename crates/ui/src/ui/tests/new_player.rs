//! What someone new meets first: the title, the first night and a first death.

use woodlands_core::common::{Difficulty, EnemyKind};
use woodlands_game::client::EncounterResult;

use super::*;

#[test]
fn a_lock_that_ends_by_distance_releases_the_gaze() {
    let mut player = in_clearing(&[(11, 7, 'f')]);
    player.press("tab").wait(100).sees("r look ahead").hold("d", KEYBOARDS[0], 2000);
    assert_eq!(player.gaze(), "←");
    player.hold("d", KEYBOARDS[0], 2400).wait(200).sees_no("r look ahead");
    assert_eq!(player.gaze(), "→");
}

#[test]
fn the_lock_key_says_when_there_is_nothing_to_lock_on() {
    let mut player = in_clearing(&[(4, 9, 'f')]);
    player.press("tab").wait(100).sees("Nothing in your light").wait(2500).sees_no("Nothing in your light");
    player.press("tab left").wait(100).press("tab").wait(100).sees_no("Nothing in your light");
}

#[test]
fn dread_shows_only_where_a_watcher_can_come() {
    let trail = format!("@{}>", "=".repeat(30));
    let grass = ".".repeat(32);
    for (more, placed, shows) in [("", "", true), ("watcher: false", "", false), ("watcher: false", "W", true)] {
        let wall = "T".repeat(32);
        let pen = format!("{placed:T>32}");
        let rows = [&trail, &grass, &grass, &grass, &wall, &pen].map(String::as_str);
        let mut player = Fixture::default().open(Some(&level(&rows, more)));
        player.hold("s", KEYBOARDS[0], 1000).wait(3500);
        assert_eq!(player.shows("DREAD"), shows, "{}", player.text());
        assert!(!placed.is_empty() || player.shows("something has noticed") == shows, "{}", player.text());
    }
}

#[test]
fn help_says_that_a_log_does_not_stop_a_flower() {
    Fixture::default()
        .open(None)
        .with_progress(|it| assert!(it.bestiary.learn(EnemyKind::FlowerTrap, EncounterResult::Hurt).is_some()))
        .press("?")
        .sees("a log won't stop it.");
}

#[test]
fn the_last_seconds_of_a_slow_death_begin_before_the_grab_and_hurry_through_the_drag() {
    let mut player = in_clearing(&[(4, 9, 'F')]);
    player.press("x").wait_for("You died").wait_for("Your last seconds").sees("(✿)");
    let began = player.now;
    player.wait_for("}✹{").wait_until(|player| !player.shows("Your last seconds"));
    assert!(player.now < began + Duration::from_secs(10), "the drag alone took 20 seconds");
}

#[test]
fn a_new_players_first_key_starts_the_first_night() {
    for key in ["enter", "space", "d", "x"] {
        Fixture::default().open(None).sees("› The first night").press(key).sees("The First Night: time waits");
    }
}

#[test]
fn the_first_night_can_be_skipped_before_it_and_during_it() {
    for key in ["down", "esc"] {
        Fixture::default().open(None).press(key).sees("› The night").press("x enter").sees("Into the night");
    }
    let mut player = Fixture::default().open(None);
    player.press("enter x").wait(100).press("p").click("Skip to the night").sees("time waits").sees("Night ");
    player.sees_no("First Night").press("p").sees("Paused").sees_no("Skip");
}

#[test]
fn the_first_night_leads_on_to_the_night() {
    let mut player = Fixture::default().run(Origin::first_night(), &["@==>"]);
    player.press("D").wait_for("Escaped").sees("enter the night").wait(400).press("enter").sees("Night ");
    player.reopen(StartScreen::Title).sees("› The night").sees_no("first night");
}

#[test]
fn a_player_with_old_progress_is_not_sent_to_the_first_night() {
    for sample in ["progress-1.ron", "progress-2.ron", "progress-3.ron", "progress-own-level-1.ron"] {
        let mut player = Fixture::default().open(None);
        let samples = woodlands_fixtures::sample("tests/samples");
        std::fs::copy(samples.join(sample), player.folders().progress()).unwrap();
        player.reopen(StartScreen::Title).sees_no("first night").press("x").sees("› The night");
    }
}

#[test]
fn the_way_into_a_night_remembers_its_difficulty_and_turn_mode() {
    let mut player = Fixture::default().open(None);
    player.click("The night").press("tab t");
    let settings = Settings::load(&player.folders().settings()).unwrap();
    assert_eq!((settings.difficulty, settings.turns), (Difficulty::Cruel, true));
    Fixture::with(settings).open(None).sees("turn mode: on").click("The night").sees("›cruel").sees("›in turns");
}

#[test]
fn a_game_that_was_taken_over_is_offered_as_practice() {
    let mut player = in_clearing(&[]);
    player.press("x").wait(2000).press("p").wait(400).click("Save and leave");
    player.reopen(StartScreen::Title).sees("Continue").sees_no("practice").goes_to("Replays").press("enter").wait(500);
    player.press("t").sees("first key").press("x").wait(500).press("p").wait(400).click("Save and leave");
    // Two files that are written in one instant have no order.
    let is_first = |path: &_| !woodlands_session::session::Session::open(path).unwrap().info().practice;
    std::fs::remove_file(player.folders().sessions().paths().into_iter().find(is_first).unwrap()).unwrap();
    player.reopen(StartScreen::Title).sees("Continue practice");
}
