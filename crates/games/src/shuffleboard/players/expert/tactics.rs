//! The features that `master` sees beyond `expert`'s: what a take-out would gain, how open the lanes
//! are, and where weights lie from one another.

use arrayvec::ArrayVec;

use super::features;
use super::features::{Features, PER_TEAM, deepest_first, nearness};
use crate::shuffleboard::players::aiming::{OUTER_LANE, clearance, three_zone};
use crate::shuffleboard::{Round, Team, Vector, Weight};

const LANES: [f64; 5] = [-OUTER_LANE, -0.1, 0.0, 0.1, OUTER_LANE];
const PER_WEIGHT: usize = 12;

const COUNT: usize = LANES.len() + 2 * PER_TEAM * PER_WEIGHT;

/// The number of features, with `expert`'s.
pub(super) const INPUTS: usize = features::COUNT + COUNT;
const _: () = assert!(INPUTS <= features::ROOM);

/// `expert`'s features, and then these.
pub(super) fn of(round: &Round) -> Features {
    let weights = deepest_first(round);
    // Mirror images are worth the same, so the deepest weight is always seen on the right.
    let side = weights.first().map_or(1.0, |weight| weight.position.x.signum());
    let mut values = [0.0; COUNT];
    for (value, lane) in values.iter_mut().zip(LANES) {
        *value = cover(round, side * lane, Vector::new(side * lane, three_zone(round.table())));
    }
    let mut slots = [0, PER_TEAM];
    for weight in &weights {
        let slot = &mut slots[usize::from(weight.team != round.turn())];
        values[LANES.len() + *slot * PER_WEIGHT..][..PER_WEIGHT]
            .copy_from_slice(&of_weight(round, weight, &weights, side));
        *slot += 1;
    }
    let mut features = features::of(round);
    features.values.extend(values.map(|value| value as f32));
    features
}

/// From 0 if the line from `start` to `target` is open, to 1 if a weight surely stops the shot.
fn cover(round: &Round, start: f64, target: Vector) -> f64 {
    ((0.085 - clearance(round, start, target)) / 0.05).clamp(0.0, 1.0)
}

/// The points by which `team` leads, given the `weights` from the deepest on.
fn margin<'w>(round: &Round, weights: impl Iterator<Item = &'w Weight>, team: Team) -> f64 {
    let mut weights = weights.peekable();
    let Some(leader) = weights.peek().map(|weight| weight.team) else { return 0.0 };
    let counting = weights.take_while(|weight| weight.team == leader);
    let points = f64::from(counting.map(|weight| round.table().worth(weight)).sum::<u32>());
    if leader == team { points } else { -points }
}

fn of_weight(round: &Round, weight: &Weight, all: &[&Weight], side: f64) -> [f64; PER_WEIGHT] {
    let (table, here) = (round.table(), weight.position);
    let others: ArrayVec<&Weight, { Round::SHOTS }> =
        all.iter().copied().filter(|other| other.position != here).collect();
    let take_out_gain = margin(round, others.iter().copied(), round.turn())
        - margin(round, all.iter().copied(), round.turn());
    // By opponents and by teammates: how easily a shot glances off this weight into another, and how
    // easily one in front is driven into it.
    let (mut carom, mut raise) = ([0.0_f64; 2], [0.0_f64; 2]);
    for other in &others {
        let (offset, team) = (other.position - here, usize::from(other.team == weight.team));
        let distance = offset.length();
        let ahead = offset.y / distance;
        carom[team] = carom[team].max(2.0 * nearness(distance, 0.12) * (4.0 * ahead + 0.6).clamp(0.0, 1.0));
        raise[team] = raise[team].max(2.0 * nearness(distance, 0.2) * (-2.0 * ahead - 1.0).max(0.0));
    }
    let below = here.x.clamp(-OUTER_LANE, OUTER_LANE);
    let covers = [below, -OUTER_LANE, OUTER_LANE].map(|start| cover(round, start, here));
    [
        side * here.x / 0.2,
        2.0 * nearness((here.x - all[0].position.x).abs(), 0.06) - 1.0,
        2.0 * nearness(table.width() / 2.0 - here.x.abs(), 0.03),
        // A draw can outrun a weight that is short of the end by a few times its error.
        ((table.length() - here.y) / 0.1).min(1.0),
        ((table.length() - here.y) / 1.5).min(1.0),
        take_out_gain / 3.0,
        covers[0],
        covers.into_iter().fold(1.0, f64::min),
        carom[0],
        carom[1],
        raise[0],
        raise[1],
    ]
}
