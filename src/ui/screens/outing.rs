//! A game about to be played, and where its level came from.

use std::hash::{BuildHasher, RandomState};

use super::notice::Notice;
use super::{Game, Next, Screen};
use crate::level::Origin;
use crate::server::Setup;
use crate::session::About;
use crate::ui::app::Context;

#[derive(Clone, Debug)]
pub struct Outing {
    pub setup: Setup,
    pub origin: Option<Origin>,
    /// Whether time passes only when the player acts.
    pub takes_turns: bool,
}

impl Outing {
    /// The game of a level with a fresh seed, or the reason why there is none.
    pub(super) fn screen(origin: Origin, context: &mut Context) -> Box<dyn Screen> {
        match origin.level().and_then(|level| Setup::new(&level, Self::fresh_seed()).tuned(context.tuning.as_ref())) {
            Ok(setup) => Box::new(Game::new(Self { setup, origin: Some(origin), takes_turns: false }, context)),
            Err(report) => Box::new(Notice::new("This level cannot be played", &report.to_string())),
        }
    }

    pub(super) fn about(&self) -> About {
        About { takes_turns: self.takes_turns, ..About::new(&self.setup, self.origin.clone()) }
    }

    /// Short enough to read out to a friend.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000_000
    }

    /// The same level again. Its secrets are drawn anew, so that dying does not give them away.
    pub(super) fn again(&self, context: &mut Context) -> Next {
        let setup = Setup { seed: Self::fresh_seed(), ..self.setup.clone() };
        Next::replace(Game::new(Self { setup, ..self.clone() }, context))
    }
}
