//! A game of your own: drive down a three-lane road, picking up coins and missing rocks.
//!
//! This one file gets the searches, the whole command line, resumable sweeps, plots and replays:
//!
//!     cargo run --release --example own_game -- sweep examples/road.toml

use std::process::ExitCode;

use plyground::search::{Kind, Settings};
use plyground::{
    Description, Error, Game, Inputs, Metric, Metrics, Model, Recording, Result, Searchable, Trial,
};
use rand::RngExt;
use serde::{Deserialize, Serialize};

const LANES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Square {
    Clear,
    Coin,
    Rock,
}

type Road = Vec<[Square; LANES]>;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Steer {
    Straight,
    Left,
    Right,
}

/// The model. Searches clone it all the time, so it borrows what never changes.
#[derive(Debug, Clone)]
struct Car<'r> {
    road: &'r Road,
    row: usize,
    lane: usize,
    coins: u32,
    has_crashed: bool,
}

impl<'r> Car<'r> {
    fn new(road: &'r Road) -> Self {
        Self { road, row: 0, lane: 1, coins: 0, has_crashed: false }
    }

    fn metrics(&self) -> Metrics {
        Metrics::new().with("win", !self.has_crashed).with("score", self.coins)
    }
}

impl Model for Car<'_> {
    type Action = Steer;

    fn step(&mut self, steer: Steer) {
        if self.is_over() {
            return;
        }
        self.lane = match steer {
            Steer::Straight => self.lane,
            Steer::Left => self.lane.saturating_sub(1),
            Steer::Right => (self.lane + 1).min(LANES - 1),
        };
        let square = self.road[self.row][self.lane];
        self.coins += u32::from(square == Square::Coin);
        self.has_crashed = square == Square::Rock;
        self.row += 1;
    }

    fn is_over(&self) -> bool {
        self.has_crashed || self.row == self.road.len()
    }
}

impl Searchable for Car<'_> {
    fn actions(&self) -> impl Iterator<Item = Steer> {
        [Steer::Straight, Steer::Left, Steer::Right].into_iter()
    }

    fn default_action(&self) -> Steer {
        Steer::Straight
    }

    /// A crash is worse than any drive, and a later one less so.
    fn value(&self) -> f64 {
        if self.has_crashed { self.row as f64 - 1e9 } else { self.coins.into() }
    }

    /// Optional. Cars in the same place have the same future, so the search follows only the richer.
    fn merge_key(&self) -> Option<u128> {
        Some((self.row * LANES + self.lane) as u128)
    }
}

/// Whatever is here can be set and swept in an experiment file.
#[derive(Debug, Serialize, Deserialize)]
struct Params {
    agent: Kind,
    d: u32,
    k: u32,
    rocks: f64,
}

impl Default for Params {
    fn default() -> Self {
        Self { agent: Kind::Lookahead, d: 4, k: 1, rocks: 0.15 }
    }
}

struct RoadGame;

impl Game for RoadGame {
    type Params = Params;
    type Setup = (Params, Settings);

    fn describe(&self) -> Description {
        Description::new("road", "Pick up coins and miss rocks")
            .param("agent", "one of the generic searches", "")
            .param("d", "how far the driver looks ahead", "rows")
            .param("k", "the gap between branchings", "rows")
            .param("rocks", "the chance of a rock on a square", "")
            .conditions(["rocks"])
            .worlds_from(["rocks"])
            .metric(Metric::rate("win", "arrival rate").objective())
            .metric(Metric::mean("score", "coins", "").at_least(0.0).objective())
            .metric(Metric::mean("updates", "search cost", "updates per drive").cost())
    }

    /// Runs for every cell before any trial does.
    fn prepare(&self, params: Params, _inputs: &mut Inputs) -> Result<Self::Setup> {
        if !(0.0..=1.0).contains(&params.rocks) {
            return Err(Error::param("rocks", "it must be from 0 to 1"));
        }
        let settings = Settings::new(params.d, params.k, params.agent.default_budget())?;
        params.agent.check::<Car>(settings.horizon, 3)?;
        Ok((params, settings))
    }

    fn play(&self, (params, settings): &Self::Setup, trial: &mut Trial) -> Result<Metrics> {
        // All chance comes from the trial's seed, so every cell drives the same roads.
        let mut rng = trial.seed().named("road").rng();
        let mut square = || match rng.random::<f64>() {
            draw if draw < params.rocks => Square::Rock,
            draw if draw > 0.7 => Square::Coin,
            _ => Square::Clear,
        };
        let road: Road = (0..40).map(|_| [square(), square(), square()]).collect();

        let (mut car, mut moves) = (Car::new(&road), Vec::new());
        let mut agent = params.agent.build(*settings, trial.seed().named("agent"));
        while !car.is_over() {
            let steer = agent.act(&car);
            car.step(steer);
            moves.push(steer);
        }
        trial.record(|| Recording::new(&road, params, &moves))?;
        Ok(car.metrics().with("updates", agent.effort().updates as f64))
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        let road = recording.start()?;
        let mut car = Car::new(&road);
        for steer in recording.actions::<Vec<Steer>>()? {
            car.step(steer);
        }
        Ok(car.metrics())
    }
}

fn main() -> ExitCode {
    plyground::cli::run(plyground::games::registry().with(RoadGame))
}
