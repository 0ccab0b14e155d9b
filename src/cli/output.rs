//! Where results go: a file, or standard output for `-`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::Failure;

/// Whether a FILE argument means standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(Failure::stdout)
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
