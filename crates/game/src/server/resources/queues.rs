//! Queues that pass work to a later system in the same tick. All are empty between ticks.

use std::collections::BTreeMap;

use woodlands_core::common::{Effect, GroundItems, ItemId};
use woodlands_core::grid::{Point, Tile};

use super::player_list::Player;
use crate::protocol::{Command, PlayerId, SyncEvent};

#[derive(Default)]
pub struct Inbox(pub Vec<(PlayerId, Command)>);

/// The effects of items and boons in this tick, with their positions, to be applied to nearby creatures.
#[derive(Default)]
pub struct PendingEffects(pub Vec<(Effect, Point)>);

/// The players who pointed at something in this tick.
#[derive(Default)]
pub struct PointRequests(pub Vec<Player>);

#[derive(Default)]
pub struct Outbox {
    for_each: BTreeMap<PlayerId, Vec<SyncEvent>>,
    pub for_all: Vec<SyncEvent>,
}

impl Outbox {
    pub fn to(&mut self, player: Player) -> &mut Vec<SyncEvent> {
        self.for_each.entry(player.id).or_default()
    }

    /// Changes what lies on a tile, and tells everyone.
    pub fn lay(&mut self, ground: &mut GroundItems, tile: Tile, item: Option<ItemId>) {
        ground.set(tile, item);
        self.for_all.push(SyncEvent::ItemLies { tile, item });
    }
}
