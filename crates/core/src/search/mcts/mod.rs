//! Monte Carlo tree search.
//!
//! `uct` grows a `tree` by simulations, with `rewards` for their ends. `best_line` is the variant for a game in real time.

mod best_line;
mod rewards;
mod selection;
mod tree;
mod uct;

use super::{Horizon, Options, Settings, Watcher, fan_out};
use crate::model::{self, Agent, Effort, Observer, Searchable, Seed};
use best_line::BestLine;
use uct::Uct;

/// For rewards from 0 to 1.
const EXPLORATION: f64 = 0.7;

/// Beyond this many in all its trees, a search adds no node, and playouts go on from the leaves.
const MAX_NODES: usize = 1 << 20;

/// What one tree is told.
#[derive(Debug, Clone, Copy)]
struct Config<A> {
    horizon: Horizon,
    budget: u64,
    simulations: u64,
    max_nodes: usize,
    options: Options,
    are_equal: fn(A, A) -> bool,
}

/// Independent trees that share the budget, and decide together.
#[derive(Debug, Clone)]
pub(crate) struct Mcts<A> {
    trees: Vec<Uct<A>>,
    planners: Vec<BestLine<A>>,
    keeps_best_line: Option<bool>,
    effort: Effort,
}

/// What the trees have found of one action at the root.
#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    visits: u64,
    rewards: f64,
    proof: Option<f64>,
}

impl<A: Copy> Mcts<A> {
    pub fn new(settings: Settings, options: Options, seed: Seed, are_equal: fn(A, A) -> bool) -> Self {
        let count = u64::from(options.trees);
        let parts = (0..count).map(|tree| {
            let share = |whole: u64| whole / count + u64::from(tree < whole % count);
            let config = Config {
                horizon: settings.horizon,
                budget: share(settings.budget),
                simulations: share(options.simulations.unwrap_or(u64::MAX)),
                max_nodes: MAX_NODES / count as usize,
                options,
                are_equal,
            };
            let seed = if tree == 0 { seed } else { seed.nth(tree) };
            (Uct::new(config, seed), BestLine::new(config, seed))
        });
        let (trees, planners) = parts.unzip();
        Self { trees, planners, keeps_best_line: options.best_line, effort: Effort::default() }
    }
}

/// Runs `grow` on each of `trees`. Several run on rayon's threads, where no observer can watch.
fn grow_all<T: Send, M: Searchable>(
    trees: &mut [T],
    state: &M,
    observer: &mut Watcher<M>,
    grow: impl Fn(&mut T, &M, &mut Watcher<M>) -> Effort + Sync,
) -> Effort {
    if let [only] = trees {
        return grow(only, state, observer);
    }
    // A model is `Send` but need not be `Sync`, so each tree gets a copy of its own.
    let mut jobs = Vec::from_iter(trees.iter_mut().map(|tree| (tree, state.clone(), Effort::default())));
    let grow = &grow;
    fan_out(jobs.iter_mut().map(|(tree, state, effort)| move || *effort = grow(tree, state, &mut None)));
    jobs.into_iter().fold(Effort::default(), |mut sum, (_, _, effort)| {
        sum += effort;
        Effort { budget_hits: sum.budget_hits.min(1), ..sum }
    })
}

impl<A: Copy + Send> Mcts<A> {
    fn decide<M: Searchable<Action = A>>(&mut self, state: &M, mut observer: Watcher<M>) -> A {
        if self.keeps_best_line.unwrap_or(M::IS_REAL_TIME) {
            self.effort +=
                grow_all(
                    &mut self.planners,
                    state,
                    &mut observer,
                    |planner, state, observer| match observer {
                        Some(observer) => planner.replan(state, *observer),
                        None => planner.replan(state, &mut ()),
                    },
                );
            return BestLine::agree(&mut self.planners, state, observer);
        }
        let actions = Vec::from_iter(model::choices(state));
        let mut tallies = vec![Tally::default(); actions.len()];
        let is_open = actions.len() > 1 && !state.is_over();
        if is_open {
            self.effort += grow_all(&mut self.trees, state, &mut observer, Uct::grow);
            self.trees.iter().for_each(|tree| tree.add_to(&mut tallies));
        }
        let is_solved = is_open && self.trees.iter().any(Uct::is_solved);
        let is_opposed = rewards::is_opposed(state);
        let mean = |tally: &Tally| tally.proof.unwrap_or(tally.rewards / tally.visits.max(1) as f64);
        let merit = |tally: &Tally| {
            let proved = match tally.proof {
                proof if is_solved => proof.unwrap_or(f64::NEG_INFINITY),
                Some(proof) if is_opposed && proof <= -1.0 => proof,
                _ => 0.0,
            };
            (proved, tally.visits, mean(tally))
        };
        let best = (1..tallies.len())
            .fold(0, |best, next| if merit(&tallies[next]) > merit(&tallies[best]) { next } else { best });
        if let Some(observer) = observer {
            for (&action, tally) in actions.iter().zip(&tallies).filter(|(_, tally)| tally.visits > 0) {
                observer.weighed(action, mean(tally));
            }
            observer.chose(&self.trees[0].principal_variation(best, actions[best]), mean(&tallies[best]));
        }
        actions[best]
    }
}

impl<M: Searchable> Agent<M> for Mcts<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        self.decide(state, None)
    }

    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        self.decide(state, Some(observer))
    }

    fn action_played(&mut self, action: M::Action) {
        self.trees.iter_mut().for_each(|tree| tree.follow_action(action));
    }

    fn chance_drawn(&mut self, outcome: u64) {
        self.trees.iter_mut().for_each(|tree| tree.follow_outcome(outcome));
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
