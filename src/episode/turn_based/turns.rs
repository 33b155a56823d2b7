//! A turn-based game as an environment.

use std::collections::HashMap;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{TurnBased, fairness};
use crate::episode::{
    ActionSpace, AgentParams, Drawing, Ending, Environment, EpisodeGame, Limits, Mechanics, Moment, Movers,
    Observations, Pilot, Recordings, seat_key,
};
use crate::error::{Error, Result};
use crate::input::tree::Table;
use crate::input::{Inputs, typed};
use crate::interface::{Description, Metric, Recording, Trial, Variety};
use crate::model::{self, Chance, Effort, MAX_SEATS, Metrics, Rng, Searchable, Seed};
use crate::scene::Canvas;
use crate::search::Settings;

/// A game that goes on for this many moves is stopped, and with several seats is a draw.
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
            _ => (0..Turns::<G>::SEATS).map(|seat| (seat_key(seat), json!(usual_player(seat)))).collect(),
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

fn usual_player(seat: usize) -> AgentParams {
    if seat == 0 { AgentParams::default() } else { AgentParams::named("random") }
}

/// The families of metrics with a member for each seat.
const RETURN: &str = "return";
const COST: &str = "cost";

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
        let (state, has_drawn) = super::start(params, trial.seed().named("start"))?;
        // A Python agent is sent this, and must not learn the seed of the chance to come.
        let (seed, trial) = if has_drawn { trial.origin() } else { (0, 0) };
        Ok(Self {
            state,
            start: Start { params: serde_json::to_value(params).map_err(Error::failure)?, seed, trial },
        })
    }
}

impl<G: TurnBased> Environment for Turns<G> {
    type Params = Params<G>;

    /// The game's own parameters, and whether it draws on chance.
    type Setup = (G::Params, bool);

    type Settings = Settings;

    fn describe(agents: &str) -> Description {
        let own = G::describe();
        let description = if G::SIDES == 1 {
            own.agent_params("", agents, "moves").metric(Metric::mean("value", "final value", "").objective())
        } else {
            with_several_seats::<G>(own, agents)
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
            .metric_if(G::SIDES > 1, Metric::mean(COST, "search cost of each seat", "updates a game").cost())
    }

    fn agents(game: EpisodeGame<Self>) -> EpisodeGame<Self> {
        game.with_searches()
    }

    fn prepare(Params(given, _): Params<G>, inputs: &mut Inputs) -> Result<(Self::Setup, Vec<AgentParams>)> {
        let (all, own_keys) = (Params::<G>::default().0, typed::defaults::<G::Params>());
        if let Some(key) = given.keys().find(|key| !all.contains_key(*key)) {
            return Err(crate::wording::suggest::unknown("key", key, typed::keys(&all)).with_key(key.clone()));
        }
        let (own, seats): (Table, Table) = given.into_iter().partition(|(key, _)| own_keys.contains_key(key));
        let params = typed::over_defaults(&own)?;
        let uses_chance = fairness::examine::<G>(&params, !inputs.is_for_replay)?;
        if G::SIDES == 1 {
            let OneSeatParams { agent, d, k, budget, options } = typed::over_defaults(&seats)?;
            return Ok(((params, uses_chance), vec![AgentParams { kind: agent, d, k, budget, options }]));
        }
        let count = super::start::<G>(&params, Seed::new(1))?.0.seats();
        for empty in count..Self::SEATS {
            for part in ["", ".kind", ".d", ".k", ".budget"] {
                inputs.ignores(&(seat_key(empty) + part), &format!("{count} players"));
            }
        }
        let mut players: HashMap<String, AgentParams> =
            typed::from_tree(&seats.into(), || typed::keys(&all))?;
        let player = |key: String| {
            let taken =
                || Error::param(&key, "this names a seat, so the game's own parameter needs another name");
            players.remove(&key).ok_or_else(taken)
        };
        Ok(((params, uses_chance), (0..count).map(seat_key).map(player).collect::<Result<_>>()?))
    }

    fn lowest_return(world: &InitialState<G>) -> Option<f64> {
        (G::SIDES > 1).then(|| fairness::lowest_return(&world.state))
    }

    fn settings(_setup: &Self::Setup, search: Settings) -> Settings {
        search
    }

    fn variety(&(_, uses_chance): &Self::Setup, agents_use_chance: bool) -> Variety {
        if uses_chance || agents_use_chance { Variety::Endless } else { Variety::Fixed(1) }
    }

    fn world((params, _): &Self::Setup, _variety: Variety, trial: &mut Trial) -> Result<InitialState<G>> {
        InitialState::new(params, trial)
    }
}

/// A game whose seats have values of their own is ranked by its returns, and any other by its wins, unless it
/// declares an objective itself.
fn with_several_seats<G: TurnBased>(own: Description, agents: &str) -> Description {
    let seats = Vec::from_iter((0..Turns::<G>::SEATS).map(seat_key));
    let conditions: Vec<String> = own.conditions.iter().chain(&seats[1..]).cloned().collect();
    let start = G::start(&G::Params::default(), &mut Seed::new(1).rng());
    let has_own_values = start.is_ok_and(|start| start.value_for(0).is_some());
    let (win, payoff) = (Metric::rate("win", "win rate of a"), Metric::mean("payoff", "return of a", ""));
    let [first, second] = if has_own_values {
        [payoff.objective(), win.plotted()]
    } else {
        [win.objective(), payoff.at_least(-1.0).at_most(1.0)]
    };
    let metrics = [
        first,
        Metric::rate("draw", "share of games drawn"),
        second,
        Metric::mean(RETURN, "return of each seat", ""),
    ];
    let described =
        seats.iter().fold(own, |description, seat| description.agent_params(seat, agents, "moves"));
    let described = metrics.into_iter().fold(described, |description, metric| {
        let is_new = description.declared(&metric.name).is_none();
        description.metric_if(is_new, metric)
    });
    described.conditions(conditions.iter().map(String::as_str)).league_of(seats, RETURN)
}

impl<G: TurnBased> Mechanics for Turns<G> {
    type World = InitialState<G>;
    type State<'w> = G;
    type Detached = G;
    type Action = G::Action;

    const SEATS: usize = {
        assert!(G::SIDES >= 1 && G::SIDES as usize <= MAX_SEATS, "a turn-based game has from 1 to 8 seats");
        G::SIDES as usize
    };

    fn seats(world: &InitialState<G>) -> usize {
        world.state.seats()
    }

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
        Movers::Seat(model::mover(state))
    }

    fn allows(state: &G, action: G::Action) -> bool {
        model::choices(state).any(|allowed| allowed == action)
    }

    fn check(state: &G, action: G::Action) -> Result<()> {
        let refusal = || Error::input(format!("the action {} is not allowed here", json!(action)));
        Self::allows(state, action).then_some(()).ok_or_else(refusal)
    }

    fn resolve_chance(state: &mut G, chance: &mut Chance) -> Result<()> {
        chance.resolve(state)
    }

    fn resample<'w>(state: &Self::State<'w>, seat: usize, rng: &mut Rng) -> Option<Self::State<'w>> {
        state.resample(seat, rng)
    }

    fn outlook(state: &Self::State<'_>) -> Option<impl Searchable<Action = G::Action>> {
        Some(state.clone())
    }

    fn metrics(state: &G, ending: Option<Ending>, efforts: &[Effort]) -> Metrics {
        let (mut metrics, returns) =
            (state.metrics(), Vec::from_iter((0..state.seats()).map(|seat| state.return_for(seat))));
        if G::SIDES == 1 {
            metrics.set("value", returns[0]);
        } else {
            metrics.set_returns(RETURN, &returns, ending.is_some());
        }
        let hits: u64 = efforts.iter().map(|effort| effort.budget_hits).sum();
        metrics = metrics
            .with("stopped", ending == Some(Ending::TimedOut))
            .with("updates", efforts[0].updates as f64)
            .with("budget_hits", hits as f64);
        for (seat, effort) in efforts.iter().enumerate().filter(|_| G::SIDES > 1) {
            metrics.push(Metrics::of_seat(COST, seat), effort.updates as f64);
        }
        metrics
    }
}

impl<G: TurnBased> Observations for Turns<G> {
    const MASKS_ACTIONS: bool = true;

    fn action_space(world: &InitialState<G>) -> ActionSpace<G::Action> {
        let mut first = world.state.clone();
        // An episode reports a game whose chance never ends.
        Chance::new(Seed::new(1), false).resolve(&mut first).ok();
        ActionSpace::Discrete(first.all_actions())
    }

    fn observe(state: &G, seat: usize) -> Value {
        serde_json::to_value(state.observe(seat)).unwrap_or_default()
    }

    fn features(state: &G, seat: usize, out: &mut Vec<f32>) {
        state.features_for(seat, out);
    }

    fn feature_shape(world: &InitialState<G>) -> Option<Vec<usize>> {
        world.state.feature_shape()
    }

    fn total_reward(state: &G, seat: usize) -> f64 {
        state.return_for(seat)
    }
}

impl<G: TurnBased> Recordings for Turns<G> {
    fn store(world: &InitialState<G>, pilots: &[Pilot], actions: &[G::Action]) -> Result<Recording> {
        Recording::new(&world.start, &pilots, &actions)
    }

    fn are_equal(one: Self::Action, other: Self::Action) -> bool {
        one == other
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
