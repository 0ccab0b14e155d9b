//! Tells each player of the props that have changed, once they can see them.

use std::collections::BTreeSet;

use woodlands_core::grid::Rect;

use super::visibility::Sight;
use crate::server::prelude::*;

/// A prop's state, and its north-west tile.
type Looks = (bool, Tile);

fn truth(switches: &Switches, id: SwitchId) -> Looks {
    (switches.is_on(id), switches.home(id).corner)
}

fn belief(switches: &Switches, player: Player, id: SwitchId) -> Looks {
    let switch = &switches.switch_index.switches[id];
    switches.state.told.get(&(player.id, id)).copied().unwrap_or((switch.starts_on, switch.bounds.corner))
}

fn place(switches: &Switches, id: SwitchId, (_, corner): Looks) -> Rect {
    Rect { corner, ..switches.switch_index.switches[id].bounds }
}

/// The props that a player is wrong about, and that are within their region.
pub fn untold(switches: &Switches, leg: usize, player: Player, region: Rect) -> Vec<SwitchId> {
    let state = &switches.state;
    let told = state.told.range((player.id, 0)..=(player.id, SwitchId::MAX)).map(|(&(_, id), _)| id);
    let is_untold = |&id: &SwitchId| {
        let switch = &switches.switch_index.switches[id];
        if switch.leg != Some(leg) || switch.prop().is_none_or(|prop| prop.shown_as.is_none()) {
            return false;
        }
        let both = [truth(switches, id), belief(switches, player, id)];
        let is_near = |&looks: &Looks| looks.0 && region.overlaps(place(switches, id, looks));
        both[0] != both[1] && both.iter().any(is_near)
    };
    let changed = state.flipped.iter().chain(state.moved.keys()).copied().chain(told);
    changed.filter(is_untold).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Tells a player what they can see of a prop, and returns true if they are now right about it.
pub fn tell(switches: &mut Switches, sight: &Sight, player: Player, id: SwitchId, outbox: &mut Outbox) -> bool {
    let switch = &switches.switch_index.switches[id];
    let Some(prop) = switch.prop().and_then(|prop| prop.shown_as) else { return true };
    let truth = truth(switches, id);
    let belief = belief(switches, player, id);
    let shows_afar = switch.prop().is_some_and(|prop| prop.shows_afar);
    let shows = |looks| match place(switches, id, looks) {
        place if shows_afar => sight.heard_at(player, place).is_some(),
        place => sight.shows_to(player, place),
    };
    let (is_on, at) = if truth.0 && shows(truth) {
        truth
    } else if belief.0 && shows(belief) {
        // A figure that has moved is only seen to be gone.
        (false, belief.1)
    } else {
        return false;
    };
    switches.state.told.insert((player.id, id), (is_on, at));
    outbox.to(player).push(SyncEvent::PropSeen { prop, is_on, at });
    is_on == truth.0
}
