//! Decides when to leave the trail for a Quirkymal, an item, a flask or a shrine.

use std::collections::BTreeSet;

use woodlands_core::common::{ItemId, Property};
use woodlands_core::grid::{Point, Studs, Ticks, Tile};

use super::{bargains, teamwork};
use crate::bots::pathfinding::PathFollower;
use crate::bots::perception::Perception;
use crate::client::{Interaction, Sighting, View};

/// The greatest distance to a Quirkymal, and to an item, in tiles.
const RESCUE_RANGE: u32 = 9;
const ITEM_RANGE: i32 = 7;
/// A giggling bush this near to a crying Quirkymal is in the way.
const BUSH_RANGE: Studs = Studs::whole(12);
/// In tiles.
const MAX_ROUTE_LENGTH: usize = 16;
/// In percent.
const MAX_DREAD_TO_START: u8 = 25;
const GIVE_UP_DREAD: u8 = 60;
/// Higher, because the bot first tests a flask by closing its lantern, which adds dread.
const GIVE_UP_DREAD_FOR_OIL: u8 = 75;

/// The next step of a detour.
pub enum DetourStep {
    WalkTo(Tile),
    Help,
    StandBy,
}

#[derive(Clone, Debug, Default)]
pub struct Detours {
    /// The goal, and when the detour began.
    current: Option<(Tile, Ticks)>,
    given_up: BTreeSet<Tile>,
}

impl Detours {
    /// `None` if there is no detour to make.
    pub fn next(&mut self, view: &View, perception: &Perception, route: &PathFollower) -> Option<DetourStep> {
        let me = view.me();
        let here = view.at().tile();
        let now = view.now();
        if me.rescue.is_some() {
            return Some(DetourStep::StandBy);
        }
        if perception.is_followed() {
            self.current = None;
            return None;
        }
        let has_room = me.pockets.contains(&None);
        let cries = perception
            .cries
            .iter()
            .filter(|&&(at, left)| left > Ticks::seconds(3) && at.tile().steps_to(here) <= RESCUE_RANGE + 2)
            .filter(|&&(at, _)| !is_among_bushes(at, view, perception));
        let items = view.items(ITEM_RANGE).filter(|&(_, item)| has_room && item != ItemId::OIL).map(|(tile, _)| tile);
        let shrines = view.shrines().filter(|&it| bargains::is_worth_it(it, view)).map(|it| it.tile);
        let mut finds =
            cries.map(|(at, _)| at.tile()).chain(view.flasks().map(Point::tile)).chain(items).chain(shrines);
        let Some((goal, since)) = self.current else {
            let is_fit = me.vitals.dread <= MAX_DREAD_TO_START
                && (me.vitals.health > 45 || view.is_guttering())
                && perception.hunter().is_none()
                && perception.to_watch.is_empty();
            let is_its_turn = |&tile: &Tile| match perception.cries.iter().find(|(at, _)| at.tile() == tile) {
                Some(&(cry, _)) => teamwork::is_nearest_to(cry, view, perception),
                None if view.shrines().any(|it| it.tile == tile) => true,
                None => teamwork::is_its_share(tile, view, perception),
            };
            let is_new = |tile: &Tile| tile.steps_to(here) <= RESCUE_RANGE && !self.given_up.contains(tile);
            let find = is_fit.then(|| finds.find(|tile| is_new(tile) && is_its_turn(tile)))??;
            self.current = Some((find, now));
            return Some(DetourStep::WalkTo(find));
        };
        let max_dread = if view.flasks().any(|it| it.tile() == goal) { GIVE_UP_DREAD_FOR_OIL } else { GIVE_UP_DREAD };
        let is_too_much =
            me.vitals.dread >= max_dread || route.length() > MAX_ROUTE_LENGTH || now > since + Ticks::seconds(8);
        // A flask that has moved to the next tile counts as the same flask.
        let has_slipped = |&tile: &Tile| tile.steps_to(goal) == 1 && view.flasks().any(|it| it.tile() == tile);
        let still_there = finds.filter(|tile| *tile == goal || has_slipped(tile)).min_by_key(|&tile| tile != goal);
        let Some(goal) = still_there.filter(|_| !is_too_much && perception.hunter().is_none()) else {
            self.given_up.insert(goal);
            self.current = None;
            return None;
        };
        self.current = Some((goal, since));
        let is_shrine = view.shrines().any(|it| it.tile == goal);
        let can_help = view.interaction() == Some(if is_shrine { Interaction::Bargain } else { Interaction::Help })
            && goal.centre().is_within(view.tuning().player.reach - Studs(600), view.at());
        Some(if can_help { DetourStep::Help } else { DetourStep::WalkTo(goal) })
    }
}

/// Whether backing away from a mimic there could lead into a bush. The night places some cries among several bushes.
fn is_among_bushes(cry: Point, view: &View, perception: &Perception) -> bool {
    let is_by_it = |it: &&Sighting| it.kind().has(Property::PosesAsBush) && it.at().is_within(BUSH_RANGE, cry);
    view.options().light_costs_oil && perception.creatures.iter().filter(is_by_it).count() > 1
}
