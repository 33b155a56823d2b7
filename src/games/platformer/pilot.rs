//! Who played a run.

use serde::{Deserialize, Serialize};

use crate::game::Trial;
use crate::search::Settings;

/// Who played a run: a person, or an agent with all that it takes to make it again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pilot {
    name: String,
    settings: Option<Settings>,
    /// The seed and the trial's number, for an agent that uses chance.
    chance: Option<(u64, u32)>,
}

impl Pilot {
    /// A pilot with no settings, such as a person.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), settings: None, chance: None }
    }

    pub(super) fn agent(name: &str, settings: Settings, chance: Option<&Trial>) -> Self {
        Self { settings: Some(settings), chance: chance.map(Trial::origin), ..Self::named(name) }
    }

    /// What the pilot is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The agent's settings. A [named](Self::named) pilot has none.
    pub fn settings(&self) -> Option<Settings> {
        self.settings
    }

    /// A trial in which the agent chooses as it did.
    pub fn trial(&self) -> Trial {
        let (seed, number) = self.chance.unwrap_or_default();
        Trial::new(seed, number)
    }
}

/// As a replay file has it.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredPilot {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    d: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trial: Option<u32>,
}

impl StoredPilot {
    pub fn of(Pilot { name, settings, chance }: &Pilot) -> Self {
        let (seed, trial) = chance.unzip();
        Self {
            name: name.clone(),
            d: settings.map(|settings| settings.horizon.depth()),
            k: settings.map(|settings| settings.horizon.branch_every()),
            budget: settings.map(|settings| settings.budget),
            seed,
            trial,
        }
    }

    pub fn read(self) -> Pilot {
        let settings =
            self.d.zip(self.k).zip(self.budget).and_then(|((d, k), budget)| Settings::new(d, k, budget).ok());
        Pilot { name: self.name, settings, chance: self.seed.zip(self.trial) }
    }
}
