//! Values from SciPy 1.17 and statsmodels 0.15, whose calls each test names, and properties of all contrasts.

use rand::RngExt;

use super::{
    Comparison, Contrast, Domain, Field, Goal, HeadToHead, Method, Observations, Shape, UnitId, Verdict,
    holm, ratings,
};
use plyground_core::{Rng, Seed};

/// These and their differences have no skew, so their tests are the plain ones.
const FIRST: [f64; 10] = [101.0, 103.0, 104.0, 106.0, 107.0, 109.0, 110.0, 112.0, 113.0, 115.0];
const SECOND: [f64; 10] = [102.0, 100.0, 103.0, 104.0, 105.0, 108.0, 107.0, 109.0, 112.0, 110.0];

/// Sides with the same `source` and as many values are paired.
pub(super) fn observed(domain: Domain, source: u64, values: impl IntoIterator<Item = f64>) -> Observations {
    let mut observations = Observations::new(domain, source);
    for (value, index) in values.into_iter().zip(0..) {
        observations.add(UnitId { series: 0, index }, value, None);
    }
    observations
}

fn means(source: u64, values: &[f64]) -> Observations {
    observed(Domain::UNBOUNDED, source, values.iter().copied())
}

/// Of `trials`, those in the range succeed.
fn outcomes(source: u64, successes: std::ops::Range<u32>, trials: u32) -> Observations {
    observed(Domain::RATE, source, (0..trials).map(|trial| f64::from(successes.contains(&trial))))
}

fn compared(first: &Observations, second: &Observations) -> Comparison {
    Contrast::of([first, second], Goal::Maximise).unwrap().bonferroni(1)
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    for (found, expected) in found.into_iter().zip(expected) {
        assert!((found - expected).abs() <= 2e-5 * expected.abs(), "{found} is not {expected}");
    }
}

/// `expected` is p and the two ends of the interval.
#[track_caller]
fn check(first: &Observations, second: &Observations, method: Method, expected: [f64; 3]) {
    let found = compared(first, second);
    assert_eq!(found.method, method);
    assert_near([found.p, found.difference.low.unwrap(), found.difference.high.unwrap()], expected);
}

/// `ttest_rel`, `ttest_ind(equal_var=False)`, and against a known value `ttest_1samp`.
#[test]
fn means_paired_unpaired_and_against_a_known_value() {
    check(&means(0, &FIRST), &means(0, &SECOND), Method::PairedT, [0.00377156, 0.8318271, 3.168173]);
    check(&means(0, &FIRST), &means(1, &SECOND), Method::Welch, [0.304778, -1.983159, 5.983159]);
    check(
        &observed(Domain::UNBOUNDED.known_if(true), 0, [110.0]),
        &means(0, &SECOND),
        Method::OneSample,
        [0.00918745, 1.260392, 6.739608],
    );
}

/// `mcnemar(exact=False, correction=False)`. Tango's limits are `brentq` roots of the score
/// statistic, with the restricted likelihood maximised by `minimize_scalar`.
#[test]
fn paired_rates() {
    for (first, second, trials, expected) in [
        (0..22, 12..25, 40, [0.0201368, 0.038883, 0.401809]),
        (0..23, 0..40, 40, [3.73798e-5, -0.578049, -0.285094]),
        (0..30, 0..30, 30, [1.0, -0.113513, 0.113513]),
    ] {
        check(&outcomes(0, first, trials), &outcomes(0, second, trials), Method::McNemar, expected);
    }
}

/// `confint_proportions_2indep(method="newcomb")`, and the `alpha` at which that reaches 0.
#[test]
fn unpaired_rates() {
    check(
        &outcomes(0, 0..56, 70),
        &outcomes(1, 0..48, 80),
        Method::Newcombe,
        [0.00813314, 0.0524315, 0.333873],
    );
}

#[test]
fn equal_values_have_an_interval_with_some_width_unless_they_are_known_or_have_no_scale() {
    let unit = Domain { low: 0.0, high: 1.0, shape: Shape::Smooth };
    let interval = |domain, value: f64| observed(domain, 0, [value; 30]).estimate().unwrap().interval();
    // Wilson's lower end for 30 of 30, with Student's 2.04523 in the place of 1.96.
    assert_near(interval(unit, 1.0).unwrap().into(), [30.0 / (30.0 + 2.04523 * 2.04523), 1.0]);
    assert_eq!(interval(unit.known_if(true), 1.0), Some((1.0, 1.0)));
    assert_eq!(interval(Domain::UNBOUNDED, 0.0), None);
}

#[test]
fn too_few_units_give_no_verdict_and_say_how_many_would() {
    let few = compared(&means(0, &[30.0, 31.0, 33.0]), &means(0, &[1.0, 2.0, 3.0]));
    assert_eq!((few.difference.low, few.verdict, few.units_needed), (None, Verdict::Inconclusive, Some(10)));
    // Four to none has an exact p-value of 0.125, and six to none is the first below 0.05.
    let all_or_none = |trials| compared(&outcomes(0, 0..trials, trials), &outcomes(0, 0..0, trials));
    assert_eq!((all_or_none(4).p, all_or_none(4).units_needed), (0.125, Some(6)));
    assert_eq!((all_or_none(6).verdict, all_or_none(6).units_needed), (Verdict::Better, None));
}

/// The plain way: at each step, add up every remaining pair's exact chance of a score as large.
#[test]
fn a_field_counts_the_pairs_that_remain_by_their_exact_chances() {
    let mut rng = Seed::new(1).rng();
    let mut worse = 0;
    for _ in 0..40 {
        let rates =
            Vec::from_iter((0..12).map(|cell| if cell == 0 { 1.0 } else { rng.random_range(0.5..1.0) }));
        let cells = Vec::from_iter(
            rates.iter().map(|&rate| Vec::from_iter((0..40).map(|_| f64::from(rng.random_bool(rate))))),
        );
        let sides = Vec::from_iter(cells.iter().map(|cell| observed(Domain::RATE, 0, cell.iter().copied())));
        let mut field = Field::default();
        field.begin_group(cells.len());
        sides[1..].iter().for_each(|side| assert!(field.add([side, &sides[0]], Goal::Maximise)));
        let found = field.against_the_best();

        let discordant = |one: usize, other: usize| {
            cells[one].iter().zip(&cells[other]).filter(|(one, other)| one != other).count() as i32
        };
        let chance = |count: i32, p: f64| {
            let ways =
                |wins: i32| (0..wins).map(|nth| f64::from(count - nth) / f64::from(nth + 1)).product::<f64>();
            let score_p =
                |wins: i32| libm::erfc(f64::from(2 * wins - count).abs() / f64::from(2 * count).sqrt());
            (0..=count).filter(|&wins| score_p(wins) <= p * (1.0 + 1e-9)).map(ways).sum::<f64>()
                / 2_f64.powi(count)
        };
        let step = |cell: usize| {
            let p = found[cell - 1].p;
            let left =
                Vec::from_iter((0..cells.len()).filter(|&other| other == 0 || found[other - 1].p >= p));
            let pairs = left.iter().flat_map(|&one| {
                left.iter().filter(move |&&other| other < one).map(move |&other| (one, other))
            });
            pairs.map(|(one, other)| chance(discordant(one, other), p)).sum::<f64>().max(11.0 * p)
        };
        for cell in 1..cells.len() {
            let adjusted = (1..cells.len())
                .filter(|&other| found[other - 1].p <= found[cell - 1].p)
                .map(step)
                .fold(0.0, f64::max);
            assert_eq!(
                found[cell - 1].verdict == Verdict::Worse,
                adjusted < 0.05,
                "{adjusted}: {:?}",
                found[cell - 1]
            );
            if adjusted < 0.05 {
                assert_near([found[cell - 1].p_adjusted], [adjusted]);
                worse += 1;
            }
        }
    }
    assert!(worse > 50, "{worse}");
}

#[test]
fn ten_to_one_is_400_elo_points_and_games_that_share_a_seed_count_once() {
    let rated = |copies: f64| {
        let by_seed =
            observed(Domain::UNBOUNDED, 0, (0..110_000).map(|seed| if seed % 11 == 0 { -1.0 } else { 1.0 }));
        ratings(
            2,
            &[HeadToHead { players: [0, 1], games: copies * 110_000.0, lead: 9.0 / 11.0, by_seed: &by_seed }],
        )
    };
    // Half of the usual error of the log odds, since each player takes half of the gap.
    let margin = 1.96 * (1.0 / 100_000.0 + 1.0 / 10_000.0_f64).sqrt() * 400.0 / std::f64::consts::LN_10 / 2.0;
    for found in [rated(1.0), rated(20.0)] {
        assert!((found[0].mean - 200.0).abs() < 0.01 && (found[1].mean + 200.0).abs() < 0.01, "{found:?}");
        assert!((found[0].high.unwrap() - found[0].mean - margin).abs() < 0.01, "{found:?}");
    }
}

#[test]
fn players_that_never_lose_still_get_an_order() {
    let by_seed = observed(Domain::UNBOUNDED, 0, [1.0; 400]);
    let found = ratings(
        3,
        &[[0, 1], [1, 2], [0, 2]].map(|players| HeadToHead {
            players,
            games: 400.0,
            lead: 1.0,
            by_seed: &by_seed,
        }),
    );
    assert!(found.windows(2).all(|pair| pair[0].low.unwrap() > pair[1].high.unwrap()), "{found:?}");
    assert!(found[0].mean < 3000.0, "{found:?}");
}

/// `multipletests(method="holm")` of the p-values from `mcnemar`.
#[test]
fn holms_method() {
    let contrast = |[first, second]: [u32; 2]| {
        Contrast::of([&outcomes(0, 0..first, 40), &outcomes(0, 40 - second..40, 40)], Goal::Maximise).unwrap()
    };
    let found = holm(&[[12, 3], [9, 2], [20, 1], [5, 4], [10, 3]].map(contrast));
    assert_near(
        std::array::from_fn(|row| found[row].p_adjusted),
        [0.080547, 0.104425, 0.000169064, 0.738883, 0.104425],
    );
    let is_clear: Vec<_> = found.iter().map(|row| row.difference.low.unwrap() > 0.0).collect();
    assert_eq!(is_clear, [false, false, true, false, false]);
}

/// `binomtest`.
#[test]
fn wins_of_two_rivals() {
    let found = [[4, 0], [61, 39], [7, 7], [499_000, 501_000]]
        .map(|wins| Contrast::of_wins(wins, 1_000_000).bonferroni(1));
    assert_near(found.map(|found| found.p), [0.125, 0.0352002, 1.0, 0.0456083]);
    assert_eq!(
        found.map(|found| found.verdict),
        [Verdict::Inconclusive, Verdict::Better, Verdict::Inconclusive, Verdict::Worse]
    );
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
        let shape = if rng.random() { Shape::Rate } else { Shape::Smooth };
        let domains = [(); 2].map(|()| Domain {
            high: if rng.random_bool(0.8) { 1.0 } else { 8.0 / 3.0 },
            shape,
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
        assert_eq!(
            is_level,
            there.difference.low.is_none()
                || (there.difference.lower()..=there.difference.upper()).contains(&0.0),
            "{context}"
        );
        assert_eq!(is_level, there.p * comparisons as f64 >= 0.05, "{context}");
        let (low, high) = there.difference.interval().unwrap_or_default();
        assert!(-domains[1].high - 1e-9 <= low, "{context}");
        assert!(high <= domains[0].high + 1e-9, "{context}");
    }
}
