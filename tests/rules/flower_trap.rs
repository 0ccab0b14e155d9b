//! The Flower Trap: its chase, lunge and drag.

use super::*;

fn grabbed() -> Game {
    let mut game = lane("F").start();
    game.get_grabbed();
    game
}

fn progress(game: &Game) -> f64 {
    game.me().drag.unwrap().to_f64()
}

#[test]
fn a_flower_arms_unseen_within_sixteen_studs() {
    assert_reach(16.0, |gap| lane("F").start().put_by(FlowerTrap, gap).wait(1).state(FlowerTrap) == Arming);
}

#[test]
fn a_watched_flower_never_arms() {
    assert_eq!(lane("F").start().put_by(FlowerTrap, -2.0).wait(200).state(FlowerTrap), Idle);
}

#[test]
fn arming_takes_half_a_second_and_a_gaze_pauses_it() {
    assert_eq!(lane("F").start().put_by(FlowerTrap, 10.0).wait(1).until_state(FlowerTrap, Chasing), 15);
    let mut game = lane("F").start();
    game.put_by(FlowerTrap, 10.0).wait(11).act(&[Look(W)]).wait(60).act(&[Look(E)]);
    game.until(|game| !game.enemy(FlowerTrap).observed);
    assert_eq!(game.until_state(FlowerTrap, Chasing), 4, "ten ticks before the gaze, and one as it left");
}

#[test]
fn a_flower_chases_at_twenty_studs_a_second() {
    let mut game = lane("F").start();
    game.put_by(FlowerTrap, 15.0).until_state(FlowerTrap, Chasing);
    assert_near(game.speed_of(9, |game| game.enemy(FlowerTrap).at), 20.0);
}

#[test]
fn a_watched_flower_never_moves_whoever_watches() {
    let mut game = lane("F").for_two().start();
    game.put_by(FlowerTrap, 15.0).until_state(FlowerTrap, Chasing);
    let frozen = game.wait(3).enemy(FlowerTrap).at;
    assert_eq!(game.put_player(1, 65.0, 3.0).wait(90).enemy(FlowerTrap).at, frozen);
    assert_eq!(game.friend_will(Look(W)).act(&[Look(W)]).wait(90).enemy(FlowerTrap).at, frozen);
    assert_ne!(game.act(&[Look(E)]).wait(5).enemy(FlowerTrap).at, frozen);
}

#[test]
fn a_flower_finds_its_way_round_a_wall() {
    let mut game = stage(&["@==========>", "", ".....T", "...F.T", ".....T", "TTTTTTTTTTTT"]).start();
    assert!(game.put(15.0, 7.0).wait(70).me().drag.is_some());
}

#[test]
fn a_flower_never_leaves_its_chunk_and_rests_when_nobody_is_in_it() {
    let mut game = stage(&["F", "=====@===="]).chunk(&["", "==========>"]).start();
    game.until_state(FlowerTrap, Chasing);
    game.act(&[Move(E)]).until(|game| game.x() >= 20.0);
    assert_eq!(game.act(&[Stop]).wait(90).state(FlowerTrap), Idle);
    assert!(game.gap(FlowerTrap) < 6.0 && game.enemy(FlowerTrap).at.tile().col < 10 && game.me().health == 100);
}

#[test]
fn a_flower_lunges_for_twenty_after_eleven_unseen_ticks_within_three_studs() {
    for gap in [14.0, 14.3, 14.34, 15.0] {
        let mut game = lane("F").start();
        game.put_by(FlowerTrap, gap).wait(1).until(|game| game.gap(FlowerTrap) <= 3.0);
        assert_eq!(game.until_state(FlowerTrap, Attacking), 11, "from {gap}");
        assert_eq!((game.me().health, game.view().is_dragged()), (80, true));
    }
}

#[test]
fn turning_round_in_time_stops_the_lunge_and_starts_its_wait_afresh() {
    let mut game = lane("F").start();
    game.put_by(FlowerTrap, 15.0).wait(1).until(|game| game.gap(FlowerTrap) <= 3.0);
    assert_eq!(game.wait(10).act(&[Look(W)]).wait(90).me().health, 100);
    game.act(&[Look(E)]).until(|game| !game.enemy(FlowerTrap).observed);
    assert_eq!(game.until_state(FlowerTrap, Attacking) + 1, 11);
}

#[test]
fn hiding_is_no_help_against_a_flower() {
    let mut game = lane("F===o").start();
    assert!(game.put(89.0, 3.0).wait(1).me().stance.hiding);
    assert!(game.wait(40).me().drag.is_some());
}

#[test]
fn a_flower_drags_its_catch_home_at_three_studs_and_four_health_a_second() {
    let mut game = grabbed();
    game.act(&[Move(E), Look(W)]).wait(59);
    assert_near(game.x(), 90.0);
    assert_eq!(game.me().health, 72);
    assert!(!game.enemy(FlowerTrap).observed && game.sees(FlowerTrap));
}

#[test]
fn another_players_gaze_stops_the_dragging() {
    let mut game = lane("F").for_two().start();
    let before = game.get_grabbed().put_player(1, 80.0, 3.0).wait(1).me();
    assert_eq!((game.wait(60).me().at, game.me().health), (before.at, before.health));
}

#[test]
fn a_struggle_adds_a_tenth_which_drains_at_fifteen_hundredths_a_second() {
    let mut game = grabbed();
    assert!((progress(game.act(&[Struggle])) - 0.095).abs() < 1e-4);
    assert!((progress(game.wait(10)) - 0.045).abs() < 1e-4);
    assert!(progress(game.wait(20)).abs() < 1e-9);
}

#[test]
fn the_server_counts_fifteen_struggles_a_second_however_many_it_is_sent() {
    let mut game = grabbed();
    for _ in 0..12 {
        (0..10).for_each(|_| game.forge(Command::Act(Struggle)));
        game.wait(1);
    }
    assert_eq!(game.ticks_of(|event| matches!(event, SyncEvent::DragProgress { .. })).len(), 6);
    assert_near(progress(&game), 0.6 - 12.0 * 0.005);
}

#[test]
fn at_full_progress_the_player_is_free_and_the_flower_cools_down_for_five_seconds() {
    let mut game = grabbed();
    game.act(&[Move(E), Look(N)]);
    assert_eq!((1..99).find(|_| game.act(&[Struggle]).me().drag.is_none()), Some(21), "eleven struggles");
    assert_eq!(game.state(FlowerTrap), Cooldown);
    assert_near(game.speed(), 10.0);
    assert_eq!(game.view().gaze().direction(), N, "what was asked meanwhile applies on release");
    assert_eq!(game.until_state(FlowerTrap, Idle) + 1, 150);
}

#[test]
fn no_other_flower_lunges_for_a_second_after_an_escape() {
    let mut game = lane("FF").start();
    game.get_grabbed();
    (0..99).find(|_| game.act(&[Struggle]).me().drag.is_none()).unwrap();
    // The drag took them past the second flower, so it is put behind them again.
    assert_eq!(game.put(96.5, 3.0).until(|game| game.me().drag.is_some()), 30);
}

#[test]
fn a_neutral_flower_never_attacks() {
    let mut game = lane("f").start();
    assert_eq!((game.put_by(FlowerTrap, 2.0).wait(300).state(FlowerTrap), game.me().health), (Idle, 100));
}
