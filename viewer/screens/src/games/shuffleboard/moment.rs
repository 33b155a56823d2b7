//! A game as it stands, with the shots that led there.

use plyground::Model;
use std::rc::Rc;

use plyground::Result;
use plyground::episode::AgentParams;
use plyground::games::shuffleboard::{Flight, Run, Score, Shot, Shuffleboard, Team, Turn};

/// All that Undo restores.
#[derive(Clone)]
pub struct Moment {
    /// The game before its first shot.
    pub start: Shuffleboard,
    pub game: Shuffleboard,
    pub turns: Vec<Turn>,
    /// Of each turn, its team and who shot; `None` is a person.
    pub shooters: Vec<(Team, Option<AgentParams>)>,
    /// Of each team, with the game just after it.
    pub last_shots: [Option<Rc<(Flight, Shuffleboard)>>; 2],
    /// Of the rounds that have been counted.
    pub scores: Vec<Score>,
}

impl Moment {
    pub fn opening(start: Shuffleboard) -> Self {
        Self {
            game: start.clone(),
            start,
            turns: Vec::new(),
            shooters: Vec::new(),
            last_shots: [None, None],
            scores: Vec::new(),
        }
    }

    /// Who has played for `team`, or else who is `due` to.
    pub fn player(&self, team: Team, due: Option<AgentParams>) -> Option<AgentParams> {
        let mut shooters = self.shooters.iter().filter(|(own, _)| *own == team).map(|(_, player)| player);
        let Some(first) = shooters.next() else { return due };
        if shooters.all(|other| other == first) {
            first.clone()
        } else {
            Some(AgentParams::named("several players"))
        }
    }

    pub fn shoot(&mut self, shot: Shot, shooter: Option<AgentParams>) {
        let round = self.game.round();
        self.shooters.push((round.turn(), shooter));
        self.turns.push(Turn::new(shot, round.table().friction));
        let (team, flight) = (round.turn(), round.flight(shot));
        self.game.shoot(shot);
        self.last_shots[team as usize] = Some(Rc::new((flight, self.game.clone())));
    }

    /// Banks a finished round. An unfinished one starts again, as if its shots had not been played.
    pub fn reset(&mut self) -> Result<()> {
        let Self { start, game, turns, shooters, last_shots, scores } = self;
        if game.round().is_over() {
            scores.push(game.round().score());
            game.bank();
            return Ok(());
        }
        *last_shots = [None, None];
        let friction = game.round().table().friction;
        turns.truncate(turns.len() - game.round().weights().len());
        shooters.truncate(turns.len());
        *game = Run::new(start.clone(), [None, None], turns.clone()).play()?;
        game.set_friction(friction)
    }
}
