//! An agent with an option of its own to sweep, which can also fail its trial:
//!
//!     cargo run --release --example own_options -- sweep examples/shaky.toml

use plyground::episode::Briefing;
use plyground::games::platformer::{Action, Platformer, PlatformerGame};
use plyground::search::Lookahead;
use plyground::{Agent, Error, Observer, Result, Rng};
use rand::RngExt;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Options {
    /// The chance of a slip in each frame.
    epsilon: f64,
    /// It gives up after this many.
    max_slips: Option<u32>,
}

/// The look-ahead, with a hand that sometimes slips onto the jump key.
struct Shaky {
    options: Options,
    search: Lookahead<Action>,
    rng: Rng,
    slips: u32,
}

impl<'w> Agent<Platformer<'w>> for Shaky {
    fn act(&mut self, state: &Platformer<'w>) -> Action {
        let slips = self.rng.random_bool(self.options.epsilon);
        self.slips += u32::from(slips);
        if slips { Action::RunAndJump } else { self.search.act(state) }
    }

    fn try_act(
        &mut self,
        state: &Platformer<'w>,
        _: Option<&mut dyn Observer<Platformer<'w>>>,
    ) -> Result<Action> {
        match self.options.max_slips {
            Some(most) if self.slips > most => {
                Err(Error::failure(format!("it slipped more than {most} times")))
            }
            _ => Ok(self.act(state)),
        }
    }
}

fn main() -> std::process::ExitCode {
    // This runs for every cell before any trial does, and what it returns runs for each trial.
    let game = PlatformerGame::default().with_configured_agent("shaky", |options: Options| {
        if !(0.0..=1.0).contains(&options.epsilon) {
            return Err(Error::param("epsilon", "it must be from 0 to 1"));
        }
        Ok(move |Briefing { settings, seed, .. }: Briefing| Shaky {
            options,
            search: Lookahead::new(settings.horizon, settings.budget),
            rng: seed.rng(),
            slips: 0,
        })
    });
    plyground::cli::run(plyground::games::registry().with(game))
}
