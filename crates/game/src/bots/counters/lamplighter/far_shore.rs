//! On the far shore: do as the people do.

use woodlands_core::common::EnemyState::Watching;
use woodlands_core::grid::{Direction, Heading, Ticks};
use woodlands_core::level::PropKind;

use crate::bots::intent::BotIntent;
use crate::bots::perception::Perception;
use crate::client::{Sighting, View};
use crate::protocol::Status;

/// In tiles.
const LAMP_WITHIN: i32 = 20;
/// Bots that only copy each other would stand for ever. So when nothing comes of it, each walks on for a moment.
const PATIENCE: Ticks = Ticks::seconds(30);
const WALKS_ON_FOR: Ticks = Ticks::seconds(2);

#[derive(Default)]
pub struct FarShore {
    waited: Ticks,
}

impl FarShore {
    /// `None` unless the lamp is lit, and its friends stand still with a lantern shut.
    pub fn decide(&mut self, watcher: &Sighting, view: &View, perception: &Perception) -> Option<BotIntent> {
        let is_in_its_chunk =
            |tile| view.regions().any(|(it, _)| it.contains(tile) && it.contains(watcher.at().tile()));
        let props = view.props_near(LAMP_WITHIN);
        let is_lit =
            props.iter().any(|it| it.kind == PropKind::Brazier && it.is_on && is_in_its_chunk(it.bounds.corner));
        let is_one_dark =
            view.party().friends().any(|it| it.status == Status::Standing && it.is_near() && it.lens.is_none());
        let is_copying = is_lit && is_one_dark && perception.standing_friends().all(|friend| !friend.is_walking);
        let is_in_vain = is_copying && watcher.state() == Watching || self.waited >= PATIENCE;
        self.waited =
            if is_in_vain && self.waited < PATIENCE + WALKS_ON_FOR { self.waited + Ticks::ONE } else { Ticks(0) };
        let look = Direction::nearest(view.at() - watcher.at()).map(Heading::from);
        (is_copying && self.waited < PATIENCE).then_some(BotIntent { look, dark: true, ..BotIntent::default() })
    }
}
