//! Reading what users write.

pub(crate) mod document;
pub(crate) mod flags;
pub(crate) mod json;
pub(crate) mod lines;
pub(crate) mod square;
pub(crate) mod syntax;
mod toml;
