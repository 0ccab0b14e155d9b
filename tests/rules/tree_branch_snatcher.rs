//! The Tree Branch Snatcher.

use super::*;

fn woken(stage: &Stage) -> Game {
    let mut game = stage.start();
    game.put_by(TreeBranchSnatcher, -5.0).wait(1);
    game
}

#[test]
fn a_snatcher_wakes_within_five_studs() {
    assert_reach(5.0, |gap| {
        lane("S").start().put_by(TreeBranchSnatcher, gap).wait(1).state(TreeBranchSnatcher) == Charging
    });
}

#[test]
fn it_charges_for_9_ticks_drops_for_15_returns_for_45_and_rests_for_60() {
    let mut game = woken(&lane("S"));
    let times = [Dropping, Returning, Cooldown, Idle].map(|state| game.until_state(TreeBranchSnatcher, state));
    assert_eq!(times, [9, 15, 45, 60]);
    assert_eq!(game.enemy(TreeBranchSnatcher).at.to_studs(), (81.0, 3.0));
}

#[test]
fn it_hits_within_six_studs() {
    assert_reach(6.0, |gap| woken(&lane("S")).put_by(TreeBranchSnatcher, gap).wait(24).me().health < 100);
}

#[test]
fn on_landing_it_hits_everyone_for_twenty_five_and_knocks_them_back() {
    let mut game = woken(&lane("S").for_two());
    assert_eq!(game.put_player(1, 83.0, 3.0).wait(23).me().health, 100);
    assert_eq!((game.wait(1).me().health, game.player(1).health), (75, 75));
    assert_near(game.wait(20).x(), 76.0 - 5.4);
    assert_near(game.player(1).at.to_studs().0, 83.0 + 5.4);
}

#[test]
fn a_sprint_gets_through_and_a_walk_or_a_jump_does_not() {
    let health = |action| lane("S").start().put(75.0, 3.0).act(&[Move(E), action]).wait(60).me().health;
    assert_eq!([Sprint(true), Sprint(false), Jump].map(health), [100, 75, 75]);
}

#[test]
fn it_can_be_baited_and_walked_under() {
    let mut game = woken(&lane("S"));
    game.act(&[Move(W)]).wait(6).act(&[Stop]).until_state(TreeBranchSnatcher, Returning);
    assert_eq!(game.act(&[Move(E)]).wait(150).me().health, 100);
}

#[test]
fn it_shows_where_it_is_lit_and_from_the_charge_on_in_the_dark_too() {
    let sees = |east| lane("S").start().put_by(TreeBranchSnatcher, east).wait(1).sees(TreeBranchSnatcher);
    assert_eq!([-15.0, 6.0, 5.0].map(sees), [true, false, true]);
}
