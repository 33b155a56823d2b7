//! The platformer: its keys, and its poster.

mod keys;

use std::sync::LazyLock;

use plyground::episode::{Environment, Pilot};
use plyground::games::platformer::{Action, Level, Physics, PlatformerEnv, PlatformerGame, Weights, World};
use plyground::scene::{Canvas, Placement, Sprite, vec2};
use plyground::{Game, Result};

pub use keys::Keys;

/// The poster is cut from a frame with tiles of this many points.
const TILE: f32 = 40.0;

/// For the start screen: the lower left of one frame of a tiny level.
pub fn poster(canvas: &mut Canvas) {
    static FRAME: LazyLock<Option<Sprite>> = LazyLock::new(|| frame().ok());
    let (area, scale) = (canvas.area(), (canvas.area().width() / 8.8).round() / TILE);
    if let Some(frame) = &*FRAME {
        canvas.place(frame, Placement::new(area.left_bottom() - vec2(1.6, 14.0) * TILE * scale, scale));
    }
}

fn frame() -> Result<Sprite> {
    let level: Level = "----S?S-----\n------------\n--------tt--\nM------gtt--\nXXXXXXXXXXXX".parse()?;
    let world = World::new(level, Physics::default(), Weights::default())?;
    let actions = Vec::from_iter("rrrrsrjr".chars().filter_map(Action::from_letter));
    let film = PlatformerGame::default()
        .film(&PlatformerEnv::store(&world, &[Pilot::named("person")], &actions)?)
        .transpose()?;
    let mut canvas = Canvas::new(vec2(20.0, 14.0) * TILE);
    if let Some(mut film) = film {
        film.draw(film.steps() as f64, None, &mut canvas);
    }
    Ok(canvas.into())
}
