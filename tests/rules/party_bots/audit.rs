//! Checks that the audit fails when a party's rule is broken.

use woodlands_core::grid::Ticks;
use woodlands_game::server::WorldFacts;

use super::*;

type Tamper = fn(&mut WorldFacts);

/// The audit's result for a quiet tick that has been tampered with. Four players are far apart, and `PERSON` is downed.
fn audit_result(before: Tamper, after: Tamper) -> Option<&'static str> {
    let mut test = PartyTest::new(&open_level(&[('F', 3, 0), ('S', 70, 0), ('o', 20, 4)], ""), 4, 4);
    let mut world_facts = test.knock_down(PERSON).wait(3).game.server().world_facts();
    world_facts.players[1..].iter_mut().for_each(|player| player.at = Point::from_studs(41.0, 9.0));
    let mut audit = Audit::default();
    let mut earlier = WorldFacts { tick: world_facts.tick - Ticks::ONE, ..world_facts.clone() };
    before(&mut earlier);
    audit.examine(test.game.setup(), earlier, &[]).unwrap();
    after(&mut world_facts);
    audit.examine(test.game.setup(), world_facts, &[]).err().map(|breach| breach.rule)
}

fn set(world_facts: &mut WorldFacts, seat: usize, status: Status) {
    let downed_until = (status == Status::Downed).then_some(world_facts.tick + Ticks(90));
    let health = if status == Status::Standing { 30 } else { 0 };
    let player = &mut world_facts.players[seat];
    *player = PlayerFacts { status: Some(status), health, downed_until, is_in_woods: status.is_in_woods(), ..*player };
}

fn fall_in_safety(world_facts: &mut WorldFacts) {
    set(world_facts, 1, Status::Downed);
    world_facts.players[1].is_shielded = true;
}

#[test]
fn the_audit_catches_each_breach_of_the_rules_of_a_party() {
    use Status::*;
    let truth: Tamper = |_| {};
    let breaches: [(Tamper, Tamper, &str); 14] = [
        (truth, |it| it.players[0].health = 1, "a downed player has health"),
        (truth, |it| it.players[0].at.x += 1, "a downed player moved"),
        (truth, |it| it.players[0].downed_until = Some(it.tick), "a player lies downed for too long"),
        (truth, |it| it.players[0].snared = true, "a player who does not stand is held"),
        (|it| it.players[1].has_fallen = true, |it| set(it, 1, Downed), "a player was downed twice between two fires"),
        (truth, |it| set(it, 1, Lost), "a player was lost at their first fall"),
        (truth, fall_in_safety, "a player fell in their time of safety"),
        (truth, |it| set(it, 0, Standing), "a player got up with no help"),
        (|it| set(it, 1, Lost), truth, "a lost player came back far from a fire"),
        (|it| set(it, 1, Escaped), truth, "a player who escaped is back in the woods"),
        (truth, |it| it.players[1..].iter_mut().for_each(|it| it.stance.hiding = true), "a log hides too many"),
        (truth, |it| it.enemies[0].target = Some(PERSON), "a player who does not stand is hunted"),
        (truth, |it| it.outcome = Some(Outcome::Died), "the outcome is not that of the party"),
        (truth, |it| (1..4).for_each(|seat| set(it, seat, Downed)), "the outcome is not that of the party"),
    ];
    assert_eq!(audit_result(truth, truth), None);
    for (before, after, rule) in breaches {
        assert_eq!(audit_result(before, after), Some(rule));
    }
}
