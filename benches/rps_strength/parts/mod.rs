//! What the opponents are built from. None of it is shared with the players that they test.

pub mod forecasters;
pub mod predictors;
pub mod scores;

use plyground::games::rps::{Gesture, Player};
use plyground::{Result, Rng, Seed};
use rand::RngExt;

/// A gesture as an index into `Gesture::ALL`, so that adding one gives the gesture that beats it.
pub type Hand = usize;

/// One game, seen by the opponent that is being built.
#[derive(Clone, Copy)]
pub struct Round {
    pub own: Hand,
    pub theirs: Hand,
}

/// The gestures that a model looks back on.
#[derive(Clone, Copy)]
pub enum View {
    Own,
    Theirs,
    Both,
}

impl View {
    pub const ALL: [Self; 3] = [Self::Both, Self::Theirs, Self::Own];

    /// A number below nine.
    pub fn symbol(self, round: Round) -> u8 {
        (match self {
            Self::Own => round.own,
            Self::Theirs => round.theirs,
            Self::Both => 3 * round.own + round.theirs,
        }) as u8
    }

    /// A key for the last `order` games, of which there may be fewer.
    pub fn context(self, history: &[Round], order: usize) -> u64 {
        history.iter().rev().take(order).fold(1, |key, &round| 9 * key + u64::from(self.symbol(round)))
    }
}

/// A way to play one match.
pub trait Strategy: Send {
    fn choose(&mut self, rng: &mut Rng) -> Hand;

    /// `history` ends with the game just played.
    fn learn(&mut self, history: &[Round], rng: &mut Rng);
}

/// A strategy as a player, for a match against one opponent.
pub struct Seat {
    strategy: Box<dyn Strategy>,
    rng: Rng,
    history: Vec<Round>,
    own: Hand,
}

impl Seat {
    pub fn new(strategy: Box<dyn Strategy>, seed: Seed) -> Self {
        Self { strategy, rng: seed.rng(), history: Vec::new(), own: 0 }
    }
}

impl Player for Seat {
    fn play(&mut self, _opponent: u64) -> Result<Gesture> {
        self.own = self.strategy.choose(&mut self.rng);
        Ok(Gesture::ALL[self.own])
    }

    fn saw(&mut self, _opponent: u64, gesture: Gesture) {
        self.history.push(Round { own: self.own, theirs: gesture as Hand });
        self.strategy.learn(&self.history, &mut self.rng);
    }
}

/// 1 if `hand` beats `other`, 0 for a tie and -1 for a loss.
pub fn payoff(hand: Hand, other: Hand) -> f64 {
    [0.0, 1.0, -1.0][(hand + 3 - other) % 3]
}

/// The expected payoff of each hand against these odds of the other's.
pub fn expected_payoffs([rock, paper, scissors]: [f64; 3]) -> [f64; 3] {
    [scissors - paper, rock - scissors, paper - rock]
}

pub fn random_hand(rng: &mut Rng) -> Hand {
    rng.random_range(0..3_u32) as Hand
}

/// The index of the highest value, and of equals one by lot.
pub fn argmax(values: &[f64], rng: &mut Rng) -> usize {
    let highest = values.iter().copied().fold(f64::MIN, f64::max);
    let mut leaders = (0..values.len()).filter(|&index| values[index] == highest);
    let nth = rng.random_range(0..leaders.clone().count() as u32);
    leaders.nth(nth as usize).expect("it is below the count")
}

/// A hand drawn in proportion to its weight.
pub fn draw(weights: [f64; 3], rng: &mut Rng) -> Hand {
    let point = rng.random::<f64>() * weights.iter().sum::<f64>();
    usize::from(point >= weights[0]) + usize::from(point >= weights[0] + weights[1])
}
