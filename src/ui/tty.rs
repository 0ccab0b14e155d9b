//! The event loop for any terminal, local or an `ssh` guest's. It sleeps until a key or a tick.

use std::io;
use std::time::{Duration, Instant};

use super::app::App;
use super::input::{KeyReader, UiEvent};
use super::projector::Projector;

/// The longest wait for the terminal's reply on leaving.
const PATIENCE: Duration = Duration::from_secs(3);
/// A terminal that has never answered is taken to have sent everything once it has been silent this long.
const SILENCE: Duration = Duration::from_millis(300);

pub trait Tty {
    fn size(&self) -> (u16, u16);

    fn show(&mut self, frame: &[u8], app: &mut App) -> io::Result<()>;

    /// Asks the terminal to send `DeviceAttributes` once it has read all that was written so far.
    fn ask(&mut self) -> io::Result<()>;

    /// Blocks until there is input, or for at most `limit`.
    fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent>;

    fn answered_at(&self) -> Instant;

    /// Handles Ctrl-Z. Afterwards the screen may hold anything, and a query has been sent.
    fn suspend(&mut self) -> io::Result<()> {
        self.ask()
    }
}

/// Runs until the player leaves. The caller has sent the first query.
pub fn play(app: &mut App, tty: &mut dyn Tty, started: Instant) -> io::Result<()> {
    let mut projector = Projector::new(tty.size(), started.elapsed());
    // A terminal that has gone is one more way to quit.
    while send_frame(app, &mut projector, tty, started).is_ok() && app.is_running() {
        // With nothing due it sleeps until a key, so a menu costs no CPU at all.
        let wake_at = app.wake_at().into_iter().chain(projector.wake_at(started.elapsed())).min();
        for input in tty.wait(wake_at.map(|time| time.saturating_sub(started.elapsed()))) {
            app.input(input, started.elapsed());
            match input {
                UiEvent::Answer => projector.pacing.answered(tty.answered_at().duration_since(started)),
                UiEvent::Resize => projector.resize(tty.size()),
                UiEvent::Suspend if app.may_be_suspended() => {
                    tty.suspend()?;
                    projector = Projector::new(tty.size(), started.elapsed());
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn send_frame(app: &mut App, projector: &mut Projector, tty: &mut dyn Tty, started: Instant) -> io::Result<()> {
    let Some((bytes, is_questioned)) = projector.project(app, started.elapsed()) else { return Ok(()) };
    let (length, writing) = (bytes.len(), Instant::now());
    tty.show(bytes, app)?;
    projector.pacing.sent(length, writing.elapsed(), started.elapsed());
    if is_questioned { tty.ask() } else { Ok(()) }
}

/// A terminal's events, and a count of the replies that it still owes.
pub struct Hearing {
    pub listener: KeyReader,
    pub asked: usize,
    answered: usize,
}

impl Hearing {
    pub fn new(listener: KeyReader) -> Self {
        Self { listener, asked: 0, answered: 0 }
    }

    pub fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        let events = self.listener.wait(limit);
        let answers = events.iter().filter(|&&event| event == UiEvent::Answer).count();
        self.answered = self.asked.min(self.answered + answers);
        events
    }

    /// Discards the reports that are still on their way, which would otherwise reach the shell.
    pub fn drain(&mut self) {
        let started = Instant::now();
        let mut last_heard = started;
        while self.answered < self.asked && self.listener.is_open() {
            let end =
                if self.answered > 0 { started + PATIENCE } else { (last_heard + SILENCE).min(started + PATIENCE) };
            let Some(left) = end.checked_duration_since(Instant::now()) else { return };
            if !self.wait(Some(left)).is_empty() {
                last_heard = Instant::now();
            }
        }
    }
}
