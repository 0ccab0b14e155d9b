//! On the causeway: keep dark, draw the Watcher aside from the end of a spit, and run by while it searches there.

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::Ground;
use woodlands_core::grid::{Point, Studs, Tile};

use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{self, PathFollower, TileCosts};
use crate::bots::perception::Perception;
use crate::client::{Sighting, View};
use crate::protocol::{Action, Status};

/// It looks for a spit among the path nodes that are so many before the Watcher, and goes no nearer than the last.
const SPIT_FROM: usize = 12;
const SPIT_TO: usize = 7;
/// In tiles from the trail: the least length of a spit, and the most that it goes along one.
const SHORTEST_SPIT: i32 = 3;
const LONGEST_SPIT: i32 = 5;
/// It goes no more path nodes than this ahead of a friend.
const MAX_LEAD: usize = 20;
/// It waits for a moving Watcher until that is at least this far from the trail.
const CLEAR_OF_TRAIL: Studs = Studs::whole(7);

pub fn decide(watcher: Option<&Sighting>, view: &View, perception: &Perception, route: &mut PathFollower) -> BotIntent {
    let costs = TileCosts::default();
    let trail = &view.map().trail;
    let here = node(view, view.at());
    if perception.standing_friends().any(|friend| node(view, friend.at) + MAX_LEAD < here)
        && !is_threatened(watcher, view)
    {
        return BotIntent { dark: true, ..BotIntent::default() };
    }
    let onwards = trail.point(here + SPIT_TO).tile();
    let mut go = |goal: Tile| BotIntent { dark: true, ..BotIntent::walk(route.towards(view, goal, &costs)) };
    if let Some(edge) = waters_edge(view) {
        return go(edge);
    }
    let Some(watcher) = watcher.filter(|it| node(view, it.at()) >= here) else {
        return BotIntent { sprint: true, ..go(pathfinding::trail_goal(view, &costs)) };
    };
    let there = node(view, watcher.at());
    let is_in_the_way = watcher.at().is_within(CLEAR_OF_TRAIL, trail.point(there));
    match watcher.state() {
        Barring | Waking if there > here + SPIT_FROM => go(onwards),
        Barring | Waking => match spit_before(there, view) {
            Some(tip) if watcher.state() == Barring && is_at(tip, view) => lure(view),
            Some(tip) => go(tip),
            None => go(trail.point(there.saturating_sub(SPIT_TO)).tile()),
        },
        // The light must be out before the first step, or it would draw the Watcher back to the trail.
        Harking if !view.is_shuttered() => BotIntent { dark: true, ..BotIntent::default() },
        _ if is_in_the_way => go(trail.point(here.min(there.saturating_sub(SPIT_TO))).tile()),
        _ => BotIntent { sprint: true, ..go(if is_on_trail(view) { onwards } else { trail.point(here).tile() }) },
    }
}

/// Whether no fallen friend lies by the Watcher, or beyond it.
pub fn can_reach_friends(watcher: Option<&Sighting>, view: &View, perception: &Perception) -> bool {
    let here = node(view, view.at());
    let mut fallen = perception.friends.iter().filter(|friend| friend.status == Status::Downed);
    watcher.is_none_or(|watcher| {
        let there = node(view, watcher.at());
        let is_clear = |friend: usize| there > friend.max(here) + 2 || there + 2 < friend.min(here);
        fallen.all(|friend| is_clear(node(view, friend.at)))
    })
}

/// The last footprint before water that lies across the trail. The bot may only remember that water, and in the dark it
/// must come near to see that it has gone down.
fn waters_edge(view: &View) -> Option<Tile> {
    let is_flooded = |&(_, next): &(Tile, Tile)| view.ground_at(next) == Some(Ground::Water);
    view.footprints().zip(view.footprints().skip(1)).take(SPIT_FROM).find(is_flooded).map(|(edge, _)| edge)
}

fn is_threatened(watcher: Option<&Sighting>, view: &View) -> bool {
    watcher.is_some_and(|it| it.at().is_within(CLEAR_OF_TRAIL, view.at()))
}

fn node(view: &View, at: Point) -> usize {
    view.map().trail.nearest(at.tile())
}

fn is_on_trail(view: &View) -> bool {
    pathfinding::is_by_trail(view, view.at().tile())
}

/// The end of the longest strip of known ground that leaves the trail. Of equals, it is the middle one.
fn spit_before(watcher: usize, view: &View) -> Option<Tile> {
    let nodes = &view.map().trail.nodes()[watcher.saturating_sub(SPIT_FROM)..=watcher.saturating_sub(SPIT_TO)];
    let strip = |&root: &Tile, side: i32| {
        let is_open = |&rows: &i32| view.ground_at(root.offset(0, side * rows)).is_some_and(Ground::is_walkable);
        let length = (1..=LONGEST_SPIT).take_while(is_open).last()?;
        (length >= SHORTEST_SPIT).then(|| root.offset(0, side * length))
    };
    let tips: Vec<_> = nodes.iter().filter_map(|root| strip(root, -1).or_else(|| strip(root, 1))).collect();
    tips.get(tips.len() / 2).copied()
}

fn is_at(tip: Tile, view: &View) -> bool {
    view.prop_to_work().is_some() || view.at().tile().row == tip.row && view.at().tile().steps_to(tip) <= 1
}

/// Lights the brazier, or else shows its own light.
fn lure(view: &View) -> BotIntent {
    match view.prop_to_work() {
        Some(_) => BotIntent { dark: true, ..BotIntent::press(Action::Interact) },
        None => BotIntent::default(),
    }
}
