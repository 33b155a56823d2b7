//! A whole game: rounds until one team reaches the target.

use super::{Round, Shot, Table, Team};
use plyground_core::error::in_range;
use plyground_core::{Model, Result};

/// When a game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The first team to have this many points at the end of a round wins.
    pub target: u32,
    /// After this many rounds the game is a draw.
    pub max_rounds: Option<u32>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { target: 15, max_rounds: Some(200) }
    }
}

/// A game between two shots. Its action is a [`Shot`] as executed: any noise is added outside, so
/// that no clone can see it coming.
#[derive(Debug, Clone, PartialEq)]
pub struct Shuffleboard {
    rules: Rules,
    round: Round,
    totals: [u32; 2],
    rounds: u32,
}

impl Shuffleboard {
    /// A game in which `hammer` has the last shot of the first round.
    pub fn new(table: Table, rules: Rules, hammer: Team) -> Result<Self> {
        in_range("target", rules.target, 1..=10_000)?;
        Ok(Self { rules, round: Round::new(table, hammer)?, totals: [0; 2], rounds: 0 })
    }

    /// When it ends.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The round on the table.
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// The points that a team has banked.
    pub fn total(&self, team: Team) -> u32 {
        self.totals[team as usize]
    }

    /// The rounds that have been banked.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    pub(super) fn shots(&self) -> usize {
        self.rounds as usize * Round::SHOTS + self.round.weights().len()
    }

    /// The team that has reached the target.
    pub fn winner(&self) -> Option<Team> {
        Team::BOTH.into_iter().find(|&team| self.total(team) >= self.rules.target)
    }

    /// Changes the table's friction for the shots to come.
    pub fn set_friction(&mut self, friction: f64) -> Result<()> {
        let table = Table { friction, ..self.round.table };
        table.check().map(|()| self.round.table = table)
    }

    /// As [`step`](Model::step), but a finished round stays on the table until [`bank`](Self::bank).
    pub fn shoot(&mut self, shot: Shot) {
        if !self.is_over() {
            self.round.step(shot);
        }
    }

    /// If the round is finished, counts its points and clears the table. Scoring gives the hammer to
    /// the other side, and a blank round swaps it.
    pub fn bank(&mut self) {
        if self.round.is_over() {
            let score = self.round.score();
            if let Some(team) = score.team {
                self.totals[team as usize] += score.points;
            }
            self.round = self.round.cleared(self.round.next_hammer());
            self.rounds += 1;
        }
    }
}

impl Model for Shuffleboard {
    type Action = Shot;

    fn step(&mut self, shot: Shot) {
        self.bank();
        self.shoot(shot);
        self.bank();
    }

    fn is_over(&self) -> bool {
        self.winner().is_some() || self.rules.max_rounds.is_some_and(|most| self.rounds >= most)
    }
}
