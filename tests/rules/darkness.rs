//! Walking without light: night vision, dread and the Watcher.

use super::*;

#[test]
fn after_two_seconds_twice_as_much_ground_shows() {
    let mut game = lane("").start();
    game.act(&[Shutter(true)]).put(81.0, 21.0);
    let shows = |game: &Game, studs: i32| game.view().ground(40 + studs / 2, 10).is_some();
    assert!(shows(game.wait(1), 4) && !shows(&game, 6));
    assert_eq!(1 + game.until(|game| shows(game, 10)), 60);
    assert!(!shows(&game, 12));
}

#[test]
fn adjusted_eyes_make_out_cracked_earth_falling_leaves_and_a_stalker_all_round_but_no_flower() {
    let shown = [("R", RootSnare, true), ("S", TreeBranchSnatcher, true), ("K", Stalker, true)];
    for (letter, kind, shows) in shown.into_iter().chain([("f", FlowerTrap, false)]) {
        let mut game = lane(letter).start();
        game.act(&[Shutter(true)]).put_by(kind, 8.0);
        assert!(!game.wait(50).sees(kind), "{kind:?}");
        assert_eq!(game.wait(10).sees(kind), shows, "{kind:?}");
        assert!(!game.enemy(kind).observed);
    }
}

#[test]
fn after_eight_seconds_dread_fills_on_the_path_in_twenty_four_and_light_drains_it() {
    let mut game = lane("").start();
    assert_eq!(game.act(&[Shutter(true)]).wait(239).view().me().vitals.dread, 0);
    assert!(game.until(|game| game.view().me().vitals.dread == 100).abs_diff(720) <= 5);
    assert_eq!(game.act(&[Shutter(false)]).wait(179).view().me().vitals.dread, 50);
}

#[test]
fn the_dark_brings_no_dread_by_a_fire() {
    let mut game = lane("^").start();
    assert_eq!(game.put(81.0, 3.0).act(&[Shutter(true)]).wait(400).view().me().vitals.dread, 0);
}

/// Stands in the dark at `y` until the Watcher has woken and stopped coming closer.
fn stalked_in_the_dark(middle: &str, y: f64) -> Game {
    let mut game = lane(middle).watched().start();
    game.put(81.0, y).act(&[Shutter(true)]).until_state(Watcher, Following);
    game.until(|game| game.gap(Watcher) < 12.5);
    game
}

#[test]
fn the_watcher_creeps_up_on_a_player_who_stays_in_the_dark_and_takes_them_on_the_trail_or_the_verge() {
    for y in [3.0, 5.9] {
        let mut game = stalked_in_the_dark("", y);
        assert!((5.5..8.5).contains(&game.wait(150).gap(Watcher)), "{}", game.gap(Watcher));
        assert!((100..180).contains(&game.until(|game| game.me().health == 0)));
        assert_eq!(game.killer(), Some(Watcher));
    }
}

#[test]
fn light_drives_it_back_and_a_flick_does_not() {
    let mut game = stalked_in_the_dark("", 3.0);
    game.until(|game| game.gap(Watcher) < 5.0);
    assert!(game.act(&[Shutter(false)]).act(&[Shutter(true)]).wait(10).gap(Watcher) < 5.5);
    assert!(game.act(&[Shutter(false)]).wait(90).gap(Watcher) > 11.0);
    assert_eq!(game.wait(300).me().health, 100);
}

#[test]
fn it_does_not_creep_up_on_a_player_who_hides() {
    assert_eq!(stalked_in_the_dark("o", 3.0).wait(600).me().health, 100);
}

/// A game in which the player woke the Watcher by leaving the path, and is now back on it.
fn followed_on_the_path(stage: &Stage) -> Game {
    let mut game = stage.start();
    game.put(61.0, 21.0).until_state(Watcher, Following);
    game.put(61.0, 3.0);
    game
}

#[test]
fn light_that_costs_oil_drives_the_watcher_off_once_it_has_followed_for_eight_seconds() {
    let stay = followed_on_the_path(&lane("W").with("oil: 100")).until(|game| game.find(Watcher).is_none());
    assert!((240..=241).contains(&stay), "{stay}");
    assert_eq!(followed_on_the_path(&lane("W")).wait(600).state(Watcher), Following);
}

#[test]
fn it_is_not_driven_off_while_the_lantern_is_shut_or_any_dread_is_left() {
    let mut game = followed_on_the_path(&lane("W").with("oil: 100"));
    assert_eq!(game.wait(200).act(&[Shutter(true)]).wait(100).state(Watcher), Following);
    assert!(game.act(&[Shutter(false)]).wait(1).find(Watcher).is_none());

    let mut game = lane("").with("oil: 100").watched().start();
    game.put(81.0, 21.0).until_state(Watcher, Following);
    assert_eq!(game.put(81.0, 3.0).wait(330).state(Watcher), Following);
    assert!(game.until(|game| game.find(Watcher).is_none()) < 40);
    assert_eq!(game.view().me().vitals.dread, 0);
}

#[test]
fn where_there_is_oil_it_wakes_64_studs_off_if_the_trail_is_that_long() {
    let wakes_at = |stage: Stage, x: f64| {
        let mut game = stage.watched().start();
        game.put(x, 21.0).until(|game| game.find(Watcher).is_some());
        (game.enemy(Watcher).at.to_studs().0 - x).abs()
    };
    let mut rows = [""; 20];
    rows[1] = "@=========================================>";
    assert!((63.0..67.0).contains(&wakes_at(lane("").with("oil: 100"), 121.0)));
    assert!((39.0..43.0).contains(&wakes_at(lane(""), 121.0)));
    assert!((39.0..43.0).contains(&wakes_at(stage(&rows).with("oil: 100"), 45.0)));
}

#[test]
fn no_light_drives_it_out_of_a_chunk_that_wakes_it() {
    let mut game = lane("").listing("wakes_watcher: true").with("oil: 100").start();
    game.put(81.0, 3.0).until_state(Watcher, Following);
    let first = game.enemy(Watcher).id;
    assert_eq!(game.wait(600).enemy(Watcher).id, first);
}

#[test]
fn where_there_is_oil_dread_waits_for_a_player_who_hides_off_the_path_from_a_howl() {
    let dread_after = |rules: &str, x| {
        let trail = format!("@{}>", "=".repeat(80));
        let mut game = stage(&["", &trail, "", "", "", "..........o"]).with(rules).start();
        game.put(x, 11.0).wait(60).view().me().vitals.dread
    };
    let howl = "sweeps: [Sweep(after: 0, from: Ahead)]";
    let in_the_log = 21.0;
    let beside_it = 25.0;
    let howl_and_oil = format!("oil: 100, {howl}");
    assert!(dread_after(&howl_and_oil, in_the_log) <= 1);
    for (rules, x) in [(howl_and_oil.as_str(), beside_it), (howl, in_the_log), ("oil: 100", in_the_log)] {
        assert_eq!(dread_after(rules, x), 33, "{rules}");
    }
}
