//! How bots help a friend who is downed or held.

use woodlands_core::common::EnemyKind::FlowerTrap;

use super::*;

const SNATCHER: (char, usize, usize) = ('S', 70, 0);

#[test]
fn it_goes_back_from_far_ahead_to_raise_a_friend() {
    let mut test = PartyTest::of_two(&open_level(&[SNATCHER], ""));
    test.knock_down(PERSON).put(PERSON, 21.0, 17.0).put(BOT, 111.0, 11.0);
    test.until(|it| it.status(PERSON) != Status::Downed);
    assert_eq!((test.status(PERSON), test.facts(PERSON).health), (Status::Standing, 30));
}

#[test]
fn it_raises_a_friend_whom_a_nearer_one_leaves_lying() {
    let mut test = PartyTest::new(&open_level(&[SNATCHER], ""), 3, 2);
    test.knock_down(PERSON).put(PERSON, 5.0, 11.0).put(PlayerId(1), 7.0, 11.0).put(PlayerId(2), 17.0, 11.0);
    assert_eq!(test.until(|it| it.status(PERSON) != Status::Downed).status(PERSON), Status::Standing);
}

#[test]
fn it_frees_a_snared_friend_in_half_the_time_of_the_hold() {
    let mut test = PartyTest::of_two(&open_level(&[('R', 12, 8)], ""));
    test.put(BOT, 17.0, 11.0).put(PERSON, 25.0, 17.0).until(|it| it.facts(PERSON).snared);
    assert!(!test.wait(75).facts(PERSON).snared);
}

#[test]
fn it_watches_the_flower_that_a_friend_has_turned_their_back_on() {
    let health_after_rescue = |people| {
        let mut test = PartyTest::new(&open_level(&[('F', 22, 0), ('Q', 22, 8)], ""), 2, people);
        test.game.act(BOT, Look(W));
        test.put(BOT, 37.0, 17.0).put(PERSON, 45.0, 15.0).act(&[Look(S)]).wait(1).act(&[Interact]).wait(90);
        test.facts(PERSON).health
    };
    assert_eq!(health_after_rescue(1), 100);
    assert!(health_after_rescue(2) < 100);
}

#[test]
fn when_it_is_down_its_lantern_guards_whoever_raises_it() {
    let mut test = PartyTest::of_two(&open_level(&[SNATCHER, ('F', 14, 3)], ""));
    test.knock_down(BOT).put(BOT, 41.0, 11.0).put(PERSON, 43.0, 11.0).act(&[Look(E)]).put(PERSON, 39.0, 11.0);
    test.wait(60).act(&[Interact]).until(|it| it.status(BOT) != Status::Downed);
    assert_eq!((test.status(BOT), test.facts(PERSON).health), (Status::Standing, 100));
    assert!(matches!(test.enemy(FlowerTrap).state, EnemyState::Arming | EnemyState::Chasing));
}

#[test]
fn four_share_two_logs_and_the_sweep_takes_nobody() {
    let level = open_level(&[('o', 10, 4), ('o', 14, 6)], "sweeps: [Sweep(after: 1.0, from: Ahead)]");
    let mut test = PartyTest::new(&level, 4, 0);
    let all = || (0..4).map(PlayerId);
    test.until(|it| all().all(|player| it.facts(player).stance.hiding)).until(|it| it.game.outcome().is_some());
    assert!(test.view(BOT).party().player_summaries().iter().all(|summary| summary.falls == 0));
    assert!(all().all(|player| test.status(player) == Status::Escaped));
}
