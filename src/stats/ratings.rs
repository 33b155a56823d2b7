//! Ratings from games between pairs, by the model of Bradley and Terry (1952).

use super::Estimate;
use super::estimate::Z;

/// On the Elo scale, 400 points are odds of ten to one.
const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// The games between two players, numbered from 0. A draw is half a win.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Meeting {
    pub players: [usize; 2],
    pub games: f64,
    pub first_wins: f64,
}

/// The most likely Elo ratings, centred on 0, with intervals from the curvature of the likelihood.
///
/// A player that never loses would have no finite rating, so each is given one imagined draw with
/// an average player. Such a rating is a lower bound that grows with the games played.
pub(crate) fn ratings(players: usize, meetings: &[Meeting]) -> Vec<Estimate> {
    let (mut strengths, mut covariance) = (vec![0.0; players], Vec::new());
    for _ in 0..200 {
        let (slope, information) = slope_and_information(&strengths, meetings);
        covariance = inverse(information);
        let steps: Vec<f64> = covariance
            .iter()
            .map(|row| row.iter().zip(&slope).map(|(entry, slope)| entry * slope).sum())
            .collect();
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
    let row_means: Vec<f64> = covariance.iter().map(|row| mean(row)).collect();
    let centred = |player: usize| {
        let (rating, variance) = (
            strengths[player] - mean(&strengths),
            covariance[player][player] - 2.0 * row_means[player] + mean(&row_means),
        );
        let margin = Z * variance.max(0.0).sqrt();
        Estimate::between(rating - margin, rating, rating + margin)
            .map(|log_odds| log_odds * ELO_PER_LOG_ODDS)
    };
    (0..players).map(centred).collect()
}

fn slope_and_information(strengths: &[f64], meetings: &[Meeting]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let chance = |lead: f64| 1.0 / (1.0 + libm::exp(-lead));
    let mut slope: Vec<f64> = strengths.iter().map(|&strength| 0.5 - chance(strength)).collect();
    let mut information = vec![vec![0.0; strengths.len()]; strengths.len()];
    for (player, &strength) in strengths.iter().enumerate() {
        information[player][player] = chance(strength) * chance(-strength);
    }
    for &Meeting { players: [first, second], games, first_wins } in meetings {
        let expected = chance(strengths[first] - strengths[second]);
        for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
            slope[own] += sign * (first_wins - games * expected);
            information[own][own] += games * expected * (1.0 - expected);
            information[own][other] -= games * expected * (1.0 - expected);
        }
    }
    (slope, information)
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
        let found = ratings(2, &[Meeting { players: [0, 1], games: 110_000.0, first_wins: 100_000.0 }]);
        let margin = Z * (1.0 / 100_000.0 + 1.0 / 10_000.0_f64).sqrt() * ELO_PER_LOG_ODDS / 2.0;
        assert!((found[0].mean - 200.0).abs() < 0.01 && (found[1].mean + 200.0).abs() < 0.01, "{found:?}");
        assert!((found[0].high.unwrap() - found[0].mean - margin).abs() < 0.001, "{found:?}");
    }

    #[test]
    fn players_that_never_lose_still_get_an_order() {
        let found = ratings(
            3,
            &[[0, 1], [1, 2], [0, 2]].map(|players| Meeting { players, games: 400.0, first_wins: 400.0 }),
        );
        assert!(found.windows(2).all(|pair| pair[0].low.unwrap() > pair[1].high.unwrap()), "{found:?}");
        assert!(found[0].mean < 3000.0, "{found:?}");
    }
}
