//! One round: eight shots in turn.

use super::{Flight, Score, Shot, Table, Team, Vector, Weight, physics};
use plyground_core::{Model, Result};

/// A round between two shots, when all weights rest. Its action is an exact [`Shot`]; one that is
/// out of range is played as the nearest that is not.
#[derive(Debug, Clone, PartialEq)]
pub struct Round {
    pub(super) table: Table,
    hammer: Team,
    /// The first `shots` of these have been shot. A search copies a plain array much faster than a list.
    weights: [Weight; Round::SHOTS],
    shots: usize,
}

impl Round {
    /// Four for each team.
    pub const SHOTS: usize = 8;

    /// An empty table. `hammer` has the last shot, so the other team opens.
    pub fn new(table: Table, hammer: Team) -> Result<Self> {
        table.check()?;
        Ok(Self::empty(table, hammer))
    }

    fn empty(table: Table, hammer: Team) -> Self {
        Self { table, hammer, weights: [Weight::resting(hammer, Vector::ZERO); Self::SHOTS], shots: 0 }
    }

    pub(super) fn cleared(&self, hammer: Team) -> Self {
        Self::empty(self.table, hammer)
    }

    /// Where it is played.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The team with the last shot.
    pub fn hammer(&self) -> Team {
        self.hammer
    }

    /// The team that shoots next.
    pub fn turn(&self) -> Team {
        if self.shots.is_multiple_of(2) { self.hammer.other() } else { self.hammer }
    }

    /// The weights shot so far, in order, those out of play included.
    pub fn weights(&self) -> &[Weight] {
        &self.weights[..self.shots]
    }

    /// The score if the round ended now.
    pub fn score(&self) -> Score {
        self.table.score(self.weights())
    }

    /// What [`step`](Model::step) would do with `shot`, moment by moment.
    pub fn flight(&self, shot: Shot) -> Flight {
        Flight::of(
            self.table,
            self.weights().iter().copied().chain([shot.clamped(&self.table).launch(self.turn())]).collect(),
        )
    }

    /// Scoring gives the hammer to the other side, and a blank round swaps it.
    pub(super) fn next_hammer(&self) -> Team {
        self.score().team.unwrap_or(self.hammer).other()
    }

    pub(super) fn shots_left(&self) -> usize {
        Self::SHOTS - self.shots
    }

    pub(super) fn in_play(&self) -> impl Iterator<Item = &Weight> + Clone {
        self.weights().iter().filter(|weight| weight.is_in_play())
    }

    /// The deepest of a team's weights in play.
    pub(super) fn deepest(&self, team: Team) -> Option<&Weight> {
        self.in_play()
            .filter(|weight| weight.team == team)
            .max_by(|one, other| one.position.y.total_cmp(&other.position.y))
    }
}

impl Model for Round {
    type Action = Shot;

    fn step(&mut self, shot: Shot) {
        if !self.is_over() {
            self.weights[self.shots] = shot.clamped(&self.table).launch(self.turn());
            self.shots += 1;
            physics::settle(&self.table, &mut self.weights[..self.shots], |_, _| {});
        }
    }

    fn is_over(&self) -> bool {
        self.shots == Self::SHOTS
    }
}
