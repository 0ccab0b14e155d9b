//! Where results go: a file, or standard output for `-`.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Failure;
use crate::disk::{Draft, Identity};
use crate::text::printable;

/// Whether a FILE argument means standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Which file an output argument means.
pub fn identity(path: &Path) -> Identity {
    if is_dash(path) { Identity::stdout() } else { Identity::of(path) }
}

/// What messages call an output.
pub fn name(path: &Path) -> String {
    if is_dash(path) { "standard output".to_owned() } else { path.display().to_string() }
}

/// Makes a write past `ulimit -f` an error. Its signal would end the process without a word, and leave the draft.
pub fn outlive_the_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(Failure::stdout)
}

/// Tells of a trouble that does not stop the command.
pub fn warn(warning: &str) {
    // With standard error gone there is nobody left to tell.
    writeln!(io::stderr(), "warning: {}", printable(warning)).ok();
}

/// Tells of something that is neither a result nor a trouble.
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
    draft: Option<Draft>,
}

impl Output {
    /// Commands ask their `Guard`, which knows what must be spared.
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let name = name(path);
        let open = || {
            // Under any name: a second way into the same file would write over the first.
            let draft = (identity(path) != Identity::stdout()).then(|| Draft::of(path)).transpose()?;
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

    /// A way into it for another thread.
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
        self.draft.take().map_or(Ok(()), Draft::finish).map_err(|error| self.failure(&error))
    }
}

fn writer(draft: Option<&Draft>) -> io::Result<Writer> {
    Ok(match draft {
        Some(draft) => Box::new(draft.file().try_clone()?),
        None => Box::new(io::stdout()),
    })
}
