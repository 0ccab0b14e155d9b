//! Exports a session's sound as a WAV file. The length is known in advance, so the output can be a pipe.

use std::io::{self, Write};

use super::{Export, ExportError};
use crate::sound::{BLOCK, BLOCKS_A_TICK, Mixer, Order, RATE, SoundMoment, to_pcm};

const BYTES_A_SAMPLE: u32 = 4;
/// The number of header bytes after the file size field.
const HEADER: u32 = 36;

pub fn write(export: &Export, out: &mut dyn Write) -> Result<(), ExportError> {
    let size = export.length().0.checked_mul((BLOCKS_A_TICK * BLOCK) as u32 * BYTES_A_SAMPLE);
    let too_long = || io::Error::other("a WAV file holds six hours at most; export a part with --from and --to");
    out.write_all(&header(size.filter(|&size| size <= u32::MAX - HEADER).ok_or_else(too_long)?))?;
    let (mut replay, mut mixer, mut bytes) = (export.replay()?, Mixer::new(100), Vec::new());
    for (done, tick) in (0..).zip(export.ticks.clone()) {
        replay.seek(tick)?;
        mixer.obey(&Order::Hear(SoundMoment::of(&replay.view())));
        if tick + 1 == export.ticks.end {
            // The fade ends within this tick, and prevents a click at the end of the file.
            mixer.obey(&Order::Hush);
        }
        bytes.clear();
        (0..BLOCKS_A_TICK).for_each(|_| to_pcm(&mixer.next_block(), &mut bytes));
        out.write_all(&bytes)?;
        (export.progress)(done);
    }
    Ok(())
}

fn header(size: u32) -> Vec<u8> {
    let (long, short) = (u32::to_le_bytes, u16::to_le_bytes);
    let (pcm, channels, bits) = (short(1), short(2), short(16));
    let rates = [long(RATE), long(RATE * BYTES_A_SAMPLE)].concat();
    let format = [&pcm[..], &channels, &rates, &short(BYTES_A_SAMPLE as u16), &bits].concat();
    [&b"RIFF"[..], &long(HEADER + size), b"WAVEfmt ", &long(format.len() as u32), &format, b"data", &long(size)]
        .concat()
}
