//! What any enemy can know of the players, and do to them.

use specs::prelude::*;

use super::lazy::{Lazy, LazyWrite};
use super::life::Lives;
use crate::grid::{Point, Studs, Ticks};
use crate::protocol::{PlayerId, Stance, SyncEvent};
use crate::rules::EnemyKind;
use crate::server::components::{Held, Wounds};
use crate::server::resources::{GameContext, Outbox, Party, Player, Roster};

#[derive(SystemData)]
pub struct Woods<'a> {
    pub game: ReadExpect<'a, GameContext>,
    pub party: Read<'a, Party>,
    pub roster: Write<'a, Roster>,
    pub outbox: Lazy<'a, Write<'a, Outbox>>,
    pub lives: Lives<'a>,
    pub held: LazyWrite<'a, Held>,
    stances: ReadStorage<'a, Stance>,
    wounds: LazyWrite<'a, Wounds>,
}

/// A player who is still in the woods.
#[derive(Clone, Copy)]
pub struct Prey {
    pub player: Player,
    pub at: Point,
    pub stance: Stance,
}

impl Woods<'_> {
    /// Everyone in the woods, in the order of their ids.
    pub fn everyone(&self) -> impl Iterator<Item = Prey> {
        let prey = |player| Prey { player, at: self.lives.positions[player].0, stance: self.stances[player] };
        self.party.in_woods().map(prey)
    }

    /// Those who can be harmed: everyone outside a safe zone.
    pub fn prey(&self) -> impl Iterator<Item = Prey> {
        self.everyone().filter(|prey| !prey.stance.safe)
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

    pub fn is_held(&self, prey: Prey) -> bool {
        self.held[prey.player].is_held()
    }

    pub fn hurt(&mut self, prey: Prey, by: EnemyKind, damage: u16) {
        self.wounds[prey.player].0.push((by, damage));
    }

    pub fn tell(&mut self, prey: Prey, event: SyncEvent) {
        self.outbox.to(prey.player).push(event);
    }

    /// The tick that comes this long after now.
    pub fn after(&self, time: Ticks) -> Ticks {
        self.game.now + time
    }
}
