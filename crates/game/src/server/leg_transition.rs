//! Moves the game from one leg to the next, between two ticks.

use woodlands_core::common::Lantern;

use super::enemies::SweepClocks;
use super::extra_state::{CreatureState, ResourceState};
use super::populate;
use super::prelude::*;
use super::systems::Despawn;
use crate::protocol::{LegProgress, PartyEvent, Scenario, Status};

/// Starts the next leg if the last tick chose one. Returns true if it did.
pub fn start_next_leg(world: &mut World, scenario: &Scenario) -> bool {
    let Some(leg) = world.get_mut::<LegTracker>().and_then(|leg_progress| leg_progress.next.take()) else {
        return false;
    };
    let LegProgress { mut taken, waiting, .. } = std::mem::take(&mut world.fetch_mut::<LegTracker>().progress);
    taken.push(leg);
    let progress = LegProgress { taken, since: world.fetch::<GameContext>().now, ..LegProgress::default() };
    clear_leg(world);
    load_leg(world, scenario, &progress);
    world.exec(|mut data: ArrivalData| {
        for player in data.members.party.all().collect::<Vec<_>>() {
            data.arrive(player, scenario.current_leg(&progress).start, waiting.contains(&player.id));
        }
    });
    world.fetch_mut::<LegTracker>().progress = progress;
    true
}

/// Removes every creature and all creature state.
pub fn clear_leg(world: &mut World) {
    world.exec(|mut registry: Write<EntityRegistry>| {
        registry.despawned = registry.living.keys().copied().collect();
        registry.sleepers.clear();
    });
    Despawn.run_now(world);
    world.maintain();
    world.insert(Pathfinder::default());
    world.fetch_mut::<GameContext>().gated = None;
    let sweep_clocks = world.fetch::<SweepClocks>().for_next_leg();
    ResourceState { sweep_clocks, ..ResourceState::default() }.restore_within_leg(world);
    for player in world.fetch::<Party>().all() {
        CreatureState::default().restore(world, player.entity);
    }
}

/// Loads the route's current leg into a world that has been cleared.
pub fn load_leg(world: &mut World, scenario: &Scenario, progress: &LegProgress) {
    let trails = progress.legs().filter_map(|leg| scenario.legs.get(leg)).map(|leg| &leg.map.trail);
    let behind = trails.take(progress.taken.len()).fold(Studs(0), |sum, trail| sum + trail.along(trail.last()));
    world.exec(|mut game: WriteExpect<GameContext>| (game.leg, game.distance_of_past_legs) = (progress.leg(), behind));
    populate::place_leg_contents(world, scenario.current_leg(progress));
}

#[derive(SystemData)]
struct ArrivalData<'a> {
    members: PartyAccess<'a>,
    journeys: WriteStorage<'a, Journey>,
    lanterns: WriteStorage<'a, Lantern>,
    pockets: WriteStorage<'a, Pockets>,
    modifiers: WriteStorage<'a, Modifiers>,
}

impl ArrivalData<'_> {
    fn arrive(&mut self, player: Player, start: Point, reached_exit: bool) {
        let members = &mut self.members;
        let reached_exit = reached_exit && members.party.stands(player);
        members.release_holds(player);
        members.held[player] = Held::default();
        members.teleport(player, start);
        self.journeys[player] = Journey { saved: self.journeys[player].saved, ..Journey::default() };
        self.lanterns[player] = Lantern::default();
        if !reached_exit
            && members.game.options.is_party
            && !matches!(members.party.status(player), Status::Away | Status::Escaped)
        {
            self.penalise_straggler(player);
        }
    }

    /// Treats them like a player who was lost: low health, empty pockets, and no boon to choose.
    fn penalise_straggler(&mut self, player: Player) {
        let health = self.members.game.tuning.together.health.max(1);
        let members = &mut self.members;
        if members.party.stands(player) {
            members.health[player].0 = members.health[player].0.min(health);
        } else {
            members.stand_up(player);
        }
        members.party.member_state_mut(player).spectating = None;
        self.pockets[player].0 = common::Slots::default();
        self.modifiers[player].offer.clear();
        members.outbox.to(player).push(SyncEvent::Rested { healed: 0, offer: Vec::new() });
        members.announce(PartyEvent::Returned(player.id));
    }
}
