//! Reading what users write.

pub(crate) mod document;
mod inputs;
pub(crate) mod lines;
pub(crate) mod text;
pub(crate) mod tree;
pub(crate) mod typed;

pub use inputs::Inputs;
pub(crate) use inputs::{BUILT_IN, Files, InputFile, Origin, Parsed};
