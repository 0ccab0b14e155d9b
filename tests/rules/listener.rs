//! The Listener, and the noises that it hears.

use super::*;

/// Whether a Listener hears a player who does this and is then the given distance west of it.
fn is_heard(ground: &str, actions: &[Action], gap: f64) -> bool {
    let mut game = stage(&[&ground.repeat(40), "@==================================L===>"]).start();
    // The tree line keeps them where they are put.
    game.put(1.0, 0.601).act(actions).wait(1);
    let x = 71.0 - (gap * gap - 2.399 * 2.399).sqrt();
    let y = 0.601;
    game.put(x, y).wait(1).state(Listener) == Harking
}

#[track_caller]
fn assert_carries(studs: f64, ground: &str, actions: &[Action]) {
    assert!(is_heard(ground, actions, studs - 0.8), "it does not carry {studs} studs");
    assert!(!is_heard(ground, actions, studs + 0.8), "it carries beyond {studs} studs");
}

#[test]
fn it_hears_a_walk_from_8_studs_tall_grass_from_10_and_a_sprint_from_24() {
    assert_carries(8.0, ".", &[Move(E)]);
    assert_carries(10.0, ",", &[Move(E)]);
    assert_carries(24.0, ".", &[Move(E), Sprint(true)]);
    assert_carries(24.0, ".", &[Move(E), Look(W), Sprint(true)]);
}

#[test]
fn it_hears_no_backward_walk_and_nobody_who_stands() {
    for (ground, actions) in [(".", &[Move(E), Look(W)][..]), (",", &[Move(E), Look(NW)]), (".", &[Sprint(true)])] {
        assert!(!is_heard(ground, actions, 4.0), "{actions:?}");
    }
}

#[test]
fn a_jump_is_silent_until_it_lands_and_then_is_heard_from_18_studs() {
    assert_reach(18.0, |gap| {
        let mut game = lane("L").start();
        assert_eq!(game.put_by(Listener, -gap).act(&[Jump]).wait(32).state(Listener), Idle);
        game.wait(1).state(Listener) == Harking
    });
}

#[test]
fn it_harks_rushes_to_the_noise_sniffs_and_goes_home() {
    let mut game = lane("L").start();
    game.put(66.0, 3.0).act(&[Jump]).until_state(Listener, Harking);
    assert_eq!(game.put(60.0, 30.0).until_state(Listener, Rushing), 18);
    assert_near(game.speed_of(10, |game| game.enemy(Listener).at), 18.0);
    game.until_state(Listener, Sniffing);
    assert_eq!(game.enemy(Listener).at.to_studs(), (66.0, 3.0));
    assert_eq!(game.until_state(Listener, Returning), 60);
    game.until_state(Listener, Idle);
    assert_eq!((game.enemy(Listener).at.to_studs(), game.me().health), ((81.0, 3.0), 100));
}

#[test]
fn whoever_walks_on_or_stops_where_they_were_heard_loses_30_once() {
    for then in [Move(E), Stop] {
        let mut game = lane("L").start();
        game.put(65.0, 7.0).act(&[Move(E)]).until_state(Listener, Harking);
        game.wait(9).act(&[then]).until_state(Listener, Cooldown);
        assert_eq!(game.act(&[Move(E)]).wait(120).me().health, 70, "{then:?}");
    }
}

#[test]
fn turning_away_a_third_of_a_second_after_it_harks_is_in_time() {
    for (y, away) in [(3.0, W), (7.0, SW), (9.0, S)] {
        let mut game = lane("L").start();
        game.put(65.0, y).act(&[Move(E)]).until_state(Listener, Harking);
        assert_eq!(game.wait(9).act(&[Move(away)]).wait(90).me().health, 100, "{away:?}");
    }
}

#[test]
fn creeping_into_it_is_felt_with_the_same_warning() {
    let mut game = lane("L").start();
    game.put(70.0, 3.0).act(&[Move(E), Look(W)]).until_state(Listener, Harking);
    assert!(game.gap(Listener) <= 2.5);
    assert_eq!(game.act(&[Stop]).until(|game| game.me().health < 100), 18);
}

#[test]
fn it_spares_the_hidden_and_the_held_and_hears_nothing_by_a_fire() {
    let mut hidden = stage(&["@====================L=====>", "..............o"]).start();
    hidden.put(29.0, 3.0).act(&[Jump]).until_state(Listener, Sniffing);
    assert!(hidden.gap(Listener) < 1.0 && hidden.me().health == 100);

    let mut held = lane("R=======L").start();
    held.put_by(RootSnare, 0.0).until_state(Listener, Sniffing);
    assert!(held.gap(Listener) < 1.0 && held.me().health == 100);

    let mut resting = lane("^=======L").start();
    assert_eq!(resting.put(86.0, 3.0).act(&[Jump]).wait(60).state(Listener), Idle);
}

#[test]
fn its_breath_shows_it_from_16_studs_in_the_dark() {
    assert_reach(16.0, |gap| lane("L").start().act(&[Shutter(true)]).put_by(Listener, gap).wait(1).sees(Listener));
}

#[test]
fn rain_hides_a_walk_and_dry_leaves_betray_a_backward_one() {
    for (weather, gaze, carries) in [("Rain", E, 3.2), ("DryLeaves", W, 3.0)] {
        for (beyond, state) in [(-0.1, Harking), (0.1, Idle)] {
            let mut game = lane("L").listing(&format!("weather: {weather}")).start();
            game.act(&[Move(E), Look(gaze)]).put(80.8, 3.0 + carries + beyond).wait(1);
            assert_eq!(game.state(Listener), state, "{weather}");
            assert!((game.view().picture().hearing_ring().0.to_f64() - carries).abs() < 0.01, "{weather}");
        }
    }
}

#[test]
fn its_ring_is_as_wide_as_the_next_step_carries() {
    let mut game = lane("L").start();
    let mut ring = |actions: &[Action]| {
        let (radius, is_quiet) = game.act(actions).view().picture().hearing_ring();
        (radius.to_f64(), is_quiet)
    };
    let rings = [&[][..], &[Move(E), Look(W)], &[Sprint(true)], &[Jump]].map(&mut ring);
    assert_eq!(rings, [(8.0, false), (8.0, true), (24.0, false), (18.0, false)]);
}

#[test]
fn walking_into_a_wall_makes_no_footstep() {
    let mut game = lane("L").start();
    game.put(11.0, 1.0).act(&[Move(N)]).wait(10);
    let (_, y) = game.me().at.to_studs();
    assert_eq!(game.put(75.0, y).act(&[Sprint(true)]).wait(20).state(Listener), Idle);
    assert_eq!(game.act(&[Move(W)]).state(Listener), Harking);
}
