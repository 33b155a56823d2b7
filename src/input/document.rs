//! A TOML or JSON file as one tree, with the line that each key stood on.

use std::collections::HashMap;

use plyground_core::input::tree::Table;

/// Where each line of a text starts.
pub(super) struct LineIndex(Vec<usize>);

impl LineIndex {
    pub fn of(text: &str) -> Self {
        Self([0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    /// Counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Document {
    pub root: Table,
    /// The line of each dotted key.
    pub lines: HashMap<String, usize>,
}

/// For a tree that comes from no text, and so has no line numbers.
impl From<Table> for Document {
    fn from(root: Table) -> Self {
        Self { root, lines: HashMap::new() }
    }
}

/// The tables of a top-level list have keys of their own, such as `sweep[2].d`.
pub(super) fn entry_path(list: &str, number: usize) -> Option<String> {
    (!list.is_empty() && !list.contains(['.', '['])).then(|| format!("{list}[{number}]"))
}
