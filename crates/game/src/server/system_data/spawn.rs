//! Creates enemies and other replicated entities.

use specs::prelude::*;
use woodlands_core::common::{EnemyKind, Model};
use woodlands_core::grid::{Point, Rect};

use super::enemy_status::EnemyStatus;
use super::enemy_world::EnemyWorld;
use crate::protocol::NetworkId;
use crate::server::components::*;

#[derive(SystemData)]
pub struct Spawner<'a> {
    entities: Entities<'a>,
    ids: WriteStorage<'a, NetworkId>,
    replicated: WriteStorage<'a, NeedsSync>,
    awake: WriteStorage<'a, IsAwake>,
}

impl Spawner<'_> {
    /// Creates a replicated entity. It starts awake, and stays so while a player is near.
    pub fn spawn(&mut self, world: &mut EnemyWorld) -> (NetworkId, Entity) {
        let entity = self.entities.create();
        let id = world.registry.register(entity);
        insert(&mut self.ids, entity, id);
        insert(&mut self.replicated, entity, NeedsSync);
        insert(&mut self.awake, entity, IsAwake);
        (id, entity)
    }
}

/// The storages needed to spawn an enemy.
#[derive(SystemData)]
pub struct EnemySpawner<'a> {
    spawner: Spawner<'a>,
    enemies: WriteStorage<'a, IsEnemy>,
    pub kinds: WriteStorage<'a, EnemyType>,
    models: WriteStorage<'a, ModelRef>,
    homes: WriteStorage<'a, SpawnPosition>,
    chunks: WriteStorage<'a, ChunkBounds>,
    observed: WriteStorage<'a, ObservedBy>,
    pub hostile: WriteStorage<'a, IsHostile>,
    pub lethal: WriteStorage<'a, IsLethal>,
    pub routes: WriteStorage<'a, PatrolNodes>,
    pub route_indices: WriteStorage<'a, PatrolIndex>,
}

impl EnemySpawner<'_> {
    /// Creates an enemy with the components that every kind has. All enemies are created here.
    pub fn spawn_enemy(
        &mut self,
        world: &mut EnemyWorld,
        kind: EnemyKind,
        at: Point,
        chunk: Rect,
    ) -> (NetworkId, Entity) {
        let (id, entity) = self.spawner.spawn(world);
        world.statuses.set(entity, EnemyStatus { at, since: world.game.now, ..EnemyStatus::default() });
        insert(&mut self.enemies, entity, IsEnemy);
        insert(&mut self.kinds, entity, EnemyType(kind));
        insert(&mut self.models, entity, ModelRef(Model::of(kind)));
        insert(&mut self.homes, entity, SpawnPosition(at));
        insert(&mut self.chunks, entity, ChunkBounds(chunk));
        insert(&mut self.observed, entity, ObservedBy::default());
        insert(&mut self.hostile, entity, IsHostile);
        (id, entity)
    }

    /// Spawns a lethal enemy on a path node, free to roam the whole level.
    pub fn spawn_on_trail(&mut self, world: &mut EnemyWorld, kind: EnemyKind, node: usize) -> Entity {
        let at = world.game.trail().point(node);
        let everywhere = world.game.terrain().bounds();
        let (_, entity) = self.spawn_enemy(world, kind, at, everywhere);
        insert(&mut self.lethal, entity, IsLethal(None));
        insert(&mut self.route_indices, entity, PatrolIndex(node));
        entity
    }
}
