//! The Moths.

use super::*;

/// A game in which the Moths have just settled on the player's lantern.
pub(super) fn with_moths_settled(stage: &Stage) -> Game {
    let mut game = stage.start();
    game.put_by(Moths, -10.0).until_state(Moths, Clinging);
    game
}

fn reach(game: &mut Game) -> f64 {
    game.wait(2).view().lantern().lens().reach.to_f64()
}

#[test]
fn an_open_lantern_draws_them_from_14_studs_whichever_way_it_faces() {
    assert_reach(14.0, |gap| lane("m").start().put_by(Moths, gap).wait(1).state(Moths) == Swarming);
    let mut game = lane("m").start();
    assert_near(game.put_by(Moths, 14.0).wait(1).speed_of(10, |game| game.enemy(Moths).at), 12.0);
}

#[test]
fn a_shut_lantern_passes_through_them_and_one_opened_among_them_has_a_warning() {
    let mut game = lane("m").start();
    assert_eq!(game.act(&[Shutter(true)]).put_by(Moths, 0.0).wait(60).state(Moths), Idle);
    assert_eq!(game.act(&[Shutter(false)]).until_state(Moths, Clinging), 18);
}

#[test]
fn they_cut_its_reach_to_6_studs_and_triple_its_thirst_however_many_they_are() {
    let mut game = with_moths_settled(&lane("mm").with("oil: 100"));
    assert_near(reach(game.wait(15)), 6.0);
    let oil = game.view().oil().unwrap();
    assert_eq!(oil - game.act(&[Move(E)]).wait(299).view().oil().unwrap(), 12);
    assert_eq!((game.state(Moths), game.me().health), (Clinging, 100));
}

#[test]
fn they_take_6_oil_as_they_settle_and_never_health() {
    for (oil, left) in [(50, 44), (3, 0)] {
        let mut game = with_moths_settled(&lane("m").with(&format!("oil: {oil}")));
        assert_eq!((game.wait(1).view().oil(), game.me().health), (Some(left), 100));
    }
}

#[test]
fn a_second_of_dark_turns_them_away_before_they_settle() {
    let mut game = lane("m").with("oil: 50").start();
    game.put_by(Moths, -8.0).wait(9);
    assert_eq!(game.act(&[Shutter(true)]).until_state(Moths, Scattering), 29);
    assert_eq!(game.view().oil(), Some(50));
}

#[test]
fn a_second_of_dark_sheds_them_and_a_blink_does_not() {
    let mut game = with_moths_settled(&lane("m"));
    assert_eq!(game.act(&[Shutter(true)]).wait(25).act(&[Shutter(false)]).wait(30).state(Moths), Clinging);
    assert_eq!(game.act(&[Shutter(true)]).until_state(Moths, Scattering), 29);
    assert_near(reach(game.act(&[Shutter(false)])), 20.0);
    game.put(20.0, 3.0).until_state(Moths, Idle);
    assert_eq!(game.enemy(Moths).at.to_studs(), (81.0, 3.0));
}

#[test]
fn two_seconds_of_sprinting_on_end_shed_them() {
    let mut game = with_moths_settled(&lane("m"));
    game.act(&[Move(E), Sprint(true)]).wait(25).act(&[Sprint(false)]).wait(30);
    assert_eq!(game.act(&[Sprint(true)]).until_state(Moths, Scattering), 59);
}

#[test]
fn they_wait_for_a_player_who_is_held() {
    let mut game = lane("R====m").start();
    assert_eq!(game.put_by(RootSnare, 0.0).wait(140).state(Moths), Swarming);
    game.until(|game| !game.me().snared);
    assert!(game.until_state(Moths, Clinging) >= 15);
}
