//! Finding a clear line for a straight shot.

use crate::shuffleboard::{Round, Shot, Table, Vector, Weight};

/// The outermost line that players aim along, which leaves room for error.
pub(super) const OUTER_LANE: f64 = 0.21;

/// From the centre outwards, so that the first of equals is the safest.
const LANES: [f64; 9] = [0.0, -0.05, 0.05, -0.1, 0.1, -0.155, 0.155, -OUTER_LANE, OUTER_LANE];

/// More room than this beside a line makes it no safer.
const AMPLE: f64 = Weight::DIAMETER + 0.035;

/// The middle of where a weight's centre is worth 3.
pub(super) fn three_zone(table: &Table) -> f64 {
    (table.lines()[2] + Weight::RADIUS + table.length()) / 2.0
}

/// How near the line from the start at `x` to `target` passes to any weight that is not at `target`.
pub(super) fn clearance(round: &Round, x: f64, target: Vector) -> f64 {
    let start = Vector::new(x, Shot::START_Y);
    let way = target - start;
    let squared_distance = |weight: &Weight| {
        let offset = weight.position - start;
        let aside = offset - way * (offset.dot(way) / way.dot(way)).clamp(0.0, 1.0);
        aside.dot(aside)
    };
    round
        .in_play()
        .filter(|weight| weight.position != target)
        .map(squared_distance)
        .fold(AMPLE * AMPLE, f64::min)
        .sqrt()
}

/// The first of `options` with the most clearance.
fn clearest(options: impl IntoIterator<Item = f64>, clearance: impl Fn(f64) -> f64) -> f64 {
    let mut best = (f64::NEG_INFINITY, 0.0);
    for option in options {
        let room = clearance(option);
        best = if room > best.0 { (room, option) } else { best };
        if room >= AMPLE - 1e-9 {
            break;
        }
    }
    best.1
}

/// The lane with the clearest straight way to `depth`.
pub(super) fn open_lane(round: &Round, depth: f64) -> f64 {
    clearest(LANES, |x| clearance(round, x, Vector::new(x, depth)))
}

/// The start with the clearest way to `target`: straight below it if that will do.
pub(super) fn open_start(round: &Round, target: Vector) -> f64 {
    let below = target.x.clamp(-OUTER_LANE, OUTER_LANE);
    clearest([below, below / 2.0, -OUTER_LANE, OUTER_LANE], |x| clearance(round, x, target))
}

/// The speed at impact that sends a weight at `target` off the end, with some to spare.
pub(super) fn take_out_speed(table: &Table, target: Vector) -> f64 {
    let needed = (2.0 * table.deceleration() * (table.length() - target.y + 0.05)).sqrt();
    1.25 * needed * 2.0 / (1.0 + table.restitution)
}
