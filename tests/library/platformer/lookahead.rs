//! The fast search against the plain one.

use plyground::games::platformer::{Action, Generator, Level, Physics, Platformer, Weights, World};
use plyground::search::{Horizon, Kind, Lookahead, Reference, Settings};
use plyground::{Model, Searchable, Seed};
use proptest::prelude::*;
use rand::RngExt;

use super::on_a_floor;

/// A budget that no search here uses up.
const AMPLE: u64 = 10_000_000;

#[test]
fn reference_makes_the_known_updates_and_leaves() {
    let world = on_a_floor(&["M"], 200);
    let table = [
        (1, 1, 3, 9),
        (2, 1, 12, 27),
        (5, 2, 75, 81),
        (12, 4, 390, 81),
        (35, 6, 15_285, 2_187),
        (48, 6, 157_440, 19_683),
        (60, 6, 1_417_152, 177_147),
    ];
    for (depth, branch_every, updates, leaves) in table {
        let effort = Reference::new(Horizon::new(depth, branch_every).unwrap()).decide(&world.start()).effort;
        assert_eq!((effort.updates, effort.leaves), (updates, leaves), "d={depth}, k={branch_every}");
    }
}

#[test]
fn ties_go_to_run_and_then_to_jump() {
    let level: Level = format!("M\n{}", "X".repeat(200)).parse().unwrap();
    let choice = |each: f64| {
        let mut weights = Weights::default();
        (weights.jumps, weights.fireballs) = (each, each);
        let world = World::new(level.clone(), Physics::default(), weights).unwrap();
        Reference::new(Horizon::new(1, 1).unwrap()).decide(&world.start()).action
    };
    assert_eq!([0.0, 1.0].map(choice), [Action::Run, Action::RunAndJump]);
}

#[test]
fn the_deepest_search_fits_a_small_stack() {
    let decide = || {
        let (world, horizon) = (on_a_floor(&["M"], 5000), Horizon::new(10_000, 1).unwrap());
        let values = [
            Lookahead::new(horizon, 100_000).decide(&world.start()),
            Reference::new(Horizon::new(10_000, 10_000).unwrap()).decide(&world.start()),
        ];
        values.map(|decision| decision.value)
    };
    assert_eq!(
        std::thread::Builder::new().stack_size(256 << 10).spawn(decide).unwrap().join().unwrap(),
        [60_000.0; 2]
    );
}

/// A generated level, or a jumble that is full of walls and goombas.
fn level(seed: u64) -> Level {
    let mut rng = Seed::new(seed).rng();
    if rng.random_bool(0.4) {
        return Generator::new(rng.random_range(0.0..=10.0), 50).unwrap().level(Seed::new(seed));
    }
    let (goombas, walls) = (rng.random_range(0.0..0.15), rng.random_range(0.0..0.15));
    let mut square = |row: usize, column: usize| match (row, column, rng.random::<f64>()) {
        (5, 0, _) => 'M',
        (6, _, draw) if column < 3 || draw < 0.9 => 'X',
        (_, 3.., draw) if draw < goombas => 'g',
        (_, 3.., draw) if draw < goombas + walls => ['S', '%'][column % 2],
        _ => '-',
    };
    let rows: Vec<String> = (0..7).map(|row| (0..36).map(|column| square(row, column)).collect()).collect();
    rows.join("\n").parse().unwrap()
}

fn weights() -> impl Strategy<Value = Weights> {
    let weight = || prop_oneof![Just(0.0), -3.0..3.0, -60.0..60.0];
    let random = [weight(), weight(), weight(), weight(), weight()].prop_map(|drawn| {
        let mut weights = Weights::default();
        [weights.position, weights.torched, weights.stomped, weights.fireballs, weights.jumps] = drawn;
        weights
    });
    prop_oneof![Just(Weights::default()), random]
}

fn physics() -> impl Strategy<Value = Physics> {
    let random = (0.5..20.0, 2.0..25.0, 0.3..4.0, 0.0..9.0, 0.5..30.0, 2.0..30.0).prop_map(|drawn| {
        let mut physics = Physics::default();
        (
            physics.run,
            physics.jump,
            physics.gravity,
            physics.goomba,
            physics.fireball,
            physics.runner_width,
        ) = drawn;
        physics
    });
    prop_oneof![Just(Physics::default()), random]
}

/// The last living state of up to `frames` of play that is mostly good and sometimes wild.
fn state_from_play(world: &World, seed: u64, frames: u32) -> Platformer<'_> {
    let (mut state, mut rng) = (world.start(), Seed::new(seed).named("play").rng());
    let mut agent = Kind::Steady.build(Settings::new(14, 5, AMPLE).unwrap(), Seed::new(seed));
    for _ in 0..frames {
        let mut next = state.clone();
        next.step(if rng.random_bool(0.1) { Action::ALL[rng.random_range(0..3)] } else { agent.act(&state) });
        if next.is_over() {
            break;
        }
        state = next;
    }
    state
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn lookahead_gives_the_action_and_value_of_reference(
        seed: u64, frames in 0..130_u32, branch_every in 1..12_u32, share in 0.0..1.0, weights in weights(), physics in physics()
    ) {
        let world = World::new(level(seed), physics, weights).unwrap();
        let state = state_from_play(&world, seed, frames);
        let horizon = Horizon::new(1 + (share * f64::from(6 * branch_every)) as u32, branch_every).unwrap();
        let (plain, fast) = (Reference::new(horizon).decide(&state), Lookahead::new(horizon, AMPLE).decide(&state));
        prop_assert_eq!((fast.action, fast.value), (plain.action, plain.value));
        prop_assert!(state.upper_bound(horizon.depth()) >= plain.value);
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    /// Too deep for `reference`, so the oracle is the search that a lower budget keeps to.
    #[test]
    fn deep_searches_agree_on_any_number_of_threads(
        seed: u64, frames in 0..60_u32, depth in 40..90_u32, branch_every in 5..9_u32, weights in weights(), physics in physics()
    ) {
        let world = World::new(level(seed), physics, weights).unwrap();
        let (state, settings) = (state_from_play(&world, seed, frames), Settings::new(depth, branch_every, AMPLE).unwrap());
        let [plain, fast] = [AMPLE - 1, AMPLE].map(|budget| Lookahead::new(settings.horizon, budget).decide(&state));
        prop_assert_eq!((fast.action, fast.value), (plain.action, plain.value));
        let [one, three] = [1, 3].map(|threads| {
            let mut agent = Kind::Parallel.build(settings, Seed::new(1));
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            (pool.install(|| agent.act(&state)), agent.effort())
        });
        prop_assert_eq!(one, three);
        prop_assert_eq!(one.0, plain.action);
    }

    #[test]
    fn a_stepped_clone_leaves_its_original_untouched(seed: u64, frames in 0..100_u32, actions in prop::collection::vec(0..3_usize, 1..40)) {
        let world = World::new(level(seed), Physics::default(), Weights::default()).unwrap();
        let mut original = state_from_play(&world, seed, frames);
        let (before, mut clone) = (format!("{original:?}"), original.clone());
        actions.iter().for_each(|&action| clone.step(Action::ALL[action]));
        prop_assert_eq!(format!("{original:?}"), before);
        actions.iter().for_each(|&action| original.step(Action::ALL[action]));
        prop_assert_eq!(format!("{original:?}"), format!("{clone:?}"));
    }
}

/// Aspiration would only add passes there, and might spend a budget that the fixed order keeps within.
#[test]
fn where_actions_earn_points_the_search_costs_no_more_than_in_its_fixed_order() {
    let mut weights = Weights::default();
    weights.fireballs = 1.0;
    let world = World::new(Generator::default().level(Seed::new(1)), Physics::default(), weights).unwrap();
    let [fixed, usual] = [AMPLE - 1, AMPLE]
        .map(|budget| Lookahead::new(Horizon::new(40, 4).unwrap(), budget).decide(&world.start()));
    assert_eq!(usual, fixed);
}

/// Costs may fall, and then so should these. A rise means that some pruning has been lost.
#[test]
fn lookahead_makes_the_pinned_updates_over_a_whole_level() {
    let level = Generator::new(5.0, 100).unwrap().level(Seed::new(1));
    let world = World::new(level, Physics::default(), Weights::default()).unwrap();
    let updates = |budget| {
        [(12, 4), (35, 6), (60, 6)].map(|(depth, branch_every)| {
            let settings = Settings::new(depth, branch_every, budget).unwrap();
            let mut agent = Kind::Lookahead.build(settings, Seed::new(1));
            super::finish(&world, |state| agent.act(state));
            agent.effort().updates
        })
    };
    assert_eq!(updates(AMPLE), [3_419, 12_868, 27_962]);
    assert_eq!(updates(AMPLE - 1), updates(AMPLE), "a budget that is not reached changes nothing");
}
