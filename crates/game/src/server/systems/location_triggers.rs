//! Handles what a player reaches as they move: campfires, chunks, items and signs.

use std::collections::BTreeSet;

use woodlands_core::parse::printable;

use crate::server::prelude::*;

pub struct ReachPlaces;

#[derive(SystemData)]
pub struct ReachData<'a> {
    game: ReadExpect<'a, GameContext>,
    registry: Write<'a, EntityRegistry>,
    positions: ReadStorage<'a, Position>,
    journeys: WriteStorage<'a, Journey>,
    held: LazyWrite<'a, Held>,
    inventory: Inventory<'a>,
}

impl<'a> Skippable<'a> for ReachData<'a> {
    type Check = (ReadExpect<'a, GameContext>, Read<'a, Party>, ReadStorage<'a, Position>, ReadStorage<'a, Journey>);

    fn is_due((game, party, positions, journeys): Self::Check) -> bool {
        party.standing().any(|it| journeys[it].tile != Some(positions[it].0.tile()) || game.is_safe(positions[it].0))
    }
}

impl<'a> System<'a> for ReachPlaces {
    type SystemData = (IfDue<ReachData<'a>>, Read<'a, Party>);

    fn run(&mut self, (IfDue(data), party): Self::SystemData) {
        let Some(mut data) = data else { return };
        for player in party.standing() {
            let at = data.positions[player].0;
            if let Some(campfire) = data.game.campfire_at(at) {
                // A campfire that respawns a lost player does not also heal them.
                let has_returned = party.member_state(player).returned_at == Some(data.game.now);
                data.rest(player, campfire, if has_returned { 0 } else { data.game.tuning.campfire.heal });
            }
            if data.journeys[player].tile != Some(at.tile()) {
                data.arrive(player, at.tile());
                data.inventory.pick_up(player, at);
                data.read_signs(player, at.tile());
            }
        }
    }
}

impl ReachData<'_> {
    /// A campfire frees a held player. The first visit to each one also heals and may offer boons.
    fn rest(&mut self, player: Player, campfire: Tile, heal: u16) {
        let game = &self.game;
        let journey = &mut self.journeys[player];
        let inventory = &mut self.inventory;
        self.held[player].free_from_snare(inventory.outbox.to(player));
        self.held[player].free_from_drag(game.now, inventory.outbox.to(player));
        if journey.campfires.iter().rev().any(|&visited| visited == campfire) {
            return;
        }
        journey.campfires.push(campfire);
        let plan = game.level.plan();
        let chunk = game.layout().map.chunk_at(campfire, journey.chunk);
        if chunk.and_then(|chunk| game.chunks()[chunk].boons).unwrap_or(plan.boons) {
            inventory.offer_boons(player, journey.campfires.len());
        }
        inventory.stock_shop(player, journey.campfires.len());
        let healed = inventory.heal(player, inventory.stats[player].mending.times(heal));
        inventory
            .outbox
            .to(player)
            .push(SyncEvent::Rested { healed, offer: inventory.modifiers[player].offer.clone() });
    }

    fn arrive(&mut self, player: Player, tile: Tile) {
        let map = &self.game.layout().map;
        let journey = &mut self.journeys[player];
        journey.chunk = map.chunk_at(tile, journey.chunk).unwrap_or(journey.chunk);
        journey.tile = Some(tile);
        journey.node = map.trail.nearest(tile);
        journey.furthest_node = journey.furthest_node.max(journey.node);
        self.registry.needs_wake_check = true;
    }

    fn read_signs(&mut self, player: Player, tile: Tile) {
        let game = &self.game;
        let Journey { chunk, signs: read, .. } = &mut self.journeys[player];
        let corner = game.layout().map.regions[*chunk].bounds.corner;
        let signs = &game.chunks()[*chunk].signs;
        let is_near = |&index: &usize| {
            let Tile { col, row } = signs[index].at;
            let within = Studs::from_f64(signs[index].within);
            corner.offset(col, row).centre().is_within(within, tile.centre())
        };
        let mut unread: BTreeSet<usize> = (0..signs.len()).filter(is_near).collect();
        for (_, index) in read.iter().filter(|(of, _)| of == chunk) {
            unread.remove(index);
        }
        for index in unread {
            read.push((*chunk, index));
            self.inventory.outbox.to(player).push(SyncEvent::Sign { text: printable(&signs[index].text) });
        }
    }
}
