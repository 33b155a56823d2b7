//! The guesses that an adaptive opponent may be choosing among. Each is made for both sides.

use super::super::contexts::{CHAINS, Pair, Side};
use super::super::forecasts::{Forecasts, centred, column, leaders, set_column};
use super::super::habits::{TALLIES, recent_tally};
use super::super::hedge::{self, Hedge};
use super::matches::{CONTINUATIONS, Matches};

const SIDES: [Side; 2] = [Side::Own, Side::Theirs];
/// For each of these a selector picks among the plain guesses, as a first level of selection would.
const PICK_RETENTIONS: [f32; 5] = [0.6, 0.8, 0.9, 0.96, 0.99];
const PICK_LEARNING_RATE: f32 = 2.0;

/// The first guesses come from history matching.
pub(super) const MATCHED: usize = SIDES.len() * CONTINUATIONS;
/// The last two games and the Markov chains follow them.
pub(super) const PLAIN: usize = MATCHED + SIDES.len() * (2 + CHAINS.len());
/// The picks come last.
pub(super) const GUESSES: usize = PLAIN + SIDES.len() * PICK_RETENTIONS.len();

pub(super) struct Guesses {
    matches: Matches,
    previous: Option<Pair>,
    plain: Forecasts<PLAIN>,
    /// By the side that they play against, then by retention.
    pickers: [[Hedge<PLAIN>; PICK_RETENTIONS.len()]; SIDES.len()],
    all: Forecasts<GUESSES>,
}

impl Guesses {
    pub fn new() -> Self {
        let picker =
            |retention| Hedge::new(hedge::Hyperparameters { retention, learning_rate: PICK_LEARNING_RATE });
        Self {
            matches: Matches::default(),
            previous: None,
            plain: [[0.0; PLAIN]; 3],
            pickers: SIDES.map(|_| PICK_RETENTIONS.map(picker)),
            all: [[0.0; GUESSES]; 3],
        }
    }

    pub fn forecasts(&self) -> &Forecasts<GUESSES> {
        &self.all
    }

    /// Takes in a game and guesses at the next. `tallies` already count that game.
    pub fn advance(&mut self, latest: Pair, tallies: &[[f32; TALLIES]; 3]) {
        for (pickers, seen) in self.pickers.iter_mut().zip(latest) {
            for picker in pickers {
                picker.learn(&self.plain, seen);
            }
        }
        self.matches.learn(latest);

        let games = self.matches.continuations().chain([Some(latest), self.previous.replace(latest)]);
        let repeated = games.flat_map(|game| game.map_or([[0.0; 3]; 2], |pair| pair.map(certain_of)));
        let counted = CHAINS
            .into_iter()
            .flat_map(|chain| SIDES.map(|side| leaders(column(tallies, recent_tally(chain, side)))));
        for (index, guess) in repeated.chain(counted).enumerate() {
            set_column(&mut self.plain, index, guess);
            set_column(&mut self.all, index, guess);
        }
        for (index, picker) in self.pickers.as_flattened().iter().enumerate() {
            set_column(&mut self.all, PLAIN + index, leaders(picker.advise(&self.plain)));
        }
    }
}

fn certain_of(gesture: usize) -> [f32; 3] {
    centred([0, 1, 2].map(|other| f32::from(other == gesture)))
}
