//! Finds and follows a path over the ground that a bot has seen.

use woodlands_core::common::Ground;
use woodlands_core::grid::{
    Direction, Heading, PathSearch, Point, Rect, STRAIGHT_COST, Studs, Ticks, Tile, is_clear_line, step_cost,
};

use crate::client::View;

/// In tiles.
const SEARCH_RADIUS: i32 = 22;
/// How many footprints ahead the walk along the trail aims.
const FOOTPRINTS: usize = 9;
/// How long a path is kept while nothing on it changes.
const REPLAN_AFTER: Ticks = Ticks(18);
/// How long a walk may get nowhere before another direction is tried.
const STUCK_AFTER: Ticks = Ticks(12);

/// The extra costs of tiles, for pathfinding.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileCosts {
    /// Circles to keep out of, each with the cost of a tile in it.
    pub hazards: Vec<(Point, Studs, u32)>,
    pub off_path: u32,
    pub on_trail: u32,
}

impl TileCosts {
    pub fn hazard_cost(&self, at: Point) -> u32 {
        self.hazards.iter().filter(|&&(centre, radius, _)| centre.is_within(radius, at)).map(|&(.., cost)| cost).sum()
    }

    fn step(&self, view: &View, from: Tile, to: Tile) -> Option<u32> {
        let cost = step_cost(from, to, |tile| is_open(view, tile))? + self.hazard_cost(to.centre());
        Some(match view.ground_at(to) {
            Some(ground) if ground.is_trail() => cost + self.on_trail,
            Some(_) if is_by_trail(view, to) => cost + 1,
            Some(_) => cost + self.off_path,
            None => cost + self.off_path + STRAIGHT_COST / 2,
        })
    }
}

/// Unseen ground is assumed to be walkable.
fn is_open(view: &View, tile: Tile) -> bool {
    view.ground_at(tile).is_none_or(Ground::is_walkable)
}

pub fn is_by_trail(view: &View, tile: Tile) -> bool {
    tile.block().any(|near| view.ground_at(near).is_some_and(Ground::is_trail))
}

/// Whether someone there can be reached without leaving the path.
pub fn is_near_trail(view: &View, at: Point) -> bool {
    at.tile().block().any(|tile| is_by_trail(view, tile))
}

/// The next goal on the way to a friend. It follows the trail while the friend is far away.
pub fn way_to_friend(view: &View, friend: Point) -> Tile {
    let trail = &view.map().trail;
    let here = trail.nearest(view.at().tile());
    let there = trail.nearest(friend.tile());
    let can_stand = |tile: &&Tile| is_open(view, **tile);
    let between = &trail.nodes()[here.min(there)..here.max(there)];
    let on_the_way = if here < there {
        between.iter().skip(FOOTPRINTS).find(can_stand)
    } else {
        between.iter().rev().skip(FOOTPRINTS).find(can_stand)
    };
    on_the_way.copied().unwrap_or(friend.tile())
}

/// The next goal along the trail: some footprints ahead, and past any thorns.
pub fn trail_goal(view: &View, costs: &TileCosts) -> Tile {
    let can_stand = |tile: Tile| is_open(view, tile) && costs.hazard_cost(tile.centre()) == 0;
    let mut goal = view.next_waypoint().tile();
    for (index, tile) in view.footprints().take(2 * SEARCH_RADIUS as usize).enumerate().skip(2) {
        goal = tile;
        if index >= FOOTPRINTS && can_stand(tile) {
            break;
        }
    }
    goal
}

#[derive(Clone, Debug, Default)]
pub struct PathFollower {
    /// The tiles still to be reached, the next one last.
    ahead: Vec<Tile>,
    goal: Tile,
    costs: TileCosts,
    made_at: Ticks,
    /// Where and when the bot last made progress.
    progress: (Point, Ticks),
}

impl PathFollower {
    /// The nearest tile that is `wanted`, by the cost of getting there.
    pub fn nearest(view: &View, costs: &TileCosts, radius: i32, wanted: impl Fn(Tile) -> bool) -> Option<Tile> {
        let here = view.at().tile();
        PathSearch::new(Rect::around(here, radius), here).find(|from, to| costs.step(view, from, to), wanted)
    }

    /// The direction to walk for `goal`, or as near to it as can be reached.
    pub fn towards(&mut self, view: &View, goal: Tile, costs: &TileCosts) -> Option<Direction> {
        let at = view.at();
        let here = view.at().tile();
        if let Some(index) = self.ahead.iter().position(|&tile| tile == here) {
            self.ahead.truncate(index);
        }
        let is_followable = self.ahead.last().is_some_and(|next| next.steps_to(here) <= 2)
            && self.ahead.iter().all(|&tile| is_open(view, tile));
        let is_same_goal = goal == self.goal || self.ahead.len() > 5 && goal.steps_to(self.goal) <= 3;
        if !(is_followable && is_same_goal && *costs == self.costs && view.now() < self.made_at + REPLAN_AFTER) {
            self.plan(view, goal, costs);
        }
        let is_direct = |tile: &&Tile| is_clear_line(at, tile.centre(), |tile| is_open(view, tile));
        let reach = if costs.hazards.is_empty() { 3 } else { 2 };
        let aim = self.ahead.iter().rev().take(reach).rev().find(is_direct).or(self.ahead.last())?;
        let direction = steer(view, aim.centre() - at)?;
        Some(self.unstick(view, direction))
    }

    /// Whether the way as planned goes off the path.
    pub fn leaves_path(&self, view: &View) -> bool {
        self.ahead.iter().rev().take(3).any(|&tile| !is_by_trail(view, tile))
    }

    pub fn length(&self) -> usize {
        self.ahead.len()
    }

    fn plan(&mut self, view: &View, goal: Tile, costs: &TileCosts) {
        let here = view.at().tile();
        self.goal = goal;
        self.made_at = view.now();
        self.costs.clone_from(costs);
        self.ahead.clear();
        if self.follow_footprints(view, goal, costs) {
            return;
        }
        let area = Rect::around(here, SEARCH_RADIUS)
            .intersection(Rect::around(goal, SEARCH_RADIUS).union(Rect::around(here, 8)));
        let mut search = PathSearch::new(area.intersection(view.bounds()), here).aimed_at(goal);
        let gap = |tile: Tile| tile.centre().distance_squared(goal.centre());
        let mut closest = here;
        while let Some(tile) =
            (closest != goal).then(|| search.settle_next(|from, to| costs.step(view, from, to))).flatten()
        {
            closest = if gap(tile) < gap(closest) { tile } else { closest };
        }
        self.ahead.extend(search.path_to(closest).into_iter().skip(1).rev());
    }

    /// If nothing is in the way, follows the footprints without a search.
    fn follow_footprints(&mut self, view: &View, goal: Tile, costs: &TileCosts) -> bool {
        let mut before = view.at().tile();
        for tile in view.footprints().skip(1).take(FOOTPRINTS).filter(|_| costs.on_trail == 0) {
            let is_plain =
                tile.steps_to(before) <= 2 && is_clear_line(before.centre(), tile.centre(), |tile| is_open(view, tile));
            if !is_plain || costs.hazard_cost(tile.centre()) > 0 {
                break;
            }
            self.ahead.insert(0, tile);
            if tile == goal {
                return true;
            }
            before = tile;
        }
        self.ahead.clear();
        false
    }

    fn unstick(&mut self, view: &View, direction: Direction) -> Direction {
        let me = view.me();
        if !view.at().is_within(Studs::whole(1), self.progress.0) || me.intent.walk.is_none() || view.is_held() {
            self.progress = (view.at(), view.now());
        }
        let tries = (view.now() - self.progress.1).0 / STUCK_AFTER.0;
        direction.turned([0, 1, -1, 2, -2][tries as usize % 5])
    }
}

/// The direction for an offset. Like a person, the bot keeps its present direction while that is close enough.
pub fn steer(view: &View, offset: Point) -> Option<Direction> {
    let wanted = Heading::of(offset)?.vector();
    // Both vectors are 1,000 long, so this is the cosine of 32°.
    let will_do = |&direction: &Direction| Heading::from(direction).vector().dot(wanted) > 850_000;
    view.me().intent.walk.filter(will_do).or(Direction::nearest(offset))
}
