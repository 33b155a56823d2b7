//! Whether `resample` lets a secret through.
//!
//! If two states look alike to a seat, its guesses at either must come from one distribution. Where some of the
//! secret is kept, the guesses at each play on more like that state than like the other.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};
use serde_json::Value;

use super::TurnBased;
use super::probing::{Pair, look, stepped};
use crate::model::{self, Seed};

/// So many steps are watched, and up to so many played for the returns.
const WATCHED_STEPS: u64 = 24;
const PLAYED_STEPS: u64 = 300;

/// The guesses at each state, and the standard errors between their means that count. A first try only says whether
/// a second is worth its time.
const TRIES: [(u64, f64); 2] = [(16, 2.0), (300, 6.0)];

/// Facts are so many that one alone needs at least these.
const ERRORS_OF_ONE_FACT: f64 = 5.0;

/// Hashes of all that can be seen in one run of random steps from `state`.
fn trace<G: TurnBased>(state: &G, run: u64) -> FxHashSet<u64> {
    fn add(facts: &mut FxHashSet<u64>, place: u64, value: &Value) {
        match value {
            // A hand is the same in any order.
            Value::Array(items) => items.iter().zip(0_u32..).for_each(|(item, index)| {
                add(facts, FxBuildHasher.hash_one((place, index)), item);
                facts.insert(FxBuildHasher.hash_one((place, item)));
            }),
            Value::Object(table) => {
                table.iter().for_each(|(key, item)| add(facts, FxBuildHasher.hash_one((place, key)), item))
            }
            _ => drop(facts.insert(FxBuildHasher.hash_one((place, value)))),
        }
    }
    let (mut facts, mut state) = (FxHashSet::default(), state.clone());
    for step in 0..PLAYED_STEPS {
        let is_last = state.is_over();
        for seat in (0..state.seats())
            .filter(|&seat| step == 0 || is_last || (step < WATCHED_STEPS && seat == model::mover(&state)))
        {
            let place = FxBuildHasher.hash_one((if is_last { u64::MAX } else { step }, seat));
            add(&mut facts, place, &look(&state, seat).unwrap_or_default());
            facts.insert(FxBuildHasher.hash_one((place, model::value_of(&state, seat).to_bits())));
        }
        if is_last {
            break;
        }
        state = stepped(&state, &mut Seed::new(run).nth(step).rng());
    }
    facts
}

pub(super) fn leaks<G: TurnBased>((one, other, seat): &Pair<G>, run: u64) -> bool {
    let [own, others] = [one, other].map(|state| trace(state, run));
    // Each fact that tells the two apart counts 1 for the one, or -1 for the other. The last column is their sum.
    let telling = Vec::from_iter(own.symmetric_difference(&others));
    let leanings = |guess: G| {
        let facts = trace(&guess, run);
        let sign = |fact| if own.contains(fact) { 1.0 } else { -1.0 };
        let mut row =
            Vec::from_iter(telling.iter().map(|&fact| if facts.contains(fact) { sign(fact) } else { 0.0 }));
        row.push(row.iter().sum());
        row
    };
    let is_clear = |&(guesses, errors): &(u64, f64)| {
        let samples = [(one, "one"), (other, "other")].map(|(state, name)| {
            let guess =
                |number| state.resample(*seat, &mut Seed::new(run).named(name).nth(guesses + number).rng());
            Vec::from_iter((0..guesses).filter_map(guess).map(leanings))
        });
        (0..=telling.len()).any(|column| {
            let [(first, first_error), (second, second_error)] = samples.each_ref().map(|rows| {
                let mean = rows.iter().map(|row| row[column]).sum::<f64>() / guesses as f64;
                let squares: f64 = rows.iter().map(|row| (row[column] - mean).powi(2)).sum();
                (mean, squares / (guesses * (guesses - 1)) as f64)
            });
            let errors = if column < telling.len() { errors.max(ERRORS_OF_ONE_FACT) } else { errors };
            first - second > errors * (first_error + second_error).sqrt()
        })
    };
    own != others && TRIES.iter().all(is_clear)
}
