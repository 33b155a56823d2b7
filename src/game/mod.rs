//! [`Game`]: all that sweeps and reports know about a game.

mod catalogue;
mod description;
mod erased;
mod metric;
mod metrics;
mod registry;
mod replay;

pub(crate) use catalogue::Catalogue;
pub use description::Description;
pub(crate) use description::{Composition, League};
pub(crate) use erased::{AnyGame, Playable, prepare_typed};
pub use metric::Metric;
pub(crate) use metric::{MetricKind, Role};
pub use metrics::Metrics;
pub use registry::Registry;
pub use replay::{Recording, Replay};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::Result;
use crate::input::Inputs;
use crate::model::Seed;

/// Typed parameters in; metrics and a replay out. Add one to a [`Registry`] and it has sweeps,
/// plots and replay files.
pub trait Game: Send + Sync + 'static {
    /// What an experiment can set and sweep. The default gives every value that it leaves out.
    type Params: Default + Serialize + DeserializeOwned;

    /// Checked parameters, shared by all the trials of a cell.
    type Setup: Send + Sync;

    /// The game's name, parameters and metrics.
    fn describe(&self) -> Description;

    /// Checks `params` and loads the files they name. A sweep calls this for every cell before it
    /// runs anything, so refuse here whatever can be refused.
    fn prepare(&self, params: Self::Params, inputs: &mut Inputs) -> Result<Self::Setup>;

    /// Plays one trial. The result must follow from `setup` and `trial` alone.
    fn play(&self, setup: &Self::Setup, trial: &mut Trial) -> Result<Metrics>;

    /// Plays recorded actions again, with no agent, and returns every metric that is not a cost.
    fn replay(&self, recording: &Recording) -> Result<Metrics>;

    /// How the trials of one cell differ from each other.
    fn variety(&self, _setup: &Self::Setup) -> Variety {
        Variety::Endless
    }

    /// The values that a table of this game's own stands for on the axis `key`, if it is one.
    fn expand_axis(&self, _key: &str, _shorthand: &Value) -> Option<Result<Vec<Value>>> {
        None
    }
}

/// How the trials of one cell differ from each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variety {
    /// Each trial draws on chance afresh.
    Endless,
    /// The trials go round this many fixed worlds, and chance differs each time.
    Seeded(u32),
    /// The trials go round this many fixed worlds, and a second lap only repeats the first.
    Fixed(u32),
}

/// One run of a cell. Trial `t` has the same seed in every cell, so cells compare in pairs.
#[derive(Debug)]
pub struct Trial {
    number: u32,
    seed: Seed,
    pub(crate) world: Option<String>,
    /// For the journal: something that went wrong without failing the trial.
    pub(crate) note: Option<String>,
    wants_recording: bool,
    pub(crate) recording: Option<Recording>,
}

impl Trial {
    /// Trial `number`, from 0, of an experiment with this `seed`.
    pub fn new(seed: u64, number: u32) -> Self {
        Self {
            number,
            seed: Seed::new(seed).nth(number.into()),
            world: None,
            note: None,
            wants_recording: false,
            recording: None,
        }
    }

    /// The same trial, asking the game for a recording.
    #[must_use]
    pub fn recorded(self) -> Self {
        Self { wants_recording: true, ..self }
    }

    /// The trial's number within its cell, from 0.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The root of all chance in this trial.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Names what this trial played, such as a level file, for the journal and `trials.csv`.
    pub fn name_world(&mut self, name: &str) {
        self.world = Some(name.to_owned());
    }

    /// Whether a replay is wanted, for games that would otherwise not keep their actions.
    pub fn is_recorded(&self) -> bool {
        self.wants_recording
    }

    /// What the game handed to [`record`](Self::record).
    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    /// Hands over the trial's recording. `make` runs only when a replay is wanted.
    pub fn record(&mut self, make: impl FnOnce() -> Result<Recording>) -> Result<()> {
        if self.wants_recording {
            self.recording = Some(make()?);
        }
        Ok(())
    }
}
