//! Hedge: a vote among forecasts, weighted exponentially by what following each would have won.
//!
//! It is quick to find one forecast that is right, but cannot add up several partial ones.

use super::lanes::{Blend, Forecasts, Lanes, Rotations};

#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// What is left of past winnings after each game.
    pub retention: f32,
    /// The logarithm of the weight that one more win is worth.
    pub sharpness: f32,
}

pub(super) struct Hedge {
    settings: Settings,
    winnings: Vec<Rotations>,
    best: f32,
}

impl Hedge {
    pub fn new(settings: Settings, forecasts: usize) -> Self {
        Self { settings, winnings: vec![Rotations::default(); forecasts], best: 0.0 }
    }

    /// The support for setting out to beat each gesture.
    pub fn advise(&self, forecasts: &[Forecasts]) -> [f32; 3] {
        let weigh = |winnings: Lanes| rough_exp((winnings - self.best) * self.settings.sharpness);
        let (mut blend, mut total) = (Blend::default(), Lanes::default());
        for (&[plain, once, twice], forecasts) in self.winnings.iter().zip(forecasts) {
            let weights = [weigh(plain), weigh(once), weigh(twice)];
            blend.include(forecasts, &weights);
            total = total + (weights[0] + weights[1] + weights[2]);
        }
        blend.total().map(|votes| votes / total.sum())
    }

    pub fn learn(&mut self, forecasts: &[Forecasts], seen: usize) {
        let retention = self.settings.retention;
        let (next, previous) = ((seen + 1) % 3, (seen + 2) % 3);
        let mut best = Lanes::splat(f32::MIN);
        for (winnings, forecasts) in self.winnings.iter_mut().zip(forecasts) {
            // Expecting `seen` wins, expecting the next gesture loses, and the previous one ties.
            let (win, loss, tie) = (forecasts[seen], forecasts[next], forecasts[previous]);
            *winnings = [
                winnings[0] * retention + (win - loss),
                winnings[1] * retention + (tie - win),
                winnings[2] * retention + (loss - tie),
            ];
            best = best.max(winnings[0].max(winnings[1]).max(winnings[2]));
        }
        self.best = best.0.into_iter().fold(f32::MIN, f32::max);
    }
}

/// (1 + x/16)^16 for x <= 0: near enough to e^x for a vote, and never subnormal.
#[inline]
fn rough_exp(x: Lanes) -> Lanes {
    let root = (x * (1.0 / 16.0) + 1.0).max(Lanes::splat(0.1));
    (0..4).fold(root, |power, _| power * power)
}
