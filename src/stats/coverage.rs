//! Seeded checks that the 95% intervals hold the truth about 95% of the time.

use rand::RngExt;

use super::{Estimate, Meeting, Paired, Sample, ratings};
use crate::model::{Rng, Seed};

const REPEATS: u32 = 3000;

fn coverage(mut holds: impl FnMut(&mut Rng) -> bool) -> f64 {
    let mut rng = Seed::new(1).rng();
    (0..REPEATS).filter(|_| holds(&mut rng)).count() as f64 / f64::from(REPEATS)
}

fn holds(estimate: Estimate, truth: f64) -> bool {
    estimate.interval().is_some_and(|(low, high)| (low..=high).contains(&truth))
}

#[test]
fn of_rates() {
    let covered = coverage(|rng| {
        let rate = rng.random();
        holds((0..40).map(|_| f64::from(rng.random_bool(rate))).collect::<Sample>().as_rate(), rate)
    });
    assert!((0.94..0.965).contains(&covered), "{covered}");
}

#[test]
fn of_means() {
    let covered =
        coverage(|rng| holds((0..20).map(|_| rng.random::<f64>()).collect::<Sample>().as_mean(), 0.5));
    assert!((0.935..0.96).contains(&covered), "{covered}");
}

#[test]
fn of_ten_paired_differences_all_at_once() {
    let covered = coverage(|rng| {
        (0..10).all(|_| {
            let mut paired = Paired::default();
            for _ in 0..30 {
                let world = 100.0 * rng.random::<f64>();
                paired.add(world + 0.2 + rng.random::<f64>(), world + rng.random::<f64>());
            }
            holds(paired.estimate(false, 10.0).unwrap(), 0.2)
        })
    });
    assert!((0.935..0.965).contains(&covered), "{covered}");
}

#[test]
fn of_paired_rates_that_nearly_always_agree() {
    let covered = coverage(|rng| {
        let mut paired = Paired::default();
        for hardness in (0..40).map(|_| rng.random::<f64>()) {
            paired.add(f64::from(hardness < 0.92), f64::from(hardness < 0.95));
        }
        holds(paired.estimate(true, 1.0).unwrap(), -0.03)
    });
    assert!(covered >= 0.95, "{covered}");
}

#[test]
fn of_ratings() {
    let elo = [150.0, 0.0, -150.0];
    let covered = coverage(|rng| {
        let meeting = |players: [usize; 2]| {
            let chance = 1.0 / (1.0 + libm::exp10((elo[players[1]] - elo[players[0]]) / 400.0));
            Meeting {
                players,
                games: 100.0,
                first_wins: (0..100).filter(|_| rng.random_bool(chance)).count() as f64,
            }
        };
        holds(ratings(3, &[[0, 1], [0, 2], [1, 2]].map(meeting))[0], elo[0])
    });
    assert!((0.935..0.965).contains(&covered), "{covered}");
}
