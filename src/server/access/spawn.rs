//! Creates enemies and other replicated entities.

use specs::prelude::*;

use super::life::Life;
use super::woods::Woods;
use crate::grid::{Point, Rect};
use crate::protocol::NetworkId;
use crate::rules::{EnemyKind, Model};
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
    pub fn spawn(&mut self, woods: &mut Woods) -> (NetworkId, Entity) {
        let entity = self.entities.create();
        let id = woods.roster.enrol(entity);
        give(&mut self.ids, entity, id);
        give(&mut self.replicated, entity, NeedsSync);
        give(&mut self.awake, entity, IsAwake);
        (id, entity)
    }
}

/// The storages needed to spawn an enemy.
#[derive(SystemData)]
pub struct Nursery<'a> {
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

impl Nursery<'_> {
    /// Creates an enemy with the components that every kind has. All enemies are created here.
    pub fn spawn_enemy(&mut self, woods: &mut Woods, kind: EnemyKind, at: Point, chunk: Rect) -> (NetworkId, Entity) {
        let (id, entity) = self.spawner.spawn(woods);
        woods.lives.set(entity, Life { at, since: woods.game.now, ..Life::default() });
        give(&mut self.enemies, entity, IsEnemy);
        give(&mut self.kinds, entity, EnemyType(kind));
        give(&mut self.models, entity, ModelRef(Model::of(kind)));
        give(&mut self.homes, entity, SpawnPosition(at));
        give(&mut self.chunks, entity, ChunkBounds(chunk));
        give(&mut self.observed, entity, ObservedBy::default());
        give(&mut self.hostile, entity, IsHostile);
        (id, entity)
    }

    /// Spawns a lethal enemy on a path node, free to roam the whole level.
    pub fn spawn_on_trail(&mut self, woods: &mut Woods, kind: EnemyKind, node: usize) -> Entity {
        let (at, everywhere) = (woods.game.trail().point(node), woods.game.terrain().bounds());
        let (_, entity) = self.spawn_enemy(woods, kind, at, everywhere);
        give(&mut self.lethal, entity, IsLethal(None));
        give(&mut self.route_indices, entity, PatrolIndex(node));
        entity
    }
}
