//! Counter to the Fetch: move so that its mirrored step takes it into a trunk or a snare, then run past.

use crate::bots::counter::{Counter, Hazard, MARGIN};
use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{self, PathFollower, TileCosts};
use crate::client::{Sighting, View};
use crate::common::EnemyState::*;
use crate::common::{Ground, Property, TuningKey};
use crate::grid::{Direction, Point, Studs, Tile};

static TOUCH: TuningKey<Studs> = TuningKey::named("fetch.touch");
static WAKE: TuningKey<Studs> = TuningKey::named("fetch.wake");
static TRIGGER: TuningKey<Studs> = TuningKey::named("snare.trigger");

/// How far to search for a place from which to trap it, in tiles.
const RANGE: i32 = 12;

pub const COUNTER: Counter = Counter { hazard, take_priority: lure_into_trap, ..Counter::NONE };

fn hazard(fetch: &Sighting, view: &View) -> Hazard {
    is_caught(fetch, view).then(|| (view.tuning().get(&TOUCH) - MARGIN, 6))
}

fn is_caught(fetch: &Sighting, view: &View) -> bool {
    let holds_it = |snare: Sighting| {
        let is_sprung = snare.kind().has(Property::Snares) && matches!(snare.state(), Bursting | Holding);
        is_sprung && snare.at().is_within(view.tuning().get(&TRIGGER) + MARGIN, fetch.at())
    };
    fetch.state() == Cooldown || view.creatures().any(holds_it)
}

fn lure_into_trap(fetch: &Sighting, view: &View, route: &mut PathFollower, costs: &TileCosts) -> Option<BotIntent> {
    let at = view.at();
    let goal = pathfinding::trail_goal(view, costs);
    let is_ahead = (fetch.at().x - at.x).signum() == (goal.centre().x - at.x).signum();
    match fetch.state() {
        _ if !is_ahead => None,
        Idle | Fading => None,
        _ if is_caught(fetch, view) => Some(BotIntent::run(route.towards(view, goal, costs))),
        Waking => Some(BotIntent::default()),
        _ => {
            let spot = PathFollower::nearest(view, costs, RANGE, |tile| catches_it(tile, fetch, view))?;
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
fn catches_it(tile: Tile, fetch: &Sighting, view: &View) -> bool {
    let step = tile.centre() - view.at();
    let tuning = view.tuning();
    let image = fetch.at() + Point { x: -step.x, ..step };
    let gap = Studs((image.x - tile.centre().x) * (fetch.at().x - view.at().x).signum());
    let is_trunk = view.map().terrain.ground(image.tile()) == Ground::Tree;
    let is_solid = is_trunk || view.ground_at(image.tile()).is_some_and(|it| !it.is_walkable());
    let is_snare = |it: Sighting| it.is_cracked_earth() && it.at().is_within(tuning.get(&TRIGGER), image);
    (tuning.get(&TOUCH) + Studs::TILE..=tuning.get(&WAKE) + Studs::TILE).contains(&gap)
        && (is_solid || view.creatures().any(is_snare))
}
