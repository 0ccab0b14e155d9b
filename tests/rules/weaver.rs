//! The Weaver, and its thread.

use super::*;

/// A thread across a lane at x = 81, from y = 1 to y = 25, with its Weaver at `row`.
pub(super) fn thread(middle: &str, row: i32, more: &str) -> Stage {
    lane(middle)
        .listing(&format!("enemies: [Enemy(kind: Weaver, at: (40, {row}), patrol: [(40, 0), (40, 12)]), {more}]"))
}

impl Game {
    /// Walks into the thread from the west.
    pub(super) fn get_caught(&mut self, how: &[Action]) -> &mut Self {
        self.put(77.0, 3.0).act(&[Move(E)]).act(how).until(|game| game.me().drag.is_some());
        self
    }

    fn struggle(&mut self) -> u32 {
        (1..200).find(|_| self.act(&[Struggle]).me().drag.is_none()).unwrap()
    }
}

#[test]
fn a_thread_holds_whoever_crosses_on_foot_in_the_air_or_at_a_sprint() {
    for how in [&[][..], &[Jump], &[Sprint(true)]] {
        let mut game = thread("", 12, "").start();
        let x = game.get_caught(how).wait(20).x();
        assert!((80.0..82.0).contains(&x) && game.view().is_held() && game.state(Weaver) == Descending, "{how:?}");
    }
}

#[test]
fn it_bites_for_thirty_after_a_warning_and_that_ends_the_hold() {
    let mut game = thread("", 0, "").start();
    assert_eq!(game.get_caught(&[]).until(|game| game.me().health < 100), 21);
    assert_eq!((game.me().health, game.me().drag, game.state(Weaver)), (70, None, Mending));
    assert!(game.wait(60).x() > 95.0 && game.me().health == 70);
}

#[test]
fn a_player_who_is_caught_far_from_it_can_struggle_free_but_not_at_once() {
    let mut far = thread("", 8, "").start();
    let mut near = thread("", 4, "").start();
    assert_eq!((far.get_caught(&[]).struggle(), far.me().health, far.state(Weaver)), (45, 100, Mending));
    near.get_caught(&[]).struggle();
    assert_eq!(near.me().health, 70);
}

#[test]
fn a_second_and_a_half_of_light_within_six_studs_burns_it() {
    let burns_from = |gap: f64| thread("", 12, "").start().put(81.0 - gap, 1.0).wait(60).state(Weaver) == Mending;
    assert_reach(6.0, burns_from);
    let mut game = thread("", 12, "").start();
    assert_eq!(game.put(77.0, 3.0).wait(1).until_state(Weaver, Mending), 45);
    assert!(game.act(&[Move(E)]).wait(60).x() > 95.0 && game.me().health == 100);
    assert_eq!(game.until_state(Weaver, Idle), 300 - 61);
}

#[test]
fn it_does_not_burn_in_the_dark_or_behind_the_back() {
    for action in [Shutter(true), Look(W)] {
        assert_eq!(thread("", 12, "").start().act(&[action]).put(77.0, 3.0).wait(120).state(Weaver), Idle);
    }
}

#[test]
fn it_strings_no_thread_beside_a_player() {
    let mut game = thread("", 12, "").start();
    game.put(77.0, 3.0).until_state(Weaver, Mending);
    assert_eq!(game.put(81.0, 3.0).wait(400).state(Weaver), Mending);
    assert_eq!(game.put(61.0, 3.0).wait(1).state(Weaver), Idle);
}

#[test]
fn a_thread_shows_where_it_is_lit_and_to_eyes_that_are_used_to_the_dark() {
    let shows = |game: &Game| game.view().creatures().any(|it| it.is_seen() && game.view().thread_of(&it).is_some());
    let mut game = thread("", 12, "").start();
    assert!(!shows(game.put(57.0, 3.0).wait(1)) && shows(game.put(63.0, 3.0).wait(1)));
    assert!(!shows(game.put(73.0, 3.0).act(&[Look(W)])));
    assert!(!shows(game.act(&[Shutter(true)]).wait(50)) && shows(game.wait(20)));
}

#[test]
fn a_thread_that_is_seen_to_part_is_not_remembered_as_whole() {
    let mut game = thread("", 12, "").start();
    game.put(77.0, 3.0).until_state(Weaver, Mending);
    assert!(game.view().creatures().all(|it| game.view().thread_of(&it).is_none()));
}

#[test]
fn a_knife_parts_a_thread_and_frees_from_one() {
    let mut game = thread("", 12, "").item("knife").start();
    assert_eq!(game.put(74.0, 3.0).wait(1).act(&[Use(0)]).state(Weaver), Mending);
    let mut game = thread("", 0, "").item("knife").start();
    game.get_caught(&[]).wait(9).act(&[Use(0)]).wait(60);
    assert_eq!((game.me().health, game.me().drag), (100, None));
}

#[test]
fn a_fair_sweep_counts_no_way_through_a_thread() {
    let comes_at = |x| {
        let mut game = thread("====o", 12, "").with("sweeps: [Sweep(after: 1, from: Ahead, fair: true)]").start();
        game.act(&[Look(N)]).put(x, 3.0).wait(60).find(PathMonster).is_some()
    };
    assert!(!comes_at(74.0) && comes_at(104.0));
}
