//! A seeded audit of every interval and verdict: how often each is wrong where the truth is known.
//!
//! Each test runs in a quick form, with a third of the repeats that it names. `.ci/run` has `AUDIT=1`, for all of them, and
//! `AUDIT=20` with `--nocapture` prints the rows of the manual's table.

mod dynamics;
mod lab;
mod means;
mod populations;
mod sweeps;

use std::sync::LazyLock;

use indexmap::IndexMap;

use plyground_stats::Estimate;

const TRIALS: [u32; 5] = [3, 5, 10, 30, 100];

/// How many times the named work to do. There is none for the quick form.
static AUDIT: LazyLock<Option<u32>> = LazyLock::new(|| Some(std::env::var("AUDIT").ok()?.parse().unwrap()));

/// A multiple, up to `most`, of the trials from which a truth is estimated.
fn effort(most: u32) -> u32 {
    AUDIT.unwrap_or(1).min(most)
}

/// One statement of the product's: what it is about, and whether it is wrong.
type Statement = (String, bool);

/// `None` if there is no interval.
fn interval(about: impl Into<String>, estimate: Estimate, truth: f64) -> Option<Statement> {
    let ((low, high), slack) = (estimate.interval()?, 1e-9 * truth.abs().max(1.0));
    Some((about.into(), !(low - slack..=high + slack).contains(&truth)))
}

#[derive(Clone, Copy)]
enum Promise {
    /// At least 92% of intervals hold the truth.
    Coverage,
    /// At most 5% of verdicts are false.
    FalseVerdicts,
}

/// Calls `simulate` with each number of trials and many seeds, and holds every subject of its statements to the
/// `promise`, within the simulation's own error. It prints the worst subject's figures.
fn audit(row: &str, promise: Promise, repeats: u32, simulate: impl Fn(u32, u64) -> Vec<Statement>) {
    audit_at(&TRIALS, row, promise, repeats, simulate);
}

fn audit_at(
    trials: &[u32],
    row: &str,
    promise: Promise,
    repeats: u32,
    simulate: impl Fn(u32, u64) -> Vec<Statement>,
) {
    let repeats = AUDIT.map_or(repeats.div_ceil(3), |effort| repeats * effort);
    // Counts out of few repeats have a long tail.
    let errors_allowed = if AUDIT.is_some() { 3.0 } else { 4.5 };
    let limit = if matches!(promise, Promise::Coverage) { 0.08 } else { 0.05 };
    let (mut figures, mut broken) = (Vec::new(), Vec::new());
    for &trials in trials {
        let count = |mut counts: IndexMap<String, [f64; 2]>, statements: Vec<Statement>| {
            for (about, is_wrong) in statements {
                let [wrong, made] = counts.entry(about).or_default();
                (*wrong, *made) = (*wrong + f64::from(is_wrong), *made + 1.0);
            }
            counts
        };
        let batches =
            (0..repeats).map(|repeat| simulate(trials, u64::from(trials) << 32 | u64::from(repeat)));
        let mut worst = None;
        for (about, [wrong, made]) in batches.fold(IndexMap::new(), count) {
            // The statements of one repeat are not independent.
            let error = (limit * (1.0 - limit) / made.min(repeats.into())).sqrt();
            if wrong / made > limit + errors_allowed * error {
                broken.push(format!("{about} at {trials} trials: {wrong} of {made} are wrong"));
            }
            if made >= f64::from(repeats) / 2.0 && worst.is_none_or(|worst| wrong / made > worst) {
                worst = Some(wrong / made);
            }
        }
        figures.push(match (worst, promise) {
            (None, _) => "none".to_owned(),
            (Some(wrong), Promise::Coverage) => format!("{:.1}%", 100.0 * (1.0 - wrong)),
            (Some(wrong), Promise::FalseVerdicts) => format!("{:.1}%", 100.0 * wrong),
        });
    }
    println!("| {row} | {} |", figures.join(" | "));
    assert!(figures.last().is_some_and(|last| last != "none"), "{row}: nothing was stated");
    assert!(broken.is_empty(), "{row}:\n{}", broken.join("\n"));
}
