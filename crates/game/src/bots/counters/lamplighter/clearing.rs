//! In the clearing: rest in the firelight, run to the next brazier, and face the Watcher across it.

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::is_facing;
use woodlands_core::grid::{Direction, Heading, Point, Studs, Ticks};
use woodlands_core::level::PropKind;

use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{self, PathFollower, TileCosts};
use crate::client::{Sighting, View};

/// In tiles.
const SEARCH_RADIUS: i32 = 40;
/// How near to a lit brazier counts as safe, and how far from it the bot waits, on the side away from the next.
const SHELTERED_WITHIN: Studs = Studs::whole(8);
const WAITS_AT: Studs = Studs::whole(5);
/// It sets off with this much breath, in percent, once the Watcher has come round behind it or it has waited so long.
const RESTED: u8 = 90;
const LONGEST_WAIT: Ticks = Ticks::seconds(8);
/// How far beyond a cold brazier it stands.
const STANDS_AT: Studs = Studs(Studs::TILE.0 * 5 / 4);
/// It walks the last of the way, so as not to overshoot.
const SLOWS_WITHIN: Studs = Studs::whole(5);
/// From this near, the Watcher must be looked at, and gone round.
const TOO_NEAR: Studs = Studs::whole(10);
/// A Watcher this near to a cold brazier leaves no room to get away once the stare fails.
const GUARDS_WITHIN: Studs = Studs::whole(6);
/// It keeps a gaze that is within so many degrees of the Watcher.
const AIM_SLACK: i32 = 18;

#[derive(Default)]
pub struct Clearing {
    /// The cold brazier that it has set off for.
    running_to: Option<Point>,
    waited: Ticks,
}

impl Clearing {
    pub fn decide(&mut self, watcher: Option<&Sighting>, view: &View, route: &mut PathFollower) -> BotIntent {
        let here = view.at();
        let Some(watcher) = watcher else { return BotIntent::default() };
        let props = view.props_near(SEARCH_RADIUS);
        let braziers = |is_on: bool| {
            let alike = props.iter().filter(move |it| it.kind == PropKind::Brazier && it.is_on == is_on);
            alike.map(|it| it.bounds.corner.centre())
        };
        let is_inside = view.regions().any(|(it, _)| it.contains(here.tile()) && it.contains(watcher.at().tile()));
        let is_guarded = |cold: Point| watcher.at().is_within(GUARDS_WITHIN, cold);
        let is_open = |&goal: &Point| is_inside && braziers(false).any(|it| it == goal) && !is_guarded(goal);
        self.running_to = self.running_to.filter(is_open);
        let nearest = braziers(false).min_by_key(|&it| (is_guarded(it), it.distance_squared(here)));
        let Some(cold) = self.running_to.or(nearest).filter(|_| is_inside) else {
            let costs = TileCosts::default();
            return BotIntent::walk(route.towards(view, pathfinding::trail_goal(view, &costs), &costs));
        };
        // Each run starts from the firelight, with breath, even after a touch or a run that was given up.
        if let Some(fire) = braziers(true).min_by_key(|it| it.distance_squared(here))
            && self.running_to.is_none()
        {
            if !fire.is_within(SHELTERED_WITHIN, here) {
                return run_to(fire, watcher, view);
            }
            if let Some(rest) = self.rest(fire, cold, watcher, view) {
                return rest;
            }
        }
        self.running_to = Some(cold);
        self.waited = Ticks(0);
        let beyond = cold + (cold - watcher.at()).with_length(STANDS_AT);
        kindle(cold, watcher, view).unwrap_or_else(|| run_to(beyond, watcher, view))
    }

    /// The Watcher keeps to the nearest edge of the light, so waiting on the far side draws it there.
    fn rest(&mut self, fire: Point, cold: Point, watcher: &Sighting, view: &View) -> Option<BotIntent> {
        self.waited += Ticks::ONE;
        let is_behind = (watcher.at() - fire).dot(cold - fire) < 0;
        let is_ready = view.me().vitals.breath >= RESTED && watcher.state() == Stalking && is_behind;
        let spot = fire + (fire - cold).with_length(WAITS_AT);
        let walk = pathfinding::steer(view, spot - view.at()).filter(|_| !spot.is_within(Studs::TILE, view.at()));
        (!is_ready && self.waited < LONGEST_WAIT).then_some(BotIntent { dark: true, ..BotIntent::walk(walk) })
    }
}

/// Stands still, if one gaze takes in both the brazier and the Watcher.
fn kindle(cold: Point, watcher: &Sighting, view: &View) -> Option<BotIntent> {
    let here = view.at();
    let will_do =
        |&gaze: &Heading| gaze.is_within(AIM_SLACK, watcher.at() - here) && is_facing(here, gaze, cold.tile());
    let is_in_reach = cold.is_within(view.tuning().player.reach, here) && watcher.state() != Pursuing;
    let look = view.me().intent.aim.filter(will_do).or(Heading::between(here, watcher.at()).filter(will_do));
    look.filter(|_| is_in_reach).map(|look| BotIntent { look: Some(look), ..BotIntent::default() })
}

fn run_to(spot: Point, watcher: &Sighting, view: &View) -> BotIntent {
    let here = view.at();
    let to_watcher = watcher.at() - here;
    let is_near = watcher.at().is_within(TOO_NEAR, here);
    if watcher.state() == Pursuing && watcher.at().is_within(TOO_NEAR + TOO_NEAR, here) {
        // A boon may shine all round only while the lantern is open, so a shut one stays shut.
        let dark = shines_all_round(view) || view.is_shuttered();
        return BotIntent { dark, ..BotIntent::run(Direction::nearest(here - watcher.at())) };
    }
    let mut way = spot - here;
    let is_in_between = (spot - watcher.at()).dot(to_watcher) > 0;
    if is_near && is_in_between && Heading::of(way).is_some_and(|way| way.is_within(60, to_watcher)) {
        let aside = Point { x: -to_watcher.y, y: to_watcher.x };
        way = if aside.dot(way) < 0 { Point::ZERO - aside } else { aside };
    }
    let is_arriving = spot.is_within(SLOWS_WITHIN, here);
    let must_look = is_near || is_arriving;
    BotIntent {
        sprint: !is_arriving,
        look: Direction::nearest(to_watcher).filter(|_| must_look).map(Heading::from),
        dark: !must_look && (shines_all_round(view) || view.stats().flash.is_some()) && view.is_shuttered(),
        ..BotIntent::walk(pathfinding::steer(view, way))
    }
}

/// Such a lantern cannot look away, so only its shutter can blink.
fn shines_all_round(view: &View) -> bool {
    let stats = view.stats();
    stats.cone >= 270 || stats.mirror || stats.halo > Studs(0)
}
