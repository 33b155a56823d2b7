//! The platformer's rules, levels and agents.

mod agents;
mod lookahead;
mod rules;

use plyground::games::platformer::{Level, Physics, Weights, World};

fn world(level: &str) -> World {
    World::new(level.parse::<Level>().unwrap(), Physics::default(), Weights::default()).unwrap()
}

/// `rows` on top of a floor, all padded to `columns`.
fn on_a_floor(rows: &[&str], columns: usize) -> World {
    world(&(rows.iter().map(|row| format!("{row:-<columns$}\n")).collect::<String>() + &"X".repeat(columns)))
}
