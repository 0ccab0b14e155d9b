//! The local terminal: sets it up, reads its input, and restores it on every way out.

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
use data_encoding::BASE64;

use super::app::App;
use super::event_loop::{TerminalInput, Tty};
use super::input::{InputReader, UiEvent};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

/// Whether the terminal is set up for the game, so that it is restored exactly once.
static IS_RAW: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped, and before a panic's message.
pub struct Terminal(TerminalInput);

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, reader) = InputReader::new();
        let report_panic = std::panic::take_hook();
        let own_thread = std::thread::current().id();
        std::panic::set_hook(Box::new(move |panic| {
            // A panic on another thread, such as a guest's, does not end the game.
            if std::thread::current().id() == own_thread {
                restore(|| {});
            }
            report_panic(panic);
        }));
        let mut terminal = Self(TerminalInput::new(reader));
        system::watch_signals(sender.clone())?;
        enter_game_mode()?;
        system::read_keys(sender)?;
        // Nothing waits for the reply. It measures the latency, and shows whether the terminal replies at all.
        terminal.query()?;
        Ok(terminal)
    }

    fn drain(&mut self) {
        if self.query().is_ok() {
            self.0.drain();
        }
    }
}

impl Tty for Terminal {
    fn size(&self) -> (u16, u16) {
        terminal::size().unwrap_or((0, 0))
    }

    fn show(&mut self, frame: &[u8], app: &mut App) -> io::Result<()> {
        if let Some(text) = app.take_copied() {
            write(format!("\x1b]52;c;{}\x07", BASE64.encode(text.as_bytes())).as_bytes())?;
        }
        write(frame)
    }

    fn query(&mut self) -> io::Result<()> {
        self.0.queries += usize::from(system::QUERY.is_some());
        system::QUERY.map_or(Ok(()), |query| write(query.as_bytes()))
    }

    fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        self.0.wait(limit)
    }

    fn answered_at(&self) -> Instant {
        self.0.reader.answered_at
    }

    /// Stops the job if a shell could resume it, and sets the terminal up again when it resumes.
    fn suspend(&mut self) -> io::Result<()> {
        if system::has_job_control() {
            restore(|| self.drain());
            system::stop_job()?;
            enter_game_mode()?;
        }
        self.query()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore(|| self.drain());
    }
}

/// For a command without a screen. `stop` is called at Ctrl-C, and at whatever else asks a program to end.
pub fn on_stop_signal(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    let (sender, mut reader) = InputReader::new();
    system::watch_stop_signals(sender)?;
    std::thread::spawn(move || {
        while !reader.wait(None).contains(&UiEvent::Quit) {}
        stop();
    });
    Ok(())
}

fn write(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}

fn enter_game_mode() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_RAW.store(true, Ordering::SeqCst);
    let mut out = io::stdout().lock();
    queue!(out, EnterAlternateScreen, cursor::Hide, DisableLineWrap, EnableMouseCapture, EnableFocusChange)?;
    execute!(out, Print(system::ENABLE_INPUT_MODES))
}

/// Calls `drain` after the reports are turned off and before echo is turned on.
/// Errors are ignored: the terminal may be gone, and then there is nowhere to report them.
fn restore(drain: impl FnOnce()) {
    if IS_RAW.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        queue!(out, Print(system::DISABLE_INPUT_MODES), DisableFocusChange, DisableMouseCapture).ok();
        execute!(out, SetAttribute(Attribute::Reset), EnableLineWrap, LeaveAlternateScreen, cursor::Show).ok();
        drain();
        terminal::disable_raw_mode().ok();
    }
}
