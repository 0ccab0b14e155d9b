//! The Root Snare.

use super::*;

#[test]
fn a_snare_triggers_within_three_studs() {
    assert_reach(3.0, |gap| lane("R").start().put_by(RootSnare, gap).wait(1).me().snared);
}

#[test]
fn a_jump_clears_a_snare_unless_it_lands_on_it() {
    let is_caught = |from| lane("R").start().put(from, 3.0).act(&[Move(E), Jump]).wait(60).me().snared;
    assert!(!is_caught(76.0) && is_caught(70.0));
}

#[test]
fn the_burst_lasts_six_ticks() {
    let mut game = lane("R").start();
    assert_eq!(game.put_by(RootSnare, 1.0).wait(1).state(RootSnare), Bursting);
    assert_eq!(game.until_state(RootSnare, Holding), 6);
}

#[test]
fn a_snared_player_stands_still_for_five_seconds_but_can_look() {
    let mut game = lane("R").start();
    game.put_by(RootSnare, -2.0).wait(1).act(&[Move(E), Sprint(true), Jump, Look(N)]);
    assert_eq!((game.view().gaze().direction(), game.me().stance.airborne), (N, false));
    assert_eq!(game.until(|game| game.x() > 79.0), 150);
}

#[test]
fn each_snare_triggers_once() {
    let mut game = lane("R").for_two().start();
    game.put_by(RootSnare, 0.0).wait(1).put_player(1, 81.0, 3.0).until_state(RootSnare, Spent);
    assert!((0..200).all(|_| !game.wait(1).me().snared && !game.player(1).snared));
}

#[test]
fn beyond_five_studs_the_tether_pulls_back() {
    assert_reach(5.0, |gap| {
        let mut game = lane("R").start();
        game.put_by(RootSnare, 0.0).wait(1).put_by(RootSnare, gap).wait(20).gap(RootSnare) > 4.0
    });
}

#[test]
fn the_tether_cancels_a_knock_back() {
    let mut game = lane("SR").start();
    game.put(85.0, 3.0);
    let gaps: Vec<_> = (0..60).map(|_| game.wait(1).gap(RootSnare)).collect();
    assert!(gaps.iter().any(|&gap| gap > 4.0) && gaps.iter().all(|&gap| gap <= 5.0) && gaps[59] <= 3.0, "{gaps:?}");
}

#[test]
fn the_tether_stops_a_flowers_dragging() {
    let mut game = lane("F=======R").start();
    game.put(95.0, 3.0).wait(110);
    let before = game.me();
    assert!(before.snared && before.drag.is_some() && game.gap(RootSnare) <= 5.0);
    assert_eq!((game.wait(30).me().at, game.me().health), (before.at, before.health));
}

#[test]
fn cracked_earth_shows_in_the_cone_within_ten_studs() {
    assert_reach(10.0, |gap| lane("R").start().put_by(RootSnare, -gap).wait(1).sees(RootSnare));
    assert!(!lane("R").start().put_by(RootSnare, 4.0).wait(1).sees(RootSnare));
}

#[test]
fn a_neutral_snare_is_visible_and_never_triggers() {
    let mut game = lane("r").start();
    assert!(game.put_by(RootSnare, -20.0).wait(1).sees(RootSnare));
    assert!(!game.put_by(RootSnare, 0.0).wait(30).me().snared);
    assert_eq!(game.state(RootSnare), Idle);
}

#[test]
fn the_tether_reels_in_at_ten_studs_a_second() {
    assert_near(lane("R").start().put_by(RootSnare, 0.0).wait(1).put_by(RootSnare, 6.0).speed(), 10.0);
}
