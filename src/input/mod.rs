//! Reading what users write.

pub(crate) mod document;
pub(crate) mod flags;
mod inputs;
pub(crate) mod json;
pub(crate) mod lines;
pub(crate) mod listing;
pub(crate) mod square;
pub(crate) mod syntax;
pub(crate) mod text;
mod toml;
pub(crate) mod tree;
pub(crate) mod typed;

pub use inputs::Inputs;
pub(crate) use inputs::{BUILT_IN, Files, Origin, ParamUse, Parsed};
pub(crate) use listing::{Collected, InputFile};
