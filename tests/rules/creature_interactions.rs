//! What creatures do to each other, by a noise, a light or a blow.

use super::echo::followed;
use super::moths::with_moths_settled;
use super::*;

/// A lane with a Listener off it, 16 studs south of its middle.
fn lane_with_listener(middle: &str) -> Stage {
    lane(middle).listing("enemies: [Enemy(kind: Listener, at: (40, 9))]")
}

fn assert_rushes_to_the_middle(game: &mut Game) {
    game.until_state(Listener, Rushing);
    game.until(|game| game.enemy(Listener).at.to_studs() == (81.0, 3.0));
}

#[test]
fn a_listener_rushes_at_a_snatchers_thud() {
    let mut game = lane_with_listener("S").start();
    game.put(77.0, 3.0).wait(1).put(60.0, 3.0).until_state(TreeBranchSnatcher, Dropping);
    assert_eq!(game.state(Listener), Idle);
    assert_rushes_to_the_middle(&mut game);
}

#[test]
fn a_listener_rushes_at_a_cry() {
    assert_rushes_to_the_middle(lane_with_listener("Q").start().put(50.0, 3.0));
}

#[test]
fn a_giggle_drowns_a_walk_and_a_lethal_bush_eats_the_listener_that_it_draws() {
    for (lethal, fate) in [(true, true), (false, false)] {
        let enemies =
            format!("Enemy(kind: Listener, at: (40, 9)), Enemy(kind: GigglingBush, at: (40, 1), lethal: {lethal})");
        let mut game = lane("=").listing(&format!("enemies: [{enemies}]")).start();
        game.put(77.0, 3.0).wait(1).put(86.0, 19.0).act(&[Move(E)]);
        assert_rushes_to_the_middle(&mut game);
        assert_eq!((game.act(&[Stop]).wait(120).state(Listener) == Spent, game.me().health), (fate, 100));
    }
}

#[test]
fn a_listener_that_rushes_over_a_snare_is_held_by_it() {
    let mut game = lane("L====R").start();
    game.put(98.0, 3.0).act(&[Jump]).until_state(RootSnare, Holding);
    let held_at = game.enemy(Listener).at;
    assert_eq!((game.wait(120).enemy(Listener).at, game.me().health), (held_at, 100));
}

#[test]
fn of_two_listeners_at_one_noise_one_is_left() {
    let mut game = lane("L==============L").start();
    game.put(96.0, 9.0).act(&[Jump]).until_state(Listener, Harking);
    game.put(96.0, 35.0).wait(90);
    assert_eq!(game.all(Listener).iter().filter(|it| it.state == Spent).count(), 1);
}

#[test]
fn a_listener_hears_an_echos_steps_and_tears_it_apart() {
    let mut game = followed(&lane("E").listing("enemies: [Enemy(kind: Listener, at: (50, 6))]"));
    assert_eq!(game.state(Listener), Idle);
    assert!(game.until_state(Echo, Fading) < 120);
    assert_eq!((game.gap(Echo) > 20.0, game.me().health), (true, 100));
}

#[test]
fn the_path_monster_sweeps_an_echo_away() {
    let rows = [format!("@{0}E{0}>", "=".repeat(40)), format!("{:.>54}", "o")];
    let mut game = followed(&stage(&[&rows[0], &rows[1]]).with("sweeps: [Sweep(after: 1.0, from: Behind)]"));
    game.act(&[Interact]).until_state(Echo, Fading);
    assert!(game.enemy(Echo).at.distance(game.enemy(PathMonster).at).to_f64() <= 8.0);
}

#[test]
fn an_owl_takes_the_echo_of_a_player_who_stands_still() {
    let mut game = lane("E").listing("enemies: [Enemy(kind: Owl, at: (48, 3))]").start();
    game.put_by(Echo, 0.0).act(&[Move(E)]).until_state(Owl, Waking);
    game.wait(27).act(&[Stop]).until_state(Owl, Returning);
    assert_eq!((game.state(Echo), game.me().health), (Fading, 100));
}

#[test]
fn a_hoot_draws_a_listener_into_the_stare_which_leaves_it_deaf() {
    let mut game = lane("O").listing("enemies: [Enemy(kind: Listener, at: (40, 12))]").start();
    game.put(62.0, 3.0).until_state(Listener, Cooldown);
    assert_eq!(game.state(Owl), Returning);
    assert_eq!(game.until_state(Listener, Returning), 180);
}

#[test]
fn an_owl_takes_a_flower_that_is_let_move() {
    let mut game = lane("O").listing("enemies: [Enemy(kind: FlowerTrap, at: (43, 1))]").start();
    game.put(71.5, 3.0).until_state(Owl, Staring);
    game.act(&[Look(W)]).until_state(FlowerTrap, Cooldown);
    assert_eq!(game.me().health, 100);
}

#[test]
fn moths_leave_a_lantern_for_a_campfire_and_burn() {
    let mut game = with_moths_settled(&lane("m==================^"));
    game.act(&[Move(E)]).until_state(Moths, Following);
    assert!(!game.view().me().stance.safe);
    game.until_state(Moths, Fading);
    assert_eq!(game.enemy(Moths).at.to_studs(), (119.0, 3.0));
}

#[test]
fn moths_leave_a_lantern_for_fireflies() {
    let mut game = with_moths_settled(&lane("m").item("fireflies"));
    assert_eq!(game.act(&[Use(0)]).wait(3).state(Moths), Following);
    assert_near(game.view().lantern().lens().reach.to_f64(), 20.0);
}

#[test]
fn moths_leave_a_lantern_for_a_fetchs() {
    let mut game = with_moths_settled(&lane("m============X"));
    game.act(&[Move(E)]).until_state(Moths, Following);
    game.act(&[Stop]).until(|game| game.enemy(Moths).at.distance(game.enemy(Fetch).at).to_f64() < 1.0);
}

#[test]
fn an_owl_eats_the_moths_that_a_light_draws_through_its_stare() {
    let mut game = lane("m==O").start();
    game.act(&[Shutter(true)]).put_by(Moths, -13.0).until_state(Owl, Staring);
    game.act(&[Shutter(false)]).until_state(Moths, Fading);
    assert_eq!(game.me().health, 100);
}
