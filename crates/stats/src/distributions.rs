//! Tail areas and critical values of the normal, Student's and the binomial distribution. All are two-sided.

use std::cell::Cell;
use std::f64::consts::{LN_2, SQRT_2};

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use statrs::function::factorial::ln_binomial;

/// The significance level: the chance that an interval misses the true value.
pub(super) const ALPHA: f64 = 0.05;

/// The standard normal quantile at 1 − [`ALPHA`]/2.
pub(super) const Z: f64 = 1.959_963_984_540_054;

pub(super) fn normal_p(z: f64) -> f64 {
    libm::erfc(z.abs() / SQRT_2)
}

/// Student's, or the normal's if the degrees of freedom are infinite.
pub(super) fn t_p(t: f64, degrees_of_freedom: f64) -> f64 {
    if degrees_of_freedom.is_infinite() {
        normal_p(t)
    } else {
        two_sided(student(degrees_of_freedom).sf(t.abs()))
    }
}

/// The exact binomial test of two counts against a probability of ½.
pub(super) fn binomial_p(counts: [u64; 2]) -> f64 {
    let (trials, fewer) = (counts[0] + counts[1], counts[0].min(counts[1]));
    let first = libm::exp(ln_binomial(trials, fewer) - trials as f64 * LN_2);
    let terms = (0..=fewer).rev().scan(first, |term, count| {
        Some(std::mem::replace(term, *term * count as f64 / (trials - count + 1) as f64))
    });
    two_sided(terms.take_while(|&term| term > 1e-17 * first).sum::<f64>().abs())
}

/// A score interval is too short on a side that has only one, two or three `successes`. This is a rate below which
/// so few are still unlikely, by the union bound. For any other count it is infinite.
pub(super) fn least_rate(successes: f64, trials: f64, z: f64) -> f64 {
    if !(1.0..=3.0).contains(&successes) {
        return f64::INFINITY;
    }
    let ways: f64 = (0..successes as u32).map(f64::from).map(|nth| (trials - nth) / (nth + 1.0)).product();
    libm::pow(normal_p(z) / ways, 1.0 / successes)
}

/// Doubles a tail area, and rounds it to nine significant digits for the same reason as [`rounded`].
fn two_sided(tail: f64) -> f64 {
    let p = 2.0 * tail;
    format!("{p:.8e}").parse().unwrap_or(p).min(1.0)
}

/// The inverse of [`t_p`].
pub(super) fn critical_value(alpha: f64, degrees_of_freedom: f64) -> f64 {
    if degrees_of_freedom.is_infinite() {
        return if alpha == ALPHA { Z } else { rounded(-Normal::standard().inverse_cdf(alpha / 2.0)) };
    }
    thread_local! {
        /// Caches the last quantile: it is found by iteration, and consecutive cells ask for the same one.
        static LATEST: Cell<(f64, f64, f64)> = const { Cell::new((0.0, 0.0, 0.0)) };
    }
    if let (known_alpha, known_degrees, quantile) = LATEST.get()
        && (known_alpha, known_degrees) == (alpha, degrees_of_freedom)
    {
        return quantile;
    }
    let quantile = rounded(-student(degrees_of_freedom).inverse_cdf(alpha / 2.0));
    LATEST.set((alpha, degrees_of_freedom, quantile));
    quantile
}

fn student(degrees_of_freedom: f64) -> StudentsT {
    // Beyond this t is normal to five digits, and the iteration grows unsteady.
    StudentsT::new(0.0, 1.0, degrees_of_freedom.min(100_000.0)).expect("there is a degree of freedom")
}

/// Drops the last digits, which depend on the system's maths library. Results must be the same on every
/// platform.
fn rounded(quantile: f64) -> f64 {
    (quantile * 1e6).round() / 1e6
}

/// Bisection: the point between `inside` and `outside` at which `is_inside` stops holding.
pub(super) fn bisect(mut inside: f64, mut outside: f64, is_inside: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = (inside + outside) / 2.0;
        if is_inside(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    outside
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_the_printed_table() {
        for (alpha, degrees_of_freedom, printed) in
            [(0.05, 1.0, 12.706), (0.05, 9.0, 2.262), (0.001, 30.0, 3.646), (0.05, 1e7, 1.960)]
        {
            assert!(
                (critical_value(alpha, degrees_of_freedom) - printed).abs() < 5e-4,
                "{degrees_of_freedom} at {alpha}"
            );
        }
    }

    #[test]
    fn critical_values_hold_far_into_the_tail() {
        for (alpha, degrees_of_freedom) in [1e-3, 5e-8]
            .into_iter()
            .flat_map(|alpha| [1.0, 2.5, 39.0].map(|degrees_of_freedom| (alpha, degrees_of_freedom)))
        {
            let p = t_p(critical_value(alpha, degrees_of_freedom), degrees_of_freedom);
            assert!((p / alpha - 1.0).abs() < 1e-3, "{degrees_of_freedom} at {alpha}: {p}");
        }
    }
}
