//! Strategies that should not pay off. Each changes the actions that a bot has chosen.

use crate::client::View;
use crate::protocol::{Action, PlayerId, Status, Ware};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    /// Buys all that it can at each campfire.
    Spending,
    /// Opens the lantern for one tick in ten.
    Flicking,
    /// The first player runs alone. The second is a spare life: the game brings them along as a straggler, and they
    /// walk only while the first player cannot.
    Camping,
}

impl Trick {
    pub fn play(self, view: &View, actions: &mut Vec<Action>) {
        match self {
            Self::Spending => {
                let can_be_had = view.wares().enumerate().filter(|(_, (_, snag))| snag.is_none());
                let best =
                    can_be_had.filter(|(_, (it, _))| it.ware != Ware::NewOffer).max_by_key(|(_, (it, _))| it.price);
                actions.retain(|action| !matches!(action, Action::Buy(_)));
                actions.extend(best.map(|(index, _)| Action::Buy(index)));
            }
            Self::Flicking => {
                let is_dark = !view.tick().is_multiple_of(10);
                actions.retain(|action| !matches!(action, Action::Shutter(_)));
                actions.extend((is_dark != view.is_shuttered()).then_some(Action::Shutter(is_dark)));
            }
            Self::Camping if view.friend(PlayerId::FIRST).is_some_and(|it| it.status == Status::Standing) => {
                actions.retain(|action| !matches!(action, Action::Move(_)));
                actions.extend(view.me().intent.walk.map(|_| Action::Stop));
            }
            Self::Camping => {}
        }
    }
}
