//! Works out where the bot can walk over the ground that it has seen, and what bars the trail.

use std::ops::Range;

use woodlands_core::common::Ground;
use woodlands_core::grid::{PathSearch, Point, Rect, STRAIGHT_COST, Ticks, Tile, step_cost};
use woodlands_core::level::PropKind;
use woodlands_core::sort;

use crate::bots::perception::{Perception, SeenFriend};
use crate::client::View;

/// How far the survey reaches, in tiles, and in path nodes to either side.
pub const RADIUS: i32 = 100;
const NODES: usize = 400;
/// How many path nodes ahead something must be to count as in the way.
const LOOK_AHEAD: usize = 24;
/// A friend who is more tiles away than this is not thought about.
const FRIEND_RANGE: u32 = 60;
/// How many steps of a long walk are handed to the path follower, which goes round creatures.
const WAYPOINT_STEPS: usize = 8;
/// How far to the side it looks for a way round thorns, in tiles.
const ROUND_THORNS: i32 = 8;

/// A path node that cannot be walked on, and has no known way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Barrier {
    pub node: usize,
    pub tile: Tile,
    /// Where to stand in front of it.
    pub front: Tile,
    /// Whether it lies behind the bot, with a friend on its other side.
    pub traps_friend: bool,
}

impl Barrier {
    pub fn is_passed(self, view: &View, by: Point) -> bool {
        node_at(view, by) > self.node + 1
    }
}

/// A prop as the bot last saw it.
#[derive(Clone, Copy, Debug)]
pub struct SeenProp {
    pub id: usize,
    pub kind: PropKind,
    pub tile: Tile,
    pub is_on: bool,
    /// The nearest tile to it from which it is in reach, if the bot can walk to one.
    pub spot: Option<Tile>,
}

pub struct Survey {
    search: PathSearch,
    /// All that can be walked to, nearest first.
    tiles: Vec<Tile>,
    /// Nearest first, and those that cannot be walked to last.
    pub props: Vec<SeenProp>,
    /// The last place on the trail that can be walked to.
    pub furthest: Tile,
    pub barrier: Option<Barrier>,
    pub made_at: Ticks,
}

impl Survey {
    pub fn of(view: &View, perception: &Perception) -> Self {
        let here = view.at().tile();
        let is_open = |tile| view.ground_at(tile).is_some_and(Ground::is_walkable);
        let step = |from, to| step_cost(from, to, is_open).filter(|_| from == here || !is_goal(view, from));
        let mut search = PathSearch::new(Rect::around(here, RADIUS).intersection(view.bounds()), here);
        let tiles = std::iter::from_fn(|| search.settle_next(step)).collect();
        let mut survey = Self { search, tiles, props: Vec::new(), furthest: here, barrier: None, made_at: view.now() };
        survey.list_props(view);
        survey.follow_trail(view);
        let trap = perception.standing_friends().find_map(|friend| survey.barrier_before(view, friend));
        survey.barrier = trap.or(survey.barrier);
        survey
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles.iter().copied()
    }

    pub fn reaches(&self, tile: Tile) -> bool {
        self.search.cost(tile).is_some()
    }

    /// The tile that can be walked to and is closest to `target`.
    pub fn closest_to(&self, target: Tile) -> Tile {
        self.tiles().min_by_key(|tile| tile.centre().distance_squared(target.centre())).unwrap_or(target)
    }

    /// A place a few steps along the walk to `goal`.
    pub fn waypoint(&self, goal: Tile) -> Tile {
        self.search.path_to(goal).get(WAYPOINT_STEPS).copied().unwrap_or(goal)
    }

    /// Whether the nearest path node is a step or two away on foot, and not behind a wall.
    pub fn is_on_trail(&self, view: &View) -> bool {
        let node = view.map().trail.nodes()[node_at(view, view.at())];
        self.search.cost(node).is_some_and(|cost| cost <= 3 * STRAIGHT_COST)
    }

    pub fn props_of(&self, kind: PropKind) -> impl Iterator<Item = SeenProp> {
        self.props.iter().copied().filter(move |prop| prop.kind == kind)
    }

    fn list_props(&mut self, view: &View) {
        let reach = view.tuning().player.reach;
        for prop in view.props_near(RADIUS).into_iter().filter(|prop| prop.kind != PropKind::Gate) {
            let tile = prop.bounds.corner;
            let gap = |near: &Tile| near.centre().distance(tile.centre());
            let around = Rect::around(tile, reach.tiles()).tiles();
            let spot = around.filter(|&near| self.reaches(near) && gap(&near) <= reach).min_by_key(gap);
            self.props.push(SeenProp { id: prop.id, kind: prop.kind, tile, is_on: prop.is_on, spot });
        }
        let search = &self.search;
        sort::by_key(&mut self.props, |prop| prop.spot.and_then(|spot| search.cost(spot)).unwrap_or(u32::MAX));
    }

    /// Finds how far along the trail the bot can get, and what stops it there.
    fn follow_trail(&mut self, view: &View) {
        let goal = self.tiles().find(|&tile| is_goal(view, tile));
        if let Some(goal) = goal {
            self.furthest = goal;
            return;
        }
        let nodes = view.map().trail.nodes();
        let here = node_at(view, view.at());
        let near = here.saturating_sub(NODES)..nodes.len().min(here + NODES);
        let Some(last) = near.rev().find(|&node| self.reaches(nodes[node])) else {
            // The bot is shut in, away from the trail.
            let tile = nodes[here];
            self.barrier = Some(Barrier { node: here, tile, front: self.closest_to(tile), traps_friend: false });
            return;
        };
        self.furthest = nodes[last];
        let is_beside = view.at().tile().steps_to(nodes[last]) <= 1;
        let bars = |&tile: &Tile| view.ground_at(tile).is_some_and(|ground| is_beside || !ground.is_walkable());
        let barred = nodes.get(last + 1).copied().filter(bars);
        self.barrier = barred.map(|tile| Barrier { node: last + 1, tile, front: nodes[last], traps_friend: false });
    }

    /// What keeps a friend, who is further back on the trail, from following.
    fn barrier_before(&self, view: &View, friend: &SeenFriend) -> Option<Barrier> {
        let tile = friend.at.tile();
        if self.reaches(tile) || tile.steps_to(view.at().tile()) > FRIEND_RANGE {
            return None;
        }
        let nodes = view.map().trail.nodes();
        let theirs = node_at(view, friend.at);
        let first = (theirs..nodes.len()).take(NODES).find(|&node| self.reaches(nodes[node]))?;
        let node = (theirs..first).rfind(|&node| is_blocked(view, nodes[node]))?;
        Some(Barrier { node, tile: nodes[node], front: nodes[first], traps_friend: true })
    }
}

/// Whether anything is known to lie across the trail, from the last of the party to a little ahead of the bot.
pub fn is_trail_blocked(view: &View, perception: &Perception) -> bool {
    let here = node_at(view, view.at());
    let last = perception.standing_friends().map(|friend| node_at(view, friend.at)).fold(here, usize::min);
    any_blocked(view, last.max(here.saturating_sub(NODES))..here + LOOK_AHEAD)
}

/// Whether only plain thorns are in the way, and ground that the bot has not seen may yet lead round them.
pub fn may_go_round(view: &View) -> bool {
    let here = view.at().tile();
    let ahead = &view.map().trail.nodes()[node_at(view, view.at())..];
    let Some(first) = ahead.iter().take(LOOK_AHEAD).position(|&tile| is_blocked(view, tile)) else { return false };
    let Some(&beyond) = ahead[first..].iter().find(|&&tile| !is_blocked(view, tile)) else { return false };
    let mut gates = view.props_near(LOOK_AHEAD as i32).into_iter().filter(|it| it.kind == PropKind::Gate && !it.unseen);
    if view.ground_at(ahead[first]) != Some(Ground::Thorns) || gates.any(|it| it.bounds.contains(ahead[first])) {
        return false;
    }
    let area = Rect::around(here, ROUND_THORNS).union(Rect::around(beyond, ROUND_THORNS));
    let mut search = PathSearch::new(area.intersection(view.bounds()), here).aimed_at(beyond);
    search.reach(beyond, |from, to| step_cost(from, to, |tile| !is_blocked(view, tile)))
}

pub fn is_blocked_ahead(view: &View) -> bool {
    let here = node_at(view, view.at());
    any_blocked(view, here..here + LOOK_AHEAD)
}

pub fn is_goal(view: &View, tile: Tile) -> bool {
    view.ground_at(tile) == Some(Ground::Goal)
}

fn any_blocked(view: &View, nodes: Range<usize>) -> bool {
    view.map().trail.nodes()[nodes.start..].iter().take(nodes.len()).any(|&tile| is_blocked(view, tile))
}

fn is_blocked(view: &View, tile: Tile) -> bool {
    view.ground_at(tile).is_some_and(|ground| !ground.is_walkable())
}

fn node_at(view: &View, at: Point) -> usize {
    view.map().trail.nearest(at.tile())
}
