//! Shots into a cluster of seven weights. `peers/shots.py` plays the same ones.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use plyground::Model;
use plyground::games::shuffleboard::{Round, Shot, Table, Team, Vector};
use serde_json::Value;

/// The cluster is laid by straight shots, the deepest first, so that none is in the way of another.
fn case(line: &str) -> (Round, Shot) {
    let case: Value = serde_json::from_str(line).unwrap();
    let place = |weight: &Value| Vector::new(weight["x"].as_f64().unwrap(), weight["y"].as_f64().unwrap());
    let mut places: Vec<Vector> = case["weights"].as_array().unwrap().iter().map(place).collect();
    places.sort_by(|one, other| other.y.total_cmp(&one.y));
    let mut round = Round::new(Table::default(), Team::B).unwrap();
    for place in places {
        round.step(Shot::to_rest_at(round.table(), place.x, place, 0.0));
        assert!((round.weights().last().unwrap().position - place).length() < 1e-9);
    }
    (round, serde_json::from_value(case["shot"].clone()).unwrap())
}

fn main() {
    let mut criterion = Criterion::default().warm_up_time(Duration::from_secs(1)).configure_from_args();
    let cases: Vec<_> = include_str!("cluster-shots.jsonl").lines().map(case).collect();
    criterion.benchmark_group("shots").throughput(Throughput::Elements(cases.len() as u64)).bench_function(
        "into a cluster",
        |bencher| {
            bencher.iter(|| {
                for (round, shot) in &cases {
                    let mut round = black_box(round).clone();
                    round.step(*shot);
                    black_box(&round);
                }
            });
        },
    );
    criterion.final_summary();
}
