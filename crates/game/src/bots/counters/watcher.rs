//! Counter to the Watcher: stay on the path while it hunts. Where thorns block the trail, run from log to log.

use std::collections::BTreeSet;

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::Ground;
use woodlands_core::grid::{Point, Rect, Studs, Ticks, Tile};

use crate::bots::counter::Counter;
use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{PathFollower, TileCosts};
use crate::client::View;

pub const COUNTER: Counter = Counter { hunts: &[Following, Pursuing], flee: &[Pursuing], ..Counter::NONE };

#[derive(Default)]
pub struct CoverDash {
    /// The hiding place that the bot is running to, and those it has already used.
    cover: Option<Tile>,
    used_cover: BTreeSet<Tile>,
}

impl CoverDash {
    /// Moves towards `goal` while a hunter is near.
    pub fn towards(
        &mut self,
        hunter: Point,
        goal: Tile,
        view: &View,
        route: &mut PathFollower,
        costs: &TileCosts,
    ) -> BotIntent {
        let me = view.me();
        if let Some(reached) = self.cover.take_if(|&mut cover| cover == view.at().tile()) {
            self.used_cover.insert(reached);
        }
        let is_blocked = view.footprints().take(8).any(|tile| view.ground_at(tile) == Some(Ground::Thorns));
        let is_sheltered = me.stance.hiding || me.stance.on_path && route.leaves_path(view);
        let is_ready = me.vitals.breath >= 60 && !hunter.is_within(Studs::whole(7), view.at());
        if is_blocked && is_sheltered && !is_ready && !view.now().is_every(Ticks(10)) {
            return BotIntent::default();
        }
        self.cover = self.cover.or_else(|| self.next_cover(view, goal)).filter(|_| is_blocked);
        let intent = BotIntent::walk(route.towards(view, self.cover.unwrap_or(goal), costs));
        BotIntent { sprint: !me.stance.on_path || is_blocked && route.leaves_path(view), ..intent }
    }

    /// The nearest log that is well on the way to `goal`.
    fn next_cover(&self, view: &View, goal: Tile) -> Option<Tile> {
        let at = view.at();
        let goal = goal.centre();
        let is_onwards = |tile: Tile| {
            (tile.centre() - at).dot(goal - at) > 0
                && tile.centre().distance(goal) < at.distance(goal) + Studs::whole(4)
        };
        let logs = Rect::around(at.tile(), 12).tiles().filter(|&tile| view.ground_at(tile) == Some(Ground::Log));
        logs.filter(|&tile| is_onwards(tile) && !view.is_log_full(tile) && !self.used_cover.contains(&tile))
            .min_by_key(|tile| tile.centre().distance_squared(at))
    }
}
