//! Counter to the Watcher at the Last Lamp. Each part has its own, which takes over all of the bot's movement.

mod avenue;
mod causeway;
mod clearing;
mod far_shore;

use avenue::Avenue;
use clearing::Clearing;
use far_shore::FarShore;
use woodlands_core::common::EnemyState::*;
use woodlands_core::common::{EnemyKind, TuningKey};
use woodlands_core::grid::Studs;

use crate::bots::counter::Counter;
use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::PathFollower;
use crate::bots::perception::Perception;
use crate::client::{Sighting, View};

static PART: TuningKey<u8> = TuningKey::named("lamplighter.part");

/// Further than any lantern reaches.
const ANY_LIGHT: Studs = Studs::whole(32);
/// Up to this level of the Mindcontroller, the flowers ahead are worth the look.
const BEARABLE_MIND: f64 = 0.35;

pub const COUNTER: Counter = Counter {
    follows: &[
        Idle,
        Waking,
        Stalking,
        Straining,
        Pursuing,
        Staring,
        Channelling,
        Barring,
        Harking,
        Rushing,
        Sniffing,
        Attacking,
        Watching,
        Nearing,
        Looming,
        Stooping,
        Spent,
    ],
    look_away: Some(|it, view| (it.state() == Channelling && view.mind() > BEARABLE_MIND).then_some(ANY_LIGHT)),
    ..Counter::NONE
};

#[derive(Default)]
pub struct LastLamp {
    /// The part that it was last seen in. It is out of sight between a touch and its rising.
    part: Option<u8>,
    clearing: Clearing,
    avenue: Avenue,
    far_shore: FarShore,
}

impl LastLamp {
    /// `None` where the bot's usual ways will do. `rescue` gives the way to a friend in need.
    pub fn decide(
        &mut self,
        view: &View,
        perception: &Perception,
        route: &mut PathFollower,
        rescue: impl FnOnce(&mut PathFollower) -> Option<BotIntent>,
    ) -> Option<BotIntent> {
        let watcher: Option<&Sighting> = perception.creatures.iter().find(|it| it.kind() == EnemyKind::Lamplighter);
        self.part = watcher.map(|it| view.number(&it.creature, &PART)).or(self.part);
        match self.part.filter(|_| !perception.is_dragged)? {
            0 | 1 => Some(rescue(route).unwrap_or_else(|| self.clearing.decide(watcher, view, route))),
            2 => Some(rescue(route).unwrap_or_else(|| self.avenue.decide(watcher, view, perception, route))),
            3 => {
                let rescue = causeway::can_reach_friends(watcher, view, perception).then(|| rescue(route)).flatten();
                Some(rescue.map_or_else(
                    || causeway::decide(watcher, view, perception, route),
                    |it| BotIntent { dark: true, ..it },
                ))
            }
            _ => self.far_shore.decide(watcher?, view, perception),
        }
    }
}
