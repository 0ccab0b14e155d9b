//! Keyboard input, signals and job control on Unix.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::sys::select::{FD_SETSIZE, FdSet, pselect};
use nix::sys::signal::{Signal, killpg};
use nix::sys::time::TimeSpec;
use nix::unistd::{getpgrp, getsid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use crate::ui::input::{InputReader, InputSource, RawInput, UiEvent};

/// Turns on bracketed paste, xterm's `modifyOtherKeys` (or some chords arrive as bare keys) and the whole kitty
/// protocol, then asks how much of that is on. Some terminals read the second as a text style, so the style is reset.
pub const ENABLE_INPUT_MODES: &str = "\x1b[?2004h\x1b[>4;2m\x1b[m\x1b[>31u\x1b[?u";
pub const DISABLE_INPUT_MODES: &str = "\x1b[<1u\x1b[>4m\x1b[?2004l";
/// Asks for the primary device attributes, which come back as `UiEvent::DeviceAttributes`.
pub const QUERY: Option<&str> = Some("\x1b[c");

/// The keyboard and the signals. The event loop's own thread reads them, which saves waking a second for each key.
struct LocalInput {
    keyboard: File,
    signals: SignalDelivery<UnixStream, SignalOnly>,
}

pub fn open_input() -> io::Result<InputReader> {
    let stdin = io::stdin();
    let keyboard =
        if stdin.is_terminal() { stdin.as_fd().try_clone_to_owned()?.into() } else { File::open("/dev/tty")? };
    let (read_end, write_end) = UnixStream::pair()?;
    if keyboard.as_raw_fd().max(read_end.as_raw_fd()) >= FD_SETSIZE as RawFd {
        return Err(Errno::EMFILE.into());
    }
    let watched = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH];
    let signals = SignalDelivery::with_pipe(read_end, write_end, SignalOnly, watched)?;
    Ok(InputReader::new(LocalInput { keyboard, signals }))
}

impl InputSource for LocalInput {
    fn receive(&mut self, limit: Option<Duration>) -> Option<Vec<RawInput>> {
        let (has_bytes, has_signals) = self.wait(limit).ok()?;
        let mut inputs = Vec::new();
        if has_bytes {
            let mut bytes = [0; 4096];
            match self.keyboard.read(&mut bytes).map_err(|error| error.kind()) {
                Ok(count @ 1..) => inputs.push(RawInput::Bytes(bytes[..count].to_vec(), Instant::now())),
                Err(ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
                _ => return None,
            }
        }
        if has_signals {
            inputs.extend(self.signals.pending().map(event_of_signal).map(RawInput::Event));
        }
        Some(inputs)
    }
}

impl LocalInput {
    /// Whether there are bytes, and whether there are signals. It uses `select`, since macOS cannot `poll` `/dev/tty`.
    fn wait(&self, limit: Option<Duration>) -> nix::Result<(bool, bool)> {
        let keyboard = self.keyboard.as_fd();
        let signals = self.signals.get_read().as_fd();
        let mut ready = FdSet::new();
        ready.insert(keyboard);
        ready.insert(signals);
        let timeout = limit.map(TimeSpec::from);
        let count = keyboard.as_raw_fd().max(signals.as_raw_fd()) + 1;
        match pselect(count, &mut ready, None, None, timeout.as_ref(), None) {
            Ok(_) => Ok((ready.contains(keyboard), ready.contains(signals))),
            Err(Errno::EINTR) => Ok((false, true)),
            Err(error) => Err(error),
        }
    }
}

fn event_of_signal(signal: i32) -> UiEvent {
    match signal {
        SIGTSTP => UiEvent::Suspend,
        SIGWINCH => UiEvent::Resize,
        _ => UiEvent::Quit,
    }
}

/// Under `nohup`, which detaches the terminal, a hangup stays ignored.
pub fn on_stop_signal(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    let hangup = io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    std::thread::spawn(move || signals.forever().for_each(|_| stop()));
    Ok(())
}

/// A shell with job control gives each job its own process group. Nothing would resume the session's first group.
pub fn has_job_control() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Stops the whole job, since the shell would go on waiting for a script that started the game.
pub fn stop_job() -> io::Result<()> {
    Ok(killpg(getpgrp(), Signal::SIGSTOP)?)
}
