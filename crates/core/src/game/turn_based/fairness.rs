//! Finding out, by playing it, whether a game would let its agents see what their seats cannot.
//!
//! Two states that look alike to a seat, and then part under the same actions and outcomes, hide something. Such
//! pairs come from starts whose streams differ in one draw, from starts that coincide, and from two ways on
//! from one state.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use rand::RngExt;
use serde_json::Value;

use super::TurnBased;
use super::leaks::leaks;
use super::probing::{Pair, look, stepped};
use crate::error::{Error, Result};
use crate::model::{self, Chance, Rng, Seed, Turn};
use crate::sync::lock;

/// Of one game's settings, so many are examined for fairness. A sweep may have a million.
const MAX_EXAMINED: usize = 16;

const PLAYOUTS: u64 = 4;
const PLAYOUT_STEPS: usize = 300;

/// Of each playout, so many first steps are forked.
const FORKED_STEPS: usize = 40;

const STARTS: u64 = 128;
const ALTERED_DRAWS: usize = 24;

/// So many look-alike pairs from each source are played on.
const PAIRS: usize = 24;

/// A sound `resample` leaves a rival's observation as it is in so many tries only if that is no secret.
const RESAMPLES: u64 = 200;

const LEAK: &str = "`resample` keeps something that its seat cannot see, such as a rival's cards, the order of the deck, \
    a total worked out from them, or a random stream; it must draw all of that anew. If it is no secret, let `observe` show it";
const STREAM: &str = "its state keeps a random stream, so a search that copies the state would foresee every draw. \
    Make each draw a chance step, with `turn`, `outcomes` and `resolve`";
const HIDDEN: &str = "two states that look alike to a seat then go different ways, so its agents would see what \
    `observe` leaves out. Implement `resample` for what is hidden, or make later draws chance steps. If nothing is \
    meant to be hidden, let the observation show it";

/// What has been found of one game's settings.
#[derive(Default)]
pub(super) struct Verdicts(Mutex<HashMap<String, Result<bool>>>);

impl Verdicts {
    /// What `examine` says of the settings `key`. It is told whether to be thorough.
    pub fn of(&self, key: String, examine: impl FnOnce(bool) -> Result<bool>) -> Result<bool> {
        let known = || lock(&self.0);
        if let Some(verdict) = known().get(&key) {
            return verdict.clone();
        }
        let is_thorough = known().len() < MAX_EXAMINED;
        let verdict = examine(is_thorough);
        known().extend(is_thorough.then(|| (key, verdict.clone())));
        verdict
    }
}

/// Whether the trials of `G` with these `params` draw on chance. If it `is_thorough`, it refuses a game that cannot
/// be played fairly.
pub(super) fn examine<G: TurnBased>(params: &G::Params, is_thorough: bool) -> Result<bool> {
    let (start, start_draws) = super::start::<G>(params, Seed::new(1))?;
    let probe = || {
        let playouts = Vec::from_iter((0..PLAYOUTS).map(|number| playout(&start, number)));
        if is_thorough {
            playouts.iter().flatten().try_for_each(check_state).map_err(Error::input)?;
            let starts = if start_draws { start_pairs(params) } else { [Vec::new(), Vec::new()] };
            let [by_chance, by_choice] = [true, false].map(|is_chance| forks(&playouts, is_chance));
            let pairs = Vec::from_iter(starts.into_iter().flatten().chain(by_chance));
            check_pairs(&pairs, &by_choice).map_err(Error::input)?;
        }
        Ok(start_draws || playouts.iter().flatten().any(|state| model::is_chance(state) || state.hides()))
    };
    // A game that panics does so in a trial too, where that is reported.
    catch_unwind(AssertUnwindSafe(probe)).unwrap_or(Ok(start_draws))
}

/// The states of a random game, from `start` to its end.
fn random_game<G: TurnBased>(start: &G, seed: Seed) -> impl Iterator<Item = G> {
    let mut rng = seed.rng();
    let next = move |state: &G| (!state.is_over()).then(|| stepped(state, &mut rng));
    std::iter::successors(Some(start.clone()), next)
}

/// The states that are not over.
fn playout<G: TurnBased>(start: &G, number: u64) -> Vec<G> {
    let states = random_game(start, Seed::new(number).named("playout"));
    states.take(PLAYOUT_STEPS).filter(|state| !state.is_over()).collect()
}

fn check_state<G: TurnBased>(state: &G) -> std::result::Result<(), &'static str> {
    let ensure = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
    ensure(state.seats() <= 2 || state.value_for(0).is_some(), "with over two seats it needs `value_for`")?;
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
            "`resample` must leave the seat's observation and its actions as they are, so `observe` must leave out what it draws",
        ),
    }
}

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
        // A draw that the start does not take changes nothing, unless the state keeps the stream.
        let is_taken = Rng::copies_in(|| drop(other.clone())) > 0
            || (0..=draw).all(|_| {
                let has_gone_further = own != unused;
                unused.random::<u64>();
                has_gone_further
            });
        alike(start(stream(number)).filter(|_| is_taken)?, other, None)
    });
    let mut seen = HashMap::<Value, G>::new();
    let coinciding = (0..STARTS).filter_map(|number| {
        let state = start(stream(number))?;
        alike(seen.insert(look(&state, 0)?, state.clone())?, state, None)
    });
    [altered.take(PAIRS).collect(), coinciding.take(PAIRS).collect()]
}

/// Two ways on from a chance step, or else from a decision.
fn forks<G: TurnBased>(playouts: &[Vec<G>], is_chance: bool) -> Vec<Pair<G>> {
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
    states
        .filter(|&state| model::is_chance(state) == is_chance)
        .flat_map(|state| [state; 2])
        .filter_map(fork)
        .take(PAIRS)
        .collect()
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

/// The states of a pair `by_choice` may differ in a public action, which `resample` is right to allow for.
fn check_pairs<G: TurnBased>(
    pairs: &[Pair<G>],
    by_choice: &[Pair<G>],
) -> std::result::Result<(), &'static str> {
    let is_open = |(pair, _): &(&Pair<G>, u64)| !pair.0.hides();
    if pairs
        .iter()
        .chain(by_choice)
        .zip(0..)
        .filter(is_open)
        .any(|((one, other, seat), run)| part(one, other, *seat, run))
    {
        return Err(HIDDEN);
    }
    let keeps_choice = |(one, other, seat): &Pair<G>| {
        (0..one.seats()).any(|rival| {
            let mut guesses = (0..RESAMPLES).map(|number| one.resample(*seat, &mut Seed::new(number).rng()));
            let secret = look(one, rival);
            secret != look(other, rival)
                && guesses.all(|guess| guess.is_some_and(|guess| look(&guess, rival) == secret))
        })
    };
    let mut hiding = pairs.iter().zip(0..).filter(|pair| !is_open(pair));
    if hiding.any(|(pair, run)| leaks(pair, run)) || by_choice.iter().any(keeps_choice) {
        Err(LEAK)
    } else {
        Ok(())
    }
}

/// The lowest return that any seat gets in some random games from `start`.
pub(super) fn lowest_return<G: TurnBased>(start: &G) -> f64 {
    const GAMES: u64 = 200;
    let lowest = |number| {
        let end = random_game(start, Seed::new(number)).take(10 * PLAYOUT_STEPS).last()?;
        (0..end.seats()).map(|seat| end.return_for(seat)).reduce(f64::min)
    };
    (0..GAMES).filter_map(lowest).fold(-1.0, f64::min)
}
