//! The counters to the Tenant, the Weaver, the Wisp and the Fetch, each in the levels that are built round it.

use woodlands_game::bots::BotName;
use woodlands_host::sim::{BotTeam, LossTracker, Losses};

use super::*;

/// What `careful` loses in a level, and whether it gets out.
fn losses(name: &str, ignored: Option<EnemyKind>) -> (Losses, bool) {
    let mut game = Simulation::start(Setup::new(&Level::built_in(name).unwrap(), 0));
    let mut bot_team = BotTeam::new(BotName::Careful, [ME], 0, ignored);
    let mut ledger = LossTracker::default();
    while game.outcome().is_none() && game.ticks() < 6000 {
        bot_team.act(&mut game);
        game.advance();
        ledger.update(&game.view());
    }
    (ledger.losses, game.outcome() == Some(Outcome::Escaped))
}

#[test]
fn each_creature_is_harmless_with_its_counter_and_costly_without_it() {
    let levels = [(Tenant, "no-vacancy"), (Weaver, "the-loom"), (Wisp, "fools-fire"), (Fetch, "the-looking-glass")];
    let results = levels.map(|(kind, name)| {
        let [(heeding, has_escaped), (ignoring, _)] = [None, Some(kind)].map(|ignored| losses(name, ignored));
        let cost = (ignoring.health_lost + ignoring.oil_lost).saturating_sub(heeding.health_lost + heeding.oil_lost);
        println!("{name}: {heeding:?} with its counter, and {ignoring:?} without");
        (kind, has_escaped, heeding.health_lost, cost >= 15)
    });
    assert_eq!(results, levels.map(|(kind, _)| (kind, true, 0, true)));
}

#[test]
fn a_thread_that_has_been_burnt_is_walked_through() {
    let (losses, has_escaped) = losses("tutorial-weaver", None);
    assert_eq!((losses.health_lost, has_escaped), (0, true));
}
