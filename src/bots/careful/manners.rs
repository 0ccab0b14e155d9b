//! Cooperation with friends: sharing out items, giving away healing, and pointing at hidden creatures.

use crate::bots::counters;
use crate::bots::senses::{Mate, Senses};
use crate::client::{Sighting, View};
use crate::grid::{Point, Ticks, Tile};
use crate::protocol::Action;
use crate::rules::{Effect, ItemId};

/// The least time between two gifts or warnings.
const RESERVE: Ticks = Ticks::seconds(5);
/// A friend with this much health or less is given a healing item.
const WEAK: u16 = 50;
/// It points at a creature only within this many degrees of its gaze.
const POINTING: i32 = 8;

#[derive(Default)]
pub struct Courtesy {
    quiet_until: Ticks,
    /// The creature that it last pointed at.
    pointed_at: Option<u32>,
}

impl Courtesy {
    /// A gift or a warning, if one is due.
    pub fn gesture(&mut self, view: &View, senses: &Senses) -> Option<Action> {
        if view.now() < self.quiet_until || view.is_held() || senses.standing().next().is_none() {
            return None;
        }
        let gesture = gift(view, senses).or_else(|| self.warning(view, senses))?;
        self.quiet_until = view.now() + RESERVE;
        Some(gesture)
    }

    fn warning(&mut self, view: &View, senses: &Senses) -> Option<Action> {
        let is_news = |it: &&Sighting| {
            let is_marked = || view.marks().any(|mark| mark.at.tile() == it.at().tile());
            let is_in_line = view.gaze().is_within(POINTING, it.at() - view.at());
            it.is_seen()
                && (counters::to(it).warn)(it)
                && is_in_line
                && self.pointed_at != Some(it.id())
                && !is_marked()
        };
        self.pointed_at = Some(senses.creatures.iter().find(is_news)?.id());
        Some(Action::Point)
    }
}

fn gift(view: &View, senses: &Senses) -> Option<Action> {
    let me = view.me();
    let nearest = senses.standing().min_by_key(|mate| mate.at.distance_squared(view.at()))?;
    let is_wanted = nearest.at.is_within(view.tuning().player.reach, view.at())
        && nearest.health <= WEAK
        && nearest.health < me.vitals.health;
    let heals = |item: ItemId| view.tuning().item(item).now.iter().any(|effect| matches!(effect, Effect::Heal(_)));
    me.pockets.iter().position(|slot| is_wanted && slot.is_some_and(heals)).map(Action::Give)
}

/// Items are shared out by their position, so that each player gets about as many without any communication.
pub fn is_its_share(item: Tile, view: &View, senses: &Senses) -> bool {
    let (before_it, others) =
        (senses.standing().filter(|mate| mate.id < view.you()).count(), senses.standing().count());
    (item.col + item.row).rem_euclid(others as i32 + 1) == before_it as i32
}

/// The nearest player helps a Quirkymal, while the others cover them.
pub fn is_nearest_to(cry: Point, view: &View, senses: &Senses) -> bool {
    let is_further =
        |mate: &Mate| (mate.at.distance_squared(cry), mate.id) > (view.at().distance_squared(cry), view.you());
    senses.standing().all(is_further)
}
