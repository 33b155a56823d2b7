//! How to make each agent that the platformer knows by name.

use std::sync::Arc;

use super::{Action, Platformer};
use crate::error::Result;
use crate::model::{Agent, Seed};
use crate::search::{DEFAULT_BUDGET, Kind, Settings};

type AnyAgent = Box<dyn for<'w> Agent<Platformer<'w>> + Send>;

#[derive(Clone)]
pub(super) enum Maker {
    BuiltIn(Kind),
    Added { make: Arc<dyn Fn(Settings, Seed) -> AnyAgent + Send + Sync>, is_deterministic: bool },
}

impl Maker {
    pub fn check(&self, settings: Settings) -> Result<()> {
        match self {
            Self::BuiltIn(kind) => kind.check::<Platformer>(settings.horizon, Action::ALL.len()),
            Self::Added { .. } => Ok(()),
        }
    }

    pub fn default_budget(&self) -> u64 {
        if let Self::BuiltIn(kind) = self { kind.default_budget() } else { DEFAULT_BUDGET }
    }

    pub fn is_deterministic(&self) -> bool {
        match self {
            Self::BuiltIn(kind) => kind.is_deterministic(),
            Self::Added { is_deterministic, .. } => *is_deterministic,
        }
    }

    pub fn make<'w>(&self, settings: Settings, seed: Seed) -> Box<dyn Agent<Platformer<'w>> + Send + 'w> {
        match self {
            Self::BuiltIn(kind) => kind.build(settings, seed),
            Self::Added { make, .. } => make(settings, seed),
        }
    }
}
