//! The local terminal: sets it up, reads its input, and restores it on every way out.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossterm::event::{DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use data_encoding::BASE64;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

use super::app::App;
use super::event_loop::{TerminalInput, Tty};
use super::graphics;
use super::input::{ImageAnswer, UiEvent};

/// Whether the terminal is set up for the game, so that it is restored exactly once.
static IS_RAW: AtomicBool = AtomicBool::new(false);
/// Whether the terminal has loaded an image, so that there may be one to delete.
static HAS_IMAGES: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped, and before a panic's message.
pub struct Terminal(Arc<Mutex<TerminalInput>>);

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let mut terminal = Self(Arc::new(Mutex::new(TerminalInput::new(system::open_input()?))));
        let input = Arc::downgrade(&terminal.0);
        let report_panic = std::panic::take_hook();
        let own_thread = std::thread::current().id();
        std::panic::set_hook(Box::new(move |panic| {
            // A panic on another thread, such as a guest's, does not end the game.
            if std::thread::current().id() == own_thread {
                restore(|| {
                    // The input is locked if the panic came from reading it.
                    if let Some(input) = input.upgrade()
                        && let Ok(mut input) = input.try_lock()
                    {
                        drain(&mut input);
                    }
                });
            }
            report_panic(panic);
        }));
        enter_game_mode()?;
        // Nothing waits for the reply. It measures the latency, and shows whether the terminal replies at all.
        terminal.query()?;
        Ok(terminal)
    }

    fn input(&self) -> MutexGuard<'_, TerminalInput> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tty for Terminal {
    fn size(&self) -> (u16, u16) {
        terminal::size().unwrap_or((0, 0))
    }

    fn may_have_images(&self) -> bool {
        system::QUERY.is_some() && graphics::is_safe_to_ask(|name| std::env::var(name).ok())
    }

    fn cell_width(&self) -> Option<u16> {
        let window = terminal::window_size().ok()?;
        window.width.checked_div(window.columns).filter(|&width| width > 0)
    }

    fn show(&mut self, frame: &[u8], app: &mut App) -> io::Result<()> {
        if let Some(text) = app.take_copied() {
            write(format!("\x1b]52;c;{}\x07", BASE64.encode(text.as_bytes())).as_bytes())?;
        }
        write(frame)
    }

    fn query(&mut self) -> io::Result<()> {
        query(&mut self.input())
    }

    fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        let events = self.input().wait(limit);
        if events.iter().any(|event| matches!(event, UiEvent::Image(ImageAnswer::Loaded(_)))) {
            HAS_IMAGES.store(true, Ordering::SeqCst);
        }
        events
    }

    fn answered_at(&self) -> Instant {
        self.input().reader.answered_at
    }

    /// Stops the job if a shell could resume it, and sets the terminal up again when it resumes.
    fn suspend(&mut self) -> io::Result<()> {
        if system::has_job_control() {
            restore(|| drain(&mut self.input()));
            system::stop_job()?;
            enter_game_mode()?;
        }
        self.query()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore(|| drain(&mut self.input()));
    }
}

/// For a command without a screen. `stop` is called at Ctrl-C, and at whatever else asks a program to end.
pub fn on_stop_signal(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    system::on_stop_signal(stop)
}

fn query(input: &mut TerminalInput) -> io::Result<()> {
    input.queries += usize::from(system::QUERY.is_some());
    system::QUERY.map_or(Ok(()), |query| write(query.as_bytes()))
}

/// Discards all that the terminal has still to send.
fn drain(input: &mut TerminalInput) {
    if query(input).is_ok() {
        input.drain();
    }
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
        if HAS_IMAGES.load(Ordering::SeqCst) {
            queue!(out, Print(graphics::delete_images())).ok();
        }
        queue!(out, Print(system::DISABLE_INPUT_MODES), DisableFocusChange, DisableMouseCapture).ok();
        execute!(out, SetAttribute(Attribute::Reset), EnableLineWrap, LeaveAlternateScreen, cursor::Show).ok();
        drain();
        terminal::disable_raw_mode().ok();
    }
}
