//! The platformer's episodes.

use serde_json::Value;

use super::model::{Detached, Status};
use super::setup::Worlds;
use super::{Action, Params, Platformer, PlatformerGame, World, art, observation, recording};
use crate::platforming::art::FRAMES_A_SECOND;
use crate::platforming::episodes;
use plyground_core::episode::{ActionSpace, AgentParams, Ending, Environment, Limits, Moment, Pilot};
use plyground_core::scene::{Canvas, Map, Pace, Pos2};
use plyground_core::search::Settings;
use plyground_core::{
    Description, Effort, Inputs, Metric, Metrics, Recording, Result, Searchable, Seed, Trial, Variety,
};

/// A runner that gains no ground for this many frames has stalled.
const STALL_FRAMES: u32 = 90;

/// The [`Environment`] of the platformer.
#[derive(Debug, Default)]
pub struct PlatformerEnv;

impl Environment for PlatformerEnv {
    type Params = Params;
    type Setup = Worlds;
    type Settings = Settings;
    type World = World;
    type State<'w> = Platformer<'w>;
    type Detached = Detached;
    type Action = Action;

    const STEP: &'static str = "frame";

    fn describe(&self, agents: &str) -> Description {
        const SPEED: &str = "px/frame";
        let description =
            episodes::describe("platformer", "Run right, over tubes and pits, among goombas", agents)
                .conditions(["level", "difficulty", "length", "max_frames", "physics", "weights"])
                .depths([6, 12, 24, 35, 48, 60, 90, 120])
                .ladder("d", &[6, 9, 12, 18, 24, 35, 48, 60], 4000)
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
                .metric(Metric::mean("stomped", "goombas stomped", "").at_least(0.0));
        episodes::describe_effort(description, "share of levels where astar showed that there is no path")
    }

    fn agents(game: PlatformerGame) -> PlatformerGame {
        game.with_searches().built_in()
    }

    fn prepare(&self, mut params: Params, inputs: &mut Inputs) -> Result<(Worlds, Vec<AgentParams>)> {
        let worlds = Worlds::new(&mut params, inputs)?;
        let Params { agent, d, k, budget, options, .. } = params;
        Ok((worlds, vec![AgentParams { kind: agent, d: Some(d), k, budget, options }]))
    }

    fn settings(_worlds: &Worlds, search: Settings) -> Settings {
        search
    }

    fn variety(worlds: &Worlds, agents_use_chance: bool) -> Variety {
        worlds.levels.variety(agents_use_chance)
    }

    fn world(worlds: &Worlds, _variety: Variety, trial: &mut Trial) -> Result<World> {
        worlds.of(trial)
    }

    fn agent_seed(trial: Seed, _seat: usize) -> Seed {
        trial.named("agent")
    }

    fn start(world: &World) -> Platformer<'_> {
        world.start()
    }

    fn detach(state: &Platformer) -> Detached {
        state.detach()
    }

    fn attach<'w>(world: &'w World, state: &Detached) -> Platformer<'w> {
        Platformer::attach(world, state)
    }

    fn limits(world: &World) -> Limits {
        Limits { steps: Some(world.frame_limit().into()), idle_steps: Some(STALL_FRAMES) }
    }

    fn progress(state: &Platformer) -> i64 {
        state.runner.x.into()
    }

    fn outlook(state: &Self::State<'_>) -> Option<impl Searchable<Action = Action>> {
        Some(state.clone())
    }

    fn metrics(state: &Platformer, ending: Option<Ending>, efforts: &[Effort]) -> Metrics {
        let counters = state.counters();
        let outcome = Metrics::new()
            .with("win", state.has_won())
            .with("score", state.score())
            .with("progress", state.progress())
            .with("died", state.status == Status::Died)
            .with("stalled", ending == Some(Ending::Stalled))
            .with("frames", state.frame())
            .with("position", state.position() as f64)
            .with("jumps", counters.jumps)
            .with("fireballs", counters.fireballs)
            .with("torched", counters.torched)
            .with("stomped", counters.stomped);
        episodes::with_effort(outcome, efforts[0])
    }

    fn action_space(_world: &World) -> ActionSpace<Action> {
        ActionSpace::Discrete(Action::ALL.into())
    }

    fn observe(state: &Platformer, _seat: usize) -> Value {
        observation::observe(state)
    }

    fn features(state: &Platformer, _seat: usize, out: &mut Vec<f32>) {
        observation::features(state, out)
    }

    /// The share of the level covered, and 1 more for the goal.
    fn total_reward(state: &Platformer, _seat: usize) -> f64 {
        state.progress() + f64::from(state.has_won())
    }

    fn store(world: &World, pilots: &[Pilot], actions: &[Action]) -> Result<Recording> {
        recording::store(world, pilots, actions)
    }

    fn are_equal(one: Self::Action, other: Self::Action) -> bool {
        one == other
    }

    fn load(&self, recording: &Recording) -> Result<(World, Vec<Action>)> {
        recording::load(recording)
    }

    fn pace(_world: &World, _state: &Platformer, _actions: &[Action]) -> Pace {
        Pace::still(1.0 / FRAMES_A_SECOND)
    }

    fn locate(state: &Platformer) -> Option<(Pos2, bool)> {
        art::locate(state)
    }

    fn action_in_words(state: &Platformer, action: Action) -> String {
        match action {
            Action::Run => "run",
            Action::RunAndJump if state.is_rising() => "cut the jump",
            Action::RunAndJump => "jump",
            Action::RunAndShoot => "shoot",
        }
        .to_owned()
    }

    fn value_in_words(value: f64) -> String {
        art::value_in_words(value)
    }

    fn cause_of_loss(state: &Platformer) -> Option<&'static str> {
        art::cause_of_loss(state)
    }

    fn map(world: &World) -> Option<Map> {
        art::map(world)
    }

    fn draw(moment: &Moment<'_, Self>, canvas: &mut Canvas) {
        art::draw(moment, canvas)
    }
}
