//! Times one agent's decisions in states from real play.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rand::seq::SliceRandom;
use rayon::ThreadPool;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::Trial;
use crate::games::platformer::{Platformer, Setup, World};
use crate::model::{Agent, Effort};

/// A slow setting takes no more states once it has had this long.
const TIME_FOR_STATES: Duration = Duration::from_millis(1000);

/// A quick setting is timed again and again for this long. Noise only ever adds time, so the least counts.
const TIME_FOR_REPEATS: Duration = Duration::from_millis(600);
const LEAST_REPEATS: u32 = 3;

/// Means for one decision.
#[derive(Debug, Serialize)]
pub(super) struct Measured {
    pub states: usize,
    pub updates: f64,
    /// On one thread.
    pub seconds: f64,
    /// What 99% of decisions stay within, with all threads on hand.
    pub seconds_p99: f64,
    /// Of all threads over one.
    pub speedup: f64,
    pub budget_hits: u64,
    /// The agent plans its whole route in its first decision, and the figures are of that.
    pub searches_once: bool,
    #[serde(skip)]
    each: Vec<f64>,
}

impl Measured {
    /// Over the states that both were timed in.
    pub fn times_as_fast_as(&self, other: &Self) -> f64 {
        let shared = self.states.min(other.states);
        other.each[..shared].iter().sum::<f64>() / self.each[..shared].iter().sum::<f64>()
    }
}

pub(super) struct Bench<'w> {
    /// A frame to decide in and the frame before it, shuffled so that any first few are a fair sample.
    states: Vec<[Platformer<'w>; 2]>,
    trial: &'w Trial,
    one_thread: ThreadPool,
}

#[derive(Default)]
struct Pass {
    each: Vec<f64>,
    effort: Effort,
    searches_once: bool,
}

impl<'w> Bench<'w> {
    pub fn new(player: &Setup, worlds: &'w [World], trial: &'w Trial, count: usize) -> Result<Self> {
        let mut states = Vec::new();
        for world in worlds {
            let (mut episode, mut agent) = (player.episode(world), player.agent(trial));
            let mut before = episode.state().clone();
            while episode.outcome().is_none() {
                states
                    .push([std::mem::replace(&mut before, episode.state().clone()), episode.state().clone()]);
                episode.step(agent.act(episode.state()));
            }
        }
        states.shuffle(&mut trial.seed().named("states").rng());
        states.truncate(count);
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(Error::failure)?;
        Ok(Self { states, trial, one_thread })
    }

    /// An agent that `fans_out` spreads one decision over the threads, and remembers nothing.
    pub fn measure(&self, setup: &Setup, fans_out: bool) -> Measured {
        let threads = rayon::current_num_threads();
        let started = Instant::now();
        let Pass { each: mut alone, effort, searches_once } =
            self.one_thread.install(|| self.pass(setup, fans_out, self.states.len(), TIME_FOR_STATES));
        let count = alone.len();
        let pass = || self.pass(setup, fans_out, count, Duration::MAX).each;
        let mut busy = vec![vec![f64::INFINITY; count]; if fans_out { 1 } else { threads }];
        for _ in (0..).take_while(|&round| round < LEAST_REPEATS || started.elapsed() < TIME_FOR_REPEATS) {
            let passes = if fans_out { vec![rayon::scope(|_| pass())] } else { rayon::broadcast(|_| pass()) };
            for (least, each) in busy.iter_mut().zip(passes) {
                keep_least(least, each);
            }
            keep_least(&mut alone, self.one_thread.install(pass));
        }
        let mean_of_threads =
            |state: usize| busy.iter().map(|each| each[state]).sum::<f64>() / busy.len() as f64;
        let together: Vec<f64> = (0..count).map(mean_of_threads).collect();
        let total = |each: &[f64]| each.iter().sum::<f64>();
        let mut sorted = if fans_out { together.clone() } else { alone.clone() };
        sorted.sort_by(f64::total_cmp);
        Measured {
            states: count,
            updates: effort.updates as f64 / count as f64,
            seconds: total(&alone) / count as f64,
            seconds_p99: sorted[(count * 99).div_ceil(100) - 1],
            speedup: total(&alone) / total(&together) * if fans_out { 1.0 } else { threads as f64 },
            budget_hits: effort.budget_hits,
            searches_once,
            each: alone,
        }
    }

    fn pass(&self, setup: &Setup, fans_out: bool, count: usize, limit: Duration) -> Pass {
        let (started, mut pass) = (Instant::now(), Pass::default());
        for [before, state] in &self.states[..count] {
            let mut agent = setup.agent(self.trial);
            if !fans_out {
                // As in play, the agent comes with last frame's plan and buffers.
                agent.act(before);
            }
            let has_searched = agent.effort().updates > 0;
            let (mut seconds, mut effort) = time_decision(agent.as_mut(), state);
            if has_searched && effort.updates == 0 {
                // It only follows the route that it has found, so its cost is that of a first decision.
                (seconds, effort) = time_decision(setup.agent(self.trial).as_mut(), state);
                pass.searches_once = true;
            }
            pass.each.push(seconds);
            pass.effort += effort;
            if started.elapsed() > limit {
                break;
            }
        }
        pass
    }
}

/// Returns the seconds and the work of this one decision.
fn time_decision<'w>(
    agent: &mut (impl Agent<Platformer<'w>> + ?Sized),
    state: &Platformer<'w>,
) -> (f64, Effort) {
    let (earlier, clock) = (agent.effort(), Instant::now());
    black_box(agent.act(black_box(state)));
    let (seconds, now) = (clock.elapsed().as_secs_f64().max(1e-9), agent.effort());
    let (updates, budget_hits) = (now.updates - earlier.updates, now.budget_hits - earlier.budget_hits);
    (seconds, Effort { updates, budget_hits, ..Effort::default() })
}

fn keep_least(least: &mut [f64], times: Vec<f64>) {
    for (least, time) in least.iter_mut().zip(times) {
        *least = least.min(time);
    }
}
