//! The scores by which an opponent might rank each rotation of each guess, taken as a gesture for it to play.

use super::super::contexts::Pair;
use super::super::forecasts::{DECAY_FLOOR, Forecasts, Rotations, larger};
use super::guesses::GUESSES;

/// The decay factors of what the gesture would have won against us. A weighted sum of these comes close to
/// any decay or window.
const PAYOFF_RETENTIONS: [f32; 5] = [0.0, 0.6, 0.8, 0.9, 0.97];
/// The decay factors of how often the opponent did play the gesture.
const AGREEMENT_RETENTIONS: [f32; 4] = [0.0, 0.7, 0.93, 0.99];
/// Brings agreement, which varies less, to the scale of a payoff.
const AGREEMENT_SCALE: f32 = 2.0;
/// The decay factor of the count of ties, and of a streak that meets one.
const TIE_RETENTION: f32 = 0.8;
/// What a win adds to a streak, which a loss ends.
const STREAK_STEP: f32 = 0.7;
const LONGEST_STREAK: f32 = 16.0;

/// The payoffs come first, then the streak, the ties and the agreements.
pub(super) const SCORES: usize = STREAK + 2 + AGREEMENT_RETENTIONS.len();
pub(super) const STREAK: usize = PAYOFF_RETENTIONS.len();
/// The payoffs with retentions of 0.8 and 0.9.
pub(super) const MIDDLE_PAYOFFS: [usize; 2] = [2, 3];

pub(super) struct Scores(Box<[Rotations<GUESSES>; SCORES]>);

impl Scores {
    pub fn new() -> Self {
        Self(Box::new([[[0.0; GUESSES]; 3]; SCORES]))
    }

    pub fn iter(&self) -> impl Iterator<Item = &[f32]> {
        self.0.iter().map(|scores| scores.as_flattened())
    }

    /// `guesses` are those that were made for this game.
    pub fn learn(&mut self, guesses: &Forecasts<GUESSES>, [own, theirs]: Pair) {
        let (payoffs, [streaks, ties, agreements @ ..]) = self.0.split_at_mut(STREAK) else {
            unreachable!("the streak and the ties follow the payoffs")
        };
        for rotation in 0..3 {
            let backing = |gesture: usize| &guesses[(gesture + 3 - rotation) % 3];
            let [tied, won, lost] = [own, own + 1, own + 2].map(backing);
            let payoff = std::array::from_fn(|index| won[index] - lost[index]);
            for (scores, retention) in payoffs.iter_mut().zip(PAYOFF_RETENTIONS) {
                decay_and_add(&mut scores[rotation], retention, &payoff, unit_variance(retention));
            }
            for (scores, retention) in agreements.iter_mut().zip(AGREEMENT_RETENTIONS) {
                let scale = AGREEMENT_SCALE * unit_variance(retention);
                decay_and_add(&mut scores[rotation], retention, backing(theirs), scale);
            }
            decay_and_add(&mut ties[rotation], TIE_RETENTION, tied, 1.0);
            for (index, streak) in streaks[rotation].iter_mut().enumerate() {
                // A forecast is a chance less a third.
                let [win, tie] = [won[index] + 1.0 / 3.0, tied[index] + 1.0 / 3.0];
                let next = win * (*streak + STREAK_STEP) + tie * *streak * TIE_RETENTION;
                *streak = larger(next, DECAY_FLOOR).min(LONGEST_STREAK);
            }
        }
    }
}

/// The scale at which a decayed sum of noise varies as much as one of its terms.
fn unit_variance(retention: f32) -> f32 {
    (1.0 - retention * retention).sqrt()
}

fn decay_and_add(scores: &mut [f32; GUESSES], retention: f32, terms: &[f32; GUESSES], scale: f32) {
    for (score, term) in scores.iter_mut().zip(terms) {
        *score = *score * retention + scale * term + DECAY_FLOOR;
    }
}
