//! Shuffleboard's physics, rules and players.

mod integrator;
mod physics;
mod players;
mod rules;

use plyground::games::shuffleboard::{Size, Table, Team, Vector, Weight};

fn table(size: Size) -> Table {
    let mut table = Table::default();
    table.size = size;
    table
}

fn weight(team: Team, x: f64, y: f64) -> Weight {
    Weight::resting(team, Vector::new(x, y))
}
