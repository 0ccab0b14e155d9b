//! Exports a session to files that other programs read. Each format is written while the session replays, so
//! memory use does not grow with its length.

mod cast;
mod font;
mod format;
mod frames;
mod gif_colours;
mod gif_file;
mod gif_frame_diff;
mod jsonl;
mod png;
mod screenshot;
#[cfg(test)]
mod tests;
mod video;
mod wav;

use std::io::Write;

pub use format::Format;
pub use frames::{Export, ExportError};

impl Export<'_> {
    pub fn write(&self, out: &mut dyn Write) -> Result<(), ExportError> {
        match self.format {
            Format::Cast => cast::write(self, out),
            Format::Gif => gif_file::write(self, out),
            Format::Jsonl => jsonl::write(self, out),
            Format::Mp4 | Format::Webm => video::write(self, out),
            Format::Png => png::write(self, out),
            Format::Ron => Ok(write!(out, "{}", self.session.setup()?.level.plan())?),
            Format::Wav => wav::write(self, out),
        }
    }
}
