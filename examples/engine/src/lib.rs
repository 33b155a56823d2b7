//! Once `pip install examples/engine` has run, `import plyground` has the game `race` too.

use plyground::episode::TurnBased;
use plyground::scene::{Align2, Canvas, Font, palette, pos2, vec2};
use plyground::{Description, Model, Result, Rng, Searchable};

#[cfg(feature = "python")]
plyground_python::engine!(plyground::games::registry().with(Race::game()));

/// Two sides add 1, 2 or 3 in turn, and whoever says 21 wins.
#[derive(Clone, Default, serde::Serialize)]
pub struct Race {
    count: u32,
    is_seconds_turn: bool,
}

impl Model for Race {
    type Action = u32;

    fn step(&mut self, more: u32) {
        if !self.is_over() {
            *self = Self { count: self.count + more, is_seconds_turn: !self.is_seconds_turn };
        }
    }

    fn is_over(&self) -> bool {
        self.count >= 21
    }
}

impl Searchable for Race {
    const SIDES: u32 = 2;

    fn actions(&self) -> impl Iterator<Item = u32> {
        1..=3
    }

    fn default_action(&self) -> u32 {
        1
    }

    fn value(&self) -> f64 {
        f64::from(self.is_over()) * if self.is_seconds_turn { 1.0 } else { -1.0 }
    }

    fn minimises(&self) -> bool {
        self.is_seconds_turn
    }
}

impl TurnBased for Race {
    type Params = ();

    fn describe() -> Description {
        Description::new("race", "Count to 21")
    }

    fn start(_params: &(), _rng: &mut Rng) -> Result<Self> {
        Ok(Self::default())
    }

    fn draw(&self, _players: &[String], canvas: &mut Canvas) {
        let centre = (pos2(50.0, 50.0), Align2::CENTER_CENTER);
        canvas.fit(vec2(100.0, 100.0), |canvas| {
            canvas.text(centre, self.count.to_string(), Font::bold(40.0), palette::INK);
        });
    }
}
