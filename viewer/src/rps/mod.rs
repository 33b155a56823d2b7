//! Rock-paper-scissors.

mod gestures;
mod recorded;
mod tables;

pub use recorded::Recorded;

use egui::{Painter, Rect, vec2};
use plyground::games::rps::{Gesture, Params, RpsGame};
use plyground::{Game, Inputs, Replay, Result, Trial};

use crate::paint;
use crate::shell::Shell;

/// A tournament of eight different kinds.
pub fn exhibition(seed: u64) -> Result<Replay> {
    let (game, mut params) = (RpsGame::default(), Params::default());
    params.mix = Some(
        ["simple", "random", "smart", "cycle", "copy", "beat-last", "frequency", "markov"]
            .map(|kind| (kind.to_owned(), 1))
            .into(),
    );
    Replay::play(&game, &game.prepare(params, &mut Inputs::default())?, Trial::new(seed, 0))
}

/// For the start screen.
pub fn poster(painter: &Painter, area: Rect, _shell: &mut Shell) {
    paint::gradient(painter, area, egui::Color32::from_rgb(64, 70, 140), egui::Color32::from_rgb(36, 42, 84));
    let size = 0.19 * area.height().min(area.width());
    for (gesture, offset) in
        Gesture::ALL.into_iter().zip([vec2(0.0, -1.05), vec2(-1.5, 1.05), vec2(1.5, 1.05)])
    {
        painter.circle_filled(
            area.center() + offset * size,
            1.25 * size,
            egui::Color32::from_white_alpha(22),
        );
        gestures::draw(painter, area.center() + offset * size, size, gesture);
    }
}
