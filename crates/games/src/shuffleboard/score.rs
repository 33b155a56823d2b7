//! What a position is worth.

use serde::Serialize;

use super::{Table, Team, Vector, Weight};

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

    /// The team with the deepest weight that is worth anything, and how far up the other team's deepest is.
    #[inline]
    fn lead(&self, weights: &[Weight]) -> (Team, f64) {
        let (mut a, mut b, foul_line) = (0.0, 0.0, self.lines()[0]);
        for &Weight { team, position: Vector { y, .. }, .. } in
            weights.iter().filter(|weight| weight.is_in_play())
        {
            let depth = if y - Weight::RADIUS > foul_line + HAIR { y } else { 0.0 };
            a = if team == Team::A && depth > a { depth } else { a };
            b = if team == Team::B && depth > b { depth } else { b };
        }
        if a > b { (Team::A, b) } else { (Team::B, a) }
    }

    #[inline]
    fn worth_beyond(&self, depth: f64, weight: &Weight) -> u32 {
        if weight.position.y > depth + HAIR { self.worth(weight) } else { 0 }
    }

    /// What each of `weights` adds to the score. Only those beyond all of the other team's add anything.
    pub fn points(&self, weights: &[Weight]) -> impl Iterator<Item = u32> {
        let (_, to_beat) = self.lead(weights);
        weights.iter().map(move |weight| self.worth_beyond(to_beat, weight))
    }

    /// The score if the round ended with `weights` where they are.
    pub fn score(&self, weights: &[Weight]) -> Score {
        let (leader, to_beat) = self.lead(weights);
        let points = weights.iter().map(|weight| self.worth_beyond(to_beat, weight)).sum();
        Score { team: (points > 0).then_some(leader), points }
    }
}
