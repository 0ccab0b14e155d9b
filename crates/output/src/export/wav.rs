//! Exports a session's sound as a WAV file. The length is known in advance, so the output can be a pipe.

use std::io::{self, Write};

use super::{Export, ExportError};
use crate::audio::{BLOCK, BLOCKS_PER_TICK, CueFrame, Mixer, MixerCommand, SAMPLE_RATE, to_pcm};

const BYTES_PER_SAMPLE: u32 = 4;
/// The number of header bytes after the file size field.
const HEADER: u32 = 36;

pub fn write(export: &Export, out: &mut dyn Write) -> Result<(), ExportError> {
    let running_time = export.running_time()?;
    let size = running_time.0.checked_mul((BLOCKS_PER_TICK * BLOCK) as u32 * BYTES_PER_SAMPLE);
    let too_long = || io::Error::other("a WAV file holds six hours at most; export a part with --from and --to");
    out.write_all(&header(size.filter(|&size| size <= u32::MAX - HEADER).ok_or_else(too_long)?))?;
    let mut replay = export.replay()?;
    let mut mixer = Mixer::new(100);
    let mut bytes = Vec::new();
    let ticks = export.clips.iter().flat_map(|clip| clip.clone().map(|tick| (tick, tick + 1 == clip.end)));
    for (done, (tick, ends_clip)) in (0..).zip(ticks) {
        replay.seek(tick)?;
        mixer.apply(&MixerCommand::Cues(CueFrame::of(&replay.view())));
        if ends_clip {
            // The fade ends within this tick, and prevents a click at the cut.
            mixer.apply(&MixerCommand::Silence);
        }
        bytes.clear();
        to_pcm(&mixer.next_ticks(1), &mut bytes);
        out.write_all(&bytes)?;
        export.report(done)?;
    }
    // A video's close-up is silent.
    bytes.fill(0);
    (export.length().0..running_time.0).try_for_each(|_| out.write_all(&bytes))?;
    Ok(())
}

fn header(size: u32) -> Vec<u8> {
    let long = u32::to_le_bytes;
    let short = u16::to_le_bytes;
    let pcm = short(1);
    let channels = short(2);
    let bits = short(16);
    let rates = [long(SAMPLE_RATE), long(SAMPLE_RATE * BYTES_PER_SAMPLE)].concat();
    let format = [&pcm[..], &channels, &rates, &short(BYTES_PER_SAMPLE as u16), &bits].concat();
    [&b"RIFF"[..], &long(HEADER + size), b"WAVEfmt ", &long(format.len() as u32), &format, b"data", &long(size)]
        .concat()
}
