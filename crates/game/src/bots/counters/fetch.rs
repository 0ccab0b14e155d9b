//! Counter to the Fetch: move so that its mirrored step takes it into a trunk or a snare, then run past.

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::{Ground, TuningKey};
use woodlands_core::grid::{Direction, Point, Studs, Tile};

use crate::bots::counter::{Counter, Hazard, MARGIN};
use crate::bots::intent::BotIntent;
use crate::bots::known_snares::KnownSnares;
use crate::bots::pathfinding::{self, PathFollower, TileCosts};
use crate::client::{Sighting, View};

static TOUCH: TuningKey<Studs> = TuningKey::named("fetch.touch");
static WAKE: TuningKey<Studs> = TuningKey::named("fetch.wake");
static TRIGGER: TuningKey<Studs> = TuningKey::named("snare.trigger");

/// How far to search for a place from which to trap it, in tiles.
const RANGE: i32 = 12;

pub const COUNTER: Counter = Counter { hazard, take_priority: lure_into_trap, ..Counter::NONE };

fn hazard(fetch: &Sighting, view: &View, snares: &KnownSnares) -> Hazard {
    is_caught(fetch, view, snares).then(|| (view.number(&fetch.creature, &TOUCH) - MARGIN, 6))
}

fn is_caught(fetch: &Sighting, view: &View, snares: &KnownSnares) -> bool {
    fetch.state() == Cooldown || snares.has_sprung_within(view.tuning().get(&TRIGGER) + MARGIN, fetch.at())
}

fn lure_into_trap(
    fetch: &Sighting,
    view: &View,
    snares: &KnownSnares,
    route: &mut PathFollower,
    costs: &TileCosts,
) -> Option<BotIntent> {
    let at = view.at();
    let goal = pathfinding::trail_goal(view, costs);
    let is_ahead = (fetch.at().x - at.x).signum() == (goal.centre().x - at.x).signum();
    match fetch.state() {
        _ if !is_ahead => None,
        Idle | Fading => None,
        _ if is_caught(fetch, view, snares) => Some(BotIntent::run(route.towards(view, goal, costs))),
        Waking => Some(BotIntent::default()),
        _ => {
            let spot = PathFollower::nearest(view, costs, RANGE, |tile| catches_it(tile, fetch, view, snares))?;
            let is_there = spot == at.tile();
            Some(BotIntent::walk(if is_there {
                Direction::nearest(spot.centre() - at)
            } else {
                route.towards(view, spot, costs)
            }))
        }
    }
}

/// Whether standing there would put the Fetch in a trunk or a snare, well before the two could meet.
fn catches_it(tile: Tile, fetch: &Sighting, view: &View, snares: &KnownSnares) -> bool {
    let step = tile.centre() - view.at();
    let tuning = view.tuning();
    let image = fetch.at() + Point { x: -step.x, ..step };
    let gap = Studs((image.x - tile.centre().x) * (fetch.at().x - view.at().x).signum());
    let is_trunk = view.map().terrain.ground(image.tile()) == Ground::Tree;
    let is_solid = is_trunk || view.ground_at(image.tile()).is_some_and(|it| !it.is_walkable());
    (view.number(&fetch.creature, &TOUCH) + Studs::TILE..=view.number(&fetch.creature, &WAKE) + Studs::TILE)
        .contains(&gap)
        && (is_solid || snares.has_cracked_earth_within(tuning.get(&TRIGGER), image))
}
