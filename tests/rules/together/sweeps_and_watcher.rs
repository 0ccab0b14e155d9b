//! Logs, sweeps, the Watcher and dread, for a party.

use super::*;

/// Five chunks of 40 studs, and a campfire at x = 21. A fair sweep from behind waits for the fourth.
fn swept(verge: &str, players: usize) -> Game {
    let trail = "====================";
    let rows = |index| match index {
        0 => ["", "@=========^=========", ""],
        3 => ["", trail, verge],
        4 => ["", "===================>", ""],
        _ => ["", trail, ""],
    };
    let chunks = (0..5).fold(Stage::default(), |stage, index| stage.chunk(&rows(index)));
    chunks.with("sweeps: [Sweep(chunk: 3, from: Behind, fair: true)]").party(players).start()
}

#[test]
fn a_hollow_log_holds_two_and_those_who_came_first_keep_their_places() {
    let mut game = lane("o").party(3).start();
    let hiding = |game: &Game| [0, 1, 2].map(|it| game.player(it).stance.hiding);
    game.put_player(1, 81.0, 3.0).put_player(2, 81.0, 3.0).wait(1).put(78.0, 3.0).wait(1);
    assert_eq!((game.view().dive_target(), game.act(&[Interact]).x()), (None, 78.0));
    assert_eq!(hiding(game.put(81.0, 3.0).wait(5)), [false, true, true]);
    assert_eq!(hiding(game.put_player(2, 90.0, 3.0).wait(2)), [true, true, false]);
}

#[test]
fn a_fair_sweep_waits_until_every_standing_player_has_a_place() {
    let comes = |verge, places: &[f64]| {
        let mut game = swept(verge, places.len());
        for (player, &x) in places.iter().enumerate() {
            game.put_player(player, x, 3.0);
        }
        game.wait(12).find(PathMonster).is_some()
    };
    assert!(comes("..........o", &[139.0, 143.0]));
    assert!(!comes("..........o", &[139.0, 61.0]));
    assert!(!comes("..........o", &[139.0, 141.0, 143.0]));
    assert!(comes("..........o....o", &[139.0, 141.0, 143.0]));
}

#[test]
fn each_is_shown_a_log_with_room_and_the_sweep_passes_them_all() {
    let mut game = swept("..........o....o", 3);
    game.put(137.0, 3.0).put_player(1, 141.0, 3.0).put_player(2, 143.0, 3.0).until_state(PathMonster, Warning);
    let refuges = [0, 1, 2].map(|it| game.view_of(it).refuge().unwrap());
    assert_eq!(refuges, [(151.0, 5.0), (141.0, 5.0), (141.0, 5.0)]);
    for (player, (x, y)) in refuges.into_iter().enumerate() {
        game.put_player(player, x, y);
    }
    game.until(|game| game.enemy(PathMonster).at.to_studs().0 > 160.0);
    assert_eq!([0, 1, 2].map(|it| game.player(it).health), [100; 3]);
}

#[test]
fn a_player_who_rests_by_a_campfire_keeps_no_fair_sweep_from_the_others() {
    let mut game = swept("..........o", 2);
    game.put_player(1, 21.0, 3.0).put(141.0, 3.0).wait(12);
    assert_near(game.enemy(PathMonster).at.to_studs().0, 61.0);
}

#[test]
fn a_fair_sweep_is_kept_for_a_party_that_is_all_by_a_campfire() {
    let mut game = swept("..........o", 2);
    game.put(141.0, 3.0).put_player(1, 61.0, 3.0).wait(12).put(21.0, 3.0).put_player(1, 21.0, 3.0).wait(12);
    assert_eq!(game.find(PathMonster), None);
    assert!(game.put(141.0, 3.0).wait(12).find(PathMonster).is_some());
}

/// The first player lies in a log off the path at x = 121, and has woken the Watcher.
fn kept_busy() -> Game {
    let trail = format!("@{}>", "=".repeat(200));
    let log = format!("{}o", ".".repeat(60));
    let mut game = stage(&["", &trail, "", "", "", "", "", &log, ""]).watched().party(2).start();
    game.put(121.0, 15.0).put_player(1, 141.0, 3.0).until_state(Watcher, Following);
    assert_eq!(game.wait(90).enemy(Watcher).target, Some(ME));
    game
}

#[test]
fn the_watcher_leaves_one_in_a_log_for_a_friend_in_the_open() {
    let mut game = kept_busy();
    assert_eq!(game.put_player(1, 141.0, 15.0).wait(1).enemy(Watcher).target, Some(FRIEND));
    game.until(|game| game.status(1) == Status::Downed);
    assert_eq!(game.me().health, 100);
}

#[test]
fn a_friend_who_roams_far_off_is_hunted_once_their_dread_is_full() {
    let mut game = kept_busy();
    assert!(game.put_player(1, 341.0, 15.0).until(|game| game.status(1) == Status::Downed) < 330);
}

#[test]
fn of_two_in_the_open_it_hunts_the_one_who_has_been_there_longer() {
    let mut game = kept_busy();
    game.put_player(1, 161.0, 15.0).wait(5).put(125.0, 15.0);
    assert_eq!(game.wait(10).enemy(Watcher).target, Some(FRIEND));
    assert_eq!(game.put_player(1, 161.0, 3.0).wait(1).enemy(Watcher).target, Some(ME));
}

#[test]
fn dread_fills_in_thirty_seconds_for_one_more_than_sixty_studs_from_every_friend() {
    let apart = |gap: f64| {
        let mut game = lane("").watched().party(2).start();
        game.put(1.0 + gap, 3.0);
        game
    };
    assert_reach(60.0, |gap| apart(gap).wait(30).view().dread() <= 0.0);
    assert_eq!(apart(61.0).until(|game| game.find(Watcher).is_some()), 900);
}

#[test]
fn nobody_is_lonely_by_a_fire_with_one_friend_near_or_as_the_last_in_the_woods() {
    let dread = |players, friend_at: f64, x: f64| {
        let mut game = lane("^").party(players).start();
        game.put_player(1, friend_at, 3.0).put(x, 3.0).wait(60).view().me().vitals.dread
    };
    assert_eq!([dread(2, 1.0, 81.0), dread(3, 150.0, 121.0), dread(2, 239.0, 121.0)], [0; 3]);
    assert_eq!(dread(2, 1.0, 121.0), 6);
}
