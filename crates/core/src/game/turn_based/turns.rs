//! A turn-based game as an environment.

use std::collections::HashMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::declared::{COST, RETURN};
use super::{TurnBased, fairness};
use crate::error::{Error, Result};
use crate::game::agent_params::LoneAgent;
use crate::game::{
    ActionSpace, AgentParams, Control, Description, Ending, Environment, EpisodeGame, Limits, Moment, Movers,
    Pilot, Recording, Trial, Variety, seat_key,
};
use crate::input::tree::{self, Table};
use crate::input::{Inputs, typed};
use crate::model::{self, Chance, Effort, MAX_SEATS, Metrics, Rng, Searchable, Seed};
use crate::scene::Canvas;
use crate::search::{Kind, Options, Settings};

/// A game that goes on for this many moves is stopped, and with several seats is a draw.
const MAX_MOVES: u64 = 100_000;

/// Makes a game's parameters from a table of all their values.
type Read<G> = Box<dyn Fn(&Table) -> Result<<G as TurnBased>::Params> + Send + Sync>;

/// The [`Environment`] of a [`TurnBased`] game.
pub struct Turns<G: TurnBased> {
    pub(super) description: Description,
    pub(super) seats: usize,
    pub(super) own_defaults: Table,
    pub(super) read: Read<G>,
    verdicts: fairness::Verdicts,
}

impl<G: TurnBased<Params: Default + Serialize + DeserializeOwned>> Default for Turns<G> {
    fn default() -> Self {
        Self::new(G::describe(), Self::SEATS, typed::defaults::<G::Params>(), typed::over_defaults)
    }
}

impl<G: TurnBased> Turns<G> {
    /// A game that is defined at run time, for up to so many `seats`, so one type can stand for many games.
    /// `defaults` has the keys that can be set, and `read` makes the game's parameters from their values.
    pub fn new(
        description: Description,
        seats: usize,
        defaults: Table,
        read: impl Fn(&Table) -> Result<G::Params> + Send + Sync + 'static,
    ) -> Self {
        let seats = seats.clamp(Self::SEATS.min(2), Self::SEATS);
        Self {
            description,
            seats,
            own_defaults: defaults,
            read: Box::new(read),
            verdicts: Default::default(),
        }
    }

    /// What is not `given` keeps its default.
    fn rules(&self, given: &Table) -> Result<Rules<G>> {
        let mut written = self.own_defaults.clone().into();
        tree::set_all(&mut written, given);
        let params = (self.read)(written.as_object().unwrap_or(given))?;
        Ok(Rules { params, written: Arc::new(written), uses_chance: true })
    }

    /// Who takes each of so many seats, by the parameters `seats`.
    fn players(&self, seats: Table, count: usize, inputs: &mut Inputs) -> Result<Vec<AgentParams>> {
        if G::SIDES == 1 {
            return Ok(vec![typed::over_defaults::<LoneAgent>(&seats)?.into()]);
        }
        for empty in count..self.seats {
            for part in ["", ".kind", ".d", ".k", ".budget"] {
                inputs.ignores(&(seat_key(empty) + part), &format!("{count} players"));
            }
        }
        let mut players: HashMap<String, AgentParams> =
            typed::from_tree(&seats.into(), || typed::keys(&self.defaults()))?;
        let player = |key: String| {
            let taken =
                || Error::param(&key, "this names a seat, so the game's own parameter needs another name");
            players.remove(&key).ok_or_else(taken)
        };
        (0..count).map(seat_key).map(player).collect()
    }
}

/// A game's own parameters.
pub struct Rules<G: TurnBased> {
    params: G::Params,
    written: Arc<Value>,
    uses_chance: bool,
}

fn usual_player(seat: usize) -> AgentParams {
    AgentParams { d: None, ..AgentParams::named(if seat == 0 { "lookahead" } else { "random" }) }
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
    params: Arc<Value>,
    origin: (u64, u32),
}

impl<G: TurnBased> InitialState<G> {
    fn new(rules: &Rules<G>, trial: &Trial) -> Result<Self> {
        let (state, has_drawn) = super::start(&rules.params, trial.seed().named("start"))?;
        // A Python agent is sent this, and must not learn the seed of the chance to come.
        let origin = if has_drawn { trial.origin() } else { (0, 0) };
        Ok(Self { state, params: Arc::clone(&rules.written), origin })
    }
}

impl<G: TurnBased> Environment for Turns<G> {
    /// The agents' parameters and the game's own.
    type Params = Table;
    type Setup = Rules<G>;
    type Settings = Settings;
    type World = InitialState<G>;
    type State<'w> = G;
    type Detached = G;
    type Action = G::Action;

    const SEATS: usize = {
        assert!(G::SIDES >= 1 && G::SIDES as usize <= MAX_SEATS, "a turn-based game has from 1 to 8 seats");
        G::SIDES as usize
    };

    const MASKS_ACTIONS: bool = true;

    fn describe(&self, agents: &str) -> Description {
        self.described(agents)
    }

    fn defaults(&self) -> Table {
        let mut table = match self.seats {
            1 => typed::defaults::<LoneAgent>(),
            seats => (0..seats).map(|seat| (seat_key(seat), json!(usual_player(seat)))).collect(),
        };
        if (self.read)(&self.own_defaults)
            .is_ok_and(|params| G::fairness(&params).is_some_and(|verdict| verdict.is_err()))
        {
            let (key, usual) = if self.seats == 1 {
                ("agent", json!(Kind::Random.name()))
            } else {
                ("a", json!(usual_player(1)))
            };
            table[key] = usual;
        }
        table.extend(self.own_defaults.clone());
        table
    }

    fn most_seats(&self) -> usize {
        self.seats
    }

    fn agents(game: EpisodeGame<Self>) -> EpisodeGame<Self> {
        game.with_searches()
    }

    fn prepare(&self, given: Table, inputs: &mut Inputs) -> Result<(Self::Setup, Vec<AgentParams>)> {
        let (all, own_keys) = (self.defaults(), &self.own_defaults);
        if let Some(key) = given.keys().find(|key| !all.contains_key(*key)) {
            return Err(crate::wording::suggest::unknown("key", key, typed::keys(&all)).with_key(key.clone()));
        }
        let (own, seats): (Table, Table) = given.into_iter().partition(|(key, _)| own_keys.contains_key(key));
        let mut rules = self.rules(&own)?;
        let count = super::start::<G>(&rules.params, Seed::new(1))?.0.seats();
        if !(1..=self.seats).contains(&count) {
            return Err(Error::input(format!(
                "the game has {count} seats, and can have from 1 to {}",
                self.seats
            )));
        }
        let (name, own_verdict) = (self.description.name(), G::fairness(&rules.params));
        let examine = |is_thorough| fairness::examine::<G>(&rules.params, is_thorough);
        let uses_chance = if inputs.is_for_replay || own_verdict.is_some() {
            examine(false)
        } else {
            self.verdicts.of(rules.written.to_string(), examine)
        };
        rules.uses_chance =
            uses_chance.map_err(|cause| Error::input(format!("`{name}` cannot be played: {cause}")))?;
        let players = self.players(seats, count, inputs)?;
        let searches = |player: &&AgentParams| {
            player.kind.parse().is_ok_and(|kind: Kind| kind != Kind::Random)
                && !Options::ask_for_foresight(player.options.as_ref())
        };
        let Some(Err(cause)) = own_verdict else { return Ok((rules, players)) };
        if let Some(search) = players.iter().find(searches) {
            return Err(Error::input(format!("`{}` cannot search `{name}` fairly: {cause}", search.kind))
                .with_advice("`random`, bots and Python agents can play it"));
        }
        if players[0].kind == Kind::Random.name() {
            inputs.notice(format!(
                "The default agent of `{name}` is `random`, since no search would be fair: {cause}."
            ));
        }
        Ok((rules, players))
    }

    fn lowest_return(world: &InitialState<G>) -> Option<f64> {
        (G::SIDES > 1).then(|| fairness::lowest_return(&world.state))
    }

    fn settings(_setup: &Self::Setup, search: Settings) -> Settings {
        search
    }

    fn variety(rules: &Rules<G>, agents_use_chance: bool) -> Variety {
        if rules.uses_chance || agents_use_chance { Variety::Endless } else { Variety::Fixed(1) }
    }

    fn world(rules: &Rules<G>, _variety: Variety, trial: &mut Trial) -> Result<InitialState<G>> {
        InitialState::new(rules, trial)
    }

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

    #[inline]
    fn mark_allowed(state: &G, all: &[G::Action], mask: &mut [i8]) {
        for action in model::choices(state) {
            // An action's key is often its place.
            let guess = state.action_key(action).filter(|&key| all.get(key) == Some(&action));
            guess
                .or_else(|| all.iter().position(|&known| known == action))
                .into_iter()
                .for_each(|place| mask[place] = 1);
        }
    }

    fn hides(state: &G) -> bool {
        state.hides()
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

    fn store(world: &InitialState<G>, pilots: &[Pilot], actions: &[G::Action]) -> Result<Recording> {
        let (seed, trial) = world.origin;
        Recording::new(&Start { params: Value::clone(&world.params), seed, trial }, &pilots, &actions)
    }

    fn are_equal(one: Self::Action, other: Self::Action) -> bool {
        one == other
    }

    fn load(&self, recording: &Recording) -> Result<(InitialState<G>, Vec<G::Action>)> {
        let Start { params, seed, trial } = recording.start()?;
        let rules = self.rules(params.as_object().unwrap_or(&Table::new()))?;
        Ok((InitialState::new(&rules, &Trial::new(seed, trial))?, recording.actions()?))
    }

    fn draw_for(state: &G, seat: usize, pilots: &[Pilot], canvas: &mut Canvas) -> bool {
        state.draw_for(seat, &Vec::from_iter(pilots.iter().map(Pilot::label)), canvas)
    }

    fn action_in_words(state: &G, action: G::Action) -> String {
        state.action_in_words(action).unwrap_or_else(|| crate::game::environment::name_of(action))
    }

    fn control(state: &G, action: G::Action) -> Option<Control> {
        state.control(action)
    }

    fn draw(moment: &Moment<'_, Self>, canvas: &mut Canvas) {
        moment.state().draw(&moment.pilots.iter().map(Pilot::label).collect::<Vec<_>>(), canvas);
    }
}
