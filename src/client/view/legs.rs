//! The legs of the level, the forks between them, and the place that the player is in.

use super::View;
use crate::common::Ground;
use crate::grid::{Ratio, Rect, Studs, Ticks, Tile};
use crate::level::Weather;
use crate::protocol::{LegInfo, LegProgress, Scorecard};

const FORK_SEEN_FROM: Studs = Studs::whole(24);
const PLACE_NAME_SHOWN_FOR: Ticks = Ticks::seconds(4);

impl<'a> View<'a> {
    /// Every leg of the level.
    pub(crate) fn legs(&self) -> &'a [LegInfo] {
        &self.client.scenario.legs
    }

    pub(crate) fn current_leg(&self) -> &'a LegInfo {
        self.client.scenario.current_leg(self.road())
    }

    pub(crate) fn road(&self) -> &'a LegProgress {
        &self.client.state.road
    }

    /// The way that the player has voted for at the next fork.
    pub(crate) fn vote(&self) -> Option<usize> {
        self.road().vote_of(self.client.you)
    }

    /// Whether the player is near the end of a leg that forks.
    pub(crate) fn is_at_fork(&self) -> bool {
        let trail = &self.map().trail;
        self.current_leg().ways.len() > 1
            && trail.along(trail.last()) - trail.along(self.client.nearest_node) <= FORK_SEEN_FROM
            || self.is_about_to_take_fork()
    }

    /// Whether another step or two would take one of several ways.
    pub(crate) fn is_about_to_take_fork(&self) -> bool {
        let is_goal = |tile| self.map().terrain.ground(tile) == Ground::Goal;
        self.current_leg().ways.len() > 1 && Rect::around(self.me().at.tile(), 2).tiles().any(is_goal)
    }

    /// A distance as a fraction of the whole road, assuming the first way at each remaining fork.
    pub(crate) fn fraction_of_road(&self, distance: Studs) -> Ratio {
        let charts = self.legs();
        let ahead = std::iter::successors(self.current_leg().ways.first(), |&&leg| charts.get(leg)?.ways.first());
        let legs = self.road().legs().chain(ahead.copied().take(charts.len())).filter_map(|leg| charts.get(leg));
        Ratio::of(distance.0, legs.map(|chart| chart.map.trail.along(chart.map.trail.last()).0).sum())
    }

    pub(crate) fn scorecard(&self) -> &'a Scorecard {
        &self.client.state.scorecard
    }

    pub(crate) fn weather_at(&self, tile: Tile) -> Option<Weather> {
        let locales = Some(&self.current_leg().locales).filter(|locales| !locales.is_empty())?;
        locales.get(self.map().chunk_at(tile, self.client.state.locale.0.min(locales.len()))?)?.weather
    }

    /// The name of the chunk that the player has just entered, if it has one.
    pub(crate) fn place_name(&self) -> Option<&'a str> {
        let (chunk, since) = self.client.state.locale;
        let name = self.current_leg().locales.get(chunk)?.name.as_str();
        (!name.is_empty() && self.now() < since + PLACE_NAME_SHOWN_FOR).then_some(name)
    }
}
