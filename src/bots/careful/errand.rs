//! Decides when to leave the trail for a Quirkymal, an item, a flask or a shrine.

use std::collections::BTreeSet;

use super::{haggling, manners};
use crate::bots::route::Route;
use crate::bots::senses::Senses;
use crate::client::{Interaction, Sighting, View};
use crate::grid::{Point, Studs, Ticks, Tile};
use crate::rules::{EnemyKind, ItemId};

/// The greatest distance to a Quirkymal, and to an item, in tiles.
const RESCUE_RANGE: u32 = 9;
const ITEM_RANGE: i32 = 7;
/// A giggling bush this near to a crying Quirkymal is in the way.
const HEDGE: Studs = Studs::whole(12);
/// In tiles.
const LONGEST_WAY: usize = 16;
/// In percent.
const CALM: u8 = 25;
const AFRAID: u8 = 60;
/// Higher, because the bot first tests a flask by closing its lantern, which adds dread.
const AFRAID_FOR_OIL: u8 = 75;

/// The next step of a detour.
pub enum Chore {
    WalkTo(Tile),
    Help,
    StandBy,
}

#[derive(Clone, Debug, Default)]
pub struct Errands {
    /// The goal, and when the detour began.
    current: Option<(Tile, Ticks)>,
    given_up: BTreeSet<Tile>,
}

impl Errands {
    /// `None` if there is no detour to make.
    pub fn next(&mut self, view: &View, senses: &Senses, route: &Route) -> Option<Chore> {
        let (me, here, now) = (view.me(), view.at().tile(), view.now());
        if me.rescue.is_some() {
            return Some(Chore::StandBy);
        }
        if senses.is_dogged() {
            self.current = None;
            return None;
        }
        let has_room = me.pockets.contains(&None);
        let cries = senses
            .cries
            .iter()
            .filter(|&&(at, left)| left > Ticks::seconds(3) && at.tile().steps_to(here) <= RESCUE_RANGE + 2)
            .filter(|&&(at, _)| !is_hedged_in(at, view, senses));
        let items = view.items(ITEM_RANGE).filter(|&(_, item)| has_room && item != ItemId::OIL).map(|(tile, _)| tile);
        let shrines = view.shrines().filter(|&it| haggling::is_worth_it(it, view)).map(|it| it.tile);
        let mut finds =
            cries.map(|(at, _)| at.tile()).chain(view.flasks().map(Point::tile)).chain(items).chain(shrines);
        let Some((goal, since)) = self.current else {
            let is_fit = me.vitals.dread <= CALM
                && (me.vitals.health > 45 || view.is_guttering())
                && senses.hunter().is_none()
                && senses.to_watch.is_empty();
            let is_for_it = |&tile: &Tile| match senses.cries.iter().find(|(at, _)| at.tile() == tile) {
                Some(&(cry, _)) => manners::is_nearest_to(cry, view, senses),
                None if view.shrines().any(|it| it.tile == tile) => true,
                None => manners::is_its_share(tile, view, senses),
            };
            let is_new = |tile: &Tile| tile.steps_to(here) <= RESCUE_RANGE && !self.given_up.contains(tile);
            let find = is_fit.then(|| finds.find(|tile| is_new(tile) && is_for_it(tile)))??;
            self.current = Some((find, now));
            return Some(Chore::WalkTo(find));
        };
        let bears = if view.flasks().any(|it| it.tile() == goal) { AFRAID_FOR_OIL } else { AFRAID };
        let is_too_much = me.vitals.dread >= bears || route.length() > LONGEST_WAY || now > since + Ticks::seconds(8);
        // A flask that has moved to the next tile counts as the same flask.
        let has_slipped = |&tile: &Tile| tile.steps_to(goal) == 1 && view.flasks().any(|it| it.tile() == tile);
        let still_there = finds.filter(|tile| *tile == goal || has_slipped(tile)).min_by_key(|&tile| tile != goal);
        let Some(goal) = still_there.filter(|_| !is_too_much && senses.hunter().is_none()) else {
            self.given_up.insert(goal);
            self.current = None;
            return None;
        };
        self.current = Some((goal, since));
        let is_shrine = view.shrines().any(|it| it.tile == goal);
        let can_help = view.interaction() == Some(if is_shrine { Interaction::Bargain } else { Interaction::Help })
            && goal.centre().is_within(view.tuning().player.reach - Studs(600), view.at());
        Some(if can_help { Chore::Help } else { Chore::WalkTo(goal) })
    }
}

/// Whether backing away from a mimic there could lead into a bush. The night places some cries among several bushes.
fn is_hedged_in(cry: Point, view: &View, senses: &Senses) -> bool {
    let is_by_it = |it: &&Sighting| it.kind() == EnemyKind::GigglingBush && it.at().is_within(HEDGE, cry);
    view.oil().is_some() && senses.creatures.iter().filter(is_by_it).count() > 1
}
