//! The real binary, on the command line and in a pseudo-terminal.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

mod check;
mod cli;
mod digests;
mod export;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod friends;
#[cfg(unix)]
mod image;
#[cfg(unix)]
mod kitty;
mod levels;
mod nights;
mod packs;
#[cfg(unix)]
mod pty;
mod runs;
#[cfg(unix)]
mod sessions;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(unix)]
mod ssh;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod together;

use std::path::Path;
use std::process::Command;

const WOODLANDS: &str = env!("CARGO_BIN_EXE_woodlands");

/// `woodlands` with the words of `line`, in a folder that is its home too.
fn command(folder: impl AsRef<Path>, line: &str) -> Command {
    let mut command = Command::new(WOODLANDS);
    command.args(line.split_whitespace()).current_dir(&folder).env("WOODLANDS_HOME", folder.as_ref());
    command.env("TERM", "xterm-256color").env_remove("NO_COLOR");
    command
}
