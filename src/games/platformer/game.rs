//! The platformer as sweeps see it.

use super::agents::{self, AnyAgent, Listing};
use super::{Episode, Outcome, Params, Platformer, Run, Setup};
use crate::error::Result;
use crate::game::{Catalogue, Description, Game, Maker, Metric, Metrics, Recording, Trial, Variety};
use crate::input::Inputs;
use crate::model::{Agent, Effort, Seed};
use crate::search::Settings;

/// The [`Game`] called `platformer`, with the agents it knows.
#[derive(Clone)]
pub struct PlatformerGame {
    agents: Catalogue<Listing>,
}

impl Default for PlatformerGame {
    fn default() -> Self {
        Self { agents: agents::built_in() }
    }
}

impl PlatformerGame {
    /// Adds an agent that plays a level the same way every time. `make` runs once for each trial.
    #[must_use]
    pub fn with_agent<A>(self, name: &str, make: impl Fn(Settings) -> A + Send + Sync + 'static) -> Self
    where
        A: for<'w> Agent<Platformer<'w>> + Send + 'static,
    {
        self.with_maker(name, Maker::<_, AnyAgent>::deterministic(move |settings| Box::new(make(settings))))
    }

    /// Adds an agent that uses chance, all of which must come from the seed that `make` is given.
    #[must_use]
    pub fn with_seeded_agent<A>(
        self,
        name: &str,
        make: impl Fn(Settings, Seed) -> A + Send + Sync + 'static,
    ) -> Self
    where
        A: for<'w> Agent<Platformer<'w>> + Send + 'static,
    {
        self.with_maker(
            name,
            Maker::<_, AnyAgent>::seeded(move |settings, seed| Box::new(make(settings, seed))),
        )
    }

    /// The agents' names.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.agents.names()
    }

    fn with_maker(mut self, name: &str, maker: Maker<Settings, AnyAgent>) -> Self {
        self.agents.insert(name, Listing { maker, kind: None });
        self
    }
}

impl Game for PlatformerGame {
    type Params = Params;
    type Setup = Setup;

    fn describe(&self) -> Description {
        const SPEED: &str = "px/frame";
        Description::new("platformer", "Run right, over tubes and pits, among goombas")
            .world("level")
            .worlds_from(["level", "difficulty", "length"])
            .conditions(["level", "difficulty", "length", "max_frames", "physics", "weights"])
            .members([])
            .param("level", "generated, showcase, a file, a folder of *.txt files, or a pattern", "")
            .param("agent", &self.agents.listed(), "")
            .param("d", "how far the agent looks ahead", "frames")
            .param("k", "the gap between branchings", "frames")
            .param(
                "budget",
                "the most updates for one decision; unset, 1,000 for mcts and else 10,000,000",
                "updates",
            )
            .param("max_frames", "the time-out; unset, four times a clear run plus 300", "frames")
            .param("difficulty", "of generated levels, from 0 to 10", "")
            .param("length", "of generated levels", "tiles")
            .param("physics.tile", "the side of a tile", "px")
            .param("physics.run", "the runner's speed", SPEED)
            .param("physics.jump", "the upward speed at take-off", SPEED)
            .param("physics.bounce", "the upward speed after a stomp", SPEED)
            .param("physics.gravity", "what a frame adds to the falling speed", "px/frame²")
            .param("physics.max_fall", "the top falling speed", SPEED)
            .param("physics.runner_width", "the runner's width", "px")
            .param("physics.runner_height", "the runner's height", "px")
            .param("physics.goomba", "a goomba's speed", SPEED)
            .param("physics.fireball", "a fireball's forward speed", SPEED)
            .param("physics.fireball_bounce", "a fireball's upward speed off the floor", SPEED)
            .param("weights.position", "the score for each pixel", "points")
            .param("weights.torched", "the score for each goomba torched", "points")
            .param("weights.stomped", "the score for each goomba stomped", "points")
            .param("weights.fireballs", "the score for each fireball", "points")
            .param("weights.jumps", "the score for each jump", "points")
            .metric(Metric::rate("win", "win rate").objective())
            .metric(Metric::mean("score", "score", "points").objective())
            .metric(Metric::mean("progress", "share of the level covered", "").at_least(0.0).at_most(1.0))
            .metric(Metric::rate("died", "death rate").less_is_better())
            .metric(Metric::rate("stalled", "stall rate").less_is_better())
            .metric(Metric::mean("frames", "length of the run", "frames").decisions())
            .metric(Metric::mean("position", "final position", "px").at_least(0.0))
            .metric(Metric::mean("jumps", "jumps", "").at_least(0.0))
            .metric(Metric::mean("fireballs", "fireballs thrown", "").at_least(0.0))
            .metric(Metric::mean("torched", "goombas torched", "").at_least(0.0))
            .metric(Metric::mean("stomped", "goombas stomped", "").at_least(0.0))
            .metric(Metric::mean("updates", "search cost", "updates per run").cost())
            .metric(
                Metric::rate("no_path", "share of levels where astar showed that there is no path").cost(),
            )
            .metric(Metric::mean("leaves", "lines valued", "").cost())
            .metric(
                Metric::mean("budget_hits", "decisions cut short by the budget", "")
                    .cost()
                    .warns("some searches ran out of `budget` and took the best line found so far"),
            )
    }

    fn prepare(&self, params: Params, inputs: &mut Inputs) -> Result<Setup> {
        Setup::new(params, &self.agents, inputs)
    }

    fn play(&self, setup: &Setup, trial: &mut Trial) -> Result<Metrics> {
        let world = setup.world(trial)?;
        let (mut episode, mut agent) = (setup.episode(&world), setup.agent(trial));
        episode.finish(agent.as_mut());
        let pilot = setup.pilot(trial);
        trial.record(|| episode.recording(&pilot))?;
        Ok(episode.metrics(agent.effort()))
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        Ok(Run::read(recording)?.play()?.metrics(Effort::default()))
    }

    fn variety(&self, setup: &Setup) -> Variety {
        setup.variety()
    }
}

impl Episode<'_> {
    /// What a sweep would report for the episode so far, with `effort` as its cost.
    pub fn metrics(&self, effort: Effort) -> Metrics {
        let (state, counters) = (self.state(), self.state().counters());
        let ended = |outcome| self.outcome() == Some(outcome);
        Metrics::new()
            .with("win", ended(Outcome::Won))
            .with("score", state.score())
            .with("progress", state.progress())
            .with("died", ended(Outcome::Died))
            .with("stalled", ended(Outcome::Stalled))
            .with("frames", state.frame())
            .with("position", state.position() as f64)
            .with("jumps", counters.jumps)
            .with("fireballs", counters.fireballs)
            .with("torched", counters.torched)
            .with("stomped", counters.stomped)
            .with("updates", effort.updates as f64)
            .with("no_path", effort.no_paths > 0)
            .with("leaves", effort.leaves as f64)
            .with("budget_hits", effort.budget_hits as f64)
    }
}
