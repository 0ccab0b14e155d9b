//! One enemy as its system sees it. The ECS plumbing is here, so that a system reads as its rule.

use specs::{Component, Entity, Join, ReadStorage, World, WorldExt};

#[allow(clippy::wildcard_imports, reason = "this file moves most components in and out")]
use super::components::*;
use super::game::Game;
use super::life::{Life, Lives};
use super::paths::{Gait, Paths};
use super::spawn;
use super::woods::Woods;
use crate::grid::{Point, Rect, Speed, Studs, Ticks};
use crate::protocol::NetworkId;
use crate::rules;

/// Runs `act` on each enemy with `Tag` that is awake, in the order of their ids.
pub fn each<Tag: Component>(world: &World, act: impl Fn(&mut Enemy, &mut Woods)) {
    if (world.read_storage::<Tag>().mask(), world.read_storage::<NeedsSync>().mask()).join().next().is_none() {
        return;
    }
    let game = world.read_resource::<Game>();
    let mut enemies = awake::<Tag>(world, &game);
    let mut woods = Woods::new(world, &game);
    for enemy in &mut enemies {
        act(enemy, &mut woods);
        enemy.life.velocity = enemy.life.at - enemy.before.at;
    }
    drop(woods);
    for enemy in enemies.iter().filter(|enemy| enemy.life != enemy.before) {
        enemy.life.store(world, enemy.entity);
        if enemy.life.at != enemy.before.at {
            enemy.set(NeedsPositionBroadcast);
        }
        if enemy.life.state != enemy.before.state {
            enemy.set(NeedsStateBroadcast);
        }
    }
}

fn awake<'a, Tag: Component>(world: &'a World, game: &'a Game) -> Vec<Enemy<'a>> {
    let (entities, lives) = (world.entities(), Lives::new(world));
    let (tags, awake, ids, observed): (
        ReadStorage<Tag>,
        ReadStorage<NeedsSync>,
        ReadStorage<NetworkId>,
        ReadStorage<ObservedBy>,
    ) = world.system_data();
    let load = |(index, _)| {
        let entity = entities.entity(index);
        let (life, is_observed) = (lives.get(entity)?, !observed.get(entity)?.players.is_empty());
        Some(Enemy { world, game, entity, id: *ids.get(entity)?, is_observed, life, before: life })
    };
    let mut enemies: Vec<_> = (tags.mask(), awake.mask()).join().filter_map(load).collect();
    enemies.sort_unstable_by_key(|enemy| enemy.id);
    enemies
}

/// An enemy during its turn.
pub struct Enemy<'a> {
    world: &'a World,
    game: &'a Game,
    entity: Entity,
    pub id: NetworkId,
    pub is_observed: bool,
    life: Life,
    before: Life,
}

impl Enemy<'_> {
    pub fn at(&self) -> Point {
        self.life.at
    }

    pub fn home(&self) -> Point {
        self.get::<SpawnPosition>().map_or(self.life.at, |home| home.0)
    }

    pub fn chunk(&self) -> Rect {
        self.get::<ChunkBounds>().map(|bounds| bounds.0).unwrap_or_default()
    }

    pub fn is_within(&self, radius: Studs, other: Point) -> bool {
        self.life.at.is_within(radius, other)
    }

    pub fn is_observed_by(&self, player: NetworkId) -> bool {
        let observers = self.world.read_storage::<ObservedBy>();
        observers.get(self.entity).is_some_and(|observed| observed.players.contains(&player))
    }

    pub fn state(&self) -> rules::EnemyState {
        self.life.state
    }

    pub fn enter(&mut self, state: rules::EnemyState) {
        (self.life.state, self.life.since) = (state, self.game.now);
    }

    /// Whether its state has lasted this long.
    pub fn has_waited(&self, time: Ticks) -> bool {
        self.game.now >= self.life.since + time
    }

    /// Keeps this tick from counting towards its state.
    pub fn pause(&mut self) {
        self.life.since += Ticks::ONE;
    }

    pub fn is_ready(&self) -> bool {
        self.game.now >= self.life.cooldown_until
    }

    pub fn ready_in(&mut self, time: Ticks) {
        self.life.cooldown_until = self.game.now + time;
    }

    pub fn target(&self) -> Option<NetworkId> {
        self.life.target
    }

    pub fn set_target(&mut self, target: Option<NetworkId>) {
        self.life.target = target;
    }

    /// Says how it kills by contact from now on, if it is a lethal one.
    pub fn set_touch(&self, touch: Option<Touch>) {
        if let Some(lethal) = self.world.write_storage::<IsLethal>().get_mut(self.entity) {
            lethal.0 = touch;
        }
    }

    pub fn is<Tag: Component>(&self) -> bool {
        self.world.read_storage::<Tag>().contains(self.entity)
    }

    pub fn get<C: Component + Clone>(&self) -> Option<C> {
        self.world.read_storage::<C>().get(self.entity).cloned()
    }

    pub fn set(&self, component: impl Component) {
        spawn::give(self.world, self.entity, component);
    }

    pub fn despawn(&self) {
        spawn::despawn(self.world, self.id);
    }

    pub fn move_to(&mut self, at: Point) {
        self.life.at = at;
    }

    /// Takes a tick's step towards `goal`, round whatever is in the way.
    pub fn walk(&mut self, goal: Point, speed: Speed, gait: Gait) {
        self.life.at = self.world.write_resource::<Paths>().step(self.game, self.life.at, goal, speed, gait);
    }

    /// Takes a tick's step along the path nodes towards the one at `goal`, but not on to a node
    /// that is `barred`. True when it can get no nearer.
    pub fn follow_trail(&mut self, goal: usize, speed: Speed, barred: impl Fn(Point) -> bool) -> bool {
        let trail = self.game.trail();
        let (mut index, mut stride) = (self.get::<PatrolIndex>().unwrap_or_default().0, speed.stride());
        let is_there = loop {
            let next = if goal > index { index + 1 } else { index - usize::from(goal < index) };
            let (node, onwards) = (trail.point(index), trail.point(next));
            if next != index
                && !barred(onwards)
                && self.life.at.distance_squared(onwards) <= node.distance_squared(onwards)
            {
                index = next;
            } else if self.life.at == node || stride <= Studs(0) {
                break self.life.at == node;
            } else {
                (self.life.at, stride) = (self.life.at.towards(node, stride), stride - self.life.at.distance(node));
            }
        };
        self.set(PatrolIndex(index));
        is_there
    }

    /// Walks its round, if the level gave it one.
    pub fn patrol(&mut self, speed: Speed, gait: Gait) {
        let Some(PatrolNodes::Round(stops)) = self.get() else { return };
        let index = self.get::<PatrolIndex>().unwrap_or_default().0;
        let (before, stop) = (self.life.at, stops.get(index).copied());
        self.walk(stop.unwrap_or(before), speed, gait);
        if self.life.at == before || Some(self.life.at) == stop {
            self.set(PatrolIndex((index + 1).checked_rem(stops.len()).unwrap_or(0)));
        }
    }
}
