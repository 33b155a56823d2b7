//! Estimates with 95% intervals, and tests of the differences between them. Every conclusion that
//! the program draws comes from here.
//!
//! It is a part of `plyground`, which has its public types. The rest may change in any release.
#![expect(missing_docs, reason = "only what `plyground` exports is an API")]

mod comparison;
mod contrast;
mod distributions;
mod domain;
pub mod dynamics;
mod effects;
mod estimate;
mod field;
mod goal;
mod observations;
mod paired_rates;
mod ratings;
mod replicates;
mod sample;
mod sequential;
mod spread;
mod stopping;
mod strengths;
#[cfg(test)]
mod tests;

pub use comparison::{Comparison, Verdict, holm};
pub use contrast::{Contrast, Method};
pub use domain::{Domain, Shape};
pub use effects::{Effect, Factor, Responses, main_effects};
pub use estimate::Estimate;
pub use field::Field;
pub use goal::Goal;
pub use observations::{Observations, Pool, UnitId};
pub use ratings::{HeadToHead, MIN_SEEDS, ratings};
pub use replicates::Replicates;
pub use sample::Sample;
pub use sequential::SequentialTest;
pub use spread::MIN_UNITS;
pub use stopping::checkpoints;
pub use strengths::{Strengths, Weights, interpolation, slope};
