//! Repeatable chance: the dice that scatter parts, and the noise that gives surfaces their grain.

use super::geometry::{Vector, ease, mix, vector};

fn scramble(number: u32) -> u32 {
    let number = (number ^ number >> 16).wrapping_mul(0x7feb_352d);
    let number = (number ^ number >> 15).wrapping_mul(0x846c_a68b);
    number ^ number >> 16
}

/// Each part has dice of its own, so one that is hidden changes no other.
#[derive(Clone, Copy, Debug)]
pub struct Dice(pub u32);

impl Dice {
    pub fn child(self, index: usize) -> Self {
        Self(scramble(self.0.wrapping_mul(31).wrapping_add(index as u32 + 1)))
    }

    /// A number from -1 to 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = scramble(self.0.wrapping_add(0x9e37_79b9));
        signed(self.0)
    }
}

fn signed(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// Smooth noise from -1 to 1 with one bump in each unit, and its slope.
pub fn noise(at: Vector) -> (f32, Vector) {
    // Far from zero, a cast rounds down, and is much quicker than `floor`.
    let at = at + vector(4096.0, 4096.0);
    let column = at.x.max(0.0) as u32;
    let row = at.y.max(0.0) as u32;
    let within = at - vector(column as f32, row as f32);
    let corner = |across: u32, down: u32| signed(scramble((column + across) ^ (row + down) << 16));
    let corners = [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)];
    let across = ease(within.x);
    let down = ease(within.y);
    let top = mix(corners[0], corners[1], across);
    let bottom = mix(corners[2], corners[3], across);
    let rise = mix(corners[1] - corners[0], corners[3] - corners[2], down);
    let slope = vector(rise * within.x * (1.0 - within.x), (bottom - top) * within.y * (1.0 - within.y));
    (mix(top, bottom, down), slope * 4.0)
}

/// Noise with finer noise upon it, down to what `pixels` in a unit can show.
pub fn layered_noise(at: Vector, pixels: f32) -> (f32, Vector) {
    let mut total = (0.0, Vector::default());
    for (frequency, weight) in [(1.0, 0.6), (2.7, 0.45), (7.1, 0.35)] {
        if pixels < 1.2 * frequency {
            break;
        }
        let (height, slope) = noise(at * frequency);
        total = (total.0 + height * weight, total.1 + slope * weight);
    }
    total
}
