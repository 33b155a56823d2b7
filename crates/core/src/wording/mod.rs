//! How numbers and mistakes are put into words for a reader.

pub mod format;
pub mod suggest;
