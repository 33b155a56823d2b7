//! Games or agents by name, in the order that they were added.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::error::Result;
use crate::wording::suggest;

#[derive(Debug, Clone)]
pub(super) struct Catalogue<T> {
    /// What messages call an entry.
    noun: &'static str,
    entries: IndexMap<String, T, FxBuildHasher>,
}

impl<T> Catalogue<T> {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, entries: IndexMap::default() }
    }

    /// Adds an entry, or replaces the one with this name.
    pub fn insert(&mut self, name: &str, entry: T) {
        self.entries.insert(name.to_owned(), entry);
    }

    pub fn remove(&mut self, name: &str) {
        self.entries.shift_remove(name);
    }

    pub fn get(&self, name: &str) -> Result<&T> {
        self.entries.get(name).ok_or_else(|| suggest::unknown(self.noun, name, self.names()))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.values()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.values_mut()
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.entries.get_mut(name)
    }

    /// Entries with equal keys keep their order.
    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.entries.sort_by_key(|_, entry| key(entry));
    }

    /// The names in one line, for a parameter's description.
    pub fn listed(&self) -> String {
        self.names().collect::<Vec<_>>().join(", ")
    }
}
