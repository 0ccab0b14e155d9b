//! The Giggling Bush.

use super::*;

pub(super) fn bush(lethal: bool) -> Stage {
    lane("").listing(&format!("enemies: [Enemy(kind: GigglingBush, at: (40, 2), lethal: {lethal})]"))
}

/// The game in the first tick of the giggle.
fn giggling(stage: &Stage) -> Game {
    let mut game = stage.start();
    game.put_by(GigglingBush, 5.0).wait(1);
    game
}

#[test]
fn a_bush_giggles_within_five_studs() {
    assert_reach(5.0, |gap| bush(true).start().put_by(GigglingBush, gap).wait(1).state(GigglingBush) == Giggling);
}

#[test]
fn it_giggles_for_90_ticks_and_attacks_for_24() {
    for (lethal, afterwards) in [(true, Cooldown), (false, Spent)] {
        let mut game = giggling(&bush(lethal));
        assert_eq!([Attacking, afterwards].map(|state| game.until_state(GigglingBush, state)), [90, 24]);
    }
}

#[test]
fn a_lethal_bush_kills_and_a_harmless_one_gives_within_four_studs() {
    assert_reach(4.0, |gap| giggling(&bush(true)).put_by(GigglingBush, gap).wait(120).killer() == Some(GigglingBush));
    assert_reach(4.0, |gap| giggling(&bush(false)).put_by(GigglingBush, gap).wait(120).carried() == 1);
}

#[test]
fn it_kills_in_the_window_and_only_then_hidden_or_not() {
    let dies = |tick: u32| giggling(&bush(true)).wait(tick - 1).put_by(GigglingBush, 0.0).wait(1).killer().is_some();
    assert_eq!([89, 90, 113, 114].map(dies), [false, true, true, false]);
}

#[test]
fn it_looks_and_hides_like_any_bush() {
    let mut game = bush(true).start();
    game.put_by(GigglingBush, -8.0).wait(1);
    assert_eq!(
        (game.view().creatures().count(), game.view().ground(40, 2)),
        (0, Some(woodlands_core::common::Ground::Bush))
    );
    assert!(game.put_by(GigglingBush, -4.0).act(&[Interact]).me().stance.hiding);
}

#[test]
fn a_lethal_bush_giggles_again_and_a_harmless_one_gives_once_to_each() {
    let mut game = giggling(&bush(true));
    game.until_state(GigglingBush, Cooldown);
    assert_eq!(game.until_state(GigglingBush, Idle), 90);
    let mut game = giggling(&bush(false).for_two());
    game.put_by(GigglingBush, 0.0).put_player(1, 81.0, 3.0).wait(500);
    assert_eq!((game.carried(), game.sim.clients()[1].view().me().pockets.iter().flatten().count()), (1, 1));
}

#[test]
fn each_bush_is_lethal_or_harmless_by_the_seed_half_and_half() {
    let fates = |seed| {
        let mut game = stage(&[&format!("@{}>", "=".repeat(510)), &"B".repeat(500)]).seed(seed).start();
        // Pass them all, waking each one, and leave before any strikes.
        for step in 0..=169 {
            game.put(f64::from(step * 6), 1.0).wait(1);
        }
        game.wait(120);
        game.all(GigglingBush).iter().map(|bush| bush.state != Spent).collect::<Vec<_>>()
    };
    let all: Vec<_> = (0..8).map(fates).collect();
    let lethal = all.iter().flatten().filter(|&&is_lethal| is_lethal).count();
    assert!((1920..=2080).contains(&lethal), "{lethal} of 4000");
    assert!(all[0] != all[1] && all[0] == fates(0));
}
