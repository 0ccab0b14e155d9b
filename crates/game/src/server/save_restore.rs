//! Saves a world between two ticks, and restores it so that it continues exactly as it would have.

use specs::prelude::*;
use woodlands_core::common::{GroundItems, Stats};

use super::components::*;
use super::extra_state::{CreatureState, PartyMemberState, PlayerState, ResourceState};
use super::leg_transition;
use super::resources::{EntityRegistry, GameContext, LegFirstId, LegTracker, Party, Player};
use super::snapshot::{SavedEnemy, SavedPlayer, WorldSnapshot, find};
use super::system_data::{Bodies, Debuffs, EnemyStatuses, Inventory};
use super::systems::Despawn;
use super::{populate, props};
use crate::protocol::{Ending, NetworkId, Scenario, Stance};

/// `start` is every enemy as the leg placed it.
pub fn save(world: &World, start: &[SavedEnemy]) -> WorldSnapshot {
    let registry = world.fetch::<EntityRegistry>();
    let attached = world.read_storage::<Attached>();
    WorldSnapshot {
        ticks: world.fetch::<GameContext>().now,
        next_id: registry.next_id,
        players: world.fetch::<Party>().0.iter().map(|it| player(world, it.player, it.ending)).collect(),
        enemies: enemies(world).into_iter().filter(|enemy| find(start, enemy.id) != Some(enemy)).collect(),
        gone: start.iter().map(|enemy| enemy.id).filter(|&id| registry.entity(id).is_none()).collect(),
        dropped: Vec::new(),
        debuffs: registry.awake.iter().filter_map(|&(id, entity)| Some((id, *attached.get(entity)?))).collect(),
        ground: GroundItems::clone(&world.fetch()),
        resources: ResourceState::save(world),
        checkpoint: None,
    }
}

fn player(world: &World, player: Player, ending: Option<Ending>) -> SavedPlayer {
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
        player_state: PlayerState::save(world, player.entity),
        party_state: PartyMemberState::save(world, player),
        creature_state: CreatureState::save(world, player.entity),
    }
}

/// Every enemy, in the order of their ids.
pub fn enemies(world: &World) -> Vec<SavedEnemy> {
    let statuses = world.system_data::<EnemyStatuses>();
    let save = |(&id, &entity): (&NetworkId, &Entity)| {
        Some(SavedEnemy {
            id,
            kind: world.read_storage::<EnemyType>().get(entity)?.0,
            status: statuses.get(entity)?,
            observed: world.read_storage().get(entity).cloned()?,
            route: world.read_storage().get(entity).cloned(),
            route_index: world.read_storage::<PatrolIndex>().get(entity).map(|index| index.0),
            lethal: world.read_storage().get(entity).copied(),
            creature_state: CreatureState::save(world, entity),
        })
    };
    world.fetch::<EntityRegistry>().living.iter().filter_map(save).collect()
}

/// Moves a new world to the start of the saved leg. Returns true if that is not the first leg.
pub fn restore_leg(world: &mut World, scenario: &Scenario, snapshot: &WorldSnapshot) -> Result<bool, String> {
    snapshot.resources.restore_progress(world)?;
    let Some(LegTracker { progress, next, .. }) = world.get_mut::<LegTracker>() else { return Ok(false) };
    // A damaged session may name a leg that does not exist.
    progress.taken.retain(|&leg| leg < scenario.legs.len());
    next.take_if(|leg| *leg >= scenario.legs.len());
    let progress = progress.clone();
    if progress.leg() == 0 {
        return Ok(false);
    }
    leg_transition::clear_leg(world);
    world.fetch_mut::<EntityRegistry>().next_id = world.fetch::<LegFirstId>().0;
    world.fetch_mut::<GameContext>().now = progress.since;
    leg_transition::load_leg(world, scenario, &progress);
    Ok(true)
}

/// Applies a snapshot to a world that is at the start of the snapshot's leg.
pub fn restore(world: &mut World, mut snapshot: WorldSnapshot) -> Result<(), String> {
    let has_party_state = snapshot.players.iter().any(|player| player.party_state != PartyMemberState::default());
    if has_party_state && !world.fetch::<GameContext>().options.is_party {
        return Err("it has the state of a party, and no party played it".to_owned());
    }
    world.fetch_mut::<GameContext>().now = snapshot.ticks;
    world.fetch_mut::<GroundItems>().restore(snapshot.ground);
    props::restore(world, snapshot.resources.switches.take())?;
    snapshot.resources.restore_within_leg(world);
    restore_players(world, snapshot.players);
    for enemy in snapshot.enemies {
        restore_enemy(world, enemy);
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

fn restore_players(world: &mut World, players: Vec<SavedPlayer>) {
    let map = world.fetch::<GameContext>().layout().map.clone();
    let map = &*map;
    let at_start = std::mem::take(&mut *world.fetch_mut::<Party>());
    world.delete_entities(&at_start.all().map(|player| player.entity).collect::<Vec<_>>()).ok();
    for mut saved in players {
        // Clamp these indices, because newer rules may find different path nodes in the level.
        let journey = &mut saved.journey;
        journey.chunk = journey.chunk.min(map.regions.len() - 1);
        journey.node = journey.node.min(map.trail.last());
        let player = populate::create_player(world, saved);
        let mut inventory = world.system_data::<Inventory>();
        if inventory.stats[player].is_partial {
            inventory.stats[player] = inventory.stats[player].completed_from(&inventory.computed_stats(player));
        }
    }
}

fn restore_enemy(world: &World, saved: SavedEnemy) {
    let placed = world.fetch::<EntityRegistry>().entity(saved.id);
    let entity = placed.unwrap_or_else(|| {
        world.fetch_mut::<EntityRegistry>().next_id = saved.id;
        populate::add_enemy(world, saved.kind, saved.status.at, None)
    });
    world.system_data::<EnemyStatuses>().set(entity, saved.status);
    insert_if_some(world, entity, Some(saved.observed));
    insert_if_some(world, entity, saved.route);
    insert_if_some(world, entity, saved.route_index.map(PatrolIndex));
    insert_if_some(world, entity, saved.lethal);
    saved.creature_state.restore(world, entity);
}

fn insert_if_some(world: &World, entity: Entity, component: Option<impl Component>) {
    if let Some(component) = component {
        insert(&mut world.write_storage(), entity, component);
    }
}
