//! Estimates with 95% intervals.

mod estimate;
mod sample;

pub use estimate::Estimate;
pub(crate) use sample::Sample;
