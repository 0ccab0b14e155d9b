//! Saves a world between two ticks, and restores it so that it continues exactly as it would have.

use specs::prelude::*;

use super::access::{Bodies, Debuffs, Inventory, Lives};
use super::components::*;
use super::extra_state::{ExtraState, Persisted};
use super::leg_transition;
use super::populate;
use super::resources::{EntityRegistry, GameContext, LegFirstId, LegTracker, Party, Player};
use super::snapshot::{SavedEnemy, SavedPlayer, WorldSnapshot, find};
use super::species::AllSpecies;
use super::systems::Despawn;
use crate::common::{GroundItems, Stats};
use crate::parse::excerpt;
use crate::protocol::{Ending, NetworkId, Scenario, Stance};

/// `start` is every enemy as the leg placed it.
pub fn save(world: &World, start: &[SavedEnemy]) -> WorldSnapshot {
    let registry = world.fetch::<EntityRegistry>();
    let persisted = persisted(world);
    let attached = world.read_storage::<Attached>();
    let of_players = persisted_for_players(world);
    WorldSnapshot {
        ticks: world.fetch::<GameContext>().now,
        next_id: registry.next_id,
        players: world.fetch::<Party>().0.iter().map(|it| player(world, &of_players, it.player, it.ending)).collect(),
        enemies: enemies(world).into_iter().filter(|enemy| find(start, enemy.id) != Some(enemy)).collect(),
        gone: start.iter().map(|enemy| enemy.id).filter(|&id| registry.entity(id).is_none()).collect(),
        dropped: Vec::new(),
        debuffs: registry.awake.iter().filter_map(|&(id, entity)| Some((id, *attached.get(entity)?))).collect(),
        ground: GroundItems::clone(&world.fetch()),
        own: save_extra(world, &persisted, None),
    }
}

fn player(world: &World, persisted: &[Persisted], player: Player, ending: Option<Ending>) -> SavedPlayer {
    SavedPlayer {
        id: player.id,
        ending,
        body: world.system_data::<Bodies>().get(player),
        stance: world.read_storage::<Stance>()[player],
        stats: world.read_storage::<Stats>()[player],
        health: world.read_storage::<Health>()[player].0,
        dread: world.read_storage::<Dread>()[player],
        reported: world.read_storage::<ReportedSeen>()[player].0.clone(),
        held: world.read_storage::<Held>()[player].clone(),
        rescue: world.read_storage().get(player.entity).copied(),
        pockets: world.read_storage::<Pockets>()[player].0,
        modifiers: world.read_storage::<Modifiers>()[player].clone(),
        journey: world.read_storage::<Journey>()[player].clone(),
        sent: world.read_storage::<LastSent>()[player].clone(),
        own: save_extra(world, persisted, Some(player.entity)),
    }
}

/// Every enemy, in the order of their ids.
pub fn enemies(world: &World) -> Vec<SavedEnemy> {
    let lives = world.system_data::<Lives>();
    let persisted = persisted(world);
    let save = |(&id, &entity): (&NetworkId, &Entity)| {
        Some(SavedEnemy {
            id,
            kind: world.read_storage::<EnemyType>().get(entity)?.0,
            life: lives.get(entity)?,
            observed: world.read_storage().get(entity).cloned()?,
            route: world.read_storage().get(entity).cloned(),
            route_index: world.read_storage::<PatrolIndex>().get(entity).map(|index| index.0),
            lethal: world.read_storage().get(entity).copied(),
            own: save_extra(world, &persisted, Some(entity)),
        })
    };
    world.fetch::<EntityRegistry>().living.iter().filter_map(save).collect()
}

/// Moves a new world to the start of the saved leg. Returns true if that is not the first leg.
pub fn restore_leg(world: &mut World, scenario: &Scenario, snapshot: &WorldSnapshot) -> Result<bool, String> {
    restore_extra(world, &Persisted::leg_state(world), None, &snapshot.own)?;
    let Some(LegTracker { road, next, .. }) = world.get_mut::<LegTracker>() else { return Ok(false) };
    // A damaged session may name a leg that does not exist.
    road.taken.retain(|&leg| leg < scenario.legs.len());
    next.take_if(|leg| *leg >= scenario.legs.len());
    let road = road.clone();
    if road.leg() == 0 {
        return Ok(false);
    }
    leg_transition::clear_leg(world);
    world.fetch_mut::<EntityRegistry>().next_id = world.fetch::<LegFirstId>().0;
    world.fetch_mut::<GameContext>().now = road.since;
    leg_transition::load_leg(world, scenario, &road);
    Ok(true)
}

/// Applies a snapshot to a world that is at the start of the snapshot's leg.
pub fn restore(world: &mut World, snapshot: WorldSnapshot) -> Result<(), String> {
    check_names(&persisted_for_players(world), &snapshot)?;
    let persisted: Vec<_> = world.fetch::<AllSpecies>().persisted().into_iter().chain([Persisted::lamps()]).collect();
    world.fetch_mut::<GameContext>().now = snapshot.ticks;
    world.fetch_mut::<GroundItems>().restore(snapshot.ground);
    restore_extra(world, &persisted, None, &snapshot.own)?;
    restore_players(world, &persisted_for_players(world), snapshot.players)?;
    for enemy in snapshot.enemies {
        restore_enemy(world, &persisted, enemy)?;
    }
    for (id, debuff) in snapshot.debuffs {
        world.fetch_mut::<EntityRegistry>().next_id = id;
        world.system_data::<Debuffs>().attach(&mut world.system_data(), debuff);
    }
    world.exec(|mut registry: Write<EntityRegistry>| {
        registry.next_id = snapshot.next_id;
        registry.despawned = snapshot.gone;
        registry.needs_wake_check = true;
    });
    Despawn.run_now(world);
    world.maintain();
    Ok(())
}

fn restore_players(world: &mut World, persisted: &[Persisted], players: Vec<SavedPlayer>) -> Result<(), String> {
    let map = world.fetch::<GameContext>().layout().map.clone();
    let map = &*map;
    let at_start = std::mem::take(&mut *world.fetch_mut::<Party>());
    world.delete_entities(&at_start.all().map(|player| player.entity).collect::<Vec<_>>()).ok();
    for mut saved in players {
        // Clamp these indices, because newer rules may find different path nodes in the level.
        let journey = &mut saved.journey;
        let own = std::mem::take(&mut saved.own);
        journey.chunk = journey.chunk.min(map.regions.len() - 1);
        journey.node = journey.node.min(map.trail.last());
        let player = populate::create_player(world, saved);
        restore_extra(world, persisted, Some(player.entity), &own)?;
        let mut inventory = world.system_data::<Inventory>();
        if inventory.stats[player].is_partial {
            inventory.stats[player] = inventory.stats[player].completed_from(&inventory.computed_stats(player));
        }
    }
    Ok(())
}

fn restore_enemy(world: &World, persisted: &[Persisted], saved: SavedEnemy) -> Result<(), String> {
    let placed = world.fetch::<EntityRegistry>().entity(saved.id);
    let entity = placed.unwrap_or_else(|| {
        world.fetch_mut::<EntityRegistry>().next_id = saved.id;
        populate::add_enemy(world, saved.kind, saved.life.at, None)
    });
    world.system_data::<Lives>().set(entity, saved.life);
    insert_if_some(world, entity, Some(saved.observed));
    insert_if_some(world, entity, saved.route);
    insert_if_some(world, entity, saved.route_index.map(PatrolIndex));
    insert_if_some(world, entity, saved.lethal);
    restore_extra(world, persisted, Some(entity), &saved.own)
}

fn insert_if_some(world: &World, entity: Entity, component: Option<impl Component>) {
    if let Some(component) = component {
        insert(&mut world.write_storage(), entity, component);
    }
}

fn persisted(world: &World) -> Vec<Persisted> {
    world
        .fetch::<AllSpecies>()
        .persisted()
        .into_iter()
        .chain(Persisted::leg_state(world))
        .chain([Persisted::lamps()])
        .collect()
}

fn persisted_for_players(world: &World) -> Vec<Persisted> {
    persisted(world)
        .into_iter()
        .chain(Persisted::party_state(world))
        .chain(Persisted::light_state())
        .chain([Persisted::component::<RuleState>("sway")])
        .collect()
}

fn save_extra(world: &World, persisted: &[Persisted], entity: Option<Entity>) -> ExtraState {
    persisted
        .iter()
        .filter_map(|persisted| Some((persisted.name.to_owned(), (persisted.save)(world, entity)?)))
        .collect()
}

fn restore_extra(
    world: &World,
    persisted: &[Persisted],
    entity: Option<Entity>,
    saved: &ExtraState,
) -> Result<(), String> {
    persisted.iter().try_for_each(|persisted| persisted.restore(world, entity, saved))
}

/// Fails if the snapshot has extra state that nothing would restore.
fn check_names(known: &[Persisted], snapshot: &WorldSnapshot) -> Result<(), String> {
    let of_players = snapshot.players.iter().map(|player| &player.own);
    let of_enemies = snapshot.enemies.iter().map(|enemy| &enemy.own);
    let mut names = of_players.chain(of_enemies).chain([&snapshot.own]).flat_map(ExtraState::keys);
    match names.find(|name| known.iter().all(|it| it.name != name.as_str())) {
        Some(name) => Err(format!("`{}`: this game has no such state", excerpt(name))),
        None => Ok(()),
    }
}
