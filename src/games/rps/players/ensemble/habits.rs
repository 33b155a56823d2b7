//! Counts of what both sides did in each situation, and the forecasts that follow from them.
//!
//! Our own gestures are counted too: an opponent that models us has much the same counts, so a
//! forecast of our gesture, rotated, is a forecast of its answer.

use super::contexts::{CONTEXTS, Context, Pair, Recent, steps};
use super::lanes::{Forecasts, Lanes, centred, leaders};

/// What is left of a count each time its situation returns, from a perfect memory to almost none.
const RETENTION: Lanes = Lanes([1.0, 0.95, 0.8, 0.3]);
/// Counts stop fading here, well before they turn subnormal and slow.
const FAINTEST: f32 = 1e-9;
/// Added to a total, so that a few sightings make a weak forecast.
const DOUBT: f32 = 0.5;
/// Shares differ less than all-or-nothing forecasts do, and would be drowned out unscaled.
const SHARE_SCALE: f32 = 2.0;

const READINGS: usize = 3;
pub(super) const FORECASTS: usize = CONTEXTS.len() * 2 * READINGS;

/// By side, then by steps from the context's origin.
type Counts = [[Lanes; 3]; 2];

pub(super) struct Habits {
    /// Before the first games it holds rocks, which miscounts a few sightings and no more.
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
            for (counts, gesture) in self.counts[place].iter_mut().zip(pair) {
                for count in counts.iter_mut() {
                    *count = (*count * RETENTION).max(Lanes::splat(FAINTEST));
                }
                let seen = &mut counts[steps(origin, gesture)];
                *seen = *seen + 1.0;
            }
        }
        self.recent.rotate_right(1);
        self.recent[0] = pair;
        self.games += 1;
        self.locate();
    }

    /// Fills `forecasts`, which has room for [`FORECASTS`].
    pub fn forecast(&self, forecasts: &mut [Forecasts]) {
        let (by_context, _) = forecasts.as_chunks_mut::<READINGS>().0.as_chunks_mut::<2>();
        for ((context, &place), by_side) in CONTEXTS.iter().zip(&self.present).zip(by_context) {
            let origin = context.origin(&self.recent);
            for (counts, forecasts) in self.counts[place].iter().zip(by_side) {
                let count = |gesture| counts[steps(origin, gesture)];
                *forecasts = readings([count(0), count(1), count(2)]);
            }
        }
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

/// The shares, the commonest gesture and the rarest. Programs tend to act on an extreme however
/// narrow its lead, which shares alone would hide.
#[inline]
fn readings([rock, paper, scissors]: [Lanes; 3]) -> [Forecasts; READINGS] {
    let scale = Lanes::splat(SHARE_SCALE) / (rock + paper + scissors + DOUBT);
    [
        centred([rock * scale, paper * scale, scissors * scale]),
        leaders([rock, paper, scissors]),
        leaders([rock * -1.0, paper * -1.0, scissors * -1.0]),
    ]
}
