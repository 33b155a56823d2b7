//! Rock-paper-scissors.

mod duel;

use plyground::games::rps::{Gesture, Params, RpsGame};
use plyground::scene::{Canvas, Color32, Paint, Placement, vec2};
use plyground::{Game, Inputs, Replay, Result, Trial};

pub use duel::Duel;

pub const USUAL_OPPONENT: &str = "smart";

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
pub fn poster(canvas: &mut Canvas) {
    let area = canvas.area();
    canvas.rect(
        area,
        0.0,
        Paint::downward(area, Color32::from_rgb(64, 70, 140), Color32::from_rgb(36, 42, 84)),
    );
    let size = 0.19 * area.size().min_elem();
    for (gesture, offset) in
        Gesture::ALL.into_iter().zip([vec2(0.0, -1.05), vec2(-1.5, 1.05), vec2(1.5, 1.05)])
    {
        let centre = area.center() + offset * size;
        canvas.circle(centre, 1.25 * size, Color32::from_white_alpha(22));
        canvas.place(gesture.sprite(), Placement::new(centre, size));
    }
}
