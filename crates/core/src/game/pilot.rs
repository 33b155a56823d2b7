//! Who played a run.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{AgentParams, Trial};
use crate::input::tree::{self, Table};
use crate::search::{DEFAULT_BUDGET, EVALUATION, Kind, MAX_DEPTH, Options, Settings};
use crate::wording::format::counted;

/// Who played a run: a person, or an agent with all that it takes to make it again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Option<StoredPilot>", into = "StoredPilot")]
pub struct Pilot {
    name: String,
    settings: Option<Settings>,
    options: Option<Table>,
    /// The seed and the trial's number, for an agent that uses chance.
    origin: Option<(u64, u32)>,
}

impl Pilot {
    /// A pilot with no settings, such as a person.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), settings: None, options: None, origin: None }
    }

    /// `trial` is given only for an agent that uses chance.
    pub(crate) fn agent(params: &AgentParams, settings: Settings, trial: Option<&Trial>) -> Self {
        let (options, origin) = (params.options.clone(), trial.map(Trial::origin));
        Self { name: params.kind.clone(), settings: Some(settings.settled()), options, origin }
    }

    /// What the pilot is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name, with `d` and `k` if it is that of a search to a depth, and with any options.
    pub fn label(&self) -> String {
        let is_deep = Kind::ALL
            .iter()
            .any(|kind| kind.name() == self.name && !matches!(kind, Kind::AStar | Kind::Random));
        match self.settings.filter(|_| is_deep) {
            Some(Settings { horizon, budget, .. }) => {
                let options = self.options.as_ref();
                let sight = if Options::ask_for_foresight(options) { "clairvoyant " } else { "" };
                let file = options.and_then(|all| Path::new(all.get(EVALUATION)?.as_str()?).file_name());
                let learnt = file.map(|file| format!(", with {}", file.display())).unwrap_or_default();
                if horizon.depth() == MAX_DEPTH {
                    return format!("{sight}{} at {}{learnt}", self.name, counted(budget, "update"));
                }
                format!("{sight}{} at d={}, k={}{learnt}", self.name, horizon.depth(), horizon.branch_every())
            }
            None => match self.options.as_ref().filter(|options| !options.is_empty()) {
                Some(options) => format!("{} with {}", self.name, tree::settings(options)),
                None => self.name.clone(),
            },
        }
    }

    /// The agent's settings. A [named](Self::named) pilot has none.
    pub fn settings(&self) -> Option<Settings> {
        self.settings
    }

    /// What makes the agent again, if it is one.
    pub fn params(&self) -> Option<AgentParams> {
        let Settings { horizon, budget, .. } = self.settings?;
        let (d, k, options) = (horizon.depth(), horizon.branch_every(), self.options.clone());
        // Another agent was handed this where none was set, and a search within it then took its own.
        let budget = (budget != DEFAULT_BUDGET || self.name.parse::<Kind>().is_ok()).then_some(budget);
        Some(AgentParams { kind: self.name.clone(), d: Some(d), k, budget, options })
    }

    /// A trial in which the agent chooses as it did.
    pub fn trial(&self) -> Trial {
        let (seed, number) = self.origin.unwrap_or_default();
        Trial::new(seed, number)
    }
}

/// As a replay file has it. [`AgentParams`] reads as one too, and so does `null`, for a person.
#[derive(Serialize, Deserialize)]
struct StoredPilot {
    #[serde(alias = "kind")]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    d: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<Table>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trial: Option<u32>,
}

impl From<Pilot> for StoredPilot {
    fn from(Pilot { name, settings, options, origin }: Pilot) -> Self {
        let (seed, trial) = origin.unzip();
        Self {
            name,
            d: settings.map(|settings| settings.horizon.depth()),
            k: settings.map(|settings| settings.horizon.branch_every()),
            budget: settings.map(|settings| settings.budget),
            options,
            seed,
            trial,
        }
    }
}

impl From<Option<StoredPilot>> for Pilot {
    fn from(stored: Option<StoredPilot>) -> Self {
        let Some(StoredPilot { name, d, k, budget, options, seed, trial }) = stored else {
            return Self::named("a person");
        };
        let settings = d.zip(k).zip(budget).and_then(|((d, k), budget)| Settings::new(d, k, budget).ok());
        Self { name, settings, options, origin: seed.zip(trial) }
    }
}
