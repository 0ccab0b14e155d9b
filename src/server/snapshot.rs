//! Saving a world between two ticks, and bringing it back to go on exactly as it would have.
//!
//! Sessions store snapshots by field name. A new field needs a default that is right for a
//! snapshot without it.

use serde::{Deserialize, Serialize};
use specs::{Component, Entity, Join, World, WorldExt};

use super::components::{DownedUntil, EnemyType, IsLethal, ObservedBy, PatrolIndex, PatrolNodes, Position};
use super::game::Game;
use super::life::{Life, Lives};
use super::player::{self, Player};
use super::roster::Roster;
use super::spawn::{bury, despawn, give, spawn_enemy};
use super::systems::charms::Pickings;
use super::systems::debuffs::{self, Attached};
use super::systems::sweeps::Sweeps;
use super::systems::sync::Told;
use super::{Server, Setup};
use crate::grid::{Point, Ticks};
use crate::protocol::NetworkId;
use crate::rules::{EnemyKind, GroundItems};

/// All that differs from the level's start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    pub ticks: Ticks,
    next_id: NetworkId,
    players: Vec<PlayerRecord>,
    /// Those that changed or were born since.
    enemies: Vec<EnemyRecord>,
    /// Those of the level that have ended.
    gone: Vec<NetworkId>,
    /// After [`Self::since`]: those that the earlier snapshot had in `enemies`, and this would not.
    dropped: Vec<NetworkId>,
    debuffs: Vec<(NetworkId, Attached)>,
    sweeps: Sweeps,
    litter: GroundItems,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PlayerRecord {
    at: Point,
    player: Player,
    told: Told,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnemyRecord {
    id: NetworkId,
    kind: EnemyKind,
    life: Life,
    #[serde(default)]
    observed: ObservedBy,
    route: Option<PatrolNodes>,
    route_index: Option<usize>,
    lethal: Option<Lethal>,
    downed_until: Option<Ticks>,
}

/// `IsLethal` in a struct, since `Some(None)` and `None` would be stored alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Lethal {
    touch: IsLethal,
}

impl Snapshot {
    /// Without the enemies that an earlier snapshot has the same, which keeps it small late in a long game.
    pub fn since(&self, earlier: &Self) -> Self {
        let changed = self.enemies.iter().filter(|&record| find(&earlier.enemies, record.id) != Some(record));
        Self {
            enemies: changed.cloned().collect(),
            gone: self.gone.iter().copied().filter(|id| earlier.gone.binary_search(id).is_err()).collect(),
            dropped: earlier
                .enemies
                .iter()
                .map(|record| record.id)
                .filter(|&id| find(&self.enemies, id).is_none())
                .collect(),
            players: self.players.clone(),
            debuffs: self.debuffs.clone(),
            sweeps: self.sweeps.clone(),
            litter: self.litter.clone(),
            ..*self
        }
    }

    /// Undoes [`Self::since`].
    pub fn after(mut self, mut earlier: Self) -> Self {
        let dropped = std::mem::take(&mut self.dropped);
        earlier
            .enemies
            .retain(|record| dropped.binary_search(&record.id).is_err() && find(&self.enemies, record.id).is_none());
        earlier.enemies.append(&mut self.enemies);
        earlier.enemies.sort_by_key(|record| record.id);
        earlier.gone.append(&mut self.gone);
        earlier.gone.sort();
        Self { enemies: earlier.enemies, gone: earlier.gone, ..self }
    }
}

fn find(records: &[EnemyRecord], id: NetworkId) -> Option<&EnemyRecord> {
    records.binary_search_by_key(&id, |record| record.id).ok().map(|index| &records[index])
}

/// Every enemy, in the order of their ids.
pub fn enemies(world: &World) -> Vec<EnemyRecord> {
    let (roster, lives) = (world.read_resource::<Roster>(), Lives::new(world));
    let record = |(&id, &entity): (&NetworkId, &Entity)| {
        Some(EnemyRecord {
            id,
            kind: read::<EnemyType>(world, entity)?.0,
            life: lives.get(entity)?,
            observed: read(world, entity)?,
            route: read(world, entity),
            route_index: read::<PatrolIndex>(world, entity).map(|index| index.0),
            lethal: read(world, entity).map(|touch| Lethal { touch }),
            downed_until: read::<DownedUntil>(world, entity).map(|until| until.0),
        })
    };
    roster.living.iter().filter_map(record).collect()
}

fn read<C: Component + Clone>(world: &World, entity: Entity) -> Option<C> {
    world.read_storage().get(entity).cloned()
}

impl Server {
    pub fn snapshot(&self) -> Snapshot {
        let (world, roster) = (&self.world, self.world.read_resource::<Roster>());
        let (players, positions, told) =
            (world.read_storage::<Player>(), world.read_storage::<Position>(), world.read_storage::<Told>());
        let record = |(player, at, told): (&Player, &Position, &Told)| PlayerRecord {
            at: at.0,
            player: player.clone(),
            told: told.clone(),
        };
        Snapshot {
            ticks: self.ticks(),
            next_id: roster.next_id,
            players: (&players, &positions, &told).join().map(record).collect(),
            enemies: enemies(world).into_iter().filter(|record| find(&self.start, record.id) != Some(record)).collect(),
            gone: self.start.iter().map(|record| record.id).filter(|&id| roster.entity(id).is_none()).collect(),
            dropped: Vec::new(),
            debuffs: roster.living.iter().filter_map(|(&id, &entity)| Some((id, read(world, entity)?))).collect(),
            sweeps: (*world.read_resource::<Sweeps>()).clone(),
            litter: world.read_resource::<Pickings>().litter.clone(),
        }
    }

    /// The server that `snapshot` was taken from, given the setup that it started with.
    pub fn restore(setup: &Setup, snapshot: Snapshot) -> Self {
        let mut server = Self::new(setup);
        let world = &mut server.world;
        world.write_resource::<Game>().now = snapshot.ticks;
        world.write_resource::<Pickings>().litter.adopt(snapshot.litter);
        world.insert(snapshot.sweeps);
        restore_players(world, setup, snapshot.players);
        for id in snapshot.gone {
            despawn(world, id);
        }
        for record in snapshot.enemies {
            restore_enemy(world, record);
        }
        for (id, debuff) in snapshot.debuffs {
            world.write_resource::<Roster>().next_id = id;
            debuffs::attach(world, debuff);
        }
        bury(world);
        world.maintain();
        let mut roster = world.write_resource::<Roster>();
        (roster.next_id, roster.must_wake) = (snapshot.next_id, true);
        drop(roster);
        server.outcome = player::outcome(server.world.read_storage::<Player>().join());
        server
    }
}

fn restore_players(world: &World, setup: &Setup, records: Vec<PlayerRecord>) {
    let entities: Vec<Entity> =
        (&world.entities(), &world.read_storage::<Player>()).join().map(|(entity, _)| entity).collect();
    let map = &setup.level.layout().map;
    for (entity, PlayerRecord { at, mut player, told }) in entities.into_iter().zip(records) {
        // These index the level, and newer rules may have found other path nodes in it.
        let journey = &mut player.journey;
        (journey.chunk, journey.node) = (journey.chunk.min(map.regions.len() - 1), journey.node.min(map.trail.last()));
        give(world, entity, Position(at));
        give(world, entity, player);
        give(world, entity, told);
    }
}

fn restore_enemy(world: &World, record: EnemyRecord) {
    let known = world.read_resource::<Roster>().entity(record.id);
    let entity = known.unwrap_or_else(|| {
        world.write_resource::<Roster>().next_id = record.id;
        let everywhere = world.read_resource::<Game>().terrain().bounds();
        spawn_enemy(world, record.kind, record.life.at, everywhere)
    });
    record.life.store(world, entity);
    give(world, entity, record.observed);
    give_any(world, entity, record.route);
    give_any(world, entity, record.route_index.map(PatrolIndex));
    give_any(world, entity, record.lethal.map(|lethal| lethal.touch));
    give_any(world, entity, record.downed_until.map(DownedUntil));
}

fn give_any(world: &World, entity: Entity, component: Option<impl Component>) {
    if let Some(component) = component {
        give(world, entity, component);
    }
}
