//! A shuffleboard game as a replay file holds it.

use serde::{Deserialize, Serialize};

use super::{Rules, Shot, Shuffleboard, ShuffleboardEnv, Size, Table, Team};
use plyground_core::episode::{AgentParams, Episode, Pilot};
use plyground_core::{Recording, Result};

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

/// A game before its first shot, and the friction that each shot meets.
#[derive(Debug, Clone)]
pub struct World {
    pub(super) start: Shuffleboard,
    /// Shots beyond these meet the table's own.
    frictions: Vec<f64>,
}

impl World {
    pub(super) fn new(start: Shuffleboard) -> Self {
        Self { start, frictions: Vec::new() }
    }

    fn friction(&self, shot: usize) -> f64 {
        self.frictions.get(shot).copied().unwrap_or(self.start.round().table().friction)
    }

    /// Readies the table of `game` for its next shot.
    pub(super) fn set_friction(&self, game: &mut Shuffleboard) {
        if let Some(&friction) = self.frictions.get(game.shots()) {
            // They were checked when they were read.
            game.set_friction(friction).ok();
        }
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
    players: [Option<AgentParams>; 2],
    turns: Vec<Turn>,
}

impl Run {
    /// `start` is a game before its first shot, and a player that is `None` is a person.
    pub fn new(start: Shuffleboard, players: [Option<AgentParams>; 2], turns: Vec<Turn>) -> Self {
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
    pub fn player(&self, team: Team) -> Option<&AgentParams> {
        self.players[team as usize].as_ref()
    }

    /// Every shot, in order.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The game after its last shot. Fails if it ends before that, or if a shot is out of range.
    pub fn play(&self) -> Result<Shuffleboard> {
        let (world, shots) = self.world()?;
        let mut episode = Episode::<ShuffleboardEnv>::new(&world, false);
        episode.follow(&shots, |_| {})?;
        Ok(episode.state().clone())
    }

    fn world(&self) -> Result<(World, Vec<Shot>)> {
        for (index, &Turn { friction, .. }) in self.turns.iter().enumerate() {
            let table = Table { friction, ..*self.start.round().table() };
            table.check().map_err(|error| error.in_param(&format!("actions[{index}]")))?;
        }
        let (frictions, shots) = self.turns.iter().map(|turn| (turn.friction, turn.shot)).unzip();
        Ok((World { start: self.start.clone(), frictions }, shots))
    }
}

pub(super) fn store(world: &World, pilots: &[Pilot], shots: &[Shot]) -> Result<Recording> {
    let turns = shots.iter().enumerate().map(|(index, &shot)| Turn::new(shot, world.friction(index)));
    Run::new(world.start.clone(), [0, 1].map(|seat| pilots[seat].params()), turns.collect()).recording()
}

pub(super) fn load(recording: &Recording) -> Result<(World, Vec<Shot>)> {
    Run::read(recording)?.world()
}
