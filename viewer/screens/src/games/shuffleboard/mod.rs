//! Shuffleboard. `session`, `grip` and `power` hold the state and take the input, and draw nothing.

mod aids;
mod computer;
mod dialogs;
mod grip;
mod menu;
mod moment;
mod play;
mod power;
mod scorecard;
mod session;
#[cfg(test)]
mod tests;

use plyground::games::shuffleboard::art::{Board, View};
use plyground::games::shuffleboard::{Team, Vector, Weight};
use plyground::scene::Canvas;

use crate::preferences::Preferences;
pub use play::Play;
pub use session::Session;

/// For the start screen.
pub fn poster(canvas: &mut Canvas) {
    let table = Preferences::default().table;
    let weights =
        [(Team::A, -0.11, 2.37), (Team::A, 0.13, 2.24), (Team::B, -0.16, 2.19), (Team::B, 0.07, 2.08)];
    let board = Board::still(&table, &weights.map(|(team, x, y)| Weight::resting(team, Vector::new(x, y))));
    board.draw(canvas, &View::of_far_end(canvas.area(), &table));
}
