//! The searches on made-up games.

mod walk;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::astar::AStar;
use super::layers::Layers;
use super::mcts::Mcts;
use super::parallel::Parallel;
use super::steady::Steady;
use super::{
    DEFAULT_BUDGET, Decision, Horizon, Lookahead, MAX_DEPTH, Options, Reference, Settings, action_values,
    evaluate_action,
};
use crate::model::{self, Agent, Effort, Model, Searchable, Seed};
use walk::{Traits, Walk};

fn alone(seed: u64, has_hints: bool) -> Walk<1> {
    Walk::new(seed, Traits { seats: 1, has_hints, ..Traits::default() })
}

fn duel(seed: u64, has_hints: bool) -> Walk<3> {
    Walk::new(seed, Traits { seats: 2, has_hints, ..Traits::default() })
}

/// Any kind of game for several.
fn traits() -> impl Strategy<Value = Traits> {
    (0..4, any::<[bool; 2]>(), 0..4).prop_map(|(kind, [has_chance, has_hints], secrecy)| Traits {
        seats: if kind == 0 { 3 } else { 2 },
        has_own_values: kind < 2 && (kind == 0 || has_hints),
        has_chance,
        hides: secrecy == 0,
        has_hints,
    })
}

fn agrees_with_reference(state: &impl Searchable<Action = u64>, horizon: Horizon) {
    let (plain, mut lookahead) = (Reference::new(horizon).decide(state), Lookahead::new(horizon, u64::MAX));
    let parallel = Parallel::new(lookahead.clone()).decide(state);
    for fast in [lookahead.decide(state), parallel] {
        assert_eq!((fast.action, fast.value), (plain.action, plain.value));
    }
    let sign = if model::minimises(state) && state.value_for(0).is_none() { -1.0 } else { 1.0 };
    for (action, value) in action_values(state, horizon, u64::MAX) {
        if action == plain.action {
            assert_eq!(value, Some(sign * plain.value));
        } else if !super::expectimax::is_needed(state) {
            assert_eq!(value, Some(sign * evaluate_action(state, action, 0, horizon).value));
        }
    }
}

fn mcts(depth: u32, budget: u64, options: Options) -> Mcts<u64> {
    Mcts::new(Settings::new(depth, 1, budget).unwrap(), options, Seed::new(1), |one, other| one == other)
}

/// The same cases on every run. `PROPTEST_CASES` asks for more.
fn seeded() -> Config {
    let usual = Config::default();
    Config { cases: usual.cases.max(400), rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..usual }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn lookahead_agrees_with_reference_alone_and_against_an_opponent(seed: u64, has_hints: bool, depth in 1..11_u32, branch_every in 1..4_u32) {
        let horizon = Horizon::new(depth, branch_every).unwrap();
        agrees_with_reference(&alone(seed, has_hints), horizon);
        agrees_with_reference(&duel(seed, has_hints), horizon);
    }

    #[test]
    fn lookahead_agrees_with_reference_with_chance_secrets_and_three_seats(seed: u64, traits in traits(), depth in 1..5_u32, branch_every in 1..3_u32) {
        let horizon = Horizon::new(depth, branch_every).unwrap();
        agrees_with_reference(&Walk::<3>::new(seed, traits), horizon);
        agrees_with_reference(&Walk::<1>::new(seed, Traits { seats: 1, ..traits }), horizon);
    }

    #[test]
    fn the_breadth_first_search_agrees_with_reference(seed: u64, depth in 1..11_u32, branch_every in 1..4_u32) {
        let (state, horizon) = (alone(seed, true), Horizon::new(depth, branch_every).unwrap());
        let plain = Reference::new(horizon).decide(&state);
        let best = Layers::new(horizon, DEFAULT_BUDGET, Effort::default()).best_leaf(state).unwrap();
        prop_assert_eq!((best.first_action as u64, best.value), (plain.action, plain.value));
    }

    #[test]
    fn steady_never_expects_less_than_lookahead(seed: u64, has_hints: bool, depth in 1..9_u32, branch_every in 1..4_u32) {
        let mut lookahead = Lookahead::new(Horizon::new(depth, branch_every).unwrap(), DEFAULT_BUDGET);
        let (mut state, mut steady) = (alone(seed, has_hints), Steady(lookahead.clone()));
        for _ in 0..10 {
            let decision = steady.decide(&state, None);
            prop_assert!(decision.value >= lookahead.decide(&state).value);
            state.step(decision.action);
        }
    }

    /// The hints of a walk hold for one depth only, so it has none here.
    #[test]
    fn a_spent_budget_leaves_the_deepest_search_that_finished_or_better(seed: u64, traits in traits(), budget in 40..400_u64) {
        let traits = Traits { has_hints: false, ..traits };
        spends_well(&Walk::<3>::new(seed, traits), budget);
        spends_well(&Walk::<1>::new(seed, Traits { seats: 1, ..traits }), budget);
    }

    #[test]
    fn a_budget_is_kept_and_only_a_reported_one_changes_the_answer(seed: u64, has_hints: bool, budget in 1..200_u64) {
        let (state, horizon) = (alone(seed, has_hints), Horizon::new(7, 1).unwrap());
        let mut lookahead = Lookahead::new(horizon, budget);
        let decisions = [Parallel::new(lookahead.clone()).decide(&state), lookahead.decide(&state), lookahead.decide(&state)];
        let mut layers = Layers::new(horizon, budget, Effort::default());
        layers.best_leaf(state.clone());
        prop_assert!(layers.effort.updates <= budget);
        for Decision { value, effort, .. } in decisions {
            prop_assert!(effort.updates <= budget);
            prop_assert!(effort.budget_hits == 1 || value == Reference::new(horizon).decide(&state).value);
        }
        // With a bound it goes for the whole depth at once, and deepens from the decision after one that was cut short.
        prop_assert!(budget < 3 || decisions[2].effort.depths > 0);
    }

    #[test]
    fn mcts_keeps_its_budget_and_plays_legal_actions_in_a_whole_game(seed: u64, traits in traits(), budget in 1..300_u64, playout in prop::option::of(0..3_u32), trees in 1..3_u32) {
        let (mut state, mut rng) = (Walk::<3>::new(seed, traits), Seed::new(seed).rng());
        let mut search = mcts(MAX_DEPTH, budget, Options { playout, trees, ..Options::default() });
        let agent: &mut dyn Agent<Walk<3>> = &mut search;
        for decisions in 1..=12 {
            while model::is_chance(&state) {
                let outcome = state.sample(&mut rng);
                state.resolve(outcome);
                agent.chance_drawn(outcome);
            }
            let action = agent.act(&state);
            prop_assert!(model::choices(&state).any(|legal| legal == action));
            prop_assert!(agent.effort().updates <= decisions * budget);
            state.step(action);
            agent.action_played(action);
        }
    }
}

fn spends_well(state: &impl Searchable<Action = u64>, budget: u64) {
    let at = |depth| Horizon::new(depth as u32, 1).unwrap();
    let cut = Lookahead::new(at(9), budget).decide(state);
    let (depth, whole) = (cut.effort.depths, Lookahead::new(at(9), cut.effort.updates).decide(state));
    assert!(cut.effort.updates <= budget);
    assert_eq!(whole, cut, "the budget only says where the search stops");
    if depth == 0 {
        return;
    }
    let finished = Reference::new(at(depth)).decide(state).action;
    let is_better_at = |deeper| {
        let values = action_values(state, at(deeper), u64::MAX);
        values[cut.action as usize].1 >= values[finished as usize].1
    };
    assert!(cut.action == finished || (cut.effort.budget_hits == 1 && (depth + 1..=9).any(is_better_at)));
}

#[test]
fn mcts_finds_the_best_action_against_an_opponent_chance_and_two_others() {
    let kinds = [
        Traits { seats: 2, has_own_values: true, ..Traits::default() },
        Traits { seats: 3, has_own_values: true, has_chance: true, ..Traits::default() },
        Traits { seats: 2, ..Traits::default() },
    ];
    for (traits, playout) in kinds.into_iter().flat_map(|traits| [(traits, None), (traits, Some(0))]) {
        let (horizon, mut regret, mut at_random) = (Horizon::new(2, 1).unwrap(), 0.0, 0.0);
        for state in (0..200).map(|seed| Walk::<3>::new(seed, traits)) {
            let values =
                Vec::from_iter(action_values(&state, horizon, u64::MAX).iter().filter_map(|action| action.1));
            let Some(best) = values.iter().copied().reduce(f64::max) else { continue };
            regret +=
                best - values[mcts(2, 3000, Options { playout, ..Options::default() }).act(&state) as usize];
            at_random += best - values.iter().sum::<f64>() / values.len() as f64;
        }
        assert!(regret < 0.2 * at_random, "{traits:?}, {playout:?}: {regret} against {at_random}");
    }
}

#[test]
fn a_plan_survives_the_dropping_of_the_lines_that_it_has_beaten() {
    /// Each line is better than all before it.
    #[derive(Clone)]
    struct Counter(u64);

    impl Model for Counter {
        type Action = u64;

        fn step(&mut self, bit: u64) {
            self.0 = 2 * self.0 + bit;
        }

        fn is_over(&self) -> bool {
            false
        }
    }

    impl Searchable for Counter {
        fn actions(&self) -> impl Iterator<Item = u64> {
            0..2
        }

        fn value(&self) -> f64 {
            self.0 as f64
        }
    }

    let mut lookahead = Lookahead::new(Horizon::new(17, 1).unwrap(), DEFAULT_BUDGET);
    lookahead.decide(&Counter(0));
    assert_eq!(lookahead.plan.spell_out(&Counter(0), 17), [1; 17]);
}

#[test]
fn mcts_reports_a_budget_too_small_to_try_each_action() {
    let hits = |best_line, budget| {
        let mut agent = mcts(10, budget, Options { best_line: Some(best_line), ..Options::default() });
        agent.act(&Hill { place: 0, end: 1000 });
        Agent::<Hill>::effort(&agent).budget_hits
    };
    // Following the last plan takes 10 steps, and so does each playout.
    assert_eq!([9, 29, 30].map(|budget| hits(true, budget)), [1, 1, 0]);
    // The first playout only shows that the rewards need another scale.
    assert_eq!([9, 29, 30].map(|budget| hits(false, budget)), [1, 1, 0]);
}

/// Steps of one or two along a line, which is worth most at 7 and has no goal.
#[derive(Debug, Clone)]
struct Hill {
    place: u64,
    end: u64,
}

impl Model for Hill {
    type Action = u64;

    fn step(&mut self, stride: u64) {
        self.place += stride;
    }

    fn is_over(&self) -> bool {
        self.place >= self.end
    }
}

impl Searchable for Hill {
    fn actions(&self) -> impl Iterator<Item = u64> {
        1..=2
    }

    fn default_action(&self) -> u64 {
        2
    }

    fn value(&self) -> f64 {
        -(self.place.abs_diff(7) as f64)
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
    agent.act(&Hill { place: 0, end: u64::MAX });
    let effort = Agent::<Hill>::effort(&agent);
    assert_eq!((effort.budget_hits, effort.no_paths), (1, 0));
    // Each new state takes from 2 to 10 steps, and from 28 to about 100 bytes.
    assert!((20_000..360_000).contains(&effort.updates), "{effort:?}");
}
