//! A game about to be played, and where its level came from.

use std::hash::{BuildHasher, RandomState};

use super::text_page::TextPage;
use super::{Next, Play, Screen};
use crate::host::{Continued, Host};
use crate::level::Origin;
use crate::rules::Difficulty;
use crate::server::Setup;
use crate::session::About;
use crate::ui::Context;
use crate::ui::hosting::Aftermath;

#[derive(Clone, Debug)]
pub struct NewGame {
    pub setup: Setup,
    pub origin: Option<Origin>,
    /// Whether time passes only when the player acts.
    pub takes_turns: bool,
}

impl NewGame {
    /// The game of a level with a fresh seed, or the reason why there is none.
    pub(super) fn screen(
        origin: Origin,
        difficulty: Option<Difficulty>,
        takes_turns: bool,
        context: &mut Context,
    ) -> Box<dyn Screen> {
        match Setup::of(&origin, Self::seed_for(&origin), difficulty, context.tuning.as_ref()) {
            Ok(setup) => Self { setup, origin: Some(origin), takes_turns }.begin(context),
            Err(report) => Box::new(TextPage::new("This level cannot be played", &report.to_string())),
        }
    }

    /// The day's for the daily run. Any other is fresh, and short enough to read out to a friend.
    pub fn seed_for(origin: &Origin) -> u64 {
        if *origin == Origin::Daily {
            return Origin::daily_seed(About::now());
        }
        RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000_000
    }

    /// The one that has just been left.
    pub(super) fn like(Aftermath { setup, about, .. }: &Aftermath) -> Self {
        Self { setup: setup.clone(), origin: about.origin.clone(), takes_turns: about.takes_turns }
    }

    fn is_run(&self) -> bool {
        self.origin.as_ref().is_some_and(Origin::is_run)
    }

    /// Hosts it, and sits down to it.
    pub(in crate::ui) fn begin(self, context: &mut Context) -> Box<dyn Screen> {
        let about = About::new(&self.setup, self.origin.clone());
        let about = About { takes_turns: self.takes_turns, scored: self.is_run() && !about.practice, ..about };
        let mut host = Host::new(self.setup, about);
        host.record_once_played(context.folders.sessions());
        // The first tick shows what stands in the light before time starts.
        host.tick();
        Play::continuing(Continued { host, note: None }, context)
    }

    /// A new forest after a run, and the same level after any other game. Its secrets are drawn
    /// anew, so that dying does not give them away.
    pub(super) fn again(&self, context: &mut Context) -> Next {
        if self.is_run() {
            return Next::Replace(Self::screen(Origin::Run, Some(self.setup.difficulty), self.takes_turns, context));
        }
        let setup = Setup { seed: Self::seed_for(&Origin::Run), players: 1, ..self.setup.clone() };
        Next::Replace(Self { setup, ..self.clone() }.begin(context))
    }
}
