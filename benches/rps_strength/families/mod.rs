//! The opponents, in families of three.

mod bayesian;
mod cautious;
mod matching;
mod meta;
mod mixing;
mod switching;

use crate::parts::Strategy;

/// A name, and a way to start a match.
pub type Opponent = (&'static str, fn() -> Box<dyn Strategy>);

/// The opponents that players may be tuned on.
pub fn tuning() -> Vec<Opponent> {
    FAMILIES.iter().flat_map(|&[first, second, _]| [first, second]).collect()
}

/// Every third opponent. No setting of a player may be chosen by its results against these.
pub fn held_out() -> Vec<Opponent> {
    FAMILIES.iter().map(|&[_, _, third]| third).collect()
}

const FAMILIES: [[Opponent; 3]; 6] =
    [matching::FAMILY, switching::FAMILY, meta::FAMILY, mixing::FAMILY, bayesian::FAMILY, cautious::FAMILY];
