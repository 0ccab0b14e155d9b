//! The way along the trail, and the player's progress on it.

use woodlands_core::common::Ground;
use woodlands_core::grid::{PathSearch, Point, Ratio, Rect, Studs, Tile};
use woodlands_core::level::PropKind;

use super::View;

/// Thorns within this many nodes decide the arrow, because the way round may leave the trail well before them.
const THORNS_AHEAD: usize = 24;
/// The arrow looks for a way round only to a place within this many tiles, and this far to either side.
const MAX_DETOUR: u32 = 64;
const DETOUR_MARGIN: i32 = 16;
/// A step off the trail counts as this many, so that the way round keeps to the trail while it can.
const OFF_TRAIL_COST: u32 = 3;

#[doc(hidden)]
impl<'a> View<'a> {
    const WAYPOINT_NODES_AHEAD: usize = 4;

    /// The path nodes from the nearest one on, for as long as they lie on known ground. The screen
    /// shows them as footprints.
    pub fn footprints(&self) -> impl Iterator<Item = Tile> + use<'a> {
        let view = *self;
        self.client.map.trail.nodes()[self.client.nearest_node..]
            .iter()
            .copied()
            .take_while(move |&node| view.ground_at(node).is_some())
    }

    pub fn next_waypoint(&self) -> Point {
        self.client.map.trail.point(self.client.nearest_node + Self::WAYPOINT_NODES_AHEAD)
    }

    /// Where the arrow points: on along the trail, and round thorns or anything else that is in the way.
    pub fn arrow_target(&self) -> Point {
        let terrain = &self.client.map.terrain;
        let waypoint = self.next_waypoint();
        let ahead = &self.client.map.trail.nodes()[self.client.nearest_node..];
        let thorns = ahead.iter().take(THORNS_AHEAD).position(|&node| !terrain.is_walkable(node));
        let goal = match thorns {
            Some(first) => ahead[first..].iter().copied().take(MAX_DETOUR as usize).find(|&it| terrain.is_walkable(it)),
            None => (!terrain.is_clear_walk(self.at(), waypoint)).then(|| waypoint.tile()),
        };
        let goal = goal.filter(|&goal| goal != self.at().tile() && goal.steps_to(self.at().tile()) <= MAX_DETOUR);
        goal.and_then(|goal| self.step_towards(goal)).unwrap_or(waypoint)
    }

    /// A place one or two tiles along the best walk to `goal`, which can be reached in a straight line.
    fn step_towards(&self, goal: Tile) -> Option<Point> {
        let terrain = &self.client.map.terrain;
        let here = self.at().tile();
        let area = Rect::around(here, DETOUR_MARGIN).union(Rect::around(goal, DETOUR_MARGIN));
        let step = |from, to| {
            let weight = if terrain.ground(to).is_trail() { 1 } else { OFF_TRAIL_COST };
            terrain.step(from, to).map(|cost| cost * weight)
        };
        let mut search = PathSearch::new(area, here).aimed_at(goal);
        let path = search.reach(goal, step).then(|| search.path_to(goal))?;
        let further = path.get(2).filter(|tile| terrain.is_clear_walk(self.at(), tile.centre()));
        further.or(path.get(1)).map(|tile| tile.centre())
    }

    /// The ground that stops the player's walk, if they are walking into a wall.
    pub fn obstacle(&self) -> Option<Ground> {
        let terrain = &self.client.map.terrain;
        let intent = self.me().intent;
        let direction = intent.walk.filter(|_| !self.is_held() && intent.is_blocked(self.at(), terrain))?;
        let ahead = [0, -1, 1].map(|eighths| terrain.ground(self.at().tile().step(direction.turned(eighths))));
        ahead.into_iter().find(|ground| !ground.is_walkable())
    }

    /// Whether the player has come up to thorns on the trail.
    pub fn is_at_thorns(&self) -> bool {
        let is_near = |node: Tile| node.steps_to(self.at().tile()) <= 2;
        self.obstacle() == Some(Ground::Thorns)
            || self.footprints().take(3).any(|node| is_near(node) && self.ground_at(node) == Some(Ground::Thorns))
    }

    /// Whether the trail ahead runs into a shut gate within two steps. One that moves unseen passes for plain woods.
    pub fn is_at_shut_gate(&self) -> bool {
        let ahead = || self.client.map.trail.nodes()[self.client.nearest_node..].iter().take(4);
        let is_near = |node: Tile| node.steps_to(self.at().tile()) <= 2;
        let mut gates =
            self.props_near(2).into_iter().filter(|it| it.kind == PropKind::Gate && !it.is_on && !it.unseen);
        gates.any(|gate| ahead().any(|&node| is_near(node) && gate.bounds.contains(node)))
    }

    /// How far along the trail the player is.
    pub fn progress(&self) -> Ratio {
        self.progress_at(self.client.nearest_node)
    }

    /// A distance as a fraction of the trail's length.
    pub fn fraction_of_trail(&self, distance: Studs) -> Ratio {
        let trail = &self.client.map.trail;
        Ratio::of(distance.0, trail.along(trail.last()).0)
    }

    pub(super) fn progress_at(&self, node: usize) -> Ratio {
        self.fraction_of_trail(self.client.map.trail.along(node))
    }
}
