//! Seeded checks of each guarantee: that 95% intervals hold the truth about 95% of the time or more,
//! and that equal cells are seldom told apart.

use rand::RngExt;

use super::reference_values::observed;
use super::{
    Comparison, Contrast, Domain, Estimate, Goal, HeadToHead, Observations, Sample, UnitId, Verdict,
    checkpoints, holm, ratings,
};
use crate::model::{Rng, Seed};

const REPEATS: u32 = 3000;

/// Over [`REPEATS`], a true 95% is above this in all but one seed in a thousand.
const ABOUT_95: f64 = 0.937;

fn share(mut happens: impl FnMut(&mut Rng) -> bool) -> f64 {
    let mut rng = Seed::new(1).rng();
    (0..REPEATS).filter(|_| happens(&mut rng)).count() as f64 / f64::from(REPEATS)
}

fn holds(estimate: Estimate, truth: f64) -> bool {
    estimate.interval().is_some_and(|(low, high)| (low..=high).contains(&truth))
}

fn outcomes(source: u64, rate: f64, trials: u32, rng: &mut Rng) -> Observations {
    observed(Domain::RATE, source, (0..trials).map(|_| f64::from(rng.random_bool(rate))))
}

/// Ten trials on each world, whose win rates are `rates`.
fn clustered(source: u64, rates: impl IntoIterator<Item = f64>, rng: &mut Rng) -> Observations {
    let mut observations = Observations::new(Domain::RATE, source);
    for (rate, index) in rates.into_iter().zip(0..) {
        for _ in 0..10 {
            observations.add(UnitId { series: 0, index }, f64::from(rng.random_bool(rate)));
        }
    }
    observations
}

fn contrast(first: &Observations, second: &Observations) -> Contrast {
    Contrast::of([first, second], Goal::Maximise).unwrap()
}

fn difference(first: &Observations, second: &Observations) -> Estimate {
    contrast(first, second).bonferroni(1).difference
}

#[test]
fn coverage_of_rates_and_of_nearly_certain_ones() {
    for rates in [0.0..1.0, 0.9..1.0] {
        let covered = share(|rng| {
            let rate = rng.random_range(rates.clone());
            holds(outcomes(0, rate, 40, rng).estimate().unwrap(), rate)
        });
        assert!((ABOUT_95..0.97).contains(&covered), "{rates:?}: {covered}");
    }
}

#[test]
fn coverage_of_means() {
    let covered = share(|rng| {
        holds(observed(Domain::UNBOUNDED, 0, (0..20).map(|_| rng.random())).estimate().unwrap(), 0.5)
    });
    assert!((ABOUT_95..0.96).contains(&covered), "{covered}");
}

#[test]
fn coverage_of_ten_paired_differences_of_means_all_at_once() {
    let covered = share(|rng| {
        (0..10).all(|_| {
            let worlds: Vec<f64> = (0..30).map(|_| 100.0 * rng.random::<f64>()).collect();
            let [first, second] = [0.2, 0.0].map(|skill| {
                observed(Domain::UNBOUNDED, 0, worlds.iter().map(|world| world + skill + rng.random::<f64>()))
            });
            holds(contrast(&first, &second).bonferroni(10).difference, 0.2)
        })
    });
    assert!((ABOUT_95..0.965).contains(&covered), "{covered}");
}

#[test]
fn coverage_of_paired_rates_also_where_they_nearly_always_agree() {
    // A side wins where its skill is above the world's hardness, unless it slips.
    for (skills, slips) in
        [([0.7, 0.5], 0.2), ([0.3, 0.3], 0.5), ([0.92, 0.95], 0.0), ([1.0, 0.995], 0.0), ([1.0, 1.0], 0.02)]
    {
        let covered = share(|rng| {
            let hardness: Vec<f64> = (0..40).map(|_| rng.random()).collect();
            let [first, second] = skills.map(|skill| {
                observed(
                    Domain::RATE,
                    0,
                    hardness.iter().map(|&hardness| f64::from(hardness < skill && !rng.random_bool(slips))),
                )
            });
            holds(difference(&first, &second), (skills[0] - skills[1]) * (1.0 - slips))
        });
        assert!(covered >= ABOUT_95, "{skills:?}: {covered}");
    }
}

#[test]
fn coverage_of_unpaired_rates_and_of_nearly_certain_ones() {
    for (rates, trials) in
        [(0.0..1.0, [40, 25]), (0.9..1.0, [40, 40]), (0.0..1.0, [10, 60]), (0.0..1.0, [1, 30])]
    {
        let covered = share(|rng| {
            let rates = [(); 2].map(|()| rng.random_range(rates.clone()));
            let [first, second] = [0, 1].map(|side| outcomes(side as u64, rates[side], trials[side], rng));
            holds(difference(&first, &second), rates[0] - rates[1])
        });
        assert!(covered >= ABOUT_95, "{rates:?} in {trials:?}: {covered}");
    }
}

#[test]
fn coverage_of_unpaired_means() {
    for (spreads, trials) in [([5.0, 1.0], [12, 40]), ([1.0, 1.0], [1, 30])] {
        let covered = share(|rng| {
            let [first, second] = [0, 1].map(|side| {
                let values =
                    (0..trials[side]).map(|_| spreads[side] * (rng.random::<f64>() - rng.random::<f64>()));
                observed(Domain::UNBOUNDED, side as u64, values)
            });
            holds(difference(&first, &second), 0.0)
        });
        assert!(covered >= ABOUT_95, "{spreads:?}: {covered}");
    }
}

/// Each is the share of hard worlds, and the win rates on those and on the others.
const POPULATIONS: [(f64, f64, f64); 5] =
    [(0.7, 0.02, 0.85), (0.5, 0.4, 0.6), (0.15, 0.0, 0.98), (0.05, 0.1, 1.0), (0.5, 0.0, 1.0)];

#[test]
fn coverage_of_clustered_rates_which_counting_trials_would_lose() {
    let mut worst_by_trial = 1.0_f64;
    for (hard, low, high) in POPULATIONS {
        let truth = hard * low + (1.0 - hard) * high;
        let draw = |rng: &mut Rng| {
            let rates: Vec<f64> = (0..15).map(|_| if rng.random_bool(hard) { low } else { high }).collect();
            clustered(0, rates, rng).estimate().unwrap()
        };
        let covered = share(|rng| holds(draw(rng), truth));
        assert!(covered >= ABOUT_95, "{hard}: {covered}");
        worst_by_trial =
            worst_by_trial.min(share(|rng| holds(Estimate::wilson(150.0 * draw(rng).mean, 150), truth)));
    }
    assert!(worst_by_trial < 0.6, "{worst_by_trial}");
}

#[test]
fn coverage_of_clustered_differences_paired_and_unpaired() {
    for ((hard, low, high), is_paired) in
        POPULATIONS.into_iter().flat_map(|population| [(population, true), (population, false)])
    {
        let covered = share(|rng| {
            let are_hard: Vec<bool> = (0..30).map(|_| rng.random_bool(hard)).collect();
            // The second side does as well as the first on easy worlds, and far better on hard ones.
            let first =
                clustered(0, are_hard[..15].iter().map(|&is_hard| if is_hard { low } else { high }), rng);
            let met = if is_paired { &are_hard[..15] } else { &are_hard[15..] };
            let second = clustered(
                u64::from(!is_paired),
                met.iter().map(|&is_hard| if is_hard { 0.9 } else { high }),
                rng,
            );
            holds(difference(&first, &second), hard * (low - 0.9))
        });
        assert!(covered >= ABOUT_95, "{hard}, paired {is_paired}: {covered}");
    }
}

/// How often the first of 80 cells is called worse than the one that happens to be best.
fn called_worse(goal: Goal, mut cell: impl FnMut(u64, &[f64], &mut Rng) -> Observations) -> f64 {
    let mut rng = Seed::new(1).rng();
    let is_called_worse = |_: &u32| {
        let worlds: Vec<f64> = (0..40).map(|_| rng.random()).collect();
        let cells: Vec<_> = (0..80).map(|number| cell(number, &worlds, &mut rng)).collect();
        let utilities: Vec<f64> =
            cells.iter().map(|cell| goal.utility(cell.values().sum::<f64>() / cell.units() as f64)).collect();
        let best = (0..80).max_by(|&one, &other| utilities[one].total_cmp(&utilities[other])).unwrap();
        Contrast::of([&cells[0], &cells[best]], goal).unwrap().bonferroni(79).verdict == Verdict::Worse
    };
    (0..600).filter(is_called_worse).count() as f64 / 600.0
}

#[test]
fn a_given_cell_among_80_equal_ones_is_called_worse_at_most_5_percent_of_the_time() {
    let paired_rate = |_, worlds: &[f64], rng: &mut Rng| {
        observed(Domain::RATE, 0, worlds.iter().map(|&rate| f64::from(rng.random_bool(rate))))
    };
    let shares = [
        called_worse(Goal::Maximise, paired_rate),
        called_worse(Goal::Minimise, |number, _, rng| outcomes(number, 0.5, 40, rng)),
        called_worse(Goal::Maximise, |_, worlds, rng| {
            observed(Domain::UNBOUNDED, 0, worlds.iter().map(|world| world + rng.random::<f64>()))
        }),
        called_worse(Goal::Maximise, |_, worlds, rng| clustered(0, worlds[..15].iter().copied(), rng)),
        // These are equally far from the target, on either side of it.
        called_worse(Goal::Target(0.5), |number, _, rng| {
            outcomes(0, [0.15, 0.85][number as usize % 2], 40, rng)
        }),
    ];
    assert!(shares.iter().all(|&share| share <= 0.05), "{shares:?}");
}

#[test]
fn holms_method_errs_anywhere_among_eight_rows_at_most_5_percent_of_the_time() {
    let erred = share(|rng| {
        let row = |_| contrast(&outcomes(0, 0.5, 40, rng), &outcomes(0, 0.5, 40, rng));
        holm(&(0..8).map(row).collect::<Vec<_>>()).iter().any(|row| row.verdict != Verdict::Inconclusive)
    });
    assert!(erred <= 0.05, "{erred}");
}

/// Up to twelve values of any kind, which are often all the same.
fn any_side(domain: Domain, rng: &mut Rng) -> Observations {
    let (count, levels, bias) =
        (rng.random_range(1..=12), rng.random_range(1..=3), rng.random_range(-1.0..1.0));
    let source = rng.random_range(0..4) / 3;
    let count = if rng.random_bool(0.6) { 12 } else { count };
    let value = |_| {
        ((rng.random::<f64>() + bias).clamp(0.0, 1.0) * f64::from(levels)).round() / f64::from(levels)
            * domain.high
    };
    observed(domain, source, (0..count).map(value))
}

#[test]
fn swapping_the_sides_changes_only_signs_and_no_interval_leaves_its_range_or_contradicts_its_verdict() {
    let mut rng = Seed::new(1).rng();
    for _ in 0..20_000 {
        let is_rate = rng.random();
        let domains = [(); 2].map(|()| Domain {
            high: if rng.random_bool(0.8) { 1.0 } else { 8.0 / 3.0 },
            is_rate,
            ..Domain::RATE
        });
        let [first, second] = domains.map(|domain| any_side(domain, &mut rng));
        let goal = [Goal::Maximise, Goal::Minimise, Goal::Target(0.4)][rng.random_range(0..3)];
        let comparisons = rng.random_range(1..4);
        let [there, back]: [Comparison; 2] = [[&first, &second], [&second, &first]]
            .map(|sides| Contrast::of(sides, goal).unwrap().bonferroni(comparisons));
        let context = format!("{first:?}\n{second:?}\n{goal:?}\n{there:?}\n{back:?}");

        assert!((there.p - back.p).abs() <= 1e-7 * there.p, "{context}");
        assert_eq!(there.difference.mean, -back.difference.mean, "{context}");
        let ends = [there.difference.low, back.difference.high];
        assert_eq!(ends[0].is_some(), ends[1].is_some(), "{context}");
        assert!(ends.iter().flatten().sum::<f64>().abs() < 1e-9, "{context}");
        let verdicts = (there.verdict, back.verdict);
        assert!(
            matches!(
                verdicts,
                (Verdict::Inconclusive, Verdict::Inconclusive)
                    | (Verdict::Worse, Verdict::Better)
                    | (Verdict::Better, Verdict::Worse)
            ),
            "{context}"
        );

        let is_level = there.verdict == Verdict::Inconclusive;
        assert_eq!(is_level, there.difference.low.is_none() || holds(there.difference, 0.0), "{context}");
        assert_eq!(is_level, there.p * comparisons as f64 >= 0.05, "{context}");
        let (low, high) = there.difference.interval().unwrap_or_default();
        assert!(-domains[1].high - 1e-9 <= low, "{context}");
        assert!(high <= domains[0].high + 1e-9, "{context}");
    }
}

#[test]
fn coverage_of_ratings() {
    let elo = [150.0, 0.0, -150.0];
    let covered = share(|rng| {
        let meeting = |players: [usize; 2]| {
            let chance = 1.0 / (1.0 + libm::exp10((elo[players[1]] - elo[players[0]]) / 400.0));
            HeadToHead {
                players,
                games: 100.0,
                first_wins: (0..100).filter(|_| rng.random_bool(chance)).count() as f64,
            }
        };
        holds(ratings(3, &[[0, 1], [0, 2], [1, 2]].map(meeting))[0], elo[0])
    });
    assert!((ABOUT_95..0.965).contains(&covered), "{covered}");
}

/// The share of intervals that hold `truth`, if trials stop at the first check with a margin within `precision`.
fn coverage_when_stopping(domain: Domain, precision: f64, draw: impl Fn(&mut Rng) -> (f64, Draw)) -> f64 {
    share(|rng| {
        let ((truth, next), mut sample) = (draw(rng), Sample::default());
        let mut estimates = checkpoints().map(|count| {
            for _ in sample.count()..count {
                sample.add(next(rng));
            }
            domain.estimate(&sample)
        });
        holds(estimates.find(|estimate| estimate.margin() <= precision).unwrap(), truth)
    })
}

type Draw = Box<dyn Fn(&mut Rng) -> f64>;

/// The manual quotes these figures. `--nocapture` shows them.
#[test]
fn coverage_under_precision() {
    let rate = |least: f64| {
        move |rng: &mut Rng| {
            let rate = rng.random_range(least..1.0);
            (rate, Box::new(move |rng: &mut Rng| f64::from(rng.random_bool(rate))) as Draw)
        }
    };
    let mean = |truth: f64, next: fn(&mut Rng) -> f64| move |_: &mut Rng| (truth, Box::new(next) as Draw);
    let bell = |rng: &mut Rng| (0..12).map(|_| rng.random::<f64>()).sum();
    let exponential = |rng: &mut Rng| -libm::log(1.0 - rng.random::<f64>());
    let rare = |rng: &mut Rng| 7.0 * f64::from(rng.random_bool(0.02));
    let found = [
        ("any rate", coverage_when_stopping(Domain::RATE, 0.05, rate(0.0)), ABOUT_95),
        ("a rate above 90%", coverage_when_stopping(Domain::RATE, 0.05, rate(0.9)), ABOUT_95),
        ("a bell-shaped mean", coverage_when_stopping(Domain::UNBOUNDED, 0.2, mean(6.0, bell)), 0.93),
        ("an exponential mean", coverage_when_stopping(Domain::UNBOUNDED, 0.2, mean(1.0, exponential)), 0.9),
        ("a mean of rare events", coverage_when_stopping(Domain::UNBOUNDED, 0.2, mean(0.14, rare)), 0.4),
    ];
    for (case, covered, least) in found {
        println!("{case}: {covered:.3}");
        assert!(covered >= least, "{case}: {covered}");
    }
}
