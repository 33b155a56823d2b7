//! Fixation probabilities under Fermi selection, and α-rank (Omidshafiei et al., 2019).

use rayon::prelude::*;

use super::stationary::NEGLIGIBLE;
use super::{Payoffs, stationary};
use plyground_core::error::in_range;
use plyground_core::{Result, limits};

/// How a finite population evolves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Selection {
    pub(super) alpha: f64,
    pub(super) population: u32,
    is_local: bool,
}

impl Selection {
    /// Selection of strength `alpha` among so many individuals, each of whom meets all the others.
    pub fn new(alpha: f64, population: u32) -> Result<Self> {
        Ok(Self {
            alpha: in_range("alpha", alpha, 0.0..=1e15)?,
            population: in_range("population", population, 2..=100_000)?,
            is_local: false,
        })
    }

    /// OpenSpiel's local model, in which a mutant and a resident meet only each other.
    #[must_use]
    pub fn local(self) -> Self {
        Self { is_local: true, ..self }
    }

    /// The log fixation probability of one mutant, where `k` mutants are fitter than the residents by
    /// `advantage + slope × k`.
    fn log_fixation(self, advantage: f64, slope: f64) -> f64 {
        let (advantage, slope, size) =
            (self.alpha * advantage, self.alpha * slope, f64::from(self.population));
        if slope == 0.0 {
            // The sum is a geometric series.
            let ratio = if advantage == 0.0 {
                1.0 / size
            } else {
                libm::expm1(-advantage.abs()) / libm::expm1(-size * advantage.abs())
            };
            return (size - 1.0) * advantage.min(0.0) + libm::log(ratio);
        }
        let exponents = (0..self.population)
            .map(f64::from)
            .map(|mutants| -mutants * (advantage + slope * (mutants + 1.0) / 2.0));
        let max_exponent = exponents.clone().fold(0.0, f64::max);
        let terms = exponents
            .filter(|&exponent| exponent > max_exponent - NEGLIGIBLE)
            .map(|exponent| libm::exp(exponent - max_exponent));
        -max_exponent - libm::log(terms.sum::<f64>().max(1.0))
    }
}

impl Payoffs {
    /// The share of its time that a population with rare mutation spends as each kind: the stationary distribution
    /// of single-population α-rank. It stays exact where the chances of fixation are too small for a float.
    pub fn alpha_rank(&self, selection: Selection) -> Result<Vec<f64>> {
        Ok(stationary(self.log_fixation(selection)?))
    }

    /// The matrix of log fixation probabilities, with a row for each resident and a column for each mutant.
    #[doc(hidden)]
    pub fn log_fixation(&self, selection: Selection) -> Result<Vec<f64>> {
        let size = f64::from(selection.population);
        let terms = if selection.is_local || self.pair_not_summing_to(0.0).is_none() {
            0.0
        } else {
            size * self.values.len() as f64
        };
        limits::at_most(1e9, "its product with the square of the kinds makes", terms, "terms")
            .map_err(|error| error.in_param("population"))?;
        let chance = |place: usize| {
            let (resident, mutant) = (place / self.kinds, place % self.kinds);
            let [resident_vs_resident, mutant_vs_mutant] = [resident, mutant].map(|own| self.get(own, own));
            let (mutant_vs_resident, resident_vs_mutant) =
                (self.get(mutant, resident), self.get(resident, mutant));
            if resident == mutant {
                f64::NEG_INFINITY
            } else if selection.is_local {
                selection.log_fixation(mutant_vs_resident - resident_vs_mutant, 0.0)
            } else {
                selection.log_fixation(
                    (size * (mutant_vs_resident - resident_vs_resident)
                        - (mutant_vs_mutant - resident_vs_resident))
                        / (size - 1.0),
                    ((mutant_vs_mutant + resident_vs_resident) - (mutant_vs_resident + resident_vs_mutant))
                        / (size - 1.0),
                )
            }
        };
        Ok((0..self.values.len()).into_par_iter().with_min_len(1000).map(chance).collect())
    }
}
