//! A shuffleboard game as a replay file holds it.

use serde::{Deserialize, Serialize};

use super::{Player, Rules, Shot, Shuffleboard, Size, Table, Team};
use crate::error::{Error, Result};
use crate::game::Recording;
use crate::model::Model;

/// A shot as it was executed, and the friction that it met: people can change that during a game.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// With any noise in it.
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

// These two are spelled out, since `serde(flatten)` would pass over keys that it does not know.
#[derive(Serialize, Deserialize)]
struct Start {
    table: Size,
    friction: f64,
    restitution: f64,
    hangers: bool,
    target: u32,
    max_rounds: Option<u32>,
    hammer: Team,
}

#[derive(Serialize, Deserialize)]
struct StoredTurn {
    x: f64,
    speed: f64,
    aim: f64,
    spin: f64,
    friction: f64,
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
        let Start { table: size, friction, restitution, hangers, target, max_rounds, hammer } =
            recording.start()?;
        let start = Shuffleboard::new(
            Table { size, friction, restitution, hangers },
            Rules { target, max_rounds },
            hammer,
        )?;
        let turn =
            |StoredTurn { x, speed, aim, spin, friction }| Turn::new(Shot { x, speed, aim, spin }, friction);
        Ok(Self::new(
            start,
            recording.agents()?,
            recording.actions::<Vec<_>>()?.into_iter().map(turn).collect(),
        ))
    }

    /// For a replay file.
    pub fn recording(&self) -> Result<Recording> {
        let Table { size: table, friction, restitution, hangers } = *self.start.round().table();
        let (Rules { target, max_rounds }, hammer) = (self.start.rules(), self.start.round().hammer());
        let stored = |&Turn { shot: Shot { x, speed, aim, spin }, friction }: &Turn| StoredTurn {
            x,
            speed,
            aim,
            spin,
            friction,
        };
        let start = Start { table, friction, restitution, hangers, target, max_rounds, hammer };
        Recording::new(&start, &self.players, &self.turns.iter().map(stored).collect::<Vec<_>>())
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
