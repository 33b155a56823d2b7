//! A game being played: its history, the shot on the table, and what the menu does to them.
//!
//! A shot changes the game at once and is then only shown, so a command can come at any moment.

use std::rc::Rc;

use plyground::games::shuffleboard::{
    Flight, Player, Rules, Run, Shot, Shuffleboard, ShuffleboardGame, Size, Table, Team, Turn,
};
use plyground::{Game, Model, Replay, Result, Seed};

use super::computer::Computer;
use crate::worker::Job;

/// The computer plays this team.
pub const COMPUTER: Team = Team::B;

/// The computer waits this many seconds, so that one can see where the last shot ended.
const PAUSE: f64 = 0.7;

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    NewGame,
    Reset,
    Undo,
    Replay,
    Hint,
    Friction(f64),
    Opponent(Option<String>),
    Table(Size),
}

/// All that Undo restores.
#[derive(Clone)]
struct Moment {
    /// The game before its first shot.
    start: Shuffleboard,
    game: Shuffleboard,
    turns: Vec<Turn>,
    /// Of each turn, its team and who shot; `None` is a person.
    shooters: Vec<(Team, Option<Player>)>,
    last_shot: Option<Rc<Flight>>,
}

impl Moment {
    fn opening(start: Shuffleboard) -> Self {
        Self { game: start.clone(), start, turns: Vec::new(), shooters: Vec::new(), last_shot: None }
    }

    /// Who has played for `team`, or else who is `due` to.
    fn player(&self, team: Team, due: Option<Player>) -> Option<Player> {
        let mut shooters = self.shooters.iter().filter(|(own, _)| *own == team).map(|(_, player)| player);
        let Some(first) = shooters.next() else { return due };
        if shooters.all(|other| other == first) {
            first.clone()
        } else {
            Some(Player::named("several players"))
        }
    }
}

pub struct Session {
    /// Who can be the opponent.
    pub players: ShuffleboardGame,
    now: Moment,
    /// Each earlier moment, and whether it was the computer that moved on from it.
    history: Vec<(Moment, bool)>,
    /// How many seconds into the last shot the picture is, while that is being shown.
    showing: Option<f64>,
    /// Whether it is being shown for a second time.
    is_replaying: bool,
    opponent: Option<Computer>,
    /// The computer's search, and how long it has had.
    thinking: Option<(Job<[Shot; 2]>, f64)>,
    hinting: Option<Job<[Shot; 2]>>,
    hint: Option<(Shot, Flight)>,
    seed: Seed,
}

impl Session {
    pub fn new(players: ShuffleboardGame, size: Size, opponent: Option<&str>, seed: Seed) -> Result<Self> {
        let mut table = Table::default();
        table.size = size;
        let opponent = opponent.map(|kind| Computer::new(&players, Player::named(kind))).transpose()?;
        Ok(Self::starting(players, tossed(table, seed)?, opponent, seed))
    }

    /// `run` after this many shots. A computer that played team b plays on.
    pub fn continuing(players: ShuffleboardGame, run: &Run, shots: usize, seed: Seed) -> Result<Self> {
        let opponent = run.player(COMPUTER).and_then(|player| Computer::new(&players, player.clone()).ok());
        let mut session = Self::starting(players, run.start().clone(), opponent, seed);
        for turn in run.turns().iter().take(shots) {
            if session.now.game.round().is_over() {
                session.apply(Command::Reset)?;
            }
            session.now.game.set_friction(turn.friction)?;
            session.play(turn.shot, run.player(session.game().round().turn()).cloned());
        }
        session.showing = None;
        Ok(session)
    }

    fn starting(
        players: ShuffleboardGame,
        start: Shuffleboard,
        opponent: Option<Computer>,
        seed: Seed,
    ) -> Self {
        Self {
            players,
            now: Moment::opening(start),
            is_replaying: false,
            history: Vec::new(),
            showing: None,
            opponent,
            thinking: None,
            hinting: None,
            hint: None,
            seed,
        }
    }

    /// With any shot in flight already counted.
    pub fn game(&self) -> &Shuffleboard {
        &self.now.game
    }

    pub fn turns(&self) -> &[Turn] {
        &self.now.turns
    }

    pub fn opponent(&self) -> Option<&str> {
        self.opponent.as_ref().map(|computer| computer.player.kind.as_str())
    }

    /// The shot on the table, and the seconds since its release.
    pub fn motion(&self) -> Option<(&Flight, f64)> {
        self.now.last_shot.as_deref().zip(self.showing)
    }

    pub fn is_replaying(&self) -> bool {
        self.is_replaying && self.showing.is_some()
    }

    pub fn hint(&self) -> Option<&(Shot, Flight)> {
        self.hint.as_ref()
    }

    fn computer(&self) -> Option<Player> {
        self.opponent.as_ref().map(|computer| computer.player.clone())
    }

    fn awaits_shot(&self) -> bool {
        self.showing.is_none() && !self.game().is_over() && !self.game().round().is_over()
    }

    fn is_computers_turn(&self) -> bool {
        self.opponent.is_some() && self.game().round().turn() == COMPUTER
    }

    /// Whether a person may shoot now.
    pub fn is_ready(&self) -> bool {
        self.awaits_shot() && !self.is_computers_turn()
    }

    /// Whether anything will change without input.
    pub fn is_busy(&self) -> bool {
        self.showing.is_some() || self.hinting.is_some() || (self.awaits_shot() && self.is_computers_turn())
    }

    /// A person's shot, which is exact. It is ignored unless it is their turn.
    pub fn shoot(&mut self, shot: Shot) {
        if self.is_ready() {
            self.play(shot, None);
        }
    }

    fn play(&mut self, shot: Shot, shooter: Option<Player>) {
        self.history.push((self.now.clone(), self.is_computers_turn()));
        self.stop();
        let round = self.now.game.round();
        self.now.shooters.push((round.turn(), shooter));
        self.now.turns.push(Turn::new(shot, round.table().friction));
        (self.now.last_shot, self.showing) = (Some(Rc::new(round.flight(shot))), Some(0.0));
        self.is_replaying = false;
        self.now.game.shoot(shot);
    }

    /// Drops whatever was worked out for the position as it was.
    fn stop(&mut self) {
        (self.showing, self.thinking, self.hinting, self.hint) = (None, None, None, None);
    }

    fn next_seed(&mut self) -> Seed {
        self.seed = self.seed.named("next");
        self.seed
    }

    pub fn advance(&mut self, seconds: f64) {
        self.showing = self
            .motion()
            .filter(|(flight, time)| time + seconds < flight.duration())
            .map(|(_, time)| time + seconds);
        if let Some([shot, _]) = self.hinting.as_ref().and_then(Job::poll) {
            (self.hinting, self.hint) = (None, Some((shot, self.game().round().flight(shot))));
        }
        if !self.awaits_shot() || !self.is_computers_turn() {
            return;
        }
        let Some((job, waited)) = &mut self.thinking else {
            let seed = self.next_seed();
            self.thinking =
                self.opponent.as_ref().map(|computer| (computer.think(&self.now.game, seed), 0.0));
            return;
        };
        *waited += seconds;
        if let Some([_, executed]) = (*waited >= PAUSE).then(|| job.poll()).flatten() {
            self.play(executed, self.computer());
        }
    }

    /// Against the computer, Undo goes back to before the person's own last move.
    fn undo_point(&self) -> Option<usize> {
        self.history.iter().rposition(|&(_, by_computer)| !by_computer || self.opponent.is_none())
    }

    pub fn allows(&self, command: &Command) -> bool {
        match command {
            Command::Reset => !self.game().round().weights().is_empty(),
            Command::Undo => self.undo_point().is_some(),
            Command::Replay => self.now.last_shot.is_some(),
            Command::Hint => self.is_ready(),
            _ => true,
        }
    }

    /// Does nothing if the command is not allowed now.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        let mut table = *self.game().round().table();
        match command {
            _ if !self.allows(&command) => {}
            Command::Table(size) if size == table.size => {}
            Command::Table(size) => {
                table.size = size;
                self.restart(table)?;
            }
            Command::NewGame => self.restart(table)?,
            Command::Reset => self.reset()?,
            Command::Undo => {
                self.now = self
                    .history
                    .drain(self.undo_point().unwrap_or(0)..)
                    .next()
                    .map_or_else(|| self.now.clone(), |(moment, _)| moment);
                self.now.game.set_friction(table.friction)?;
                self.stop();
            }
            Command::Replay => (self.showing, self.is_replaying) = (Some(0.0), true),
            Command::Hint => {
                let strongest = Computer::new(&self.players, Player::named(&Computer::extremes()[1]))?;
                self.hinting = Some(strongest.think(&self.now.game, self.seed.named("hint")));
            }
            Command::Friction(friction) => {
                self.now.game.set_friction(friction)?;
                (self.thinking, self.hinting, self.hint) = (None, None, None);
            }
            Command::Opponent(kind) => {
                self.opponent =
                    kind.map(|kind| Computer::new(&self.players, Player::named(&kind))).transpose()?;
                (self.thinking, self.hinting, self.hint) = (None, None, None);
            }
        }
        Ok(())
    }

    /// A game that has begun can be had back with Undo.
    fn restart(&mut self, table: Table) -> Result<()> {
        let fresh = Moment::opening(tossed(table, self.next_seed())?);
        let left = std::mem::replace(&mut self.now, fresh);
        if !left.turns.is_empty() {
            self.history.push((left, false));
        }
        self.stop();
        Ok(())
    }

    /// Banks a finished round. An unfinished one starts again, as if its shots had not been played.
    fn reset(&mut self) -> Result<()> {
        self.history.push((self.now.clone(), false));
        self.stop();
        let Moment { start, game, turns, shooters, .. } = &mut self.now;
        if game.round().is_over() {
            game.bank();
            return Ok(());
        }
        let friction = game.round().table().friction;
        turns.truncate(turns.len() - game.round().weights().len());
        shooters.truncate(turns.len());
        *game = Run::new(start.clone(), [None, None], turns.clone()).play()?;
        game.set_friction(friction)
    }

    /// The game so far.
    pub fn replay(&self) -> Result<Replay> {
        let run = Run::new(
            self.now.start.clone(),
            [self.now.player(Team::A, None), self.now.player(COMPUTER, self.computer())],
            self.now.turns.clone(),
        );
        Ok(Replay::new(&self.players.describe(), run.recording()?, run.play()?.metrics()))
    }
}

/// People play on until someone wins.
fn tossed(table: Table, seed: Seed) -> Result<Shuffleboard> {
    let mut rules = Rules::default();
    rules.max_rounds = None;
    Shuffleboard::new(table, rules, Team::by_toss(seed))
}
