//! `slurm`. The ignored tests need a real one: `.ci/with-slurm cargo test --test cli -- --ignored`.

use std::process::{Command, Stdio};

use crate::cluster::SAME;
use crate::sandbox::{Sandbox, assert_has, wait_until};

/// A folder whose name a shell, or Slurm, would take for more than text.
const AWKWARD: &str = "a'b c $(touch oops) %j";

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
fn an_array_whose_merge_is_refused_is_cancelled_on_its_own_cluster() {
    let sandbox = Sandbox::new();
    sandbox.run("slurm small.toml --shards 2 --out out --sbatch=--clusters=far");
    let mocks =
        r#"sbatch() { case $* in *merge.sh) false;; *) echo '7;far';; esac; }; scancel() { echo "$*" >&2; }"#;
    let script = sandbox.path("out/slurm/submit.sh");
    let output =
        Command::new("sh").args(["-c", &format!(r#"{mocks}; . "$0""#)]).arg(script).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b"--clusters=far 7\n"[..]));
}

#[test]
#[ignore = "needs Slurm"]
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

/// Runs one of Slurm's own commands.
fn ask(command: &str) -> String {
    let words = shlex::split(command).unwrap();
    let output = Command::new(&words[0]).args(&words[1..]).output().unwrap();
    assert!(output.status.success(), "{command}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The array and the merge.
fn jobs(sandbox: &Sandbox) -> [String; 2] {
    let listed = || std::fs::read_to_string(sandbox.path("out/slurm/jobs")).unwrap_or_default();
    wait_until(|| listed().matches('\n').count() == 2);
    listed().lines().map(str::to_owned).collect::<Vec<_>>().try_into().unwrap()
}

/// Those of any state that were submitted for this sandbox, by their array's id.
fn submitted(sandbox: &Sandbox) -> std::collections::BTreeSet<String> {
    let own = sandbox.path("");
    let all = ask("squeue --noheader --states=all --format='%F %Z'");
    let jobs = all.lines().filter_map(|line| line.split_once(' '));
    jobs.filter(|(_, folder)| std::path::Path::new(folder).starts_with(&own))
        .map(|(id, _)| id.to_owned())
        .collect()
}

#[test]
#[ignore = "needs Slurm"]
fn waiting_for_jobs_that_are_cancelled_fails_and_names_what_is_missing() {
    // Without earlier results, with an old table, and with the merge left to run.
    for (has_old_table, cancelled) in [(false, 2), (true, 2), (false, 1)] {
        let sandbox = Sandbox::new();
        if cancelled == 1 {
            sandbox.run("sweep small.toml --shard 2/3 --out out/shards/2-of-3");
        }
        if has_old_table {
            sandbox.run("sweep small.toml --set trials=1 --out out");
        }
        let mut waiting =
            sandbox.command("slurm small.toml --shards 2 --out out --sbatch=--begin=now+300 --wait");
        let waiting = waiting.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let jobs = jobs(&sandbox);
        ask(&format!("scancel {}", jobs[..cancelled].join(" ")));
        if cancelled == 1 {
            ask(&format!("scontrol update JobId={} StartTime=now", jobs[1]));
        }
        let output = waiting.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
        let missing = if has_old_table || cancelled == 1 {
            "8 of 12 trials missing"
        } else {
            "12 of 12 trials missing"
        };
        assert_has(&String::from_utf8_lossy(&output.stderr), &[missing, "shards 1 and 2 of 2"]);
    }
}

#[test]
#[ignore = "needs Slurm"]
fn the_same_command_refuses_or_joins_running_jobs_and_logs_are_appended_to() {
    let (sandbox, slurm) = (Sandbox::new(), "slurm small.toml --shards 2 --out out");
    sandbox.write("out/slurm/shard-1.log", "earlier\n");
    sandbox.write("out/slurm/merge.log", "earlier\n");
    sandbox.write("mine.txt", "mine");
    std::os::unix::fs::symlink(sandbox.path("mine.txt"), sandbox.path("out/slurm/shard-2.log")).unwrap();
    sandbox.run(&format!("{slurm} --sbatch=--hold --submit"));
    let jobs = jobs(&sandbox);
    sandbox.refuses(&format!("{slurm} --submit"), &["still queued or running", &jobs[0]]);
    assert!(!Command::new("sh").arg(sandbox.path("out/slurm/submit.sh")).output().unwrap().status.success());

    let mut joining = sandbox.command(&format!("{slurm} --wait"));
    let joining = joining
        .stdout(Stdio::piped())
        .stderr(std::fs::File::create(sandbox.path("said")).unwrap())
        .spawn()
        .unwrap();
    wait_until(|| sandbox.read("said").contains("running already"));
    ask(&format!("scontrol release {}", jobs.join(",")));
    assert_has(&String::from_utf8_lossy(&joining.wait_with_output().unwrap().stdout), &["Best: cell 1"]);
    assert_eq!(submitted(&sandbox), jobs.into());
    for log in ["shard-1", "merge"].map(|name| sandbox.read(&format!("out/slurm/{name}.log"))) {
        assert!(log.starts_with("earlier\n"), "{log}");
        assert_has(&log, &["report.html"]);
    }
    assert_eq!(sandbox.read("mine.txt"), "mine");
}

#[test]
#[ignore = "needs Slurm"]
fn a_throttle_holds_the_merge_is_one_job_and_quiet_does_no_harm() {
    let sandbox = Sandbox::new();
    let slurm = "slurm small.toml --shards 4 --out out --sbatch=--array=1-4%1 --sbatch=--quiet";
    sandbox.run(&format!("{slurm} --sbatch=--hold --submit"));
    let [array, merge] = jobs(&sandbox);
    assert_has(&ask(&format!("scontrol show job {array}")), &["ArrayTaskId=1-4%1"]);
    assert!(!ask(&format!("scontrol show job {merge}")).contains("ArrayTaskId"));
    ask(&format!("scontrol release {array},{merge}"));
    assert_has(&sandbox.run(&format!("{slurm} --wait")).out, &["Best: cell 1"]);
}

#[test]
#[ignore = "needs Slurm"]
fn what_cannot_work_is_refused_before_anything_is_submitted() {
    let (sandbox, slurm) = (Sandbox::new(), "slurm small.toml --submit");
    sandbox.refuses(&format!(r"{slurm} --shards 2 --out 'a\b'"), &["backslash"]);
    sandbox.refuses(&format!("{slurm} --shards 1001 --out out"), &["at most 1,000", "fewer shards"]);
    sandbox.refuses(&format!("{slurm} --shards 2 --out out --sbatch=--array=0-1"), &["--array=1-2%N"]);
    assert!(!sandbox.path("out").exists());
    let refused = sandbox.exits(1, &format!("{slurm} --shards 2 --out out --sbatch=--partition=none")).err;
    assert_has(&refused, &["nvalid partition", "none is queued"]);
    assert_eq!(submitted(&sandbox).len(), 0);
}

#[test]
#[ignore = "needs Slurm"]
fn another_number_of_shards_plays_only_what_is_missing() {
    let sandbox = Sandbox::new();
    // As a time limit leaves it: one shard finished, another cut short, and no merge.
    for number in [1, 2] {
        let shard = format!("out/shards/{number}-of-2");
        sandbox.run(&format!("sweep small.toml --shard {number}/2 --out {shard}"));
        sandbox.edit(&format!("{shard}/trials.jsonl"), r#""budget_hits":0"#, r#""budget_hits":7"#);
    }
    sandbox.write(
        "out/shards/2-of-2/trials.jsonl",
        sandbox.read("out/shards/2-of-2/trials.jsonl").lines().next().unwrap(),
    );
    sandbox.run("slurm small.toml --shards 3 --out out --wait");
    let journal = sandbox.read("out/trials.jsonl");
    assert_eq!((journal.lines().count(), journal.matches(r#""budget_hits":7"#).count()), (12, 7));
    let played = |folder: String| -> u32 {
        sandbox
            .read_rows(&format!("{folder}/timings.csv"))
            .iter()
            .map(|row| row["timed_trials"].parse::<u32>().unwrap())
            .sum()
    };
    assert_eq!((1..=3).map(|number| played(format!("out/shards/{number}-of-3"))).sum::<u32>(), 5);
    assert_eq!(played("out".to_owned()), 12);
}
