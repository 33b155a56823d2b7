//! Any [`Game`] as one type, so that one sweep serves them all.

use std::any::Any;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde_json::Value;

use super::AnyEnvironment;
use crate::bots::Program;
use crate::error::{Error, Result};
use crate::game::{Description, Game, Recording, Trial, Variety, params};
use crate::input::Inputs;
use crate::input::tree::Table;
use crate::model::Metrics;
use crate::scene::{Film, Map};

type Opaque = dyn Any + Send + Sync;

/// A game whose parameters are the whole tree of their values.
type Untyped = dyn Game<Params = Value, Setup = Box<Opaque>>;

#[derive(Clone)]
pub struct AnyGame {
    untyped: Arc<Untyped>,
    typed: Arc<Opaque>,
    add_bot: fn(&Self, &str, &Program) -> Option<Result<Self>>,
}

impl Deref for AnyGame {
    type Target = Untyped;

    fn deref(&self) -> &Untyped {
        &*self.untyped
    }
}

impl AnyGame {
    pub(crate) fn new<G: Game>(game: G) -> Self {
        let game = Arc::new(Erased(game));
        let add_bot = |own: &Self, name: &str, program: &Program| {
            Some(own.typed::<G>()?.with_bot(name, program)?.map(Self::new))
        };
        Self { untyped: game.clone(), typed: game, add_bot }
    }

    pub(crate) fn typed<G: Game>(&self) -> Option<&G> {
        self.typed.downcast_ref().map(|Erased(game)| game)
    }

    pub(crate) fn with_bot(&self, name: &str, program: &Program) -> Option<Result<Self>> {
        (self.add_bot)(self, name, program)
    }

    /// Every parameter at its default.
    pub fn defaults(&self) -> Table {
        params::defaults(&**self)
    }

    /// The whole tree of parameters, with `given` laid over the defaults.
    pub fn params_with(&self, given: &Table) -> Value {
        params::with_defaults(&**self, given)
    }

    /// `params` is the whole tree.
    pub fn prepare(&self, params: Value, inputs: &mut Inputs) -> Result<Prepared<'_>> {
        Ok(Prepared { game: &**self, setup: self.untyped.prepare(params, inputs)? })
    }

    /// A game with no drawing gives no film, whatever the recording.
    pub fn has_drawing(&self) -> bool {
        self.film(&Recording::default()).is_some()
    }
}

/// A cell that is ready to run.
pub struct Prepared<'g> {
    game: &'g Untyped,
    setup: Box<Opaque>,
}

impl Prepared<'_> {
    /// Plays one trial under [`guarded`].
    pub fn play(&self, trial: &mut Trial) -> Result<Metrics> {
        guarded(|| self.game.play(&self.setup, trial))
    }

    pub fn variety(&self) -> Variety {
        self.game.variety(&self.setup)
    }

    pub fn map(&self, trial: &mut Trial) -> Option<Map> {
        self.game.map(&self.setup, trial)
    }
}

/// Does `work`, with a panic as its error. A model's methods cannot fail, so one that runs other people's code may
/// unwind with an [`Error`].
pub fn caught<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        panic
            .downcast_ref()
            .cloned()
            .unwrap_or_else(|| Error::failure(format!("panicked: {}", message.unwrap_or("no message"))))
    })?
}

/// Plays a trial. A panic, or a metric that is not a finite number, is an error like any other.
pub fn guarded(play: impl FnOnce() -> Result<Metrics>) -> Result<Metrics> {
    let metrics = caught(play)?;
    if let Some((name, value)) = metrics.iter().find(|(_, value)| !value.is_finite()) {
        return Err(Error::failure(format!("the metric `{name}` is {value}")));
    }
    Ok(metrics)
}

struct Erased<G>(G);

fn own<G: Game>(setup: &Opaque) -> &G::Setup {
    setup.downcast_ref().expect("a `Prepared` keeps a setup with its own game")
}

impl<G: Game> Game for Erased<G> {
    type Params = Value;
    type Setup = Box<Opaque>;

    fn describe(&self) -> Description {
        self.0.describe()
    }

    fn defaults(&self) -> Value {
        params::defaults(&self.0).into()
    }

    fn prepare(&self, params: Value, inputs: &mut Inputs) -> Result<Self::Setup> {
        Ok(Box::new(self.0.prepare(params::read(&self.0, &params)?, inputs)?))
    }

    fn play(&self, setup: &Self::Setup, trial: &mut Trial) -> Result<Metrics> {
        self.0.play(own::<G>(&**setup), trial)
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        self.0.replay(recording)
    }

    fn variety(&self, setup: &Self::Setup) -> Variety {
        self.0.variety(own::<G>(&**setup))
    }

    fn expand_axis(&self, key: &str, shorthand: &Value) -> Option<Result<Vec<Value>>> {
        self.0.expand_axis(key, shorthand)
    }

    fn film(&self, recording: &Recording) -> Option<Result<Box<dyn Film>>> {
        self.0.film(recording)
    }

    fn map(&self, setup: &Self::Setup, trial: &mut Trial) -> Option<Map> {
        self.0.map(own::<G>(&**setup), trial)
    }

    fn environment(&self) -> Option<Arc<dyn AnyEnvironment>> {
        self.0.environment()
    }
}
