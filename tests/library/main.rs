//! The library, through its public API.

mod classic;
mod conformance;
mod dynamics;
mod episode;
mod fairness;
mod platformer;
mod rps;
mod run_time;
mod searches;
mod shuffleboard;
mod small_games;
mod sweep;

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run. `PROPTEST_CASES` asks for more.
fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
