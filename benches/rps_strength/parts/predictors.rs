//! Guesses at the next game. Each guesses both sides, since a guess at oneself is what the other may be answering.

use plyground::Rng;
use rustc_hash::FxHashMap;

use super::{Hand, Round, View, argmax, expected_payoffs, random_hand};

/// A source of guesses. It gives the same number of them after every game.
pub trait Predictor: Send {
    /// Takes in the last game of `history`, and appends its guesses at the next.
    fn predict(&mut self, history: &[Round], guesses: &mut Vec<Hand>, rng: &mut Rng);
}

pub type Predictors = Vec<Box<dyn Predictor>>;

/// Which of several equally long matches count.
#[derive(Clone, Copy)]
pub enum Occurrence {
    Latest,
    Earliest,
    Majority,
}

/// History matching on all three views: what followed the longest match, up to each of `limits` games.
pub fn matchers(limits: &'static [u8], occurrence: Occurrence) -> Predictors {
    View::ALL
        .map(|view| Box::new(Matcher { view, limits, occurrence, symbols: vec![], lengths: vec![] }) as _)
        .into()
}

/// Markov chains of these orders on all three views, whose counts decay on each visit.
pub fn chains(orders: &[usize], retention: f64) -> Predictors {
    let chain = |view, order| Box::new(Chain::new(view, order, retention)) as _;
    orders.iter().flat_map(|&order| View::ALL.map(|view| chain(view, order))).collect()
}

/// The gestures of each of the last few games.
pub fn echoes(games: usize) -> Predictors {
    (0..games).map(|lag| Box::new(Echo { lag }) as _).collect()
}

struct Matcher {
    view: View,
    limits: &'static [u8],
    occurrence: Occurrence,
    symbols: Vec<u8>,
    /// For each game, how many games before it are like the latest ones.
    lengths: Vec<u8>,
}

impl Matcher {
    fn sequel(&self, history: &[Round], length: u8, rng: &mut Rng) -> [Hand; 2] {
        let mut sequels = history.iter().zip(&self.lengths).filter(|(_, found)| **found >= length);
        let sequel = match self.occurrence {
            Occurrence::Latest => sequels.next_back(),
            Occurrence::Earliest => sequels.next(),
            Occurrence::Majority => {
                let mut counts = [[0.0; 3]; 2];
                for (round, _) in sequels {
                    counts[0][round.theirs] += 1.0;
                    counts[1][round.own] += 1.0;
                }
                return counts.map(|counts| argmax(&counts, rng));
            }
        };
        sequel.map_or_else(|| [random_hand(rng), random_hand(rng)], |(round, _)| [round.theirs, round.own])
    }
}

impl Predictor for Matcher {
    fn predict(&mut self, history: &[Round], guesses: &mut Vec<Hand>, rng: &mut Rng) {
        let latest = self.view.symbol(history[history.len() - 1]);
        for (length, &symbol) in self.lengths.iter_mut().zip(&self.symbols) {
            *length = if symbol == latest { length.saturating_add(1) } else { 0 };
        }
        self.lengths.insert(0, 0);
        self.symbols.push(latest);
        let longest = self.lengths.iter().copied().fold(1, u8::max);
        for &limit in self.limits {
            guesses.extend(self.sequel(history, longest.min(limit), rng));
        }
    }
}

/// Decayed counts of what each side did after each context.
pub struct Chain {
    view: View,
    order: usize,
    retention: f64,
    counts: FxHashMap<u64, [[f64; 3]; 2]>,
}

impl Chain {
    pub fn new(view: View, order: usize, retention: f64) -> Self {
        Self { view, order, retention, counts: FxHashMap::default() }
    }

    /// Counts the last game, and returns the counts for the next: the other's, and then its own.
    pub fn advance(&mut self, history: &[Round]) -> [[f64; 3]; 2] {
        let (last, before) = history.split_last().expect("a game has been played");
        let counts = self.counts.entry(self.view.context(before, self.order)).or_default();
        for count in counts.as_flattened_mut() {
            *count *= self.retention;
        }
        counts[0][last.theirs] += 1.0;
        counts[1][last.own] += 1.0;
        self.counts.get(&self.view.context(history, self.order)).copied().unwrap_or_default()
    }
}

impl Predictor for Chain {
    fn predict(&mut self, history: &[Round], guesses: &mut Vec<Hand>, rng: &mut Rng) {
        guesses.extend(self.advance(history).map(|counts| argmax(&expected_payoffs(counts), rng)));
    }
}

struct Echo {
    lag: usize,
}

impl Predictor for Echo {
    fn predict(&mut self, history: &[Round], guesses: &mut Vec<Hand>, _rng: &mut Rng) {
        let round = history[(history.len() - 1).saturating_sub(self.lag)];
        guesses.extend([round.theirs, round.own]);
    }
}
