//! Estimates with 95% intervals, and tests of the differences between them. Every conclusion that
//! the program draws comes from here.

mod comparison;
mod contrast;
mod distributions;
mod domain;
mod effects;
mod estimate;
mod field;
mod goal;
mod observations;
mod paired_rates;
mod ratings;
mod replicates;
mod sample;
mod spread;
mod stopping;
#[cfg(test)]
mod tests;

pub(crate) use comparison::{Comparison, Verdict, holm};
pub(crate) use contrast::{Contrast, Method};
pub(crate) use domain::{Domain, Shape};
pub(crate) use effects::{Effect, Factor, Responses, main_effects};
pub use estimate::Estimate;
pub(crate) use field::Field;
pub(crate) use goal::Goal;
pub(crate) use observations::{Observations, Pool, UnitId};
pub(crate) use ratings::{HeadToHead, MIN_SEEDS, ratings};
pub(crate) use replicates::Replicates;
pub(crate) use sample::Sample;
pub(crate) use spread::MIN_UNITS;
pub(crate) use stopping::checkpoints;
