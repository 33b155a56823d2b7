//! Parameters as trees of values, and the files that they name.

#[cfg_attr(not(feature = "files"), path = "no_disk.rs")]
pub mod disk;
mod file;
mod inputs;
pub mod text;
pub mod tree;
pub mod typed;

pub use file::{Collected, InputFile};
pub use inputs::{Files, Inputs, Origin, ParamUse, Parsed};
