//! Turns frames into GIF patches. A patch holds only the pixels that changed since the previous frame.

use std::borrow::Cow;

use super::gif_colours::ColourTable;
use super::screenshot::Pixel;

/// The transparent index in every patch's colour table.
const TRANSPARENT: u8 = 0;

/// Keeps what the GIF shows, to compare the next frame with.
pub struct FrameDiff {
    width: usize,
    /// How far a dark colour may be wrong, if that makes a run of one colour longer. A pale one may be more so.
    tolerance: u8,
    shown: Vec<Option<Pixel>>,
}

impl FrameDiff {
    pub fn new(width: usize, tolerance: u8) -> Self {
        Self { width, tolerance, shown: Vec::new() }
    }

    /// The compressed patch from the previous frame to this one, or `None` if they look alike.
    pub fn patch(&mut self, frame: &[Pixel]) -> Option<gif::Frame<'static>> {
        let changes = self.changes(frame);
        let rows = || changes.chunks_exact(self.width);
        let top = rows().position(|row| row.iter().any(Option::is_some))?;
        let bottom = rows().rposition(|row| row.iter().any(Option::is_some))?;
        let left = rows().filter_map(|row| row.iter().position(Option::is_some)).min()?;
        let right = rows().filter_map(|row| row.iter().rposition(Option::is_some)).max()?;
        let pixels = rows().take(bottom + 1).skip(top).flat_map(|row| &row[left..=right]);
        let runs = runs(pixels);
        let colours = ColourTable::of(runs.iter().filter_map(|&(colour, length)| Some((colour?, length))));
        let mut indices = Vec::new();
        for (colour, length) in runs {
            indices.resize(indices.len() + length, colour.map_or(TRANSPARENT, |colour| colours.index_of(colour)));
        }
        let mut patch = gif::Frame {
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            transparent: Some(TRANSPARENT),
            palette: Some(colours.table.concat()),
            buffer: Cow::Owned(indices),
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        };
        patch.make_lzw_pre_encoded();
        Some(patch)
    }

    /// The new colour of each pixel that needs one.
    fn changes(&mut self, frame: &[Pixel]) -> Vec<Option<Pixel>> {
        self.shown.resize(frame.len(), None);
        let tolerance = self.tolerance;
        let mut run = None;
        let change = |(shown, &wanted): (&mut Option<Pixel>, &Pixel)| {
            let fits = |colour: Option<Pixel>| colour.is_some_and(|colour| is_near(colour, wanted, tolerance));
            if !fits(run) {
                run = (!fits(*shown)).then_some(wanted);
            }
            *shown = run.or(*shown);
            run
        };
        self.shown.iter_mut().zip(frame).map(change).collect()
    }
}

fn is_near(colour: Pixel, wanted: Pixel, tolerance: u8) -> bool {
    let brightness = u16::from(wanted[0].max(wanted[1]).max(wanted[2]));
    let allowed = tolerance + (u16::from(tolerance) * brightness / 80) as u8;
    colour[0].abs_diff(wanted[0]).max(colour[1].abs_diff(wanted[1])).max(colour[2].abs_diff(wanted[2])) <= allowed
}

/// Each stretch of equal pixels, with its length.
fn runs<'a>(pixels: impl Iterator<Item = &'a Option<Pixel>>) -> Vec<(Option<Pixel>, usize)> {
    let mut runs = Vec::new();
    for &pixel in pixels {
        match runs.last_mut() {
            Some((colour, length)) if *colour == pixel => *length += 1,
            _ => runs.push((pixel, 1)),
        }
    }
    runs
}
