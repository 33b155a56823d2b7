//! Estimates with 95% intervals, and tests of the differences between them. Every conclusion that
//! the program draws comes from here.

mod bootstrap;
mod comparison;
mod contrast;
mod distributions;
mod domain;
mod effects;
mod estimate;
mod goal;
mod observations;
mod proportions;
mod ratings;
#[cfg(test)]
mod reference_values;
mod sample;
#[cfg(test)]
mod simulations;
mod stopping;

pub(crate) use bootstrap::{bonferroni_margin, resample};
pub(crate) use comparison::{Comparison, Verdict, holm};
pub(crate) use contrast::{Contrast, Method};
pub(crate) use domain::Domain;
pub(crate) use effects::{Effect, Factor, main_effects};
pub use estimate::Estimate;
pub(crate) use goal::Goal;
pub(crate) use observations::{Observations, Pool, UnitId};
pub(crate) use ratings::{HeadToHead, ratings};
pub(crate) use sample::Sample;
pub(crate) use stopping::checkpoints;
