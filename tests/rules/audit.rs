//! Checks that the audit fails when a rule is broken.

use woodlands_core::common::Lens;
use woodlands_core::grid::Studs;
use woodlands_game::server::WorldFacts;

use super::*;

const FLOWER: usize = 0;
const WATCHER: usize = 1;

/// The audit's result for a quiet tick that has been tampered with.
fn audit_result(doctor: fn(&mut WorldFacts)) -> Option<&'static str> {
    audit_result_at(71.0, doctor)
}

fn audit_result_at(x: f64, doctor: fn(&mut WorldFacts)) -> Option<&'static str> {
    let mut game = lane("F==W==========^==========W").start();
    let mut world_facts = game.put(x, 3.0).wait(2).sim.server().world_facts();
    game.audit.examine(game.sim.setup(), world_facts.clone(), &[]).unwrap();
    doctor(&mut world_facts);
    game.audit
        .examine(game.sim.setup(), world_facts, &[game.sim.clients()[0].replica()])
        .err()
        .map(|breach| breach.rule)
}

#[test]
fn the_audit_passes_the_truth() {
    assert_eq!(audit_result(|_| {}), None);
}

#[test]
fn the_audit_catches_an_enemy_that_breaks_a_rule() {
    assert_eq!(audit_result(|it| it.enemies[FLOWER].at.x += 1), Some("an observed flower moved"));
    assert_eq!(audit_result(|it| it.enemies[FLOWER].state = Arming), Some("an observed flower armed or lunged"));
    assert_eq!(audit_result(|it| it.enemies[FLOWER].chunk.width = 40), Some("a flower left its chunk"));
    assert_eq!(
        audit_result(|it| it.enemies[WATCHER].at = Point::from_studs(101.0, 3.0)),
        Some("the Watcher is in a safe zone")
    );
    assert_eq!(audit_result(|it| it.enemies[WATCHER].state = Pursuing), Some("an enemy changed state out of order"));
    assert_eq!(
        audit_result(|it| it.enemies[WATCHER..].iter_mut().for_each(|watcher| watcher.state = Following)),
        Some("two Watchers hunt at once")
    );
}

#[test]
fn the_audit_catches_a_player_who_breaks_a_rule() {
    assert_eq!(audit_result(|it| it.players[0].at.y = -1), Some("a player is inside something solid"));
    assert_eq!(audit_result(|it| it.players[0].at.x += Studs::whole(9).0), Some("a player moved too far in one tick"));
    assert_eq!(audit_result(|it| it.players[0].health = 0), Some("a player lives without health"));
    assert_eq!(audit_result(|it| it.players[0].mind = 2), Some("a Mindcontroller rose too fast or too far"));
    assert_eq!(
        audit_result(|it| it.players[0].controlled = true),
        Some("control does not match the Mindcontroller's level")
    );
}

#[test]
fn the_audit_catches_harm_by_a_fire() {
    let by_the_fire = |doctor| audit_result_at(101.0, doctor);
    assert_eq!(by_the_fire(|it| it.players[0].health = 0), Some("a player died in a safe zone"));
    assert_eq!(by_the_fire(|it| it.players[0].snared = true), Some("a player is held in a safe zone"));
}

#[test]
fn the_audit_catches_a_client_that_is_wrong() {
    assert_eq!(audit_result(|it| it.players[0].health = 99), Some("a client is wrong about its player"));
    assert_eq!(audit_result(|it| it.enemies[WATCHER].at.x += 1), Some("a client is wrong about a creature"));
}

#[test]
fn the_audit_catches_a_lantern_that_breaks_a_rule() {
    let game = lane("").fuelled(50).start();
    let me = game.me();
    let cast = game.sim.server().light_of(ME);
    let rule =
        |me, cast| woodlands_host::sim::audit::light::check_view(&me, cast, &game.view()).err().map(|(_, rule)| rule);
    assert_eq!(rule(me, cast), None);
    assert_eq!(rule(PlayerFacts { shuttered: true, ..me }, cast), Some("a closed lantern casts its cone"));
    assert_eq!(
        rule(PlayerFacts { oil: Some(9.0), ..me }, cast),
        Some("a client is wrong about its oil or its shutter")
    );
    assert_eq!(rule(me, cast.map(|lens| Lens { cone: 9, ..lens })), Some("a client is wrong about its light"));
    assert_eq!(audit_result(|it| it.players[0].oil = Some(1.0)), Some("a player and their level differ on having oil"));
}

#[test]
fn the_audit_passes_any_cone_and_any_amount_of_oil() {
    for modifier in ["perks: [Cone(300)]", "perks: [Cone(-300)]", "now: [Pour(60000), Pour(60000)]"] {
        let tuning = format!("(boons: [(name: \"odd\", about: \"\", found: Given, {modifier})])");
        let tuning = woodlands_core::parse::Source::new("tuning.ron", &tuning);
        let mut game = Simulation::start(lane("").fuelled(100).setup().tuned(Some(&tuning)).unwrap());
        let mut audit = Audit::default();
        for _ in 0..5 {
            game.step(&[]);
            assert_eq!(audit.check(&game), Ok(()), "{modifier}");
        }
        assert!(game.view().oil() == Some(u16::MAX) || !(0..=360).contains(&game.view().stats().cone));
    }
}
