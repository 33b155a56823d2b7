//! Opponents that play at random when they are behind, which leaves little to win from them.

use plyground::Rng;
use rand::RngExt;

use super::Opponent;
use super::meta::Meta;
use super::mixing::{Mixer, Weighting};
use crate::parts::predictors::Occurrence::{Latest, Majority};
use crate::parts::predictors::{chains, echoes, matchers};
use crate::parts::scores::Panel;
use crate::parts::scores::Scoring::{Decayed, Drop};
use crate::parts::{Hand, Round, Strategy, payoff, random_hand};

pub const FAMILY: [Opponent; 3] = [
    ("cautious-deficit", || {
        let panel = Panel::new([matchers(&[2, 7, 30], Latest), chains(&[1], 0.85)], Decayed(0.87));
        let meta =
            Meta::new(panel, &[Drop { after_tie: 0.6, after_loss: 0.0 }], &[Decayed(0.9)], Decayed(0.9));
        Cautious::boxed(meta, |form| if form.lead < -10.0 { 1.0 } else { 0.0 })
    }),
    ("cautious-form", || {
        let panel = Panel::new([matchers(&[1, 4, 18], Latest), chains(&[0, 2], 0.9)], Decayed(0.94));
        Cautious::boxed(panel, |form| if form.recent < 0.0 { 1.0 } else { 0.0 })
    }),
    ("cautious-gradual", || {
        let panel =
            Panel::new([matchers(&[3, 11], Latest), matchers(&[2], Majority), echoes(2)], Decayed(0.88));
        Cautious::boxed(Mixer::best_of(panel, Weighting::Power(4)), |form| {
            -form.lead / 40.0 - form.recent / 8.0
        })
    }),
];

/// What is left of recent winnings after each game.
const RETENTION: f64 = 0.95;

#[derive(Clone, Copy, Default)]
struct Form {
    /// Wins less losses in the match.
    lead: f64,
    /// The decayed winnings of the strategy, had it always been followed.
    recent: f64,
}

struct Cautious<S> {
    strategy: S,
    /// The chance of a random hand.
    caution: fn(Form) -> f64,
    form: Form,
    advice: Hand,
}

impl<S: Strategy + 'static> Cautious<S> {
    fn boxed(strategy: S, caution: fn(Form) -> f64) -> Box<dyn Strategy> {
        Box::new(Self { strategy, caution, form: Form::default(), advice: 0 })
    }
}

impl<S: Strategy> Strategy for Cautious<S> {
    fn choose(&mut self, rng: &mut Rng) -> Hand {
        self.advice = self.strategy.choose(rng);
        if rng.random::<f64>() < (self.caution)(self.form) { random_hand(rng) } else { self.advice }
    }

    fn learn(&mut self, history: &[Round], rng: &mut Rng) {
        let Round { own, theirs } = history[history.len() - 1];
        self.form.lead += payoff(own, theirs);
        self.form.recent = self.form.recent * RETENTION + payoff(self.advice, theirs);
        self.strategy.learn(history, rng);
    }
}
