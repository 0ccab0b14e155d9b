//! Counter to the path monster: hide at a howl. If there is nowhere to hide, get well off the trail.

use woodlands_core::common::{Ground, Property, TuningKey};
use woodlands_core::grid::{Rect, Studs, Ticks, Tile};

use super::giggling_bush;
use crate::bots::counter::Counter;
use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{PathFollower, TileCosts};
use crate::bots::perception::Perception;
use crate::client::{Interaction, View};
use crate::protocol::Action;

static REACH: TuningKey<Studs> = TuningKey::named("monster.reach");

/// Empty, because the bot reacts to the howl, long before it sees the monster.
pub const COUNTER: Counter = Counter::NONE;

/// In a party, the refuge arrow must point elsewhere for this long before the bot changes its goal.
const SWITCH_DELAY: Ticks = Ticks(10);

/// The hiding place that the bot is going to, and when the arrow last pointed there.
#[derive(Default)]
pub struct RefugeChoice(Option<(Tile, Ticks)>);

impl RefugeChoice {
    /// Between two logs on a slow connection, the arrow flips to the other log each time that the player sets off.
    pub fn choose(&mut self, view: &View) -> Option<Tile> {
        let shown = *view.way_to_refuge().last()?;
        let holds =
            |&(log, when): &(Tile, Ticks)| log != shown && view.now() < when + SWITCH_DELAY && !view.is_log_full(log);
        let kept = self.0.filter(|_| view.options().is_party).filter(holds);
        Some(self.0.insert(kept.unwrap_or((shown, view.now()))).0)
    }
}

pub fn take_cover(
    view: &View,
    perception: &Perception,
    refuge: Option<Tile>,
    route: &mut PathFollower,
    costs: &TileCosts,
) -> BotIntent {
    let Some(refuge) = refuge.filter(|_| !view.me().stance.safe) else {
        return leave_the_trail(view, route, costs);
    };
    let fears_bushes = !perception.ignores(Property::PosesAsBush);
    let waits = |howl| fears_bushes && giggling_bush::waits_beside(view, refuge, howl);
    match view.interaction() {
        _ if view.is_hiding() || perception.howl.is_some_and(waits) => BotIntent::default(),
        Some(Interaction::Hide) if view.dive_target() == Some(refuge) => BotIntent::press(Action::Interact),
        _ => BotIntent::run(route.towards(view, refuge, costs)),
    }
}

fn leave_the_trail(view: &View, route: &mut PathFollower, costs: &TileCosts) -> BotIntent {
    let clearance = view.tuning().get(&REACH).tiles();
    let is_clear = |tile: Tile| {
        Rect::around(tile, clearance).tiles().all(|near| !view.ground_at(near).is_some_and(Ground::is_trail))
    };
    if view.me().stance.safe || is_clear(view.at().tile()) {
        return BotIntent::default();
    }
    let clear = PathFollower::nearest(view, costs, 12, is_clear);
    clear.map_or_else(BotIntent::default, |tile| BotIntent::run(route.towards(view, tile, costs)))
}
