//! Randomness that depends on the place alone, so that art stays put from frame to frame.

/// From 0 to 1.
#[inline]
pub fn at(seed: u32, column: u32, row: u32) -> f32 {
    let mixed =
        (seed ^ column.wrapping_mul(0x9e37_79b1) ^ row.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 15).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}

/// From −1 to 1, blended between whole places. Neither coordinate may be negative.
#[inline]
pub fn smooth(seed: u32, x: f32, y: f32) -> f32 {
    let (column, row) = (x as u32, y as u32);
    let corner = |right: u32, down: u32| 2.0 * at(seed, column + right, row + down) - 1.0;
    let (across, along) = (x - column as f32, y - row as f32);
    blend(blend(corner(0, 0), corner(1, 0), across), blend(corner(0, 1), corner(1, 1), across), along)
}

/// The smoothstep with which [`smooth`] goes from one whole place to the next.
#[inline]
pub fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}
