//! What a player sees between two throws.

use serde_json::{Value, json};

use super::duel::Length;
use super::{Duel, Gesture, PairingEnv};
use crate::episode::{ActionSpace, Observations};

impl Observations for PairingEnv {
    fn action_space(_length: &Length) -> ActionSpace<Gesture> {
        ActionSpace::Discrete(Gesture::ALL.into())
    }

    fn observe(duel: &Duel, seat: usize) -> Value {
        let (record, last) =
            (duel.record(seat), duel.last(seat).map(|(own, other)| json!({"own": own, "other": other})));
        json!({
            "last": last,
            "wins": record.wins(),
            "losses": record.losses(),
            "ties": record.ties(),
            "throws_left": duel.throws_left(),
        })
    }

    /// The last game's two gestures, each one-hot.
    fn features(duel: &Duel, seat: usize, out: &mut Vec<f32>) {
        let (own, other) = duel.last(seat).unzip();
        out.extend(
            [own, other]
                .into_iter()
                .flat_map(|last| Gesture::ALL.map(|gesture| f32::from(last == Some(gesture)))),
        );
    }

    /// Wins minus losses.
    fn total_reward(duel: &Duel, seat: usize) -> f64 {
        duel.record(seat).net()
    }
}
