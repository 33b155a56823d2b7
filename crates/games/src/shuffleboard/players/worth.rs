//! What a finished round is worth to a team, for the players that plan.

use crate::shuffleboard::{Round, Team};

/// Having the hammer in the next round, in points. It usually scores about twice this, and then passes.
const HAMMER: f64 = 1.2;

pub(super) fn of_round(round: &Round, team: Team) -> f64 {
    f64::from(round.score().margin_for(team)) + if round.next_hammer() == team { HAMMER } else { -HAMMER }
}
