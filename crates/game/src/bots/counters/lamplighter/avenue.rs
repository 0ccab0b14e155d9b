//! In the avenue: run through each bed, and wait on each bridge in the dark until the mind is clear.

use woodlands_core::common::{Ground, Property, TuningKey};
use woodlands_core::grid::{Heading, Point, Studs, Ticks};

use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{self, PathFollower, TileCosts};
use crate::bots::perception::Perception;
use crate::client::{Sighting, View};

static TOUCH: TuningKey<Studs> = TuningKey::named("lamplighter.touch");

/// The breath, in percent, with which it leaves a bridge.
const RESTED: u8 = 90;
/// A Watcher that has been still for this long is not backing away, and must be gone round.
const STANDS_AFTER: Ticks = Ticks(6);
const BERTH_COST: u32 = 90;
/// Beyond this level of the Mindcontroller, a lantern that cannot look away is shut even among flowers.
const LAST_MOMENT: f64 = 0.55;

#[derive(Default)]
pub struct Avenue {
    watcher_at: Point,
    still_for: Ticks,
}

impl Avenue {
    pub fn decide(
        &mut self,
        watcher: Option<&Sighting>,
        view: &View,
        perception: &Perception,
        route: &mut PathFollower,
    ) -> BotIntent {
        let is_on_bridge = |steps| is_bridge(view, steps);
        let is_rested = perception.mind <= 0.0 && view.me().vitals.breath >= RESTED;
        if is_on_bridge(-1) && is_on_bridge(2) && !is_rested {
            return BotIntent { dark: true, ..BotIntent::default() };
        }
        let mut costs = TileCosts::default();
        if let Some(watcher) = watcher {
            let has_moved = std::mem::replace(&mut self.watcher_at, watcher.at()) != watcher.at();
            self.still_for = if has_moved { Ticks(0) } else { self.still_for + Ticks::ONE };
            let berth = (watcher.at(), view.number(&watcher.creature, &TOUCH) + Studs::TILE, BERTH_COST);
            costs.hazards.extend((self.still_for >= STANDS_AFTER && !is_on_bridge(0)).then_some(berth));
        }
        let walk = route.towards(view, pathfinding::trail_goal(view, &costs), &costs);
        let is_among_flowers = !is_on_bridge(0) || !is_on_bridge(1);
        let has_flowers_near = perception.creatures.iter().any(|it| it.kind().has(Property::FrozenByLight));
        let dark = match () {
            () if !is_among_flowers => true,
            // What one flash has dazzled stays still for longer than a bed takes to cross.
            () if view.stats().flash.is_some() => {
                view.is_shuttered() && view.mind() > 0.0 && perception.to_watch.is_empty()
            }
            () => perception.mind > LAST_MOMENT && perception.to_watch.is_empty(),
        };
        // A light that also shines behind cannot look away, so turning round would only slow the bot down.
        let look = walk.filter(|_| view.stats().mirror).map(Heading::from);
        BotIntent { sprint: !is_on_bridge(0) && has_flowers_near, dark, look, ..BotIntent::walk(walk) }
    }
}

/// Whether there is water beside the trail, so many path nodes on.
fn is_bridge(view: &View, steps: isize) -> bool {
    let trail = &view.map().trail;
    let node = trail.point(trail.nearest(view.at().tile()).saturating_add_signed(steps)).tile();
    [-2, 2].into_iter().any(|rows| view.ground_at(node.offset(0, rows)) == Some(Ground::Water))
}
