//! An episode that owns its world, and shows no types.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use smallvec::{SmallVec, smallvec};

use super::{AnyEpisode, Choice};
use crate::error::{Error, Result};
use crate::game::driver::Bookkeeping;
use crate::game::noise::Noise;
use crate::game::{ActionSpace, Ending, Environment, Episode, Moment, Pilot, Player, Recording};
use crate::input::tree::Table;
use crate::input::typed;
use crate::learning::{Network, Sight};
use crate::model::{self, Chance, Effort, Metrics, Model, Searchable, Seed};
use crate::scene::{Canvas, Futures};
use crate::search::{self, Horizon, Lookahead, Reference};
use crate::wording::format::counted;

/// Copies share the recorded actions in blocks of this many, so a copy of a long episode costs little.
const BLOCK: usize = 4096;

pub(super) fn json(action: impl Serialize) -> Value {
    serde_json::to_value(action).unwrap_or_default()
}

pub(super) fn choice<E: Environment>(state: &E::State<'_>, action: E::Action) -> Choice {
    let (name, control) = (E::action_in_words(state, action), E::control(state, action));
    Choice { action: json(action), name, control, value: None }
}

/// The actions of one step.
pub(super) type Actions<E> = SmallVec<[<E as Environment>::Action; 2]>;

/// A world and a detached state, which are joined for each call.
pub(super) struct OwnedEpisode<E: Environment> {
    world: Arc<E::World>,
    space: Arc<ActionSpace<E::Action>>,
    /// The present state comes last. A recorded episode keeps some before it, for its drawing.
    states: SmallVec<[E::Detached; 1]>,
    last_actions: Actions<E>,
    /// The count of all its actions.
    played: usize,
    /// The recorded actions before those in `bookkeeping`.
    blocks: Vec<Arc<[E::Action]>>,
    bookkeeping: Bookkeeping<E::Action>,
    pub noise: Noise,
    ending: Option<Ending>,
    pub movers: Range<usize>,
}

/// How much of an episode an agent has been told.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Told {
    actions: usize,
    /// It is not told the outcomes before the first state.
    outcomes: Option<usize>,
}

impl<E: Environment> OwnedEpisode<E> {
    pub fn new(
        world: E::World,
        space: Arc<ActionSpace<E::Action>>,
        is_recorded: bool,
        noise: Noise,
        chance: Chance,
    ) -> Result<Self> {
        let episode = Episode::<E>::new(&world, is_recorded).with_chance(chance)?;
        let (states, bookkeeping) = (smallvec![E::detach(episode.state())], episode.bookkeeping.clone());
        let (ending, movers) = (episode.ending(), episode.to_move());
        drop(episode);
        let (world, last_actions, blocks) = (Arc::new(world), SmallVec::new(), Vec::new());
        Ok(Self { world, space, states, last_actions, played: 0, blocks, bookkeeping, noise, ending, movers })
    }

    pub fn chance(&self) -> &Chance {
        &self.bookkeeping.chance
    }

    /// Tells `player` what has happened since it was `told`, as far as this episode remembers.
    pub fn tell(&self, player: &mut Player<E>, told: &mut Told) {
        let (news, chance) = (self.played.saturating_sub(told.actions), self.chance());
        let recorded = self.bookkeeping.actions.as_deref().unwrap_or_default();
        let all = (news > recorded.len().max(self.last_actions.len()))
            .then(|| self.recorded_actions().ok())
            .flatten();
        let known =
            all.as_deref().unwrap_or(if news <= recorded.len() { recorded } else { &self.last_actions });
        let outcomes = chance.outcomes().get(told.outcomes.unwrap_or(chance.steps())..).unwrap_or_default();
        player.tell(&self.state(), &known[known.len().saturating_sub(news)..], outcomes);
        *told = Told { actions: self.played, outcomes: Some(chance.steps()) };
    }

    pub fn state(&self) -> E::State<'_> {
        E::attach(&self.world, &self.states[self.states.len() - 1])
    }

    fn episode(&self) -> Episode<'_, E> {
        Episode { world: &self.world, state: self.state(), bookkeeping: self.bookkeeping.unrecorded() }
    }

    /// Adds noise to `actions` and plays them. A learner's speed depends on how little this copies.
    #[inline]
    pub fn execute_step(&mut self, actions: &mut [E::Action]) -> Result<()> {
        let Self { world, states, bookkeeping, .. } = self;
        let (world, last) = (&**world, states.len() - 1);
        let mut episode = Episode::<E> {
            world,
            state: E::attach(world, &states[last]),
            bookkeeping: Bookkeeping {
                counter: bookkeeping.counter,
                actions: None,
                chance: std::mem::take(&mut bookkeeping.chance),
            },
        };
        let mut noise = self.noise.clone();
        for (seat, action) in self.movers.clone().zip(actions.iter_mut()) {
            *action = E::execute(episode.state(), *action, noise.of(seat));
        }
        let stepped = episode.step(actions);
        bookkeeping.chance = std::mem::take(&mut episode.bookkeeping.chance);
        stepped?;

        (self.ending, self.movers, bookkeeping.counter) =
            (episode.ending(), episode.to_move(), episode.bookkeeping.counter);
        (self.noise, self.played) = (noise, self.played + actions.len());
        self.last_actions.clear();
        self.last_actions.extend(actions.iter().copied());
        if let Some(recorded) = &mut bookkeeping.actions {
            recorded.extend(&*actions);
            if recorded.len() >= BLOCK {
                self.blocks.push(recorded.drain(..).collect());
            }
            states.drain(..states.len().saturating_sub(Moment::<E>::MEMORY));
            states.push(E::detach(episode.state()));
        } else {
            states[last] = E::detach(episode.state());
        }
        Ok(())
    }

    fn copy(&self, bookkeeping: Bookkeeping<E::Action>, noise: Noise) -> Box<Self> {
        let (states, blocks) = match bookkeeping.actions {
            Some(_) => (self.states.clone(), self.blocks.clone()),
            None => (self.states[self.states.len() - 1..].into(), Vec::new()),
        };
        let (world, space) = (Arc::clone(&self.world), Arc::clone(&self.space));
        let (last_actions, movers, ending) = (self.last_actions.clone(), self.movers.clone(), self.ending);
        Box::new(Self {
            world,
            space,
            states,
            last_actions,
            played: self.played,
            blocks,
            bookkeeping,
            noise,
            movers,
            ending,
        })
    }

    fn recorded_actions(&self) -> Result<Vec<E::Action>> {
        let latest =
            self.bookkeeping.actions.as_ref().ok_or_else(|| Error::input("this episode is not recorded"))?;
        Ok(self.blocks.iter().flat_map(|block| block.iter()).chain(latest).copied().collect())
    }
}

/// A pilot for each seat: those given, and a person in the rest.
pub(super) fn fill_seats<E: Environment>(world: &E::World, pilots: &[Pilot]) -> Vec<Pilot> {
    (0..E::seats(world))
        .map(|seat| pilots.get(seat).cloned().unwrap_or_else(|| Pilot::named("person")))
        .collect()
}

fn as_json<A: Serialize>(space: &ActionSpace<A>) -> ActionSpace {
    match space {
        ActionSpace::Discrete(actions) => ActionSpace::Discrete(actions.iter().map(json).collect()),
        ActionSpace::Continuous(fields) => ActionSpace::Continuous(fields.clone()),
    }
}

impl<E: Environment> AnyEpisode for OwnedEpisode<E> {
    fn seats(&self) -> usize {
        E::seats(&self.world)
    }

    fn to_move(&self) -> Range<usize> {
        self.movers.clone()
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn steps(&self) -> u64 {
        self.bookkeeping.counter.steps
    }

    fn action_space(&self) -> ActionSpace {
        as_json(&*self.space)
    }

    fn usual_actions(&self) -> ActionSpace {
        as_json(&E::usual_actions(&self.world))
    }

    fn actions(&self) -> Vec<Value> {
        let state = self.state();
        match (E::outlook(&state), &*self.space) {
            _ if self.ending().is_some() => Vec::new(),
            (Some(outlook), _) => model::choices(&outlook).map(json).collect(),
            (None, ActionSpace::Discrete(all)) => {
                all.iter().filter(|&&action| E::allows(&state, action)).map(json).collect()
            }
            (None, ActionSpace::Continuous(_)) => Vec::new(),
        }
    }

    fn action_mask(&self) -> Option<Vec<bool>> {
        let (ActionSpace::Discrete(all), true) = (&*self.space, E::MASKS_ACTIONS) else { return None };
        let mut mask = vec![0; all.len()];
        self.write_mask(&mut mask);
        Some(mask.into_iter().map(|flag| flag == 1).collect())
    }

    fn write_mask(&self, mask: &mut [i8]) {
        mask.fill(0);
        if let (ActionSpace::Discrete(all), None) = (&*self.space, self.ending) {
            E::mark_allowed(&self.state(), all, mask);
        }
    }

    fn detached(&self) -> &dyn Any {
        &self.states[self.states.len() - 1]
    }

    fn feature_shape(&self) -> Vec<usize> {
        E::feature_shape(&self.world).unwrap_or_else(|| {
            let mut features = Vec::new();
            self.features(0, &mut features);
            vec![features.len()]
        })
    }

    fn expect_chance(&mut self, outcomes: &[u64]) {
        self.bookkeeping.chance.expect(outcomes);
    }

    fn step(&mut self, actions: &[Value]) -> Result<()> {
        let read = |action| typed::from_tree(action, Vec::new).map_err(|error| error.in_param("action"));
        self.execute_step(&mut actions.iter().map(read).collect::<Result<Actions<E>>>()?)
    }

    fn step_numbers(&mut self, numbers: &[f64]) -> Result<()> {
        match &*self.space {
            ActionSpace::Discrete(all) => {
                let mut actions = Actions::<E>::new();
                for &number in numbers {
                    match all.get(number as u32 as usize) {
                        Some(&action) if f64::from(number as u32) == number => actions.push(action),
                        _ => {
                            let choices = all.len();
                            return Err(Error::input(format!(
                                "there is no action {number}: there are {choices}, from 0"
                            )));
                        }
                    }
                }
                self.execute_step(&mut actions)
            }
            ActionSpace::Continuous(fields) if numbers.len().is_multiple_of(fields.len()) => {
                let table = |numbers: &[f64]| {
                    let entries = fields
                        .iter()
                        .zip(numbers)
                        .map(|(&(name, _), &number)| (name.to_owned(), number.into()));
                    Value::from(entries.collect::<Table>())
                };
                self.step(&numbers.chunks(fields.len().max(1)).map(table).collect::<Vec<_>>())
            }
            ActionSpace::Continuous(fields) => {
                Err(Error::input(format!("an action is {}", counted(fields.len() as u64, "number"))))
            }
        }
    }

    fn observe(&self, seat: usize) -> Value {
        E::observe(&self.state(), seat.min(self.seats() - 1))
    }

    fn features(&self, seat: usize, out: &mut Vec<f32>) {
        E::features(&self.state(), seat.min(self.seats() - 1), out);
    }

    fn total_reward(&self, seat: usize) -> f64 {
        E::total_reward(&self.state(), seat.min(self.seats() - 1))
    }

    fn value(&self, seat: usize) -> f64 {
        E::value_for(&self.state(), seat.min(self.seats() - 1))
    }

    fn metrics(&self, efforts: &[Effort]) -> Metrics {
        self.episode().metrics(efforts)
    }

    fn duplicate(&self) -> Box<dyn AnyEpisode> {
        self.copy(self.bookkeeping.clone(), self.noise.clone())
    }

    fn imagine_as(&self, seat: usize, seed: Seed) -> Box<dyn AnyEpisode> {
        let mut copy = self.copy(self.bookkeeping.unrecorded(), Noise::default());
        copy.reseed(seed);
        if let Some(view) = E::resample(&self.state(), seat.min(self.seats() - 1), &mut seed.rng()) {
            copy.states[0] = E::detach(&view);
        }
        copy
    }

    fn reseed(&mut self, seed: Seed) {
        self.bookkeeping.chance.reseed(seed);
    }

    fn hides(&self) -> bool {
        E::hides(&self.state())
    }

    fn is_uncertain(&self) -> bool {
        self.chance().steps() > 0 || self.hides()
    }

    fn draw(&self, share: f32, pilots: &[Pilot], futures: Option<&Futures>, canvas: &mut Canvas) {
        let (world, states, actions) = (&*self.world, &self.states, &self.last_actions);
        let pilots = &fill_seats::<E>(world, pilots);
        E::draw(&Moment { world, share, actions, ending: self.ending(), pilots, futures, states }, canvas);
    }

    fn draw_for(&self, seat: usize, pilots: &[Pilot], canvas: &mut Canvas) -> bool {
        if self.hides() {
            return E::draw_for(&self.state(), seat, &fill_seats::<E>(&self.world, pilots), canvas);
        }
        self.draw(1.0, pilots, None, canvas);
        true
    }

    fn choices(&self) -> Vec<Choice> {
        let state = self.state();
        let of = |outlook| model::choices(&outlook).map(|action| choice::<E>(&state, action)).collect();
        E::outlook(&state).filter(|_| self.ending.is_none()).map(of).unwrap_or_default()
    }

    fn recording(&self, pilots: &[Pilot]) -> Result<Recording> {
        let recording =
            E::store(&self.world, &fill_seats::<E>(&self.world, pilots), &self.recorded_actions()?)?;
        Ok(recording.with_chance(self.chance().outcomes()))
    }

    fn snapshot(&self) -> Result<String> {
        self.save()
    }

    fn show(&self, network: &Network, sight: &mut Sight) {
        E::outlook(&self.state()).inspect(|state| sight.look(state, network));
    }

    fn show_afterstates(&self, network: &Network, sight: &mut Sight, visit: &mut dyn FnMut(&Sight)) {
        let state = self.state();
        let Some(state) = E::outlook(&state) else { return };
        for action in model::choices(&state) {
            let mut next = state.clone();
            next.step(action);
            sight.look(&next, network);
            visit(sight);
        }
    }

    fn step_to_afterstate(&mut self, place: usize) -> Result<bool> {
        let action = E::outlook(&self.state()).and_then(|state| model::choices(&state).nth(place));
        let (action, drawn) =
            (action.ok_or_else(|| Error::failure("there is no such action"))?, self.chance().steps());
        self.execute_step(&mut [action]).map(|()| self.chance().steps() > drawn)
    }

    fn plain_updates_log10(&self, horizon: Horizon) -> Option<f64> {
        fn of<M: Searchable>(outlook: M, horizon: Horizon) -> f64 {
            horizon.plain_updates_log10::<M>(search::branching(&outlook))
        }
        E::outlook(&self.state()).map(|outlook| of(outlook, horizon))
    }

    fn stays_over(&self) -> bool {
        let (before, mut after) = (self.state(), self.state());
        for &action in self.last_actions.iter().filter(|_| before.is_over()) {
            after.step(action);
        }
        E::observe(&after, 0) == E::observe(&before, 0)
    }

    fn compare_searches(&self, horizon: Horizon) -> Result<u64> {
        let state = self.state();
        let Some(outlook) = E::outlook(&state) else { return Ok(0) };
        let decisions =
            [Reference::new(horizon).decide(&outlook), Lookahead::new(horizon, u64::MAX).decide(&outlook)];
        let [plain, pruned] = decisions.map(|decision| (json(decision.action), decision.value));
        if plain == pruned {
            return Ok(decisions[0].effort.updates);
        }
        Err(Error::failure(format!(
            "at d={}, k={} the plain search takes {} for {}, and the pruned one {} for {}; check `is_redundant`, `is_dominated`, `upper_bound` and `merge_key`",
            horizon.depth(),
            horizon.branch_every(),
            plain.0,
            plain.1,
            pruned.0,
            pruned.1
        )))
    }
}
