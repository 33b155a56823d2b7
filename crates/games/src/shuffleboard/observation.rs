//! What a team sees between two shots.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use serde_json::{Value, json};

use super::players::Outlook;
use super::run::World;
use super::{Round, Shot, Shuffleboard, Team, Weight};
use plyground_core::Searchable;
use plyground_core::episode::ActionSpace;

fn space(world: &World, speed: [f64; 2], aim: f64) -> ActionSpace<Shot> {
    let half = world.start.round().table().width() / 2.0;
    ActionSpace::Continuous(vec![
        ("x", [-half, half]),
        ("speed", speed),
        ("aim", [-aim, aim]),
        ("spin", [-1.0, 1.0]),
    ])
}

pub(super) fn action_space(world: &World) -> ActionSpace<Shot> {
    space(world, [0.0, Shot::MAX_SPEED], PI)
}

/// From a shot that stops halfway to one at twice the speed that reaches the end, aimed so that it could
/// cross the table in half its length.
pub(super) fn usual_actions(world: &World) -> ActionSpace<Shot> {
    let table = world.start.round().table();
    let to_the_end = (2.0 * table.deceleration() * table.length()).sqrt();
    let fastest = Shot::MAX_SPEED.min(2.0 * to_the_end);
    let slowest = fastest.min(to_the_end) * FRAC_1_SQRT_2;
    space(world, [slowest, fastest], libm::atan2(table.width(), table.length() / 2.0))
}

pub(super) fn observe(game: &Shuffleboard, seat: usize) -> Value {
    let team = Team::BOTH[seat];
    let (round, table) = (game.round(), game.round().table());
    let weight = |weight: &Weight| json!({"team": weight.team, "x": weight.position.x, "y": weight.position.y, "state": weight.state});
    json!({
        "team": team,
        "turn": round.turn(),
        "hammer": round.hammer(),
        "shots_left": round.shots_left(),
        "weights": Vec::from_iter(round.weights().iter().map(weight)),
        "score": round.score(),
        "totals": {"a": game.total(Team::A), "b": game.total(Team::B)},
        "target": game.rules().target,
        "rounds": game.rounds(),
        "table": {
            "length": table.length(),
            "width": table.width(),
            "lines": table.lines(),
            "friction": table.friction,
            "restitution": table.restitution,
            "hangers": table.hangers,
        },
    })
}

pub(super) fn features(game: &Shuffleboard, seat: usize, out: &mut Vec<f32>) {
    let team = Team::BOTH[seat];
    let (round, table) = (game.round(), game.round().table());
    let share_of_target = |team| (game.total(team) as f32 / game.rules().target as f32).min(1.0);
    out.extend([
        f32::from(round.hammer() == team),
        round.shots_left() as f32 / Round::SHOTS as f32,
        share_of_target(team),
        share_of_target(team.other()),
    ]);
    for owner in [team, team.other()] {
        let mut weights = round.in_play().filter(|weight| weight.team == owner).map(|weight| weight.position);
        for _ in 0..Round::SHOTS / 2 {
            let seen = weights.next().map(|at| [1.0, at.x / (table.width() / 2.0), at.y / table.length()]);
            out.extend(seen.unwrap_or_default().map(|number| number.clamp(-1.0, 1.0) as f32));
        }
    }
}

/// The lead in banked points.
pub(super) fn total_reward(game: &Shuffleboard, seat: usize) -> f64 {
    let team = Team::BOTH[seat];
    f64::from(game.total(team)) - f64::from(game.total(team.other()))
}

/// An outlook knows only its own round, so the earlier ones are added.
pub(super) fn value_for(game: &Shuffleboard, seat: usize) -> f64 {
    let sign = if game.round().turn() == Team::BOTH[seat] { 1.0 } else { -1.0 };
    total_reward(game, seat) + sign * Outlook::of(game).value()
}
