//! What the generic searches need to know about the classic platformer.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_128;

use super::{Buttons, Classic, Status};
use plyground_core::Searchable;

/// Far above any distance, and small enough that a float still tells neighbouring frames apart.
const DECIDED: f64 = 1e12;

/// A search goes this many pixels out of its way to keep a mode.
const WORTH_OF_A_MODE: f64 = 64.0;

const RIGHT: Buttons = Buttons::RIGHT.with(Buttons::SPEED);
const LEFT: Buttons = Buttons::LEFT.with(Buttons::SPEED);

/// Of the 32 actions, those that the searches try.
pub(super) const MOVES: [Buttons; 4] = [RIGHT, RIGHT.with(Buttons::JUMP), LEFT, LEFT.with(Buttons::JUMP)];

pub(super) fn in_words(value: f64) -> String {
    match value {
        _ if value > DECIDED / 2.0 => format!("wins at frame {}", DECIDED - value),
        _ if value < -DECIDED / 2.0 => format!("loses at frame {}", DECIDED + value),
        _ => format!("value {value:.0}"),
    }
}

impl Searchable for Classic<'_> {
    const IS_REAL_TIME: bool = true;

    #[inline]
    fn actions(&self) -> impl Iterator<Item = Buttons> {
        MOVES.into_iter()
    }

    /// A jump ends when its button is let go, so a search must hold its buttons between branchings.
    #[inline]
    fn default_action(&self) -> Buttons {
        self.held()
    }

    /// Minus the pixels that are left by way of the cells. A win ranks above that (sooner is better) and
    /// any other end below (later is better).
    fn value(&self) -> f64 {
        match self.status() {
            Status::Running => {
                // Speed earns nothing, since a look-ahead that is paid for it wins fewer levels.
                let distance = self.world().distances().of_runner(self.runner(), 0.0);
                WORTH_OF_A_MODE * f64::from(self.runner().mode as u8) - f64::from(distance)
            }
            Status::Won => DECIDED - f64::from(self.frame()),
            Status::Lost | Status::TimedOut => f64::from(self.frame()) - DECIDED,
        }
    }

    /// No win can come sooner than in the next frame.
    #[inline]
    fn upper_bound(&self, _steps: u32) -> f64 {
        if self.status() == Status::Running { DECIDED - f64::from(self.frame() + 1) } else { self.value() }
    }

    /// The held buttons are left out: keys are compared only where every action is about to be tried.
    fn merge_key(&self) -> Option<u128> {
        let mut words = SmallVec::<[[u8; 4]; 128]>::new();
        words.extend_from_slice(&self.core_key().map(u32::to_le_bytes));
        for body in self.bodies() {
            words.extend_from_slice(&body.key().map(u32::to_le_bytes));
        }
        for changes in self.changes() {
            words.extend_from_slice(changes.to_le_bytes().as_chunks().0);
        }
        Some(xxh3_128(words.as_flattened()))
    }
}
