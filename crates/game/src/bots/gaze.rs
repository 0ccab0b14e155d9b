//! Chooses where the careful bot looks: at flowers, sometimes at the ground ahead, and away from Stalkers.

use woodlands_core::grid::{Direction, Heading, Point, Studs};

use super::counters;
use super::gaze_targets::{WatchedSpot, WatchedSpots};
use super::perception::Perception;
use crate::client::{Sighting, View};

/// A woken flower further off than this can be left to come closer.
const TOO_CLOSE: Studs = Studs::whole(15);
/// How far to walk blind before looking for cracked earth again.
const MAX_BLIND_DISTANCE: Studs = Studs::whole(5);
/// Above this Mindcontroller level, looking away matters most.
const MIND_ALARM_LEVEL: f64 = 0.35;

/// A bot that stands still prefers to light its friends, so that nothing wakes behind them.
const FRIEND_WEIGHT: i32 = 5;

/// The greatest weight of a flower that is already lit.
const LIT_FLOWER_WEIGHT: i32 = 40;
/// The weights of a silent step and of a counter's request, on top of all lit flowers. A close flower that has been
/// unlit for a few ticks outweighs either.
const CREEP_WEIGHT: i32 = 90;
const REQUEST_WEIGHT: i32 = 50;
/// A gaze counts as backwards, however it is rounded, beyond 110°. This is the cosine, in millionths.
const BACKWARDS: i64 = -340_000;

/// How finely a bot can aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AimPrecision {
    Free,
    EightWays,
}

#[derive(Clone, Debug)]
pub struct GazePolicy {
    aim: AimPrecision,
    /// Where the bot was when it last saw the ground ahead.
    looked_ahead_from: Point,
    /// Where the woken flowers were, and when each was last looked at.
    watched: WatchedSpots,
}

impl GazePolicy {
    pub fn new(aim: AimPrecision) -> Self {
        Self { aim, looked_ahead_from: Point::ZERO, watched: WatchedSpots::default() }
    }

    /// The best heading for a bot that walks this way, or `None` to look where it walks.
    pub fn choose(
        &mut self,
        view: &View,
        perception: &Perception,
        walk: Option<Direction>,
        requested: Option<Heading>,
    ) -> Option<Heading> {
        self.best(view, perception, walk, requested, false).filter(|&best| Some(best) != walk.map(Heading::from))
    }

    /// Like `choose`, for a bot that creeps backwards. It looks ahead only when it must, and then has to stand still.
    pub fn choose_backwards(
        &mut self,
        view: &View,
        perception: &Perception,
        walk: Option<Direction>,
    ) -> Option<Heading> {
        self.best(view, perception, Some(walk?), None, true)
    }

    fn best(
        &mut self,
        view: &View,
        perception: &Perception,
        walk: Option<Direction>,
        requested: Option<Heading>,
        creeps: bool,
    ) -> Option<Heading> {
        let at = view.at();
        let ahead = walk.map(|walk| walk.stride(Studs::whole(8)));
        if ahead.is_some_and(|ahead| covers(view, view.gaze(), ahead, 25)) {
            self.looked_ahead_from = at;
        }
        let mut weights = self.flower_weights(view, perception);
        let flowers = LIT_FLOWER_WEIGHT * weights.len() as i32;
        weights.extend(
            perception
                .standing_friends()
                .filter(|_| walk.is_none())
                .map(|friend| (offset(at, friend.at), FRIEND_WEIGHT)),
        );
        weights.extend(requested.map(|heading| (heading.vector(), flowers + REQUEST_WEIGHT)));
        let repels = |it: &&Sighting| {
            let reach = counters::of(it).look_away.and_then(|reach| reach(it, view));
            reach.is_some_and(|reach| it.at().is_within(reach, at))
        };
        let fear = if perception.mind > MIND_ALARM_LEVEL { -1000 } else { -25 };
        weights.extend(perception.creatures.iter().filter(repels).map(|it| (offset(at, it.at()), fear)));
        if weights.is_empty() && !creeps {
            return None;
        }
        let is_blind = !at.is_within(MAX_BLIND_DISTANCE, self.looked_ahead_from);
        let worth = |heading: Heading| {
            // Leave a margin: what must stay unlit counts a little outside the cone, and the rest a little inside.
            let seen = weights
                .iter()
                .filter(|&&(offset, weight)| covers(view, heading, offset, if weight < 0 { -10 } else { 6 }));
            let sees_ahead = ahead.is_some_and(|ahead| covers(view, heading, ahead, 25));
            let is_kept = covers(view, heading, view.gaze().vector(), view.stats().cone / 2 - 8);
            let is_backwards = walk.is_some_and(|walk| Heading::from(walk).vector().dot(heading.vector()) < BACKWARDS);
            seen.map(|&(_, weight)| weight).sum::<i32>()
                + i32::from(creeps && (is_backwards || is_blind && sees_ahead)) * (flowers + CREEP_WEIGHT)
                + i32::from(sees_ahead) * if is_blind { 45 } else { 10 }
                + 3 * i32::from(is_kept)
        };
        let between =
            |direction: Direction| Heading::of(direction.stride(Studs::TILE) + direction.turned(1).stride(Studs::TILE));
        let finer = Direction::ALL.into_iter().filter(|_| self.aim == AimPrecision::Free).filter_map(between);
        finer
            .chain(Direction::ALL.map(Heading::from))
            .chain(walk.map(Heading::from))
            .max_by_key(|&heading| worth(heading))
    }

    /// A flower weighs more the nearer it is, and the longer it has been unlit.
    fn flower_weights(&mut self, view: &View, perception: &Perception) -> Vec<(Point, i32)> {
        let at = view.at();
        let now = view.now();
        let last_watched = |flower: Point| {
            let before = (!view.is_in_light(flower)).then(|| self.watched.nearest(flower)).flatten();
            before.map_or(now, |spot| spot.when)
        };
        self.watched = WatchedSpots::new(&perception.to_watch, last_watched);
        let weight = |spot: &WatchedSpot| {
            let is_close = spot.at.is_within(Studs::whole(6), at);
            let ticks_unseen = (now - spot.when).0.min(12) as i32;
            let weight =
                spot.count * if is_close { LIT_FLOWER_WEIGHT + 30 * ticks_unseen } else { 30 + 4 * ticks_unseen };
            // If two players light one flower, only the one with the higher id turns away. Otherwise both would.
            let is_taken = view
                .party()
                .friends_lanterns()
                .any(|(friend, lantern)| friend.id < view.you() && lantern.shows(spot.at));
            (offset(at, spot.at), if is_taken { weight / 3 } else { weight })
        };
        let threatens = |flower: Point| {
            flower.is_within(TOO_CLOSE, at)
                || perception.standing_friends().any(|friend| flower.is_within(TOO_CLOSE, friend.at))
        };
        let is_pressing = |spot: &&WatchedSpot| threatens(spot.at) && view.steering().could_light(spot.at.tile());
        self.watched.iter().filter(is_pressing).map(weight).collect()
    }
}

/// The offset that the cone is judged by: from tile to tile, unless both are in one.
fn offset(from: Point, to: Point) -> Point {
    if from.tile() == to.tile() { to - from } else { to.tile().centre() - from.tile().centre() }
}

/// Whether an offset is inside the cone about `heading` by at least `spare` degrees.
fn covers(view: &View, heading: Heading, offset: Point, spare: i32) -> bool {
    heading.is_within(view.stats().cone / 2 - spare, offset)
}
