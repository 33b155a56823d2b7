//! What every game must do, as one line of a test.
//!
//! ```
//! use plyground::episode::conformance;
//!
//! conformance::check(&plyground::games::platformer::PlatformerGame::default(), &["d=12", "length=40"])?;
//! # Ok::<(), plyground::Error>(())
//! ```

use serde_json::Value;

use crate::episode::{ActionSpace, AnyEnvironment, AnyEpisode, AnySetup};
use crate::input::flags::assignments;
use crate::scene::{Canvas, Film, WIDE};
use crate::search::Horizon;
use crate::{Error, Game, Inputs, Metrics, Replay, Result, Trial};
use plyground_core::game::UPDATES_PER_DECISION;
use plyground_core::game::{guarded, prepare_given};
use plyground_core::input::tree::Table;

const SEED: u64 = 1;
const TRIALS: u32 = 6;

/// An interpreter is slow, so a game with a script gets this many times fewer trials and updates.
const SCRIPT_SAVING: u32 = 3;

/// The searches are compared in about this many states of an episode, ever deeper until one takes so many updates.
const SEARCHED_STATES: usize = 4;
const MAX_UPDATES: u64 = 700;
const MAX_DEPTH: u32 = 40;

/// Plays a few trials of `game` with these `KEY=VALUE` settings, and fails with the first fault.
///
/// Any game must give the same result in any order and when it is recorded, end its replays as
/// they were played, and draw every moment. A game of episodes must also play alike step by step,
/// in copies and snapshots and with numeric actions, keep the shape of its observations, stay over once it is,
/// and have its pruned search agree with the plain one. A turn-based game must hide nothing that it does not resample.
pub fn check(game: &impl Game, settings: &[&str]) -> Result<()> {
    check_given(game, &assignments(settings)?)
}

fn ensure(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::failure(fault)) }
}

/// As [`check`], with the settings as a table.
#[doc(hidden)]
pub fn check_given(game: &(impl Game + ?Sized), given: &Table) -> Result<()> {
    let (description, inputs) = (game.describe(), &mut Inputs::default());
    let prepared = prepare_given(game, given, inputs)?;
    let trials = if description.script.is_some() { TRIALS / SCRIPT_SAVING } else { TRIALS };
    let play = |trial: &mut Trial| guarded(|| game.play(&prepared, trial));
    let results =
        (0..trials).map(|number| play(&mut Trial::new(SEED, number))).collect::<Result<Vec<_>>>()?;
    let setup = match game.environment() {
        Some(own) if own.described().name() == description.name() => Some((own.setup(given, inputs)?, own)),
        Some(part) => check_given(&*part.game(), &Table::new()).map(|()| None)?,
        None => None,
    };
    for (number, metrics) in (0..trials).zip(&results).rev() {
        let check_trial = || {
            let mut trial = Trial::new(SEED, number).recorded();
            ensure(
                play(&mut trial)? == *metrics,
                "it ends otherwise when it is played again and recorded; take all chance from the trial's seed",
            )?;
            let replay = Replay::of_trial(&description, trial, metrics.clone())?;
            if let Some(difference) = description.first_difference(metrics, &game.replay(replay.recording())?)
            {
                return Err(Error::failure(format!("its replay ends otherwise: {difference}")));
            }
            if let Some(film) = game.film(replay.recording()) {
                check_film(film?.as_mut())?;
            }
            setup
                .as_ref()
                .map_or(Ok(()), |(setup, own)| check_episode(own.as_ref(), setup.as_ref(), number, metrics))
        };
        check_trial().map_err(|error| error.at(format!("{}: trial {number}", description.name())))?;
    }
    Ok(())
}

fn check_film(film: &mut dyn Film) -> Result<()> {
    let steps = film.steps();
    for step in (0..steps).step_by(steps / 20 + 1) {
        let pace = film.pace(step);
        ensure(pace.seconds > 0.0 && pace.seconds.is_finite(), "a step is shown for no time, or for ever")?;
        for position in [step as f64, step as f64 + 0.5, steps as f64] {
            let mut canvas = Canvas::new(WIDE);
            film.draw(position, None, &mut canvas);
            ensure(!canvas.shapes().is_empty(), "nothing is drawn")?;
        }
    }
    Ok(())
}

/// All that the seats can tell of an episode.
fn observations(episode: &dyn AnyEpisode, seats: usize) -> Vec<(Value, Vec<f32>, f64)> {
    let of = |seat| {
        let mut features = Vec::new();
        episode.features(seat, &mut features);
        (episode.observe(seat), features, episode.total_reward(seat))
    };
    (0..seats).map(of).collect()
}

fn as_numbers(space: &ActionSpace, action: &Value) -> Option<Vec<f64>> {
    match space {
        ActionSpace::Discrete(all) => Some(vec![all.iter().position(|known| known == action)? as f64]),
        ActionSpace::Continuous(fields) => {
            fields.iter().map(|(name, _)| action.get(name)?.as_f64()).collect()
        }
    }
}

fn check_episode(
    game: &dyn AnyEnvironment,
    setup: &dyn AnySetup,
    number: u32,
    expected: &Metrics,
) -> Result<()> {
    let mut trial = Trial::new(SEED, number).recorded();
    let (mut episode, mut agents) = (setup.start(&mut trial)?, setup.agents(&trial));
    let (seats, space, mut states) = (agents.len(), episode.action_space(), Vec::new());
    let shape: usize = episode.feature_shape().iter().product();
    while episode.ending().is_none() {
        let before = observations(episode.as_ref(), seats);
        for (_, features, reward) in &before {
            ensure(features.len() == shape, "the number of features changes, or does not fit their shape")?;
            ensure(
                features.iter().all(|feature| feature.is_finite()),
                "a feature is not a finite number; a state with text or enums needs `features` of its own",
            )?;
            ensure(reward.is_finite(), "a reward is not finite")?;
        }
        let actions = episode
            .to_move()
            .map(|seat| agents[seat].act(episode.as_ref(), None))
            .collect::<Result<Vec<_>>>()?;
        let numbers = actions.iter().map(|action| as_numbers(&space, action)).collect::<Option<Vec<_>>>();
        let numbers = numbers.ok_or_else(|| {
            Error::failure(
                "an action is not in the action space; a turn-based game lists them in `all_actions`",
            )
        })?;
        let mut copy = if episode.steps().is_power_of_two() {
            game.restore(&episode.snapshot()?)?
        } else {
            episode.duplicate()
        };
        copy.step_numbers(&numbers.concat())?;
        ensure(observations(episode.as_ref(), seats) == before, "a step of a copy changes the original")?;
        states.push(episode.imagine());
        episode.step(&actions)?;
        ensure(
            observations(episode.as_ref(), seats) == observations(copy.as_ref(), seats),
            "a copy plays on otherwise",
        )?;
    }
    let efforts: Vec<_> = agents.iter().map(|agent| agent.effort()).collect();
    let found = episode.metrics(&efforts);
    // Only a trial counts the decisions.
    let expected = expected.iter().filter(|&(name, _)| name != UPDATES_PER_DECISION);
    ensure(
        found.iter().eq(expected),
        "it ends otherwise step by step; `detach` or `attach` loses something",
    )?;
    ensure(episode.stays_over(), "a step after the end changes the state; `step` must then do nothing")?;
    let most = MAX_UPDATES / game.described().script.map_or(1, |_| SCRIPT_SAVING.into());
    for state in states.iter().rev().step_by(states.len() / SEARCHED_STATES + 1) {
        for branch_every in [1, 3] {
            let mut before = u64::MAX;
            for depth in 1..=MAX_DEPTH {
                let updates = state.compare_searches(Horizon::new(depth, branch_every)?)?;
                // With chance, the next depth can cost a hundred times as much.
                if updates > most
                    || (updates == before && branch_every == 1)
                    || updates * updates / before > 4 * most
                {
                    break;
                }
                before = updates.max(1);
            }
        }
    }
    Ok(())
}
