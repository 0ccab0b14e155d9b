//! The real terminal: taking it over, hearing from it, and giving it back on every way out.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use crossterm::event::{
    self, DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture, KeyboardEnhancementFlags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, queue, style};

use super::input::UiEvent;

/// Whether the terminal is ours, so that it is given back exactly once.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back when dropped, and before a panic's message.
pub struct Terminal {
    pub inputs: Receiver<UiEvent>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, inputs) = mpsc::channel();
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report_panic(panic);
        }));
        let terminal = Self { inputs };
        hear_signals(sender.clone())?;
        take()?;
        // Never joined: once the terminal has closed, crossterm's read may never return.
        std::thread::spawn(move || {
            while let Ok(event) = event::read() {
                if UiEvent::of(&event).is_some_and(|input| sender.send(input).is_err()) {
                    return;
                }
            }
            sender.send(UiEvent::Quit).ok();
        });
        Ok(terminal)
    }

    pub fn size() -> (u16, u16) {
        terminal::size().unwrap_or((0, 0))
    }

    pub fn show(bytes: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush())
    }

    /// Stops the process as Ctrl-Z does, and takes the terminal again when it goes on.
    pub fn suspend() -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        take()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    let mut out = io::stdout().lock();
    queue!(out, EnterAlternateScreen, cursor::Hide, DisableLineWrap, EnableMouseCapture, EnableFocusChange)?;
    // Asking whether these work waits 2 s on a terminal that does not answer. So push them, and
    // believe the first key release. Windows refuses them, and reports releases anyway.
    let flags = KeyboardEnhancementFlags::all();
    queue!(out, PushKeyboardEnhancementFlags(flags)).ok();
    out.flush()
}

/// Each step may fail, as the terminal may be gone, and there is then nobody to tell.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout().lock();
        queue!(out, PopKeyboardEnhancementFlags).ok();
        queue!(out, DisableFocusChange, DisableMouseCapture, style::SetAttribute(style::Attribute::Reset)).ok();
        queue!(out, EnableLineWrap, LeaveAlternateScreen, cursor::Show).and_then(|()| out.flush()).ok();
        terminal::disable_raw_mode().ok();
    }
}

#[cfg(unix)]
fn hear_signals(sender: Sender<UiEvent>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let input = |signal| if signal == SIGTSTP { UiEvent::Suspend } else { UiEvent::Quit };
    std::thread::spawn(move || signals.forever().try_for_each(|signal| sender.send(input(signal))));
    Ok(())
}

#[cfg(not(unix))]
#[allow(clippy::unnecessary_wraps, reason = "it can fail on Unix")]
fn hear_signals(_: Sender<UiEvent>) -> io::Result<()> {
    Ok(())
}
