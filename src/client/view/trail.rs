//! The way along the trail, and the player's progress on it.

use super::View;
use crate::grid::{Point, Ratio, Studs, Tile};

impl<'a> View<'a> {
    const WAYPOINT_NODES_AHEAD: usize = 4;

    /// The path nodes from the nearest one on, for as long as they lie on known ground. The screen
    /// shows them as footprints.
    pub(crate) fn footprints(&self) -> impl Iterator<Item = Tile> + use<'a> {
        let view = *self;
        self.client.map.trail.nodes()[self.client.nearest_node..]
            .iter()
            .copied()
            .take_while(move |&node| view.ground_at(node).is_some())
    }

    pub(crate) fn next_waypoint(&self) -> Point {
        self.client.map.trail.point(self.client.nearest_node + Self::WAYPOINT_NODES_AHEAD)
    }

    /// How far along the trail the player is.
    pub(crate) fn progress(&self) -> Ratio {
        self.progress_at(self.client.nearest_node)
    }

    /// A distance as a fraction of the trail's length.
    pub(crate) fn fraction_of_trail(&self, distance: Studs) -> Ratio {
        let trail = &self.client.map.trail;
        Ratio::of(distance.0, trail.along(trail.last()).0)
    }

    pub(super) fn progress_at(&self, node: usize) -> Ratio {
        self.fraction_of_trail(self.client.map.trail.along(node))
    }
}
