//! A game with checked parameters.

use std::sync::Arc;

use plyground::episode::{AnyEnvironment, AnyEpisode, AnySetup, Pilot};
use plyground::{Inputs, Registry, Trial};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::convert::{self, Result, bad_input, playing, to_table, whole};
use crate::encoding::ActionEncoding;
use crate::{games, threads};

/// One of so many `seats`.
pub fn seat_among(seats: usize, seat: &Bound<PyAny>) -> Result<usize> {
    Ok(whole("seat", seat, 0..=seats as u64 - 1)? as usize)
}

/// What states need to know of their game.
pub struct Game {
    pub name: String,
    pub environment: Arc<dyn AnyEnvironment>,
    /// The metrics that are no costs. An episode that is stepped from outside knows only these.
    pub outcomes: Vec<String>,
    /// As it was when this game was taken from it.
    pub registry: Registry,
}

impl Game {
    pub fn named(name: &str) -> Result<Arc<Self>> {
        let registry = games::all();
        let environment = registry.environment(name)?;
        let description = environment.described();
        let outcomes = description.outcomes().map(str::to_owned).collect();
        Ok(Arc::new(Self { name: description.name().to_owned(), environment, outcomes, registry }))
    }

    /// In the order of `outcomes`.
    pub fn outcome_of(&self, episode: &dyn AnyEpisode) -> impl Iterator<Item = (&str, f64)> {
        let metrics = episode.metrics(&[]);
        self.outcomes.iter().map(move |name| (name.as_str(), metrics.get(name).unwrap_or(f64::NAN)))
    }

    /// For an episode whose seats are all played from outside.
    pub fn outside_pilots(&self) -> Arc<[Pilot]> {
        vec![Pilot::named("Python"); self.environment.seats()].into()
    }
}

/// A game with checked parameters.
#[pyclass(frozen, module = "plyground._native")]
pub struct Setup {
    pub game: Arc<Game>,
    pub own: Box<dyn AnySetup>,
    pub encoding: ActionEncoding,
    /// How many features an observation has. A Python game may have none, and [`Self::check_features`] then says why.
    #[pyo3(get)]
    pub features: usize,
    /// Their dimensions.
    #[pyo3(get)]
    feature_shape: Vec<usize>,
    why_no_features: Option<plyground::Error>,
    /// Whether they are known to lie from -1 to 1.
    #[pyo3(get)]
    is_bounded: bool,
    /// Whether an interpreter runs the game, one thread at a time.
    pub is_scripted: bool,
    #[pyo3(get)]
    pub seats: usize,
    /// Whether some actions are illegal at times.
    #[pyo3(get)]
    pub has_masks: bool,
    /// What the user should know of the parameters.
    #[pyo3(get)]
    notices: Vec<String>,
}

#[pymethods]
impl Setup {
    #[new]
    fn new(game: &str, params: &Bound<PyAny>) -> Result<Self> {
        playing(|| {
            let (game, mut inputs) = (Game::named(game)?, Inputs::default());
            let own = game.environment.setup(&to_table(params)?, &mut inputs)?;
            let (sample, is_scripted) =
                (own.start(&mut Trial::new(1, 0))?, game.environment.described().script.is_some());
            let shape = plyground_core::game::caught(|| {
                let mut features = Vec::new();
                sample.features(0, &mut features);
                Ok((features.len(), sample.feature_shape()))
            });
            let (features, feature_shape) = shape.clone().unwrap_or_default();
            Ok(Self {
                encoding: ActionEncoding::of(sample.as_ref()),
                features,
                feature_shape,
                why_no_features: shape.err(),
                is_bounded: !is_scripted && plyground::games::registry().get(&game.name).is_ok(),
                is_scripted,
                seats: sample.seats(),
                has_masks: sample.action_mask().is_some(),
                notices: inputs.take_notices(),
                game,
                own,
            })
        })
    }

    fn check_features(&self) -> Result<()> {
        Ok(self.why_no_features.clone().map_or(Ok(()), Err)?)
    }

    /// The parameters that say who plays each seat that `game` can have.
    #[staticmethod]
    fn seat_keys(game: &str) -> Result<Vec<String>> {
        Ok(games::all().environment(game)?.seat_keys())
    }

    /// How many actions there are, unless they are continuous.
    #[getter]
    pub fn choices(&self) -> Option<usize> {
        if let ActionEncoding::Discrete(all) = &self.encoding { Some(all.len()) } else { None }
    }

    /// How many numbers make one action.
    #[getter]
    fn width(&self) -> usize {
        self.encoding.width()
    }

    /// A copy of a learner's action, if it is one.
    fn checked<'py>(&self, action: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
        Ok(match self.encoding.read(action)?[..] {
            [place] if self.choices().is_some() => place.into_bound_py_any(action.py()),
            ref numbers => numbers.into_bound_py_any(action.py()),
        }?)
    }

    /// What the game can tell of each of these levels.
    fn check_levels<'py>(
        &self,
        levels: Vec<String>,
        threads: &Bound<'py, PyAny>,
    ) -> Result<Bound<'py, PyAny>> {
        let (py, pool, mut checks) = (threads.py(), threads::pool(threads::count(threads)?)?, Vec::new());
        // Between two batches Python can take Ctrl-C.
        for batch in levels.chunks(64 * pool.current_num_threads()) {
            let check = || {
                batch
                    .par_iter()
                    .with_max_len(1)
                    .map(|text| self.own.check_level(text))
                    .collect::<Option<Vec<_>>>()
            };
            let checked = py.detach(|| pool.install(check));
            checks.extend(
                checked.ok_or_else(|| bad_input(format!("{} has no check for levels", self.game.name)))?,
            );
            py.check_signals()?;
        }
        Ok(convert::to_python(py, &checks.into())?)
    }

    /// How long a first step is shown at normal speed.
    fn seconds_a_step(&self) -> Result<f64> {
        if self.is_scripted {
            return Ok(1.0);
        }
        let mut episode = self.own.start(&mut Trial::new(1, 0).recorded())?;
        let legal = episode.actions().into_iter().find(|_| self.has_masks);
        let action = legal.unwrap_or_else(|| self.encoding.decode(&vec![0.0; self.encoding.width()]));
        episode.step(&vec![action; episode.to_move().len()])?;
        Ok(plyground::Replay::of_episode(&self.game.environment.described(), episode.as_ref(), &[], &[])?
            .film(&self.game.registry)?
            .pace(0)
            .seconds)
    }
}
