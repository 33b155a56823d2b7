//! What the checks of fairness do with a state.

use serde_json::Value;

use super::TurnBased;
use crate::model::{self, Rng};

/// Two states that look alike to a seat.
pub(super) type Pair<G> = (G, G, usize);

/// What `seat` sees, but for any stream, and any field that is called a seed or a generator. No player could read those.
pub(super) fn look<G: TurnBased>(state: &G, seat: usize) -> Option<Value> {
    fn blind(value: &mut Value) {
        if let Value::Object(table) = value {
            table.retain(|key, _| !key.split('_').any(|word| ["seed", "rng"].contains(&word)));
            table.values_mut().for_each(blind);
        }
    }
    let seen = Rng::veiled(|| {
        // Only text can hold a 128-bit number.
        serde_json::to_value(state.observe(seat))
            .or_else(|_| serde_json::to_string(&state.observe(seat)).map(Value::from))
    });
    let mut seen = seen.ok()?;
    blind(&mut seen);
    Some(seen)
}

/// One step at random, by a seat or by chance.
pub(super) fn stepped<G: TurnBased>(state: &G, rng: &mut Rng) -> G {
    let mut next = state.clone();
    if model::is_chance(state) {
        next.resolve(state.sample(rng));
    } else {
        next.step(model::random_choice(state, rng));
    }
    next
}
