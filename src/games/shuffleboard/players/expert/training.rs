//! Makes `weights.txt` by fitted value iteration: the player meets itself, and the network learns
//! the value that its own search found in each position. Any thread count gives the same weights.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use super::features::{self, Features};
use super::network::{HIDDEN, Network, ROWS, Row, stage_row};
use super::{Expert, candidates, ideas};
use crate::games::shuffleboard::{Noise, Round, Size, Table, Team};
use crate::model::{Effort, Model, Seed};

const GENERATIONS: u64 = 24;
const ROUNDS_EACH: u64 = 700;
const BUDGET: u64 = 300;

/// The network learns from this many of the latest positions.
const MEMORY: usize = 50_000;
const BATCH: usize = 32;
const EPOCHS: usize = 4;

type Example = (Features, f32);

/// Some shots are another player's or a wild idea, so that the network knows their positions too.
fn play_round(network: &Network, seed: Seed) -> Vec<Example> {
    let (mut rng, noise) = (seed.rng(), Noise::new(1.0).unwrap());
    let table =
        Table { size: if rng.random_bool(0.3) { Size::Home } else { Size::Tournament }, ..Table::default() };
    let mut expert =
        Expert { budget: BUDGET, noise, network, rng: seed.named("player").rng(), effort: Effort::default() };
    let (mut round, mut examples) = (Round::new(table, Team::A).unwrap(), Vec::new());
    while !round.is_over() {
        let (best, value) = expert.choose(&round, [u32::MAX; 2]);
        examples.push((features::of(&round), value as f32));
        let shot = match rng.random_range(0..10) {
            0 | 1 => ideas::random_shot(&round, &mut rng),
            2 => *candidates(&round).choose(&mut rng).unwrap(),
            _ => best,
        };
        round.step(noise.apply(shot, &mut rng));
    }
    examples
}

/// Adds the slope of the squared error to `slopes`.
fn backpropagate(network: &Network, (features, target): &Example, slopes: &mut [Row]) {
    let (hidden, error, stage) =
        (network.hidden(features), network.value(features) - target, stage_row(features));
    let blame: Row =
        std::array::from_fn(
            |unit| if hidden[unit] > 0.0 { error * network.rows[stage + 1][unit] } else { 0.0 },
        );
    let add = |row: &mut Row, values: &Row, factor: f32| {
        row.iter_mut().zip(values).for_each(|(slope, value)| *slope += factor * value)
    };
    features
        .values
        .iter()
        .zip(&mut *slopes)
        .filter(|&(&value, _)| value != 0.0)
        .for_each(|(&value, row)| add(row, &blame, value));
    add(&mut slopes[stage], &blame, 1.0);
    add(&mut slopes[stage + 1], &hidden, error);
    slopes[stage + 2][0] += error;
}

/// By RMSprop with a little weight decay. `squares` carries its running means.
fn fit(network: &mut Network, examples: &[&Example], rate: f32, squares: &mut [Row]) {
    for batch in examples.chunks(BATCH) {
        let mut slopes = vec![[0.0; HIDDEN]; ROWS];
        batch.iter().for_each(|example| backpropagate(network, example, &mut slopes));
        for ((weight, slope), square) in network
            .rows
            .as_flattened_mut()
            .iter_mut()
            .zip(slopes.as_flattened())
            .zip(squares.as_flattened_mut())
        {
            *square = 0.995 * *square + 0.005 * (slope * slope + 1e-6);
            *weight -= rate * (slope / square.sqrt() + 0.02 * *weight);
        }
    }
}

pub(super) fn train(generations: u64, rounds_each: u64) -> Network {
    let (seed, mut memory, mut squares) = (Seed::new(1), Vec::<Example>::new(), vec![[1.0; HIDDEN]; ROWS]);
    let mut rng = seed.named("fitting").rng();
    let mut network =
        Network { rows: (0..ROWS).map(|_| std::array::from_fn(|_| rng.random_range(-0.12..0.12))).collect() };
    for generation in 0..generations {
        memory.par_extend(
            (0..rounds_each)
                .into_par_iter()
                .flat_map_iter(|round| play_round(&network, seed.nth(generation).nth(round))),
        );
        // The first generations' values are mostly wrong, so they are soon forgotten.
        memory.drain(
            ..memory.len().saturating_sub(MEMORY.min((8 * rounds_each * (1 + generation / 2)) as usize)),
        );
        let mut examples: Vec<&Example> = memory.iter().collect();
        for epoch in 0..EPOCHS {
            examples.shuffle(&mut rng);
            fit(&mut network, &examples, 0.003 / (1 + epoch * epoch) as f32, &mut squares);
        }
    }
    network
}

#[test]
#[ignore = "rewrites weights.txt: cargo test --release --lib retrain -- --ignored"]
fn retrain() {
    let line = |row: &Row| row.map(|weight| format!("{weight:.3}")).join(" ") + "\n";
    let text: String = train(GENERATIONS, ROUNDS_EACH).rows.iter().map(line).collect();
    assert!(text.parse::<Network>().is_ok());
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/games/shuffleboard/players/expert/weights.txt"),
        text,
    )
    .unwrap();
}

#[test]
fn a_little_training_learns_that_the_last_shot_is_worth_having() {
    let (network, mut round) = (train(2, 12), Round::new(Table::default(), Team::A).unwrap());
    (0..7).for_each(|_| round.step(Default::default()));
    let error = |network: &Network| (network.value(&features::of(&round)) - 1.5).abs();
    assert!(error(&network) < error(&train(0, 0)) - 0.2);
}
