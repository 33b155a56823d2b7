//! The maximum-entropy Nash equilibrium of a constant-sum game, and Nash averaging (Balduzzi et al., 2018).
//!
//! The mixture p maximises entropy subject to Ap ≤ 0, where A is the antisymmetric part of the payoffs. Those constraints have no interior, so this uses the method of
//! multipliers, with a penalty of weight 1/μ for ever smaller μ. In the dual, p ∝ exp(Aλ), and each stage minimises
//! log Σ exp(Aλ) + μ|λ − λ₀|²/2 over λ ≥ 0 by the projected Newton method, where λ₀ is the last stage's result.

use super::{Payoffs, add_scaled, dot, softmax};

/// The last μ is 10 to the minus this.
const DECADES: i32 = 15;

/// A smaller share is an artefact of the penalty, and is set to 0.
const MIN_SHARE: f64 = 1e-11;

impl Payoffs {
    /// The maximum-entropy equilibrium, and what each kind earns against it. `None` unless the two payoffs of
    /// every pair have the same sum, as in a zero-sum game or a table of win rates.
    pub fn nash(&self) -> Option<(Vec<f64>, Vec<f64>)> {
        if !self.is_constant_sum() {
            return None;
        }
        let (spread, kinds) = (self.spread(), self.kinds);
        let antisymmetrised =
            |place: usize| (self.values[place] - self.get(place % kinds, place / kinds)) / (2.0 * spread);
        let scaled = Self { kinds, values: (0..kinds * kinds).map(antisymmetrised).collect() };
        let mut multipliers = vec![0.0; kinds];
        for stage in 0..=2 * DECADES {
            let dual =
                Dual { game: &scaled, mu: libm::exp10(-f64::from(stage) / 2.0), centre: multipliers.clone() };
            for _ in 0..60 {
                if !dual.improve(&mut multipliers) {
                    break;
                }
            }
        }
        let (mixture, _) = softmax(&scaled.fitness(&multipliers));
        let kept =
            Vec::from_iter(mixture.into_iter().map(|share| if share < MIN_SHARE { 0.0 } else { share }));
        let mixture = self.mix(&kept).ok()?;
        let cleaned = |average: f64| if average.abs() < MIN_SHARE * spread { 0.0 } else { average };
        let averages = self.fitness(&mixture).into_iter().map(cleaned).collect();
        Some((mixture, averages))
    }
}

#[doc(hidden)]
impl Payoffs {
    /// The first pair whose two payoffs do not add up to `sum`. A kind may be paired with itself.
    pub fn pair_not_summing_to(&self, sum: f64) -> Option<[usize; 2]> {
        let slack = 1e-9 * self.spread();
        let mut pairs = (0..self.kinds).flat_map(|own| (0..=own).map(move |other| [other, own]));
        pairs.find(|&[own, other]| (self.sum_of([own, other]) - sum).abs() > slack)
    }

    pub fn sum_of(&self, [own, other]: [usize; 2]) -> f64 {
        self.get(own, other) + self.get(other, own)
    }

    /// Whether one's gain is always the other's loss.
    pub fn is_constant_sum(&self) -> bool {
        self.pair_not_summing_to(self.sum_of([0, 1])).is_none()
    }
}

struct Dual<'g> {
    game: &'g Payoffs,
    mu: f64,
    centre: Vec<f64>,
}

impl Dual<'_> {
    /// The mixture, and the objective.
    fn at(&self, multipliers: &[f64]) -> (Vec<f64>, f64) {
        let (mixture, log_sum) = softmax(&self.game.fitness(multipliers));
        let offset = add_scaled(multipliers, &self.centre, -1.0);
        (mixture, log_sum + self.mu * dot(&offset, &offset) / 2.0)
    }

    /// Takes one step. Returns whether another might help.
    fn improve(&self, multipliers: &mut Vec<f64>) -> bool {
        let (mixture, objective) = self.at(multipliers);
        let fitness = self.game.fitness(&mixture);
        let gradient = Vec::from_iter(
            (0..fitness.len()).map(|kind| self.mu * (multipliers[kind] - self.centre[kind]) - fitness[kind]),
        );
        let mut free = Vec::from_iter(
            (0..gradient.len()).filter(|&kind| multipliers[kind] > 0.0 || gradient[kind] < 0.0),
        );
        let size = 1.0 + multipliers.iter().sum::<f64>();
        if free.iter().all(|&kind| gradient[kind].abs() <= (1e-3 * self.mu).max(1e-16 * size)) {
            return false;
        }
        // Active set: a multiplier at 0 that the step would make negative is held at 0.
        let direction = loop {
            let direction = self.newton(&free, &mixture, &fitness, &gradient);
            let (before, mut steps) = (free.len(), direction.iter());
            free.retain(|&kind| steps.next().is_some_and(|&step| step > 0.0) || multipliers[kind] > 0.0);
            if free.len() == before {
                break direction;
            }
        };
        let mut length = 1.0;
        for _ in 0..60 {
            let mut tried = multipliers.clone();
            for (&kind, step) in free.iter().zip(&direction) {
                tried[kind] = (tried[kind] + length * step).max(0.0);
            }
            // Armijo's rule, with room for rounding.
            let predicted_change: f64 =
                free.iter().map(|&kind| gradient[kind] * (tried[kind] - multipliers[kind])).sum();
            if self.at(&tried).1 <= objective + 1e-4 * predicted_change.min(0.0) + 1e-15 * size {
                *multipliers = tried;
                return true;
            }
            length /= 2.0;
        }
        false
    }

    /// The Newton step in the `free` multipliers. The Hessian is the covariance of their rows under the mixture, plus μ.
    fn newton(&self, free: &[usize], mixture: &[f64], fitness: &[f64], gradient: &[f64]) -> Vec<f64> {
        let present = Vec::from_iter((0..mixture.len()).filter(|&kind| mixture[kind] > 1e-6 * self.mu));
        let deviations = |&own: &usize| {
            Vec::from_iter(
                present
                    .iter()
                    .map(|&other| (self.game.get(own, other) - fitness[own]) * mixture[other].sqrt()),
            )
        };
        let rows = Vec::from_iter(free.iter().map(deviations));
        // Its Cholesky factor, row by row, and forward substitution along with it.
        let (mut factor, mut step) = (Vec::<Vec<f64>>::new(), Vec::new());
        for (row, &kind) in rows.iter().zip(free) {
            let mut own = Vec::with_capacity(factor.len() + 1);
            for (column, earlier) in factor.iter().enumerate() {
                own.push((dot(row, &rows[column]) - dot(&own, &earlier[..column])) / earlier[column]);
            }
            let pivot = ((dot(row, row) - dot(&own, &own)).max(0.0) + self.mu).sqrt();
            step.push((-gradient[kind] - dot(&own, &step)) / pivot);
            own.push(pivot);
            factor.push(own);
        }
        for (last, row) in factor.iter().enumerate().rev() {
            step[last] /= row[last];
            for earlier in 0..last {
                step[earlier] -= row[earlier] * step[last];
            }
        }
        step
    }
}
