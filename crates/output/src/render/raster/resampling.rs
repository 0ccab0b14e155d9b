//! Copies one bitmap into another at a different size.

use super::bitmap::{Bitmap, Pixel};
use super::projection::Place;

/// The part of a bitmap that is copied. Its whole width and its whole height are both 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Crop {
    pub middle: Place,
    pub size: f32,
}

impl Crop {
    pub const WHOLE: Self = Self { middle: Place(0.5, 0.5), size: 1.0 };
}

/// Two neighbours along one direction, and the share of the second out of 256.
type Between = (usize, usize, u64);

impl Bitmap {
    /// The size in square pixels of a picture that has the detail for this one.
    pub(super) fn size_in_pixels(&self) -> (i32, i32) {
        (self.width, if self.scale().is_blocks() { 2 * self.height } else { self.height })
    }

    pub(super) fn fill_from(&mut self, source: &Self, crop: Crop) {
        if crop == Crop::WHOLE && (self.width, self.height) == (source.width, source.height) {
            return self.dots.copy_from_slice(&source.dots);
        }
        let width = self.width as usize;
        source.resample(crop, (self.width, self.height), |x, y, dot| self.dots[y as usize * width + x as usize] = dot);
    }

    /// Gives `put` each dot of a copy that has this size.
    #[inline]
    pub(super) fn resample(&self, crop: Crop, (width, height): (i32, i32), mut put: impl FnMut(i32, i32, Pixel)) {
        let columns = neighbours(crop.middle.0, crop.size, self.width, width);
        let row = |y: usize| &self.dots[y * self.width as usize..][..self.width as usize];
        let mut mixed = Vec::new();
        for ((above, below, share), y) in neighbours(crop.middle.1, crop.size, self.height, height).into_iter().zip(0..)
        {
            mixed.clear();
            mixed
                .extend(row(above).iter().zip(row(below)).map(|(&above, &below)| mix(wide(above), wide(below), share)));
            for (&(left, right, share), x) in columns.iter().zip(0..) {
                let word = mix(mixed[left], mixed[right], share);
                put(x, y, [word as u8, (word >> 16) as u8, (word >> 32) as u8, 0]);
            }
        }
    }
}

fn neighbours(middle: f32, size: f32, source: i32, copy: i32) -> Vec<Between> {
    let last = (source - 1) as usize;
    let between = |dot: i32| {
        let part = middle + size * ((dot as f32 + 0.5) / copy as f32 - 0.5);
        let at = (part * source as f32 - 0.5).clamp(0.0, last as f32);
        (at as usize, (at as usize + 1).min(last), (256.0 * at.fract()) as u64)
    };
    (0..copy).map(between).collect()
}

/// Gives each channel sixteen bits of one word, so that all three are mixed at once.
#[inline]
fn wide([red, green, blue, _]: Pixel) -> u64 {
    u64::from(red) | u64::from(green) << 16 | u64::from(blue) << 32
}

#[inline]
fn mix(first: u64, second: u64, share: u64) -> u64 {
    (first * (256 - share) + second * share) >> 8 & 0x00ff_00ff_00ff
}
