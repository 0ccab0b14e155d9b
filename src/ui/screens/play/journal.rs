//! Keeping the game's session while it is played. Whatever goes wrong, the game goes on.

use std::path::PathBuf;

use crate::session::{About, LastSeconds, Recorder, SessionError};
use crate::sim::Simulation;
use crate::ui::Context;

pub struct Journal {
    pub about: About,
    pub last_seconds: LastSeconds,
    /// The file, once there is one.
    pub path: Option<PathBuf>,
    recorder: Option<Recorder>,
    /// A game that nobody has played yet leaves no file.
    is_begun: bool,
}

impl Journal {
    pub fn new(game: &Simulation, about: About) -> Self {
        Self { about, last_seconds: LastSeconds::new(&game.clients()[0]), path: None, recorder: None, is_begun: false }
    }

    /// Records to this from now on, or tells the player why not.
    pub fn begin(&mut self, recorder: Result<Recorder, SessionError>, context: &mut Context) {
        self.recorder = recorder.map_err(|error| warn(&error, context)).ok();
        (self.path, self.is_begun) = (self.recorder.as_ref().map(|recorder| recorder.path().to_owned()), true);
        self.flush();
    }

    /// To be called before each tick that the player has a hand in.
    pub fn before_tick(&mut self, game: &Simulation, context: &mut Context) {
        if !self.is_begun {
            let created = context.folders.sessions().create(&self.about);
            self.begin(created.map(|(file, path)| game.begin_recording(file, &path, self.about.clone())), context);
        }
    }

    pub fn after_tick(&mut self, game: &Simulation, context: &mut Context) {
        self.last_seconds.push(game.last_packet());
        let Some(recorder) = &mut self.recorder else { return };
        game.record(recorder);
        if recorder.has_failed() || game.outcome().is_some() {
            self.finish(context);
        }
    }

    /// Writes what is waiting, as time is about to stop for who knows how long.
    pub fn flush(&mut self) {
        self.recorder.iter_mut().for_each(Recorder::flush);
    }

    /// Saves the game as it stands.
    pub fn close(&mut self, game: &Simulation, context: &mut Context) {
        self.recorder.iter_mut().for_each(|recorder| game.record_state(recorder, false));
        self.finish(context);
    }

    fn finish(&mut self, context: &mut Context) {
        if let Some(Err(error)) = self.recorder.take().map(|mut recorder| recorder.close()) {
            warn(&error, context);
        }
    }
}

fn warn(error: &SessionError, context: &mut Context) {
    context.warn(format!("This game is not being saved: {} ({})", error.cause, error.file));
}
