//! Opponents that drop a predictor's score as soon as it loses, and so switch too fast to be followed.

use super::Opponent;
use super::meta::Meta;
use super::mixing::{Mixer, Weighting};
use crate::parts::predictors::Occurrence::{Latest, Majority};
use crate::parts::predictors::{chains, echoes, matchers};
use crate::parts::scores::Panel;
use crate::parts::scores::Scoring::{Decayed, Drop};

pub const FAMILY: [Opponent; 3] = [
    ("switch-reset", || {
        let scoring = Drop { after_tie: 0.8, after_loss: 0.0 };
        Box::new(Panel::new([matchers(&[2, 4, 20], Latest), echoes(1)], scoring))
    }),
    ("switch-vote", || {
        let scoring = Drop { after_tie: 0.9, after_loss: 0.4 };
        let panel = Panel::new([matchers(&[6, 30], Latest), chains(&[1, 2], 0.8)], scoring);
        Box::new(Mixer::best_of(panel, Weighting::Power(3)))
    }),
    ("switch-meta", || {
        let scoring = Drop { after_tie: 0.5, after_loss: 0.0 };
        let panel = Panel::new([matchers(&[2, 14], Latest), matchers(&[5], Majority), echoes(1)], scoring);
        Box::new(Meta::new(panel, &[Drop { after_tie: 1.0, after_loss: 0.25 }], &[scoring], Decayed(0.94)))
    }),
];
