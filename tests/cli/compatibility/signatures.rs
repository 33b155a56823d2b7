//! If a signature changes, stored trials no longer play as they did. Undo the change, or give the
//! new behaviour a new name or parameter.

use super::{text, with_fixtures};
use crate::sandbox::Sandbox;

/// The budget cuts these searches short, so version 2 of their agents has other signatures.
const CUT_SHORT: [[&str; 2]; 2] =
    [["8127f17a8e3d0245", "3ee5f36b3bc5463e"], ["94b731e63c8cf072", "008bbf3ca93d39d3"]];

fn hash(parts: impl Iterator<Item = String>) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(parts.collect::<String>().as_bytes()))
}

#[test]
fn the_agents_of_v1_have_their_pinned_signatures() {
    let sandbox = Sandbox::new();
    let sweeps = [
        "depth --set agent=lookahead,steady,astar,mcts,random --set level=generated,showcase --set d=24 --set k=6",
        "mixes --set objective=win --set 'mix={simple=1,random=1,smart=1,cycle=1,copy=1,beat-last=1,frequency=1,markov=1,ensemble=1}' --set throws=50",
        "shuffleboard-league --set a=random,draw,knock,lookahead,kr-uct,expert --set b=knock --set budget=200 --set target=6",
    ];
    let signature = |sweep: &str| {
        let out = sweep.split(' ').next().unwrap();
        sandbox.run(&format!("sweep {sweep} --set trials=3 --out {out}"));
        let lines = sandbox.read_lines(&format!("{out}/trials.jsonl"));
        let outcomes = lines
            .iter()
            .flat_map(|line| line["metrics"].as_object().unwrap())
            .filter(|(name, _)| name.starts_with("win") || name.starts_with("score"));
        hash(outcomes.map(|(name, value)| format!("{name}={value} ")))
    };
    assert_eq!(sweeps.map(signature), ["75556f5216633044", "9861301db38fac4d", "e81895382df1ca65"]);
}

/// Each line has the arguments of `play`, its `trials`, and the part of their replays that the
/// signature is `of`: the actions, or the level.
#[test]
fn the_agents_and_generators_of_v0_2_have_their_pinned_signatures() {
    let sandbox = with_fixtures("v0.2");
    let mut changed = Vec::new();
    for line in sandbox.read_lines("signatures.jsonl") {
        let part = |trial| {
            sandbox.run(&format!("play {} --trial {trial} --record run.json", text(&line, "play")));
            sandbox.read_json("run.json").pointer(text(&line, "of")).unwrap().to_string()
        };
        let signature = hash((0..line["trials"].as_u64().unwrap()).map(part));
        let stored = text(&line, "signature");
        if signature != CUT_SHORT.iter().find(|[before, _]| *before == stored).map_or(stored, |[_, now]| now)
        {
            changed.push(format!("{line} is now {signature}"));
        }
    }
    assert!(changed.is_empty(), "\n{}", changed.join("\n"));
}
