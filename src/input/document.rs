//! A TOML or JSON file as one tree, with the line that each key stood on.

use std::collections::HashMap;

use super::tree::Table;

#[derive(Debug, Default)]
pub(crate) struct Document {
    pub root: Table,
    /// The line of each dotted key.
    pub lines: HashMap<String, usize>,
}
