//! A pairing as an episode, and as the game `rps-pairing`.

use serde::{Deserialize, Serialize};

use super::duel::Length;
use super::run::MAX_RECORDED;
use super::{Duel, Gesture, Player};
use crate::episode::{AgentParams, Environment, EpisodeGame, Pilot, Recordings};
use crate::error::{Error, Result, in_range};
use crate::input::Inputs;
use crate::interface::{Description, Metric, Recording, Trial, Variety};
use crate::model::{Agent, Metrics, Observer};
use crate::search::Settings;

/// What an experiment can set. `plyground list rps-pairing` explains each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PairingParams {
    /// The kind of player that the metrics speak for.
    pub a: String,
    /// Its opponent's kind.
    pub b: String,
    /// How many games they play.
    pub throws: u32,
}

impl Default for PairingParams {
    fn default() -> Self {
        Self { a: "smart".to_owned(), b: "simple".to_owned(), throws: 100 }
    }
}

/// The [`Environment`] of one pairing. An [`RpsGame`](super::RpsGame) gives it its players.
#[derive(Debug)]
pub enum PairingEnv {}

impl Environment for PairingEnv {
    type Params = PairingParams;
    type Setup = Length;
    type Settings = ();

    fn describe(agents: &str) -> Description {
        Description::new("rps-pairing", "Rock-paper-scissors between two players")
            .title("Rock-paper-scissors")
            .param("a", agents, "")
            .param("b", agents, "")
            .param("throws", "the games that they play", "games")
            .conditions(["b", "throws"])
            .metric(
                Metric::mean("payoff", "payoff of a", "wins minus losses a game")
                    .at_least(-1.0)
                    .at_most(1.0)
                    .objective(),
            )
            .metric(Metric::rate("win", "share of pairings won by a").plotted())
            .metric(Metric::rate("draw", "share of pairings drawn"))
            .metric(Metric::mean("games", "games thrown", "").constant().decisions())
            .league(["a", "b"], "win", "draw")
            .ranked_by_wins()
            .members([])
    }

    fn agents(game: EpisodeGame<Self>) -> EpisodeGame<Self> {
        game
    }

    fn prepare(
        PairingParams { a, b, throws }: PairingParams,
        _inputs: &mut Inputs,
    ) -> Result<(Length, Vec<AgentParams>)> {
        let throws = in_range("throws", throws, 1..=MAX_RECORDED as u32)?;
        Ok((Length { throws, sudden_death: false }, vec![AgentParams::named(&a), AgentParams::named(&b)]))
    }

    fn settings(_length: &Length, _search: Settings) {}

    fn world(length: &Length, _variety: Variety, _trial: &mut Trial) -> Result<Length> {
        Ok(*length)
    }
}

impl Recordings for PairingEnv {
    fn store(length: &Length, pilots: &[Pilot], gestures: &[Gesture]) -> Result<Recording> {
        let names: Vec<_> = pilots.iter().map(|pilot| Pilot::named(pilot.name())).collect();
        Recording::new(length, &names, &gestures.iter().map(|gesture| gesture.letter()).collect::<String>())
    }

    fn are_equal(one: Self::Action, other: Self::Action) -> bool {
        one == other
    }

    fn load(recording: &Recording) -> Result<(Length, Vec<Gesture>)> {
        let gestures = Gesture::read_all(&recording.actions::<String>()?);
        Ok((
            recording.start()?,
            gestures.ok_or_else(|| Error::param("actions", "expected the letters r, p and s"))?,
        ))
    }
}

/// A tournament's player in one seat of a pairing. It knows its opponent by the other seat's number.
pub(super) struct PlayerAgent {
    player: Box<dyn Player>,
    seat: usize,
    /// The first gesture, which is the only sign that a bot has started.
    opening: Option<Gesture>,
    /// The games that it has been told of.
    seen: u64,
}

impl PlayerAgent {
    pub fn new(player: Box<dyn Player>, seat: usize) -> Self {
        Self { player, seat, opening: None, seen: 0 }
    }

    fn opponent(&self) -> u64 {
        1 - self.seat as u64
    }

    fn catch_up(&mut self, duel: &Duel) {
        let games = duel.record(self.seat).games();
        if let Some((_, other)) = duel.last(self.seat).filter(|_| self.seen < games) {
            self.player.saw(self.opponent(), other);
            self.seen = games;
        }
    }
}

impl Agent<Duel> for PlayerAgent {
    fn act(&mut self, duel: &Duel) -> Gesture {
        self.try_act(duel, None).unwrap_or(Gesture::Rock)
    }

    fn episode_starts(&mut self) -> Result<()> {
        self.opening = Some(self.player.play(self.opponent())?);
        Ok(())
    }

    fn try_act(&mut self, duel: &Duel, _observer: Option<&mut dyn Observer<Duel>>) -> Result<Gesture> {
        self.catch_up(duel);
        self.opening.take().map_or_else(|| self.player.play(self.opponent()), Ok)
    }

    fn episode_ended(&mut self, duel: &Duel, _metrics: &Metrics) -> Result<()> {
        self.catch_up(duel);
        self.player.finish()
    }

    fn take_log(&mut self) -> String {
        self.player.take_log()
    }
}
