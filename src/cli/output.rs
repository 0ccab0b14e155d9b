//! Where results go: a file, or standard output for `-`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Failure;
use crate::text::printable;

/// Whether a FILE argument means standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether two FILE arguments name one file that is already there.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    !is_dash(a) && a.is_file() && a.canonicalize().ok() == b.canonicalize().ok()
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

/// A bar for `length` things. It draws on standard error, and only if that is a terminal.
pub fn progress_bar(length: u64, things: &str) -> ProgressBar {
    match ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{eta}} left")) {
        Ok(style) if length > 1 => ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear),
        _ => ProgressBar::hidden(),
    }
}

/// A buffered writer whose errors name it.
pub struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write>>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let name = if is_dash(path) { "standard output".to_owned() } else { path.display().to_string() };
        let writer: Box<dyn Write> = if is_dash(path) {
            Box::new(io::stdout().lock())
        } else {
            Box::new(File::create(path).map_err(|error| Failure::writing(&name, &error))?)
        };
        Ok(Self { name, writer: BufWriter::with_capacity(1 << 16, writer) })
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Box<dyn Write>>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        write(&mut self.writer).map_err(|error| Failure::writing(&self.name, &error))
    }

    /// Dropping it would flush too, but would hide a full disk.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.write(Write::flush)
    }
}
