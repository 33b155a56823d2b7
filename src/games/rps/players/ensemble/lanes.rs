//! Forecasts in fours, so that the compiler can use vector instructions.
//!
//! The order of every sum is written out, which keeps results identical on all platforms.

use std::array;
use std::ops::{Add, Div, Mul, Sub};

pub(super) const LANES: usize = 4;

/// Numbers that all go through the same arithmetic.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline]
    pub fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline]
    pub fn map(self, function: impl Fn(f32) -> f32) -> Self {
        Self(array::from_fn(|lane| function(self.0[lane])))
    }

    #[inline]
    fn zip(self, other: Self, function: impl Fn(f32, f32) -> f32) -> Self {
        Self(array::from_fn(|lane| function(self.0[lane], other.0[lane])))
    }

    /// Unlike `f32::max` this is one instruction, and leaves no choice between the two zeros.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    #[inline]
    pub fn sum(self) -> f32 {
        let [a, b, c, d] = self.0;
        (a + b) + (c + d)
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32::$method)
            }
        }

        impl $operator<f32> for Lanes {
            type Output = Self;

            #[inline]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )*};
}

lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

/// For each gesture, how strongly each of four forecasts expects it. A forecast sums to zero.
pub(super) type Forecasts = [Lanes; 3];

/// A number for each of four forecasts, taken as it is and rotated by one and by two gestures.
/// The rotations stand for an opponent who sees the forecast coming, or sees that coming too.
pub(super) type Rotations = [Lanes; 3];

#[inline]
pub(super) fn centred([rock, paper, scissors]: [Lanes; 3]) -> Forecasts {
    let mean = (rock + paper + scissors) * (1.0 / 3.0);
    [rock - mean, paper - mean, scissors - mean]
}

/// Forecasts that stake everything on the gestures with the highest number.
#[inline]
pub(super) fn leaders([rock, paper, scissors]: [Lanes; 3]) -> Forecasts {
    let highest = rock.max(paper).max(scissors);
    let mark = |lanes: Lanes| lanes.zip(highest, |value, highest| if value >= highest { 1.0 } else { 0.0 });
    centred([mark(rock), mark(paper), mark(scissors)])
}

/// A weighted sum of forecasts in all their rotations. Scissors follows from the other two.
#[derive(Default)]
pub(super) struct Blend {
    rock: Lanes,
    paper: Lanes,
}

impl Blend {
    #[inline]
    pub fn include(&mut self, &[rock, paper, scissors]: &Forecasts, &[plain, once, twice]: &Rotations) {
        self.rock = self.rock + (plain * rock + once * scissors + twice * paper);
        self.paper = self.paper + (plain * paper + once * rock + twice * scissors);
    }

    pub fn total(&self) -> [f32; 3] {
        let (rock, paper) = (self.rock.sum(), self.paper.sum());
        [rock, paper, -rock - paper]
    }
}

/// How well each rotation of the forecasts agrees with `target`: the adjoint of a blend.
#[inline]
pub(super) fn agreement(&[rock, paper, scissors]: &Forecasts, target: [f32; 3]) -> Rotations {
    [
        rock * target[0] + paper * target[1] + scissors * target[2],
        scissors * target[0] + rock * target[1] + paper * target[2],
        paper * target[0] + scissors * target[1] + rock * target[2],
    ]
}
