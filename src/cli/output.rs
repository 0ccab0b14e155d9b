//! Where results go: a file, or standard output for `-`.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use woodlands_core::fs::{AtomicFile, FileId};
use woodlands_core::parse::printable;

use super::{Failure, signals};

/// Whether a FILE argument means standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Identifies the file that an output argument refers to.
pub fn identity(path: &Path) -> FileId {
    if is_dash(path) { FileId::stdout() } else { FileId::of(path) }
}

/// The name of an output in messages.
pub fn name(path: &Path) -> String {
    if is_dash(path) { "standard output".to_owned() } else { path.display().to_string() }
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(Failure::stdout)
}

/// Prints a warning on standard error.
pub fn warn(warning: &str) {
    // If standard error is closed, there is nowhere to report that.
    writeln!(io::stderr(), "warning: {}", printable(warning)).ok();
}

/// Prints a status message on standard error.
pub fn note(note: &str) {
    writeln!(io::stderr(), "{note}").ok();
}

/// A bar for `length` things. It draws on standard error, and only if that is a terminal.
pub fn progress_bar(length: u64, things: &str) -> ProgressBar {
    match ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{eta}} left")) {
        Ok(style) if length > 1 => ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear),
        _ => ProgressBar::hidden(),
    }
}

type Writer = Box<dyn Write + Send>;

/// A buffered writer whose errors name it. A file is replaced only when it is finished.
pub struct Output {
    name: String,
    writer: BufWriter<Writer>,
    /// None for standard output.
    draft: Option<AtomicFile>,
}

impl Output {
    /// Commands do not call this directly. They open outputs through their `OverwriteGuard`.
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        signals::discard_outputs_when_stopped();
        let name = name(path);
        let open = || {
            // Standard output is detected under any name, since two handles on one file would overwrite each other.
            let draft = (identity(path) != FileId::stdout()).then(|| AtomicFile::create(path)).transpose()?;
            Ok((writer(draft.as_ref())?, draft))
        };
        let (writer, draft) = open().map_err(|error| Failure::writing(&name, &error))?;
        Ok(Self { name, writer: BufWriter::with_capacity(1 << 16, writer), draft })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut BufWriter<Writer>) -> io::Result<()>) -> Result<(), Failure> {
        write(&mut self.writer).map_err(|error| self.failure(&error))
    }

    pub fn buffered(&mut self) -> &mut dyn Write {
        &mut self.writer
    }

    /// A second, unbuffered handle, for another thread.
    pub fn unbuffered(&self) -> Result<Writer, Failure> {
        writer(self.draft.as_ref()).map_err(|error| self.failure(&error))
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        Failure::writing(&self.name, error)
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.write(Write::flush)
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.flush()?;
        self.draft.take().map_or(Ok(()), AtomicFile::finish).map_err(|error| self.failure(&error))
    }
}

fn writer(draft: Option<&AtomicFile>) -> io::Result<Writer> {
    Ok(match draft {
        Some(draft) => Box::new(draft.file().try_clone()?),
        None => Box::new(io::stdout()),
    })
}
