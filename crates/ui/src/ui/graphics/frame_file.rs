//! The private temporary files that carry pixels to the terminal.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use tempfile::TempPath;

/// A terminal deletes a file that it has read only if its name has the first three words.
const PREFIX: &str = "tty-graphics-protocol-woodlands-";
const IN_MEMORY: &str = "/dev/shm";

/// Writes a file that only its owner can read, in memory if there is room. It is deleted when dropped.
pub fn write(pixels: &[u8]) -> io::Result<TempPath> {
    let prefix = format!("{PREFIX}{}-", std::process::id());
    let write_in = |folder| {
        let mut file = tempfile::Builder::new().prefix(&prefix).tempfile_in(folder)?;
        file.write_all(pixels)?;
        Ok(file.into_temp_path())
    };
    let [first, second] = folders();
    write_in(first).or_else(|_: io::Error| write_in(second))
}

/// Deletes the files of games that were killed before they could.
pub fn delete_abandoned() {
    for entry in folders().iter().flat_map(fs::read_dir).flatten().flatten() {
        let name = entry.file_name();
        let process = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.split('-').next()?.parse().ok());
        if process.is_some_and(has_ended) {
            // It may be another user's.
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn folders() -> [PathBuf; 2] {
    [IN_MEMORY.into(), std::env::temp_dir()]
}

#[cfg(unix)]
fn has_ended(process: i32) -> bool {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(process), None) == Err(nix::errno::Errno::ESRCH)
}

#[cfg(not(unix))]
fn has_ended(_: i32) -> bool {
    false
}
