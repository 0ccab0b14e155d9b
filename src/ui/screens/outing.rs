//! A game about to be played, and where its level came from.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use super::notice::Notice;
use super::{Game, Next};
use crate::level::{BuiltIn, Level};
use crate::server::Setup;
use crate::text::Report;
use crate::ui::app::Context;

#[derive(Clone, Debug)]
pub struct Outing {
    pub setup: Setup,
    pub origin: Origin,
    /// Whether time passes only when the player acts.
    pub takes_turns: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn(&'static str),
    File(PathBuf),
}

impl Origin {
    pub fn level(&self) -> Result<Level, Report> {
        match self {
            Self::BuiltIn(name) => Level::built_in(name).ok_or_else(|| Report::about(name, "there is no such level")),
            Self::File(path) => Level::load(path),
        }
    }

    /// The built-in level after this one.
    pub fn next(&self) -> Option<Self> {
        let later = BuiltIn::ALL.iter().skip_while(|level| *self != Self::BuiltIn(level.name));
        later.map(|level| Self::BuiltIn(level.name)).nth(1)
    }

    /// The game of this level with a fresh seed, or the reason why there is none.
    pub(super) fn screen(self, context: &mut Context) -> Box<dyn super::Screen> {
        match Outing::new(self, context) {
            Ok(outing) => Box::new(Game::new(outing, context)),
            Err(report) => Box::new(Notice::new("This level cannot be played", &report.to_string())),
        }
    }
}

impl Outing {
    fn new(origin: Origin, context: &Context) -> Result<Self, Report> {
        let mut setup = Setup::new(&origin.level()?, Self::fresh_seed());
        if let Some(changes) = &context.tuning {
            setup.tuning = Arc::new(setup.tuning.changed_by(changes)?);
        }
        Ok(Self { setup, origin, takes_turns: false })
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
