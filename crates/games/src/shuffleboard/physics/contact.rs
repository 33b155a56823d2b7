//! When two weights will meet.

use super::{Slide, TOUCHING, safe_step};
use crate::shuffleboard::Weight;

/// The first time up to `limit` at which the two touch while closing. `mover` moves, and neither
/// stops before `limit`.
#[inline]
pub(super) fn time(mover: &Slide, other: &Slide, limit: f64) -> Option<f64> {
    let apart = other.position - mover.position;
    let reach = Weight::DIAMETER + TOUCHING + (mover.speed + other.speed) * limit;
    if apart.dot(apart) > reach * reach {
        return None;
    }
    if mover.is_straight() && !other.is_moving() {
        return straight_into_resting(mover, other).filter(|&time| time <= limit);
    }
    by_safe_steps(mover, other, limit)
}

/// Where a line meets a circle.
#[inline]
fn straight_into_resting(mover: &Slide, resting: &Slide) -> Option<f64> {
    let apart = resting.position - mover.position;
    let ahead = apart.dot(mover.velocity) / mover.speed;
    let half_chord_squared = Weight::DIAMETER * Weight::DIAMETER - (apart.dot(apart) - ahead * ahead);
    if ahead <= 0.0 || half_chord_squared <= 0.0 {
        return None;
    }
    let distance = ahead - half_chord_squared.sqrt();
    mover.time_to_cover(if distance <= TOUCHING { 0.0 } else { distance })
}

fn by_safe_steps(first: &Slide, second: &Slide, limit: f64) -> Option<f64> {
    // Two that slide the same way brake alike, and their gap barely changes.
    let pull = if first.is_straight() && second.is_straight() {
        (first.braking() - second.braking()).length()
    } else {
        first.pull() + second.pull()
    };
    let mut time = 0.0;
    while time <= limit {
        let (first, second) = (first.after(time), second.after(time));
        let apart = second.0 - first.0;
        let distance = apart.length();
        let (gap, rate) = (distance - Weight::DIAMETER, (second.1 - first.1).dot(apart) / distance);
        if gap <= TOUCHING && rate < 0.0 {
            return Some(time);
        }
        time += safe_step(gap, rate, pull);
    }
    None
}
