//! The real terminal: taking it over, hearing from it, and giving it back on every way out.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::event::{DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use super::input::{Listener, UiEvent};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

/// The longest that leaving waits for the terminal's answer.
const PATIENCE: Duration = Duration::from_secs(3);
/// A terminal that has never answered is taken to have sent everything once it has been silent this long.
const SILENCE: Duration = Duration::from_millis(300);

/// Whether the terminal is ours, so that it is given back exactly once.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back when dropped, and before a panic's message.
pub struct Terminal {
    listener: Listener,
    asked: usize,
    answered: usize,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, listener) = Listener::new();
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back(|| {});
            report_panic(panic);
        }));
        let mut terminal = Self { listener, asked: 0, answered: 0 };
        system::hear_signals(sender.clone())?;
        take()?;
        system::hear_keys(sender)?;
        // Nothing waits for this answer. It shows how far off the terminal is, and whether it answers at all.
        terminal.ask()?;
        Ok(terminal)
    }

    pub fn size() -> (u16, u16) {
        terminal::size().unwrap_or((0, 0))
    }

    pub fn show(bytes: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush())
    }

    /// Sleeps until something is heard, or at most for `limit`.
    pub fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        let events = self.listener.wait(limit);
        let answers = events.iter().filter(|&&event| event == UiEvent::Answer).count();
        self.answered = self.asked.min(self.answered + answers);
        events
    }

    pub fn answered_at(&self) -> Instant {
        self.listener.answered_at
    }

    /// Stops the job as Ctrl-Z does, if a shell could wake it, and takes the terminal again when it goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        if system::has_job_control() {
            give_back(|| self.drain());
            system::stop_job()?;
            take()?;
        }
        self.ask()
    }

    /// Has the terminal send an `Answer` once it has read all that was written so far.
    pub fn ask(&mut self) -> io::Result<()> {
        self.asked += usize::from(system::QUESTION.is_some());
        system::QUESTION.map_or(Ok(()), |question| Self::show(question.as_bytes()))
    }

    /// Swallows the reports that are still on their way, which would land in the shell.
    fn drain(&mut self) {
        let (started, is_there) = (Instant::now(), self.ask().is_ok());
        let mut last_heard = started;
        while is_there && self.answered < self.asked {
            let end =
                if self.answered > 0 { started + PATIENCE } else { (last_heard + SILENCE).min(started + PATIENCE) };
            let Some(left) = end.checked_duration_since(Instant::now()) else { return };
            if !self.wait(Some(left)).is_empty() {
                last_heard = Instant::now();
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back(|| self.drain());
    }
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    let mut out = io::stdout().lock();
    queue!(out, EnterAlternateScreen, cursor::Hide, DisableLineWrap, EnableMouseCapture, EnableFocusChange)?;
    execute!(out, Print(system::TAKE_KEYS))
}

/// Calls `drain` once the reports are off, while nothing is echoed yet.
/// Each step may fail, as the terminal may be gone, and there is then nobody to tell.
fn give_back(drain: impl FnOnce()) {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        queue!(out, Print(system::GIVE_KEYS_BACK), DisableFocusChange, DisableMouseCapture).ok();
        execute!(out, SetAttribute(Attribute::Reset), EnableLineWrap, LeaveAlternateScreen, cursor::Show).ok();
        drain();
        terminal::disable_raw_mode().ok();
    }
}
