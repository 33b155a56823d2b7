//! What a team sees between two shots.

use serde_json::{Value, json};

use super::{Round, Shuffleboard, Team, Weight};

pub(super) fn json(game: &Shuffleboard, team: Team) -> Value {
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

pub(super) fn features(game: &Shuffleboard, team: Team, out: &mut Vec<f32>) {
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
            out.extend(seen.unwrap_or_default().map(|number| number as f32));
        }
    }
}
