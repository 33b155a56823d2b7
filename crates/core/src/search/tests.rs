//! The searches on made-up trees, for one side and for two.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;

use super::astar::AStar;
use super::layers::Layers;
use super::mcts::Mcts;
use super::parallel::Parallel;
use super::steady::Steady;
use super::{DEFAULT_BUDGET, Decision, Horizon, Lookahead, Reference, action_values, evaluate_action};
use crate::model::{Agent, Effort, Model, Searchable, Seed};

/// A walk through a small random graph, so that lines meet again and values often tie.
#[derive(Debug, Clone)]
struct Walk<const SIDES: u32> {
    graph: Seed,
    node: u32,
    earned: i32,
    turn: u32,
}

const MOST_EARNED_A_STEP: i32 = 2;

impl<const SIDES: u32> Walk<SIDES> {
    fn new(seed: u64) -> Self {
        Self { graph: Seed::new(seed), node: 1, earned: 0, turn: 0 }
    }
}

impl<const SIDES: u32> Model for Walk<SIDES> {
    type Action = u32;

    fn step(&mut self, action: u32) {
        if !self.is_over() {
            let mut edge = self.graph.nth(self.node.into()).nth(action.into()).rng();
            self.node = edge.random_range(0..12);
            self.earned += edge.random_range(-2..=MOST_EARNED_A_STEP);
            self.turn += 1;
        }
    }

    fn is_over(&self) -> bool {
        self.node == 0
    }
}

impl<const SIDES: u32> Searchable for Walk<SIDES> {
    const SIDES: u32 = SIDES;

    fn actions(&self) -> impl Iterator<Item = u32> {
        0..2 + self.node % 2
    }

    fn default_action(&self) -> u32 {
        0
    }

    fn value(&self) -> f64 {
        self.earned.into()
    }

    fn minimises(&self) -> bool {
        self.turn % SIDES == 1
    }

    fn upper_bound(&self, steps: u32) -> f64 {
        (self.earned + MOST_EARNED_A_STEP * steps as i32).into()
    }

    fn aspiration_window(&self, _steps: u32) -> Option<f64> {
        self.graph.rng().random_bool(0.7).then_some(0.5)
    }

    fn is_dominated(&self, action: u32, _steps: u32) -> bool {
        let [mut first, mut this] = [self.clone(), self.clone()];
        first.step(0);
        this.step(action);
        let gain = if self.minimises() { first.earned - this.earned } else { this.earned - first.earned };
        action > 0 && this.node == first.node && gain <= 0
    }

    fn merge_key(&self) -> Option<u128> {
        Some(self.node.into())
    }
}

fn agrees_with_reference(state: &impl Searchable<Action = u32>, horizon: Horizon) {
    let (plain, fast) =
        (Reference::new(horizon).decide(state), Lookahead::new(horizon, DEFAULT_BUDGET).decide(state));
    assert_eq!((fast.action, fast.value), (plain.action, plain.value));
    let parallel = Parallel::new(horizon, DEFAULT_BUDGET).decide(state);
    assert_eq!((parallel.action, parallel.value), (plain.action, plain.value));
    for (action, value) in action_values(state, horizon, DEFAULT_BUDGET) {
        assert_eq!(value, Some(evaluate_action(state, action, 0, horizon).value));
    }
}

/// The same cases on every run. `PROPTEST_CASES` asks for more.
fn seeded() -> Config {
    let usual = Config::default();
    Config { cases: usual.cases.max(400), rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..usual }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn lookahead_agrees_with_reference_alone_and_against_an_opponent(seed: u64, depth in 1..9_u32, branch_every in 1..4_u32) {
        let horizon = Horizon::new(depth, branch_every).unwrap();
        agrees_with_reference(&Walk::<1>::new(seed), horizon);
        agrees_with_reference(&Walk::<2>::new(seed), horizon);
    }

    #[test]
    fn the_breadth_first_search_agrees_with_reference(seed: u64, depth in 1..11_u32, branch_every in 1..4_u32) {
        let (state, horizon) = (Walk::<1>::new(seed), Horizon::new(depth, branch_every).unwrap());
        let plain = Reference::new(horizon).decide(&state);
        let best = Layers::new(horizon, DEFAULT_BUDGET, Effort::default()).best_leaf(state).unwrap();
        prop_assert_eq!((best.first_action as u32, best.value), (plain.action, plain.value));
    }

    #[test]
    fn steady_never_expects_less_than_lookahead(seed: u64, depth in 1..9_u32, branch_every in 1..4_u32) {
        let horizon = Horizon::new(depth, branch_every).unwrap();
        let (mut state, mut steady) = (Walk::<1>::new(seed), Steady::new(horizon, DEFAULT_BUDGET));
        for _ in 0..10 {
            let decision = steady.decide(&state, &mut ());
            prop_assert!(decision.value >= Lookahead::new(horizon, DEFAULT_BUDGET).decide(&state).value);
            state.step(decision.action);
        }
    }

    #[test]
    fn against_an_opponent_a_spent_budget_keeps_only_what_was_searched_whole(seed: u64, budget in 1..120_u64) {
        let (state, horizon) = (Walk::<2>::new(seed), Horizon::new(5, 1).unwrap());
        let decision = Lookahead::new(horizon, budget).decide(&state);
        let exact = |action| evaluate_action(&state, action, 0, horizon).value;
        prop_assert!(decision.effort.updates <= budget);
        if decision.effort.budget_hits == 0 {
            prop_assert_eq!(decision.value, Reference::new(horizon).decide(&state).value);
        } else if (decision.action, decision.value) != (state.default_action(), state.value()) {
            // A reply that was missed would make the value too high.
            prop_assert_eq!(decision.value, exact(decision.action));
            prop_assert!((0..decision.action).all(|earlier| exact(earlier) < decision.value));
        }
    }

    #[test]
    fn a_budget_is_kept_and_only_a_reported_one_changes_the_answer(seed: u64, budget in 1..200_u64) {
        let (state, horizon) = (Walk::<1>::new(seed), Horizon::new(7, 1).unwrap());
        let decisions = [
            Lookahead::new(horizon, budget).decide(&state),
            Parallel::new(horizon, budget).decide(&state),
        ];
        let mut layers = Layers::new(horizon, budget, Effort::default());
        layers.best_leaf(state.clone());
        prop_assert!(layers.effort.updates <= budget);
        for Decision { value, effort, .. } in decisions {
            prop_assert!(effort.updates <= budget);
            prop_assert!(effort.budget_hits == 1 || value == Reference::new(horizon).decide(&state).value);
        }
    }
}

#[test]
fn mcts_against_an_opponent_expects_the_best_reply() {
    let (horizon, mut traps, mut exact) = (Horizon::new(2, 1).unwrap(), 0, 0);
    for seed in 0..300 {
        let (duel, alone) = (Walk::<2>::new(seed), Walk::<1>::new(seed));
        let best = Reference::new(horizon).decide(&duel).value;
        let is_best = |action| evaluate_action(&duel, action, 0, horizon).value == best;
        // Only where hoping for a kind reply would go wrong.
        if !is_best(Reference::new(horizon).decide(&alone).action) {
            traps += 1;
            exact += u32::from(is_best(Mcts::new(horizon, 20_000, Seed::new(1)).act(&duel)));
        }
    }
    assert!(traps >= 30, "{traps}");
    assert!(exact * 100 >= traps * 95, "{exact} of {traps}");
}

#[test]
fn mcts_reports_a_budget_too_small_to_try_each_action() {
    let hits = |budget| {
        let mut agent = Mcts::new(Horizon::new(10, 1).unwrap(), budget, Seed::new(1));
        agent.act(&Hill { place: 0, end: 1000 });
        Agent::<Hill>::effort(&agent).budget_hits
    };
    // Following the last plan takes 10 steps, and so does each playout.
    assert_eq!([9, 29, 30].map(hits), [1, 1, 0]);
}

/// Steps of one or two along a line, which is worth most at 7 and has no goal.
#[derive(Debug, Clone)]
struct Hill {
    place: u32,
    end: u32,
}

impl Model for Hill {
    type Action = u32;

    fn step(&mut self, stride: u32) {
        self.place += stride;
    }

    fn is_over(&self) -> bool {
        self.place >= self.end
    }
}

impl Searchable for Hill {
    fn actions(&self) -> impl Iterator<Item = u32> {
        1..=2
    }

    fn default_action(&self) -> u32 {
        2
    }

    fn value(&self) -> f64 {
        -f64::from(self.place.abs_diff(7))
    }

    fn merge_key(&self) -> Option<u128> {
        Some(self.place.into())
    }
}

#[test]
fn astar_with_no_goal_makes_for_the_highest_value() {
    let (mut state, mut agent, mut places) = (Hill { place: 0, end: 20 }, AStar::new(1000), Vec::new());
    while !state.is_over() {
        state.step(agent.act(&state));
        places.push(state.place);
    }
    // Its route ends at the top, and the default action goes on from there.
    assert_eq!(places[..6], [2, 4, 6, 7, 9, 11]);
    assert_eq!(Agent::<Hill>::effort(&agent).budget_hits, 0);
}

#[test]
fn astar_stops_at_its_cap_on_memory_and_says_that_the_budget_is_spent() {
    let mut agent = AStar::new(1_000_000_000).capped_at(1e6);
    agent.act(&Hill { place: 0, end: u32::MAX });
    let effort = Agent::<Hill>::effort(&agent);
    assert_eq!((effort.budget_hits, effort.no_paths), (1, 0));
    // Each new state takes from 2 to 10 steps, and from 28 to about 100 bytes.
    assert!((20_000..360_000).contains(&effort.updates), "{effort:?}");
}
