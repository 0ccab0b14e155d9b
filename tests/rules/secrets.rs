//! Checks that a client cannot tell a dangerous creature from a harmless one.

use super::giggling_bush::bush;
use super::lost_quirkymal::helping;
use super::*;

/// Checks that the clients of two games have received the same events, and that they differ after `act`.
#[track_caller]
fn assert_alike_until(mut twins: [Game; 2], act: impl Fn(&mut Game) -> &mut Game) {
    let [one, other] = &mut twins;
    assert_eq!(one.client().scenario(), other.client().scenario());
    assert_eq!(one.heard, other.heard);
    assert_eq!(one.client().replica().creatures.len(), 1);
    assert_ne!(act(one).heard, act(other).heard);
}

#[test]
fn a_hostile_and_a_neutral_flower_send_the_same_until_one_arms() {
    let twins = ["F", "f"].map(|flower| {
        let mut game = lane(flower).start();
        game.act(&[Move(E)]).wait(220).act(&[Stop]).wait(60);
        game
    });
    assert_alike_until(twins, |game| game.act(&[Look(W)]).wait(5));
}

#[test]
fn a_lethal_and_a_harmless_bush_send_the_same_until_they_strike() {
    let twins = [true, false].map(|lethal| {
        let mut game = bush(lethal).start();
        game.put_by(GigglingBush, 0.0).wait(90);
        game
    });
    assert_alike_until(twins, |game| game.wait(1));
}

#[test]
fn a_quirkymal_and_a_mimic_send_the_same_until_they_are_rescued() {
    let twins = ["Q", "M"].map(|twin| {
        let mut game = helping(&lane(twin));
        game.wait(59);
        game
    });
    assert_alike_until(twins, |game| game.wait(1));
}

#[test]
fn a_distant_hidden_snare_is_never_sent() {
    let [snared, empty] = ["R", "="].map(|middle| {
        let mut game = lane(middle).start();
        game.act(&[Move(E)]).wait(200);
        game
    });
    assert_eq!((snared.client().scenario(), &snared.heard), (empty.client().scenario(), &empty.heard));
    assert_reach(12.0, |gap| lane("R").start().put_by(RootSnare, -gap).wait(1).has_heard_of(RootSnare));
}
