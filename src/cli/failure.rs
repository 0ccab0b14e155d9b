//! Why a command failed, with its message and exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::builder::styling::{Style, Styles};
use woodlands_core::parse::{Report, printable};
use woodlands_host::sim::Breach;
use woodlands_session::session::{SessionError, SessionErrorKind};

static IS_COLOUR_REFUSED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub enum Failure {
    /// The command was called wrongly.
    Usage(String),
    /// A file cannot be used.
    File(Report),
    /// Anything else that went wrong, such as a failed check.
    Other(String),
    /// Some of several inputs failed, and each error has already been printed.
    AlreadyReported,
    /// The reader closed the output, as `head` does.
    ClosedPipe,
}

impl Failure {
    /// An error in writing to `target`.
    pub fn writing(target: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot write to {target}: {error}")),
        }
    }

    #[allow(clippy::needless_pass_by_value, reason = "it is made for `map_err`")]
    pub fn stdout(error: io::Error) -> Self {
        Self::writing("standard output", &error)
    }

    /// For `--color none`.
    pub fn disable_colour() {
        IS_COLOUR_REFUSED.store(true, Relaxed);
    }

    /// Prints the message on standard error.
    pub fn report(&self) {
        let message = match self {
            Self::ClosedPipe | Self::AlreadyReported => return,
            Self::Usage(cause) => format!("{}\n\nFor more information, try '--help'.", error_line(cause)),
            Self::File(report) if shows_colour() => report.in_colour(),
            Self::File(report) => report.to_string(),
            Self::Other(cause) => error_line(cause),
        };
        // If standard error is closed, there is nowhere to report that.
        writeln!(io::stderr(), "{message}").ok();
    }

    pub fn status(&self) -> ExitCode {
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::File(_) | Self::Other(_) | Self::AlreadyReported => ExitCode::FAILURE,
            Self::Usage(_) => ExitCode::from(2),
        }
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::File(report)
    }
}

impl From<SessionError> for Failure {
    fn from(error: SessionError) -> Self {
        match &error.cause {
            SessionErrorKind::Io(io) if io.kind() == io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<Breach> for Failure {
    fn from(breach: Breach) -> Self {
        Self::Other(format!("the audit failed at {breach}"))
    }
}

fn error_line(cause: &str) -> String {
    let style = if shows_colour() { *Styles::styled().get_error() } else { Style::new() };
    format!("{style}error:{style:#} {}", printable(cause))
}

fn shows_colour() -> bool {
    io::stderr().is_terminal()
        && !IS_COLOUR_REFUSED.load(Relaxed)
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
