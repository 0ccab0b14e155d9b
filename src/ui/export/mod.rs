//! Exports a session to files that other programs read. Each format is written while the session replays, so
//! memory use does not grow with its length.

mod cast;
mod font;
mod frames;
mod gif_file;
mod gif_frame_diff;
mod jsonl;
mod wav;

use std::io::Write;

pub use frames::{Export, ExportError, Format};

impl Export<'_> {
    pub fn write(&self, out: &mut dyn Write) -> Result<(), ExportError> {
        match self.format {
            Format::Cast => cast::write(self, out),
            Format::Gif => gif_file::write(self, out),
            Format::Jsonl => jsonl::write(self, out),
            Format::Ron => Ok(write!(out, "{}", self.session.setup()?.level.plan())?),
            Format::Wav => wav::write(self, out),
        }
    }
}
