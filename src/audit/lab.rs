//! What `ladder` and `duel` conclude of simulated players whose strengths are known.

use rand::RngExt;
use serde_json::{Value, json};

use super::populations::{at, bell, conclude, made_up, sweep};
use super::{AUDIT, Promise, Statement, audit_at, interval};
use crate::{Description, Estimate, Metric, Metrics, Registry, Rng, Seed};
use plyground_stats::{Domain, Goal, SequentialTest, Shape};

const TRIALS: [u32; 3] = [10, 30, 100];

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

/// A score of 0, ½ or 1 with this `mean`. `draws` is their share between equals.
fn score(mean: f64, draws: f64, luck: f64) -> f64 {
    let half = draws * mean.min(1.0 - mean);
    f64::from(luck < mean - half) / 2.0 + f64::from(luck < mean + half) / 2.0
}

/// Half of the seeds decide a trial alike in every cell, as a lopsided opening or a hard level does.
fn luck(cell: &str, seed: Seed) -> f64 {
    let mut shared = seed.rng();
    if shared.random() { shared.random() } else { seed.named(cell).rng().random() }
}

/// Rung `d` has `strengths[d]`, and four times the updates of the one below.
struct Case {
    name: &'static str,
    strengths: &'static [f64],
    /// In a league, the share of draws between equals. Otherwise the strengths are win rates.
    draws: Option<f64>,
}

const CASES: [Case; 7] = [
    Case { name: "steady gains", strengths: &[0.0, 80.0, 160.0, 240.0, 320.0, 400.0], draws: Some(0.0) },
    Case { name: "steep gains", strengths: &[0.0, 450.0, 750.0, 900.0, 950.0], draws: Some(0.1) },
    Case { name: "level", strengths: &[0.0; 6], draws: Some(0.0) },
    Case { name: "level with draws", strengths: &[0.0; 4], draws: Some(0.6) },
    Case { name: "one seat", strengths: &[0.1, 0.5, 0.9, 0.98], draws: None },
    Case { name: "one seat, level", strengths: &[0.9; 6], draws: None },
    Case { name: "a leap", strengths: &[0.0, 100.0, 200.0, 900.0, 1000.0, 1100.0], draws: Some(0.1) },
];

impl Case {
    fn game(&'static self) -> Registry {
        let description =
            Description::new("simulated", "").metric(Metric::rate("win", "win rate").objective());
        let description =
            if self.draws.is_some() { description.league(["a", "b"], "win", "draw") } else { description };
        made_up(description, move |params, seed| {
            let params = Value::from(params.clone());
            let rung = |player: &Value| player["d"].as_u64().unwrap() as usize;
            let (own, luck) = (rung(params.get("a").unwrap_or(&params)), luck(&params.to_string(), seed));
            let score = match self.draws {
                Some(draws) => score(
                    expected_score(self.strengths[own] - self.strengths[rung(&params["b"])]),
                    draws,
                    luck,
                ),
                None => score(self.strengths[own], 0.0, luck),
            };
            Metrics::new()
                .with("win", score == 1.0)
                .with("draw", score == 0.5)
                .with("updates_per_decision", 1 << (2 * own))
        })
    }

    fn climbed(&'static self, trials: u32, seed: u64) -> Value {
        let depths = Vec::from_iter(0..self.strengths.len());
        let mut experiment = json!({"game": "simulated", "ladder": "d"});
        match self.draws {
            Some(_) => experiment["league"] = depths.iter().map(|depth| json!({"d": depth})).collect(),
            None => experiment["sweep"] = json!({"d": depths}),
        }
        conclude(&sweep(&self.game(), at(experiment, trials, seed))).1.study.unwrap().as_json()
    }

    fn per_doubling(&self) -> f64 {
        let centre = (self.strengths.len() - 1) as f64 / 2.0;
        let sum = |of: &dyn Fn(f64, f64) -> f64| -> f64 {
            self.strengths.iter().zip(0..).map(|(&own, rung)| of(2.0 * (f64::from(rung) - centre), own)).sum()
        };
        sum(&|doublings, strength| doublings * strength) / sum(&|doublings, _| doublings * doublings)
    }
}

fn covers(about: String, found: &Value, truth: f64) -> Option<Statement> {
    interval(about, Estimate::between(found["low"].as_f64()?, 0.0, found["high"].as_f64()?), truth)
}

#[test]
fn a_ladders_rungs_and_its_gain_from_a_doubling() {
    audit_at(
        &TRIALS,
        "a ladder's rung, or its gain from a doubling",
        Promise::Coverage,
        30,
        |trials, seed| {
            let of_case = |case: &'static Case| {
                let found = case.climbed(trials, seed);
                let rung = |(rung, &truth): (usize, &f64)| {
                    covers(format!("{}, rung {rung}", case.name), &found["rungs"][rung]["strength"], truth)
                };
                let gain = covers(
                    format!("{}, gain", case.name),
                    &found["series"][0]["per_doubling"],
                    case.per_doubling(),
                );
                Vec::from_iter(case.strengths.iter().enumerate().filter_map(rung).chain(gain))
            };
            [0, 1, 3, 4, 6].into_iter().flat_map(|case| of_case(&CASES[case])).collect()
        },
    );
}

#[test]
fn a_reversal_among_equal_rungs() {
    audit_at(&TRIALS, "a reversal among equal rungs", Promise::FalseVerdicts, 30, |trials, seed| {
        let of_case = |case: &'static Case| {
            (case.name.to_owned(), case.climbed(trials, seed)["series"][0]["reversals"] != json!([]))
        };
        [2, 3, 5].map(|case| of_case(&CASES[case])).into()
    });
}

/// Each seat wins in proportion to its `d`, so ten times as much is 400 Elo points at a table of any size.
#[test]
fn players_that_lose_together_do_not_shorten_a_lead() {
    const SEATS: [&str; 4] = ["a", "b", "c", "d"];
    let description = Description::new("simulated", "").metric(Metric::rate("win", "win rate").objective());
    let game = made_up(description.league_of(SEATS.map(String::from).into(), "return"), |params, seed| {
        let shares = SEATS.map(|seat| Value::from(params.clone())[seat]["d"].as_f64().unwrap());
        let mut left = seed.named(&format!("{shares:?}")).rng().random_range(0.0..shares.iter().sum());
        let winner = shares.iter().position(|share| {
            left -= share;
            left < 0.0
        });
        let returns =
            SEATS.iter().zip(0..).map(|(seat, place)| (format!("return.{seat}"), Some(place) == winner));
        returns.fold(Metrics::new().with("win", winner == Some(0)), |all, (name, own)| all.with(name, own))
    });
    let experiment = json!({"game": "simulated", "ladder": "d", "league": [{"d": 1}, {"d": 10}]});
    let found = conclude(&sweep(&game, at(experiment, 300, 1))).1.study.unwrap().as_json();
    let lead = &found["rungs"][1]["strength"];
    assert!(lead["low"].as_f64() > Some(340.0) && lead["high"].as_f64() < Some(460.0), "{lead}");
}

/// A duel's test, what each side achieves on a seed at a true lead, and the two leads that it tests.
type Duel = (&'static str, SequentialTest, fn(f64, &mut Rng) -> [f64; 2], [f64; 2]);

fn duels() -> [Duel; 7] {
    fn games(elo: f64, draws: f64, rng: &mut Rng) -> [f64; 2] {
        let seed = Seed::new(rng.random());
        [(elo, "first"), (-elo, "second")]
            .map(|(elo, cell)| score(expected_score(elo), draws, luck(cell, seed)))
    }
    fn wins(rates: [f64; 2], rng: &mut Rng) -> [f64; 2] {
        let seed = Seed::new(rng.random());
        [(rates[0], "first"), (rates[1], "second")].map(|(rate, cell)| score(rate, 0.0, luck(cell, seed)))
    }
    /// A loss takes all of a score of 1,000.
    fn scores(losses: [f64; 2], rng: &mut Rng) -> [f64; 2] {
        losses.map(|rate| if rng.random_bool(rate) { 0.0 } else { 1000.0 + 10.0 * bell(rng) })
    }
    let (elo, margin) = (
        |elo| SequentialTest::of_elo(elo, [0.05; 2]),
        |margin, domain| SequentialTest::of_margin(margin, domain, [0.05; 2]),
    );
    let jumping = Domain { shape: Shape::Jumping(Some(Goal::Maximise)), ..Domain::UNBOUNDED };
    [
        ("two seats", elo([0.0, 20.0]), |elo, rng| games(elo, 0.0, rng), [0.0, 20.0]),
        ("two seats, 60% draws", elo([0.0, 20.0]), |elo, rng| games(elo, 0.6, rng), [0.0, 20.0]),
        ("two seats, rare losses", elo([600.0, 700.0]), |elo, rng| games(elo, 0.0, rng), [600.0, 700.0]),
        ("one seat", margin(0.05, Domain::RATE), |lead, rng| wins([0.5 + lead, 0.5], rng), [0.0, 0.05]),
        (
            "one seat, rare losses",
            margin(0.02, Domain::RATE),
            |lead, rng| wins([0.97 + lead, 0.97], rng),
            [0.0, 0.02],
        ),
        (
            "a smooth score",
            margin(0.2, Domain::UNBOUNDED),
            |lead, rng| [lead + bell(rng), bell(rng)],
            [0.0, 0.2],
        ),
        (
            "a score with rare losses",
            margin(20.0, jumping),
            |lead, rng| scores([0.03 - lead / 1000.0, 0.03], rng),
            [0.0, 20.0],
        ),
    ]
}

/// The verdict, and the test as it then stands.
fn fight((_, test, play, _): &Duel, lead: f64, seed: u64) -> (bool, SequentialTest) {
    let (mut test, mut rng) = (test.clone(), Seed::new(seed).rng());
    loop {
        (0..test.stride()).for_each(|_| test.add(play(lead, &mut rng)));
        if let Some(is_better) = test.verdict(test.ratio()) {
            return (is_better, test);
        }
    }
}

#[test]
fn a_duels_errors_its_interval_and_its_length() {
    let repeats = AUDIT.map_or(150, |effort| 400 * effort);
    let slack = 3.5 * (0.05 * 0.95 / f64::from(repeats)).sqrt();
    let mut broken = Vec::<&str>::new();
    for duel @ (name, test, play, leads) in &duels() {
        // The fixed test is one-sided too, and knows the spread of a pair at each hypothesis.
        let (mut rng, is_elo) = (Seed::new(0).rng(), test.pentanomial().is_some());
        let spreads = leads.map(|lead| {
            let values = Vec::from_iter(
                (0..50_000).map(|_| play(lead, &mut rng)).map(|[first, second]| first - second),
            );
            let mean = values.iter().sum::<f64>() / 50_000.0;
            (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / 50_000.0).sqrt()
        });
        let means = leads.map(|lead| if is_elo { 2.0 * expected_score(lead) } else { lead });
        let fixed = (1.644_854 * (spreads[0] + spreads[1]) / (means[1] - means[0])).powi(2);

        let figures = [leads[0], (leads[0] + leads[1]) / 2.0, leads[1]].map(|lead| {
            let mut sums = [0.0; 3];
            for (is_better, test) in (0..repeats).map(|seed| fight(duel, lead, seed.into())) {
                let is_outside = interval("", test.estimate().unwrap(), lead).unwrap().1;
                let own = [f64::from(is_better), f64::from(is_outside), test.pairs() as f64 / fixed];
                sums = [0, 1, 2].map(|figure| sums[figure] + own[figure] / f64::from(repeats));
            }
            sums
        });
        let (errors, lengths) = ([figures[0][0], 1.0 - figures[2][0]], [figures[0][2], figures[2][2]]);
        let outside = figures.iter().map(|own| own[1]).fold(0.0, f64::max);
        let [alpha, beta, first, second, covered] =
            [errors[0], errors[1], lengths[0], lengths[1], 1.0 - outside].map(|share| 100.0 * share);
        println!("| {name} | {alpha:.1}% | {beta:.1}% | {first:.0}% | {second:.0}% | {covered:.1}% |");
        // Allowing for a loss that has not been seen yet takes a score longer, and the ratio is only approximate there.
        let longest = if name.contains("score with rare") { 0.66 } else { 0.6 } + 2.0 * slack;
        let is_sound = errors.into_iter().chain([outside]).all(|rate| rate <= 0.055 + slack);
        broken.extend((!is_sound || lengths.into_iter().any(|share| share > longest)).then_some(name));
    }
    assert!(broken.is_empty(), "{broken:?}");
}
