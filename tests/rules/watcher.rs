//! The Watcher, and the dread that wakes it.

use super::*;

/// A player who has stood 12 studs off the trail until the Watcher came.
fn hunted(middle: &str) -> Game {
    let mut game = lane(middle).watched().start();
    game.put(121.0, 15.0).until(|game| game.find(Watcher).is_some());
    game
}

#[test]
fn dread_fills_in_six_seconds_off_the_path_and_drains_in_twelve_on_it() {
    let mut game = lane("").start();
    assert_eq!(game.put(41.0, 15.0).until(|game| game.view().dread() >= 1.0), 180);
    assert_eq!(game.wait(60).find(Watcher), None, "this level has none");
    assert_near(game.put(41.0, 3.0).wait(180).view().dread(), 0.5);
    assert_eq!((game.wait(176).view().me().vitals.dread, game.wait(1).view().me().vitals.dread), (1, 0));
}

#[test]
fn full_dread_spawns_one_watcher_on_the_trail_forty_studs_off() {
    let mut game = lane("").watched().for_two().start();
    game.put(121.0, 15.0).put_player(1, 161.0, 15.0);
    assert_eq!(game.until(|game| game.find(Watcher).is_some()), 180);
    let watcher = game.enemy(Watcher);
    assert_eq!((watcher.at.to_studs(), watcher.state, watcher.observed), ((81.0, 3.0), Following, false));
    assert_eq!(game.wait(30).all(Watcher).len(), 1);
    assert!(game.sees(Watcher), "its eyes shine");
}

#[test]
fn it_follows_the_trail_and_then_pursues_from_twenty_studs_all_at_fourteen_studs_a_second() {
    let mut game = hunted("");
    assert_near(game.speed_of(30, |game| game.enemy(Watcher).at), 14.0);
    game.until(|game| game.gap(Watcher) <= 20.0);
    assert_eq!((game.state(Watcher), game.enemy(Watcher).at.tile().row), (Following, 1));
    assert_eq!(game.wait(1).state(Watcher), Pursuing);
    assert_near(game.speed_of(15, |game| game.enemy(Watcher).at), 14.0);
}

#[test]
fn close_is_twenty_studs() {
    assert_reach(20.0, |gap| {
        let mut game = hunted("");
        game.put(81.0 + gap * 0.8, 3.0 + gap * 0.6).wait(1).state(Watcher) == Pursuing
    });
}

#[test]
fn it_leaves_the_trail_at_the_nearest_node_for_a_target_further_out() {
    let mut game = hunted("");
    game.put(121.0, 35.0).until_state(Watcher, Pursuing);
    assert_eq!(game.enemy(Watcher).at.to_studs(), (121.0, 3.0));
}

#[test]
fn its_touch_kills_within_two_studs() {
    let mut game = hunted("");
    game.until(|game| game.gap(Watcher) <= 2.0 || game.killer().is_some());
    assert!(game.killer() == Some(Watcher) && game.gap(Watcher) > 2.0 - 14.0 / 30.0 && game.gap(Watcher) <= 2.0);
}

#[test]
fn stepping_back_on_the_path_ends_the_pursuit_and_it_keeps_twelve_studs() {
    let mut game = hunted("");
    game.until_state(Watcher, Pursuing);
    assert_eq!(game.wait(15).put(121.0, 3.0).wait(1).state(Watcher), Following);
    assert!((12.0..12.5).contains(&game.wait(90).gap(Watcher)), "{}", game.gap(Watcher));
    assert!((11.5..13.0).contains(&game.act(&[Move(W)]).wait(60).gap(Watcher)));
    assert!((11.5..13.0).contains(&game.act(&[Move(E)]).wait(60).gap(Watcher)));
    assert_eq!(game.me().health, 100);
}

#[test]
fn it_pursues_only_after_two_seconds_off_the_path() {
    let mut game = hunted("");
    assert_eq!(game.put(121.0, 3.0).wait(120).put(121.0, 9.0).until_state(Watcher, Pursuing), 60);
}

#[test]
fn it_spares_the_hidden() {
    let mut game = stage(&["@=====W=====>", "", "", "......o"]).start();
    game.put(13.0, 7.0).wait(300);
    assert_eq!((game.me().health, game.state(Watcher)), (100, Following));
    assert_eq!(game.put(15.0, 7.0).wait(120).killer(), Some(Watcher));
}

#[test]
fn dread_and_the_watcher_wait_for_a_held_player() {
    let mut game = lane("W").listing("enemies: [Enemy(kind: RootSnare, at: (40, 8))]").start();
    game.put(81.0, 13.0).until_state(Watcher, Pursuing);
    let watcher = game.put(81.0, 17.0).wait(1).enemy(Watcher).at;
    let dread = game.view().me().vitals.dread;
    assert_eq!((game.wait(149).enemy(Watcher).at, game.view().me().vitals.dread), (watcher, dread));
    assert_eq!(game.wait(60).killer(), Some(Watcher));
}

#[test]
fn it_despawns_when_its_target_reaches_a_safe_zone() {
    let mut game = hunted(&format!("{}^", "=".repeat(40)));
    assert!(game.put(152.9, 3.0).wait(30).find(Watcher).is_some());
    assert!(game.put(153.0, 3.0).wait(1).find(Watcher).is_none() && !game.has_heard_of(Watcher));
}

#[test]
fn it_never_enters_a_safe_zone_that_lies_between() {
    let mut game = lane("W=========^").start();
    game.put(131.0, 9.0);
    let fire = Point::from_studs(101.0, 3.0);
    let nearest = (0..300).map(|_| game.wait(1).enemy(Watcher).at.distance(fire)).min().unwrap().to_f64();
    assert!(nearest > 8.0 && nearest < 12.0, "{nearest}");
    assert_eq!(game.killer(), Some(Watcher), "it goes round");
}

#[test]
fn a_placed_watcher_patrols_until_a_player_is_off_the_path() {
    let mut game = lane("").listing("enemies: [Enemy(kind: Watcher, at: (9, 1), patrol: [(12, 1), (9, 1)])]").start();
    assert_near(game.speed_of(15, |game| game.enemy(Watcher).at), 5.0);
    let columns: Vec<_> = (0..90).map(|_| game.wait(1).enemy(Watcher).at.tile().col).collect();
    assert!(columns[15..].contains(&12) && columns[45..].contains(&9) && game.state(Watcher) == Idle);
    assert_eq!(game.put(1.0, 7.0).wait(1).state(Watcher), Following);
}

#[test]
fn a_chunk_can_wake_it_without_dread() {
    assert_eq!(lane("").listing("wakes_watcher: true").start().state(Watcher), Following);
}
