//! Keyboard input and close events on the Windows console.

use std::io;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

use crate::ui::input::{InputReader, RawInput, UiEvent, WindowsConsole};

/// The console delivers events and not bytes, so it needs no modes and no query.
pub const ENABLE_INPUT_MODES: &str = "";
pub const DISABLE_INPUT_MODES: &str = "";
pub const QUERY: Option<&str> = None;
/// How often Shift is looked at while a key is held.
const SHIFT_POLL: Duration = Duration::from_millis(15);

/// Reads on a thread that is never joined.
pub fn open_input() -> io::Result<InputReader> {
    let (sender, reader) = InputReader::from_channel();
    let signals = sender.clone();
    on_stop_signal(move || signals.send(RawInput::Event(UiEvent::Quit)).unwrap_or_default())?;
    std::thread::spawn(move || {
        forward_events(&sender);
        sender.send(RawInput::Event(UiEvent::Quit)).ok();
    });
    Ok(reader)
}

/// Windows ends the process when the handler of a closing console returns. Tokio's never does, so the game can save.
pub fn on_stop_signal(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (mut closed, mut broken, mut stopped) =
        runtime.block_on(async { io::Result::Ok((ctrl_close()?, ctrl_break()?, ctrl_c()?)) })?;
    std::thread::spawn(move || {
        runtime.block_on(std::future::poll_fn(|waker| {
            if closed.poll_recv(waker).is_ready()
                || broken.poll_recv(waker).is_ready()
                || stopped.poll_recv(waker).is_ready()
            {
                stop();
            }
            // The handler holds the process only while these are listening.
            std::task::Poll::<()>::Pending
        }));
    });
    Ok(())
}

/// Returns when the console or the game has closed.
fn forward_events(sender: &SyncSender<RawInput>) -> Option<()> {
    let started = Instant::now();
    let mut console = WindowsConsole::default();
    loop {
        let event = if console.watches_shift() && !crossterm::event::poll(SHIFT_POLL).ok()? {
            None
        } else {
            let event = crossterm::event::read().ok()?;
            console.translate(&event, started.elapsed())
        };
        let shift = console.shift(winsafe::GetAsyncKeyState(winsafe::co::VK::SHIFT));
        for event in shift.into_iter().chain(event) {
            sender.send(RawInput::Event(event)).ok()?;
        }
    }
}

pub fn has_job_control() -> bool {
    false
}

pub fn stop_job() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
