//! Two levels of selection: several selectors each pick a predictor, and a last one picks among their rotations.

use plyground::Rng;

use super::Opponent;
use crate::parts::predictors::Occurrence::{Earliest, Latest, Majority};
use crate::parts::predictors::{chains, echoes, matchers};
use crate::parts::scores::Scoring::{Decayed, Drop, Rough, Window};
use crate::parts::scores::{Panel, Scoreboard, Scoring};
use crate::parts::{Hand, Round, Strategy};

pub const FAMILY: [Opponent; 3] = [
    ("meta-horizons", || {
        let panel = Panel::new([matchers(&[2, 3, 6, 40], Latest), chains(&[1], 0.8)], Decayed(0.98));
        Box::new(Meta::new(
            panel,
            &[Window(40), Window(12), Window(5)],
            &[Window(40), Window(12)],
            Window(20),
        ))
    }),
    ("meta-mirror", || {
        let panel = Panel::new([matchers(&[3, 20], Latest), chains(&[1, 2], 0.9), echoes(1)], Decayed(0.8));
        let last = Rough { retention: 0.93, tie: 0.0, jitter: 0.2 };
        Box::new(Meta::new(panel, &[Decayed(0.97)], &[Decayed(0.8), Decayed(0.97)], last))
    }),
    ("meta-wide", || {
        let predictors = [
            matchers(&[1, 4, 24], Latest),
            matchers(&[8], Earliest),
            matchers(&[3], Majority),
            chains(&[0, 2], 0.85),
        ];
        let direct = [Decayed(0.7), Window(30), Drop { after_tie: 0.7, after_loss: 0.1 }];
        Box::new(Meta::new(
            Panel::new(predictors, Decayed(0.99)),
            &direct,
            &[Decayed(0.92), Window(10)],
            Decayed(0.97),
        ))
    }),
];

pub struct Meta {
    panel: Panel,
    /// Further selectors over the panel's guesses.
    direct: Vec<Scoreboard>,
    /// Selectors that play against this strategy, as the other side might.
    mirrored: Vec<Scoreboard>,
    last: Scoreboard,
}

impl Meta {
    pub fn new(panel: Panel, direct: &[Scoring], mirrored: &[Scoring], last: Scoring) -> Self {
        let boards = |scorings: &[Scoring]| scorings.iter().copied().map(Scoreboard::new).collect();
        Self { panel, direct: boards(direct), mirrored: boards(mirrored), last: Scoreboard::new(last) }
    }
}

impl Strategy for Meta {
    fn choose(&mut self, rng: &mut Rng) -> Hand {
        self.last.leader(rng)
    }

    fn learn(&mut self, history: &[Round], rng: &mut Rng) {
        let Round { own, theirs } = history[history.len() - 1];
        let guesses = self.panel.advance(history, rng);
        let mut picks = vec![self.panel.board.leader(rng)];
        for (boards, target) in [(&mut self.direct, theirs), (&mut self.mirrored, own)] {
            for board in boards {
                board.advance(target, &guesses, rng);
                picks.push(board.leader(rng));
            }
        }
        self.last.advance(theirs, &picks, rng);
    }
}
