//! `play --watch`: the level starts again whenever its file is saved.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use woodlands_core::common::Difficulty;
use woodlands_core::level::Origin;
use woodlands_game::server::Setup;

use super::text_page::TextPage;
use super::{Destination, NewGame, Screen, open};
use crate::ui::Context;

/// Polling keeps working when an editor saves by renaming. A watch on the file would not.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

pub struct LevelWatcher {
    path: PathBuf,
    origin: Origin,
    seed: u64,
    difficulty: Option<Difficulty>,
    takes_turns: bool,
    /// The file's time and size when it was last read; `None` before that.
    stamp: Option<(Option<SystemTime>, u64)>,
    next_poll: Duration,
}

impl LevelWatcher {
    pub fn new(path: PathBuf, seed: u64, difficulty: Option<Difficulty>, takes_turns: bool) -> Self {
        let origin = Origin::File(path.clone());
        Self { path, origin, seed, difficulty, takes_turns, stamp: None, next_poll: Duration::ZERO }
    }

    /// For a file whose level is one of a pack.
    pub fn playing(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    pub(in crate::ui) fn wake_at(&self) -> Duration {
        self.next_poll
    }

    /// If the file has changed, returns a new game or an error page. A missing file is assumed to be in mid-save.
    pub(in crate::ui) fn poll(&mut self, context: &mut Context) -> Option<Box<dyn Screen>> {
        if context.now < self.next_poll {
            return None;
        }
        self.next_poll = context.now + POLL_INTERVAL;
        let stamp =
            self.path.metadata().ok().map(|file| (file.modified().ok(), file.len())).or(self.stamp).unwrap_or_default();
        (self.stamp.replace(stamp) != Some(stamp)).then(|| self.screen(context))
    }

    fn screen(&self, context: &mut Context) -> Box<dyn Screen> {
        let origin = self.origin.clone();
        match Setup::of(&origin, self.seed, self.difficulty, context.tuning.as_ref()) {
            Ok(setup) => open(
                Destination::Game(NewGame { setup, origin: Some(origin), takes_turns: self.takes_turns }.with_bots()),
                context,
            ),
            Err(report) => Box::new(
                TextPage::new("This level cannot be played yet", &report.to_string())
                    .awaiting("save the file to try again"),
            ),
        }
    }
}
