//! Keyboard input and close events on the Windows console.

use std::io;
use std::sync::mpsc::SyncSender;

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

use crate::ui::input::{RawInput, UiEvent, WindowsConsole};

/// The console always reports key releases, and is always local, so it needs no modes and no query.
pub const ENABLE_INPUT_MODES: &str = "";
pub const DISABLE_INPUT_MODES: &str = "";
pub const QUERY: Option<&str> = None;

/// Windows ends the process when the handler of a closing console returns. Tokio's never does, so the game can save.
pub fn watch_signals(sender: SyncSender<RawInput>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (mut closed, mut broken, mut stopped) =
        runtime.block_on(async { io::Result::Ok((ctrl_close()?, ctrl_break()?, ctrl_c()?)) })?;
    std::thread::spawn(move || {
        runtime.block_on(std::future::poll_fn(|waker| {
            if closed.poll_recv(waker).is_ready()
                || broken.poll_recv(waker).is_ready()
                || stopped.poll_recv(waker).is_ready()
            {
                sender.send(RawInput::Event(UiEvent::Quit)).ok();
            }
            // The handler holds the process only while these are listening.
            std::task::Poll::<()>::Pending
        }));
    });
    Ok(())
}

pub use watch_signals as watch_stop_signals;

/// Reads on a thread that is never joined.
#[allow(clippy::unnecessary_wraps, reason = "it can fail on Unix")]
pub fn read_keys(sender: SyncSender<RawInput>) -> io::Result<()> {
    std::thread::spawn(move || {
        let mut console = WindowsConsole::default();
        let events = std::iter::from_fn(|| crossterm::event::read().ok()).filter_map(|event| console.translate(&event));
        let mut events = [UiEvent::ReleasesReported].into_iter().chain(events).chain([UiEvent::Quit]);
        events.try_for_each(|event| sender.send(RawInput::Event(event))).ok();
    });
    Ok(())
}

pub fn has_job_control() -> bool {
    false
}

pub fn stop_job() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
