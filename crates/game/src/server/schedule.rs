//! The systems that run in a tick, in order.

use specs::Dispatcher;
use woodlands_core::common::Scoring;

use super::enemies::Enemies;
use super::props::WorkProps;
use super::schedule_builder::ScheduleBuilder;
use super::species::AllSpecies;
use super::starting_conditions::Setup;
use super::systems::party::*;
use super::systems::*;

/// The systems, in the order in which they run, and the species that they were made for.
pub fn build(setup: &Setup, has_switches: bool) -> (Dispatcher<'static, 'static>, AllSpecies) {
    let options = setup.options();
    let has_weather = setup.level.plan().all_chunks().any(|chunk| chunk.weather.is_some());
    let enemies = Enemies::new(&setup.tuning, &setup.level.plan().variants);
    let all_species = enemies.species();
    let mut tick = ScheduleBuilder::default();

    // Apply the players' commands, then the rules of their items and boons, and then the level's.
    tick.add(ExpireItems);
    tick.add_if(options.is_party, ApplyPartyCommands);
    tick.add_if(options.has_legs, CountVotes);
    tick.add(ApplyCommands);
    tick.add(RunRules);
    tick.add_if(has_switches, RunLevelRules::new(&setup.level));
    tick.add(AffectCreatures);

    // Move the players, and handle what they reach.
    tick.add(MovePlayers);
    tick.add_if(!options.fall_ends_game, Revive);
    tick.add_if(!options.fall_ends_game, RespawnAtCampfire);
    tick.add(UpdateStanceAndDread);
    tick.add_if(has_weather, ApplyWeather);
    tick.add(ReachPlaces);

    // Decide which enemies take a turn.
    tick.add(CollectWeights);
    tick.add(WakeEnemies::new(&setup.tuning, &setup.level.plan().variants));

    // Cast the light, and work out who sees what. Props change only where that allows.
    tick.add(BurnOil);
    tick.add(UpdateObservers);
    tick.add_if(has_switches, WorkProps::new(&setup.tuning));
    tick.add_if(options.is_party, MarkPointedSpots);

    // Let the enemies act, one species after another.
    all_species.kinds.iter().for_each(|species| species.before_turns(&mut tick));
    tick.add(enemies.turns());
    all_species.kinds.iter().for_each(|species| species.after_turns(&mut tick));

    // Apply the harm that was done.
    tick.add(StrikeTouchedCreatures);
    tick.add(Despawn);
    tick.add(DealDamage);

    // Decide whether the leg or the game is over, and keep the score.
    tick.add_if(!options.fall_ends_game, DecideOutcome);
    tick.add_if(options.has_legs, ExitLeg);
    tick.add_if(options.scoring == Scoring::Scorecard, KeepScore);

    // Report what happened: to the clients, and to the rules that run in the next tick.
    tick.add_if(options.is_party, SyncParty);
    tick.add(SyncLights);
    tick.add(RecordRuleEvents);
    tick.add(SyncClients);

    (tick.build(), all_species)
}
