//! The event loop for any terminal, local or an `ssh` guest's. It sleeps until a key or a tick.

use std::io;
use std::time::{Duration, Instant};

use super::app::App;
use super::bandwidth::Bandwidth;
use super::frame_scheduler::FrameScheduler;
use super::input::{InputReader, UiEvent};

/// The longest wait for the terminal's reply on leaving.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(3);
/// A terminal that has never answered is taken to have sent everything once it has been silent this long.
const DRAIN_SILENCE: Duration = Duration::from_millis(300);

pub trait Tty {
    fn size(&self) -> (u16, u16);

    /// Whether to ask the terminal if it can show images from our files.
    fn may_have_images(&self) -> bool {
        false
    }

    /// The width of a cell in pixels, if the terminal says.
    fn cell_width(&self) -> Option<u16> {
        None
    }

    fn show(&mut self, frame: &[u8], app: &mut App) -> io::Result<()>;

    /// Asks the terminal to send `DeviceAttributes` once it has read all that was written so far.
    fn query(&mut self) -> io::Result<()>;

    /// Blocks until there is input, or for at most `limit`.
    fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent>;

    fn answered_at(&self) -> Instant;

    /// Handles Ctrl-Z. Afterwards the screen may hold anything, and a query has been sent.
    fn suspend(&mut self) -> io::Result<()> {
        self.query()
    }
}

/// Runs until the player leaves. The caller has sent the first query.
pub fn run(app: &mut App, tty: &mut dyn Tty, started: Instant) -> io::Result<()> {
    let mut frame_scheduler = FrameScheduler::new(tty.size(), started.elapsed());
    if tty.may_have_images() {
        frame_scheduler.resize(tty.size(), tty.cell_width());
        frame_scheduler.images.ask(started.elapsed());
    }
    // A terminal that has gone is one more way to quit.
    while send_frame(app, &mut frame_scheduler, tty, started).is_ok() && app.is_running() {
        // With nothing due it sleeps until a key, so a menu costs no CPU at all.
        let wake_at = app.wake_at().into_iter().chain(frame_scheduler.wake_at(started.elapsed())).min();
        for input in tty.wait(wake_at.map(|time| time.saturating_sub(started.elapsed()))) {
            app.input(input, started.elapsed());
            match input {
                UiEvent::DeviceAttributes => {
                    frame_scheduler.bandwidth.answered(tty.answered_at().duration_since(started));
                }
                UiEvent::Image(answer) => frame_scheduler.image_answered(answer, started.elapsed()),
                UiEvent::Resize => frame_scheduler.resize(tty.size(), tty.cell_width()),
                UiEvent::Suspend if app.may_be_suspended() => {
                    frame_scheduler.images.abandon();
                    tty.suspend()?;
                    frame_scheduler.bandwidth = Bandwidth::new(started.elapsed());
                    frame_scheduler.resize(tty.size(), tty.cell_width());
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn send_frame(
    app: &mut App,
    frame_scheduler: &mut FrameScheduler,
    tty: &mut dyn Tty,
    started: Instant,
) -> io::Result<()> {
    let Some((bytes, needs_query)) = frame_scheduler.next_frame(app, started.elapsed()) else { return Ok(()) };
    let length = bytes.len();
    let writing = Instant::now();
    tty.show(bytes, app)?;
    frame_scheduler.bandwidth.sent(length, writing.elapsed(), started.elapsed());
    if needs_query { tty.query() } else { Ok(()) }
}

/// A terminal's events, and a count of the replies that it still owes.
pub struct TerminalInput {
    pub reader: InputReader,
    pub queries: usize,
    replies: usize,
}

impl TerminalInput {
    pub fn new(reader: InputReader) -> Self {
        Self { reader, queries: 0, replies: 0 }
    }

    pub fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        let events = self.reader.wait(limit);
        let answers = events.iter().filter(|&&event| event == UiEvent::DeviceAttributes).count();
        self.replies = self.queries.min(self.replies + answers);
        events
    }

    /// Discards the reports that are still on their way, which would otherwise reach the shell.
    pub fn drain(&mut self) {
        let started = Instant::now();
        let mut last_heard = started;
        while self.replies < self.queries && self.reader.is_open() {
            let end = if self.replies > 0 {
                started + DRAIN_TIMEOUT
            } else {
                (last_heard + DRAIN_SILENCE).min(started + DRAIN_TIMEOUT)
            };
            let Some(left) = end.checked_duration_since(Instant::now()) else { return };
            if !self.wait(Some(left)).is_empty() {
                last_heard = Instant::now();
            }
        }
    }
}
