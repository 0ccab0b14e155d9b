//! Chooses where the careful bot looks: at flowers, sometimes at the ground ahead, and away from Stalkers.

use super::counters;
use super::senses::Senses;
use super::spots::{Spot, Spots};
use crate::client::{Sighting, View};
use crate::grid::{Direction, Heading, Point, Studs};

/// A woken flower further off than this can be left to come closer.
const TOO_CLOSE: Studs = Studs::whole(15);
/// How far to walk blind before looking for cracked earth again.
const BLIND_FOR: Studs = Studs::whole(5);
/// Above this Mindcontroller level, looking away matters most.
const ALARMING: f64 = 0.35;

/// A bot that stands still prefers to light its friends, so that nothing wakes behind them.
const COVERING: i32 = 5;

/// The greatest weight of a flower that is already lit.
const IN_THE_LIGHT: i32 = 40;
/// The weights of a silent step and of a counter's request, on top of all lit flowers. A close flower that has been
/// unlit for a few ticks outweighs either.
const CREEPING: i32 = 90;
const WISH: i32 = 50;
/// A gaze counts as backwards, however it is rounded, beyond 110°. This is the cosine, in millionths.
const BACKWARDS: i64 = -340_000;

/// How finely a bot can aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Free,
    EightWays,
}

#[derive(Clone, Debug)]
pub struct Lookout {
    aim: Aim,
    /// Where the bot was when it last saw the ground ahead.
    looked_ahead_from: Point,
    /// Where the woken flowers were, and when each was last looked at.
    watched: Spots,
}

impl Lookout {
    pub fn new(aim: Aim) -> Self {
        Self { aim, looked_ahead_from: Point::ZERO, watched: Spots::default() }
    }

    /// The best heading for a bot that walks this way, or `None` to look where it walks.
    pub fn choose(
        &mut self,
        view: &View,
        senses: &Senses,
        walk: Option<Direction>,
        wish: Option<Heading>,
    ) -> Option<Heading> {
        self.best(view, senses, walk, wish, false).filter(|&best| Some(best) != walk.map(Heading::from))
    }

    /// Like `choose`, for a bot that creeps backwards. It looks ahead only when it must, and then has to stand still.
    pub fn over_the_shoulder(&mut self, view: &View, senses: &Senses, walk: Option<Direction>) -> Option<Heading> {
        self.best(view, senses, Some(walk?), None, true)
    }

    fn best(
        &mut self,
        view: &View,
        senses: &Senses,
        walk: Option<Direction>,
        wish: Option<Heading>,
        creeps: bool,
    ) -> Option<Heading> {
        let (at, ahead) = (view.at(), walk.map(|walk| walk.stride(Studs::whole(8))));
        if ahead.is_some_and(|ahead| covers(view, view.gaze(), ahead, 25)) {
            self.looked_ahead_from = at;
        }
        let mut pulls = self.flower_pulls(view, senses);
        let flowers = IN_THE_LIGHT * pulls.len() as i32;
        pulls.extend(senses.standing().filter(|_| walk.is_none()).map(|mate| (offset(at, mate.at), COVERING)));
        pulls.extend(wish.map(|heading| (heading.vector(), flowers + WISH)));
        let repels = |it: &&Sighting| {
            let reach = counters::to(it).look_away.and_then(|reach| reach(it, view));
            reach.is_some_and(|reach| it.at().is_within(reach, at))
        };
        let fear = if senses.mind > ALARMING { -1000 } else { -25 };
        pulls.extend(senses.creatures.iter().filter(repels).map(|it| (offset(at, it.at()), fear)));
        if pulls.is_empty() && !creeps {
            return None;
        }
        let is_blind = !at.is_within(BLIND_FOR, self.looked_ahead_from);
        let worth = |heading: Heading| {
            // Leave a margin: what must stay unlit counts a little outside the cone, and the rest a little inside.
            let seen =
                pulls.iter().filter(|&&(offset, pull)| covers(view, heading, offset, if pull < 0 { -10 } else { 6 }));
            let sees_ahead = ahead.is_some_and(|ahead| covers(view, heading, ahead, 25));
            let is_kept = covers(view, heading, view.gaze().vector(), view.me().traits.cone / 2 - 8);
            let is_backwards = walk.is_some_and(|walk| Heading::from(walk).vector().dot(heading.vector()) < BACKWARDS);
            seen.map(|&(_, pull)| pull).sum::<i32>()
                + i32::from(creeps && (is_backwards || is_blind && sees_ahead)) * (flowers + CREEPING)
                + i32::from(sees_ahead) * if is_blind { 45 } else { 10 }
                + 3 * i32::from(is_kept)
        };
        let between =
            |direction: Direction| Heading::of(direction.stride(Studs::TILE) + direction.turned(1).stride(Studs::TILE));
        let finer = Direction::ALL.into_iter().filter(|_| self.aim == Aim::Free).filter_map(between);
        finer
            .chain(Direction::ALL.map(Heading::from))
            .chain(walk.map(Heading::from))
            .max_by_key(|&heading| worth(heading))
    }

    /// A flower weighs more the nearer it is, and the longer it has been unlit.
    fn flower_pulls(&mut self, view: &View, senses: &Senses) -> Vec<(Point, i32)> {
        let (at, now) = (view.at(), view.now());
        let last_watched = |flower: Point| {
            let before = (!view.lights(flower)).then(|| self.watched.nearest(flower)).flatten();
            before.map_or(now, |spot| spot.when)
        };
        self.watched = Spots::new(&senses.to_watch, last_watched);
        let pull = |spot: &Spot| {
            let is_close = spot.at.is_within(Studs::whole(6), at);
            let neglect = (now - spot.when).0.min(12) as i32;
            let pull = spot.count * if is_close { IN_THE_LIGHT + 30 * neglect } else { 30 + 4 * neglect };
            // If two players light one flower, only the one with the higher id turns away. Otherwise both would.
            let is_taken =
                view.friends_lanterns().any(|(friend, lantern)| friend.id < view.you() && lantern.shows(spot.at));
            (offset(at, spot.at), if is_taken { pull / 3 } else { pull })
        };
        let threatens = |flower: Point| {
            flower.is_within(TOO_CLOSE, at) || senses.standing().any(|mate| flower.is_within(TOO_CLOSE, mate.at))
        };
        let is_pressing = |spot: &&Spot| threatens(spot.at) && view.could_light(spot.at.tile());
        self.watched.iter().filter(is_pressing).map(pull).collect()
    }
}

/// The offset that the cone is judged by: from tile to tile, unless both are in one.
fn offset(from: Point, to: Point) -> Point {
    if from.tile() == to.tile() { to - from } else { to.tile().centre() - from.tile().centre() }
}

/// Whether an offset is inside the cone about `heading` by at least `spare` degrees.
fn covers(view: &View, heading: Heading, offset: Point, spare: i32) -> bool {
    heading.is_within(view.me().traits.cone / 2 - spare, offset)
}
