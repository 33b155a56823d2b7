//! Shards and `merge`.

use crate::sandbox::{Sandbox, assert_has};

pub const SAME: [&str; 4] = ["summary.json", "trials.jsonl", "trials.csv", "manifest.json"];

fn with_shards() -> Sandbox {
    let sandbox = Sandbox::without_plots();
    (1..=3)
        .for_each(|number| drop(sandbox.run(&format!("sweep small.toml --shard {number}/3 --out {number}"))));
    sandbox
}

#[test]
fn merged_shards_are_the_files_of_one_run() {
    let sandbox = with_shards();
    assert_eq!([1, 2, 3].map(|number| sandbox.read_lines(&format!("{number}/trials.jsonl")).len()), [4; 3]);
    sandbox.run("merge 3 1 2 --out merged");
    sandbox.run("sweep small.toml --out local");
    sandbox.assert_same(["merged", "local"], &SAME);
    sandbox.run("replay merged --pick best");
}

#[test]
fn merge_names_missing_unfinished_repeated_and_foreign_shards() {
    let sandbox = with_shards();
    sandbox.run("sweep small.toml --shard 3/3 --seed 2 --out foreign");
    sandbox.refuses("merge 1 3 --out out", &["shard 2/3 is missing"]);
    sandbox.refuses("merge 1 2 3 ./2 --out out", &["shard 2/3 is repeated", "./2"]);
    sandbox.refuses("merge 1 2 foreign --out out", &["foreign is foreign", "`seed` was 1 and is now 2"]);
    sandbox.write("2/trials.jsonl", sandbox.read("2/trials.jsonl").split_once('\n').unwrap().1);
    sandbox.refuses("merge 1 2 3 --out out", &["shard 2/3", "1 trial missing"]);
    assert!(!sandbox.path("out").exists());
    assert_has(&sandbox.run("merge 1 2 3 --out out --partial").err, &["11 of 12"]);
}

#[test]
fn a_sweep_can_take_over_the_trials_of_a_smaller_one() {
    let sandbox = with_shards();
    sandbox.edit("1/trials.jsonl", r#""budget_hits":0"#, r#""budget_hits":7"#);
    assert_has(
        &sandbox.run("sweep small.toml --set trials=4 --reuse 1 --reuse 2 --out out").err,
        &["holds 8 trials"],
    );
    assert_eq!(sandbox.read("out/trials.jsonl").matches(r#""budget_hits":7"#).count(), 4);
    sandbox.refuses("sweep small.toml --seed 2 --reuse 1 --out other", &["cannot take over", "`seed`"]);
}

#[test]
fn the_line_for_ssh_hosts_gives_each_one_job_and_names_what_it_needs() {
    let manual = include_str!("../../docs/clusters.md");
    assert_has(
        manual.lines().find(|line| line.starts_with("parallel") && line.contains(" -S ")).unwrap(),
        &[" -j1 "],
    );
    assert_has(manual, &["`rsync`"]);
}
