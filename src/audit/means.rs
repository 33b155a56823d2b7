//! The intervals of single cells, and the differences between two.

use std::sync::Arc;

use rand::RngExt;

use super::populations::{GAMES, LOSSES, Population, SHAPES, bell};
use super::{Promise, Statement, audit, interval};
use crate::{Rng, Seed};
use plyground_stats::{Contrast, Domain, Estimate, Goal, Observations, Shape, UnitId, Verdict};

/// One metric of a population with two cells.
struct Subject {
    name: String,
    domain: Domain,
    /// By cell and seed, with whether the trial was won.
    values: [Vec<(f64, Option<f64>)>; 2],
    truths: [f64; 2],
}

fn subjects<'p>(populations: impl IntoIterator<Item = &'p Arc<Population>>, are_rates: bool) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for (number, population) in populations.into_iter().enumerate() {
        let description = &population.description;
        for (name, _) in population.cells[0].1[0]
            .iter()
            .filter(|(name, _)| description.metric_of(name).is_rate() == are_rates)
        {
            if Domain::of(&description.metric_of(name)).shape == Shape::Known {
                continue;
            }
            let value = |metrics: &crate::Metrics| {
                (
                    metrics.get(name).unwrap(),
                    description.outcome().and_then(|outcome| outcome.win_in(metrics)),
                )
            };
            subjects.push(Subject {
                name: format!("`{name}` of {} {number}", description.name()),
                domain: Domain::of(&description.metric_of(name)),
                values: [0, 1].map(|cell| population.cells[cell].1.iter().map(value).collect()),
                truths: [0, 1].map(|cell| population.mean(cell, name)),
            });
        }
    }
    subjects
}

impl Subject {
    /// Samples with one `seed` meet the same worlds.
    fn sample(&self, cell: usize, trials: u32, seed: u64) -> Observations {
        let (mut observations, mut rng) = (Observations::new(self.domain, seed), Seed::new(seed).rng());
        for index in 0..trials {
            let (value, win) = self.values[cell][rng.random_range(0..self.values[cell].len())];
            observations.add(UnitId { series: 0, index }, value, win);
        }
        observations
    }
}

fn difference(sides: [Observations; 2]) -> plyground_stats::Comparison {
    Contrast::of([&sides[0], &sides[1]], Goal::Maximise).unwrap().bonferroni(1)
}

fn audit_cells(row: &str, subjects: &[Subject]) {
    audit(row, Promise::Coverage, 300, |trials, seed| {
        let cells = subjects.iter().flat_map(|subject| [0, 1].map(|cell| (subject, cell)));
        let statement = |(subject, cell): (&Subject, usize)| {
            let estimate = subject.sample(cell, trials, seed).estimate()?;
            interval(format!("{} in cell {cell}", subject.name), estimate, subject.truths[cell])
        };
        cells.filter_map(statement).collect()
    });
}

fn audit_differences(row: &str, subjects: &[Subject]) {
    audit(row, Promise::Coverage, 200, |trials, seed| {
        let designs =
            subjects.iter().flat_map(|subject| [(subject, "paired", seed), (subject, "unpaired", !seed)]);
        let statement = |(subject, design, other): (&Subject, &str, u64)| {
            let found = difference([subject.sample(0, trials, seed), subject.sample(1, trials, other)]);
            interval(
                format!("{}, {design}", subject.name),
                found.difference,
                subject.truths[0] - subject.truths[1],
            )
        };
        designs.filter_map(statement).collect()
    });
}

fn textbook() -> impl Iterator<Item = &'static Arc<Population>> {
    LOSSES.iter().chain([&*SHAPES])
}

#[test]
fn means_of_textbook_distributions() {
    audit_cells("a mean, textbook", &subjects(textbook(), false));
}

#[test]
fn means_of_real_games() {
    audit_cells("a mean, real games", &subjects(GAMES.iter(), false));
}

#[test]
fn rates() {
    audit_cells("a rate", &subjects(textbook().chain(GAMES.iter()), true));
}

#[test]
fn differences_of_textbook_means() {
    audit_differences("a difference of means, textbook", &subjects(textbook(), false));
}

#[test]
fn differences_of_real_means() {
    audit_differences("a difference of means, real games", &subjects(GAMES.iter(), false));
}

#[test]
fn differences_of_rates() {
    audit_differences("a difference of rates", &subjects(textbook().chain(GAMES.iter()), true));
}

/// Ten trials on each world, whose win rates are `rates`.
fn on_worlds(world_set: u64, rates: impl Iterator<Item = f64>, rng: &mut Rng) -> Observations {
    let mut observations = Observations::new(Domain::RATE, world_set);
    for (rate, index) in rates.zip(0..) {
        for _ in 0..10 {
            observations.add(UnitId { series: 0, index }, f64::from(rng.random_bool(rate)), None);
        }
    }
    observations
}

#[test]
fn rates_that_are_averaged_within_worlds() {
    // Each is the share of hard worlds, and the win rates on those and on the others.
    let populations =
        [(0.7, 0.02, 0.85), (0.5, 0.4, 0.6), (0.15, 0.0, 0.98), (0.05, 0.1, 1.0), (0.5, 0.0, 1.0)];
    audit("a rate averaged within worlds, and its differences", Promise::Coverage, 300, |worlds, seed| {
        let rng = &mut Seed::new(seed).rng();
        let statements = |(hard, low, high): (f64, f64, f64)| {
            let are_hard = [(); 2].map(|()| Vec::from_iter((0..worlds).map(|_| rng.random_bool(hard))));
            let mut side = |set: usize, on_hard: f64| {
                on_worlds(
                    set as u64,
                    are_hard[set].iter().map(|&is_hard| if is_hard { on_hard } else { high }),
                    rng,
                )
            };
            let weak = side(0, low);
            let [paired, unpaired] = [0, 1].map(|set| difference([weak.clone(), side(set, 0.9)]).difference);
            [
                interval(
                    format!("{hard}, {low}"),
                    weak.estimate().unwrap(),
                    hard * low + (1.0 - hard) * high,
                ),
                interval(format!("{hard}, {low}, paired"), paired, hard * (low - 0.9)),
                interval(format!("{hard}, {low}, unpaired"), unpaired, hard * (low - 0.9)),
            ]
        };
        populations.into_iter().flat_map(statements).flatten().collect()
    });
}

#[test]
fn verdicts_between_two_equal_cells() {
    let subjects = Vec::from_iter(
        [true, false].into_iter().flat_map(|are_rates| subjects(textbook().chain(GAMES.iter()), are_rates)),
    );
    audit("between two equal cells", Promise::FalseVerdicts, 200, |trials, seed| {
        let is_clear = |sides| difference(sides).verdict != Verdict::Inconclusive;
        let of_subject = |subject: &Subject| {
            // Both cells' trials are dealt out at random, so the sides share their seeds and are equal.
            let (mut rng, mut dealt) =
                (Seed::new(seed).rng(), [(); 2].map(|()| Observations::new(subject.domain, 0)));
            for index in 0..trials {
                let (row, swap) = (rng.random_range(0..subject.values[0].len()), rng.random_range(0..2));
                for (side, observations) in dealt.iter_mut().enumerate() {
                    let (value, win) = subject.values[side ^ swap][row];
                    observations.add(UnitId { series: 0, index }, value, win);
                }
            }
            let apart = [seed, !seed].map(|seed| subject.sample(0, trials, seed));
            [("paired", dealt), ("unpaired", apart)]
                .map(|(design, sides)| (format!("{}, {design}", subject.name), is_clear(sides)))
        };
        subjects.iter().flat_map(of_subject).collect::<Vec<Statement>>()
    });
}

#[test]
fn a_bell_shaped_mean_is_at_most_a_tenth_wider_than_students() {
    // With the two-sided 5% points of Student's distribution.
    for (trials, critical) in [(10, 2.262), (30, 2.045), (100, 1.984)] {
        let ratio = |seed: u64| {
            let (mut rng, mut observations) =
                (Seed::new(seed).rng(), Observations::new(Domain::UNBOUNDED, 0));
            (0..trials)
                .for_each(|index| observations.add(UnitId { series: 0, index }, 5.0 + bell(&mut rng), None));
            let Estimate { mean, low, high } = observations.estimate().unwrap();
            let squares: f64 = observations.values().map(|value| (value - mean).powi(2)).sum();
            (high.unwrap() - low.unwrap())
                / (2.0 * critical * (squares / f64::from(trials * (trials - 1))).sqrt())
        };
        let mean = (0..1000).map(ratio).sum::<f64>() / 1000.0;
        println!("a bell-shaped mean of {trials} trials has {mean:.3} times the width of Student's interval");
        assert!((1.0..1.1).contains(&mean), "{trials} trials: {mean}");
    }
}
