//! Records a game while it is played. A recording error never stops the game.

use std::path::PathBuf;

use woodlands_core::grid::Ticks;

use woodlands_session::session::{Recorder, SessionError, SessionFolder};

#[derive(Default)]
pub struct Recording {
    /// The file, once there is one.
    pub path: Option<PathBuf>,
    /// Why recording stopped. It is cleared once it has been reported.
    pub error: Option<SessionError>,
    /// Whether recording has stopped because of an error, reported or not.
    pub has_failed: bool,
    /// Where to create the file once play has started.
    pub(super) folder: Option<SessionFolder>,
    recorder: Option<Recorder>,
}

impl Recording {
    /// The first tick only shows what is in the light, so it does not count as play.
    pub(super) fn folder_if_played(&mut self, now: Ticks) -> Option<SessionFolder> {
        self.folder.take_if(|_| now > Ticks(0))
    }

    pub(super) fn begin(&mut self, recorder: Result<Recorder, SessionError>) {
        self.recorder = recorder.map_err(|error| self.error = Some(error)).ok();
        self.has_failed = self.recorder.is_none();
        self.path = self.recorder.as_ref().map(|recorder| recorder.path().to_owned());
        self.write(Recorder::flush);
    }

    pub fn is_active(&self) -> bool {
        self.recorder.is_some()
    }

    pub fn has_unwritten_ticks(&self) -> bool {
        self.recorder.as_ref().is_some_and(Recorder::has_unwritten_ticks)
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
            self.error = recorder.close().err();
            self.has_failed = self.error.is_some();
        }
    }
}

/// The message that tells a player that recording has failed.
pub fn not_saved_message(error: &SessionError) -> String {
    format!("This game is not being saved: {} ({})", error.cause, error.file)
}
