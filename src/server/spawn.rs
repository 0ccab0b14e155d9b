//! How entities are born and how they end.

use std::sync::Arc;

use specs::{Builder, Component, Entity, World, WorldExt};

use super::Setup;
#[allow(clippy::wildcard_imports, reason = "this file hands out nearly every component")]
use super::components::*;
use super::game::Game;
use super::paths::Paths;
use super::player::Player;
use super::roster::Roster;
use super::systems::{charms::Pickings, sweeps::Sweeps, sync::Told};
use crate::grid::{Point, Ratio, Rect, Ticks, Tile};
use crate::level::Placement;
use crate::protocol::{NetworkId, Petals, Scenario};
use crate::rules::{EnemyKind, GroundItems, ItemId, Lantern, Model};

/// How many petal colours a session has.
const PALETTE: usize = 5;

/// Fills an empty world with the players and all that the level places.
pub fn populate(world: &mut World, setup: &Setup) -> Scenario {
    let Setup { level, seed, tuning, players, .. } = setup;
    let (layout, game) =
        (level.layout(), Game { now: Ticks(0), seed: *seed, tuning: Arc::clone(tuning), level: level.clone() });
    let (items, palette, at) = (items(&game), palette(&game), layout.start.centre());
    let mut litter = GroundItems::default();
    litter.scatter(&items);
    world.insert(game);
    world.insert(Pickings { litter, news: Vec::new() });
    world.insert(Roster::default());
    world.insert(Paths::default());
    world.insert(Sweeps::default());

    for _ in 0..*players {
        spawn_player(world, at);
    }
    for (index, placement) in layout.enemies.iter().enumerate() {
        place(world, placement, layout.map.regions[placement.chunk].bounds, index as u64);
    }
    world.maintain();
    Scenario { start: at, map: Arc::clone(&layout.map), tuning: Arc::clone(tuning), palette, items }
}

fn items(game: &Game) -> Vec<(Tile, ItemId)> {
    let chosen = game.level.layout().items.iter().zip(0..).filter_map(|((tile, name), index)| {
        let named = name.as_deref().and_then(|name| game.tuning.item_named(name));
        Some((*tile, named.or_else(|| game.random_item("items", index))?))
    });
    chosen.collect()
}

/// Hues from violet through red to yellow: never the green of the ground or a companion's blue.
fn palette(game: &Game) -> Vec<u16> {
    let mut dice = game.dice("palette", 0);
    (0..PALETTE).map(|band| ((255 + 32 * band + dice.below(32)) % 360) as u16).collect()
}

pub fn spawn_player(world: &mut World, at: Point) -> NetworkId {
    let id = world.write_resource::<Roster>().take_id();
    let player = Player::new(id, &world.read_resource::<Game>().tuning);
    let builder = world.create_entity().with(player).with(Position(at)).with(Velocity::default());
    builder.with(Lantern::default()).with(Told::default()).build();
    id
}

/// Spawns an enemy of the level, and makes it the variant that the level asks for.
fn place(world: &World, placement: &Placement, chunk_bounds: Rect, index: u64) {
    let (enemy, game) = (&placement.enemy, world.read_resource::<Game>());
    let entity = spawn_enemy(world, enemy.kind, enemy.at.centre(), chunk_bounds);
    let rolls_lethal = || game.dice("bushes", index).below(Ratio::ONE.0 as usize) < game.tuning.bush.lethal.0 as usize;
    match enemy.kind {
        EnemyKind::FlowerTrap if enemy.hostile == Some(false) => pacify(world, entity, IsNeutralFlowerTrap),
        EnemyKind::RootSnare if enemy.hostile == Some(false) => {
            pacify(world, entity, IsNeutralRootSnare);
            give(world, entity, ModelRef(Model::Roots));
        }
        EnemyKind::GigglingBush if enemy.lethal.unwrap_or_else(rolls_lethal) => give(world, entity, IsLethal(None)),
        EnemyKind::LostQuirkymal if enemy.mimic == Some(true) => give(world, entity, IsMimicEntity),
        _ => {}
    }
    if !enemy.patrol.is_empty() {
        give(world, entity, PatrolNodes::Round(enemy.patrol.iter().map(|stop| stop.centre()).collect()));
    }
}

fn pacify(world: &World, entity: Entity, neutral_tag: impl Component) {
    give(world, entity, neutral_tag);
    world.write_storage::<IsHostile>().remove(entity);
}

/// The one way that an enemy is born. It is awake, and stays so if a player is near.
pub fn spawn_enemy(world: &World, kind: EnemyKind, position: Point, chunk_bounds: Rect) -> Entity {
    let game = world.read_resource::<Game>();
    let (entity, id) = spawn(world);
    give(world, entity, IsEnemy);
    give(world, entity, EnemyType(kind));
    give(world, entity, ModelRef(Model::of(kind)));
    give(world, entity, Position(position));
    give(world, entity, SpawnPosition(position));
    give(world, entity, Velocity::default());
    give(world, entity, ChunkBounds(chunk_bounds));
    give(world, entity, EnemyState::default());
    give(world, entity, StateSince(game.now));
    give(world, entity, CooldownUntil::default());
    give(world, entity, ObservedBy::default());
    match kind {
        EnemyKind::FlowerTrap => {
            let mut dice = game.dice("petals", id.0.into());
            give(world, entity, IsFlowerTrap);
            give(world, entity, PetalColors(Petals(dice.below(PALETTE) as u8, dice.below(PALETTE) as u8)));
        }
        EnemyKind::PathMonster => give(world, entity, IsPathMonster),
        EnemyKind::Watcher => give(world, entity, IsWatcher),
        EnemyKind::TreeBranchSnatcher => give(world, entity, IsTreeBranchSnatcher),
        EnemyKind::RootSnare => give(world, entity, IsRootSnare),
        EnemyKind::GigglingBush => give(world, entity, IsGigglingBush),
        EnemyKind::LostQuirkymal => give(world, entity, IsLostQuirkymal),
        EnemyKind::Stalker => give(world, entity, IsStalker),
    }
    if kind != EnemyKind::LostQuirkymal {
        give(world, entity, IsHostile);
    }
    if kind.looms() {
        give(world, entity, IsLethal(None));
    }
    entity
}

/// An entity with an id, that clients can be told of.
pub fn spawn(world: &World) -> (Entity, NetworkId) {
    let entity = world.entities().create();
    let id = world.write_resource::<Roster>().enrol(entity);
    give(world, entity, id);
    give(world, entity, NeedsSync);
    (entity, id)
}

/// The one way that an entity ends. Clients hear of it this tick, and then it is deleted.
pub fn despawn(world: &World, id: NetworkId) {
    let mut roster = world.write_resource::<Roster>();
    if let Some(entity) = roster.entity(id) {
        world.write_storage::<NeedsSync>().remove(entity);
        roster.doomed.push(id);
    }
}

/// Deletes what was despawned this tick.
pub fn bury(world: &World) {
    let roster = &mut *world.write_resource::<Roster>();
    for id in roster.doomed.drain(..) {
        if let Some(entity) = roster.living.remove(&id) {
            roster.has_changed |= world.entities().delete(entity).is_ok();
        }
    }
}

/// Adds or replaces a component. That fails only for a deleted entity, which needs none.
pub fn give<C: Component>(world: &World, entity: Entity, component: C) {
    world.write_storage().insert(entity, component).ok();
}
