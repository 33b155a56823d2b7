//! Makes the networks' weights from self-play. Any thread count gives the same weights.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use super::evaluator::Evaluator;
use super::features::Features;
use super::fitting::{Example, fit};
use super::network::Network;
use super::outcome::OUTCOMES;
use super::{Expert, HIDDEN, TRAINED, features, halving, master, outcome, tactics};
use crate::shuffleboard::players::candidates::candidates;
use crate::shuffleboard::players::{ideas, worth};
use crate::shuffleboard::{Noise, Round, Shot, Size, Table, Team};
use plyground_core::{Effort, Model, Rng, Seed};

const EXPERT_BUDGET: u64 = 300;

/// For each shot of a round. The late ones are the hardest to find, and decide the most.
const MASTER_BUDGETS: [u64; Round::SHOTS] = [60, 60, 120, 120, 250, 250, 400, 700];

const NOISE: Noise = Noise(1.0);

/// A position, with the best shot that a search found there and its value.
type Sample = (Round, Shot, f64);

/// Some shots are another player's or random, so that the network knows their positions too.
fn play_round(seed: Seed, mut choose: impl FnMut(&Round) -> (Shot, f64)) -> Vec<Sample> {
    let mut rng = seed.rng();
    let table =
        Table { size: if rng.random_bool(0.3) { Size::Home } else { Size::Tournament }, ..Table::default() };
    let (mut round, mut samples) = (Round::new(table, Team::A).unwrap(), Vec::new());
    while !round.is_over() {
        let (best, value) = choose(&round);
        samples.push((round.clone(), best, value));
        let shot = match rng.random_range(0..10) {
            0 | 1 => ideas::random_shot(&round, &mut rng),
            2 => *candidates(&round).choose(&mut rng).unwrap(),
            _ => best,
        };
        round.step(NOISE.apply(shot, &mut rng));
    }
    samples
}

fn expert_round(network: &Network<HIDDEN>, seed: Seed) -> Vec<Example<1>> {
    let rng = seed.named("player").rng();
    let mut expert = Expert { budget: EXPERT_BUDGET, noise: NOISE, network, rng, effort: Effort::default() };
    let samples = play_round(seed, |round| expert.finalists(round, [u32::MAX; 2])[0]);
    samples.iter().map(|(round, _, value)| (features::of(round), [*value as f32])).collect()
}

/// `master`'s search plays for points, with `expert`'s network.
fn master_round(seed: Seed) -> Vec<Sample> {
    let mut rng = seed.named("player").rng();
    play_round(seed, |round| {
        let final_value = |last: &Round| worth::of_round(last, round.turn());
        let mut evaluator = Evaluator::new(round, &TRAINED, &final_value);
        let best = halving::finalists(&mut evaluator, MASTER_BUDGETS[round.weights().len()], NOISE, &mut rng)
            .first()
            .copied();
        best.expect("these budgets pay for a stage")
    })
}

/// The chance of each outcome after the sample's shot, by the network's view of where that leads.
fn outcome_example(
    network: &Network<{ master::HIDDEN }>,
    (round, shot, _): &Sample,
    seed: Seed,
) -> Example<OUTCOMES> {
    // A last shot is cheap to try, and all other values rest on it.
    let errors = halving::stratified_errors(if round.shots_left() == 1 { 12 } else { 4 }, &mut seed.rng());
    let mut chances = [0.0; OUTCOMES];
    for &error in &errors {
        let mut next = round.clone();
        next.step(NOISE.shifted(*shot, error));
        if next.is_over() {
            chances[outcome::of(&next)] += 1.0;
            continue;
        }
        let features = tactics::of(&next);
        let hidden = network.hidden(&features);
        for (outcome, chance) in chances.iter_mut().enumerate() {
            *chance += network.output(features.stage, &hidden, outcome);
        }
    }
    (tactics::of(round), chances.map(|chance| chance / errors.len() as f32))
}

/// Its weights are uniform within `scale` of 0.
fn untrained<const UNITS: usize>(
    features: fn(&Round) -> Features,
    [inputs, outputs]: [usize; 2],
    scale: f32,
    rng: &mut Rng,
) -> Network<UNITS> {
    let row = |_| std::array::from_fn(|_| rng.random_range(-scale..scale));
    Network {
        features,
        inputs,
        outputs,
        rows: (0..Network::<UNITS>::row_count(inputs, outputs)).map(row).collect(),
    }
}

/// By fitted value iteration: the network learns the value that its own search found in each position.
fn train_expert(generations: u64, rounds_each: u64) -> Network<HIDDEN> {
    const MEMORY: usize = 50_000;
    const BATCH: usize = 32;
    const EPOCHS: usize = 4;

    let seed = Seed::new(1);
    let mut rng = seed.named("fitting").rng();
    let mut network = untrained(features::of, [features::COUNT, 1], 0.12, &mut rng);
    let (mut memory, mut squares) = (Vec::new(), vec![[1.0; HIDDEN]; network.rows.len()]);
    for generation in 0..generations {
        let play = |round| expert_round(&network, seed.nth(generation).nth(round));
        memory.par_extend((0..rounds_each).into_par_iter().flat_map_iter(play));
        // The first generations' values are mostly wrong, so they are soon forgotten.
        memory.drain(
            ..memory.len().saturating_sub(MEMORY.min((8 * rounds_each * (1 + generation / 2)) as usize)),
        );
        let mut examples: Vec<&Example<1>> = memory.iter().collect();
        for epoch in 0..EPOCHS {
            examples.shuffle(&mut rng);
            fit(&mut network, &examples, BATCH, 0.003 / (1 + epoch * epoch) as f32, &mut squares);
        }
    }
    network
}

/// By fitted policy evaluation on one set of rounds. Each pass carries the outcomes back by one shot.
fn train_master(passes: u64, rounds: u64) -> Network<{ master::HIDDEN }> {
    const BATCH: usize = 128;

    let seed = Seed::new(2);
    let mut rng = seed.named("fitting").rng();
    let mut network = untrained(tactics::of, [tactics::INPUTS, OUTCOMES], 0.06, &mut rng);
    let mut squares = vec![[1.0; master::HIDDEN]; network.rows.len()];
    let samples: Vec<Sample> =
        (0..rounds).into_par_iter().flat_map_iter(|round| master_round(seed.nth(round))).collect();
    for pass in 0..passes {
        // The opening position is never valued, and the first passes have nothing to teach the early ones.
        let is_due = |round: &Round| !round.weights().is_empty() && round.shots_left() as u64 <= pass + 1;
        let due = samples.par_iter().enumerate().filter(|(_, sample)| is_due(&sample.0));
        let errors = seed.named("errors").nth(pass);
        let examples: Vec<_> =
            due.map(|(index, sample)| outcome_example(&network, sample, errors.nth(index as u64))).collect();
        let mut examples: Vec<_> = examples.iter().collect();
        for rate in [0.0015, 0.001, 0.0005, 0.0002, 0.00004] {
            examples.shuffle(&mut rng);
            fit(&mut network, &examples, BATCH, rate, &mut squares);
        }
    }
    network
}

fn save<const UNITS: usize>(network: &Network<UNITS>, file: &str) {
    let line = |row: &[f32; UNITS]| row.map(|weight| format!("{weight:.3}")).join(" ") + "\n";
    let text: String = network.rows.iter().map(line).collect();
    assert!(Network::<UNITS>::parse(&text, network.features, network.inputs, network.outputs).is_some());
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/shuffleboard/players/expert");
    std::fs::write(format!("{folder}/{file}"), text).unwrap();
}

#[test]
#[ignore = "rewrites weights.txt: cargo test --release -p plyground-games retrain_expert -- --ignored"]
fn retrain_expert() {
    save(&train_expert(24, 700), "weights.txt");
}

#[test]
#[ignore = "rewrites master_weights.txt: cargo test --release -p plyground-games retrain_master -- --ignored"]
fn retrain_master() {
    save(&train_master(8, 40_000), "master_weights.txt");
}

#[test]
fn a_little_training_learns_that_the_last_shot_is_worth_having() {
    let mut round = Round::new(Table::default(), Team::A).unwrap();
    for _ in 0..7 {
        round.step(Shot::default());
    }
    let error = |network: &Network<HIDDEN>| (network.value(&round) - 1.5).abs();
    assert!(error(&train_expert(2, 12)) < error(&train_expert(0, 0)) - 0.2);
}

#[test]
fn a_little_training_learns_that_the_last_shot_often_scores_three() {
    let mut round = Round::new(Table::default(), Team::A).unwrap();
    for _ in 0..7 {
        round.step(Shot::default());
    }
    let is_three = outcome::MARGINS.map(|margin| f32::from(margin == 3));
    let chance = |passes| train_master(passes, 60).weighted_sum(&is_three, 7).value(&round);
    assert!(chance(3) > chance(0) + 0.02);
}
