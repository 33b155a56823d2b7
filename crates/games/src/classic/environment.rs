//! The classic platformer's episodes.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rules::Detached;
use super::setup::Worlds;
use super::solve::RouteFinder;
use super::{
    Buttons, Check, Checked, Classic, ClassicGame, Level, Mode, Params, Status, World, art, observation,
};
use crate::platforming::art::FRAMES_A_SECOND;
use crate::platforming::episodes;
use plyground_core::episode::{ActionSpace, AgentParams, Ending, Environment, Limits, Moment, Pilot};
use plyground_core::scene::{Canvas, Map, Pace, Pos2};
use plyground_core::search::{Kind, Settings};
use plyground_core::{
    Description, Effort, Error, Inputs, Metric, Metrics, Recording, Result, Searchable, Trial, Variety,
};

/// An episode whose clock never runs is cut off after an hour.
const FRAMES_WITHOUT_A_CLOCK: u64 = 108_000;

/// The [`Environment`] of the classic platformer.
#[derive(Debug, Default)]
pub struct ClassicEnv;

impl Environment for ClassicEnv {
    type Params = Params;
    type Setup = Worlds;
    type Settings = Settings;
    type World = World;
    type State<'w> = Classic<'w>;
    type Detached = Detached;
    type Action = Buttons;

    const STEP: &'static str = "frame";

    fn describe(&self, agents: &str) -> Description {
        let count = |name, label| Metric::mean(name, label, "").at_least(0.0);
        let summary = "The platformer of the Mario AI benchmark: five buttons, and every enemy";
        let description = episodes::describe("classic", summary, agents)
            .conditions(["level", "difficulty", "length", "mode", "seconds"])
            .depths([4, 8, 12, 16, 20, 24, 28])
            .ladder("d", &[2, 4, 8, 12, 16, 20], 300)
            .param("mode", "what the runner starts as: 0 small, 1 large or 2 fire", "")
            .param("seconds", "the clock, of which a frame takes 30 ms; 0 stops it", "s")
            .param("difficulty", "of generated levels, from 0 to 10", "")
            .param("length", "of generated levels", "cells")
            .metric(Metric::rate("win", "win rate").objective())
            .metric(Metric::mean("completion", "completion", "").at_least(0.0).at_most(1.0).objective())
            .metric(Metric::rate("died", "death rate").less_is_better())
            .metric(Metric::rate("timed_out", "time-out rate").less_is_better())
            .metric(Metric::mean("frames", "length of the run", "frames").decisions())
            .metric(count("kills", "kills"))
            .metric(count("stomp_kills", "kills by stomping"))
            .metric(count("fire_kills", "kills by fireball"))
            .metric(count("shell_kills", "kills by shell"))
            .metric(count("fall_kills", "enemies that fell"))
            .metric(count("coins", "coins"))
            .metric(count("jumps", "jumps"))
            .metric(count("hurts", "harmful touches").less_is_better());
        episodes::describe_effort(description, "share of levels that astar proved impossible")
    }

    /// The generic A* tries every frame of every line, which these levels are too hard for.
    fn agents(game: ClassicGame) -> ClassicGame {
        let name = Kind::AStar.name();
        game.with_searches()
            .with_agent(name, |settings| RouteFinder::new(settings.budget))
            .ignoring(name, &["d", "k"])
            .built_in()
    }

    fn prepare(&self, params: Params, inputs: &mut Inputs) -> Result<(Worlds, Vec<AgentParams>)> {
        let worlds = Worlds::new(&params, inputs)?;
        let Params { agent, d, k, budget, options, .. } = params;
        let budget = budget.or((agent == Kind::AStar.name()).then_some(Check::BUDGET));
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

    fn check_level(worlds: &Worlds, text: &str) -> Option<Value> {
        let checked = Checked::of(
            text.parse(),
            worlds.mode,
            worlds.seconds,
            worlds.budget.unwrap_or(Check::BUDGET),
            false,
        );
        serde_json::to_value(checked).ok()
    }

    fn start(world: &World) -> Classic<'_> {
        world.start()
    }

    fn detach(state: &Classic) -> Detached {
        state.detach()
    }

    fn attach<'w>(world: &'w World, state: &Detached) -> Classic<'w> {
        Classic::attach(world, state)
    }

    fn limits(world: &World) -> Limits {
        Limits { steps: (world.seconds <= 0).then_some(FRAMES_WITHOUT_A_CLOCK), idle_steps: None }
    }

    fn outlook(state: &Self::State<'_>) -> Option<impl Searchable<Action = Buttons>> {
        Some(state.clone())
    }

    fn metrics(state: &Classic, ending: Option<Ending>, efforts: &[Effort]) -> Metrics {
        let counts = state.counts();
        let outcome = Metrics::new()
            .with("win", state.status() == Status::Won)
            .with("completion", state.share_covered())
            .with("died", state.status() == Status::Lost)
            .with("timed_out", state.status() == Status::TimedOut || ending == Some(Ending::TimedOut))
            .with("frames", state.frame())
            .with("kills", counts.kills())
            .with("stomp_kills", counts.stomp_kills)
            .with("fire_kills", counts.fire_kills)
            .with("shell_kills", counts.shell_kills)
            .with("fall_kills", counts.fall_kills)
            .with("coins", counts.coins)
            .with("jumps", counts.jumps)
            .with("hurts", counts.hurts);
        episodes::with_effort(outcome, efforts[0])
    }

    fn action_space(_world: &World) -> ActionSpace<Buttons> {
        ActionSpace::Discrete(Buttons::all().collect())
    }

    fn observe(state: &Classic, _seat: usize) -> Value {
        observation::observe(state)
    }

    fn features(state: &Classic, _seat: usize, out: &mut Vec<f32>) {
        observation::features(state, out)
    }

    /// The completion, and 1 more for a win.
    fn total_reward(state: &Classic, _seat: usize) -> f64 {
        f64::from(state.share_covered()) + f64::from(state.status() == Status::Won)
    }

    fn store(world: &World, pilots: &[Pilot], actions: &[Buttons]) -> Result<Recording> {
        let start = Start { level: world.level.lines.clone(), mode: world.mode, seconds: world.seconds };
        let digits = actions.iter().filter_map(|&buttons| char::from_digit(u8::from(buttons).into(), BASE));
        Recording::new(&start, &pilots, &String::from_iter(digits))
    }

    fn are_equal(one: Self::Action, other: Self::Action) -> bool {
        one == other
    }

    fn load(&self, recording: &Recording) -> Result<(World, Vec<Buttons>)> {
        let Start { level, mode, seconds } = recording.start()?;
        let level = Level::of_rows(&level).map_err(|error| error.in_param("start.level"))?;
        let action = |digit: char| {
            let mask =
                digit.to_digit(BASE).ok_or_else(|| Error::param("actions", "expected digits from 0 to v"))?;
            Buttons::try_from(i64::from(mask))
        };
        let actions = recording.actions::<String>()?.chars().map(action).collect::<Result<_>>()?;
        Ok((World::new(level, mode, seconds)?, actions))
    }

    fn pace(_world: &World, _state: &Classic, _actions: &[Buttons]) -> Pace {
        Pace::still(1.0 / FRAMES_A_SECOND)
    }

    fn locate(state: &Classic) -> Option<(Pos2, bool)> {
        art::locate(state)
    }

    fn action_in_words(_state: &Classic, held: Buttons) -> String {
        let names = ["left", "right", "duck", "speed", "jump"].into_iter().enumerate();
        let names =
            Vec::from_iter(names.filter(|(bit, _)| u8::from(held) >> bit & 1 == 1).map(|(_, name)| name));
        if names.is_empty() { "no button".to_owned() } else { names.join(" + ") }
    }

    fn value_in_words(value: f64) -> String {
        art::value_in_words(value)
    }

    fn cause_of_loss(state: &Classic) -> Option<&'static str> {
        art::cause_of_loss(state)
    }

    fn map(world: &World) -> Option<Map> {
        art::map(world)
    }

    fn draw(moment: &Moment<'_, Self>, canvas: &mut Canvas) {
        art::draw(moment, canvas)
    }
}

impl Classic<'_> {
    /// The completion, but also where the exit is in the first column.
    pub(super) fn share_covered(&self) -> f32 {
        if self.status() == Status::Won || self.completion() > 1.0 { 1.0 } else { self.completion().max(0.0) }
    }
}

#[derive(Serialize, Deserialize)]
struct Start {
    /// A row a string, from the top.
    level: Vec<String>,
    mode: Mode,
    seconds: i32,
}

/// A replay spells each action's mask as one digit in this base.
const BASE: u32 = 32;
