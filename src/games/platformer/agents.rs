//! The agents that the platformer knows by name.

use super::{Action, Platformer};
use crate::error::Result;
use crate::game::{Catalogue, Maker};
use crate::model::Agent;
use crate::search::{AnySearch, DEFAULT_BUDGET, Kind, Settings};

/// An agent that can play in any world.
pub(super) type AnyAgent = dyn for<'w> Agent<Platformer<'w>> + Send;

#[derive(Clone)]
pub(super) struct Listing {
    pub maker: Maker<Settings, AnyAgent>,
    /// Unless a user added it.
    pub kind: Option<Kind>,
}

pub(super) fn built_in() -> Catalogue<Listing> {
    let listing = |kind: Kind| {
        let mut maker = Maker::<_, AnyAgent>::seeded(move |settings, seed| {
            Box::new(AnySearch::new(kind, settings, seed))
        });
        maker.is_deterministic = kind.is_deterministic();
        (kind.name(), Listing { maker, kind: Some(kind) })
    };
    Catalogue::new("agent", Kind::ALL.map(listing))
}

impl Listing {
    /// Refuses settings that the agent could not play with. An unset `budget` suits the agent.
    pub fn settings(&self, depth: u32, branch_every: u32, budget: Option<u64>) -> Result<Settings> {
        let usual = self.kind.map_or(DEFAULT_BUDGET, Kind::default_budget);
        let settings = Settings::new(depth, branch_every, budget.unwrap_or(usual))?;
        if let Some(kind) = self.kind {
            kind.check::<Platformer>(settings.horizon, Action::ALL.len())?;
        }
        Ok(settings)
    }
}
