//! The smallest game there is: a trial rolls a die. With nothing to compute, it shows how fast the
//! harness itself runs, and with `panic_on` what becomes of a trial that panics.
//!
//!     cargo run --release --example dice -- sweep examples/dice.toml

use plyground::{Description, Game, Inputs, Metric, Metrics, Recording, Registry, Result, Trial};
use rand::RngExt;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
struct Params {
    bonus: f64,
    panic_on: Option<u32>,
}

struct Dice;

fn metrics(total: f64) -> Metrics {
    Metrics::new().with("win", total > 4.0).with("score", total)
}

impl Game for Dice {
    type Params = Params;
    type Setup = Params;

    fn describe(&self) -> Description {
        Description::new("dice", "Roll more than 4")
            .param("bonus", "what is added to the roll", "")
            .param("panic_on", "a roll that makes the trial panic", "")
            .metric(Metric::rate("win", "win rate").objective())
            .metric(Metric::mean("score", "total", "").objective())
    }

    fn prepare(&self, params: Params, _inputs: &mut Inputs) -> Result<Params> {
        Ok(params)
    }

    fn play(&self, params: &Params, trial: &mut Trial) -> Result<Metrics> {
        let roll: u32 = trial.seed().rng().random_range(1..=6);
        assert!(params.panic_on != Some(roll), "rolled a {roll}");
        trial.record(|| Recording::new(&params.bonus, &(), &roll))?;
        Ok(metrics(f64::from(roll) + params.bonus))
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        Ok(metrics(recording.actions::<f64>()? + recording.start::<f64>()?))
    }
}

fn main() -> std::process::ExitCode {
    plyground::cli::run(Registry::default().with(Dice))
}
