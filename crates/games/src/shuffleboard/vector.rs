//! Points and velocities on the table.

use std::ops::{Add, Mul, Sub};

/// A position in metres, or a velocity in metres a second.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Vector {
    /// To the right of the centre line.
    pub x: f64,
    /// Up the table from the shooter's end.
    pub y: f64,
}

impl Vector {
    pub(super) const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector with these parts.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The scalar product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// A distance, or a speed.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The product as complex numbers `x + iy`: a turn and a stretch.
    #[inline]
    pub(super) fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x - self.y * other.y, self.x * other.y + self.y * other.x)
    }

    /// The inverse as a complex number.
    #[inline]
    pub(super) fn inverse(self) -> Self {
        Self::new(self.x, -self.y) * (1.0 / self.dot(self))
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
