//! Opens and closes gates, as soon as each may, and keeps the terrain in step with them.

use woodlands_core::common::tiles_under;
use woodlands_core::grid::Rect;
use woodlands_core::level::PropKind;

use super::visibility::Sight;
use crate::server::prelude::*;

/// Changes the waiting gates that may change now. Returns true if any did.
pub fn settle(world: &World, switches: &mut Switches) -> bool {
    let switch_index = switches.switch_index.clone();
    let is_unseen = |id: SwitchId| switch_index.switches[id].prop().is_some_and(|gate| gate.unseen);
    // An ordinary gate may let light fall on an unseen one, so it goes first.
    let (unseen, ordinary): (Vec<_>, Vec<_>) =
        switches.state.waiting_gates.iter().copied().partition(|&id| is_unseen(id));
    let mut has_changed = false;
    for id in ordinary.into_iter().chain(unseen) {
        let bounds = switch_index.switches[id].bounds;
        let is_shown = || is_unseen(id) && world.system_data::<Sight>().would_show(bounds);
        if is_shown() || switches.is_on(id) && is_blocked(world, bounds) {
            continue;
        }
        flip(world, switches, id);
        // A trunk catches light that would miss the ground on which it stands.
        if is_shown() {
            flip(world, switches, id);
        } else {
            switches.state.waiting_gates.remove(&id);
            has_changed = true;
        }
    }
    has_changed
}

/// Whether a player or a creature is in a gate, or a path monster is about and a player may need to run through it.
fn is_blocked(world: &World, gate: Rect) -> bool {
    let (party, registry, positions, kinds): (
        Read<Party>,
        Read<EntityRegistry>,
        ReadStorage<Position>,
        ReadStorage<EnemyType>,
    ) = world.system_data();
    // A player who is away may come back to where they left.
    let mut players = party.0.iter().filter(|it| it.ending.is_none() && it.member_state.state.is_in_woods());
    let mut creatures = registry.living.values().filter_map(|&entity| positions.get(entity));
    players.any(|it| gate.overlaps(tiles_under(positions[it.player].0)))
        || common::is_howl(registry.awake.iter().filter_map(|&(_, entity)| Some(kinds.get(entity)?.0)))
        || creatures.any(|at| gate.contains(at.0.tile()))
}

fn flip(world: &World, switches: &mut Switches, id: SwitchId) {
    switches.set(id, !switches.is_on(id));
    paint(world, switches, switches.switch_index.switches[id].bounds);
}

/// Makes a region of the terrain show its gates as they are.
pub fn paint(world: &World, switches: &Switches, region: Rect) {
    let mut game = world.fetch_mut::<GameContext>();
    let closed = switches.switch_index.props.within(game.leg, region).into_iter().filter_map(|id| {
        let switch = &switches.switch_index.switches[id];
        switch.prop()?.closed.filter(|_| !switches.is_on(id)).map(|ground| (switch.bounds, ground))
    });
    let closed: Vec<_> = closed.collect();
    if game.gated.is_some() || !closed.is_empty() {
        let map = game.layout().map.clone();
        game.gated.get_or_insert_with(|| map.terrain.clone()).paint_gates(&map.terrain, region, closed.into_iter());
        *world.fetch_mut::<Pathfinder>() = Pathfinder::default();
    }
}

/// Settles the gates of the leg that was left, and holds open any that would close on the new leg's start.
pub fn begin_leg(world: &World, switches: &mut Switches) {
    for id in std::mem::take(&mut switches.state.waiting_gates) {
        switches.set(id, !switches.is_on(id));
    }
    let game = world.fetch::<GameContext>();
    for id in switches.switch_index.props.within(game.leg, Rect::around(game.layout().start, 0)) {
        if switches.switch_index.switches[id].is(PropKind::Gate) && switches.set(id, true) {
            switches.state.waiting_gates.insert(id);
        }
    }
}
