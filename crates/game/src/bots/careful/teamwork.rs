//! Cooperation with friends: sharing out items, giving away healing, and pointing at hidden creatures.

use woodlands_core::common::{Effect, ItemId};
use woodlands_core::grid::{Point, Ticks, Tile};

use crate::bots::counters;
use crate::bots::perception::{Perception, SeenFriend};
use crate::client::{Sighting, View};
use crate::protocol::Action;

/// The least time between two gifts or warnings.
const GESTURE_GAP: Ticks = Ticks::seconds(5);
/// A friend with this much health or less is given a healing item.
const LOW_HEALTH: u16 = 50;
/// It points at a creature only within this many degrees of its gaze.
const POINTING_ANGLE: i32 = 8;

#[derive(Default)]
pub struct Teamwork {
    quiet_until: Ticks,
    /// The creature that it last pointed at.
    pointed_at: Option<u32>,
}

impl Teamwork {
    /// A gift or a warning, if one is due.
    pub fn gesture(&mut self, view: &View, perception: &Perception) -> Option<Action> {
        if view.now() < self.quiet_until || view.is_held() || perception.standing_friends().next().is_none() {
            return None;
        }
        let gesture = gift(view, perception).or_else(|| self.warning(view, perception))?;
        self.quiet_until = view.now() + GESTURE_GAP;
        Some(gesture)
    }

    fn warning(&mut self, view: &View, perception: &Perception) -> Option<Action> {
        let is_news = |it: &&Sighting| {
            let is_marked = || view.party().marks().any(|mark| mark.at.tile() == it.at().tile());
            let is_in_line = view.gaze().is_within(POINTING_ANGLE, it.at() - view.at());
            it.is_seen()
                && (counters::of(it).warn)(it)
                && is_in_line
                && self.pointed_at != Some(it.id())
                && !is_marked()
        };
        self.pointed_at = Some(perception.creatures.iter().find(is_news)?.id());
        Some(Action::Point)
    }
}

fn gift(view: &View, perception: &Perception) -> Option<Action> {
    let me = view.me();
    let nearest = perception.standing_friends().min_by_key(|friend| friend.at.distance_squared(view.at()))?;
    let is_wanted = nearest.at.is_within(view.tuning().player.reach, view.at())
        && nearest.health <= LOW_HEALTH
        && nearest.health < me.vitals.health;
    let heals = |item: ItemId| view.tuning().item(item).now.iter().any(|effect| matches!(effect, Effect::Heal(_)));
    me.pockets.iter().position(|slot| is_wanted && slot.is_some_and(heals)).map(Action::Give)
}

/// Items are shared out by their position, so that each player gets about as many without any communication.
pub fn is_its_share(item: Tile, view: &View, perception: &Perception) -> bool {
    let before_it = perception.standing_friends().filter(|friend| friend.id < view.you()).count();
    let others = perception.standing_friends().count();
    (item.col + item.row).rem_euclid(others as i32 + 1) == before_it as i32
}

/// The nearest player helps a Quirkymal, while the others cover them.
pub fn is_nearest_to(cry: Point, view: &View, perception: &Perception) -> bool {
    let is_further = |friend: &SeenFriend| {
        (friend.at.distance_squared(cry), friend.id) > (view.at().distance_squared(cry), view.you())
    };
    perception.standing_friends().all(is_further)
}
