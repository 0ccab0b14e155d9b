//! Works out which areas hold players, which plates bear weight, and which watched things are in light.

use woodlands_core::grid::{Patch, Rect};
use woodlands_core::level::PropKind;

use super::visibility::Sight;
use crate::protocol::PlayerId;
use crate::server::prelude::*;

/// Someone or something that may be in an area or on a plate.
#[derive(Clone, Copy, PartialEq)]
pub struct Footing {
    pub tile: Tile,
    /// The player, if it is one who stands.
    pub stands: Option<PlayerId>,
    pub presses: bool,
}

/// Sets every area and plate. `were_on` has those that this left on the last time, unless it has not run yet.
pub fn sense_footings(switches: &mut Switches, leg: usize, footings: &[Footing], were_on: &mut Option<Vec<SwitchId>>) {
    let switch_index = switches.switch_index.clone();
    let mut inside = Vec::new();
    let mut on: Vec<_> = switches.state.weighted.iter().copied().collect();
    for footing in footings {
        for id in switch_index.props.within(leg, Rect::around(footing.tile, 0)) {
            let switch = &switch_index.switches[id];
            let visitor = footing.stands.filter(|_| switch.is(PropKind::Area));
            inside.extend(visitor.map(|player| (player, id)));
            on.extend((visitor.is_some() || footing.presses && switch.is(PropKind::Plate)).then_some(id));
        }
    }
    on.sort_unstable();
    let is_sensor =
        |&id: &SwitchId| switch_index.switches[id].is(PropKind::Area) || switch_index.switches[id].is(PropKind::Plate);
    let before = were_on.take().unwrap_or_else(|| (0..switch_index.switches.len()).filter(is_sensor).collect());
    for &id in before.iter().chain(&on) {
        switches.set(id, on.binary_search(&id).is_ok());
    }
    *were_on = Some(on);
    switches.changed.extend(differences(&switches.state.inside, &inside).map(|(_, area)| area));
    switches.state.inside = inside;
}

/// The watched things in light, apart from the enemies that are there.
pub fn lit_places(switches: &Switches, leg: usize, sight: &Sight) -> Vec<SwitchId> {
    let switch_index = &switches.switch_index;
    let around = |(_, light): (_, &common::Lantern)| {
        let radius = light.lens().reach.max(light.lens().halo).tiles().clamp(0, Patch::RADIUS);
        switch_index.watched.within(leg, Rect::around(light.tile(), radius + 1))
    };
    let moved = switches.state.moved.keys().copied();
    let moved = moved.filter(|&id| switch_index.switches[id].is_watched && switch_index.switches[id].leg == Some(leg));
    let is_about = |id: SwitchId| matches!(switch_index.switches[id].thing, Thing::Enemy(_)) && switches.is_on(id);
    let candidates = sight.lights().flat_map(around).chain(moved);
    candidates.filter(|&id| !is_about(id) && sight.is_lit(switches.home(id))).collect()
}

/// The watched enemies that are there and in light.
pub fn lit_enemies(world: &World, switches: &Switches, leg: usize, sight: &Sight) -> Vec<SwitchId> {
    let (registry, first, party, positions): (
        Read<EntityRegistry>,
        Read<LegFirstId>,
        Read<Party>,
        ReadStorage<Position>,
    ) = world.system_data();
    let lit = registry.awake.iter().filter_map(|&(enemy, entity)| {
        let index = enemy.0.checked_sub(first.0.0)? as usize;
        let &id = switches
            .switch_index
            .enemies
            .get(&(leg, index))
            .filter(|&&id| switches.switch_index.switches[id].is_watched)?;
        let place = Rect::around(positions.get(entity)?.0.tile(), 0);
        // Further off it may or may not be asleep, and sleep must not change a game.
        let is_heard = || party.all().any(|player| sight.heard_at(player, place).is_some());
        (sight.is_lit(place) && is_heard()).then_some(id)
    });
    lit.collect()
}

pub fn set_seen(switches: &mut Switches, mut seen: Vec<SwitchId>) {
    seen.sort_unstable();
    seen.dedup();
    switches.changed.extend(differences(&switches.state.seen, &seen));
    switches.state.seen = seen;
}

/// What is in only one of two sorted lists.
fn differences<'a, T: Copy + Ord>(one: &'a [T], other: &'a [T]) -> impl Iterator<Item = T> {
    let only_in = |list: &'a [T], rest: &'a [T]| list.iter().copied().filter(move |it| rest.binary_search(it).is_err());
    only_in(one, other).chain(only_in(other, one))
}
