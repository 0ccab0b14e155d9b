//! What someone new meets first: the title, the first lessons and a first death.

use super::*;
use crate::common::Difficulty;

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
        .with_progress(|it| it.meet([crate::common::EnemyKind::FlowerTrap]))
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
fn the_title_offers_the_next_level_of_the_campaign() {
    let mut player = Fixture::default().open(None);
    player.sees("level 1 of 18").with_progress(|progress| assert!(progress.add_time("the-long-stare", 900)));
    player.sees("level 2 of 18").click("Campaign").sees("The Tall Grass: time waits");
}

#[test]
fn the_title_remembers_its_difficulty_and_turn_mode() {
    let mut player = Fixture::default().open(None);
    player.press("down down right t");
    let settings = Settings::load(&player.folders().settings()).unwrap();
    assert_eq!((settings.difficulty, settings.turns), (Difficulty::Cruel, true));
    Fixture::with(settings).open(None).sees("in turns ← cruel →").sees("turn mode: on");
}

#[test]
fn a_game_that_was_taken_over_is_offered_as_practice() {
    let mut player = in_clearing(&[]);
    player.press("x").wait(2000).press("p").wait(400).click("Save and leave");
    player.reopen(StartScreen::Title).sees("Continue").sees_no("practice").click("Replays").press("enter").wait(500);
    player.press("t").sees("first key").press("x").wait(500).press("p").wait(400).click("Save and leave");
    // Two files that are written in one instant have no order.
    let is_first = |path: &_| !crate::session::Session::open(path).unwrap().info().practice;
    std::fs::remove_file(player.folders().sessions().paths().into_iter().find(is_first).unwrap()).unwrap();
    player.reopen(StartScreen::Title).sees("Continue practice");
}
