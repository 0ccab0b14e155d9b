//! Runs the host of a single-player game in the UI thread. Screens talk to it only through a connection.

use std::path::PathBuf;
use std::time::Duration;

use super::awards::{self, Awards};
use crate::grid::Ticks;
use crate::host::{Host, not_saved_message, take_due_tick};
use crate::profile::Folders;
use crate::protocol::PlayerId;
use crate::server::Setup;
use crate::session::SessionInfo;

pub struct LocalGame {
    pub host: Host,
    /// The tick at which the game was started or resumed, to tell whether it has been played since.
    first_tick: Ticks,
    /// `None` while the host waits for its one player.
    next_tick: Option<Duration>,
}

/// What remains of a game after it has been closed.
pub struct ClosedGame {
    pub setup: Setup,
    pub about: SessionInfo,
    pub session: Option<PathBuf>,
    pub awards: Awards,
}

impl LocalGame {
    pub fn new(host: Host) -> Self {
        Self { first_tick: host.now(), host, next_tick: None }
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.next_tick
    }

    /// Runs the ticks that are due: one for each input while the host waits for its player, and otherwise by the
    /// clock. Returns a warning if recording failed.
    pub fn drive(&mut self, now: Duration) -> Option<String> {
        self.host.poll();
        while self.host.is_input_driven() && self.host.has_input() {
            self.host.tick();
        }
        let runs_by_itself = !self.host.is_input_driven() && !self.host.has_no_clients();
        self.next_tick = self.next_tick.or(Some(now)).filter(|_| runs_by_itself);
        while take_due_tick(&mut self.next_tick, Ticks::ONE.duration(), now) {
            self.host.tick();
        }
        self.host.recording.error.take().as_ref().map(not_saved_message)
    }

    /// Saves the game, and adds it to the player's progress. Also returns a warning if either failed.
    pub fn close(mut self, folders: &Folders) -> (ClosedGame, Option<String>) {
        let unsaved = self.host.save().err().as_ref().map(not_saved_message);
        let Self { host, first_tick: began, .. } = self;
        let about = host.info.clone();
        let session = host.recording.path.clone();
        let played = host.view_of(PlayerId::FIRST).filter(|view| host.now() > began || view.me().ending.is_some());
        let noted = played.map_or(Ok(Awards::default()), |view| {
            awards::note(&view, &about, &host.setup().level, session.as_deref(), folders)
        });
        let warning = noted.as_ref().err().map(|why| format!("Your progress is not being saved: {why}")).or(unsaved);
        (ClosedGame { setup: host.setup().clone(), about, session, awards: noted.unwrap_or_default() }, warning)
    }
}
