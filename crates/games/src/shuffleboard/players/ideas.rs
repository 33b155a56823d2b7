//! Random shots of the kinds that might be worth playing.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::aiming::{OUTER_LANE, open_start, take_out_speed, three_zone};
use crate::shuffleboard::{Round, Shot, Vector, Weight};
use plyground_core::Rng;

pub(super) fn random_shot(round: &Round, rng: &mut Rng) -> Shot {
    let table = round.table();
    // Mostly the opponent's, but a weight of one's own can be raised or guarded.
    let is_any = rng.random_bool(0.3);
    let theirs = round.in_play().filter(|weight| is_any || weight.team != round.turn()).choose(rng);
    let target = theirs.or_else(|| round.in_play().choose(rng)).map(|weight| weight.position);
    let (start, spin) = (
        rng.random_range(-OUTER_LANE..OUTER_LANE),
        if rng.random_bool(0.3) { rng.random_range(-0.8..0.8) } else { 0.0 },
    );
    // A curl swings out to the side that it then turns away from, so it starts on the other.
    let start = if spin == 0.0 { start } else { start.abs().copysign(spin) };
    let rest_at =
        |x: f64, y: f64| Shot::to_rest_at(table, start, Vector::new(x.clamp(-0.235, 0.235), y), spin);
    match (target, rng.random_range(0..20)) {
        (Some(target), 0..12) => {
            let cut = Weight::DIAMETER * rng.random_range(-0.9..0.9) * rng.random::<f64>().sqrt();
            let force = [0.3..0.8, 0.8..1.3, 0.8..1.3, 1.3..3.5][rng.random_range(0..4)].clone();
            let start = if spin == 0.0 && rng.random() { open_start(round, target) } else { start };
            Shot::to_pass(
                table,
                start,
                target + Vector::new(cut, -0.04),
                rng.random_range(force) * take_out_speed(table, target),
                spin,
            )
        }
        // Right up against a weight, as its guard, or behind it.
        (Some(target), 12) => rest_at(target.x, target.y - rng.random_range(0.04..0.12)),
        (Some(target), 13) => rest_at(target.x, target.y - rng.random_range(0.15..1.2)),
        (Some(target), 14..16) => rest_at(
            target.x + rng.random_range(-0.02..0.02),
            target.y + (three_zone(table) - target.y) * rng.random::<f64>().sqrt(),
        ),
        (_, 0..4 | 16) => {
            rest_at(rng.random_range(-0.25..0.25), rng.random_range(table.lines()[0] + 0.1..table.lines()[2]))
        }
        _ => rest_at(rng.random_range(-0.25..0.25), three_zone(table) + rng.random_range(-0.05..0.03)),
    }
}
