//! Exports a session as an animated GIF that plays at the game's speed.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use woodlands_core::grid::Ticks;
use woodlands_party::profile::Picture;

use super::gif_frame_diff::FrameDiff;
use super::{Export, ExportError};

/// How long the last frame stays, so that the end can be seen before the loop begins again.
const LAST_FRAME_HOLD: Ticks = Ticks(2 * Ticks::PER_SECOND);
/// The image has so many shades that it would hardly compress if they were all kept.
const IMAGE_TOLERANCE: u8 = 4;

pub fn write(export: &Export, out: &mut dyn Write) -> Result<(), ExportError> {
    let mut encoder = Encoder::new(out, export.pixels.width, export.pixels.height, &[]).map_err(into_io)?;
    encoder.set_repeat(Repeat::Infinite).map_err(into_io)?;
    let tolerance = if export.picture == Picture::Image { IMAGE_TOLERANCE } else { 0 };
    let mut diff = FrameDiff::new(export.pixels.width.into(), tolerance);
    // A patch is written when the next one arrives, because only then is its delay known.
    let mut waiting = None;
    export.render_pixels(|time, frame| match diff.patch(frame).and_then(|patch| waiting.replace((patch, time))) {
        Some((patch, since)) => show(&mut encoder, patch, since, time),
        None => Ok(()),
    })?;
    if let Some((patch, since)) = waiting {
        show(&mut encoder, patch, since, export.running_time()? + LAST_FRAME_HOLD)?;
    }
    encoder.into_inner().map_err(into_io)?;
    Ok(())
}

fn show(encoder: &mut Encoder<&mut dyn Write>, mut patch: Frame, since: Ticks, until: Ticks) -> io::Result<()> {
    // Both ends are rounded, rather than the gap, so that the errors never add up.
    let hundredths = |time: Ticks| u64::from(time.0) * 100 / u64::from(Ticks::PER_SECOND);
    let mut left = hundredths(until) - hundredths(since);
    // A GIF frame lasts eleven minutes at most, so a longer pause repeats the frame.
    while left > 0 {
        patch.delay = u16::try_from(left).unwrap_or(u16::MAX / 2);
        left -= u64::from(patch.delay);
        encoder.write_lzw_pre_encoded_frame(&patch).map_err(into_io)?;
    }
    Ok(())
}

fn into_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
