//! [`Game`]: all that sweeps and reports know about a game.

mod catalogue;
mod description;
mod erased;
mod maker;
mod metric;
mod metrics;
mod recording;
mod registry;
mod replay;
mod trial;

pub(crate) use catalogue::Catalogue;
pub use description::Description;
pub(crate) use description::{Composition, League};
pub(crate) use erased::{AnyGame, Playable, prepare_typed};
pub(crate) use maker::Maker;
pub use metric::Metric;
pub(crate) use metric::{MetricKind, Role};
pub use metrics::Metrics;
pub use recording::Recording;
pub use registry::Registry;
pub use replay::Replay;
pub use trial::Trial;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::Result;
use crate::input::Inputs;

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
    /// Each trial draws one of this many fixed worlds and [names](Trial::name_world) it. A second
    /// visit only repeats the first.
    Drawn(u32),
}
