//! A pairing as an episode, and as the game `rps-pairing`.

use serde::{Deserialize, Serialize};

use serde_json::{Value, json};

use super::duel::Length;
use super::run::MAX_RECORDED;
use super::{Duel, Gesture, Player, art};
use plyground_core::episode::{ActionSpace, AgentParams, Ending, Environment, Moment, Movers, Pilot};
use plyground_core::error::in_range;
use plyground_core::game::Decider;
use plyground_core::scene::{Canvas, Pace};
use plyground_core::search::Settings;
use plyground_core::{
    Description, Effort, Error, Inputs, Metric, Metrics, Observer, Recording, Result, Trial, Variety,
};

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
#[derive(Debug, Default)]
pub struct PairingEnv;

impl Environment for PairingEnv {
    type Params = PairingParams;
    type Setup = Length;
    type Settings = ();
    type World = Length;
    type State<'w> = Duel;
    type Detached = Duel;
    type Action = Gesture;

    const STEP: &'static str = "throw";
    const SEATS: usize = 2;

    fn describe(&self, agents: &str) -> Description {
        Description::new("rps-pairing", "Rock-paper-scissors between two players")
            .title("Rock-paper-scissors")
            .param("a", agents, "")
            .param("b", agents, "")
            .param("throws", "the games that they play", "games")
            .conditions(["b", "throws"])
            .ladder("throws", &[1, 3, 10, 30, 100, 300, 1000, 3000], 10_000)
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

    fn prepare(
        &self,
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

    #[inline]
    fn start(length: &Length) -> Duel {
        Duel::new(*length)
    }

    fn detach(duel: &Duel) -> Duel {
        *duel
    }

    fn attach(_length: &Length, duel: &Duel) -> Duel {
        *duel
    }

    #[inline]
    fn to_move(_duel: &Duel) -> Movers {
        Movers::All
    }

    fn metrics(duel: &Duel, _ending: Option<Ending>, _efforts: &[Effort]) -> Metrics {
        let (net, games) = (duel.record.net(), duel.record.games() as f64);
        Metrics::new()
            .with("payoff", net / games.max(1.0))
            .with("win", net > 0.0)
            .with("draw", net == 0.0)
            .with("games", games)
    }

    fn action_space(_length: &Length) -> ActionSpace<Gesture> {
        ActionSpace::Discrete(Gesture::ALL.into())
    }

    fn observe(duel: &Duel, seat: usize) -> Value {
        let (record, last) =
            (duel.record(seat), duel.last(seat).map(|(own, other)| json!({"own": own, "other": other})));
        json!({
            "last": last,
            "wins": record.wins(),
            "losses": record.losses(),
            "ties": record.ties(),
            "throws_left": duel.throws_left(),
        })
    }

    /// The last game's two gestures, each one-hot.
    fn features(duel: &Duel, seat: usize, out: &mut Vec<f32>) {
        let (own, other) = duel.last(seat).unzip();
        out.extend(
            [own, other]
                .into_iter()
                .flat_map(|last| Gesture::ALL.map(|gesture| f32::from(last == Some(gesture)))),
        );
    }

    /// Wins minus losses.
    fn total_reward(duel: &Duel, seat: usize) -> f64 {
        duel.record(seat).net()
    }

    fn store(length: &Length, pilots: &[Pilot], gestures: &[Gesture]) -> Result<Recording> {
        let names: Vec<_> = pilots.iter().map(|pilot| Pilot::named(pilot.name())).collect();
        Recording::new(length, &names, &gestures.iter().map(|gesture| gesture.letter()).collect::<String>())
    }

    fn are_equal(one: Self::Action, other: Self::Action) -> bool {
        one == other
    }

    fn load(&self, recording: &Recording) -> Result<(Length, Vec<Gesture>)> {
        let gestures = Gesture::read_all(&recording.actions::<String>()?);
        Ok((
            recording.start()?,
            gestures.ok_or_else(|| Error::param("actions", "expected the letters r, p and s"))?,
        ))
    }

    fn pace(_length: &Length, _duel: &Duel, _gestures: &[Gesture]) -> Pace {
        art::QUICK_PACE
    }

    fn draw(moment: &Moment<'_, Self>, canvas: &mut Canvas) {
        art::draw(moment, canvas)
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

impl Decider<PairingEnv> for PlayerAgent {
    fn episode_starts(&mut self) -> Result<()> {
        self.opening = Some(self.player.play(self.opponent())?);
        Ok(())
    }

    fn decide(&mut self, duel: &Duel, _observer: Option<&mut dyn Observer<Duel>>) -> Result<Gesture> {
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
