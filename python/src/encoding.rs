//! Actions as a learner gives them.

use numpy::PyArray1;
use plyground::episode::{ActionSpace, AnyEpisode};
use plyground::{Error, Result};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde_json::Value;

use crate::convert::{self, bad_input};

/// A numeric form for the actions of one world.
pub enum ActionEncoding {
    /// An action is encoded as its index in this list.
    Discrete(Vec<Value>),
    /// For each of these fields, a number that goes from −1 to 1 over its usual range.
    Continuous(Vec<(&'static str, [f64; 2])>),
}

impl ActionEncoding {
    pub fn of(episode: &dyn AnyEpisode) -> Self {
        match episode.usual_actions() {
            ActionSpace::Discrete(all) => Self::Discrete(all),
            ActionSpace::Continuous(fields) => Self::Continuous(fields),
        }
    }

    /// How many numbers make one action.
    pub fn width(&self) -> usize {
        match self {
            Self::Discrete(_) => 1,
            Self::Continuous(fields) => fields.len(),
        }
    }

    /// One action: a number, a sequence or an array.
    pub fn read(&self, action: &Bound<PyAny>) -> convert::Result<Vec<f64>> {
        let numbers = match self {
            Self::Discrete(_) => action.extract().map(|place| vec![place]).or_else(|_| action.extract()),
            Self::Continuous(_) => action.extract::<Vec<f64>>(),
        };
        match numbers {
            Ok(numbers) if numbers.len() == self.width() && self.allows(&numbers) => Ok(numbers),
            _ => Err(self.refusal(convert::shown(action)).into()),
        }
    }

    /// Any number of actions, one after another.
    pub fn check(&self, numbers: &[f64]) -> Result<()> {
        match numbers.chunks(self.width()).find(|action| !self.allows(action)) {
            Some([number]) => Err(self.refusal(number.to_string())),
            Some(action) => Err(self.refusal(format!("{action:?}"))),
            None => Ok(()),
        }
    }

    fn allows(&self, action: &[f64]) -> bool {
        match self {
            Self::Discrete(all) => {
                (action[0] as u32 as usize) < all.len() && f64::from(action[0] as u32) == action[0]
            }
            Self::Continuous(_) => action.iter().all(|number| !number.is_nan()),
        }
    }

    fn refusal(&self, action: String) -> Error {
        let expected = match self {
            Self::Discrete(all) => format!("a whole number from 0 to {}", all.len() - 1),
            Self::Continuous(fields) => format!("{} numbers from -1 to 1", fields.len()),
        };
        Error::param("action", format!("expected {expected}, not {action}"))
    }

    /// Plays actions that have been checked, one for each seat that is to move.
    pub fn play(&self, episode: &mut dyn AnyEpisode, numbers: &[f64]) -> Result<()> {
        match self {
            Self::Discrete(_) => episode.step_numbers(numbers),
            Self::Continuous(fields) => {
                episode.step(&Vec::from_iter(numbers.chunks(fields.len()).map(|own| self.decode(own))))
            }
        }
    }

    /// The JSON form of an action that has been checked. A number beyond ±1 counts as that.
    pub fn decode(&self, numbers: &[f64]) -> Value {
        match self {
            Self::Discrete(all) => all[numbers[0] as usize].clone(),
            Self::Continuous(fields) => {
                let field = |(&(name, [low, high]), number): (&(&str, [f64; 2]), &f64)| {
                    (name.to_owned(), (low + high + number.clamp(-1.0, 1.0) * (high - low)) / 2.0)
                };
                fields.iter().zip(numbers).map(field).collect()
            }
        }
    }

    pub fn invalid_action(&self, written: &Value) -> convert::Exception {
        let expected = match self {
            Self::Discrete(all) if all.len() > 8 => format!("{} to {}", all[0], all[all.len() - 1]),
            Self::Discrete(all) => format!("one of {}", Value::from(all.clone())),
            Self::Continuous(fields) => {
                format!("a dict with {}", Value::from_iter(fields.iter().map(|&(name, _)| name)))
            }
        };
        let written = String::from_iter(written.to_string().chars().take(80));
        bad_input(format!(
            "{written} is no action: expected {expected}; `state.decode` makes one of a learner's numbers"
        ))
    }

    pub fn encode<'py>(&self, py: Python<'py>, action: &Value) -> convert::Result<Bound<'py, PyAny>> {
        let unknown = || self.invalid_action(action);
        match self {
            Self::Discrete(all) => {
                Ok(all.iter().position(|known| known == action).ok_or_else(unknown)?.into_bound_py_any(py)?)
            }
            Self::Continuous(fields) => {
                let scaled = |&(name, [low, high]): &(&str, [f64; 2])| {
                    let number = (2.0 * action.get(name)?.as_f64()? - low - high) / (high - low);
                    Some(number.clamp(-1.0, 1.0) as f32)
                };
                let numbers = fields.iter().map(scaled).collect::<Option<Vec<_>>>().ok_or_else(unknown)?;
                Ok(PyArray1::from_vec(py, numbers).into_any())
            }
        }
    }
}
