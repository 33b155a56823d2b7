mod check;
mod rules;
mod search;

use plyground::games::classic::{Buttons, Classic, Level, Mode, World};
use plyground::{Model, Rng, Seed};
use rand::RngExt;

const MODES: [Mode; 3] = [Mode::Small, Mode::Large, Mode::Fire];

fn world(level: &str) -> World {
    World::new(level.trim().replace(' ', "").parse::<Level>().unwrap(), Mode::Small, World::SECONDS).unwrap()
}

fn showcase(mode: Mode) -> World {
    let level: Level = include_str!("../../../crates/games/src/classic/showcase.txt").parse().unwrap();
    World::new(level, mode, World::SECONDS).unwrap()
}

/// Each symbol of `alphabet` is as likely in each cell.
fn scattered(rng: &mut Rng, [columns, rows]: [usize; 2], alphabet: &str) -> Vec<String> {
    let symbols = Vec::from_iter(alphabet.chars());
    let mut row = || String::from_iter((0..columns).map(|_| symbols[rng.random_range(0..symbols.len())]));
    (0..rows).map(|_| row()).collect()
}

/// Holds buttons for a few frames at a time, and mostly heads right. Returns every state before the last.
fn wander(world: &World, seed: u64, frames: usize) -> (Vec<Classic<'_>>, Classic<'_>) {
    let (mut state, mut rng, mut buttons, mut states) =
        (world.start(), Seed::new(seed).rng(), Buttons::NONE, Vec::new());
    while !state.is_over() && states.len() < frames {
        if rng.random_bool(0.25) {
            let mask = rng.random_range(0..32);
            buttons = Buttons::try_from(if rng.random_bool(0.6) { mask & !5 | 2 } else { mask }).unwrap();
        }
        states.push(state.clone());
        state.step(buttons);
    }
    (states, state)
}
