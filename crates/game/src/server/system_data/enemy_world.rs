//! The world as an enemy uses it: what it can know about the players, and what it can do to them.

use specs::prelude::*;
use woodlands_core::common::Lantern;
use woodlands_core::common::{EnemyKind, Stats};
use woodlands_core::grid::{Point, Studs, Ticks};

use super::enemy_status::EnemyStatuses;
use super::lazy::{Lazy, LazyRead, LazyWrite};
use crate::protocol::{NetworkId, PlayerId, Stance, SyncEvent};
use crate::server::components::{Dimming, Drag, Flame, Held, Latency, PinnedUntil, Wounds, insert};
use crate::server::resources::{
    EntityRegistry, GameContext, Lamps, Outbox, Party, Player, PlayerEntry, Weight, Weights,
};

#[derive(SystemData)]
pub struct EnemyWorld<'a> {
    pub game: ReadExpect<'a, GameContext>,
    pub party: Read<'a, Party>,
    pub registry: Write<'a, EntityRegistry>,
    pub outbox: Lazy<'a, Write<'a, Outbox>>,
    pub statuses: EnemyStatuses<'a>,
    pub lamps: Lazy<'a, Write<'a, Lamps>>,
    pub flames: LazyWrite<'a, Flame>,
    lanterns: LazyRead<'a, Lantern>,
    pub held: LazyWrite<'a, Held>,
    pub weights: Lazy<'a, Read<'a, Weights>>,
    pinned: LazyWrite<'a, PinnedUntil>,
    stances: ReadStorage<'a, Stance>,
    latencies: LazyRead<'a, Latency>,
    stats: LazyRead<'a, Stats>,
    wounds: LazyWrite<'a, Wounds>,
}

/// A standing player, as enemies see them.
#[derive(Clone, Copy)]
pub struct Prey {
    pub player: Player,
    pub at: Point,
    pub stance: Stance,
    /// They have just joined or been revived, and cannot be harmed yet.
    pub is_shielded: bool,
}

impl EnemyWorld<'_> {
    /// Every standing player, in id order. Enemies ignore downed players.
    pub fn standing_players(&self) -> impl Iterator<Item = Prey> {
        self.party.0.iter().filter(|member| member.stands()).map(|&PlayerEntry { player, member_state, .. }| Prey {
            player,
            at: self.statuses.positions[player].0,
            stance: self.stances[player],
            is_shielded: self.game.now < member_state.safe_until,
        })
    }

    /// The players who can be harmed.
    pub fn prey(&self) -> impl Iterator<Item = Prey> {
        self.standing_players().filter(|prey| !prey.stance.safe && !prey.is_shielded)
    }

    /// The players who can be harmed and are neither held nor hidden.
    pub fn in_the_open(&self) -> impl Iterator<Item = Prey> {
        self.prey().filter(|&prey| !prey.stance.hiding && !self.is_held(prey))
    }

    /// The longest [`Self::lag`] of any player, for a warning that all of them must react to.
    pub fn longest_lag(&self) -> Ticks {
        self.standing_players().map(|prey| self.lag(prey)).max().unwrap_or_default()
    }

    /// A player's extra time to react, which covers the network round trip.
    pub fn lag(&self, prey: Prey) -> Ticks {
        if self.game.options.compensates_lag { self.latencies[prey.player].allowance } else { Ticks(0) }
    }

    pub fn prey_within(&self, radius: Studs, of: Point) -> Vec<Prey> {
        self.prey().filter(|prey| prey.at.is_within(radius, of)).collect()
    }

    pub fn anyone_within(&self, radius: Studs, of: Point) -> bool {
        self.standing_players().any(|prey| prey.at.is_within(radius, of))
    }

    pub fn find(&self, id: Option<PlayerId>) -> Option<Prey> {
        id.and_then(|id| self.standing_players().find(|prey| prey.player.id == id))
    }

    pub fn stats(&self, prey: Prey) -> &Stats {
        &self.stats[prey.player]
    }

    pub fn is_held(&self, prey: Prey) -> bool {
        self.held[prey.player].is_held()
    }

    /// The creature's target, if the creature is dragging them.
    pub fn dragged_by(&self, creature: NetworkId, target: Option<PlayerId>) -> Option<(Prey, Drag)> {
        let prey = self.find(target)?;
        self.held[prey.player].get::<Drag>().filter(|drag| drag.by == creature).map(|drag| (prey, drag))
    }

    /// Pins the creature that makes this weight. Does nothing for a thrown item.
    pub fn pin(&mut self, weight: Weight, time: Ticks) {
        let Some((_, entity)) = weight.of else { return };
        let until = self.after(time).max(self.pinned.get(entity).map_or(Ticks(0), |it| it.0));
        insert(&mut self.pinned, entity, PinnedUntil(until));
    }

    pub fn is_pinned(&self, creature: Entity) -> bool {
        self.pinned.get(creature).is_some_and(|until| self.game.now < until.0)
    }

    pub fn hurt(&mut self, prey: Prey, by: EnemyKind, damage: u16) {
        self.wounds[prey.player].0.push((by, damage));
    }

    /// Whether their shutter is open.
    pub fn is_open(&self, prey: Prey) -> bool {
        !self.flames[prey.player].shutter.is_shut(self.game.now)
    }

    /// How long their shutter has been closed, including this tick.
    pub fn dark_for(&self, prey: Prey) -> Ticks {
        self.flames[prey.player].shutter.dark_for(self.game.now)
    }

    /// Their light, as it was cast in this tick.
    pub fn lantern(&self, prey: Prey) -> &Lantern {
        &self.lanterns[prey.player]
    }

    /// Whether a lantern or lamp within `range` of a point shines on it.
    pub fn is_lit_within(&self, range: Studs, at: Point) -> bool {
        let shows = |light: &Lantern| light.at().is_within(range, at) && light.shows(at);
        self.standing_players().any(|prey| shows(self.lantern(prey))) || self.lamps.show_within(range, at)
    }

    /// Takes oil from a player. If they have too little, the rest is taken from their health.
    pub fn take_oil(&mut self, prey: Prey, by: EnemyKind, oil: u16) {
        // This tick's light has already been cast, so the oil is removed when the next tick's is.
        let short = { self.flames[prey.player] }.pay(oil);
        self.dim(prey, Dimming { sip: oil - short, ..Dimming::NONE });
        self.hurt(prey, by, short);
    }

    /// Changes their light for the next tick.
    pub fn dim(&mut self, prey: Prey, dimming: Dimming) {
        self.flames[prey.player].dim(dimming);
    }

    pub fn send_event(&mut self, prey: Prey, event: SyncEvent) {
        self.outbox.to(prey.player).push(event);
    }

    /// The tick that comes this long after now.
    pub fn after(&self, time: Ticks) -> Ticks {
        self.game.now + time
    }
}
