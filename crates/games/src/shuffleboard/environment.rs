//! Shuffleboard's episodes: a whole game each.

use serde_json::Value;

use super::players::Outlook;
use super::run::World;
use super::setup::Conditions;
use super::{
    Noise, Params, Settings, Shot, Shuffleboard, ShuffleboardGame, Team, art, observation, players, run,
};
use plyground_core::episode::{ActionSpace, AgentParams, Ending, Environment, Moment, Movers, Pilot};
use plyground_core::scene::{Canvas, Pace};
use plyground_core::{
    Description, Effort, Inputs, Metric, Metrics, Model, Recording, Result, Rng, Searchable, Trial, Variety,
    search,
};

/// The [`Environment`] of shuffleboard.
#[derive(Debug, Default)]
pub struct ShuffleboardEnv;

impl Environment for ShuffleboardEnv {
    type Params = Params;
    type Setup = Conditions;
    type Settings = Settings;
    type World = World;
    type State<'w> = Shuffleboard;
    type Detached = Shuffleboard;
    type Action = Shot;

    const SEATS: usize = 2;
    const STEP: &'static str = "shot";

    fn describe(&self, agents: &str) -> Description {
        let with_player = |description: Description, team: &str| {
            description
                .param(&format!("{team}.d"), "how far `lookahead` looks", "shots")
                .param(&format!("{team}.budget"), "this player's own budget", "shots a move")
                .agent_params(team, agents, "own turns")
        };
        ["a", "b"]
            .into_iter()
            .fold(
                Description::new("shuffleboard", "Table shuffleboard between two computer players"),
                with_player,
            )
            .depths([1, 2, 3, 4])
            .ladder("d", &[1, 2, 3, 4, 5], 400)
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
                "alternate",
            ])
            .param("noise", "the error in shots; 1 is 0.0076 m/s and 0.0018 rad", "× usual")
            .param("budget", "the most shots that a player simulates for a move", "shots a move")
            .param("table", "tournament or home", "")
            .param("friction", "0.04 is fast, 0.06 regular and 0.08 slow", "")
            .param("restitution", "the share of closing speed that weights part with", "")
            .param("hangers", "whether a weight over the far end is worth 4", "")
            .param("target", "the total that wins", "points")
            .param("hammer", "who has the first hammer: toss, a or b", "")
            .param(
                "alternate",
                "whether the teams take the first hammer in turn from the second trial on",
                "",
            )
            .metric(Metric::rate("win", "win rate of a").objective())
            .metric(Metric::mean("score", "margin of a", "points").smooth().objective())
            .metric(Metric::rate("draw", "share of games drawn after 200 rounds"))
            .metric(Metric::mean("points", "total of a", "points").smooth().at_least(0.0))
            .metric(Metric::mean("rounds", "rounds played", "").smooth().at_least(1.0))
            .metric(Metric::mean("shots", "shots played", "").smooth().decisions())
            .metric(Metric::mean("updates", "search cost of a", "simulated shots a game").smooth().cost())
            .metric(
                Metric::mean("budget_hits", "moves cut short by the budget", "")
                    .smooth()
                    .cost()
                    .warns("some players ran out of `budget` and took the best shot found so far"),
            )
            .league(["a", "b"], "win", "draw")
            .members([])
    }

    fn agents(game: ShuffleboardGame) -> ShuffleboardGame {
        players::add_to(game).built_in()
    }

    fn prepare(&self, params: Params, inputs: &mut Inputs) -> Result<(Conditions, Vec<AgentParams>)> {
        let conditions = Conditions::new(&params, inputs)?;
        let with_budget =
            |player: AgentParams| AgentParams { budget: player.budget.or(Some(params.budget)), ..player };
        Ok((conditions, [params.a, params.b].map(with_budget).into()))
    }

    fn settings(conditions: &Conditions, search: search::Settings) -> Settings {
        Settings { search, noise: conditions.noise }
    }

    fn variety(conditions: &Conditions, agents_use_chance: bool) -> Variety {
        conditions.variety(agents_use_chance)
    }

    fn world(conditions: &Conditions, variety: Variety, trial: &mut Trial) -> Result<World> {
        conditions.world(conditions.hammer_of(variety, trial))
    }

    fn noise(conditions: &Conditions) -> Option<f64> {
        Some(conditions.noise.0)
    }

    fn execute(game: &Shuffleboard, shot: Shot, noise: Option<(f64, &mut Rng)>) -> Shot {
        noise.map_or(shot, |(scale, rng)| Noise(scale).apply(shot, rng)).clamped(game.round().table())
    }

    fn start(world: &World) -> Shuffleboard {
        world.start.clone()
    }

    fn detach(game: &Shuffleboard) -> Shuffleboard {
        game.clone()
    }

    fn attach(_world: &World, game: &Shuffleboard) -> Shuffleboard {
        game.clone()
    }

    fn to_move(game: &Shuffleboard) -> Movers {
        Movers::Seat(game.round().turn() as usize)
    }

    fn check(game: &Shuffleboard, shot: Shot) -> Result<()> {
        shot.check(game.round().table())
    }

    fn step(world: &World, game: &mut Shuffleboard, shot: Shot) {
        world.set_friction(game);
        game.step(shot);
    }

    fn outlook(game: &Self::State<'_>) -> Option<impl Searchable<Action = Shot>> {
        Some(Outlook::of(game))
    }

    fn metrics(game: &Shuffleboard, _ending: Option<Ending>, efforts: &[Effort]) -> Metrics {
        let hits = efforts[0].budget_hits + efforts[1].budget_hits;
        game.metrics().with("updates", efforts[0].updates as f64).with("budget_hits", hits as f64)
    }

    fn action_space(world: &World) -> ActionSpace<Shot> {
        observation::action_space(world)
    }

    fn usual_actions(world: &World) -> ActionSpace<Shot> {
        observation::usual_actions(world)
    }

    fn observe(game: &Shuffleboard, seat: usize) -> Value {
        observation::observe(game, seat)
    }

    fn features(game: &Shuffleboard, seat: usize, out: &mut Vec<f32>) {
        observation::features(game, seat, out)
    }

    fn total_reward(game: &Shuffleboard, seat: usize) -> f64 {
        observation::total_reward(game, seat)
    }

    fn value_for(game: &Shuffleboard, seat: usize) -> f64 {
        observation::value_for(game, seat)
    }

    fn store(world: &World, pilots: &[Pilot], shots: &[Shot]) -> Result<Recording> {
        run::store(world, pilots, shots)
    }

    fn load(&self, recording: &Recording) -> Result<(World, Vec<Shot>)> {
        run::load(recording)
    }

    fn pace(world: &World, game: &Shuffleboard, shots: &[Shot]) -> Pace {
        art::pace(world, game, shots)
    }

    fn draw(moment: &Moment<'_, Self>, canvas: &mut Canvas) {
        art::draw(moment, canvas)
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
            .with("shots", self.shots() as f64)
    }
}
