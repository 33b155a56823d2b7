//! Kernel regression over the shots near one candidate. Different candidates are too far apart to
//! share anything.

use super::kernel;
use crate::shuffleboard::{Noise, Shot};

/// In standard deviations of the noise. Samples crowd round the best shots, so a bandwidth of 1 would
/// make those look safer than they are.
const BANDWIDTH: f64 = 1.75;

/// Each sample updates all of a family's arms, so this bounds its cost. Samples have no limit.
const MAX_ARMS: usize = 32;

/// From the candidate, in standard deviations of speed and aim.
pub(super) type Offset = [f64; 2];

/// A shot that can be selected and played.
struct Arm {
    offset: Offset,
    /// The number and the values of the family's samples, each weighted by its kernel with this shot.
    density: f64,
    weighted_values: f64,
}

impl Arm {
    fn new(offset: Offset) -> Self {
        Self { offset, density: 0.0, weighted_values: 0.0 }
    }

    fn record(&mut self, offset: Offset, value: f64) {
        let in_bandwidths = |offset: Offset| offset.map(|part| part * (1.0 / BANDWIDTH));
        let weight = kernel(in_bandwidths(self.offset), in_bandwidths(offset));
        self.density += weight;
        self.weighted_values += weight * value;
    }

    /// An upper confidence bound, or with a negative `width` a lower one.
    fn bound(&self, width: f64) -> f64 {
        if self.density == 0.0 {
            return f64::INFINITY.copysign(width);
        }
        (self.weighted_values + width * self.density.sqrt()) / self.density
    }
}

pub(super) struct Family {
    candidate: Shot,
    arms: Vec<Arm>,
    /// Offsets with their values, kept for as long as a new arm may need them.
    samples: Vec<(Offset, f64)>,
}

impl Family {
    pub fn new(candidate: Shot) -> Self {
        Self { candidate, arms: vec![Arm::new([0.0; 2])], samples: Vec::new() }
    }

    pub fn shot(&self, offset: Offset, noise: Noise) -> Shot {
        noise.shifted(self.candidate, offset)
    }

    pub fn is_untried(&self) -> bool {
        self.samples.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.arms.len() < MAX_ARMS
    }

    pub fn total_density(&self) -> f64 {
        self.arms.iter().map(|arm| arm.density).sum()
    }

    /// The highest confidence bound of this `width`, and the arm that has it.
    pub fn best(&self, width: f64) -> (f64, Offset) {
        let mut best = (f64::NEG_INFINITY, [0.0; 2]);
        for arm in &self.arms {
            let bound = arm.bound(width);
            if bound > best.0 {
                best = (bound, arm.offset);
            }
        }
        best
    }

    pub fn add_arm(&mut self, offset: Offset) {
        let mut arm = Arm::new(offset);
        for &(offset, value) in &self.samples {
            arm.record(offset, value);
        }
        self.arms.push(arm);
    }

    pub fn record(&mut self, offset: Offset, value: f64) {
        for arm in &mut self.arms {
            arm.record(offset, value);
        }
        if self.has_room() {
            self.samples.push((offset, value));
        }
    }
}
