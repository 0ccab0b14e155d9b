//! The Owl.

use super::*;

/// The game in the first tick of a stare, with the player the given distance west of the Owl.
fn stared_at(stage: &Stage, gap: f64) -> Game {
    let mut game = stage.start();
    game.put_by(Owl, -gap).until_state(Owl, Staring);
    game
}

#[test]
fn it_wakes_within_22_studs_and_hoots_before_each_stare_until_it_is_alone() {
    assert_reach(22.0, |gap| lane("O").start().put_by(Owl, -gap).wait(1).state(Owl) == Waking);
    let mut game = stared_at(&lane("O"), 10.0);
    assert_eq!([Cooldown, Waking, Staring].map(|state| game.until_state(Owl, state)), [60, 75, 30]);
    assert_eq!(game.put(20.0, 3.0).until_state(Owl, Idle), 135);
    assert_eq!(game.me().health, 100);
}

#[test]
fn a_step_within_18_studs_of_its_stare_costs_25_however_far_one_runs() {
    assert_eq!(stared_at(&lane("O"), 18.5).act(&[Move(E)]).state(Owl), Staring);
    let mut game = stared_at(&lane("O"), 17.0);
    assert_eq!(game.act(&[Move(W), Sprint(true)]).state(Owl), Swooping);
    game.until_state(Owl, Cooldown);
    assert_eq!((game.me().health, game.enemy(Owl).at.to_studs()), (75, (81.0, 3.0)));
}

#[test]
fn turning_is_no_move_and_nor_is_a_step_between_stares() {
    let mut game = stared_at(&lane("O"), 10.0);
    for way in [N, W, S, E] {
        game.act(&[Look(way)]).wait(10);
    }
    game.until_state(Owl, Cooldown);
    assert_eq!(game.act(&[Move(E)]).wait(200).me().health, 100);
}

#[test]
fn a_trunk_hides_what_moves_behind_it() {
    for (between, health) in [('T', 100), ('~', 75)] {
        let mut game = stared_at(&stage(&["@==========>", &format!("......{between}..O")]), 14.0);
        assert_eq!(game.act(&[Move(E)]).wait(9).act(&[Stop]).wait(49).me().health, health, "{between}");
    }
}

#[test]
fn it_spares_one_who_is_held_and_misses_a_player_who_dives() {
    let mut held = stared_at(&lane("R====O"), 10.0);
    assert_eq!(held.act(&[Move(E)]).wait(50).state(Owl), Staring);

    let mut game = stared_at(&stage(&["@==========O==>", "...o"]), 17.0);
    game.act(&[Move(E)]).wait(3).act(&[Interact]).until_state(Owl, Returning);
    assert_eq!(game.me().health, 100);
}

#[test]
fn a_fair_sweep_waits_until_it_sleeps() {
    let rows = [format!("@==O{}>", "=".repeat(120)), "o.".repeat(60)];
    let mut game = stage(&[&rows[0], &rows[1]]).with("sweeps: [Sweep(after: 0.5, from: Ahead, fair: true)]").start();
    assert!(game.wait(300).put(70.0, 1.0).find(PathMonster).is_none());
    game.until(|game| game.find(PathMonster).is_some());
    assert_eq!(game.state(Owl), Idle);
}

#[test]
fn walking_into_a_wall_is_no_move() {
    let mut game = stage(&["....&.....", "@===&====>", "....&..O..", ".........."]).start();
    game.put(7.0, 3.0).act(&[Move(E)]).until_state(Owl, Staring);
    assert_eq!(game.until_state(Owl, Cooldown), 60);
    assert_eq!(game.me().health, 100);
}
