//! The classic platformer: its keys, and its poster.

use std::sync::LazyLock;

use egui::Key;
use plyground::episode::{Environment, Pilot};
use plyground::games::classic::{Buttons, ClassicEnv, ClassicGame, Level, Mode, World};
use plyground::scene::{Canvas, Placement, Sprite, vec2};
use plyground::{Game, Metrics, Result};
use serde_json::{Value, json};

use super::live::Controls;

const KEYS: [(Key, Buttons); 11] = [
    (Key::ArrowLeft, Buttons::LEFT),
    (Key::A, Buttons::LEFT),
    (Key::ArrowRight, Buttons::RIGHT),
    (Key::D, Buttons::RIGHT),
    (Key::ArrowDown, Buttons::DOWN),
    (Key::S, Buttons::DOWN),
    (Key::X, Buttons::SPEED),
    (Key::F, Buttons::SPEED),
    (Key::Space, Buttons::JUMP),
    (Key::ArrowUp, Buttons::JUMP),
    (Key::W, Buttons::JUMP),
];

#[derive(Debug, Default)]
pub struct Keys {
    held: [bool; KEYS.len()],
    /// Since the last frame, so that a tap between two is not lost.
    pressed: Buttons,
}

impl Controls for Keys {
    const GAME: &'static str = "classic";
    const GOAL: &'static str = "Reach the flag at the far right before the clock runs out. Land on enemies, and do not walk into them.";
    const HINTS: &'static [(&'static str, &'static str)] =
        &[("← →", "walk"), ("Space or ↑", "jump"), ("X", "run, and throw a fireball"), ("↓", "duck")];
    const DEEPEST: u32 = 40;

    fn take(&mut self, key: Key, is_down: bool) {
        if let Some(place) = KEYS.iter().position(|&(own, _)| own == key) {
            self.held[place] = is_down;
            if is_down {
                self.pressed = self.pressed | KEYS[place].1;
            }
        }
    }

    fn forget_presses(&mut self) {
        self.pressed = Buttons::default();
    }

    fn action(&mut self, _seen: &Value) -> Value {
        let held = KEYS.iter().zip(self.held).filter(|&(_, is_held)| is_held).map(|(&(_, button), _)| button);
        json!(held.fold(std::mem::take(&mut self.pressed), Buttons::with))
    }

    fn state(seen: &Value, metrics: Option<&Metrics>) -> Value {
        let outcomes = [("win", "won"), ("died", "died"), ("timed_out", "timeout")];
        let outcome = outcomes
            .into_iter()
            .find(|(metric, _)| metrics.and_then(|metrics| metrics.get(metric)) == Some(1.0));
        json!({"outcome": outcome.map(|(_, name)| name), "x": seen["runner"]["x"], "jumps": seen["counters"]["jumps"]})
    }
}

/// The poster is cut from a frame with tiles of this many points.
const TILE: f32 = 40.0;

/// For the start screen: the lower left of one frame of a tiny level.
pub fn poster(canvas: &mut Canvas) {
    static FRAME: LazyLock<Option<Sprite>> = LazyLock::new(|| frame().ok());
    let (area, scale) = (canvas.area(), (canvas.area().width() / 8.0).round() / TILE);
    if let Some(frame) = &*FRAME {
        canvas.place(frame, Placement::new(area.left_bottom() - vec2(0.0, 16.0) * TILE * scale, scale));
    }
}

fn frame() -> Result<Sprite> {
    let level: Level =
        "---ooo------\n--S?S-------\n------------\n------------\n------TT----\nM----KTT----\nXXXXXXXXXXXX"
            .parse()?;
    let world = World::new(level, Mode::Fire, World::SECONDS)?;
    let actions =
        [[Buttons::NONE; 9].as_slice(), &[Buttons::RIGHT; 6], &[Buttons::RIGHT | Buttons::JUMP; 2]].concat();
    let film = ClassicGame::default()
        .film(&ClassicEnv::store(&world, &[Pilot::named("person")], &actions)?)
        .transpose()?;
    let mut canvas = Canvas::new(vec2(20.0, 16.0) * TILE);
    if let Some(mut film) = film {
        film.draw(film.steps() as f64, None, &mut canvas);
    }
    Ok(canvas.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn held_keys_add_up_and_a_tap_between_two_frames_lasts_one() {
        let mut keys = Keys::default();
        for (key, is_down) in [
            (Key::D, true),
            (Key::ArrowRight, true),
            (Key::D, false),
            (Key::X, true),
            (Key::Space, true),
            (Key::Space, false),
        ] {
            keys.take(key, is_down);
        }
        assert_eq!([(); 2].map(|()| keys.action(&Value::Null)), [2 + 8 + 16, 2 + 8]);
    }
}
