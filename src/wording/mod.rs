//! How tables, markup and commands are written for a reader.

pub(crate) mod columns;
pub(crate) mod markup;
pub(crate) mod shell;
