//! What any enemy can know of the players, and do to them.

use specs::prelude::*;

use super::lazy::{Lazy, LazyRead, LazyWrite};
use super::life::Lives;
use crate::grid::{Point, Studs, Ticks};
use crate::protocol::{NetworkId, PlayerId, Stance, SyncEvent};
use crate::rules::Lantern;
use crate::rules::{EnemyKind, Knacks};
use crate::server::components::{Dimming, Drag, Flame, Held, Latency, PinnedUntil, Wounds, give};
use crate::server::resources::{GameContext, Lamps, Member, Outbox, Party, Player, Roster, Weight, Weights};

#[derive(SystemData)]
pub struct Woods<'a> {
    pub game: ReadExpect<'a, GameContext>,
    pub party: Read<'a, Party>,
    pub roster: Write<'a, Roster>,
    pub outbox: Lazy<'a, Write<'a, Outbox>>,
    pub lives: Lives<'a>,
    pub lamps: Lazy<'a, Write<'a, Lamps>>,
    pub flames: LazyWrite<'a, Flame>,
    lanterns: LazyRead<'a, Lantern>,
    pub held: LazyWrite<'a, Held>,
    pub weights: Lazy<'a, Read<'a, Weights>>,
    pinned: LazyWrite<'a, PinnedUntil>,
    stances: ReadStorage<'a, Stance>,
    latencies: LazyRead<'a, Latency>,
    knacks: LazyRead<'a, Knacks>,
    wounds: LazyWrite<'a, Wounds>,
}

/// A player who stands in the woods.
#[derive(Clone, Copy)]
pub struct Prey {
    pub player: Player,
    pub at: Point,
    pub stance: Stance,
    /// They have only just come, or been raised.
    pub is_shielded: bool,
}

impl Woods<'_> {
    /// Everyone who stands, in the order of their ids. Nothing hunts one who is downed.
    pub fn everyone(&self) -> impl Iterator<Item = Prey> {
        self.party.0.iter().filter(|member| member.stands()).map(|&Member { player, fate, .. }| Prey {
            player,
            at: self.lives.positions[player].0,
            stance: self.stances[player],
            is_shielded: self.game.now < fate.safe_until,
        })
    }

    /// Those who can be harmed.
    pub fn prey(&self) -> impl Iterator<Item = Prey> {
        self.everyone().filter(|prey| !prey.stance.safe && !prey.is_shielded)
    }

    /// Those of them who are neither held nor hidden.
    pub fn in_the_open(&self) -> impl Iterator<Item = Prey> {
        self.prey().filter(|&prey| !prey.stance.hiding && !self.is_held(prey))
    }

    /// The [`Self::lag`] of a warning that is for everyone.
    pub fn longest_lag(&self) -> Ticks {
        self.everyone().map(|prey| self.lag(prey)).max().unwrap_or_default()
    }

    /// How much longer a player is given to react, for the time that the tell and their answer are on the way.
    pub fn lag(&self, prey: Prey) -> Ticks {
        if self.game.together { self.latencies[prey.player].allowance } else { Ticks(0) }
    }

    pub fn prey_within(&self, radius: Studs, of: Point) -> Vec<Prey> {
        self.prey().filter(|prey| prey.at.is_within(radius, of)).collect()
    }

    pub fn anyone_within(&self, radius: Studs, of: Point) -> bool {
        self.everyone().any(|prey| prey.at.is_within(radius, of))
    }

    pub fn find(&self, id: Option<PlayerId>) -> Option<Prey> {
        id.and_then(|id| self.everyone().find(|prey| prey.player.id == id))
    }

    pub fn knacks(&self, prey: Prey) -> &Knacks {
        &self.knacks[prey.player]
    }

    pub fn is_held(&self, prey: Prey) -> bool {
        self.held[prey.player].is_held()
    }

    /// A creature's target, while they are in its grip.
    pub fn dragged_by(&self, creature: NetworkId, target: Option<PlayerId>) -> Option<(Prey, Drag)> {
        let prey = self.find(target)?;
        self.held[prey.player].get::<Drag>().filter(|drag| drag.by == creature).map(|drag| (prey, drag))
    }

    /// Holds the creature that a weight is, if it is one.
    pub fn pin(&mut self, weight: Weight, time: Ticks) {
        let Some((_, entity)) = weight.of else { return };
        let until = self.after(time).max(self.pinned.get(entity).map_or(Ticks(0), |it| it.0));
        give(&mut self.pinned, entity, PinnedUntil(until));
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

    /// How long it has been shut, this tick included.
    pub fn dark_for(&self, prey: Prey) -> Ticks {
        self.flames[prey.player].shutter.dark_for(self.game.now)
    }

    /// Their light, as it was cast in this tick.
    pub fn lantern(&self, prey: Prey) -> &Lantern {
        &self.lanterns[prey.player]
    }

    /// Whether a lantern or a lamp that is so near a point shines on it.
    pub fn is_lit_within(&self, range: Studs, at: Point) -> bool {
        let mut lights = self.everyone().map(|prey| self.lantern(prey)).chain(self.lamps.lanterns());
        lights.any(|light| light.at().is_within(range, at) && light.shows(at))
    }

    /// What is not there is taken from their health.
    pub fn take_oil(&mut self, prey: Prey, by: EnemyKind, oil: u16) {
        // This tick's light has been cast already, so the oil goes as the next one's is.
        let short = { self.flames[prey.player] }.pay(oil);
        self.dim(prey, Dimming { sip: oil - short, ..Dimming::NONE });
        self.hurt(prey, by, short);
    }

    /// Changes their light for the next tick.
    pub fn dim(&mut self, prey: Prey, dimming: Dimming) {
        self.flames[prey.player].dim(dimming);
    }

    pub fn tell(&mut self, prey: Prey, event: SyncEvent) {
        self.outbox.to(prey.player).push(event);
    }

    /// The tick that comes this long after now.
    pub fn after(&self, time: Ticks) -> Ticks {
        self.game.now + time
    }
}
