//! One enemy during its turn. The ECS code is here, so that a creature's file holds only its behaviour.

use specs::prelude::*;
use woodlands_core::common;
use woodlands_core::grid::{Point, Rect, Speed, Studs, Ticks};

use super::enemy_status::EnemyStatus;
use super::enemy_world::EnemyWorld;
use super::lazy::{Lazy, LazyRead, LazyWrite};
use crate::protocol::{NetworkId, PlayerId};
use crate::server::components::*;
use crate::server::resources::{GameContext, Mobility, Pathfinder};

/// The `SystemData` for the enemies with `Tag`: what every enemy needs, plus the creature's `Own` data.
#[derive(SystemData)]
pub struct Turns<'a, Tag: Component, Own> {
    tags: ReadStorage<'a, Tag>,
    parts: ActorParts<'a>,
    world: EnemyWorld<'a>,
    own: Own,
}

#[derive(SystemData)]
pub struct ActorParts<'a> {
    game: ReadExpect<'a, GameContext>,
    pathfinder: Lazy<'a, Write<'a, Pathfinder>>,
    homes: LazyRead<'a, SpawnPosition>,
    chunks: LazyRead<'a, ChunkBounds>,
    observed: LazyRead<'a, ObservedBy>,
    routes: LazyRead<'a, PatrolNodes>,
    route_indices: LazyWrite<'a, PatrolIndex>,
    lethal: LazyWrite<'a, IsLethal>,
}

impl<Tag: Component, Own> Turns<'_, Tag, Own> {
    /// Runs `act` on each active enemy, in id order. A pinned enemy is skipped and its state timer is paused.
    pub fn each(mut self, mut act: impl FnMut(&mut Actor, &mut EnemyWorld, &mut Own)) {
        let Self { tags, parts, world, own } = &mut self;
        let active = world.registry.active.iter().copied().filter(|(_, entity)| tags.mask().contains(entity.id()));
        let active = active.filter(|&(id, _)| world.registry.variant_of(id) == world.registry.acting_variant);
        for (id, entity) in active.collect::<Vec<_>>() {
            let Some(before) = world.statuses.get(entity) else { continue };
            let mut actor = Actor { id, entity, status: before, parts };
            if world.is_pinned(entity) {
                actor.pause();
            } else {
                act(&mut actor, world, own);
            }
            world.statuses.update(
                entity,
                before,
                EnemyStatus { velocity: actor.status.at - before.at, ..actor.status },
            );
        }
    }
}

/// An enemy during its turn.
pub struct Actor<'turn, 'a> {
    pub id: NetworkId,
    pub entity: Entity,
    status: EnemyStatus,
    parts: &'turn mut ActorParts<'a>,
}

impl Actor<'_, '_> {
    pub fn at(&self) -> Point {
        self.status.at
    }

    pub fn home(&self) -> Point {
        self.parts.homes.get(self.entity).map_or(self.status.at, |home| home.0)
    }

    pub fn chunk(&self) -> Rect {
        self.parts.chunks.get(self.entity).map(|bounds| bounds.0).unwrap_or_default()
    }

    pub fn is_within(&self, radius: Studs, other: Point) -> bool {
        self.status.at.is_within(radius, other)
    }

    pub fn observers(&self) -> &[PlayerId] {
        self.parts.observed.get(self.entity).map_or(&[], |observed| &observed.players)
    }

    pub fn is_observed(&self) -> bool {
        !self.observers().is_empty()
    }

    pub fn state(&self) -> common::EnemyState {
        self.status.state
    }

    pub fn enter(&mut self, state: common::EnemyState) {
        self.status.state = state;
        self.status.since = self.parts.game.now;
    }

    /// Whether its state has lasted this long.
    pub fn has_waited(&self, time: Ticks) -> bool {
        self.parts.game.now >= self.status.since + time
    }

    /// Stops this tick from counting towards the time spent in the current state.
    pub fn pause(&mut self) {
        self.status.since += Ticks::ONE;
    }

    pub fn is_ready(&self) -> bool {
        self.has_been_ready(Ticks(0))
    }

    pub fn has_been_ready(&self, time: Ticks) -> bool {
        self.parts.game.now >= self.status.cooldown_until + time
    }

    pub fn ready_in(&mut self, time: Ticks) {
        self.status.cooldown_until = self.parts.game.now + time;
    }

    pub fn target(&self) -> Option<PlayerId> {
        self.status.target
    }

    pub fn set_target(&mut self, target: Option<PlayerId>) {
        self.status.target = target;
    }

    pub fn is_lethal(&self) -> bool {
        self.parts.lethal.contains(self.entity)
    }

    /// Sets how it kills by contact. Does nothing if it is not lethal.
    pub fn set_touch(&mut self, touch: Option<Touch>) {
        if let Some(lethal) = self.parts.lethal.get_mut(self.entity) {
            lethal.0 = touch;
        }
    }

    /// Clients are told in this tick, and then the entity is deleted.
    pub fn despawn(&self, world: &mut EnemyWorld) {
        world.registry.despawned.push(self.id);
    }

    pub fn move_to(&mut self, at: Point) {
        self.status.at = at;
    }

    /// Moves one tick's step towards `goal`, around obstacles.
    pub fn walk(&mut self, goal: Point, speed: Speed, mobility: Mobility) {
        self.status.at = self.parts.pathfinder.step(&self.parts.game, self.status.at, goal, speed, mobility);
    }

    pub fn route(&self) -> Option<&PatrolNodes> {
        self.parts.routes.get(self.entity)
    }

    pub fn patrol_index(&self) -> usize {
        self.parts.route_indices.get(self.entity).map_or(0, |index| index.0)
    }

    pub fn set_patrol_index(&mut self, index: usize) {
        insert(&mut self.parts.route_indices, self.entity, PatrolIndex(index));
    }

    /// Moves one tick's step along the path nodes towards node `goal`, but never on to a `barred` node.
    /// Returns true when it can get no nearer.
    pub fn follow_trail(&mut self, goal: usize, speed: Speed, barred: impl Fn(Point) -> bool) -> bool {
        let trail = self.parts.game.trail();
        let mut index = self.patrol_index();
        let mut stride = speed.stride();
        let is_there = loop {
            let next = if goal > index { index + 1 } else { index - usize::from(goal < index) };
            let node = trail.point(index);
            let onwards = trail.point(next);
            if next != index
                && !barred(onwards)
                && self.status.at.distance_squared(onwards) <= node.distance_squared(onwards)
            {
                index = next;
            } else if self.status.at == node || stride <= Studs(0) {
                break self.status.at == node;
            } else {
                let distance = self.status.at.distance(node);
                self.status.at = self.status.at.towards(node, stride);
                stride = stride - distance;
            }
        };
        self.set_patrol_index(index);
        is_there
    }

    /// Walks its patrol route, if the level gave it one.
    pub fn patrol(&mut self, speed: Speed, mobility: Mobility) {
        let Some(PatrolNodes::Round(stops)) = self.route() else { return };
        let before = self.status.at;
        let index = self.patrol_index();
        let stop = stops.get(index).copied();
        let next = (index + 1).checked_rem(stops.len()).unwrap_or(0);
        self.walk(stop.unwrap_or(before), speed, mobility);
        if self.status.at == before || Some(self.status.at) == stop {
            self.set_patrol_index(next);
        }
    }
}
