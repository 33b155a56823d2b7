//! Shuffleboard as sweeps see it.

use super::players::{self, Maker};
use super::{Params, Round, Run, Settings, Setup, Shuffleboard, Team};
use crate::error::Result;
use crate::game::{Catalogue, Description, Game, Metric, Metrics, Recording, Trial, Variety};
use crate::input::Inputs;
use crate::model::Model;
use crate::model::{Agent, Seed};

/// The [`Game`] called `shuffleboard`, with the players it knows.
#[derive(Clone)]
pub struct ShuffleboardGame {
    agents: Catalogue<Maker>,
}

impl Default for ShuffleboardGame {
    fn default() -> Self {
        Self { agents: players::built_in() }
    }
}

impl ShuffleboardGame {
    /// Adds a player that always chooses the same shot in the same position. `make` runs for each game.
    #[must_use]
    pub fn with_agent<A: Agent<Shuffleboard> + Send + 'static>(
        mut self,
        name: &str,
        make: impl Fn(Settings) -> A + Send + Sync + 'static,
    ) -> Self {
        self.agents.insert(name, Maker::deterministic(move |settings| Box::new(make(settings))));
        self
    }

    /// Adds a player that uses chance, all of which must come from the seed that `make` is given.
    #[must_use]
    pub fn with_seeded_agent<A: Agent<Shuffleboard> + Send + 'static>(
        mut self,
        name: &str,
        make: impl Fn(Settings, Seed) -> A + Send + Sync + 'static,
    ) -> Self {
        self.agents.insert(name, Maker::seeded(move |settings, seed| Box::new(make(settings, seed))));
        self
    }

    /// The players' names; the built-in ones run from weakest to strongest.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.agents.names()
    }
}

impl Game for ShuffleboardGame {
    type Params = Params;
    type Setup = Setup;

    fn describe(&self) -> Description {
        let with_player = |description: Description, team: &str| {
            description
                .param(&format!("{team}.kind"), &self.agents.listed(), "")
                .param(&format!("{team}.d"), "how far `lookahead` looks", "shots")
                .param(&format!("{team}.k"), "the gap between its branchings", "own turns")
                .param(&format!("{team}.budget"), "this player's own budget", "shots a move")
        };
        ["a", "b"]
            .into_iter()
            .fold(
                Description::new("shuffleboard", "Table shuffleboard between two computer players"),
                with_player,
            )
            .rules(2)
            .oldest_rules(1)
            .world("toss")
            .conditions([
                "b",
                "noise",
                "budget",
                "table",
                "friction",
                "restitution",
                "hangers",
                "target",
                "hammer",
            ])
            .param("noise", "the error in shots; 1 is 0.0076 m/s and 0.0018 rad", "× usual")
            .param("budget", "the most shots that a player simulates for a move", "shots a move")
            .param("table", "tournament or home", "")
            .param("friction", "0.04 is fast, 0.06 regular and 0.08 slow", "")
            .param("restitution", "the share of closing speed that weights part with", "")
            .param("hangers", "whether a weight over the far end is worth 4", "")
            .param("target", "the total that wins", "points")
            .param("hammer", "who has the first hammer: toss, a or b", "")
            .metric(Metric::rate("win", "win rate of a").objective())
            .metric(Metric::mean("score", "margin of a", "points").objective())
            .metric(Metric::rate("draw", "share of games drawn after 200 rounds"))
            .metric(Metric::mean("points", "total of a", "points").at_least(0.0))
            .metric(Metric::mean("rounds", "rounds played", "").at_least(1.0))
            .metric(Metric::mean("shots", "shots played", "").decisions())
            .metric(Metric::mean("updates", "search cost of a", "simulated shots a game").cost())
            .metric(
                Metric::mean("budget_hits", "moves cut short by the budget", "")
                    .cost()
                    .warns("some players ran out of `budget` and took the best shot found so far"),
            )
            .league(["a", "b"], "win", "draw")
            .members([])
    }

    fn prepare(&self, params: Params, inputs: &mut Inputs) -> Result<Setup> {
        Setup::new(params, &self.agents, inputs)
    }

    fn play(&self, setup: &Setup, trial: &mut Trial) -> Result<Metrics> {
        let hammer = setup.hammer_of(trial);
        setup.play(trial, hammer)
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        Ok(Run::read(recording)?.play()?.metrics())
    }

    fn variety(&self, setup: &Setup) -> Variety {
        setup.variety()
    }
}

impl Shuffleboard {
    /// What a sweep would report for the game so far, costs aside.
    pub fn metrics(&self) -> Metrics {
        let [own, other] = Team::BOTH.map(|team| f64::from(self.total(team)));
        Metrics::new()
            .with("win", self.winner() == Some(Team::A))
            .with("score", own - other)
            .with("draw", self.is_over() && self.winner().is_none())
            .with("points", own)
            .with("rounds", self.rounds())
            .with("shots", (self.rounds() as usize * Round::SHOTS + self.round().weights().len()) as f64)
    }
}
