//! Population dynamics of a symmetric game for two, on its bare matrix.

mod fixation;
mod invasions;
mod long_run;
mod moran;
mod nash;
mod replicator;
mod rest_points;
mod stationary;

pub use fixation::Selection;
pub use invasions::Invasions;
pub use long_run::{LongRun, VISIBLE};
pub use rest_points::{RestPoint, Stability};
pub use stationary::stationary;

use plyground_core::{Error, Result, limits};

/// α-rank and the Nash equilibrium take cubic time in the number of kinds.
const MAX_KINDS: f64 = 1000.0;

/// Its product with the strongest selection in the largest population is still finite.
pub(crate) const MAX_PAYOFF: f64 = 1e15;

/// A square matrix of what each kind earns against each.
#[derive(Debug, Clone, PartialEq)]
pub struct Payoffs {
    kinds: usize,
    /// Row by row.
    values: Vec<f64>,
}

impl Payoffs {
    /// `rows[i][j]` is what `i` earns against `j`. There may be from 2 to 1,000 kinds.
    pub fn new(rows: &[Vec<f64>]) -> Result<Self> {
        Self::check_size(rows.len())?;
        for (number, row) in (1..).zip(rows) {
            if row.len() != rows.len() {
                return Err(Error::input(format!(
                    "row {number} has {} payoffs, and there are {} rows",
                    row.len(),
                    rows.len()
                )));
            }
            if let Some(column) = row.iter().position(|payoff| !(-MAX_PAYOFF..=MAX_PAYOFF).contains(payoff)) {
                return Err(Error::input(format!(
                    "row {number}, column {}: a payoff must be a number within ±{MAX_PAYOFF:e}",
                    column + 1
                )));
            }
        }
        Ok(Self { kinds: rows.len(), values: rows.concat() })
    }

    fn get(&self, own: usize, other: usize) -> f64 {
        self.values[own * self.kinds + other]
    }

    fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks(self.kinds)
    }

    /// What each kind earns against this mix.
    fn fitness(&self, mix: &[f64]) -> Vec<f64> {
        self.rows().map(|row| dot(row, mix)).collect()
    }
}

#[doc(hidden)]
impl Payoffs {
    pub fn check_size(kinds: usize) -> Result<()> {
        if kinds < 2 {
            return Err(Error::input("a table of payoffs needs at least two kinds"));
        }
        limits::at_most(MAX_KINDS, "the table has", kinds as f64, "kinds")
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The game among these kinds alone.
    pub fn among(&self, kinds: &[usize]) -> Self {
        let row = |&own: &usize| kinds.iter().map(move |&other| self.get(own, other));
        Self { kinds: kinds.len(), values: kinds.iter().flat_map(row).collect() }
    }

    /// The largest payoff difference between two kinds against one opponent, which sets the time scale of the
    /// dynamics. It is 1 if all are equal.
    pub fn spread(&self) -> f64 {
        let within = |column: usize| {
            let payoffs = || self.rows().map(|row| row[column]);
            payoffs().fold(f64::MIN, f64::max) - payoffs().fold(f64::MAX, f64::min)
        };
        Some((0..self.kinds).map(within).fold(0.0, f64::max)).filter(|&spread| spread > 1e-100).unwrap_or(1.0)
    }

    /// `start` scaled to add up to 1.
    pub fn mix(&self, start: &[f64]) -> Result<Vec<f64>> {
        let total: f64 = start.iter().sum();
        if start.len() != self.kinds {
            return Err(Error::param(
                "start",
                format!("there are {} kinds, and it has {} shares", self.kinds, start.len()),
            ));
        }
        if start.iter().any(|&share| share < 0.0) || !total.is_normal() {
            return Err(Error::param("start", "shares must be 0 or more, and not all 0"));
        }
        Ok(start.iter().map(|share| share / total).collect())
    }
}

/// The dot product, in eight independent sums so that it vectorises.
pub(crate) fn dot(one: &[f64], other: &[f64]) -> f64 {
    let ((ones, one_rest), (others, other_rest)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (one, other) in ones.iter().zip(others) {
        for lane in 0..8 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    sums.into_iter().chain(one_rest.iter().zip(other_rest).map(|(one, other)| one * other)).sum()
}

/// Returns the softmax of `logits`, and their log-sum-exp.
fn softmax(logits: &[f64]) -> (Vec<f64>, f64) {
    let top = logits.iter().copied().fold(f64::MIN, f64::max);
    // Arithmetic on subnormal numbers is very slow.
    let weight = |logit: &f64| if logit - top < -600.0 { 0.0 } else { libm::exp(logit - top) };
    let weights = Vec::from_iter(logits.iter().map(weight));
    let total: f64 = weights.iter().sum();
    (weights.into_iter().map(|weight| weight / total).collect(), top + libm::log(total))
}

fn add_scaled(from: &[f64], direction: &[f64], distance: f64) -> Vec<f64> {
    from.iter().zip(direction).map(|(from, direction)| from + distance * direction).collect()
}
