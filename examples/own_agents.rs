//! An agent of your own for each built-in game, to sweep against ours:
//!
//!     cargo run --release --example own_agents -- sweep examples/hopper.toml
//!     cargo run --release --example own_agents -- sweep examples/stubborn.toml
//!     cargo run --release --example own_agents -- sweep examples/sidewinder.toml

use std::collections::HashMap;
use std::process::ExitCode;

use plyground::games::platformer::{Action, Platformer, PlatformerGame};
use plyground::games::rps::{Gesture, Player, RpsGame};
use plyground::games::shuffleboard::{Shot, Shuffleboard, ShuffleboardGame, Vector};
use plyground::{Agent, Model, Result, Searchable};

/// Tries each action followed by plain running, and takes the one that ends best.
struct Hopper {
    frames: u32,
}

impl<'w> Agent<Platformer<'w>> for Hopper {
    fn act(&mut self, state: &Platformer<'w>) -> Action {
        let outlook = |action: Action| {
            let mut future = state.clone();
            future.step(action);
            for _ in 1..self.frames {
                future.step(Action::Run);
            }
            future.value()
        };
        Action::ALL
            .into_iter()
            .fold(Action::Run, |best, action| if outlook(action) > outlook(best) { action } else { best })
    }
}

/// Keeps a gesture for each opponent until it loses, and then plays what would have won.
#[derive(Default)]
struct Stubborn {
    gestures: HashMap<u64, Gesture>,
}

impl Player for Stubborn {
    fn play(&mut self, opponent: u64) -> Result<Gesture> {
        Ok(*self.gestures.entry(opponent).or_insert(Gesture::Paper))
    }

    fn saw(&mut self, opponent: u64, gesture: Gesture) {
        if let Some(own) = self.gestures.get_mut(&opponent).filter(|own| own.beaten_by() == gesture) {
            *own = gesture.beaten_by();
        }
    }
}

/// Imagines a fan of curled shots at the far end, and plays the one that scores best.
struct Sidewinder;

impl Agent<Shuffleboard> for Sidewinder {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        let (round, table) = (game.round(), game.round().table());
        let lanes = (-6..=6).map(|lane| Vector::new(0.03 * f64::from(lane), table.length() - 0.06));
        let fan = lanes.flat_map(|target| {
            [0.8, 0.0].map(|speed_left| Shot::to_pass(table, 0.0, target, speed_left, target.x))
        });
        let margin = |shot: &Shot| {
            let mut future = round.clone();
            future.step(*shot);
            future.score().margin_for(round.turn())
        };
        fan.max_by_key(margin).unwrap_or_default()
    }
}

fn main() -> ExitCode {
    let registry = plyground::games::registry()
        .with(
            PlatformerGame::default()
                .with_agent("hopper", |settings| Hopper { frames: settings.horizon.depth() }),
        )
        .with(RpsGame::default().with_player("stubborn", |_seed| Stubborn::default()))
        .with(ShuffleboardGame::default().with_agent("sidewinder", |_settings| Sidewinder));
    plyground::cli::run(registry)
}
