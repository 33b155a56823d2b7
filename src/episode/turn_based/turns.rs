//! A turn-based game as an environment.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::TurnBased;
use crate::episode::{
    ActionSpace, AgentParams, Drawing, Ending, Environment, EpisodeGame, Limits, Mechanics, Moment, Movers,
    Observations, Pilot, Recordings, seat_key,
};
use crate::error::{Error, Result};
use crate::input::tree::Table;
use crate::input::{Inputs, typed};
use crate::interface::{Description, Metric, Recording, Trial, Variety};
use crate::model::{Effort, Metrics, Searchable};
use crate::scene::Canvas;
use crate::search::Settings;

/// A game that goes on for this many moves is stopped, and with two sides is a draw.
const MAX_MOVES: u64 = 100_000;

/// The [`Environment`] of a [`TurnBased`] game.
pub struct Turns<G>(PhantomData<G>);

/// The agents' parameters and the game's own, in one table.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Params<G>(Table, #[serde(skip)] PhantomData<G>);

impl<G: TurnBased> Default for Params<G> {
    fn default() -> Self {
        let mut table = match G::SIDES {
            1 => typed::defaults::<OneSeatParams>(),
            _ => typed::defaults::<TwoSeatParams>(),
        };
        table.extend(typed::defaults::<G::Params>());
        Self(table, PhantomData)
    }
}

#[derive(Serialize, Deserialize)]
struct OneSeatParams {
    agent: String,
    d: u32,
    k: u32,
    budget: Option<u64>,
    options: Option<Table>,
}

impl Default for OneSeatParams {
    fn default() -> Self {
        let AgentParams { kind, d, k, budget, options } = AgentParams::default();
        Self { agent: kind, d, k, budget, options }
    }
}

#[derive(Serialize, Deserialize)]
struct TwoSeatParams {
    a: AgentParams,
    b: AgentParams,
}

impl Default for TwoSeatParams {
    fn default() -> Self {
        Self { a: AgentParams::default(), b: AgentParams::named("random") }
    }
}

/// What a replay holds: the first state is made again from it, so no file can give an impossible one.
#[derive(Serialize, Deserialize)]
struct Start {
    params: Value,
    seed: u64,
    trial: u32,
}

/// A first state, and how it was made.
pub struct InitialState<G> {
    state: G,
    start: Start,
}

impl<G: TurnBased> InitialState<G> {
    fn new(params: &G::Params, trial: &Trial) -> Result<Self> {
        let (state, (seed, trial)) =
            (G::start(params, &mut trial.seed().named("start").rng())?, trial.origin());
        Ok(Self {
            state,
            start: Start { params: serde_json::to_value(params).map_err(Error::failure)?, seed, trial },
        })
    }
}

impl<G: TurnBased> Environment for Turns<G> {
    type Params = Params<G>;

    /// The game's own parameters, and whether its start draws on chance.
    type Setup = (G::Params, bool);

    type Settings = Settings;

    fn describe(agents: &str) -> Description {
        let own = G::describe();
        let description = if G::SIDES == 1 {
            own.agent_params("", agents, "moves").metric(Metric::mean("value", "final value", "").objective())
        } else {
            let conditions: Vec<String> = own.conditions.iter().cloned().chain([seat_key(1)]).collect();
            own.agent_params("a", agents, "moves")
                .agent_params("b", agents, "moves")
                .conditions(conditions.iter().map(String::as_str))
                .metric(Metric::rate("win", "win rate of a").objective())
                .metric(Metric::rate("draw", "share of games drawn"))
                .league(["a", "b"], "win", "draw")
        };
        let stopped = Metric::rate("stopped", "share of games stopped after 100,000 moves").less_is_better();
        description
            .metric(stopped.warns("some games did not end; check `is_over`"))
            .metric(Metric::mean("updates", "search cost", "updates a game").cost())
            .metric(
                Metric::mean("budget_hits", "moves cut short by the budget", "")
                    .cost()
                    .warns("some searches ran out of `budget` and took the best line found so far"),
            )
    }

    fn agents(game: EpisodeGame<Self>) -> EpisodeGame<Self> {
        game.with_searches()
    }

    fn prepare(Params(given, _): Params<G>, _inputs: &mut Inputs) -> Result<(Self::Setup, Vec<AgentParams>)> {
        let (all, own_keys) = (Params::<G>::default().0, typed::defaults::<G::Params>());
        if let Some(key) = given.keys().find(|key| !all.contains_key(*key)) {
            return Err(crate::wording::suggest::unknown("key", key, typed::keys(&all)).with_key(key.clone()));
        }
        let (own, seats): (Table, Table) = given.into_iter().partition(|(key, _)| own_keys.contains_key(key));
        let players = if G::SIDES == 1 {
            let OneSeatParams { agent, d, k, budget, options } = typed::over_defaults(&seats)?;
            vec![AgentParams { kind: agent, d, k, budget, options }]
        } else {
            let TwoSeatParams { a, b } = typed::over_defaults(&seats)?;
            vec![a, b]
        };
        // A start that draws nothing from one stream draws nothing from any.
        let (params, unused) = (typed::over_defaults(&own)?, crate::model::Seed::new(1).rng());
        let mut rng = unused.clone();
        G::start(&params, &mut rng)?;
        Ok(((params, rng != unused), players))
    }

    fn settings(_setup: &Self::Setup, search: Settings) -> Settings {
        search
    }

    fn variety(&(_, start_uses_chance): &Self::Setup, agents_use_chance: bool) -> Variety {
        if start_uses_chance || agents_use_chance { Variety::Endless } else { Variety::Fixed(1) }
    }

    fn world((params, _): &Self::Setup, _variety: Variety, trial: &mut Trial) -> Result<InitialState<G>> {
        InitialState::new(params, trial)
    }
}

impl<G: TurnBased> Mechanics for Turns<G> {
    type World = InitialState<G>;
    type State<'w> = G;
    type Detached = G;
    type Action = G::Action;

    const SEATS: usize = {
        assert!(G::SIDES == 1 || G::SIDES == 2, "a turn-based game has one side or two");
        G::SIDES as usize
    };

    fn start(world: &InitialState<G>) -> G {
        world.state.clone()
    }

    fn detach(state: &G) -> G {
        state.clone()
    }

    fn attach(_world: &InitialState<G>, state: &G) -> G {
        state.clone()
    }

    fn limits(_world: &InitialState<G>) -> Limits {
        Limits { steps: Some(MAX_MOVES), idle_steps: None }
    }

    fn to_move(state: &G) -> Movers {
        Movers::Seat(usize::from(G::SIDES == 2 && state.minimises()))
    }

    fn check(state: &G, action: G::Action) -> Result<()> {
        // A side that has no move passes with the default action, as it does in a search.
        let is_pass = || state.actions().next().is_none() && action == state.default_action();
        if state.actions().any(|allowed| allowed == action) || is_pass() {
            return Ok(());
        }
        Err(Error::input(format!("the action {} is not allowed here", json!(action))))
    }

    fn outlook(state: &Self::State<'_>) -> Option<impl Searchable<Action = G::Action>> {
        Some(state.clone())
    }

    fn metrics(state: &G, ending: Option<Ending>, efforts: &[Effort]) -> Metrics {
        let (own, reward) = (state.metrics(), Self::total_reward(state, 0));
        let own = match G::SIDES {
            1 => own.with("value", reward),
            _ => own.with("win", reward > 0.0).with("draw", ending.is_some() && reward == 0.0),
        };
        let hits: u64 = efforts.iter().map(|effort| effort.budget_hits).sum();
        own.with("stopped", ending == Some(Ending::TimedOut))
            .with("updates", efforts[0].updates as f64)
            .with("budget_hits", hits as f64)
    }
}

impl<G: TurnBased> Observations for Turns<G> {
    fn action_space(world: &InitialState<G>) -> ActionSpace<G::Action> {
        ActionSpace::Discrete(world.state.all_actions())
    }

    fn observe(state: &G, _seat: usize) -> Value {
        serde_json::to_value(state).unwrap_or_default()
    }

    fn features(state: &G, _seat: usize, out: &mut Vec<f32>) {
        state.features(out);
    }

    /// The value for one side. For two it is 1 for a win and −1 for a loss.
    fn total_reward(state: &G, seat: usize) -> f64 {
        match state.value() {
            value if G::SIDES == 1 => value,
            value if state.is_over() && value != 0.0 => value.signum() * [1.0, -1.0][seat],
            _ => 0.0,
        }
    }
}

impl<G: TurnBased> Recordings for Turns<G> {
    fn store(world: &InitialState<G>, pilots: &[Pilot], actions: &[G::Action]) -> Result<Recording> {
        Recording::new(&world.start, &pilots, &actions)
    }

    fn load(recording: &Recording) -> Result<(InitialState<G>, Vec<G::Action>)> {
        let Start { params, seed, trial } = recording.start()?;
        let params = typed::over_defaults(params.as_object().unwrap_or(&Table::new()))?;
        Ok((InitialState::new(&params, &Trial::new(seed, trial))?, recording.actions()?))
    }
}

impl<G: TurnBased> Drawing for Turns<G> {
    fn draw(moment: &Moment<'_, Self>, canvas: &mut Canvas) {
        moment.state().draw(&moment.pilots.iter().map(Pilot::label).collect::<Vec<_>>(), canvas);
    }
}
