//! How numbers, tables and mistakes are put into words for a reader.

pub(crate) mod columns;
pub(crate) mod format;
pub(crate) mod markup;
pub(crate) mod suggest;
