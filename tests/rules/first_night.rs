//! The built-in level that a new player begins with.

use woodlands_core::common::Ground;
use woodlands_core::grid::Tile;
use woodlands_core::level::BuiltIn;

use super::*;

fn first_night() -> Game {
    let setup = Setup::new(&Level::built_in(BuiltIn::FIRST_NIGHT).unwrap(), 1);
    let mut game = Game { sim: simulation_with_history(setup), audit: Audit::default(), heard: Vec::new() };
    game.wait(2);
    game
}

/// Steps along the trail at a walk, with the lantern ahead, until the condition holds.
#[track_caller]
fn walk_until(game: &mut Game, is_so: impl Fn(&Game) -> bool) {
    for _ in 0..900 {
        if is_so(game) {
            game.act(&[Stop]);
            return;
        }
        let (_, y) = game.me().at.to_studs();
        let rise = game.view().next_waypoint().to_studs().1 - y;
        game.act(&[Move(match () {
            () if rise > 1.5 => SE,
            () if rise < -1.5 => NE,
            () => E,
        })]);
    }
    panic!("it never happened, and the player is at {}", game.x());
}

fn has_said(game: &Game, words: &str) -> bool {
    !game.ticks_of(|event| matches!(event, SyncEvent::Narrated { text } if text.contains(words))).is_empty()
}

#[test]
fn within_thirty_seconds_a_flower_is_nearer_each_time_the_player_turns() {
    let mut game = first_night();
    walk_until(game.wait(90), |game| has_said(game, "behind you"));
    let mut gaps = Vec::new();
    for _ in 0..3 {
        game.wait(45).act(&[Look(W)]).wait(45);
        assert!(game.sees(FlowerTrap));
        gaps.push(game.gap(FlowerTrap));
        game.act(&[Look(E)]);
    }
    assert!(gaps[0] > gaps[1] + 3.0 && gaps[1] > gaps[2] + 3.0, "{gaps:?}");
    assert!(game.sim.ticks() < 30 * 30 && game.me().health == 100);
    walk_until(&mut game, |game| game.x() > 170.0);
    assert_eq!(game.me().health, 100);
}

#[test]
fn the_trail_behind_is_gone_and_then_the_way_on_opens() {
    let mut game = first_night();
    let ground = |game: &Game, col| game.view().ground_at(Tile::new(col, 10));
    walk_until(game.put(701.0, 21.0), |game| has_said(game, "The trail ends"));
    assert_eq!([364, 379].map(|col| ground(game.wait(5), col)), [Some(Ground::Trail), Some(Ground::Tree)]);
    game.act(&[Move(W)]).wait(150);
    assert!(ground(&game, 364) == Some(Ground::Tree) && game.x() > 729.0);
    walk_until(&mut game, |game| game.x() > 770.0);
}

#[test]
fn a_player_who_only_pushes_on_is_told_again_what_to_do() {
    let mut game = first_night();
    walk_until(&mut game, |game| has_said(game, "still behind you"));
    walk_until(game.put(701.0, 21.0), |game| has_said(game, "Go back the way you came"));
}

#[test]
fn the_way_on_opens_for_a_player_who_turns_straight_round() {
    let mut game = first_night();
    walk_until(game.put(701.0, 21.0), |game| has_said(game, "The trail ends"));
    game.act(&[Move(W)]).until(|game| has_said(game, "You came this way"));
    // Nobody reacts sooner.
    game.wait(6);
    walk_until(&mut game, |game| game.x() > 770.0);
    assert!(!has_said(&game, "Go back the way you came"));
}

#[test]
fn a_death_goes_back_to_the_last_fire() {
    let mut game = first_night();
    walk_until(game.put(437.0, 21.0), |game| game.view().howl().is_some());
    game.put(561.0, 23.0).until(|game| game.sim.server().has_gone_back());
    assert_eq!((game.sim.outcome(), game.view().story().went_back.unwrap().0), (None, Some(PathMonster)));
    assert!(game.view().me().stance.safe && (440.0..470.0).contains(&game.x()), "{}", game.x());
}

#[test]
fn it_ends_with_the_watcher_in_sight_whether_or_not_the_player_turns() {
    for gaze in [W, E] {
        let mut game = first_night();
        walk_until(game.put(1213.0, 21.0), |game| has_said(game, "never ahead"));
        game.act(&[Look(gaze)]).until(|game| game.sim.outcome().is_some());
        assert_eq!(game.sim.outcome(), Some(Outcome::Escaped));
        assert!(game.view().props_near(12).iter().any(|it| it.art == "watcher" && it.is_on && it.is_seen));
    }
}
