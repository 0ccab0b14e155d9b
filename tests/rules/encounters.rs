//! The one rule by which any creature is met, survived and outwitted.

use woodlands_game::client::EncounterResult::{self, *};
use woodlands_game::client::EncounterTracker;
use woodlands_game::protocol::Packet;

use super::*;

/// What the player learns by walking along a lane, from 30 studs before its middle until well past it.
fn learned_by_walking(stage: &Stage, actions: &[Action]) -> Vec<(EnemyKind, EncounterResult)> {
    let mut game = stage.start();
    let mut encounters = EncounterTracker::default();
    let mut learnt = Vec::new();
    game.put(51.0, 3.0).act(actions).act(&[Move(E)]);
    while game.x() < 150.0 && game.sim.outcome().is_none() {
        let before = game.heard.len();
        let events = game.wait(1).heard[before..].iter().map(|(_, event)| event.clone()).collect();
        learnt.extend(encounters.update(&game.view(), &Packet { events, ..Packet::default() }));
    }
    learnt
}

fn beside(kind: &str, row: u8) -> Stage {
    lane("").listing(&format!("enemies: [Enemy(kind: {kind}, at: (40, {row}))]"))
}

#[test]
fn a_wound_or_a_hold_is_survived_and_passing_close_for_nothing_outwits() {
    for kind in [TreeBranchSnatcher, RootSnare] {
        let name = format!("{kind:?}");
        assert_eq!(learned_by_walking(&beside(&name, 1), &[]), [(kind, Met), (kind, Hurt), (kind, Survived)]);
        assert_eq!(learned_by_walking(&beside(&name, 4), &[]), [(kind, Met), (kind, Outwitted)]);
    }
}

#[test]
fn a_creature_that_clings_without_wounding_counts_only_as_survived() {
    let mut learnt = learned_by_walking(&lane("m").with("oil: 100"), &[]);
    learnt.dedup();
    assert!(learnt.contains(&(Moths, Met)) && !learnt.contains(&(Moths, Outwitted)), "{learnt:?}");
}

#[test]
fn a_harmless_double_teaches_nothing_and_a_death_is_no_escape() {
    assert_eq!(learned_by_walking(&lane("f"), &[]), [(FlowerTrap, Met)]);
    assert_eq!(learned_by_walking(&lane("Q"), &[]), [(LostQuirkymal, Met)]);
    assert_eq!(learned_by_walking(&lane("F"), &[]), [(FlowerTrap, Met), (FlowerTrap, Hurt), (FlowerTrap, Killed)]);
}
