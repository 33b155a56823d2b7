//! Ratings from games between pairs, by the model of Bradley and Terry (1952).

use super::distributions::{ALPHA, Z, critical_value};
use super::dynamics::dot;
use super::{Estimate, Observations};

/// On the Elo scale, 400 points are odds of ten to one.
pub(super) const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// Intervals need a matrix inverse, which is cubic in the players. No round robin within the limit on cells
/// has more.
const MAX_WITH_INTERVALS: usize = 1500;

/// An interval also allows for a prior as weak as this many draws.
const WEAK_PRIOR: f64 = 0.1;

/// One seed shows no spread between seeds, and two hardly more.
pub const MIN_SEEDS: u64 = 3;

/// The games between two players, numbered from 0.
#[derive(Debug, Clone, Copy)]
pub struct HeadToHead<'o> {
    pub players: [usize; 2],
    pub games: f64,
    /// The first player's share of wins less its share of losses.
    pub lead: f64,
    /// The same on each seed. Units with one index share a seed, in all meetings.
    pub by_seed: &'o Observations,
}

/// Two players, their games, and the first one's lead.
pub(super) type Pairing = ([usize; 2], f64, f64);

pub(super) fn pairings(meetings: &[HeadToHead]) -> Vec<Pairing> {
    meetings.iter().map(|meeting| (meeting.players, meeting.games, meeting.lead)).collect()
}

/// Maximum-likelihood Elo ratings, centred on 0, of players who are all linked by meetings.
///
/// A player that never loses would have no finite rating, so a prior gives each player one draw against an
/// average player. Such a rating is a lower bound that grows with the games played.
pub fn ratings(players: usize, meetings: &[HeadToHead]) -> Vec<Estimate> {
    let centred = |strengths: &[f64]| {
        let mean = strengths.iter().sum::<f64>() / players as f64;
        Vec::from_iter(strengths.iter().map(|strength| strength - mean))
    };
    let strengths = fit(vec![0.0; players], &pairings(meetings), 1.0);
    let seeds = meetings.iter().map(|meeting| meeting.by_seed.units()).max().unwrap_or(0);
    let found = if seeds < MIN_SEEDS || players > MAX_WITH_INTERVALS {
        Vec::from_iter(centred(&strengths).into_iter().map(Estimate::bare))
    } else {
        let unshrunk = centred(&fit(strengths.clone(), &pairings(meetings), WEAK_PRIOR));
        let all = centred(&strengths).into_iter().zip(unshrunk).zip(margins(&strengths, meetings, seeds));
        all.map(|((own, unshrunk), margin)| {
            Estimate::between(own.min(unshrunk) - margin, own, own.max(unshrunk) + margin)
        })
        .collect()
    };
    found.into_iter().map(|log_odds| log_odds.map(|log_odds| log_odds * ELO_PER_LOG_ODDS)).collect()
}

/// Newton's method from these `strengths`, where each player has `prior` draws against a strength of 0.
pub(super) fn fit(mut strengths: Vec<f64>, meetings: &[Pairing], prior: f64) -> Vec<f64> {
    for _ in 0..200 {
        let (gradient, information) = gradient_and_information(&strengths, meetings, prior);
        let steps = information.solve(gradient);
        // It overshoots where the likelihood is nearly flat.
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    strengths
}

/// The strengths whose differences are nearest to the leads, by least squares.
pub(super) fn fit_leads(players: usize, meetings: &[Pairing]) -> Vec<f64> {
    // At equal strengths, a step of Newton's method solves those equations, for twice the leads.
    let (gradient, information) = gradient_and_information(&vec![0.0; players], meetings, 1e-6);
    information.solve(gradient).iter().map(|twice| twice / 2.0).collect()
}

/// Of the centred strengths. Games on one seed are not independent, so this is the sandwich estimate with whole
/// seeds as its clusters. A few seeds can agree by luck, so it is never less than independent games would give.
fn margins(strengths: &[f64], meetings: &[HeadToHead], seeds: u64) -> Vec<f64> {
    let players = strengths.len();
    let mut covariance = inverse(gradient_and_information(strengths, &pairings(meetings), 1.0).1.as_matrix());
    let means = Vec::from_iter(covariance.iter().map(|row| row.iter().sum::<f64>() / players as f64));
    // Each row now gives a centred strength's response to the players' wins.
    for row in &mut covariance {
        row.iter_mut().zip(&means).for_each(|(entry, mean)| *entry -= mean);
    }
    let mut surpluses = Vec::<Vec<f64>>::new();
    for &HeadToHead { players: [first, second], games, lead, by_seed } in meetings {
        let count = by_seed.units() as f64;
        let weight = games / 2.0 / (count * (count - 1.0).max(1.0)).sqrt();
        for (unit, observed) in by_seed.by_unit() {
            let seed = unit.index as usize;
            surpluses.resize_with(surpluses.len().max(seed + 1), || vec![0.0; players]);
            surpluses[seed][first] += weight * (observed.value - lead);
            surpluses[seed][second] -= weight * (observed.value - lead);
        }
    }
    let critical = critical_value(ALPHA, (seeds - 1) as f64);
    let margin = |(player, row): (usize, &Vec<f64>)| {
        let independent = row[player] - row.iter().sum::<f64>() / players as f64;
        let clustered: f64 = surpluses.iter().map(|surplus| dot(row, surplus).powi(2)).sum();
        (Z * independent.max(0.0).sqrt()).max(critical * clustered.sqrt())
    };
    covariance.iter().enumerate().map(margin).collect()
}

/// Fisher's information: a symmetric matrix with an entry for each meeting, and the diagonal.
struct Information {
    diagonal: Vec<f64>,
    others: Vec<([usize; 2], f64)>,
}

fn gradient_and_information(strengths: &[f64], meetings: &[Pairing], prior: f64) -> (Vec<f64>, Information) {
    let sigmoid = |lead: f64| 1.0 / (1.0 + libm::exp(-lead));
    let mut gradient: Vec<f64> =
        strengths.iter().map(|&strength| prior * (0.5 - sigmoid(strength))).collect();
    let diagonal = strengths.iter().map(|&strength| prior * sigmoid(strength) * sigmoid(-strength)).collect();
    let mut information = Information { diagonal, others: Vec::new() };
    for &([first, second], games, lead) in meetings {
        let expected = sigmoid(strengths[first] - strengths[second]);
        let variance = games * expected * (1.0 - expected);
        for (own, sign) in [(first, 1.0), (second, -1.0)] {
            gradient[own] += sign * games * ((1.0 + lead) / 2.0 - expected);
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
