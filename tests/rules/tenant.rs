//! The Tenant.

use super::*;

/// A Tenant's log at (81, 5), followed by the given number of empty logs, 20 studs apart.
pub(super) fn logs(empty: usize) -> Stage {
    let trail = format!("@{}>", "=".repeat(118));
    let verge = format!("{}N{}", ".".repeat(40), ".........o".repeat(empty));
    stage(&["", &trail, &verge, "", "", "", "", "", ""])
}

#[test]
fn its_eyes_show_only_while_its_log_is_lit() {
    let mut game = logs(1).start();
    assert!(game.put(65.0, 5.0).wait(1).sees(Tenant));
    assert!(!game.act(&[Look(W)]).sees(Tenant));
    assert!(!game.put(77.0, 5.0).act(&[Look(E), Shutter(true)]).wait(90).sees(Tenant));
}

#[test]
fn whoever_gets_in_is_bitten_once_after_a_warning_and_then_has_the_log() {
    let mut game = logs(1).start();
    assert_eq!(game.put(79.0, 3.0).act(&[Look(W), Interact]).state(Tenant), Biting);
    assert!(game.sees(Tenant));
    assert_eq!(game.until(|game| game.me().health < 100), 18);
    assert_eq!(game.state(Tenant), Fleeing);
    assert_eq!((game.wait(200).me().health, game.me().stance.hiding), (80, true));
    assert_eq!((game.state(Tenant), game.enemy(Tenant).at.to_studs()), (Idle, (101.0, 5.0)));
}

#[test]
fn a_player_who_gets_out_three_tenths_of_a_second_later_is_not_bitten() {
    let mut game = logs(1).start();
    game.put(79.0, 3.0).act(&[Look(W), Interact]).wait(9).act(&[Move(N)]).wait(60);
    assert_eq!((game.me().health, game.state(Tenant)), (100, Idle));
}

#[test]
fn a_second_of_light_within_ten_studs_sends_it_off() {
    assert_reach(10.0, |gap| logs(1).start().put_by(Tenant, -gap).wait(40).state(Tenant) == Fleeing);
    assert_eq!(logs(1).start().put_by(Tenant, -8.0).wait(1).until_state(Tenant, Fleeing), 30);
}

#[test]
fn light_adds_up_over_a_glance_away_but_not_over_a_long_one() {
    let rest_after = |away| {
        let mut game = logs(1).start();
        game.put_by(Tenant, -8.0).wait(21).act(&[Look(W)]).wait(away).act(&[Look(E)]).until_state(Tenant, Fleeing)
    };
    assert!(rest_after(15) < 12 && rest_after(60) == 30);
}

#[test]
fn walking_by_does_not_stir_it_out() {
    let mut game = logs(1).start();
    game.put(61.0, 3.0).act(&[Move(E)]).wait(120);
    assert_eq!((game.state(Tenant), game.enemy(Tenant).at.to_studs()), (Idle, (81.0, 5.0)));
}

#[test]
fn with_no_other_log_it_leaves_for_good() {
    let mut game = logs(0).start();
    game.put_by(Tenant, -8.0).until_state(Tenant, Fleeing);
    assert!(game.wait(61).find(Tenant).is_none());
}

#[test]
fn it_turns_back_from_a_log_that_a_player_has_reached_first() {
    let mut game = logs(1).start();
    game.put_by(Tenant, -8.0).until_state(Tenant, Fleeing);
    game.put(101.0, 5.0).until_state(Tenant, Idle);
    assert_eq!((game.enemy(Tenant).at.to_studs(), game.me().health), ((81.0, 5.0), 100));
}

#[test]
fn it_does_not_move_in_during_a_howl() {
    let stage = logs(0).chunk(&["o"]).listing("at: (47, 9)").with("sweeps: [Sweep(after: 1, from: Ahead)]");
    let mut game = stage.start();
    game.put(81.0, 13.0).act(&[Look(N)]).until_state(Tenant, Fleeing);
    game.until(|game| {
        assert_eq!(game.state(Tenant), Fleeing);
        game.find(PathMonster).is_some_and(|it| it.at.to_studs().0 < 40.0)
    });
    game.until_state(Tenant, Idle);
    assert_eq!(game.enemy(Tenant).at.to_studs(), (95.0, 19.0));
}

#[test]
fn a_fair_sweep_comes_for_a_log_that_has_one_and_the_arrow_points_there() {
    let mut game = logs(0).with("sweeps: [Sweep(from: Ahead, fair: true)]").start();
    game.put(67.0, 3.0).until_state(PathMonster, Warning);
    assert_eq!(game.view().refuge(), Some((81.0, 5.0)));
}

#[test]
fn it_bites_nobody_who_is_held_or_by_a_fire() {
    let mut snared = logs(1).listing("enemies: [Enemy(kind: RootSnare, at: (40, 3))]").start();
    assert_eq!(snared.put(81.0, 5.0).wait(150).me().health, 100);
    assert_eq!(snared.wait(30).me().health, 80);
    let mut warm = stage(&["@==^==>", "...N..."]).start();
    assert_eq!(warm.put_by(Tenant, 0.0).wait(90).me().health, 100);
}
