//! The systems that run in a tick, in order.

use specs::Dispatcher;

use super::chain::Chain;
use super::enemies::Enemies;
use super::setup::Setup;
use super::species::AllSpecies;
use super::systems::party::*;
use super::systems::*;

/// The systems, in the order in which they run, and the species that they were made for.
pub fn build(setup: &Setup) -> (Dispatcher<'static, 'static>, AllSpecies) {
    let (tuning, together, has_legs) = (&*setup.tuning, setup.together, setup.level.has_legs());
    let has_weather = setup.level.plan().all_chunks().any(|chunk| chunk.weather.is_some());
    let (mut tick, enemies) = (Chain::default(), Enemies::new(tuning));
    let all = enemies.species();
    tick.then(WearOff).then_if(together, Attend).then_if(has_legs, Vote).then(Obey).then(Uphold).then(Subdue);
    tick.then(MovePlayers).then_if(together, Succour).then_if(together, Rekindle).then(TakeStance);
    tick.then_if(has_weather, Weathering).then(Travel).then(Weigh);
    tick.then(Wake::new(tuning)).then(Burn).then(Observe).then_if(together, PointOut);
    for species in &all.0 {
        species.before_turns(&mut tick);
    }
    enemies.take_turns(&mut tick);
    for species in &all.0 {
        species.after_turns(&mut tick);
    }
    tick.then(Maul).then(Bury).then(DealDamage).then_if(together, Reckon).then_if(has_legs, Muster);
    tick.then_if(setup.level.is_scored_as_a_night(), KeepScore);
    tick.then_if(together, TellOfParty).then(TellOfLights).then(Recall).then(Replicate);
    (tick.build(), all)
}
