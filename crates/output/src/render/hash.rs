//! A hash of a position, for scenery that looks random.

/// The same arguments always give the same number, so scenery needs no state.
pub fn position_hash(a: i32, b: i32, salt: u32) -> u32 {
    let mixed =
        (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b) ^ salt.wrapping_mul(0xc2b2_ae35);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 12
}
