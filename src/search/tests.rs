//! The searches on made-up trees, for one side and for two.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;

use super::steady::Steady;
use super::{DEFAULT_BUDGET, Horizon, Lookahead, Reference, action_values, evaluate_action};
use crate::model::{Agent, Model, Searchable, Seed};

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

    fn merge_key(&self) -> Option<u128> {
        Some(self.node.into())
    }
}

fn agrees_with_reference(state: &impl Searchable<Action = u32>, horizon: Horizon) {
    let (plain, fast) =
        (Reference::new(horizon).decide(state), Lookahead::new(horizon, DEFAULT_BUDGET).decide(state));
    assert_eq!((fast.action, fast.value), (plain.action, plain.value));
    assert!(fast.effort.updates <= plain.effort.updates);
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
    fn a_budget_is_kept_and_only_a_reported_one_changes_the_answer(seed: u64, budget in 1..200_u64) {
        let (state, horizon) = (Walk::<1>::new(seed), Horizon::new(7, 1).unwrap());
        let mut agent = Lookahead::new(horizon, budget);
        let value = agent.decide(&state).value;
        let effort = Agent::<Walk<1>>::effort(&agent);
        prop_assert!(effort.updates <= budget);
        prop_assert!(effort.budget_hits == 1 || value == Reference::new(horizon).decide(&state).value);
    }
}
