//! The population dynamics of payoffs that come from trials.

use std::collections::HashMap;
use std::sync::Mutex;

use serde_json::{Value, json};

use super::populations::{at, bell, made_up, sweep};
use super::{Promise, Statement, audit, interval};
use crate::{Description, Dynamics, DynamicsOptions, Metric, Metrics, Plots, Registry, games};
use plyground_stats::Estimate;

struct Case {
    name: &'static str,
    registry: Registry,
    experiment: Value,
    /// What `dynamics` says of the true payoffs.
    truth: Value,
}

fn options() -> DynamicsOptions {
    DynamicsOptions { generations: 1, times: vec![5.0], ..DynamicsOptions::default() }
}

fn measured(registry: &Registry, experiment: Value) -> Value {
    Dynamics::of_results(&sweep(registry, experiment), &options(), Plots::LeftOut, &|_| {}).unwrap().to_json()
}

/// The kinds are in alphabetical order. `above` has the payoffs above the diagonal, row by row.
fn exact(kinds: &[&str], above: &[f64]) -> Value {
    let (mut rows, mut above) = (vec![vec![0.0; kinds.len()]; kinds.len()], above.iter());
    for (own, other) in (0..kinds.len()).flat_map(|own| (own + 1..kinds.len()).map(move |other| (own, other)))
    {
        rows[own][other] = *above.next().unwrap();
        rows[other][own] = -rows[own][other];
    }
    let kinds = kinds.iter().map(ToString::to_string).collect();
    Dynamics::of_table("truth", kinds, rows, &options(), Plots::LeftOut).unwrap().to_json()
}

fn cases() -> Vec<Case> {
    let real = |name, experiment, truth| Case { name, registry: games::registry(), experiment, truth };
    let mix = |kinds: &[&str]| Value::from_iter(kinds.iter().map(|&kind| (kind, 1)));
    let (four, three) = (["copy", "cycle", "frequency", "markov"], ["random", "simple", "smart"]);
    let noise =
        json!({"game": "rps", "params": {"noise": 1, "throws": 30, "elimination": false, "mix": mix(&four)}});
    let mixes = json!({"game": "rps", "params": {"elimination": false, "mix": mix(&three)}});
    let loss_to_smart =
        measured(&games::registry(), at(mixes.clone(), 4000, 0))["payoff"][1][2].as_f64().unwrap();
    let invented = |name, above: [f64; 3]| {
        let description =
            Description::new("table", "").metric(Metric::mean("payoff", "", "")).payoff("payoff");
        let registry = made_up(description, move |_, seed| {
            let rng = &mut seed.rng();
            let (shared, names) = (bell(rng), ["payoff.a.b", "payoff.a.c", "payoff.b.c"]);
            names.into_iter().zip(above).fold(Metrics::new(), |all, (name, mean)| {
                all.with(name, mean + 0.1 * shared + 0.2 * bell(rng))
            })
        });
        Case { name, registry, experiment: json!({"game": "table"}), truth: exact(&["a", "b", "c"], &above) }
    };
    vec![
        real("equal kinds", noise, exact(&four, &[0.0; 6])),
        real("mixes", mixes, exact(&three, &[0.0, 0.0, loss_to_smart])),
        invented("near ties", [0.02, -0.01, 0.04]),
        invented("one best", [0.3, 0.05, -0.1]),
    ]
}

fn numbers(json: &Value) -> Vec<f64> {
    json.as_array()
        .map_or_else(|| Vec::from_iter(json.as_f64()), |items| items.iter().flat_map(numbers).collect())
}

/// What `dynamics` finds of a case, with so many trials and this seed.
type Find<'f> = &'f (dyn Fn(&Case, u32, u64) -> Value + Sync);

/// The two audits share their simulations, which are slow.
#[test]
fn intervals_and_verdicts() {
    let (cases, known) = (cases(), Mutex::new(HashMap::new()));
    let find = |case: &Case, trials, seed| {
        let earlier = known.lock().unwrap().remove(&(case.name, seed));
        earlier.unwrap_or_else(|| {
            let found = measured(&case.registry, at(case.experiment.clone(), trials, seed));
            known.lock().unwrap().insert((case.name, seed), json!({"headline": found["headline"]}));
            found
        })
    };
    intervals(&cases, &find);
    verdicts(&cases, &find);
}

fn intervals(cases: &[Case], find: Find) {
    audit("a figure of `dynamics`", Promise::Coverage, 10, |trials, seed| {
        let mut statements = Vec::new();
        for case @ Case { name, truth, .. } in cases {
            let found = find(case, trials, seed);
            for figure in [
                "/payoff",
                "/fixation",
                "/alpha_rank",
                "/replicator/states",
                "/nash/mixture",
                "/nash/averages",
            ] {
                let [low, high, truth] = [&found["low"], &found["high"], truth]
                    .map(|part| part.pointer(figure).map_or(Vec::new(), numbers));
                let ends = low.into_iter().zip(high).zip(truth).enumerate();
                statements.extend(ends.filter_map(|(place, ((low, high), truth))| {
                    interval(format!("{name}{figure}/{place}"), Estimate::between(low, low, high), truth)
                }));
            }
        }
        statements
    });
}

/// The kinds that the sentence of a headline with these `words` is about.
fn subjects(headline: &Value, words: &str) -> Vec<String> {
    let sentences =
        headline.as_array().unwrap().iter().filter_map(|sentence| sentence.as_str()?.split_once(words));
    sentences.flat_map(|(subjects, _)| subjects.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

fn verdicts(cases: &[Case], find: Find) {
    audit("a takeover, an extinction or a cycle", Promise::FalseVerdicts, 10, |trials, seed| {
        let of_case = |case @ Case { name, truth, .. }: &Case| -> Statement {
            let found = find(case, trials, seed);
            let is_false = |words| {
                let right = subjects(&truth["headline"], words);
                subjects(&found["headline"], words).iter().any(|kind| !right.contains(kind))
            };
            ((*name).to_owned(), [" takes over", " die", " cycle"].into_iter().any(is_false))
        };
        cases.iter().map(of_case).collect()
    });
}
