//! Moves the game from one leg to the next, between two ticks.

use super::populate;
use super::prelude::*;
use super::species::AllSpecies;
use super::systems::Bury;
use crate::protocol::{Road, Scenario, Status, Tiding};
use crate::rules::Lantern;

/// Starts the next leg if the last tick chose one. Returns true if it did.
pub fn go_on(world: &mut World, scenario: &Scenario) -> bool {
    let Some(leg) = world.get_mut::<Wayfaring>().and_then(|wayfaring| wayfaring.next.take()) else { return false };
    let Road { mut taken, waiting, .. } = std::mem::take(&mut world.fetch_mut::<Wayfaring>().road);
    taken.push(leg);
    let road = Road { taken, since: world.fetch::<GameContext>().now, ..Road::default() };
    clear_away(world);
    open_leg(world, scenario, &road);
    world.exec(|mut data: Arrivals| {
        for player in data.fellows.party.all().collect::<Vec<_>>() {
            data.arrive(player, scenario.chart(&road).start, waiting.contains(&player.id));
        }
    });
    world.fetch_mut::<Wayfaring>().road = road;
    true
}

/// Removes every creature and all creature state.
pub fn clear_away(world: &mut World) {
    world.exec(|mut roster: Write<Roster>| {
        roster.despawned = roster.living.keys().copied().collect();
        roster.sleepers.clear();
    });
    Bury.run_now(world);
    world.maintain();
    world.insert(Paths::default());
    world.insert(Lamps::default());
    let owners: Vec<_> = world.fetch::<Party>().all().map(|player| Some(player.entity)).chain([None]).collect();
    for kept in world.fetch::<AllSpecies>().kept() {
        for &owner in &owners {
            (kept.restore)(world, owner, None);
        }
    }
}

/// Loads the route's current leg into a world that has been cleared.
pub fn open_leg(world: &mut World, scenario: &Scenario, road: &Road) {
    let trails = road.legs().filter_map(|leg| scenario.legs.get(leg)).map(|chart| &chart.map.trail);
    let behind = trails.take(road.taken.len()).fold(Studs(0), |sum, trail| sum + trail.along(trail.last()));
    world.exec(|mut game: WriteExpect<GameContext>| (game.leg, game.behind) = (road.leg(), behind));
    populate::furnish(world, scenario.chart(road));
}

#[derive(SystemData)]
struct Arrivals<'a> {
    fellows: Fellows<'a>,
    journeys: WriteStorage<'a, Journey>,
    lanterns: WriteStorage<'a, Lantern>,
    pockets: WriteStorage<'a, Pockets>,
    charms: WriteStorage<'a, Charms>,
}

impl Arrivals<'_> {
    fn arrive(&mut self, player: Player, start: Point, has_kept_up: bool) {
        let fellows = &mut self.fellows;
        let has_kept_up = has_kept_up && fellows.party.stands(player);
        fellows.let_go(player);
        fellows.held[player] = Held::default();
        fellows.put(player, start);
        self.journeys[player] = Journey { saved: self.journeys[player].saved, ..Journey::default() };
        self.lanterns[player] = Lantern::default();
        if !has_kept_up && fellows.game.together && fellows.party.status(player) != Status::Away {
            self.straggle(player);
        }
    }

    /// Treats them like a player who was lost: low health, empty pockets, and no boon to choose.
    fn straggle(&mut self, player: Player) {
        let (health, fellows) = (self.fellows.game.tuning.together.health.max(1), &mut self.fellows);
        if fellows.party.stands(player) {
            fellows.health[player].0 = fellows.health[player].0.min(health);
        } else {
            fellows.stand_up(player);
        }
        fellows.party.fate_mut(player).eyes = None;
        self.pockets[player].0 = rules::Slots::default();
        self.charms[player].offer.clear();
        fellows.outbox.to(player).push(SyncEvent::Rested { healed: 0, offer: Vec::new() });
        fellows.announce(Tiding::Returned(player.id));
    }
}
