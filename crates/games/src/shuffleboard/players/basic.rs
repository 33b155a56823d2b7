//! The players that simulate no collisions: `random`, `draw` and `knock`.

use rand::RngExt;

use super::aiming::{OUTER_LANE, open_lane, open_start, take_out_speed, three_zone};
use crate::shuffleboard::{Round, Shot, Shuffleboard, State, Vector};
use plyground_core::{Agent, Model, Rng};

/// Plays by a rule that looks only at the round.
pub(super) struct Rule(pub fn(&Round) -> Shot);

impl Agent<Shuffleboard> for Rule {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        self.0(game.round())
    }
}

/// Lays up for the 3 zone, along the most open lane.
pub(super) fn draw(round: &Round) -> Shot {
    let depth = three_zone(round.table());
    let lane = open_lane(round, depth);
    Shot::to_rest_at(round.table(), lane, Vector::new(lane, depth), 0.0)
}

/// Hits the opponent's deepest weight if that is scoring, and otherwise draws.
pub(super) fn knock(round: &Round) -> Shot {
    let opponent = round.turn().other();
    let Some(weight) = round.deepest(opponent).filter(|_| round.score().team == Some(opponent)) else {
        return draw(round);
    };
    Shot::to_pass(
        round.table(),
        open_start(round, weight.position),
        weight.position,
        take_out_speed(round.table(), weight.position),
        0.0,
    )
}

/// Any shot that would stay on an empty table.
pub(super) struct Random(pub Rng);

impl Agent<Shuffleboard> for Random {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        let (table, side) = (game.round().table(), game.round().table().width() / 2.0);
        loop {
            let target = Vector::new(
                self.0.random_range(-side..side),
                self.0.random_range(Shot::START_Y..table.length()),
            );
            let shot = Shot::to_rest_at(
                table,
                self.0.random_range(-OUTER_LANE..OUTER_LANE),
                target,
                self.0.random_range(-1.0..1.0),
            );
            // A curl can swing out over the side on its way.
            let mut alone = game.round().cleared(game.round().hammer());
            alone.step(shot);
            if alone.weights()[0].state != State::Off {
                return shot;
            }
        }
    }
}
