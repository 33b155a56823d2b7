//! A run as the benchmark reports it, for comparing the two.

use serde::Serialize;

use super::{Buttons, Counts, Mode, Status, World};
use plyground_core::Model;

/// The other bodies are listed after every so many actions.
const SPRITES_EVERY: u32 = 10;

/// What `classic simulate` answers.
#[derive(Debug, Serialize)]
#[doc(hidden)]
pub struct Simulation {
    /// The runner after each action.
    frames: Vec<(f32, f32, Mode)>,
    sprites: Vec<Vec<(&'static str, f32, f32)>>,
    pub end: End,
}

#[derive(Debug, Serialize)]
pub struct End {
    pub status: Status,
    pub frames: u32,
    pub x: f32,
    pub y: f32,
    mode: Mode,
    completion: f32,
    time_left: i32,
    coins: u32,
    lives: u32,
    kills: Kills,
    hurts: u32,
    jumps: u32,
    mushrooms: u32,
    flowers: u32,
    prizes: u32,
    bricks: u32,
    longest_jump: f32,
    air_time: u32,
}

#[derive(Debug, Serialize)]
struct Kills {
    stomp: u32,
    fire: u32,
    shell: u32,
    fall: u32,
}

/// The counts that the benchmark adds again in each frozen frame.
fn double_counted(counts: Counts) -> [u32; 10] {
    let Counts { stomp_kills, fire_kills, shell_kills, fall_kills, hurts, jumps, .. } = counts;
    let Counts { mushrooms, flowers, prizes, bricks, .. } = counts;
    [stomp_kills, fire_kills, shell_kills, fall_kills, hurts, jumps, mushrooms, flowers, prizes, bricks]
}

impl Simulation {
    /// Plays `actions` until they or the episode end.
    pub fn of(world: &World, actions: &[Buttons]) -> Self {
        let (mut state, mut frames, mut sprites) = (world.start(), Vec::new(), Vec::new());
        // After each action the benchmark adds up what the latest tick did, even if it has done so before.
        let (mut latest, mut tallies) = (double_counted(state.counts()), [0; 10]);
        for &action in actions {
            if state.is_over() {
                break;
            }
            let (tick, before) = (state.tick(), double_counted(state.counts()));
            state.step(action);
            if state.tick() > tick {
                let after = double_counted(state.counts());
                latest = std::array::from_fn(|place| after[place] - before[place]);
            }
            tallies = std::array::from_fn(|place| tallies[place] + latest[place]);
            frames.push((state.runner().x, state.runner().y, state.runner().mode));
            if state.frame().is_multiple_of(SPRITES_EVERY) {
                let bodies =
                    state.bodies().iter().map(|body| (body.name(), body.position()[0], body.position()[1]));
                sprites.push(bodies.collect());
            }
        }
        let [stomp, fire, shell, fall, hurts, jumps, mushrooms, flowers, prizes, bricks] = tallies;
        let Counts { coins, lives, longest_jump, air_time, .. } = state.counts();
        let end = End {
            status: state.status(),
            frames: state.frame(),
            x: state.runner().x,
            y: state.runner().y,
            mode: state.runner().mode,
            completion: state.completion(),
            time_left: state.time_left(),
            coins,
            lives,
            kills: Kills { stomp, fire, shell, fall },
            hurts,
            jumps,
            mushrooms,
            flowers,
            prizes,
            bricks,
            longest_jump,
            air_time,
        };
        Self { frames, sprites, end }
    }
}
