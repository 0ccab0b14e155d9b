//! Exports one frame as a PNG. The `png` crate would add a second deflate library to the build.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::screenshot::Pixel;
use super::{Export, ExportError};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Eight bits each of red, green and blue, with the usual compression and filters, and not interlaced.
const RGB: [u8; 5] = [8, 2, 0, 0, 0];
/// The filter that stores each pixel's difference from the one on its left.
const SUB_FILTER: u8 = 1;

/// Writes the first tick.
pub fn write(export: &Export, out: &mut dyn Write) -> Result<(), ExportError> {
    let first = export.clips.first().map(|clip| clip.start..clip.start + 1);
    let size = [export.pixels.width, export.pixels.height].map(|length| u32::from(length).to_be_bytes());
    Export { clips: first.as_slice(), ..*export }.render_pixels(|_, pixels| {
        out.write_all(SIGNATURE)?;
        write_chunk(out, *b"IHDR", &[size.as_flattened(), &RGB].concat())?;
        write_chunk(out, *b"IDAT", &compressed(pixels, export.pixels.width.into())?)?;
        write_chunk(out, *b"IEND", &[])
    })
}

fn compressed(pixels: &[Pixel], width: usize) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    for row in pixels.chunks_exact(width).map(<[Pixel]>::as_flattened) {
        let on_the_left = [0; 3].iter().chain(row);
        let differences = row.iter().zip(on_the_left).map(|(value, left)| value.wrapping_sub(*left));
        encoder.write_all(&[SUB_FILTER].into_iter().chain(differences).collect::<Vec<u8>>())?;
    }
    encoder.finish()
}

fn write_chunk(out: &mut dyn Write, name: [u8; 4], data: &[u8]) -> io::Result<()> {
    let named = [&name, data].concat();
    out.write_all(&(data.len() as u32).to_be_bytes())?;
    out.write_all(&named)?;
    out.write_all(&crc32fast::hash(&named).to_be_bytes())
}
