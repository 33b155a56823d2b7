//! The stationary distribution of a Markov chain, by the algorithm of Grassmann, Taksar and Heyman (1985).
//!
//! It never subtracts, so it is exact to rounding however far apart the rates are, and it can work on their logarithms.

use super::softmax;

/// A term whose logarithm is this far below another's does not change their sum.
pub(super) const NEGLIGIBLE: f64 = 45.0;

/// With every rate's logarithm above this, whatever underflows is too small to matter.
const MIN_LINEAR_LOG_RATE: f64 = -600.0;

/// Arithmetic on positive numbers, either directly or in log space.
trait Arithmetic {
    const ZERO: f64;
    const ONE: f64;
    fn plus(one: f64, other: f64) -> f64;
    fn times(one: f64, other: f64) -> f64;
    fn over(one: f64, other: f64) -> f64;

    fn sum(terms: impl Iterator<Item = f64>) -> f64 {
        terms.fold(Self::ZERO, Self::plus)
    }
}

struct Linear;

impl Arithmetic for Linear {
    const ZERO: f64 = 0.0;
    const ONE: f64 = 1.0;

    fn plus(one: f64, other: f64) -> f64 {
        one + other
    }

    fn times(one: f64, other: f64) -> f64 {
        one * other
    }

    fn over(one: f64, other: f64) -> f64 {
        one / other
    }
}

struct LogSpace;

impl Arithmetic for LogSpace {
    const ZERO: f64 = f64::NEG_INFINITY;
    const ONE: f64 = 0.0;

    fn plus(one: f64, other: f64) -> f64 {
        let (gap, larger) = ((one - other).abs(), one.max(other));
        if gap < NEGLIGIBLE { larger + libm::log1p(libm::exp(-gap)) } else { larger }
    }

    fn times(one: f64, other: f64) -> f64 {
        one + other
    }

    fn over(one: f64, other: f64) -> f64 {
        one - other
    }
}

/// `log_rates` is a square matrix, row by row, of the rates from each state to each other. Only its diagonal may be infinite.
pub fn stationary(log_rates: Vec<f64>) -> Vec<f64> {
    if log_rates.iter().all(|&rate| rate > MIN_LINEAR_LOG_RATE || rate == f64::NEG_INFINITY) {
        solve::<Linear>(log_rates.into_iter().map(libm::exp).collect())
    } else {
        softmax(&solve::<LogSpace>(log_rates)).0
    }
}

fn solve<A: Arithmetic>(mut rates: Vec<f64>) -> Vec<f64> {
    let states = rates.len().isqrt();
    // State reduction: remove the last state, and redirect the rates into it to where it leads.
    for last in (1..states).rev() {
        let (earlier, rest) = rates.split_at_mut(last * states);
        let onward = &rest[..last];
        let leaving = A::sum(onward.iter().copied());
        for row in earlier.chunks_mut(states) {
            let through = A::over(row[last], leaving);
            row[last] = through;
            for (rate, &next) in row.iter_mut().zip(onward) {
                *rate = A::plus(*rate, A::times(through, next));
            }
        }
    }
    let mut shares = vec![A::ONE];
    for state in 1..states {
        shares.push(A::sum(
            shares.iter().zip(rates.chunks(states)).map(|(&share, row)| A::times(share, row[state])),
        ));
        let total = A::sum(shares.iter().copied());
        for share in &mut shares {
            *share = A::over(*share, total);
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use plyground_core::Seed;

    #[test]
    fn logarithms_give_what_plain_numbers_do() {
        for seed in 0..200 {
            let (mut rng, states) = (Seed::new(seed).rng(), 2 + seed as usize % 9);
            let reach = [1.0, 30.0, 599.0][seed as usize % 3];
            let log_rates = Vec::from_iter((0..states * states).map(|_| -reach * rng.random::<f64>()));
            // Slowing the whole chain down changes nothing.
            let slowed = stationary(log_rates.iter().map(|rate| rate - 1000.0).collect());
            for (plain, slowed) in stationary(log_rates).into_iter().zip(slowed) {
                assert!((plain - slowed).abs() < 1e-11, "{seed}: {plain} and {slowed}");
            }
        }
    }
}
