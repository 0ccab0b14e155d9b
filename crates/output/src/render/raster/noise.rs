//! Noise for scenery. It has no state, so the same place always looks the same.

use std::sync::LazyLock;

use super::projection::{Place, nearest};
use crate::render::position_hash;

/// Smooth noise repeats after this many of its features.
const LATTICE: usize = 64;
/// After this many tiles, all noise repeats whose features are a power of two wide, up to 8 tiles.
pub const PERIOD: i32 = 8 * LATTICE as i32;

static NOISE: LazyLock<Noise> =
    LazyLock::new(|| Noise((0..LATTICE * LATTICE).map(|at| white_noise(at as i32, 0, 1)).collect()));

/// From 0 to 1.
#[inline]
pub fn white_noise(a: i32, b: i32, salt: u32) -> f32 {
    (position_hash(a, b, salt) & 0xffff) as f32 / 65_535.0
}

/// 0 at `from` and 1 at `to`, clamped beyond them.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) * (1.0 / (to - from))).clamp(0.0, 1.0)
}

/// Rounds off both ends of a value from 0 to 1.
#[inline]
pub fn eased(part: f32) -> f32 {
    part * part * (3.0 - 2.0 * part)
}

/// The nearest of a few levels, so that a slow change alters few cells.
#[inline]
pub fn stepped(value: f32, levels: f32) -> f32 {
    nearest(value * levels) as f32 / levels
}

/// Smooth noise.
pub struct Noise(Vec<f32>);

impl Noise {
    pub fn shared() -> &'static Self {
        &NOISE
    }

    /// From 0 to 1, with features one unit across.
    #[inline]
    pub fn at(&self, x: f32, y: f32) -> f32 {
        let lattice = &self.0[..LATTICE * LATTICE];
        let column = nearest(x - 0.5);
        let row = nearest(y - 0.5);
        let across = eased(x - column as f32);
        let down = eased(y - row as f32);
        let along = |row: i32| {
            let start = row as usize % LATTICE * LATTICE;
            let west = lattice[start + column as usize % LATTICE];
            west + (lattice[start + column.wrapping_add(1) as usize % LATTICE] - west) * across
        };
        let north = along(row);
        north + (along(row.wrapping_add(1)) - north) * down
    }
}

/// A run of random numbers that is the same for the same seed.
pub struct Scatter(u32);

impl Scatter {
    pub fn new(a: i32, b: i32, salt: u32) -> Self {
        Self(position_hash(a, b, salt))
    }

    /// From 0 to 1.
    #[inline]
    pub fn part(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        ((self.0 ^ self.0 >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65_536.0
    }

    #[inline]
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.part()
    }

    /// Up to this far from 0, either way.
    #[inline]
    pub fn within(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    pub fn offset(&mut self, across: f32, down: f32) -> Place {
        Place(self.within(across), self.within(down))
    }

    /// Evenly over a disc.
    pub fn in_disc(&mut self, radius: f32) -> Place {
        Place::heading(self.within(std::f32::consts::PI)) * (radius * self.part().sqrt())
    }

    pub fn chance(&mut self, part: f32) -> bool {
        self.part() < part
    }
}
