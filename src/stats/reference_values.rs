//! P-values and intervals from SciPy 1.17 and statsmodels 0.15. Each test names the calls.

use super::{Comparison, Contrast, Domain, Goal, Method, Observations, UnitId, Verdict, holm};

const FIRST: [f64; 8] = [12.0, 15.0, 9.0, 20.0, 17.0, 11.0, 14.0, 18.0];
const SECOND: [f64; 8] = [10.0, 14.0, 10.0, 15.0, 13.0, 11.0, 9.0, 16.0];
const WORLD_MEANS: [f64; 8] = [1.0, 0.9, 0.5, 1.0, 0.2, 1.0, 0.8, 0.7];

/// Sides with the same `source` and as many values are paired.
pub(super) fn observed(domain: Domain, source: u64, values: impl IntoIterator<Item = f64>) -> Observations {
    let mut observations = Observations::new(domain, source);
    for (value, index) in values.into_iter().zip(0..) {
        observations.add(UnitId { series: 0, index }, value);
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

/// `ttest_rel`, `ttest_ind(equal_var=False)`, and for the lone run `ttest_ind`.
#[test]
fn means_paired_unpaired_and_of_a_lone_run() {
    check(&means(0, &FIRST), &means(0, &SECOND), Method::PairedT, [0.0255547, 0.367295, 4.132705]);
    check(
        &means(0, &FIRST),
        &means(1, &[3.0, 19.0, 8.0, 1.0, 12.0]),
        Method::Welch,
        [0.148128, -2.901792, 14.70179],
    );
    check(&means(0, &[25.0]), &means(0, &SECOND), Method::CrawfordHowell, [0.0024416, 6.216646, 19.28335]);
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
    check(&outcomes(0, 0..1, 1), &outcomes(0, 0..3, 30), Method::Newcombe, [0.00905552, 0.0913185, 0.9654]);
}

/// `ttest_1samp` and `ttest_ind(equal_var=False)`, on the values with the pseudo-observations.
#[test]
fn rates_averaged_within_worlds() {
    let own = observed(Domain::RATE, 0, WORLD_MEANS);
    let paired = observed(Domain::RATE, 0, [0.6, 0.9, 0.1, 0.3, 0.0, 1.0, 0.2, 0.4]);
    let unpaired = observed(Domain::RATE, 1, [0.0, 0.1, 0.3, 0.0, 0.5]);
    check(&own, &paired, Method::BonettPrice, [0.162166, -0.126263, 0.646263]);
    check(&own, &unpaired, Method::AgrestiCaffo, [0.0316031, 0.0451976, 0.831945]);
    let found = own.estimate().unwrap();
    assert_near([found.low.unwrap(), found.mean, found.high.unwrap()], [0.449989, 0.7625, 0.970011]);
}

/// `binomtest(7, 7)`, and twice the one-sided `fisher_exact([[4, 0], [0, 5]])`.
#[test]
fn values_without_spread() {
    check(&means(0, &[3.0; 7]), &means(0, &[2.0; 7]), Method::Sign, [0.015625, 1.0, 1.0]);
    check(&means(0, &[3.0; 4]), &means(1, &[2.0; 5]), Method::Permutation, [0.015873, 1.0, 1.0]);
    let too_few = compared(&means(0, &[3.0; 2]), &means(0, &[2.0; 2]));
    assert_eq!((too_few.p, too_few.difference.low, too_few.verdict), (0.5, None, Verdict::Inconclusive));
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
