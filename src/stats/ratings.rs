//! Ratings from games between pairs, by the model of Bradley and Terry (1952).

use super::Estimate;
use super::estimate::Z;

/// On the Elo scale, 400 points are odds of ten to one.
const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// Intervals need a matrix inverse, which is cubic in the players. No round robin within the limit on cells
/// has more.
const MAX_WITH_INTERVALS: usize = 1500;

/// The games between two players, numbered from 0. A draw is half a win.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HeadToHead {
    pub players: [usize; 2],
    pub games: f64,
    pub first_wins: f64,
}

/// Maximum-likelihood Elo ratings, centred on 0, with Wald intervals from the Fisher information.
///
/// A player that never loses would have no finite rating, so a prior gives each player one draw against an
/// average player. Such a rating is a lower bound that grows with the games played.
pub(crate) fn ratings(players: usize, meetings: &[HeadToHead]) -> Vec<Estimate> {
    let mut strengths = vec![0.0; players];
    for _ in 0..200 {
        let (gradient, information) = gradient_and_information(&strengths, meetings);
        let steps = information.solve(gradient);
        // Newton's method overshoots where the likelihood is nearly flat.
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    let mean = |values: &[f64]| values.iter().sum::<f64>() / players as f64;
    let covariance = if players <= MAX_WITH_INTERVALS {
        inverse(gradient_and_information(&strengths, meetings).1.as_matrix())
    } else {
        Vec::new()
    };
    let row_means: Vec<f64> = covariance.iter().map(|row| mean(row)).collect();
    let (mean_strength, mean_covariance) = (mean(&strengths), mean(&row_means));
    let centred = |player: usize| {
        let rating = strengths[player] - mean_strength;
        let with_interval = |row: &Vec<f64>| {
            let margin = Z * (row[player] - 2.0 * row_means[player] + mean_covariance).max(0.0).sqrt();
            Estimate::between(rating - margin, rating, rating + margin)
        };
        covariance
            .get(player)
            .map_or(Estimate::bare(rating), with_interval)
            .map(|log_odds| log_odds * ELO_PER_LOG_ODDS)
    };
    (0..players).map(centred).collect()
}

/// Fisher's information: a symmetric matrix with an entry for each meeting, and the diagonal.
struct Information {
    diagonal: Vec<f64>,
    others: Vec<([usize; 2], f64)>,
}

fn gradient_and_information(strengths: &[f64], meetings: &[HeadToHead]) -> (Vec<f64>, Information) {
    let sigmoid = |lead: f64| 1.0 / (1.0 + libm::exp(-lead));
    let mut gradient: Vec<f64> = strengths.iter().map(|&strength| 0.5 - sigmoid(strength)).collect();
    let diagonal = strengths.iter().map(|&strength| sigmoid(strength) * sigmoid(-strength)).collect();
    let mut information = Information { diagonal, others: Vec::new() };
    for &HeadToHead { players: [first, second], games, first_wins } in meetings {
        let expected = sigmoid(strengths[first] - strengths[second]);
        let variance = games * expected * (1.0 - expected);
        for (own, sign) in [(first, 1.0), (second, -1.0)] {
            gradient[own] += sign * (first_wins - games * expected);
            information.diagonal[own] += variance;
        }
        information.others.push(([first, second], -variance));
    }
    (gradient, information)
}

impl Information {
    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product =
            Vec::from_iter(self.diagonal.iter().zip(vector).map(|(entry, value)| entry * value));
        for &([first, second], entry) in &self.others {
            product[first] += entry * vector[second];
            product[second] += entry * vector[first];
        }
        product
    }

    /// Conjugate gradients. An iteration is linear in the meetings, where a direct solve is cubic in the
    /// players.
    fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let dot =
            |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
        let (mut solution, mut direction) = (vec![0.0; residual.len()], residual.clone());
        let mut error = dot(&residual, &residual);
        let tolerance = 1e-20 * error;
        for _ in 0..1000 {
            if error <= tolerance {
                break;
            }
            let product = self.times(&direction);
            let length = error / dot(&direction, &product);
            for player in 0..solution.len() {
                solution[player] += length * direction[player];
                residual[player] -= length * product[player];
            }
            let earlier = std::mem::replace(&mut error, dot(&residual, &residual));
            for (direction, residual) in direction.iter_mut().zip(&residual) {
                *direction = residual + error / earlier * *direction;
            }
        }
        solution
    }

    fn as_matrix(&self) -> Vec<Vec<f64>> {
        let mut matrix = vec![vec![0.0; self.diagonal.len()]; self.diagonal.len()];
        for (player, &entry) in self.diagonal.iter().enumerate() {
            matrix[player][player] = entry;
        }
        for &([first, second], entry) in &self.others {
            matrix[first][second] += entry;
            matrix[second][first] += entry;
        }
        matrix
    }
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        for entry in matrix[pivot].iter_mut() {
            *entry /= divisor;
        }
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            for (entry, above) in row.iter_mut().zip(&pivot_row) {
                *entry -= factor * above;
            }
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_to_one_is_400_points_with_the_usual_error_of_log_odds() {
        let found = ratings(2, &[HeadToHead { players: [0, 1], games: 110_000.0, first_wins: 100_000.0 }]);
        let margin = Z * (1.0 / 100_000.0 + 1.0 / 10_000.0_f64).sqrt() * ELO_PER_LOG_ODDS / 2.0;
        assert!((found[0].mean - 200.0).abs() < 0.01, "{found:?}");
        assert!((found[1].mean + 200.0).abs() < 0.01, "{found:?}");
        assert!((found[0].high.unwrap() - found[0].mean - margin).abs() < 0.001, "{found:?}");
    }

    #[test]
    fn players_that_never_lose_still_get_an_order() {
        let found = ratings(
            3,
            &[[0, 1], [1, 2], [0, 2]].map(|players| HeadToHead { players, games: 400.0, first_wins: 400.0 }),
        );
        assert!(found.windows(2).all(|pair| pair[0].low.unwrap() > pair[1].high.unwrap()), "{found:?}");
        assert!(found[0].mean < 3000.0, "{found:?}");
    }
}
