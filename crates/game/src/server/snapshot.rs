//! A world between two ticks, as plain values.

use woodlands_core::common::{self, Body, EnemyKind, GroundItems, Stats};
use woodlands_core::grid::Ticks;
use woodlands_core::sort;

use super::components::*;
use super::extra_state::{CreatureState, PartyMemberState, PlayerState, ResourceState};
use super::system_data::EnemyStatus;
use crate::protocol::{Ending, NetworkId, PlayerId, Stance};

/// All that differs from the start of the leg. Each list is in the order of its ids.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldSnapshot {
    pub ticks: Ticks,
    pub next_id: NetworkId,
    pub players: Vec<SavedPlayer>,
    /// The enemies that have changed or spawned since the start of the leg.
    pub enemies: Vec<SavedEnemy>,
    /// The enemies that the level placed and that have despawned.
    pub gone: Vec<NetworkId>,
    /// Set by [`Self::since`]: the enemies that the earlier snapshot listed and that this one no longer would, and
    /// those that were gone and are back.
    pub dropped: Vec<NetworkId>,
    pub debuffs: Vec<(NetworkId, Attached)>,
    pub ground: GroundItems,
    pub resources: ResourceState,
    /// What a death goes back to. It has no checkpoint of its own.
    pub checkpoint: Option<Box<WorldSnapshot>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedPlayer {
    pub id: PlayerId,
    pub ending: Option<Ending>,
    pub body: Body,
    pub stance: Stance,
    pub stats: Stats,
    pub health: u16,
    pub dread: Dread,
    pub reported: Vec<NetworkId>,
    pub held: Held,
    pub rescue: Option<Rescue>,
    pub pockets: common::Slots,
    pub modifiers: Modifiers,
    pub journey: Journey,
    pub sent: LastSent,
    pub player_state: PlayerState,
    pub party_state: PartyMemberState,
    pub creature_state: CreatureState,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedEnemy {
    pub id: NetworkId,
    pub kind: EnemyKind,
    pub status: EnemyStatus,
    pub observed: ObservedBy,
    pub route: Option<PatrolNodes>,
    pub route_index: Option<usize>,
    pub lethal: Option<IsLethal>,
    pub creature_state: CreatureState,
}

impl WorldSnapshot {
    /// Leaves out the enemies that are unchanged since an earlier snapshot. This keeps it small late in a long game.
    pub fn since(&self, earlier: &Self) -> Self {
        let mut abridged = self.clone();
        abridged.enemies.retain(|enemy| find(&earlier.enemies, enemy.id) != Some(enemy));
        abridged.gone.retain(|id| earlier.gone.binary_search(id).is_err());
        let earlier_ids = earlier.enemies.iter().map(|enemy| enemy.id);
        let is_same_leg = earlier.resources.leg_first_id == self.resources.leg_first_id;
        let back = earlier.gone.iter().copied().filter(|id| is_same_leg && self.gone.binary_search(id).is_err());
        let mut dropped: Vec<_> = earlier_ids.filter(|&id| find(&self.enemies, id).is_none()).chain(back).collect();
        dropped.sort();
        Self { dropped, ..abridged }
    }

    /// Undoes [`Self::since`].
    pub fn after(mut self, Self { mut enemies, mut gone, resources, .. }: Self) -> Self {
        if resources.leg_first_id != self.resources.leg_first_id {
            gone.clear();
        }
        enemies.retain(|it| self.dropped.binary_search(&it.id).is_err() && find(&self.enemies, it.id).is_none());
        enemies.append(&mut self.enemies);
        sort::by_key(&mut enemies, |enemy| enemy.id);
        gone.retain(|id| self.dropped.binary_search(id).is_err());
        gone.append(&mut self.gone);
        gone.sort();
        Self { enemies, gone, dropped: Vec::new(), ..self }
    }
}

pub(super) fn find(enemies: &[SavedEnemy], id: NetworkId) -> Option<&SavedEnemy> {
    enemies.binary_search_by_key(&id, |enemy| enemy.id).ok().map(|index| &enemies[index])
}
