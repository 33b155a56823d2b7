//! Playing one trial with its agents, and what follows when one of them fails.

use serde::Serialize;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::noise::Noise;
use super::player::Player;
use super::{Ending, Environment, Episode, EpisodeSetup, Loss, Moves, Seats, Trial, seat_key};
use crate::bots::{Fault, OnBotError};
use crate::error::{Cause, Error, Result};
use crate::model::{Agent, Chance, Metrics, Model, Observer, Seed};
use crate::search::{Alteration, Lookahead, MAX_DEPTH};
use crate::wording::format::printable;

/// Why an agent did what it did in one decision.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Deliberation<A = Value> {
    /// The steps played before it.
    pub step: u64,
    /// Who decided.
    pub seat: usize,
    /// What it chose, before any noise.
    pub action: A,
    /// Its own plan, or else the best at its `d` and `k`. Empty in a game that cannot be searched.
    pub plan: Vec<A>,
    /// Each action's exact value for this seat at its `d` and `k`, where its budget was enough to find that. If
    /// the budget cut its search short they are of the depth that it finished, and with no `d` its own estimates.
    pub values: Vec<(A, Option<f64>)>,
}

/// A callback that is shown the state and the reasons of each decision.
pub type Watch<'a, 'w, E> =
    &'a mut dyn FnMut(&<E as Environment>::State<'w>, Deliberation<<E as Environment>::Action>);

/// Errors, each with the seat of the agent that gave it and the steps before it.
type Errors = Vec<(usize, Error, u64)>;

impl<E: Environment> EpisodeSetup<E> {
    /// Plays `trial` in `world`, and records it if that is wanted. Any `watch` is shown each decision.
    /// A trial that fails is recorded up to the fault.
    pub fn play_in<'w>(
        &self,
        world: &'w E::World,
        trial: &mut Trial,
        watch: Option<Watch<'_, 'w, E>>,
    ) -> Result<Metrics> {
        let bots = Vec::from_iter(self.seats.iter().filter_map(|seat| seat.program.as_ref()));
        let _room = bots.first().map(|program| program.reserve(bots.len())).transpose()?;
        // A bot may not play the same way again, nor be at hand when its trial is to be watched.
        let is_recorded = trial.is_recorded() || (!bots.is_empty() && !trial.wants_moves);
        let mut episode = Self::episode_of(world, trial, is_recorded || trial.wants_moves)?;
        if trial.meter.wants_start {
            let seen = Value::from_iter((0..self.seats.len()).map(|seat| E::observe(episode.state(), seat)));
            trial.meter.start = Some(xxh3_64(seen.to_string().as_bytes()));
        }
        let chance = &episode.bookkeeping.chance;
        let mut lineup = Lineup {
            setup: self,
            players: self.trial_players(trial, Some((world, chance.outcomes()))),
            noise: self.trial_noise(trial),
            chance: chance.unrecorded(),
            played: Vec::new(),
            drawn: Vec::new(),
            watch,
            steps: 0,
            last_to_act: 0,
            plays_on: self.seats.len() > 2 && trial.on_bot_error == OnBotError::Forfeit,
            errors: Vec::new(),
        };
        lineup.play(&mut episode);
        let mut errors = std::mem::take(&mut lineup.errors);

        let efforts: Vec<_> = lineup.players.iter().map(Player::effort).collect();
        lineup.players.iter().for_each(|player| player.report_to(&mut trial.meter));
        let played =
            episode.metrics(&efforts).with_updates_per_decision(efforts[0], lineup.players[0].decisions);
        let steps = lineup.steps;
        let mut result = self.trial_result(&played, &errors, world, trial);
        if let Ok(metrics) = &result {
            let earlier = errors.len();
            for (seat, player) in lineup.players.iter_mut().enumerate() {
                if errors.iter().all(|&(failed, ..)| failed != seat)
                    && let Err(error) = player.tell_end(episode.state(), metrics)
                {
                    errors.push((seat, error, steps));
                }
            }
            if errors.len() > earlier {
                result = self.trial_result(&played, &errors, world, trial);
            }
        }
        for (seat, player) in self.seats.iter().zip(&mut lineup.players) {
            trial.log(&seat.params.kind, player.agent.take_log());
        }
        if trial.world.is_some() && result.is_ok() {
            trial.loss = loss(&episode);
        }
        let outcomes = episode.bookkeeping.chance.outcomes();
        if trial.wants_moves {
            trial.moves = Moves::of(episode.actions(), outcomes, E::are_equal);
        }
        if is_recorded {
            trial.recording =
                Some(E::store(world, &self.trial_pilots(trial), episode.actions())?.with_chance(outcomes));
        }
        result
    }

    /// The trial's result, given the `errors` of its agents and the metrics `played`.
    fn trial_result(
        &self,
        played: &Metrics,
        errors: &Errors,
        world: &E::World,
        trial: &mut Trial,
    ) -> Result<Metrics> {
        let named = |(seat, error, _): &(usize, Error, u64)| {
            let place = if E::SEATS == 1 { String::new() } else { format!(" as player {}", seat_key(*seat)) };
            error.of_player(format!("`{}`{place} failed", printable(&self.seats[*seat].params.kind)))
        };
        let may_forfeit = trial.on_bot_error == OnBotError::Forfeit;
        let is_not_players_fault = |(_, error, _): &&(usize, Error, u64)| error.root_cause() != Cause::Player;
        if let Some(fatal) =
            errors.iter().find(is_not_players_fault).or(errors.first().filter(|_| !may_forfeit))
        {
            return Err(named(fatal));
        }
        if errors.is_empty() {
            return Ok(if may_forfeit { played.clone().with_forfeits(0) } else { played.clone() });
        }
        trial.note(&Vec::from_iter(errors.iter().map(|error| named(error).to_string())).join("; "));
        let penalty = E::lowest_return(world);
        let fault = |&(seat, ref error, step): &(usize, Error, u64)| Fault {
            seat,
            step,
            cause: error.to_string(),
            penalty,
        };
        trial.faults = errors.iter().map(fault).collect();
        Ok(self.game.environment.describe("").after_forfeits(played.clone(), &trial.faults))
    }
}

fn loss<E: Environment>(episode: &Episode<E>) -> Option<Loss> {
    let (place, _) = E::locate(episode.state())?;
    let cause = match episode.ending() {
        Some(Ending::Over) => E::cause_of_loss(episode.state())?,
        Some(Ending::Stalled) => "stall",
        Some(Ending::TimedOut) => "time-out",
        None => "forfeit",
    };
    Some(Loss { cause: cause.to_owned(), at: [place.x, place.y].map(|along| (along * 10.0).round() / 10.0) })
}

/// The agents of one trial. Their noise is drawn here, outside the model, so that no clone can see it coming.
struct Lineup<'s, 'a, 'w, E: Environment> {
    setup: &'s EpisodeSetup<E>,
    players: Vec<Player<E>>,
    noise: Noise,
    /// As it stands in the episode, for a clairvoyant.
    chance: Chance,
    /// The actions executed so far in the present step.
    played: Vec<E::Action>,
    /// The outcomes of the chance steps after them.
    drawn: Vec<u64>,
    watch: Option<Watch<'a, 'w, E>>,
    steps: u64,
    last_to_act: usize,
    /// Whether random moves stand in for a seat that forfeits, so that the others still get their places.
    plays_on: bool,
    errors: Errors,
}

impl<'w, E: Environment> Lineup<'_, '_, 'w, E> {
    /// Plays to the end or the first error. After an error, the other seats that move in the same step are
    /// asked too, so that an agent that is just as broken gains nothing from its seat.
    fn play(&mut self, episode: &mut Episode<'w, E>) {
        let starts = self.players.iter_mut().map(|player| player.agent.episode_starts());
        self.errors = starts.enumerate().filter_map(|(seat, start)| Some((seat, start.err()?, 0))).collect();
        if (self.errors.is_empty() || self.plays_on)
            && let Err(error) = episode.play(self)
        {
            self.fail(self.last_to_act, error);
            for seat in self.last_to_act + 1..episode.to_move().end {
                if let Err(error) = self.choose(seat, episode.state()) {
                    self.fail(seat, error);
                }
            }
        }
    }

    /// Keeps each seat's first error.
    fn fail(&mut self, seat: usize, error: Error) {
        if self.errors.iter().all(|&(failed, ..)| failed != seat) {
            self.errors.push((seat, error, self.steps));
        }
    }

    /// The action of `seat` as it is executed.
    #[inline]
    fn ask(&mut self, seat: usize, state: &E::State<'w>) -> Result<E::Action> {
        let mut reasons = Reasons { plan: None, values: Vec::new() };
        let earlier = self.watch.is_some().then(|| self.players[seat].effort());
        let observer = self.watch.is_some().then_some(&mut reasons as &mut dyn Observer<E::State<'w>>);
        let action = self.players[seat].decide(state, &self.chance, observer)?;
        if let Some((watch, earlier)) = self.watch.as_mut().zip(earlier) {
            let view = E::resample(state, seat, &mut Seed::new(self.steps).rng());
            let state = view.as_ref().unwrap_or(state);
            let (mut settings, effort) = (self.setup.seats[seat].search, self.players[seat].effort());
            if effort.budget_hits > earlier.budget_hits && effort.depths > earlier.depths {
                settings.horizon = settings.horizon.with_depth((effort.depths - earlier.depths) as u32);
            }
            let (outlook, Reasons { plan, mut values }) = (E::outlook(state), reasons);
            let mut best = Reasons { plan, values: Vec::new() };
            if let Some(outlook) = outlook {
                let altered = self.setup.seats[seat].alteration.as_ref();
                if best.plan.is_none() && altered.is_none_or(|own| own.network.is_none()) {
                    Lookahead::new(settings.horizon, settings.budget).act_observed(&outlook, &mut best);
                }
                // A search to the end of the game has only its own estimates.
                if settings.horizon.depth() < MAX_DEPTH {
                    values = Alteration::action_values(altered, &outlook, settings.horizon, settings.budget);
                }
            }
            watch(
                state,
                Deliberation { step: self.steps, seat, action, plan: best.plan.unwrap_or_default(), values },
            );
        }
        // The driver would refuse it too, but not know whose it is where seats move at once.
        let executed = E::execute(state, action, self.noise.of(seat));
        E::check(state, executed).map(|()| executed)
    }
}

impl<'w, E: Environment> Seats<'w, E> for Lineup<'_, '_, 'w, E> {
    fn choose(&mut self, seat: usize, state: &E::State<'w>) -> Result<E::Action> {
        self.last_to_act = seat;
        let earlier =
            self.errors.iter().find(|&&(failed, ..)| failed == seat).map(|(_, error, _)| error.clone());
        let action = match earlier.map_or_else(|| self.ask(seat, state), Err) {
            Err(error) if self.plays_on && error.root_cause() == Cause::Player => {
                self.fail(seat, error.clone());
                self.players[seat].stand_in(state).ok_or(error)?
            }
            asked => asked?,
        };
        self.played.push(action);
        Ok(action)
    }

    fn drew(&mut self, chance: &Chance) {
        if chance.steps() > self.chance.steps() {
            self.drawn.extend(chance.outcomes().iter().skip(self.chance.steps()));
            self.chance = chance.unrecorded();
        }
    }

    fn stepped(&mut self, state: &E::State<'w>) {
        self.steps += 1;
        for player in &mut self.players {
            player.tell(state, &self.played, &self.drawn);
        }
        self.played.clear();
        self.drawn.clear();
    }
}

/// What an agent shows of one decision.
struct Reasons<A> {
    plan: Option<Vec<A>>,
    values: Vec<(A, Option<f64>)>,
}

impl<M: Model> Observer<M> for Reasons<M::Action> {
    fn chose(&mut self, plan: &[M::Action], _value: f64) {
        self.plan = Some(plan.to_vec());
    }

    fn weighed(&mut self, action: M::Action, value: f64) {
        self.values.push((action, Some(value)));
    }
}
