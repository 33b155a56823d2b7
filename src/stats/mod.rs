//! Estimates with 95% intervals.

#[cfg(test)]
mod coverage;
mod estimate;
mod paired;
mod ratings;
mod sample;

pub use estimate::Estimate;
pub(crate) use paired::{Paired, Verdict};
pub(crate) use ratings::{Meeting, ratings};
pub(crate) use sample::Sample;
