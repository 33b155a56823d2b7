//! History matchers that play the rotation with the best decayed score.

use plyground::Rng;

use super::Opponent;
use crate::parts::predictors::Occurrence::{Earliest, Latest, Majority};
use crate::parts::predictors::{chains, echoes, matchers};
use crate::parts::scores::{Panel, Scoring};
use crate::parts::{Hand, Round, Strategy};

pub const FAMILY: [Opponent; 3] = [
    ("match-latest", || Box::new(Panel::new([matchers(&[2, 5, 25], Latest)], Scoring::Decayed(0.83)))),
    ("match-majority", || {
        let scoring = Scoring::Rough { retention: 0.76, tie: 0.1, jitter: 0.5 };
        Box::new(Panel::new([matchers(&[4, 12], Majority), matchers(&[3, 30], Latest), echoes(1)], scoring))
    }),
    ("match-both-ends", || {
        let scoring = Scoring::Rough { retention: 0.85, tie: 0.3, jitter: 0.3 };
        Box::new(Panel::new(
            [matchers(&[4, 16], Latest), matchers(&[10], Earliest), chains(&[1], 0.9)],
            scoring,
        ))
    }),
];

impl Strategy for Panel {
    fn choose(&mut self, rng: &mut Rng) -> Hand {
        self.board.leader(rng)
    }

    fn learn(&mut self, history: &[Round], rng: &mut Rng) {
        self.advance(history, rng);
    }
}
