//! Finding out, by playing it, whether a game would let its agents see what their seats cannot.
//!
//! Two states that look alike to a seat, and then part under the same actions and outcomes, hide something. Such
//! pairs come from starts whose streams differ in one draw, from starts that coincide, and from two ways on
//! from one state.

use std::any::TypeId;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{LazyLock, Mutex, PoisonError};

use rand::RngExt;
use serde_json::Value;

use super::TurnBased;
use crate::error::{Error, Result};
use crate::model::{self, Chance, Rng, Seed, Turn};

/// Of one game's settings, so many are examined for fairness. A sweep may have a million.
const MAX_EXAMINED: usize = 64;

const PLAYOUTS: u64 = 4;
const PLAYOUT_STEPS: usize = 300;

/// Of each playout, so many first steps are forked.
const FORKED_STEPS: usize = 40;

const STARTS: u64 = 128;
const ALTERED_DRAWS: usize = 24;

/// So many look-alike pairs from each source are played on.
const PAIRS: usize = 24;

/// A sound `resample` fails to show itself in so many tries only if it has almost no effect.
const RESAMPLES: u64 = 200;

const STREAM: &str = "its state keeps a random stream, so a search that copies the state would foresee every draw. \
    Make each draw a chance step, with `turn`, `outcomes` and `resolve`";
const HIDDEN: &str = "two states that look alike to a seat then go different ways, so its agents would see what \
    `observe` leaves out. Implement `resample` for what is hidden, or make later draws chance steps. If nothing is \
    meant to be hidden, let the observation show it";

/// Whether the trials of `G` with these `params` draw on chance. Refuses a game that cannot be played fairly.
pub(super) fn examine<G: TurnBased>(params: &G::Params, checks_fairness: bool) -> Result<bool> {
    type Verdicts = HashMap<TypeId, HashMap<String, Result<bool>>>;
    static KNOWN: LazyLock<Mutex<Verdicts>> = LazyLock::new(Mutex::default);
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let (game, key) = (TypeId::of::<G>(), serde_json::to_string(params).unwrap_or_default());
    let (verdict, examined) =
        known().get(&game).map_or((None, 0), |verdicts| (verdicts.get(&key).cloned(), verdicts.len()));
    if let Some(verdict) = verdict.filter(|_| checks_fairness) {
        return verdict;
    }
    let (start, start_draws) = super::start::<G>(params, Seed::new(1))?;
    let is_thorough = checks_fairness && examined < MAX_EXAMINED;
    let probe = || {
        let playouts = Vec::from_iter((0..PLAYOUTS).map(|number| playout(&start, number)));
        if is_thorough {
            let unfair =
                |cause| Error::input(format!("`{}` cannot be played: {cause}", G::describe().name()));
            playouts.iter().flatten().try_for_each(check_state).map_err(unfair)?;
            let starts = if start_draws { start_pairs(params) } else { [Vec::new(), Vec::new()] };
            starts
                .iter()
                .chain([&forks(&playouts)])
                .try_for_each(|pairs| check_pairs(pairs))
                .map_err(unfair)?;
        }
        Ok(start_draws
            || playouts.iter().flatten().any(|state| model::is_chance(state) || model::hides(state)))
    };
    // A game that panics does so in a trial too, where that is reported.
    let verdict = catch_unwind(AssertUnwindSafe(probe)).unwrap_or(Ok(start_draws));
    if is_thorough {
        known().entry(game).or_default().insert(key, verdict.clone());
    }
    verdict
}

/// One step at random, by a seat or by chance.
fn stepped<G: TurnBased>(state: &G, rng: &mut Rng) -> G {
    let mut next = state.clone();
    if model::is_chance(state) {
        next.resolve(state.sample(rng));
    } else {
        let choices = Vec::from_iter(model::choices(state));
        next.step(choices[rng.random_range(0..choices.len())]);
    }
    next
}

/// The states that are not over.
fn playout<G: TurnBased>(start: &G, number: u64) -> Vec<G> {
    let mut rng = Seed::new(number).named("playout").rng();
    let next = |state: &G| (!state.is_over()).then(|| stepped(state, &mut rng));
    let states = std::iter::successors(Some(start.clone()), next);
    states.take(PLAYOUT_STEPS).filter(|state| !state.is_over()).collect()
}

/// What `seat` sees, but for any field that is called a seed or a generator. No player could read those.
fn look<G: TurnBased>(state: &G, seat: usize) -> Option<String> {
    fn blind(value: &mut Value) {
        if let Value::Object(table) = value {
            table.retain(|key, _| !key.split('_').any(|word| ["seed", "rng"].contains(&word)));
            table.values_mut().for_each(blind);
        }
    }
    // Only text can hold a 128-bit number.
    let Ok(mut seen) = serde_json::to_value(state.observe(seat)) else {
        return serde_json::to_string(&state.observe(seat)).ok();
    };
    blind(&mut seen);
    Some(seen.to_string())
}

fn check_state<G: TurnBased>(state: &G) -> std::result::Result<(), &'static str> {
    let ensure = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
    ensure((1..=G::SIDES as usize).contains(&state.seats()), "`seats` must be from 1 to `SIDES`")?;
    ensure(G::SIDES <= 2 || state.value_for(0).is_some(), "with over two seats it needs `value_for`")?;
    let Turn::Seat(seat) = state.turn() else {
        let total: f64 = state.outcomes().map(|(_, chance)| chance).sum();
        let is_listed = state.outcomes().next().is_some();
        return ensure(
            !is_listed || (total - 1.0).abs() < 1e-6,
            "the chances in `outcomes` must add up to 1",
        );
    };
    ensure(seat < state.seats(), "`turn` names a seat that there is not; they count from 0")?;
    match state.resample(seat, &mut Seed::new(1).rng()) {
        None => ensure(Rng::copies_in(|| drop(state.clone())) == 0, STREAM),
        Some(other) => ensure(
            look(&other, seat) == look(state, seat) && other.actions().eq(state.actions()),
            "`resample` must leave the seat's observation and its actions as they are",
        ),
    }
}

/// Two states that look alike to a seat.
type Pair<G> = (G, G, usize);

/// If they look alike to any seat but the `actor`, once chance has had its steps.
fn alike<G: TurnBased>(mut one: G, mut other: G, actor: Option<usize>) -> Option<Pair<G>> {
    for state in [&mut one, &mut other] {
        Chance::new(Seed::new(1), false).resolve(state).ok()?;
    }
    let mut seats = (0..one.seats()).filter(|&seat| Some(seat) != actor && !one.is_over());
    let seat = seats.find(|&seat| look(&one, seat).is_some_and(|seen| Some(seen) == look(&other, seat)))?;
    Some((one, other, seat))
}

fn start_pairs<G: TurnBased>(params: &G::Params) -> [Vec<Pair<G>>; 2] {
    let start = |mut rng: Rng| G::start(params, &mut rng).ok();
    let stream = |number: u64| Seed::new(number).named("start").rng();
    let altered = (0..PLAYOUTS).flat_map(|number| (0..ALTERED_DRAWS).map(move |draw| (number, draw)));
    let altered = altered.filter_map(|(number, draw)| {
        let (mut own, mut unused) = (stream(number).altering(draw), stream(number).altering(draw));
        let other = G::start(params, &mut own).ok()?;
        // A draw that the start does not take changes nothing.
        let is_taken = (0..=draw).all(|_| {
            let has_gone_further = own != unused;
            unused.random::<u64>();
            has_gone_further
        });
        alike(start(stream(number)).filter(|_| is_taken)?, other, None)
    });
    let mut seen = HashMap::<String, G>::new();
    let coinciding = (0..STARTS).filter_map(|number| {
        let state = start(stream(number))?;
        alike(seen.insert(look(&state, 0)?, state.clone())?, state, None)
    });
    [altered.take(PAIRS).collect(), coinciding.take(PAIRS).collect()]
}

fn forks<G: TurnBased>(playouts: &[Vec<G>]) -> Vec<Pair<G>> {
    let mut rng = Seed::new(1).named("forks").rng();
    let fork = |state: &G| {
        let (mut one, mut other) = (state.clone(), state.clone());
        let Turn::Seat(actor) = state.turn() else {
            let (first, second) = (state.sample(&mut rng), state.sample(&mut rng));
            one.resolve(first);
            other.resolve(Some(second).filter(|&second| second != first)?);
            return alike(one, other, None);
        };
        one.step(state.actions().next()?);
        other.step(state.actions().skip(1).last()?);
        alike(one, other, Some(actor))
    };
    let states = playouts.iter().flat_map(|states| states.iter().take(FORKED_STEPS));
    states.flat_map(|state| [state; 2]).filter_map(fork).take(PAIRS).collect()
}

/// Whether they go different ways for `seat`, under one run of random steps.
fn part<G: TurnBased>(one: &G, other: &G, seat: usize, run: u64) -> bool {
    let (mut one, mut other) = (one.clone(), other.clone());
    for step in 0..PLAYOUT_STEPS as u64 {
        if one.is_over() || other.is_over() {
            return !(one.is_over() && other.is_over() && one.return_for(seat) == other.return_for(seat));
        }
        let offers_the_same = match one.turn() {
            Turn::Chance => one.outcomes().eq(other.outcomes()),
            Turn::Seat(_) => one.actions().eq(other.actions()),
        };
        if one.turn() != other.turn() || !offers_the_same || look(&one, seat) != look(&other, seat) {
            return true;
        }
        [one, other] = [one, other].map(|state| stepped(&state, &mut Seed::new(run).nth(step).rng()));
    }
    false
}

fn check_pairs<G: TurnBased>(pairs: &[Pair<G>]) -> std::result::Result<(), &'static str> {
    let parting = pairs.iter().zip(0..).filter(|((one, other, seat), run)| part(one, other, *seat, *run));
    for ((one, other, seat), run) in parting.take(3) {
        if !model::hides(one) {
            return Err(HIDDEN);
        }
        let guesses =
            || (0..RESAMPLES).filter_map(|number| one.resample(*seat, &mut Seed::new(number).rng()));
        let keeps_secret_of = |rival: usize| {
            let secret = look(one, rival);
            secret != look(other, rival) && guesses().all(|guess| look(&guess, rival) == secret)
        };
        if !guesses().any(|guess| part(one, &guess, *seat, run)) || (0..one.seats()).any(keeps_secret_of) {
            return Err("`resample` keeps something that the seat cannot see; it must draw all of that anew");
        }
    }
    Ok(())
}
