//! Exports a session to files that other programs read. Each format is written while the session replays, so
//! memory use does not grow with its length.

mod animation;
mod cast;
mod events;
mod film;
mod font;
mod raster;
mod wave;

use std::io::Write;

pub use film::{Export, ExportError, Format};

impl Export<'_> {
    pub fn write(&self, out: &mut dyn Write) -> Result<(), ExportError> {
        match self.format {
            Format::Cast => cast::write(self, out),
            Format::Gif => animation::write(self, out),
            Format::Jsonl => events::write(self, out),
            Format::Wav => wave::write(self, out),
        }
    }
}
