//! When a weight's centre will pass an edge.

use super::{Slide, TOUCHING, safe_step};
use crate::shuffleboard::{State, Table, Vector, Weight};

/// The distance to each edge, and how fast that grows.
#[inline]
fn gaps(table: &Table, position: Vector, velocity: Vector) -> [(f64, f64); 4] {
    let side = table.width() / 2.0;
    [
        (side + position.x, velocity.x),
        (side - position.x, -velocity.x),
        (position.y, velocity.y),
        (table.length() - position.y, -velocity.y),
    ]
}

/// The time at which it leaves the table, if that is before `limit`.
#[inline]
pub(super) fn time(slide: &Slide, table: &Table, limit: f64) -> Option<f64> {
    let in_reach = gaps(table, slide.position, slide.velocity)
        .into_iter()
        .filter(|&(gap, _)| gap <= slide.speed * limit);
    if slide.is_straight() {
        let distances =
            in_reach.filter(|&(_, rate)| rate < 0.0).map(|(gap, rate)| gap.max(0.0) * slide.speed / -rate);
        return slide.time_to_cover(distances.reduce(f64::min)?).filter(|&time| time < limit);
    }
    let mut time = in_reach.map(|_| 0.0).next()?;
    while time < limit {
        let (position, velocity) = slide.after(time);
        let gaps = gaps(table, position, velocity);
        if gaps.iter().any(|&(gap, rate)| gap <= TOUCHING && rate < 0.0) {
            return Some(time);
        }
        time += gaps
            .into_iter()
            .map(|(gap, rate)| safe_step(gap, rate, slide.pull()))
            .fold(f64::INFINITY, f64::min);
    }
    None
}

/// Stops the weight on the edge that it has reached.
pub(super) fn drop_off(weight: &mut Weight, table: &Table) {
    let snap = |value: f64, edges: [f64; 2]| {
        edges.into_iter().find(|edge| (value - edge).abs() < 100.0 * TOUCHING).unwrap_or(value)
    };
    let (Vector { x, y }, side) = (weight.position, table.width() / 2.0);
    weight.position = Vector::new(snap(x, [-side, side]), snap(y, [0.0, table.length()]));
    weight.state = State::Off;
    weight.stop();
}
