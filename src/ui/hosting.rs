//! Runs the host of a single-player game in the UI thread. Screens talk to it only through a connection.

use std::path::PathBuf;
use std::time::Duration;

use super::honours::{self, Honours};
use crate::grid::Ticks;
use crate::host::{Host, not_saved, take_due};
use crate::profile::Folders;
use crate::protocol::PlayerId;
use crate::server::Setup;
use crate::session::About;

pub struct Hosting {
    pub host: Host,
    /// The tick at which the game was started or resumed, to tell whether it has been played since.
    began: Ticks,
    /// `None` while the host waits for its one player.
    next_tick: Option<Duration>,
}

/// What remains of a game after it has been closed.
pub struct Aftermath {
    pub setup: Setup,
    pub about: About,
    pub session: Option<PathBuf>,
    pub honours: Honours,
}

impl Hosting {
    pub fn new(host: Host) -> Self {
        Self { began: host.now(), host, next_tick: None }
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.next_tick
    }

    /// Runs the ticks that are due: one for each input while the host waits for its player, and otherwise by the
    /// clock. Returns a warning if recording failed.
    pub fn drive(&mut self, now: Duration) -> Option<String> {
        self.host.listen();
        while self.host.is_waiting() && self.host.has_input() {
            self.host.tick();
        }
        let runs_by_itself = !self.host.is_waiting() && !self.host.is_deserted();
        self.next_tick = self.next_tick.or(Some(now)).filter(|_| runs_by_itself);
        while take_due(&mut self.next_tick, Ticks::ONE.duration(), now) {
            self.host.tick();
        }
        self.host.recording.trouble.take().as_ref().map(not_saved)
    }

    /// Saves the game, and adds it to the player's progress. Also returns a warning if either failed.
    pub fn close(mut self, folders: &Folders) -> (Aftermath, Option<String>) {
        let unsaved = self.host.save().err().as_ref().map(not_saved);
        let Self { host, began, .. } = self;
        let (about, session) = (host.about.clone(), host.recording.path.clone());
        let played = host.view_of(PlayerId::FIRST).filter(|view| host.now() > began || view.me().ending.is_some());
        let noted = played.map_or(Ok(Honours::default()), |view| {
            honours::note(&view, &about, &host.setup().level, session.as_deref(), folders)
        });
        let warning = noted.as_ref().err().map(|why| format!("Your progress is not being saved: {why}")).or(unsaved);
        (Aftermath { setup: host.setup().clone(), about, session, honours: noted.unwrap_or_default() }, warning)
    }
}
