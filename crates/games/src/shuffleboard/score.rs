//! What a position is worth.

use serde::Serialize;

use super::{Table, Team, Weight};

/// Less than this, in metres, is no lead. It keeps rounding from turning touching into past.
const HAIR: f64 = 1e-9;

/// Which team a position counts for, and how much.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Nobody, on an empty table or in a dead heat.
    pub team: Option<Team>,
    /// 0 if there is no team.
    pub points: u32,
}

impl Score {
    /// The points as `team` sees them: negative if they are the opponent's.
    pub fn margin_for(self, team: Team) -> i32 {
        if self.team == Some(team) { self.points.cast_signed() } else { -self.points.cast_signed() }
    }
}

impl Table {
    /// What a weight would add if it counted.
    #[inline]
    pub(super) fn worth(&self, weight: &Weight) -> u32 {
        let y = weight.position.y;
        let lines_passed =
            self.lines().iter().filter(|&line| y - Weight::RADIUS > line + HAIR).count() as u32;
        let hangs = self.hangers && y + Weight::RADIUS > self.length() + HAIR;
        if weight.is_in_play() { lines_passed + u32::from(hangs) } else { 0 }
    }

    /// What each of `weights` adds to the score. Only those beyond all of the other team's add anything.
    pub fn points(&self, weights: &[Weight]) -> impl Iterator<Item = u32> {
        let mut deepest = [0.0; 2];
        for weight in weights.iter().filter(|weight| self.worth(weight) > 0) {
            deepest[weight.team as usize] = weight.position.y.max(deepest[weight.team as usize]);
        }
        weights.iter().map(move |weight| {
            if weight.position.y > deepest[weight.team.other() as usize] + HAIR {
                self.worth(weight)
            } else {
                0
            }
        })
    }

    /// The score if the round ended with `weights` where they are.
    pub fn score(&self, weights: &[Weight]) -> Score {
        let counting = weights.iter().zip(self.points(weights)).filter(|&(_, points)| points > 0);
        counting.fold(Score::default(), |score, (weight, points)| Score {
            team: Some(weight.team),
            points: score.points + points,
        })
    }
}
