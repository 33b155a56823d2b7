//! Checked parameters with an agent for each seat.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde_json::Value;

use super::agents::{AgentEntry, AgentFactory, Opening};
use super::player::Player;
use super::trial::Clock;
use super::{ActionSpace, AgentParams, AnySetup, Briefing, Environment, Episode, EpisodeGame, Pilot, Trial};
use crate::bots::{NEEDS_FLAG, Program};
use crate::error::{Error, Result};
use crate::input::Inputs;
use crate::learning::{self, Network, Rules};
use crate::model::{self, Searchable, Seed};
use crate::search::{self, Alteration, AlteredSearch, EVALUATION, Kind, Options};
use crate::wording::suggest;

/// Checked parameters, from which each trial takes its world and fresh agents.
pub struct EpisodeSetup<E: Environment> {
    pub(super) own: Arc<E::Setup>,
    /// The parameters as users write them, if there are bots to tell.
    pub(super) written: Option<Arc<Value>>,
    pub(super) game: EpisodeGame<E>,
    pub(super) seats: Vec<Arc<Seat<E>>>,
    /// The action space, which all its worlds share.
    pub(super) space: OnceLock<Arc<ActionSpace<E::Action>>>,
}

impl<E: Environment> Clone for EpisodeSetup<E> {
    fn clone(&self) -> Self {
        let Self { own, written, game, seats, space } = self;
        Self {
            own: own.clone(),
            written: written.clone(),
            game: game.clone(),
            seats: seats.clone(),
            space: space.clone(),
        }
    }
}

pub(super) struct Seat<E: Environment> {
    pub params: AgentParams,
    pub search: search::Settings,
    factory: AgentFactory<E>,
    pub uses_chance: bool,
    pub looks_ahead: bool,
    /// If it is a bot.
    pub program: Option<Program>,
    /// If it is a generic search that sees the truth, or has a learnt evaluation.
    pub alteration: Option<Alteration>,
}

/// The parameter that sets a seat in a game for several.
pub fn seat_key(seat: usize) -> String {
    char::from(b'a' + seat as u8).into()
}

impl<E: Environment> EpisodeSetup<E> {
    /// The same setup with these `players` in its seats. One that `is_alone` is set by `agent`, `d` and so on.
    pub(super) fn with_players(
        mut self,
        players: &[AgentParams],
        is_alone: bool,
        inputs: &mut Inputs,
    ) -> Result<Self> {
        self.seats.clear();
        for (seat, params) in players.iter().enumerate() {
            let in_seat = |error: Error| if is_alone { error } else { error.in_param(&seat_key(seat)) };
            let named = |error: Error| if is_alone { error.in_param("agent") } else { in_seat(error) };
            let entry = self
                .game
                .agents
                .get(&params.kind)
                .map_err(|error| named(error.unless_guessed(NEEDS_FLAG)))?;
            for key in entry.ignores {
                let key = if is_alone { (*key).to_owned() } else { format!("{}.{key}", seat_key(seat)) };
                inputs.ignores(&key, &format!("`{}`", params.kind));
            }
            let seat = self.seat(params, entry, inputs).map_err(in_seat)?;
            self.seats.push(seat);
        }
        Ok(self)
    }

    /// Refuses settings that the agent could not play with.
    pub(super) fn seat(
        &self,
        params: &AgentParams,
        entry: &AgentEntry<E>,
        inputs: &mut Inputs,
    ) -> Result<Arc<Seat<E>>> {
        let search = entry.settings(params)?;
        let options = params.options.clone().unwrap_or_default();
        if let Some(keys) = entry.option_keys
            && let Some(other) = options.keys().find(|key| !keys.contains(&key.as_str()))
        {
            inputs.notice(format!(
                "`{}` has no option `{other}`, so that changes nothing for it.{}",
                params.kind,
                suggest::nearest(other, keys.iter().copied())
                    .map(|meant| format!(" Did you mean `{meant}`?"))
                    .unwrap_or_default()
            ));
        }
        let own = entry.search.map(|kind| Ok((kind, Options::read(kind, &options)?))).transpose();
        let own = own.map_err(|error: Error| error.in_param("options"))?;
        let given = options.get(EVALUATION).filter(|path| !path.is_null() && own.is_some());
        let network = given.map(|path| self.network(path, inputs)).transpose();
        let network = network.map_err(|error| error.in_param(EVALUATION).in_param("options"))?;
        let is_clairvoyant = own.is_some_and(|(_, own)| own.clairvoyant);
        let alteration = own.filter(|_| is_clairvoyant || network.is_some()).map(|(kind, own)| {
            // Its model is erased, and cannot say that it is in real time.
            let best_line = own.best_line.or(Some(entry.is_real_time));
            // A playout to the end would never ask the network.
            let options = Options { best_line, playout: own.playout.or(network.as_ref().map(|_| 0)), ..own };
            Alteration { kind, options, network }
        });
        if let Some((kind, own)) = own
            && (matches!(kind, Kind::Reference | Kind::AStar) || own.best_line == Some(true))
        {
            let world = self.sample_world()?;
            if let Some(start) = E::outlook(Self::episode_of(&world, &Trial::new(1, 0), false)?.state()) {
                check_search(kind, search, &start, is_clairvoyant)?;
            }
        }
        entry.announce(&params.kind, inputs)?;
        let factory = (entry.configure)(options, self).map_err(|error| error.in_param("options"))?;
        let (uses_chance, program) = (entry.uses_chance, entry.program.clone());
        let (params, looks_ahead) = (params.clone(), !entry.ignores.contains(&"d"));
        Ok(Arc::new(Seat { params, search, factory, uses_chance, looks_ahead, program, alteration }))
    }

    /// What a network would know of this game.
    pub(super) fn rules_to_learn(&self) -> Result<Rules> {
        let world = self.sample_world()?;
        let episode = Self::episode_of(&world, &Trial::new(1, 0), false)?;
        let rules =
            E::outlook(episode.state()).map_or_else(|| Err(Rules::no_board()), |start| Rules::of(&start));
        rules.map_err(|error| error.at(self.game.environment.describe("").name()))
    }

    /// That of the checkpoint at `path`, if it is of this game.
    fn network(&self, path: &Value, inputs: &mut Inputs) -> Result<Arc<Network>> {
        let path = path.as_str().ok_or_else(|| Error::input("expected a checkpoint or a training folder"))?;
        let read = |bytes: &[u8]| {
            learning::decode(bytes, 0).map(|(header, network, _)| (header.game, Arc::new(network)))
        };
        let (rules, found) = (self.rules_to_learn()?, inputs.checkpoint(path, read)?);
        let (game, network) = &*found;
        match self.game.environment.describe("").name() {
            own if own != game => Err(Error::input(format!(
                "{path} was trained on `{}`, and this is `{own}`",
                suggest::excerpt(game)
            ))),
            _ if network.shape.rules != rules => {
                Err(Error::input(format!("{path} was trained with another board or other seats")))
            }
            _ => Ok(Arc::clone(network)),
        }
    }

    /// Any one world, for finding out what is the same in all of them.
    pub(super) fn sample_world(&self) -> Result<E::World> {
        E::world(&self.own, E::variety(&self.own, true), &mut Trial::new(1, 0))
    }

    /// What the game made of its own parameters.
    pub fn own(&self) -> &E::Setup {
        &self.own
    }

    /// The world that `trial` plays. The trial learns its name, if it has one.
    pub fn trial_world(&self, trial: &mut Trial) -> Result<E::World> {
        E::world(&self.own, self.trial_variety(), trial)
    }

    /// The episode of `trial` in its `world`, before any seat has moved.
    pub(super) fn episode_of<'w>(
        world: &'w E::World,
        trial: &Trial,
        is_recorded: bool,
    ) -> Result<Episode<'w, E>> {
        // The outcomes are kept in any case, since the agents are told them.
        Episode::new(world, is_recorded).with_chance(trial.chance(true))
    }

    /// A fresh player for `seat`, whose chance comes from `seed`.
    pub(super) fn player(&self, seat: usize, seed: Seed, opening: Option<Opening<E>>) -> Player<E> {
        let Seat { search, ref factory, ref alteration, ref program, .. } = *self.seats[seat];
        Player {
            agent: factory(
                Briefing { settings: E::settings(&self.own, search), seed, seat, search },
                opening,
            ),
            seat,
            guesses: seed.named("guesses").rng(),
            altered: alteration.clone().map(|own| AlteredSearch::new(own, search, seed)),
            is_host: program.as_ref().is_some_and(|program| program.is_python()),
            decisions: 0,
            stopwatch: None,
        }
    }

    /// The player for `seat` in `trial`. If it `is_first`, it is the one that the trial may want timed.
    pub(super) fn trial_player(
        &self,
        seat: usize,
        is_first: bool,
        trial: &Trial,
        opening: Option<Opening<E>>,
    ) -> Player<E> {
        let own =
            |clocks: [Clock; 2]| (clocks[usize::from(self.seats[seat].program.is_some())], Duration::ZERO);
        Player {
            stopwatch: trial.meter.clocks.filter(|_| is_first).map(own),
            ..self.player(seat, E::agent_seed(trial.seed(), seat), opening)
        }
    }

    /// A fresh player for `seat`, for play outside a trial. Its chance comes from `seed`.
    #[doc(hidden)]
    pub fn lone_player(&self, seat: usize, seed: Seed) -> Player<E> {
        self.player(seat, seed, None)
    }

    pub(super) fn trial_players(&self, trial: &Trial, opening: Option<Opening<E>>) -> Vec<Player<E>> {
        (0..self.seats.len()).map(|seat| self.trial_player(seat, seat == 0, trial, opening)).collect()
    }

    pub(super) fn trial_pilots(&self, trial: &Trial) -> Vec<Pilot> {
        let pilot =
            |seat: &Arc<Seat<E>>| Pilot::agent(&seat.params, seat.search, seat.uses_chance.then_some(trial));
        self.seats.iter().map(pilot).collect()
    }
}

/// For `reference`, `astar`, and `mcts` with `best_line`.
fn check_search<M: Searchable>(
    kind: Kind,
    settings: search::Settings,
    start: &M,
    is_clairvoyant: bool,
) -> Result<()> {
    const STEPS_TRIED: usize = 100;
    let planner = if kind == Kind::Mcts { "`options.best_line`" } else { "`astar`" };
    if kind == Kind::Mcts && M::SIDES > 1 {
        return Err(Error::input(format!("{planner} cannot plan against an opponent")));
    }
    if is_clairvoyant {
        return kind.check::<M>(settings.horizon, start.actions().count());
    }
    let next = |state: &M| {
        let mut next = (!state.is_over() && !model::is_chance(state)).then(|| state.clone())?;
        next.step(model::choices(state).last()?);
        Some(next)
    };
    let mut line = std::iter::successors(Some(start.clone()), next).take(STEPS_TRIED);
    if kind != Kind::Reference && (start.hides() || line.any(|state| model::is_chance(&state))) {
        return Err(Error::input(format!("{planner} cannot plan against chance or hidden information")));
    }
    kind.check::<M>(settings.horizon, search::branching(start))
}
