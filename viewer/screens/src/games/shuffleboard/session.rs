//! A game being played: its history, the shot on the table, and what the menu does to them.
//!
//! A shot changes the game at once and is then only shown, so a command can come at any moment.

use plyground::episode::AgentParams;
use plyground::games::shuffleboard::{
    Flight, Rules, Run, Score, Shot, Shuffleboard, ShuffleboardGame, Size, Table, Team, Turn,
};
use plyground::{Game, Model, Replay, Result, Seed};

use super::Preferences;
use super::computer::{ADVISER, Computer, ComputerShot, usual_shakiness};
use super::moment::Moment;
use crate::worker::Job;

/// The computer plays this team.
pub const COMPUTER: Team = Team::B;

/// The computer waits this many seconds, so that one can see where the last shot ended.
const PAUSE: f64 = 0.7;

/// More shots than this would blot the table.
const MAX_WEIGHED: usize = 40;

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    NewGame,
    Reset,
    Undo,
    /// That team's last shot.
    Replay(Team),
    Hint,
    Friction(f64),
    Opponent(Option<String>),
    Shakiness(f64),
    Table(Size),
}

pub struct Session {
    /// Who can be the opponent.
    pub players: ShuffleboardGame,
    now: Moment,
    /// Each earlier moment, and whether it was the computer that moved on from it.
    history: Vec<(Moment, bool)>,
    /// The team whose last shot is being shown, and how many seconds into it the picture is.
    showing: Option<(Team, f64)>,
    /// Whether it is being shown for a second time.
    is_replaying: bool,
    opponent: Option<Computer>,
    shakiness: f64,
    /// The computer's search, and how long it has had.
    thinking: Option<(Job<Result<ComputerShot>>, f64)>,
    hinting: Option<Job<Result<ComputerShot>>>,
    hint: Option<(Shot, Flight)>,
    /// The shots that the computer weighed for its last one or for a hint, the best first, with their values.
    weighed: Vec<(Flight, f64)>,
    /// Whether the computer has been told that the game is over.
    has_concluded: bool,
    seed: Seed,
}

impl Session {
    pub fn new(players: ShuffleboardGame, table: Table, opponent: Option<&str>, seed: Seed) -> Result<Self> {
        let mut session = Self::starting(players, tossed(table, seed)?, seed);
        session.meet(opponent.map(AgentParams::named)).map(|()| session)
    }

    /// `run` after this many shots. A computer that played team b plays on, and if this program
    /// does not have that one, the preferred opponent does.
    pub fn continuing(
        players: ShuffleboardGame,
        run: &Run,
        shots: usize,
        preferences: &Preferences,
        seed: Seed,
    ) -> Result<Self> {
        let mut session = Self::starting(players, run.start().clone(), seed);
        let preferred = || Some(AgentParams::named(&preferences.opponent));
        session.meet(run.player(COMPUTER).cloned()).or_else(|_| session.meet(preferred()))?;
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

    fn starting(players: ShuffleboardGame, start: Shuffleboard, seed: Seed) -> Self {
        Self {
            players,
            now: Moment::opening(start),
            is_replaying: false,
            history: Vec::new(),
            showing: None,
            opponent: None,
            thinking: None,
            hinting: None,
            hint: None,
            weighed: Vec::new(),
            shakiness: 1.0,
            has_concluded: false,
            seed,
        }
    }

    /// With any shot in flight already counted.
    pub fn game(&self) -> &Shuffleboard {
        &self.now.game
    }

    /// That of the table on view. A shot that is shown again may be of an earlier round.
    pub fn game_on_view(&self) -> &Shuffleboard {
        let replayed = self.replayed().and_then(|team| self.now.last_shots[team as usize].as_ref());
        replayed.map_or(self.game(), |shot| &shot.1)
    }

    /// Whether the game is over, once a finished round is counted.
    pub fn is_decided(&self) -> bool {
        let mut settled = self.game().clone();
        settled.bank();
        settled.is_over()
    }

    pub fn turns(&self) -> &[Turn] {
        &self.now.turns
    }

    pub fn opponent(&self) -> Option<&str> {
        self.opponent.as_ref().map(|computer| computer.player.kind.as_str())
    }

    /// The shot on the table, and the seconds since its release.
    pub fn motion(&self) -> Option<(&Flight, f64)> {
        let (team, time) = self.showing?;
        Some((&self.now.last_shots[team as usize].as_ref()?.0, time))
    }

    /// The team whose last shot is being shown again.
    pub fn replayed(&self) -> Option<Team> {
        self.showing.filter(|_| self.is_replaying).map(|(team, _)| team)
    }

    /// The team whose shot a person most likely wants to see again: their own against the computer, or else the latest.
    pub fn team_to_replay(&self) -> Team {
        let latest = self.now.shooters.last().map_or(Team::A, |&(team, _)| team);
        if self.opponent.is_some() { COMPUTER.other() } else { latest }
    }

    /// Where across the table the team to shoot last shot from.
    pub fn usual_place(&self) -> f64 {
        let last = self.now.shooters.iter().rposition(|&(team, _)| team == self.game().round().turn());
        last.map_or(0.0, |turn| self.now.turns[turn].shot.x)
    }

    /// Of each round that is over, once its last weight rests.
    pub fn scores(&self) -> Vec<Score> {
        let round = self.game().round();
        let is_settled = round.is_over() && (self.showing.is_none() || self.is_replaying);
        self.now.scores.iter().copied().chain(is_settled.then(|| round.score())).collect()
    }

    pub fn shakiness(&self) -> f64 {
        self.shakiness
    }

    pub fn weighed(&self) -> &[(Flight, f64)] {
        &self.weighed
    }

    fn flights(&self, mut shots: Vec<(Shot, f64)>) -> Vec<(Flight, f64)> {
        shots.sort_by(|one, other| other.1.total_cmp(&one.1));
        shots
            .into_iter()
            .take(MAX_WEIGHED)
            .map(|(shot, value)| (self.game().round().flight(shot), value))
            .collect()
    }

    pub fn hint(&self) -> Option<&(Shot, Flight)> {
        self.hint.as_ref()
    }

    fn computer(&self) -> Option<AgentParams> {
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

    fn play(&mut self, shot: Shot, shooter: Option<AgentParams>) {
        self.history.push((self.now.clone(), self.is_computers_turn()));
        self.stop();
        (self.showing, self.is_replaying) = (Some((self.game().round().turn(), 0.0)), false);
        self.now.shoot(shot, shooter);
    }

    /// Drops whatever was worked out for the position as it was.
    fn stop(&mut self) {
        (self.showing, self.thinking, self.hinting, self.hint) = (None, None, None, None);
        self.weighed.clear();
    }

    fn next_seed(&mut self) -> Seed {
        self.seed = self.seed.named("next");
        self.seed
    }

    /// If the computer fails, a person takes its place.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        let goes_on = self.motion().is_some_and(|(flight, time)| time + seconds < flight.duration());
        self.showing = self.showing.filter(|_| goes_on).map(|(team, time)| (team, time + seconds));
        if let Some(hint) = self.hinting.as_ref().and_then(Job::poll) {
            self.hinting = None;
            let ComputerShot { intended, weighed, .. } = hint?;
            (self.hint, self.weighed) =
                (Some((intended, self.game().round().flight(intended))), self.flights(weighed));
        }
        self.advance_computer(seconds).inspect_err(|_| (self.opponent, self.thinking) = (None, None))
    }

    fn advance_computer(&mut self, seconds: f64) -> Result<()> {
        let Some(computer) = self.opponent.clone() else { return Ok(()) };
        let is_over = self.game().is_over();
        if !std::mem::replace(&mut self.has_concluded, is_over) && is_over {
            return computer.conclude(&self.now.game, &self.now.turns, self.seed);
        }
        if !self.awaits_shot() || !self.is_computers_turn() {
            return Ok(());
        }
        let Some((job, waited)) = &mut self.thinking else {
            let seed = self.next_seed();
            self.thinking = Some((computer.think(&self.now.game, &self.now.turns, seed), 0.0));
            return Ok(());
        };
        *waited += seconds;
        if let Some(shot) = (*waited >= PAUSE).then(|| job.poll()).flatten() {
            let ComputerShot { executed, weighed, .. } = shot?;
            let weighed = self.flights(weighed);
            self.play(executed, Some(computer.player));
            self.weighed = weighed;
        }
        Ok(())
    }

    /// Against the computer, Undo goes back to before the person's own last move.
    fn undo_point(&self) -> Option<usize> {
        self.history.iter().rposition(|&(_, by_computer)| !by_computer || self.opponent.is_none())
    }

    pub fn allows(&self, command: &Command) -> bool {
        match command {
            Command::Reset => !self.game().round().weights().is_empty(),
            Command::Undo => self.undo_point().is_some(),
            Command::Replay(team) => self.now.last_shots[*team as usize].is_some(),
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
            Command::Replay(team) => (self.showing, self.is_replaying) = (Some((team, 0.0)), true),
            Command::Hint => {
                let adviser = Computer::new(&self.players, AgentParams::named(ADVISER), 1.0)?;
                self.hinting = Some(adviser.think(&self.now.game, &self.now.turns, self.seed.named("hint")));
            }
            Command::Friction(friction) => {
                self.now.game.set_friction(friction)?;
                (self.thinking, self.hinting, self.hint) = (None, None, None);
            }
            Command::Opponent(kind) => self.meet(kind.as_deref().map(AgentParams::named))?,
            Command::Shakiness(shakiness) => {
                self.shakiness = shakiness;
                self.seat(self.computer())?;
            }
        }
        Ok(())
    }

    /// Seats `opponent` with the shakiness of its level.
    fn meet(&mut self, opponent: Option<AgentParams>) -> Result<()> {
        self.shakiness =
            opponent.as_ref().map_or(self.shakiness, |player| usual_shakiness(&player.kind, &self.players));
        self.seat(opponent)
    }

    fn seat(&mut self, opponent: Option<AgentParams>) -> Result<()> {
        self.opponent =
            opponent.map(|player| Computer::new(&self.players, player, self.shakiness)).transpose()?;
        (self.thinking, self.hinting, self.hint) = (None, None, None);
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

    fn reset(&mut self) -> Result<()> {
        self.history.push((self.now.clone(), false));
        self.stop();
        self.now.reset()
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
