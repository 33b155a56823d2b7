//! Who takes part in a tournament.

use smol_str::SmolStr;

/// Someone who takes part in a tournament.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entrant {
    name: SmolStr,
    id: u64,
    kind: SmolStr,
}

impl Entrant {
    /// Names may repeat within a tournament, and ids must not.
    pub fn new(name: &str, id: u64, kind: &str) -> Self {
        Self { name: name.into(), id, kind: kind.into() }
    }

    /// What people know it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What other players know it by.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// How it plays.
    pub fn kind(&self) -> &str {
        &self.kind
    }
}
