//! The value of each axis in one cell. Cells share their values, since a sweep may have a million.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Index;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use plyground_core::input::tree::Table;

/// An axis, and one of its values.
type Coordinate = Arc<(String, Value)>;

/// It reads and writes as a table. The order of its axes does not count when two are compared.
#[derive(Debug, Clone, Eq)]
pub(crate) struct Coordinates(Box<[Coordinate]>);

impl Coordinates {
    pub fn to_table(&self) -> Table {
        self.0.iter().map(|coordinate| (**coordinate).clone()).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.iter().map(|coordinate| (&coordinate.0, &coordinate.1))
    }

    pub fn get(&self, axis: &str) -> Option<&Value> {
        self.iter().find(|(own, _)| *own == axis).map(|(_, value)| value)
    }
}

impl Index<&str> for Coordinates {
    type Output = Value;

    fn index(&self, axis: &str) -> &Value {
        self.get(axis).unwrap_or(&Value::Null)
    }
}

impl From<Table> for Coordinates {
    fn from(table: Table) -> Self {
        Self(table.into_iter().map(Arc::new).collect())
    }
}

impl PartialEq for Coordinates {
    fn eq(&self, other: &Self) -> bool {
        let has_same_order = || self.0 == other.0;
        let has_same_values = || self.iter().all(|(axis, value)| other.get(axis) == Some(value));
        self.0.len() == other.0.len() && (has_same_order() || has_same_values())
    }
}

impl Hash for Coordinates {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Fx hashes are close to linear, so a plain sum of them would often collide.
        let mixed =
            |coordinate| xxhash_rust::xxh3::xxh3_64(&FxBuildHasher.hash_one(coordinate).to_le_bytes());
        hasher.write_u64(self.0.iter().map(mixed).fold(0, u64::wrapping_add));
    }
}

impl Serialize for Coordinates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Coordinates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Table::deserialize(deserializer).map(Self::from)
    }
}

/// Gives cells that have the same value on an axis one copy of it.
#[derive(Default)]
pub(super) struct Interner(FxHashSet<Coordinate>);

impl Interner {
    pub fn coordinates(&mut self, table: Table) -> Coordinates {
        let shared = |coordinate: (String, Value)| {
            self.0.get(&coordinate).cloned().unwrap_or_else(|| {
                let new = Arc::new(coordinate);
                self.0.insert(Arc::clone(&new));
                new
            })
        };
        Coordinates(table.into_iter().map(shared).collect())
    }
}
