//! Keyboard input, signals and job control on Unix.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{getpgrp, getsid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

use crate::ui::input::{RawInput, UiEvent};

/// Turns on bracketed paste, xterm's `modifyOtherKeys` (or some chords arrive as bare keys) and the whole kitty
/// protocol, then asks how much of that is on. Some terminals read the second as a text style, so the style is reset.
pub const ENABLE_INPUT_MODES: &str = "\x1b[?2004h\x1b[>4;2m\x1b[m\x1b[>31u\x1b[?u";
pub const DISABLE_INPUT_MODES: &str = "\x1b[<1u\x1b[>4m\x1b[?2004l";
/// Asks for the primary device attributes, which come back as `UiEvent::DeviceAttributes`.
pub const QUERY: Option<&str> = Some("\x1b[c");

pub fn watch_signals(sender: SyncSender<RawInput>) -> io::Result<()> {
    watch(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH], sender)
}

/// Watches only the signals that end a program. Under `nohup`, which detaches the terminal, a hangup is ignored.
pub fn watch_stop_signals(sender: SyncSender<RawInput>) -> io::Result<()> {
    watch(if io::stderr().is_terminal() { &[SIGHUP, SIGINT, SIGTERM] } else { &[SIGINT, SIGTERM] }, sender)
}

fn watch(signals: &[i32], sender: SyncSender<RawInput>) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(signals)?;
    let event = |signal| match signal {
        SIGTSTP => UiEvent::Suspend,
        SIGWINCH => UiEvent::Resize,
        _ => UiEvent::Quit,
    };
    std::thread::spawn(move || signals.forever().try_for_each(|signal| sender.send(RawInput::Event(event(signal)))));
    Ok(())
}

/// Reads on a thread that is never joined. The read blocks, since macOS cannot poll `/dev/tty`.
pub fn read_keys(sender: SyncSender<RawInput>) -> io::Result<()> {
    let stdin = io::stdin();
    let mut keyboard =
        if stdin.is_terminal() { stdin.as_fd().try_clone_to_owned()?.into() } else { File::open("/dev/tty")? };
    std::thread::spawn(move || {
        while let Some(bytes) = read(&mut keyboard) {
            if sender.send(RawInput::Bytes(bytes, Instant::now())).is_err() {
                return;
            }
        }
        sender.send(RawInput::Event(UiEvent::Quit)).ok();
    });
    Ok(())
}

/// The next bytes, unless the terminal has closed.
fn read(keyboard: &mut File) -> Option<Vec<u8>> {
    let mut bytes = [0; 1024];
    loop {
        match keyboard.read(&mut bytes).map_err(|error| error.kind()) {
            Ok(count @ 1..) => return Some(bytes[..count].to_vec()),
            Err(io::ErrorKind::Interrupted) => {}
            // An earlier program left the terminal non-blocking.
            Err(io::ErrorKind::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            _ => return None,
        }
    }
}

/// A shell with job control gives each job its own process group. Nothing would resume the session's first group.
pub fn has_job_control() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Stops the whole job, since the shell would go on waiting for a script that started the game.
pub fn stop_job() -> io::Result<()> {
    Ok(killpg(getpgrp(), Signal::SIGSTOP)?)
}
