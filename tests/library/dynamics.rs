//! The population dynamics, against other tools and against each other.
//!
//! `fixtures/dynamics.jsonl` has results from OpenSpiel 2.0.2 and SciPy. `tests/cli/dynamics.rs` checks those.

use plyground::Seed;
use plyground::dynamics::{Payoffs, Selection};
use rand::RngExt;

#[track_caller]
fn assert_within(tolerance: f64, found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn table(kinds: usize, mut payoff: impl FnMut(usize, usize) -> f64) -> Vec<Vec<f64>> {
    (0..kinds).map(|own| (0..kinds).map(|other| payoff(own, other)).collect()).collect()
}

/// Odd seeds give small whole numbers, whose ties make the equilibria degenerate.
fn antisymmetric(seed: u64, kinds: usize) -> Vec<Vec<f64>> {
    let mut rng = Seed::new(seed).rng();
    let drawn =
        table(kinds, |_, _| if seed % 2 == 1 { f64::from(rng.random_range(0..2)) } else { rng.random() });
    table(kinds, |own, other| drawn[own][other] - drawn[other][own])
}

#[test]
fn a_long_moran_run_with_rare_mutation_agrees_with_alpha_rank() {
    for seed in 0..3 {
        let mut rng = Seed::new(seed).rng();
        let game = Payoffs::new(&table(3 + seed as usize, |_, _| rng.random())).unwrap();
        let selection = Selection::new(0.6, 10).unwrap();
        let expected = game.alpha_rank(selection).unwrap();
        let shares =
            game.moran(&vec![1.0; expected.len()], selection, 2e-5, 1_500_000_000, Seed::new(1)).unwrap();
        assert_within(0.015, &shares, &expected);
        let local = game.alpha_rank(selection.local()).unwrap();
        assert!(
            shares.iter().zip(local).any(|(share, local)| (share - local).abs() > 0.03),
            "the two models are too alike here"
        );
    }
}

/// With two kinds the process is a birth–death chain, whose stationary distribution has a closed form.
#[test]
fn with_frequent_mutation_the_moran_process_has_the_exact_mean() {
    let ([[a, b], [c, d]], size, mutation) = ([[-1.0, 2.0], [0.0, 0.5]], 12.0, 0.1);
    let lead = |k: f64| ((k - 1.0) * a + (size - k) * b - k * c - (size - k - 1.0) * d) / (size - 1.0);
    let rate = |own: f64, lead: f64| {
        own / size * (mutation + (1.0 - mutation) * (size - own) / (size - 1.0) / (1.0 + (-lead).exp()))
    };
    let (mut weight, mut total, mut mean) = (1.0, 1.0, 0.0);
    for k in (1..=12).map(f64::from) {
        weight *= rate(size - k + 1.0, lead(k - 1.0)) / rate(k, -lead(k));
        total += weight;
        mean += weight * k / size;
    }
    let game = Payoffs::new(&[vec![a, b], vec![c, d]]).unwrap();
    let shares =
        game.moran(&[1.0, 0.0], Selection::new(1.0, 12).unwrap(), mutation, 300_000, Seed::new(1)).unwrap();
    assert_within(0.004, &shares, &[mean / total, 1.0 - mean / total]);
}

#[test]
fn alpha_rank_is_exact_where_fixation_underflows() {
    // Between two kinds that each resist the other, the odds are exp(α((m − 2)(a − d) + m(b − c)) / 2).
    for alpha in [1e2, 1e4] {
        let game = Payoffs::new(&[vec![1.0 + 1.0 / (24.0 * alpha), 0.0], vec![0.0, 1.0]]).unwrap();
        let share = 1.0 / (1.0 + (-1.0_f64).exp());
        assert_within(
            1e-9,
            &game.alpha_rank(Selection::new(alpha, 50).unwrap()).unwrap(),
            &[share, 1.0 - share],
        );
    }
    // Three in a cycle, who all beat a fourth.
    let cycle = table(4, |own, other| {
        if own == 3 || other == 3 {
            other as f64 - own as f64
        } else {
            [0.0, 1.0, -1.0][(own + 3 - other) % 3]
        }
    });
    let found = Payoffs::new(&cycle).unwrap().alpha_rank(Selection::new(1e9, 1000).unwrap()).unwrap();
    assert_within(1e-12, &found, &[1.0 / 3.0, 1.0 / 3.0, 1.0 / 3.0, 0.0]);
}

#[test]
fn the_replicator_follows_the_logistic_curve_from_a_tiny_share() {
    let (game, times) =
        (Payoffs::new(&[vec![1e9 + 1.0; 2], vec![1e9; 2]]).unwrap(), [0.0, 200.0, 230.0, 231.0, 1e4]);
    let found = game.replicator(&[1e-100, 1.0], &times).unwrap();
    assert_within(
        1e-8,
        &Vec::from_iter(found.iter().map(|mix| mix[0])),
        &times.map(|time| 1.0 / (1.0 + 1e100 * (-time).exp())),
    );
    assert_eq!(game.replicator(&[0.0, 2.0], &[50.0]).unwrap(), [[0.0, 1.0]]);
}

#[test]
fn nothing_beats_the_nash_mixture_and_a_copy_of_a_player_sways_no_average() {
    for seed in 0..300 {
        let kinds = 2 + seed as usize % 23;
        let rows = antisymmetric(seed, kinds);
        let (mixture, averages) = Payoffs::new(&rows).unwrap().nash().unwrap();
        assert_within(1e-12, &[mixture.iter().sum()], &[1.0]);
        assert!(averages.iter().all(|&average| average < 1e-9), "{seed}: {averages:?}");
        // With one equilibrium, the copies must share what the original had.
        if seed % 2 == 0 {
            let copied = table(kinds + 1, |own, other| rows[own % kinds][other % kinds]);
            let (shared, with_copy) = Payoffs::new(&copied).unwrap().nash().unwrap();
            assert_within(1e-8, &with_copy[..kinds], &averages);
            assert_within(1e-8, &[shared[0], shared[kinds]], &[mixture[0] / 2.0; 2]);
        }
    }
    assert_eq!(Payoffs::new(&[vec![1.0, 0.0], vec![0.0, 1.0]]).unwrap().nash(), None);
}
