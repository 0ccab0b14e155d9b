//! Saves a world between two ticks, and restores it so that it continues exactly as it would have.

use specs::prelude::*;

use super::access::{Bodies, Debuffs, Lives};
use super::components::*;
use super::crossing;
use super::own_state::{Kept, OwnState};
use super::populate;
use super::resources::{FirstOfLeg, GameContext, Party, Player, Roster, Wayfaring};
use super::snapshot::{SavedEnemy, SavedPlayer, WorldSnapshot, find};
use super::species::AllSpecies;
use super::systems::Bury;
use crate::protocol::{Ending, NetworkId, Scenario, Stance};
use crate::rules::{GroundItems, Traits};

/// `start` is every enemy as the leg placed it.
pub fn save(world: &World, start: &[SavedEnemy]) -> WorldSnapshot {
    let (roster, kept, attached) = (world.fetch::<Roster>(), kept(world), world.read_storage::<Attached>());
    let of_players = kept_of_players(world);
    WorldSnapshot {
        ticks: world.fetch::<GameContext>().now,
        next_id: roster.next_id,
        players: world.fetch::<Party>().0.iter().map(|it| player(world, &of_players, it.player, it.ending)).collect(),
        enemies: enemies(world).into_iter().filter(|enemy| find(start, enemy.id) != Some(enemy)).collect(),
        gone: start.iter().map(|enemy| enemy.id).filter(|&id| roster.entity(id).is_none()).collect(),
        dropped: Vec::new(),
        debuffs: roster.awake.iter().filter_map(|&(id, entity)| Some((id, *attached.get(entity)?))).collect(),
        ground: GroundItems::clone(&world.fetch()),
        own: save_own(world, &kept, None),
    }
}

fn player(world: &World, kept: &[Kept], player: Player, ending: Option<Ending>) -> SavedPlayer {
    SavedPlayer {
        id: player.id,
        ending,
        body: world.system_data::<Bodies>().get(player),
        stance: world.read_storage::<Stance>()[player],
        traits: world.read_storage::<Traits>()[player],
        health: world.read_storage::<Health>()[player].0,
        dread: world.read_storage::<Dread>()[player],
        reported: world.read_storage::<ReportedSeen>()[player].0.clone(),
        held: world.read_storage::<Held>()[player].clone(),
        rescue: world.read_storage().get(player.entity).copied(),
        pockets: world.read_storage::<Pockets>()[player].0,
        charms: world.read_storage::<Charms>()[player].clone(),
        journey: world.read_storage::<Journey>()[player].clone(),
        sent: world.read_storage::<LastSent>()[player].clone(),
        own: save_own(world, kept, Some(player.entity)),
    }
}

/// Every enemy, in the order of their ids.
pub fn enemies(world: &World) -> Vec<SavedEnemy> {
    let (lives, kept) = (world.system_data::<Lives>(), kept(world));
    let save = |(&id, &entity): (&NetworkId, &Entity)| {
        Some(SavedEnemy {
            id,
            kind: world.read_storage::<EnemyType>().get(entity)?.0,
            life: lives.get(entity)?,
            observed: world.read_storage().get(entity).cloned()?,
            route: world.read_storage().get(entity).cloned(),
            route_index: world.read_storage::<PatrolIndex>().get(entity).map(|index| index.0),
            lethal: world.read_storage().get(entity).copied(),
            own: save_own(world, &kept, Some(entity)),
        })
    };
    world.fetch::<Roster>().living.iter().filter_map(save).collect()
}

/// Moves a new world to the start of the saved leg. Returns true if that is not the first leg.
pub fn restore_leg(world: &mut World, scenario: &Scenario, snapshot: &WorldSnapshot) -> bool {
    restore_own(world, &Kept::of_the_road(world), None, &snapshot.own);
    let Some(Wayfaring { road, next, .. }) = world.get_mut::<Wayfaring>() else { return false };
    // A damaged session may name a leg that does not exist.
    road.taken.retain(|&leg| leg < scenario.legs.len());
    next.take_if(|leg| *leg >= scenario.legs.len());
    let road = road.clone();
    if road.leg() == 0 {
        return false;
    }
    crossing::clear_away(world);
    world.fetch_mut::<Roster>().next_id = world.fetch::<FirstOfLeg>().0;
    world.fetch_mut::<GameContext>().now = road.since;
    crossing::open_leg(world, scenario, &road);
    true
}

/// Applies a snapshot to a world that is at the start of the snapshot's leg.
pub fn restore(world: &mut World, snapshot: WorldSnapshot) {
    let kept: Vec<_> = world.fetch::<AllSpecies>().kept().into_iter().chain([Kept::lamps()]).collect();
    world.fetch_mut::<GameContext>().now = snapshot.ticks;
    world.fetch_mut::<GroundItems>().adopt(snapshot.ground);
    restore_own(world, &kept, None, &snapshot.own);
    restore_players(world, &kept_of_players(world), snapshot.players);
    for enemy in snapshot.enemies {
        restore_enemy(world, &kept, enemy);
    }
    for (id, debuff) in snapshot.debuffs {
        world.fetch_mut::<Roster>().next_id = id;
        world.system_data::<Debuffs>().attach(&mut world.system_data(), debuff);
    }
    world.exec(|mut roster: Write<Roster>| {
        (roster.next_id, roster.despawned, roster.must_wake) = (snapshot.next_id, snapshot.gone, true);
    });
    Bury.run_now(world);
    world.maintain();
}

fn restore_players(world: &mut World, kept: &[Kept], players: Vec<SavedPlayer>) {
    let map = world.fetch::<GameContext>().layout().map.clone();
    let (map, at_start) = (&*map, std::mem::take(&mut *world.fetch_mut::<Party>()));
    world.delete_entities(&at_start.all().map(|player| player.entity).collect::<Vec<_>>()).ok();
    for mut saved in players {
        // Clamp these indices, because newer rules may find different path nodes in the level.
        let (journey, own) = (&mut saved.journey, std::mem::take(&mut saved.own));
        (journey.chunk, journey.node) = (journey.chunk.min(map.regions.len() - 1), journey.node.min(map.trail.last()));
        let player = populate::seat(world, saved);
        restore_own(world, kept, Some(player.entity), &own);
    }
}

fn restore_enemy(world: &World, kept: &[Kept], saved: SavedEnemy) {
    let placed = world.fetch::<Roster>().entity(saved.id);
    let entity = placed.unwrap_or_else(|| {
        world.fetch_mut::<Roster>().next_id = saved.id;
        populate::add_enemy(world, saved.kind, saved.life.at, None)
    });
    world.system_data::<Lives>().set(entity, saved.life);
    give_any(world, entity, Some(saved.observed));
    give_any(world, entity, saved.route);
    give_any(world, entity, saved.route_index.map(PatrolIndex));
    give_any(world, entity, saved.lethal);
    restore_own(world, kept, Some(entity), &saved.own);
}

fn give_any(world: &World, entity: Entity, component: Option<impl Component>) {
    if let Some(component) = component {
        give(&mut world.write_storage(), entity, component);
    }
}

fn kept(world: &World) -> Vec<Kept> {
    world.fetch::<AllSpecies>().kept().into_iter().chain(Kept::of_the_road(world)).chain([Kept::lamps()]).collect()
}

fn kept_of_players(world: &World) -> Vec<Kept> {
    kept(world).into_iter().chain(Kept::of_a_fellow(world)).chain(Kept::of_a_flame()).chain([Kept::sway()]).collect()
}

fn save_own(world: &World, kept: &[Kept], entity: Option<Entity>) -> OwnState {
    kept.iter().filter_map(|kept| Some((kept.name.to_owned(), (kept.save)(world, entity)?))).collect()
}

fn restore_own(world: &World, kept: &[Kept], entity: Option<Entity>, saved: &OwnState) {
    for kept in kept {
        (kept.restore)(world, entity, saved.get(kept.name));
    }
}
