//! The platformer's rules, levels and agents.

mod agents;
mod lookahead;
mod rules;

use plyground::episode::Episode;
use plyground::games::platformer::{
    Action, Level, Outcome, Physics, Platformer, PlatformerEnv, Weights, World,
};

fn world(level: &str) -> World {
    World::new(level.parse::<Level>().unwrap(), Physics::default(), Weights::default()).unwrap()
}

/// `rows` on top of a floor, all padded to `columns`.
fn on_a_floor(rows: &[&str], columns: usize) -> World {
    world(&(rows.iter().map(|row| format!("{row:-<columns$}\n")).collect::<String>() + &"X".repeat(columns)))
}

/// Lets `choose` play to the end. Returns how that came, and in which frame.
fn finish<'w>(world: &'w World, mut choose: impl FnMut(&Platformer<'w>) -> Action) -> (Outcome, u32) {
    let mut episode = Episode::<PlatformerEnv>::new(world, false);
    while episode.ending().is_none() {
        episode.step(&[choose(episode.state())]).unwrap();
    }
    (Outcome::of(&episode.metrics(&[])), episode.state().frame())
}
