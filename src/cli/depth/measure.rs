//! Times one agent's decisions in states from real play.

use std::time::{Duration, Instant};

use rand::seq::SliceRandom;
use rayon::ThreadPool;
use serde::Serialize;

use crate::episode::{AnyAgent, AnyEpisode, AnySetup};
use crate::sweep::Machine;
use crate::{Effort, Error, Result, Trial};

/// A slow setting takes no more states once it has had this long.
const TIME_FOR_STATES: Duration = Duration::from_millis(1000);

/// A quick setting is timed again and again, for this long a state and at most in all. Noise only ever adds time, so the least counts.
const TIME_FOR_REPEATS: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(600)];
const MIN_REPEATS: u32 = 3;

/// How the work is split over the threads.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Parallelism {
    OneDecision,
    /// Each thread makes decisions of its own.
    ManyAtOnce,
}

impl Parallelism {
    pub fn words(self) -> &'static str {
        match self {
            Self::OneDecision => "one decision",
            Self::ManyAtOnce => "many at once",
        }
    }
}

/// Means for one decision.
#[derive(Debug, Serialize)]
pub(super) struct Measurement {
    pub states: usize,
    pub updates: f64,
    /// On one thread.
    pub seconds: f64,
    /// The 99th percentile, with all threads available.
    pub seconds_p99: f64,
    /// The speed-up of all threads over one.
    pub speedup: f64,
    pub speedup_of: Parallelism,
    pub budget_hits: u64,
    /// The agent plans its whole route in its first decision, and the figures are of that.
    pub searches_once: bool,
    #[serde(skip)]
    each: Vec<f64>,
}

impl Measurement {
    /// Over the states that both were timed in.
    pub fn times_as_fast_as(&self, other: &Self) -> f64 {
        let shared = self.states.min(other.states);
        other.each[..shared].iter().sum::<f64>() / self.each[..shared].iter().sum::<f64>()
    }
}

pub(super) struct Bench {
    /// A state for the first seat to decide in, after the one of its decision before. They are
    /// shuffled, so that any first few are a fair sample.
    states: Vec<[Box<dyn AnyEpisode>; 2]>,
    trial: Trial,
    one_thread: ThreadPool,
}

#[derive(Default)]
struct Pass {
    each: Vec<f64>,
    effort: Effort,
    searches_once: bool,
}

impl Bench {
    /// Takes `count` states from so many `runs` of `players`.
    pub fn new(players: &dyn AnySetup, trial: Trial, runs: u32, count: usize) -> Result<Self> {
        let mut states = Vec::new();
        for number in 0..runs {
            let mut run = Trial::new(trial.origin().0, number);
            let (mut episode, mut agents, mut before) =
                (players.start(&mut run)?, players.agents(&run), None);
            while episode.ending().is_none() {
                if episode.to_move().contains(&0) {
                    states.push([
                        before.replace(episode.imagine()).unwrap_or_else(|| episode.imagine()),
                        episode.imagine(),
                    ]);
                }
                let actions = episode.to_move().map(|seat| agents[seat].act(episode.as_ref(), None));
                let actions = actions.collect::<Result<Vec<_>>>()?;
                episode.step(&actions)?;
            }
        }
        if states.is_empty() {
            return Err(Error::input("the game is over before the first seat has anything to decide"));
        }
        states.shuffle(&mut trial.seed().named("states").rng());
        states.truncate(count);
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(Error::failure)?;
        Ok(Self { states, trial, one_thread })
    }

    /// An agent that `fans_out` spreads one decision over the threads, and remembers nothing.
    pub fn measure(&self, setup: &dyn AnySetup, fans_out: bool) -> Result<Measurement> {
        let threads = rayon::current_num_threads();
        // Taking each state's minimum time hides that threads beyond the cores had to wait.
        let at_once = threads.min(Machine::this().cores);
        let started = Instant::now();
        let Pass { each: mut alone, effort, searches_once } =
            self.one_thread.install(|| self.pass(setup, fans_out, self.states.len(), TIME_FOR_STATES))?;
        let count = alone.len();
        let pass = || self.pass(setup, fans_out, count, Duration::MAX).map(|pass| pass.each);
        let mut busy = vec![vec![f64::INFINITY; count]; if fans_out { 1 } else { threads }];
        let time_for_repeats = (TIME_FOR_REPEATS[0] * count as u32).min(TIME_FOR_REPEATS[1]);
        for _ in (0..).take_while(|&round| round < MIN_REPEATS || started.elapsed() < time_for_repeats) {
            let passes = if fans_out { vec![rayon::scope(|_| pass())] } else { rayon::broadcast(|_| pass()) };
            for (least, each) in busy.iter_mut().zip(passes) {
                keep_minimum(least, each?);
            }
            keep_minimum(&mut alone, self.one_thread.install(pass)?);
        }
        let mean_of_threads =
            |state: usize| busy.iter().map(|each| each[state]).sum::<f64>() / busy.len() as f64;
        let together: Vec<f64> = (0..count).map(mean_of_threads).collect();
        let total = |each: &[f64]| each.iter().sum::<f64>();
        let mut sorted = if fans_out { together.clone() } else { alone.clone() };
        sorted.sort_by(f64::total_cmp);
        Ok(Measurement {
            states: count,
            updates: effort.updates as f64 / count as f64,
            seconds: total(&alone) / count as f64,
            seconds_p99: sorted[(count * 99).div_ceil(100) - 1],
            speedup: total(&alone) / total(&together) * if fans_out { 1.0 } else { at_once as f64 },
            speedup_of: if fans_out { Parallelism::OneDecision } else { Parallelism::ManyAtOnce },
            budget_hits: effort.budget_hits,
            searches_once,
            each: alone,
        })
    }

    fn pass(&self, setup: &dyn AnySetup, fans_out: bool, count: usize, limit: Duration) -> Result<Pass> {
        let (started, mut pass) = (Instant::now(), Pass::default());
        for [before, state] in &self.states[..count] {
            let mut agent = setup.agents(&self.trial).swap_remove(0);
            if !fans_out {
                // As in play, the agent comes with its last plan and buffers.
                agent.act(before.as_ref(), None)?;
            }
            let has_searched = agent.effort().updates > 0;
            let (mut seconds, mut effort) = time_decision(agent.as_mut(), state.as_ref())?;
            if has_searched && effort.updates == 0 {
                // It only follows the route that it has found, so its cost is that of a first decision.
                (seconds, effort) =
                    time_decision(setup.agents(&self.trial).swap_remove(0).as_mut(), state.as_ref())?;
                pass.searches_once = true;
            }
            pass.each.push(seconds);
            pass.effort += effort;
            if started.elapsed() > limit {
                break;
            }
        }
        Ok(pass)
    }
}

/// Returns the seconds and the work of this one decision.
fn time_decision(agent: &mut dyn AnyAgent, state: &dyn AnyEpisode) -> Result<(f64, Effort)> {
    let (earlier, started) = (agent.effort(), Instant::now());
    let seconds = agent.time_decision(state, &|| started.elapsed().as_secs_f64())?.max(1e-9);
    let mut effort = agent.effort();
    effort.updates -= earlier.updates;
    effort.budget_hits -= earlier.budget_hits;
    Ok((seconds, effort))
}

fn keep_minimum(least: &mut [f64], times: Vec<f64>) {
    for (least, time) in least.iter_mut().zip(times) {
        *least = least.min(time);
    }
}
