//! Brings named enemies in and takes them away, and sends them and figures to other places.

use woodlands_core::common::GroundItems;
use woodlands_core::grid::Rect;

use super::visibility::Sight;
use crate::server::populate;
use crate::server::prelude::*;
use crate::server::systems::Despawn;

/// The id and the index of a switch's enemy, if it belongs to this leg. It keeps its id however often it comes and goes.
fn enemy_of(world: &World, switch: &Switch) -> Option<(NetworkId, usize)> {
    let Thing::Enemy(index) = switch.thing else { return None };
    let id = NetworkId(world.fetch::<LegFirstId>().0.0.saturating_add(index as u32));
    (switch.leg == Some(world.fetch::<GameContext>().leg)).then_some((id, index))
}

fn entity_of(world: &World, switch: &Switch) -> Option<(NetworkId, Entity)> {
    let (id, _) = enemy_of(world, switch)?;
    Some((id, world.fetch::<EntityRegistry>().entity(id)?))
}

/// Where a named thing is now. `None` for a flag, and for a thing on another leg.
pub fn place_of(world: &World, switches: &Switches, id: SwitchId) -> Option<Rect> {
    let switch = &switches.switch_index.switches[id];
    let entity = entity_of(world, switch);
    let at = entity.and_then(|(_, entity)| Some(world.read_storage::<Position>().get(entity)?.0));
    let place = at.map_or(switches.home(id), |at| Rect::around(at.tile(), 0));
    (switch.leg == Some(world.fetch::<GameContext>().leg)).then_some(place)
}

/// Adds and removes these switches' enemies, so that each is there if its switch is on.
pub fn match_switches(world: &World, switches: &Switches, ids: impl Iterator<Item = SwitchId>) {
    let mut gone = Vec::new();
    for id in ids {
        let switch = &switches.switch_index.switches[id];
        match (entity_of(world, switch), switches.is_on(id)) {
            (None, true) => add(world, switches, id),
            (Some((enemy, entity)), false) => {
                release_players(world, enemy);
                show_disguise(world, entity, false);
                world.fetch_mut::<Lamps>().remove(LampId::Creature(enemy));
                gone.push(enemy);
            }
            _ => {}
        }
    }
    if !gone.is_empty() {
        gone.sort_unstable();
        let mut registry = world.fetch_mut::<EntityRegistry>();
        // Its id will be used again, so nothing may be left under it.
        registry.sleepers.retain(|(.., id)| gone.binary_search(id).is_err());
        registry.despawned.append(&mut gone);
        drop(registry);
        Despawn.run_now(world);
    }
}

fn add(world: &World, switches: &Switches, id: SwitchId) {
    let Some((enemy, index)) = enemy_of(world, &switches.switch_index.switches[id]) else { return };
    let game = world.fetch::<GameContext>();
    let placed = &game.layout().enemies[index];
    let next_id = std::mem::replace(&mut world.fetch_mut::<EntityRegistry>().next_id, enemy);
    let entity = populate::add_enemy(world, placed.enemy.kind, placed.enemy.at.centre(), Some((index, placed)));
    world.fetch_mut::<EntityRegistry>().next_id = next_id;
    world.fetch_mut::<EntityRegistry>().needs_wake_check = true;
    show_disguise(world, entity, true);
    rehome(world, switches, id);
}

/// The item that an enemy passes for comes and goes with it.
fn show_disguise(world: &World, entity: Entity, is_there: bool) {
    let Some(&Decoy(tile)) = world.read_storage().get(entity) else { return };
    let mut ground = world.fetch_mut::<GroundItems>();
    ground.changes.remove(&tile);
    let item = ground.near(tile, 0).next().map(|(_, item)| item);
    world.fetch_mut::<Outbox>().lay(&mut ground, tile, item.filter(|_| is_there));
}

/// Ends whatever a creature was doing to any player, or they to it.
fn release_players(world: &World, enemy: NetworkId) {
    let now = world.fetch::<GameContext>().now;
    let (party, mut outbox): (Read<Party>, Write<Outbox>) = world.system_data();
    let (mut held, mut rescues, mut debuffs): (WriteStorage<Held>, WriteStorage<Rescue>, WriteStorage<Attached>) =
        world.system_data();
    for player in party.all() {
        let held = &mut held[player];
        if held.get::<Snare>().is_some_and(|snare| snare.by == enemy) {
            held.free_from_snare(outbox.to(player));
        }
        if held.get::<Drag>().is_some_and(|drag| drag.by == enemy) {
            held.free_from_drag(now, outbox.to(player));
        }
        if rescues.get(player.entity).is_some_and(|rescue| rescue.of == enemy) {
            rescues.remove(player.entity);
            outbox.to(player).push(SyncEvent::RescueEnded);
        }
    }
    (&mut debuffs).join().filter(|debuff| debuff.source == enemy).for_each(|debuff| debuff.until = now);
}

/// Turns off the switches of the enemies that have gone by themselves.
pub fn note_despawns(world: &World) {
    let mut switches = world.fetch_mut::<Switches>();
    let switch_index = switches.switch_index.clone();
    let leg = world.fetch::<GameContext>().leg;
    for (_, &id) in switch_index.enemies.range((leg, 0)..(leg + 1, 0)) {
        if switches.is_on(id) && entity_of(world, &switch_index.switches[id]).is_none() {
            switches.has_news |= switches.set(id, false);
        }
    }
}

/// Carries out each waiting `Send` of which neither end can be seen. Returns true if there was one.
pub fn settle_moves(world: &World, switches: &mut Switches) -> bool {
    let mut has_moved = false;
    for (id, area) in switches.state.waiting_moves.clone() {
        let entity = entity_of(world, &switches.switch_index.switches[id]);
        let mut ends = [id, area].into_iter().filter_map(|end| place_of(world, switches, end));
        let is_observed = |(_, entity): (NetworkId, Entity)| {
            world.read_storage::<ObservedBy>().get(entity).is_some_and(|it| !it.players.is_empty())
        };
        if entity.is_some_and(is_observed) || ends.any(|place| world.system_data::<Sight>().would_show(place)) {
            continue;
        }
        switches.state.waiting_moves.remove(&id);
        let Some(tile) = destination(world, switches, area) else { continue };
        switches.state.moved.insert(id, tile);
        switches.has_news = true;
        if let Some((enemy, _)) = entity {
            release_players(world, enemy);
            rehome(world, switches, id);
        }
        has_moved = true;
    }
    has_moved
}

/// The tile nearest to the middle of an area on which a creature may stand.
fn destination(world: &World, switches: &Switches, area: SwitchId) -> Option<Tile> {
    let game = world.fetch::<GameContext>();
    let leg = switches.switch_index.switches[area].leg?;
    let terrain = if leg == game.leg { game.terrain() } else { &game.level.layouts()[leg].map.terrain };
    let is_safe = |tile: Tile| terrain.campfires_near(tile.centre(), game.tuning.campfire.radius).next().is_some();
    nearest_to_middle(switches.home(area), |tile| terrain.is_walkable(tile) && !is_safe(tile))
}

pub fn nearest_to_middle(area: Rect, is_free: impl Fn(Tile) -> bool) -> Option<Tile> {
    let middle = area.corner.offset((area.width as i32 - 1) / 2, (area.height as i32 - 1) / 2).centre();
    area.tiles().filter(|&tile| is_free(tile)).min_by_key(|tile| tile.centre().distance_squared(middle))
}

/// Puts an enemy where it was last sent. That is its home from now on, and it gives up its patrol.
pub fn rehome(world: &World, switches: &Switches, id: SwitchId) {
    let Some(&tile) = switches.state.moved.get(&id) else { return };
    let Some((enemy, entity)) = entity_of(world, &switches.switch_index.switches[id]) else { return };
    let game = world.fetch::<GameContext>();
    let map = &game.layout().map;
    let Some(chunk) = map.chunk_at(tile, 0) else { return };
    insert(&mut world.write_storage(), entity, SpawnPosition(tile.centre()));
    insert(&mut world.write_storage(), entity, ChunkBounds(map.regions[chunk].bounds));
    let mut routes = world.write_storage::<PatrolNodes>();
    if matches!(routes.get(entity), Some(PatrolNodes::Round(_))) {
        routes.remove(entity);
    }
    let mut statuses = world.system_data::<EnemyStatuses>();
    if let Some(status) = statuses.get(entity) {
        statuses.update(entity, status, EnemyStatus { at: tile.centre(), velocity: Point::ZERO, ..status });
    }
    wake(world, enemy, entity);
}

/// A sleeper is listed under its old place, so one that moves must wake.
fn wake(world: &World, enemy: NetworkId, entity: Entity) {
    let (mut registry, mut awake): (Write<EntityRegistry>, WriteStorage<IsAwake>) = world.system_data();
    let registry = &mut *registry;
    if !awake.contains(entity) {
        registry.sleepers.retain(|&(.., id)| id != enemy);
        insert(&mut awake, entity, IsAwake);
    }
    for list in [&mut registry.awake, &mut registry.active] {
        if let Err(index) = list.binary_search_by_key(&enemy, |&(id, _)| id) {
            list.insert(index, (enemy, entity));
        }
    }
    registry.needs_wake_check = true;
}
