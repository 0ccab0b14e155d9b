//! Samples, and the units that recipes are written in.

use woodlands_core::grid::{Dice, Ticks};

/// Samples a second.
pub const SAMPLE_RATE: u32 = 48_000;
/// How many samples are made at once. Pitches and filters move once a block, and gains glide across it.
pub const BLOCK: usize = 64;
pub const BLOCKS_PER_TICK: usize = (SAMPLE_RATE / Ticks::PER_SECOND) as usize / BLOCK;
pub const BLOCK_SECONDS: f32 = BLOCK as f32 / SAMPLE_RATE as f32;

pub type Mono = [f32; BLOCK];
/// Left, then right.
pub type Stereo = [[f32; 2]; BLOCK];

/// Appends a block as 16-bit little-endian samples.
pub fn to_pcm(samples: &[[f32; 2]], bytes: &mut Vec<u8>) {
    for sample in samples.as_flattened() {
        bytes.extend_from_slice(&((sample * f32::from(i16::MAX)) as i16).to_le_bytes());
    }
}

pub fn decibels(level: f32) -> f32 {
    libm::exp2f(level / 6.0206)
}

pub fn semitones(count: f32) -> f32 {
    libm::exp2f(count / 12.0)
}

pub fn lerp(from: f32, to: f32, part: f32) -> f32 {
    from + (to - from) * part
}

/// From 0 to 1, with zero slope at both ends.
pub fn smoothstep(part: f32) -> f32 {
    let part = part.clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// The sine of a positive number of turns, to within a ten-thousandth.
#[inline]
pub fn sine(turns: f32) -> f32 {
    let x = 1.0 - 2.0 * (turns - (turns as i32) as f32);
    let square = x * x;
    x * (1.0 - square) * (3.141_52 + square * (-2.024_78 + square * (0.517_49 - square * 0.063_69)))
}

/// From -1 to 1.
#[inline]
pub fn random(dice: &mut Dice) -> f32 {
    dice.below(1 << 16) as i32 as f32 / 32768.0 - 1.0
}

/// A block of `random`. The wind needs noise all the time, so for speed each roll gives two samples.
pub fn noise(dice: &mut Dice) -> Mono {
    let mut block = [0.0; BLOCK];
    for pair in block.as_chunks_mut::<2>().0 {
        let roll = dice.below(1 << 30) as i32;
        *pair = [(roll >> 15) as f32 / 16384.0 - 1.0, (roll & 0x7fff) as f32 / 16384.0 - 1.0];
    }
    block
}

pub fn random_in(dice: &mut Dice, (least, most): (f32, f32)) -> f32 {
    lerp(least, most, random(dice) / 2.0 + 0.5)
}
