//! A shuffleboard game as a replay file holds it.

use serde::{Deserialize, Serialize};

use super::{Player, Rules, Shot, Shuffleboard, Table, Team};
use crate::error::{Error, Result};
use crate::game::Recording;
use crate::model::Model;

/// A shot as it was executed, and the friction that it met: people can change that during a game.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// With any noise in it.
    #[serde(flatten)]
    pub shot: Shot,
    /// The table's at the time.
    pub friction: f64,
}

impl Turn {
    /// `shot` on a table with this `friction`.
    pub fn new(shot: Shot, friction: f64) -> Self {
        Self { shot, friction }
    }
}

#[derive(Serialize, Deserialize)]
struct Start {
    #[serde(flatten)]
    table: Table,
    #[serde(flatten)]
    rules: Rules,
    hammer: Team,
}

/// A game from its first shot, finished or not.
#[derive(Debug, Clone)]
pub struct Run {
    start: Shuffleboard,
    players: [Option<Player>; 2],
    turns: Vec<Turn>,
}

impl Run {
    /// `start` is a game before its first shot, and a player that is `None` is a person.
    pub fn new(start: Shuffleboard, players: [Option<Player>; 2], turns: Vec<Turn>) -> Self {
        Self { start, players, turns }
    }

    /// Reads shuffleboard's part of a replay.
    pub fn read(recording: &Recording) -> Result<Self> {
        let Start { table, rules, hammer } = recording.start()?;
        Ok(Self::new(Shuffleboard::new(table, rules, hammer)?, recording.agents()?, recording.actions()?))
    }

    /// For a replay file.
    pub fn recording(&self) -> Result<Recording> {
        let round = self.start.round();
        Recording::new(
            &Start { table: *round.table(), rules: self.start.rules(), hammer: round.hammer() },
            &self.players,
            &self.turns,
        )
    }

    /// The game before its first shot.
    pub fn start(&self) -> &Shuffleboard {
        &self.start
    }

    /// Who played for a team; `None` is a person.
    pub fn player(&self, team: Team) -> Option<&Player> {
        self.players[team as usize].as_ref()
    }

    /// Every shot, in order.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The game after its last shot. Fails if it ends before that, or if a shot is out of range.
    pub fn play(&self) -> Result<Shuffleboard> {
        let mut game = self.start.clone();
        for (index, turn) in self.turns.iter().enumerate() {
            if game.is_over() {
                return Err(Error::input(format!(
                    "the game ends after {index} of its {} shots",
                    self.turns.len()
                )));
            }
            let checked =
                game.set_friction(turn.friction).and_then(|()| turn.shot.check(game.round().table()));
            checked.map_err(|error| error.in_param(&format!("actions[{index}]")))?;
            game.step(turn.shot);
        }
        Ok(game)
    }
}
