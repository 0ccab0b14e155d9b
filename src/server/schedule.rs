//! The systems that run in a tick, in order.

use specs::Dispatcher;

use super::enemies::Enemies;
use super::schedule_builder::ScheduleBuilder;
use super::setup::Setup;
use super::species::AllSpecies;
use super::systems::party::*;
use super::systems::*;

/// The systems, in the order in which they run, and the species that they were made for.
pub fn build(setup: &Setup) -> (Dispatcher<'static, 'static>, AllSpecies) {
    let tuning = &*setup.tuning;
    let together = setup.together;
    let has_legs = setup.level.has_legs();
    let has_weather = setup.level.plan().all_chunks().any(|chunk| chunk.weather.is_some());
    let mut tick = ScheduleBuilder::default();
    let enemies = Enemies::new(tuning);
    let all = enemies.species();
    tick.then(ExpireItems)
        .then_if(together, ApplyPartyCommands)
        .then_if(has_legs, CountVotes)
        .then(ApplyCommands)
        .then(RunRules)
        .then(AffectCreatures);
    tick.then(MovePlayers).then_if(together, Revive).then_if(together, RespawnAtCampfire).then(UpdateStanceAndDread);
    tick.then_if(has_weather, ApplyWeather).then(UpdateJourneys).then(CollectWeights);
    tick.then(WakeEnemies::new(tuning)).then(BurnOil).then(UpdateObservers).then_if(together, MarkPointedSpots);
    for species in &all.0 {
        species.before_turns(&mut tick);
    }
    enemies.take_turns(&mut tick);
    for species in &all.0 {
        species.after_turns(&mut tick);
    }
    tick.then(StrikeTouchedCreatures)
        .then(Despawn)
        .then(DealDamage)
        .then_if(together, DecideOutcome)
        .then_if(has_legs, ExitLeg);
    tick.then_if(setup.level.is_scored_as_a_night(), KeepScore);
    tick.then_if(together, SyncParty).then(SyncLights).then(RecordRuleEvents).then(SyncClients);
    (tick.build(), all)
}
