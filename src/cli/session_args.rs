//! The arguments that name a session and a time in it.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use woodlands_core::grid::Ticks;
use woodlands_party::profile::Folders;
use woodlands_session::session::Session;

use super::{Failure, output};

/// The file that a SESSION argument means: itself, or the session of that name.
pub fn locate(session: &Path) -> Result<PathBuf, Failure> {
    let name = session.to_string_lossy();
    let named = Folders::find().sessions().path_of(&name);
    if output::is_dash(session) || session.exists() && !(session.is_dir() && named.is_file()) {
        Ok(session.to_owned())
    } else if named.is_file() {
        Ok(named)
    } else {
        Err(Failure::Other(format!("there is no session or file named `{name}`; `woodlands sessions` lists them")))
    }
}

/// Opens a SESSION argument, which is standard input for `-`.
pub fn read(session: &Path) -> Result<Session, Failure> {
    if !output::is_dash(session) {
        return Ok(Session::open(locate(session)?)?);
    }
    if io::stdin().is_terminal() {
        return Err(Failure::Usage("`-` reads a session from a pipe, and standard input is a terminal".to_owned()));
    }
    Ok(Session::from_pipe(Path::new("<stdin>"), io::stdin().lock())?)
}

/// Opens a SESSION argument, and warns if it is damaged.
pub fn open(session: &Path) -> Result<Session, Failure> {
    let session = read(session)?;
    if let Some(damage) = session.damage_message() {
        output::warn(&format!("{}: {damage}", session.path().display()));
    }
    Ok(session)
}

/// Parses a TIME: `90`, `90s`, `1:30` or `1:01:30`, with an optional fraction.
pub fn time(text: &str) -> Result<Ticks, String> {
    let parts: Vec<&str> = text.trim().trim_end_matches('s').split(':').collect();
    let number = |part: &str| part.parse::<f64>().ok().filter(|_| part.chars().all(|c| c.is_ascii_digit() || c == '.'));
    let seconds = parts.iter().try_fold(0.0, |so_far, part| Some(so_far * 60.0 + number(part)?));
    seconds
        .filter(|_| parts.len() <= 3)
        .map(Ticks::from_f64)
        .ok_or_else(|| "a time is written 90, 90s or 1:30".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_seconds_or_a_clock() {
        for text in ["90", "90s", "1:30", "0:01:30", "1:30.0"] {
            assert_eq!(time(text), Ok(Ticks(2700)), "{text}");
        }
        for text in ["", "-1", "soon", "1:", "nan", "1:2:3:4"] {
            assert!(time(text).is_err(), "{text}");
        }
    }
}
