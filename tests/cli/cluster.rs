//! Shards, `merge` and `slurm`.

use crate::sandbox::{Sandbox, assert_has};

const SAME: [&str; 4] = ["summary.json", "trials.jsonl", "trials.csv", "manifest.json"];

fn with_shards() -> Sandbox {
    let sandbox = Sandbox::new();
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

/// A folder whose name a shell, or Slurm, would take for more than text.
const AWKWARD: &str = "a'b c $(touch oops) %j";

#[cfg(unix)]
#[test]
fn the_scripts_quote_users_text_and_a_second_call_lists_only_what_is_unfinished() {
    let sandbox = Sandbox::new();
    let slurm = format!(r#"slurm small.toml --shards 3 --out "{AWKWARD}""#);
    assert_eq!(sandbox.json(&slurm)["unfinished"], serde_json::json!([1, 2, 3]));
    let run = |script: &str, task: u32| {
        let mut command = std::process::Command::new("sh");
        command
            .arg(sandbox.path(AWKWARD).join("slurm").join(script))
            .env("SLURM_ARRAY_TASK_ID", task.to_string())
            .current_dir(sandbox.path(""));
        assert!(command.output().unwrap().status.success(), "{script}");
    };
    run("shard.sh", 2);
    sandbox.run(&slurm);
    assert_has(&sandbox.read(&format!("{AWKWARD}/slurm/submit.sh")), &["--array=1,3 "]);
    [("shard.sh", 1), ("shard.sh", 3), ("merge.sh", 0)].iter().for_each(|&(script, task)| run(script, task));
    sandbox.run("sweep small.toml --out local");
    sandbox.assert_same([AWKWARD, "local"], &SAME);
    assert!(!sandbox.path("oops").exists());
}

#[test]
#[ignore = "needs Slurm: .ci/with-slurm cargo test --test cli -- --ignored"]
fn four_shards_through_a_real_slurm_give_the_local_run() {
    let sandbox = Sandbox::new();
    let slurm = format!(r#"slurm small.toml --shards 4 --out "{AWKWARD}" --submit --wait"#);
    assert_has(&sandbox.run(&slurm).out, &["Best: cell 1"]);
    sandbox.run("sweep small.toml --out local");
    sandbox.assert_same([AWKWARD, "local"], &SAME);

    let log = |number: u32| sandbox.path(AWKWARD).join(format!("slurm/shard-{number}.log"));
    (1..=4).for_each(|number| std::fs::remove_file(log(number)).unwrap());
    std::fs::remove_dir_all(sandbox.path(AWKWARD).join("shards/3-of-4")).unwrap();
    sandbox.run(&slurm);
    assert_eq!([1, 2, 3, 4].map(|number| log(number).exists()), [false, false, true, false]);
    sandbox.assert_same([AWKWARD, "local"], &SAME);
}
