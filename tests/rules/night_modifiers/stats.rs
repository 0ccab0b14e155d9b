//! A client has all of its player's stats, whichever modifier or rule they come from.

use woodlands_core::common::{Condition, Perk, Stats};
use woodlands_core::grid::{Ratio, Studs, Ticks};
use woodlands_game::protocol::Welcome;

use super::*;

#[test]
fn the_client_has_the_perks_that_a_rule_grants_for_as_long_as_its_condition_holds() {
    let radius = Studs::whole(9);
    let perks = [
        Perk::Fling(radius),
        Perk::Stiff(Ticks(3)),
        Perk::NightEyes(radius),
        Perk::Insight(radius),
        Perk::Hush,
        Perk::Weightless,
        Perk::Betrayed,
    ];
    let mut setup = night("").giving("spring log").setup();
    let index = setup.tuning.content.boon_named("spring log").unwrap().0;
    let boon = &mut Arc::make_mut(&mut setup.tuning).content.boons[index];
    boon.perks.clear();
    boon.rules[0].when = vec![Condition::Dark];
    boon.rules[0].perks = perks.to_vec();
    let without = Stats::new(&setup.tuning, []);
    let with = Stats::new(&setup.tuning, perks);
    assert_ne!(with, without);

    let mut game = Game { sim: simulation_with_history(setup), audit: Audit::default(), heard: Vec::new() };
    assert_eq!(*game.wait(2).view().stats(), without);
    assert_eq!(*game.act(&[Shutter(true)]).wait(5).view().stats(), with);
    assert_eq!(*game.act(&[Shutter(false)]).wait(2).view().stats(), without);
}

#[test]
fn a_client_completes_the_stats_of_an_older_session_from_what_the_player_carries() {
    let game = night("").giving("spring log").start();
    let whole = *game.view().stats();
    assert!(whole.fling > Studs(0));

    let mut knowledge = game.client().knowledge();
    knowledge.state.replica.me.stats = Stats { fling: Studs(0), thirst: Ratio::ZERO, is_partial: true, ..whole };
    let client = Client::new(Welcome { scenario: Arc::clone(game.client().scenario()), knowledge });
    assert_eq!(*client.view().stats(), Stats { is_partial: true, ..whole });
}
