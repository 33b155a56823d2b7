//! A game with checked parameters.

use std::sync::Arc;

use plyground::episode::{AnyEnvironment, AnyEpisode, AnySetup, Pilot};
use plyground::{Inputs, Trial};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::convert::{self, Result, bad_input, to_table, whole};
use crate::encoding::ActionEncoding;
use crate::{GAMES, threads};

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
}

impl Game {
    pub fn named(name: &str) -> Result<Arc<Self>> {
        let environment = GAMES.environment(name)?;
        let description = environment.described();
        let outcomes = description.outcomes().map(str::to_owned).collect();
        Ok(Arc::new(Self { name: description.name().to_owned(), environment, outcomes }))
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
    /// How many features an observation has.
    #[pyo3(get)]
    pub features: usize,
    /// Their dimensions.
    #[pyo3(get)]
    feature_shape: Vec<usize>,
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
        let (game, mut inputs, mut features) = (Game::named(game)?, Inputs::default(), Vec::new());
        let own = game.environment.setup(&to_table(params)?, &mut inputs)?;
        let sample = own.start(&mut Trial::new(1, 0))?;
        sample.features(0, &mut features);
        let (encoding, notices) = (ActionEncoding::of(sample.as_ref()), inputs.take_notices());
        let (feature_shape, seats, has_masks) =
            (sample.feature_shape(), sample.seats(), sample.action_mask().is_some());
        Ok(Self { game, own, encoding, features: features.len(), feature_shape, seats, has_masks, notices })
    }

    /// The parameters that say who plays each seat that `game` can have.
    #[staticmethod]
    fn seat_keys(game: &str) -> Result<Vec<String>> {
        Ok(GAMES.environment(game)?.seat_keys())
    }

    /// How many actions there are, unless they are continuous.
    #[getter]
    fn choices(&self) -> Option<usize> {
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
        let mut episode = self.own.start(&mut Trial::new(1, 0).recorded())?;
        let legal = episode.actions().into_iter().find(|_| self.has_masks);
        let action = legal.unwrap_or_else(|| self.encoding.decode(&vec![0.0; self.encoding.width()]));
        episode.step(&vec![action; episode.to_move().len()])?;
        Ok(plyground::Replay::of_episode(&self.game.environment.described(), episode.as_ref(), &[], &[])?
            .film(&GAMES)?
            .pace(0)
            .seconds)
    }
}
