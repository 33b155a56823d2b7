//! [`Game`] without its types, so that one sweep serves them all.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde_json::Value;

use super::{AnyEnvironment, Description, Game, Metrics, Recording, Trial, Variety};
use crate::bots::Program;
use crate::error::{Error, Result};
use crate::input::tree::Table;
use crate::input::{Inputs, tree, typed};
use crate::scene::{Film, Map};

pub(crate) trait AnyGame: Any + Send + Sync {
    fn description(&self) -> Description;

    /// Every parameter at its default.
    fn defaults(&self) -> Table;

    /// `params` is the whole tree, defaults included.
    fn prepare_tree(&self, params: &Value, inputs: &mut Inputs) -> Result<Box<dyn Playable + '_>>;

    fn replay_recording(&self, recording: &Recording) -> Result<Metrics>;

    fn expand(&self, key: &str, shorthand: &Value) -> Option<Result<Vec<Value>>>;

    fn film_of(&self, recording: &Recording) -> Option<Result<Box<dyn Film>>>;

    fn episodes(&self) -> Option<Arc<dyn AnyEnvironment>>;

    fn with_bot_erased(&self, name: &str, program: &Program) -> Option<Result<Arc<dyn AnyGame>>>;

    /// A game with no drawing gives no film, whatever the recording.
    fn has_drawing(&self) -> bool {
        self.film_of(&Recording::default()).is_some()
    }

    /// The whole tree of parameters, with `given` laid over the defaults.
    fn params_with(&self, given: &Table) -> Value {
        let mut params = self.defaults().into();
        tree::set_all(&mut params, given);
        params
    }
}

/// A cell that is ready to run.
pub(crate) trait Playable: Send + Sync {
    /// Plays one trial under [`guarded`].
    fn play(&self, trial: &mut Trial) -> Result<Metrics>;

    fn variety(&self) -> Variety;

    fn map(&self, trial: &mut Trial) -> Option<Map>;
}

impl<G: Game> AnyGame for G {
    fn description(&self) -> Description {
        self.describe()
    }

    fn defaults(&self) -> Table {
        typed::defaults::<G::Params>()
    }

    fn prepare_tree(&self, params: &Value, inputs: &mut Inputs) -> Result<Box<dyn Playable + '_>> {
        let setup = prepare_typed(self, params, inputs)?;
        Ok(Box::new(Prepared { game: self, setup }))
    }

    fn replay_recording(&self, recording: &Recording) -> Result<Metrics> {
        self.replay(recording)
    }

    fn expand(&self, key: &str, shorthand: &Value) -> Option<Result<Vec<Value>>> {
        self.expand_axis(key, shorthand)
    }

    fn film_of(&self, recording: &Recording) -> Option<Result<Box<dyn Film>>> {
        self.film(recording)
    }

    fn episodes(&self) -> Option<Arc<dyn AnyEnvironment>> {
        self.environment()
    }

    fn with_bot_erased(&self, name: &str, program: &Program) -> Option<Result<Arc<dyn AnyGame>>> {
        Some(self.with_bot(name, program)?.map(|game| Arc::new(game) as _))
    }
}

/// Reads the tree `params` as the game's own parameters, and has it check them.
pub(crate) fn prepare_typed<G: Game>(game: &G, params: &Value, inputs: &mut Inputs) -> Result<G::Setup> {
    refuse_list_for_table(game, "", params)?;
    game.prepare(typed::from_tree(params, || typed::keys(&game.defaults()))?, inputs)
}

/// serde would read `physics = [1, 2]` as the first two fields of the table.
fn refuse_list_for_table(game: &impl Game, key: &str, value: &Value) -> Result<()> {
    match value {
        Value::Object(table) => table
            .iter()
            .filter(|(_, inner)| inner.is_object() || inner.is_array())
            .try_for_each(|(name, inner)| refuse_list_for_table(game, &tree::child_key(key, name), inner)),
        Value::Array(_) if tree::get(&game.defaults().into(), key).is_some_and(Value::is_object) => {
            Err(Error::param(key, "expected a table, not a list"))
        }
        _ => Ok(()),
    }
}

struct Prepared<'g, G: Game> {
    game: &'g G,
    setup: G::Setup,
}

/// Plays a trial. A panic, or a metric that is not a finite number, is an error like any other.
pub(crate) fn guarded(play: impl FnOnce() -> Result<Metrics>) -> Result<Metrics> {
    let metrics = catch_unwind(AssertUnwindSafe(play)).map_err(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Error::failure(format!("panicked: {}", message.unwrap_or("no message")))
    })??;
    if let Some((name, value)) = metrics.iter().find(|(_, value)| !value.is_finite()) {
        return Err(Error::failure(format!("the metric `{name}` is {value}")));
    }
    Ok(metrics)
}

impl<G: Game> Playable for Prepared<'_, G> {
    fn play(&self, trial: &mut Trial) -> Result<Metrics> {
        guarded(|| self.game.play(&self.setup, trial))
    }

    fn variety(&self) -> Variety {
        self.game.variety(&self.setup)
    }

    fn map(&self, trial: &mut Trial) -> Option<Map> {
        self.game.map(&self.setup, trial)
    }
}
