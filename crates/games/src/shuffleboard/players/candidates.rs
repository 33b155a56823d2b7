//! A short list of sensible shots for a position: draws, hits, guards and curls.

use arrayvec::ArrayVec;

use super::aiming::{OUTER_LANE, clearance, open_start, take_out_speed, three_zone};
use super::basic::knock;
use crate::shuffleboard::{Round, Shot, Vector, Weight};

/// A spin that swings a weight clear of a guard half a metre before its resting place.
const HOOK: f64 = 0.55;

/// How far in front of a weight its guard goes.
const GUARD_GAP: f64 = 0.35;

/// A search sees no noise, so it is offered only lines with this much room.
const SAFE_CLEARANCE: f64 = Weight::DIAMETER + 0.012;

/// `knock`'s shot comes first, so it is played unless another is better.
pub(super) fn candidates(round: &Round) -> ArrayVec<Shot, 24> {
    let (table, own) = (round.table(), round.turn());
    let depth = three_zone(table);
    let mut shots = ArrayVec::new();
    let mut offer = |shot: Shot| {
        if !shots.contains(&shot) {
            shots.try_push(shot).ok();
        }
    };
    offer(knock(round));

    for weight in round.in_play().filter(|weight| weight.team != own) {
        let (target, speed) = (weight.position, take_out_speed(table, weight.position));
        let start = open_start(round, target);
        offer(Shot::to_pass(table, start, target, speed, 0.0));
        if clearance(round, start, target) < SAFE_CLEARANCE {
            // Guarded: drive the guard back into it.
            offer(Shot::to_pass(table, target.x.clamp(-OUTER_LANE, OUTER_LANE), target, 2.5, 0.0));
        }
    }
    for lane in [-OUTER_LANE, OUTER_LANE, -0.1, 0.1, 0.0] {
        let target = Vector::new(lane, depth);
        if clearance(round, lane, target) >= SAFE_CLEARANCE {
            offer(Shot::to_rest_at(table, lane, target, 0.0));
        }
    }
    if round.shots_left() == 1 {
        return shots;
    }
    let guarded = round.deepest(own).map_or(Vector::new(0.0, depth), |weight| weight.position);
    offer(Shot::to_rest_at(
        table,
        guarded.x.clamp(-OUTER_LANE, OUTER_LANE),
        guarded - Vector::new(0.0, GUARD_GAP),
        0.0,
    ));
    for cover in round.in_play().filter(|weight| weight.position.y < depth - GUARD_GAP / 1.5).take(2) {
        // It comes round on the side with more table.
        let side = if cover.position.x > 0.0 { -1.0 } else { 1.0 };
        offer(Shot::to_rest_at(table, 0.0, Vector::new(cover.position.x, depth), -side * HOOK));
    }
    shots
}
