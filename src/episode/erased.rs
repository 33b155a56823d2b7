//! Any environment's setups, episodes and agents, without their types.

use std::any::Any;
use std::hint::black_box;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use serde_json::Value;

use super::agents::{AgentOf, Listing};
use super::driver::Log;
use super::lineup::noise_streams;
use super::{
    ActionSpace, AgentParams, AnyAgent, AnyEpisode, AnySetup, Deliberation, Ending, Environment, Episode,
    EpisodeSetup, Moment, Pilot, futures,
};
use crate::error::{Error, Result};
use crate::input::tree::Table;
use crate::input::{Inputs, typed};
use crate::interface::{Benchmarked, Replay, Searched, Timed, Trial, Variety};
use crate::model::{Effort, Metrics, Model, Rng, Searchable};
use crate::scene::{Canvas, Futures};
use crate::search::{Horizon, Lookahead, Reference};
use crate::wording::format::counted;

fn json(action: impl Serialize) -> Value {
    serde_json::to_value(action).unwrap_or_default()
}

impl<E: Environment> AnySetup for EpisodeSetup<E> {
    fn start(&self, trial: &mut Trial) -> Result<Box<dyn AnyEpisode>> {
        let world = self.trial_world(trial)?;
        let Episode::<E> { state, log, .. } = Episode::new(&world, trial.is_recorded());
        let states = vec![E::detach(&state)];
        drop(state);
        let fixed = Arc::new(Fixed { actions: E::action_space(&world), world, setup: Arc::clone(&self.own) });
        Ok(Box::new(Owned::<E> {
            fixed,
            states,
            last_actions: Vec::new(),
            log,
            noise: noise_streams::<E>(trial),
        }))
    }

    fn agents(&self, trial: &Trial) -> Vec<Box<dyn AnyAgent>> {
        self.trial_agents(trial)
            .map(|agent| Box::new(Erased::<E> { agent, has_started: false }) as _)
            .collect()
    }

    fn pilots(&self, trial: &Trial) -> Vec<Pilot> {
        self.trial_pilots(trial)
    }

    fn trial_variety(&self) -> Variety {
        E::variety(&self.own, self.seats.iter().any(|seat| seat.uses_chance))
    }

    fn trace(&self, trial: &mut Trial, watch: &mut dyn FnMut(Deliberation)) -> Result<Metrics> {
        let world = self.trial_world(trial)?;
        self.play_in(
            &world,
            trial,
            Some(&mut |_, Deliberation { step, seat, action, plan, values }| {
                let values = values.into_iter().map(|(action, value)| (json(action), value)).collect();
                watch(Deliberation {
                    step,
                    seat,
                    action: json(action),
                    plan: plan.iter().map(json).collect(),
                    values,
                });
            }),
        )
    }
}

impl<E: Environment> Benchmarked for EpisodeSetup<E> {
    fn led_by(&self, player: &AgentParams) -> Result<Box<dyn AnySetup>> {
        let listing = self.catalogue.get(&player.kind).cloned();
        let listing = listing
            .or_else(|error| player.kind.parse().map(Listing::search_of_outlook).map_err(|_| error))?;
        let mut setup = self.clone();
        setup.seats[0] = self.seat(player, &listing, &mut Inputs::default())?;
        Ok(Box::new(setup))
    }
}

/// What the copies of an episode share.
struct Fixed<E: Environment> {
    setup: Arc<E::Setup>,
    world: E::World,
    actions: ActionSpace<E::Action>,
}

/// A world and a detached state, which are joined for each call.
struct Owned<E: Environment> {
    fixed: Arc<Fixed<E>>,
    /// The present state comes last. A recorded episode keeps some before it, for its drawing.
    states: Vec<E::Detached>,
    last_actions: Vec<E::Action>,
    log: Log<E::Action>,
    /// Empty in an imagined episode.
    noise: Vec<Rng>,
}

impl<E: Environment> Owned<E> {
    fn state(&self) -> E::State<'_> {
        E::attach(&self.fixed.world, &self.states[self.states.len() - 1])
    }

    fn episode(&self) -> Episode<'_, E> {
        Episode { world: &self.fixed.world, state: self.state(), log: self.log.unrecorded() }
    }

    fn carry_out(&mut self, mut actions: Vec<E::Action>) -> Result<()> {
        let mut noise = self.noise.clone();
        let (next, mut log) = {
            let mut episode = self.episode();
            for (seat, action) in episode.to_move().zip(&mut actions) {
                *action = E::execute(&self.fixed.setup, *action, noise.get_mut(seat));
            }
            episode.step(&actions)?;
            (E::detach(episode.state()), episode.log.unrecorded())
        };
        log.actions = self.log.actions.take();
        if let Some(recorded) = &mut log.actions {
            recorded.extend(&actions);
        }
        let kept = if log.actions.is_some() { Moment::<E>::MEMORY } else { 0 };
        self.states.drain(..self.states.len().saturating_sub(kept));
        self.states.push(next);
        (self.log, self.noise, self.last_actions) = (log, noise, actions);
        Ok(())
    }

    fn copy(&self, log: Log<E::Action>, noise: Vec<Rng>) -> Box<dyn AnyEpisode> {
        let kept = if log.actions.is_some() { 0 } else { self.states.len() - 1 };
        let (states, last_actions) = (self.states[kept..].to_vec(), self.last_actions.clone());
        Box::new(Self { fixed: Arc::clone(&self.fixed), states, last_actions, log, noise })
    }
}

impl<E: Environment> AnyEpisode for Owned<E> {
    fn to_move(&self) -> Range<usize> {
        self.episode().to_move()
    }

    fn ending(&self) -> Option<Ending> {
        self.log.ending(self.state().is_over())
    }

    fn action_space(&self) -> ActionSpace {
        match &self.fixed.actions {
            ActionSpace::Discrete(actions) => ActionSpace::Discrete(actions.iter().map(json).collect()),
            ActionSpace::Continuous(fields) => ActionSpace::Continuous(fields.clone()),
        }
    }

    fn actions(&self) -> Vec<Value> {
        let state = self.state();
        match (E::outlook(&state), &self.fixed.actions) {
            _ if self.ending().is_some() => Vec::new(),
            (Some(outlook), _) => outlook.actions().map(json).collect(),
            (None, ActionSpace::Discrete(all)) => {
                all.iter().filter(|&&action| E::check(&state, action).is_ok()).map(json).collect()
            }
            (None, ActionSpace::Continuous(_)) => Vec::new(),
        }
    }

    fn step(&mut self, actions: &[Value]) -> Result<()> {
        let read = |action| typed::from_tree(action, Vec::new).map_err(|error| error.in_param("action"));
        self.carry_out(actions.iter().map(read).collect::<Result<_>>()?)
    }

    fn step_numbers(&mut self, numbers: &[f64]) -> Result<()> {
        match &self.fixed.actions {
            ActionSpace::Discrete(all) => {
                let pick = |&number: &f64| {
                    all.get(number as usize)
                        .copied()
                        .filter(|_| number >= 0.0 && number.fract() == 0.0)
                        .ok_or_else(|| {
                            Error::input(format!(
                                "there is no action {number}: there are {}, from 0",
                                all.len()
                            ))
                        })
                };
                self.carry_out(numbers.iter().map(pick).collect::<Result<_>>()?)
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
        E::observe(&self.state(), seat.min(E::SEATS - 1))
    }

    fn features(&self, seat: usize, out: &mut Vec<f32>) {
        E::features(&self.state(), seat.min(E::SEATS - 1), out);
    }

    fn total_reward(&self, seat: usize) -> f64 {
        E::total_reward(&self.state(), seat.min(E::SEATS - 1))
    }

    fn value(&self) -> Option<f64> {
        E::outlook(&self.state()).map(|outlook| outlook.value())
    }

    fn metrics(&self, efforts: &[Effort]) -> Metrics {
        self.episode().metrics(efforts)
    }

    fn duplicate(&self) -> Box<dyn AnyEpisode> {
        self.copy(self.log.clone(), self.noise.clone())
    }

    fn imagine(&self) -> Box<dyn AnyEpisode> {
        self.copy(self.log.unrecorded(), Vec::new())
    }

    fn draw(&self, share: f32, pilots: &[Pilot], futures: Option<&Futures>, canvas: &mut Canvas) {
        let (world, states, actions) = (&self.fixed.world, &self.states, &self.last_actions);
        let pilots = &seated::<E>(pilots);
        E::draw(&Moment { world, share, actions, ending: self.ending(), pilots, futures, states }, canvas);
    }

    fn replay(&self, pilots: &[Pilot], efforts: &[Effort]) -> Result<Replay> {
        let actions =
            self.log.actions.as_ref().ok_or_else(|| Error::input("this episode is not recorded"))?;
        let recording = E::store(&self.fixed.world, &seated::<E>(pilots), actions)?;
        Ok(Replay::new(&E::describe(""), recording, self.metrics(efforts)))
    }
}

/// A person sits wherever no pilot is given.
fn seated<E: Environment>(pilots: &[Pilot]) -> Vec<Pilot> {
    (0..E::SEATS).map(|seat| pilots.get(seat).cloned().unwrap_or_else(|| Pilot::named("person"))).collect()
}

impl<E: Environment> Searched for Owned<E> {
    fn plain_updates_log10(&self, horizon: Horizon) -> Option<f64> {
        fn of<M: Searchable>(outlook: M, horizon: Horizon) -> f64 {
            horizon.plain_updates_log10::<M>(outlook.actions().count())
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

    fn compare_searches(&self, horizon: Horizon) -> Result<()> {
        let state = self.state();
        let Some(outlook) = E::outlook(&state) else { return Ok(()) };
        let decisions =
            [Reference::new(horizon).decide(&outlook), Lookahead::new(horizon, u64::MAX).decide(&outlook)];
        let [plain, pruned] = decisions.map(|decision| (json(decision.action), decision.value));
        if plain == pruned {
            return Ok(());
        }
        Err(Error::failure(format!(
            "at d={}, k={} the plain search takes {} for {}, and the pruned one {} for {}; check `is_redundant`, `upper_bound` and `merge_key`",
            horizon.depth(),
            horizon.branch_every(),
            plain.0,
            plain.1,
            pruned.0,
            pruned.1
        )))
    }
}

struct Erased<E: Environment> {
    agent: AgentOf<E>,
    has_started: bool,
}

impl<E: Environment> Erased<E> {
    fn started(&mut self) -> Result<&mut AgentOf<E>> {
        if !std::mem::replace(&mut self.has_started, true) {
            self.agent.episode_starts()?;
        }
        Ok(&mut self.agent)
    }
}

fn state_of<E: Environment>(episode: &dyn AnyEpisode) -> Result<E::State<'_>> {
    let own = (episode as &dyn Any).downcast_ref::<Owned<E>>();
    let own = own.ok_or_else(|| Error::input("this agent plays another game"))?;
    if own.ending().is_some() { Err(Error::input("the episode has ended")) } else { Ok(own.state()) }
}

impl<E: Environment> AnyAgent for Erased<E> {
    fn act(&mut self, episode: &dyn AnyEpisode, futures: Option<&mut Futures>) -> Result<Value> {
        let state = state_of::<E>(episode)?;
        let action = match futures {
            Some(found) => futures::observe::<E>(self.started()?, &state, found),
            None => self.started()?.try_act(&state, None),
        };
        action.map(json)
    }

    fn effort(&self) -> Effort {
        self.agent.effort()
    }
}

impl<E: Environment> Timed for Erased<E> {
    fn time_decision(&mut self, episode: &dyn AnyEpisode) -> Result<f64> {
        let (state, agent, clock) = (state_of::<E>(episode)?, self.started()?, Instant::now());
        black_box(agent.try_act(black_box(&state), None))?;
        Ok(clock.elapsed().as_secs_f64())
    }
}
