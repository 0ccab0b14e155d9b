//! Noise functions for scenery. They have no state, so the same place always looks the same.

use crate::render::position_hash;

/// From 0 to 1.
pub fn white_noise(a: i32, b: i32, salt: u32) -> f32 {
    (position_hash(a, b, salt) & 0xffff) as f32 / 65_535.0
}

/// Smooth noise from 0 to 1, with features about `size` across.
pub fn value_noise((x, y): (i32, i32), size: (i32, i32), salt: u32) -> f32 {
    let col = x.div_euclid(size.0);
    let row = y.div_euclid(size.1);
    let part = |at: i32, size: i32| (at.rem_euclid(size) as f32 + 0.5) / size as f32;
    bilinear(part(x, size.0), part(y, size.1), |across, down| white_noise(col + across, row + down, salt))
}

/// The value at a place in a square, from those at its corners.
pub fn bilinear(across: f32, down: f32, corner: impl Fn(i32, i32) -> f32) -> f32 {
    let along = |row| corner(0, row) * (1.0 - across) + corner(1, row) * across;
    along(0) * (1.0 - down) + along(1) * down
}

/// 0 at `from` and 1 at `to`, clamped beyond them.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
