//! What a game pays, where that is not the usual 3, 1 and 0.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Throw;
use plyground_core::Result;
use plyground_core::error::in_range;

/// Points are fixed-point numbers with this many parts to a point, so that sums are exact in any order.
pub(super) const PARTS: i64 = 10_000;

/// For a loss, a tie and a win.
const USUAL: [f64; 3] = [0.0, 1.0, 3.0];

/// The most games of a tournament, at this many points each, still fit an `i64`.
const MAX_POINTS: f64 = 1000.0;

/// The parameter `points`. What it leaves out is as usual.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Points {
    /// The points for a win, usually 3.
    pub win: Option<f64>,
    /// The points for a tie, usually 1.
    pub tie: Option<f64>,
    /// The points for a loss, usually 0.
    pub loss: Option<f64>,
    rock: Option<GesturePoints>,
    paper: Option<GesturePoints>,
    scissors: Option<GesturePoints>,
}

/// What the games pay that one gesture wins.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected what a win with this gesture pays, or { win = …, loss = … }"
)]
enum GesturePoints {
    Win(f64),
    Both { win: Option<f64>, loss: Option<f64> },
}

/// The [`PARTS`] that each of two players gets beyond the usual points.
pub(super) type ExtraPoints = [i64; 2];

/// Checked [`Points`], as differences from the usual points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pay {
    /// For a loss, a tie and a win.
    by_result: [i32; 3],
    /// For each winning gesture, what its winner and its loser get on top of that.
    by_gesture: [[i32; 2]; 3],
}

impl Points {
    pub(super) fn check(self) -> Result<Pay> {
        let parts = |key, points: f64| {
            in_range(key, points, -MAX_POINTS..=MAX_POINTS)
                .map(|points| (points * PARTS as f64).round() as i32)
        };
        let beyond =
            |key, own: Option<f64>, usual: f64| Ok(parts(key, own.unwrap_or(usual))? - parts(key, usual)?);
        let by_result = [
            beyond("loss", self.loss, USUAL[0])?,
            beyond("tie", self.tie, USUAL[1])?,
            beyond("win", self.win, USUAL[2])?,
        ];
        let of_gesture = |key, points: Option<GesturePoints>| -> Result<[i32; 2]> {
            let (win, loss) = match points {
                None => (None, None),
                Some(GesturePoints::Win(win)) => (Some(win), None),
                Some(GesturePoints::Both { win, loss }) => (win, loss),
            };
            Ok([
                beyond(key, win, self.win.unwrap_or(USUAL[2]))?,
                beyond(key, loss, self.loss.unwrap_or(USUAL[0]))?,
            ])
        };
        let by_gesture = [
            of_gesture("rock", self.rock)?,
            of_gesture("paper", self.paper)?,
            of_gesture("scissors", self.scissors)?,
        ];
        Ok(Pay { by_result, by_gesture })
    }
}

impl Pay {
    /// The extra points for so many `games` with this `result` for the first player, whatever the gestures.
    pub fn for_result(self, result: Ordering, games: u64) -> ExtraPoints {
        [result, result.reverse()]
            .map(|own| i64::from(self.by_result[(own as i8 + 1) as usize]).saturating_mul(games as i64))
    }

    pub fn depends_on_gestures(self) -> bool {
        self.by_gesture != [[0; 2]; 3]
    }

    /// The extra points that depend on the gestures, on top of those for the result.
    pub fn for_gestures(self, (first, second): Throw) -> ExtraPoints {
        let [as_first, as_second] =
            [first, second].map(|gesture| self.by_gesture[gesture as usize].map(i64::from));
        match first.against(second) {
            Ordering::Greater => as_first,
            Ordering::Equal => [0; 2],
            Ordering::Less => [as_second[1], as_second[0]],
        }
    }
}
