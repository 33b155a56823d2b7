//! Counts of what both sides did in each situation, and the forecasts that follow from them.
//!
//! Our own gestures are counted too: an opponent that models us has much the same counts, so a
//! forecast of our gesture, rotated, is a forecast of its answer.

use super::contexts::{CONTEXTS, Context, Pair, Recent, Side, steps};
use super::forecasts::{DECAY_FLOOR, Forecasts, centred, column, larger, leaders, set_column};

/// What is left of a count each time its situation returns, from a perfect memory to almost none.
const RETENTION: [f32; 4] = [1.0, 0.95, 0.8, 0.3];

/// Added to a total, so that a few observations make a weak forecast.
const SMOOTHING: f32 = 0.5;
/// Shares differ less than all-or-nothing forecasts do, and would be drowned out unscaled.
const SHARE_SCALE: f32 = 2.0;

/// One for each context, side and retention.
pub(super) const TALLIES: usize = CONTEXTS.len() * 2 * RETENTION.len();
/// Each tally is read in three ways.
pub(super) const FORECASTS: usize = 3 * TALLIES;

/// The column of the tally that counts `side` in `CONTEXTS[context]` with a retention of 0.8.
pub(super) fn recent_tally(context: usize, side: Side) -> usize {
    (2 * context + side as usize) * RETENTION.len() + 2
}

/// By steps from the context's origin, then by side, then by retention.
type Counts = [[[f32; RETENTION.len()]; 2]; 3];

pub(super) struct Habits {
    /// Before the first games it holds rocks, which miscounts a few observations and no more.
    recent: Recent,
    games: usize,
    /// For each situation of each context, its place in `counts` once it has come up.
    places: Vec<Option<u16>>,
    /// Packed in order of first use, so that a short pairing touches little memory.
    counts: Vec<Counts>,
    /// For each context, the place of the present situation.
    present: [usize; CONTEXTS.len()],
}

impl Habits {
    pub fn new() -> Self {
        let situations = CONTEXTS.iter().map(Context::situations).sum();
        let mut habits = Self {
            recent: Recent::default(),
            games: 0,
            places: vec![None; situations],
            counts: Vec::with_capacity(situations),
            present: [0; CONTEXTS.len()],
        };
        habits.locate();
        habits
    }

    pub fn learn(&mut self, pair: Pair) {
        for (context, &place) in CONTEXTS.iter().zip(&self.present) {
            let origin = context.origin(&self.recent);
            let counts = &mut self.counts[place];
            for by_retention in counts.as_flattened_mut() {
                for (count, retention) in by_retention.iter_mut().zip(RETENTION) {
                    *count = larger(*count * retention, DECAY_FLOOR);
                }
            }
            for (side, gesture) in pair.into_iter().enumerate() {
                for count in &mut counts[steps(origin, gesture)][side] {
                    *count += 1.0;
                }
            }
        }
        self.recent.rotate_right(1);
        self.recent[0] = pair;
        self.games += 1;
        self.locate();
    }

    /// The shares, the commonest gesture and the rarest. Programs tend to act on an extreme however
    /// narrow its lead, which shares alone would hide.
    pub fn forecast(&self, forecasts: &mut Forecasts<FORECASTS>) {
        let tallies = self.present_tallies();
        for index in 0..TALLIES {
            let [rock, paper, scissors] = column(&tallies, index);
            let scale = SHARE_SCALE / (rock + paper + scissors + SMOOTHING);
            set_column(forecasts, index, centred([rock * scale, paper * scale, scissors * scale]));
            set_column(forecasts, TALLIES + index, leaders([rock, paper, scissors]));
            set_column(forecasts, 2 * TALLIES + index, leaders([-rock, -paper, -scissors]));
        }
    }

    /// A row for each gesture.
    pub fn present_tallies(&self) -> [[f32; TALLIES]; 3] {
        let mut tallies = [[0.0; TALLIES]; 3];
        for (index, (context, &place)) in CONTEXTS.iter().zip(&self.present).enumerate() {
            let origin = context.origin(&self.recent);
            for (gesture, row) in tallies.iter_mut().enumerate() {
                let counts = self.counts[place][steps(origin, gesture)].as_flattened();
                row[index * counts.len()..][..counts.len()].copy_from_slice(counts);
            }
        }
        tallies
    }

    fn locate(&mut self) {
        let mut first = 0;
        for (context, present) in CONTEXTS.iter().zip(&mut self.present) {
            let place = &mut self.places[first + context.situation(&self.recent, self.games)];
            *present = usize::from(*place.get_or_insert_with(|| {
                self.counts.push(Counts::default());
                (self.counts.len() - 1) as u16
            }));
            first += context.situations();
        }
    }
}
