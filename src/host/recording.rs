//! A game's session while it is played. Whatever goes wrong with it, the game goes on.

use std::path::PathBuf;

use crate::grid::Ticks;
use crate::session::{Recorder, SessionError, SessionFolder};

#[derive(Default)]
pub struct Recording {
    /// The file, once there is one.
    pub path: Option<PathBuf>,
    /// Why it has stopped, until someone has been told.
    pub trouble: Option<SessionError>,
    /// Where it is to begin, once the game has been played.
    pub(super) folder: Option<SessionFolder>,
    recorder: Option<Recorder>,
}

impl Recording {
    /// The first tick only shows what stands in the light, so it is no play yet.
    pub(super) fn folder_if_played(&mut self, now: Ticks) -> Option<SessionFolder> {
        self.folder.take_if(|_| now > Ticks(0))
    }

    pub(super) fn begin(&mut self, recorder: Result<Recorder, SessionError>) {
        self.recorder = recorder.map_err(|error| self.trouble = Some(error)).ok();
        self.path = self.recorder.as_ref().map(|recorder| recorder.path().to_owned());
        self.write(Recorder::flush);
    }

    pub fn is_on(&self) -> bool {
        self.recorder.is_some()
    }

    pub(super) fn write(&mut self, write: impl FnOnce(&mut Recorder)) {
        let Some(recorder) = &mut self.recorder else { return };
        write(recorder);
        if recorder.has_failed() {
            self.finish();
        }
    }

    /// Waits until all is written.
    pub fn finish(&mut self) {
        if let Some(mut recorder) = self.recorder.take() {
            self.trouble = recorder.close().err();
        }
    }
}

/// What a player is told when their session has failed.
pub fn not_saved(error: &SessionError) -> String {
    format!("This game is not being saved: {} ({})", error.cause, error.file)
}
