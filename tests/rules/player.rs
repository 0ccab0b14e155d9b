//! The player's movement, gaze and health.

use woodlands_core::grid::Direction;

use super::*;

#[test]
fn a_player_starts_whole_in_the_middle_of_the_start_looking_east() {
    let game = stage(&["", "..@==>"]).start();
    assert_eq!((game.view().position(), game.view().health()), ((5.0, 3.0), 100));
    assert_eq!(game.view().gaze().direction(), E);
}

#[test]
fn a_walk_is_ten_studs_a_second_in_all_eight_directions() {
    for direction in Direction::ALL {
        assert_near(lane("").start().put(41.0, 21.0).act(&[Move(direction)]).speed(), 10.0);
    }
}

#[test]
fn a_walk_goes_on_until_it_is_stopped() {
    assert_near(lane("").start().act(&[Move(E)]).wait(29).act(&[Stop]).wait(30).x(), 11.0);
}

#[test]
fn walking_more_than_a_right_angle_from_the_gaze_is_at_seventy_percent() {
    let speed = |look, walk| lane("").start().put(41.0, 21.0).act(&[look, Move(walk)]).speed();
    assert_near(speed(Look(E), W), 7.0);
    assert_near(speed(Look(E), N), 10.0);
    assert_near(speed(Look(NE), NW), 10.0);
    assert_near(speed(LookAt(61.0, 22.0), N), 7.0);
}

#[test]
fn a_sprint_is_sixteen_studs_a_second_for_three_seconds_and_then_waits_for_a_third_of_the_breath() {
    let mut game = lane("").start();
    game.sim.act(ME, Move(E));
    game.sim.act(ME, Sprint(true));
    let speeds: Vec<_> = (0..151).map(|_| (game.speed() * 10.0).round() as u32).collect();
    assert_eq!(speeds, [vec![160; 90], vec![100; 60], vec![160]].concat());
}

#[test]
fn breath_returns_in_six_seconds() {
    let mut game = lane("").start();
    game.act(&[Move(E), Sprint(true)]).until(|game| game.me().stance.winded);
    assert_eq!(game.act(&[Stop]).until(|game| game.view().me().vitals.breath == 100) + 1, 180);
}

#[test]
fn a_jump_is_33_ticks_in_the_air_and_9_before_the_next() {
    let mut game = lane("").start();
    let airborne: Vec<_> = (0..43).map(|_| game.act(&[Jump]).me().stance.airborne).collect();
    assert_eq!(airborne, [vec![true; 33], vec![false; 9], vec![true]].concat());
}

#[test]
fn trees_rocks_and_water_stop_a_walk_and_a_jump() {
    for wall in ["TTTTT", "#####", "~~~~~"] {
        let mut game = stage(&["@===>", wall, ""]).start();
        assert_eq!(game.act(&[Move(S), Jump]).wait(40).me().at.tile().row, 0, "{wall}");
    }
}

#[test]
fn a_player_slides_along_a_wall() {
    let mut game = stage(&["@========>", "TTTTTTTTTT"]).start();
    assert_near(game.act(&[Move(SE)]).wait(10).speed(), 7.07);
}

#[test]
fn a_player_rounds_a_trunk_instead_of_sticking() {
    let mut game = stage(&["@===========>", "", "...T", ""]).start();
    assert!(game.put(1.0, 5.0).act(&[Move(E)]).wait(40).x() > 10.0);
}

#[test]
fn interact_dives_into_a_log_or_a_bush_within_four_studs_and_stops_there() {
    for cover in ["o", "*"] {
        assert_reach(4.0, |gap| lane(cover).start().put(81.0 - gap, 3.0).act(&[Interact]).me().stance.hiding);
        assert_near(lane(cover).start().put(77.0, 3.0).act(&[Move(E)]).act(&[Interact]).wait(9).x(), 81.0);
    }
}

#[test]
fn nobody_dives_through_a_wall() {
    assert!(!stage(&["@====>", "TTTTTT", "o"]).start().act(&[Interact]).me().stance.hiding);
}

#[test]
fn a_hidden_player_can_still_look() {
    let mut game = lane("f==o").start();
    game.put(87.0, 3.0).act(&[Look(W)]);
    assert!(game.me().stance.hiding && game.enemy(FlowerTrap).observed);
}

#[test]
fn the_gaze_follows_the_walk_until_it_is_aimed_and_again_once_released() {
    let mut game = lane("").start();
    let gazes = [Move(S), Look(W), Move(E), LookAhead].map(|action| game.act(&[action]).view().gaze().direction());
    assert_eq!(gazes, [S, W, W, E]);
}

#[test]
fn the_path_is_the_trail_its_verge_and_the_safe_zones() {
    let is_on_path = |middle, y| lane(middle).start().put(81.0, y).wait(1).me().stance.on_path;
    assert!(is_on_path("", 5.99) && !is_on_path("", 6.0));
    assert_reach(8.0, |gap| is_on_path("^", 3.0 + gap));
}

#[test]
fn a_campfire_is_safe_for_eight_studs() {
    assert_reach(8.0, |gap| lane("^").start().put(81.0 - gap, 3.0).wait(1).me().stance.safe);
}

#[test]
fn nothing_harms_holds_or_controls_a_player_in_a_safe_zone() {
    let rows = ["..FSK", "@^R=====>", "..."];
    let stage = stage(&rows).listing("enemies: [Enemy(kind: GigglingBush, at: (2, 2), lethal: true)]");
    let mut game = stage.with("sweeps: [Sweep(from: Ahead)]").start();
    game.put(5.0, 3.0);
    for tick in 0..300 {
        let me = game.act(&[Look(if tick < 150 { E } else { W })]).me();
        assert_eq!((me.health, me.snared, me.drag, me.mind), (100, false, None, 0));
    }
}

#[test]
fn a_campfire_heals_thirty_once() {
    let mut game = lane("S==========^").start();
    assert_eq!(game.get_hurt().get_hurt().put(103.0, 3.0).wait(1).me().health, 80);
    assert_eq!(game.put(1.0, 3.0).wait(1).put(103.0, 3.0).wait(1).me().health, 80);
}

#[test]
fn death_ends_the_run() {
    let mut game = lane("S").start();
    game.get_hurt().get_hurt().get_hurt().put_by(TreeBranchSnatcher, 1.0).wait(30);
    assert_eq!((game.sim.outcome(), game.killer()), (Some(Outcome::Died), Some(TreeBranchSnatcher)));
    let ticks = game.sim.ticks();
    game.sim.step(&[Move(E)]);
    assert_eq!(game.sim.ticks(), ticks);
}

#[test]
fn the_score_comes_from_distance_health_and_the_escape() {
    let mut game = stage(&["@=========>"]).start();
    let ending = game.act(&[Move(E)]).wait(60).view().me().ending.unwrap();
    assert_eq!((ending.outcome, ending.score), (Outcome::Escaped, 20 + 500 + 1000));
}

#[test]
fn a_game_for_two_lasts_until_both_are_out() {
    let mut game = stage(&["@==>"]).for_two().start();
    assert_eq!(game.act(&[Move(E)]).wait(30).sim.outcome(), None);
    assert_eq!(game.friend_will(Move(E)).wait(30).sim.outcome(), Some(Outcome::Escaped));
}
