//! However a sweep is cut short or added to, it ends with the files of a clean run.

use std::process::{Child, Stdio};

use crate::sandbox::{Sandbox, assert_has, interrupt, wait_until};

/// Long enough to be caught in the middle.
const LONG: &str = "sweep small.toml --set trials=400 --threads 1";

fn journalled(sandbox: &Sandbox) -> usize {
    std::fs::read(sandbox.path("out/trials.jsonl"))
        .unwrap_or_default()
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count()
}

fn started(sandbox: &Sandbox) -> Child {
    let child = sandbox
        .command(&format!("{LONG} --out out"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| journalled(sandbox) > 0);
    child
}

fn assert_resumes_to_a_clean_run(sandbox: &Sandbox, command: &str) {
    assert!(!sandbox.path("out/summary.json").exists(), "the sweep was not cut short");
    assert_has(&sandbox.run(&format!("{command} --out out")).err, &["already"]);
    sandbox.run(&format!("{command} --out clean"));
    sandbox.assert_same(["out", "clean"], &["summary.json", "trials.jsonl"]);
}

#[test]
fn after_ctrl_c() {
    let sandbox = Sandbox::without_plots();
    assert_eq!(interrupt(&mut started(&sandbox)), Some(130));
    assert_resumes_to_a_clean_run(&sandbox, LONG);
}

#[test]
fn ctrl_c_stays_ignored_if_the_shell_ignores_it() {
    let sandbox = Sandbox::without_plots();
    let presses = "trap '' INT; (while kill -INT $$; do sleep 0.01; done) >/dev/null 2>&1 & :";
    assert!(sandbox.limited(presses, &format!("{LONG} --no-plots")).status.success());
}

#[test]
fn after_kill_9_and_a_torn_last_line() {
    let sandbox = Sandbox::without_plots();
    let mut child = started(&sandbox);
    child.kill().and_then(|()| child.wait()).unwrap();
    sandbox.write(
        "out/trials.jsonl",
        sandbox.read("out/trials.jsonl") + r#"{"cell":3,"trial":399,"metrics":{"win":1"#,
    );
    assert_resumes_to_a_clean_run(&sandbox, LONG);
}

#[test]
fn after_a_full_disk() {
    let (sandbox, command) = (Sandbox::without_plots(), "sweep small.toml --set trials=60");
    // Past this size a write fails part way, as on a full disk.
    let output = sandbox.limited("trap '' XFSZ; ulimit -f 16", &format!("{command} --out out"));
    assert_eq!(output.status.code(), Some(1));
    assert_has(
        str::from_utf8(&output.stderr).unwrap(),
        &["cannot write", "trials.jsonl", "same command continues"],
    );
    assert_resumes_to_a_clean_run(&sandbox, command);
}

#[test]
fn finished_trials_are_not_played_again() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --out out");
    sandbox.edit("out/trials.jsonl", r#""budget_hits":0"#, r#""budget_hits":7"#);
    assert_eq!(
        sandbox.json("sweep small.toml --out out --set trials=7")["cells"][0]["metrics"]["budget_hits"]["mean"],
        3.0
    );
}

#[test]
fn a_second_process_on_the_same_folder_is_refused() {
    let sandbox = Sandbox::without_plots();
    let endless = "sweep small.toml --set trials=1000000 --threads 1 --out out";
    let mut first = sandbox.command(endless).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| journalled(&sandbox) > 0);
    let second = sandbox.command(endless).output().unwrap();
    assert_eq!((second.status.code(), interrupt(&mut first)), (Some(2), Some(130)));
    assert_has(str::from_utf8(&second.stderr).unwrap(), &["in use by another"]);
}

#[test]
fn more_trials_and_more_values_extend_a_folder_and_cells_keep_their_numbers() {
    let (sandbox, larger) =
        (Sandbox::without_plots(), "sweep small.toml --set trials=5 --set d=3,6,12,24 --set k=6");
    sandbox.run("sweep small.toml --out out");
    let before = sandbox.read_json("out/manifest.json")["cells"].clone();
    ["out", "clean"].iter().for_each(|out| drop(sandbox.run(&format!("{larger} --out {out}"))));
    sandbox.assert_same(["out", "clean"], &["summary.json"]);
    let after = sandbox.read_json("out/manifest.json")["cells"].clone();
    assert!(
        (0..4).all(|cell| after[cell]["params"] == before[cell]["params"]) && after[4]["params"]["d"] == 3
    );
    sandbox.run("replay out --cell 4 --trial 4");
}

#[test]
fn any_other_change_is_refused_with_what_differs() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("level.txt", "M--F\nXXXX");
    let sweep = "sweep small.toml --set level=level.txt --out out";
    sandbox.run(sweep);
    for (change, words) in [
        ("--seed 2", "`seed` was 1 and is now 2"),
        ("--set trials=2", "`trials` was 3 and is now 2"),
        ("--set d=6,12", "the axis `d` also had 24"),
        ("--set k=4,6", "`k` was no axis"),
        ("--set physics.run=5", "`physics.run` was 6 and is now 5"),
        ("--shard 1/2", "this is shard 1/2"),
    ] {
        sandbox.refuses(&format!("{sweep} {change}"), &[words, "--out out-2"]);
    }
    sandbox.write("level.txt", "M---F\nXXXXX");
    sandbox.refuses(sweep, &["level.txt has been edited"]);
}

#[test]
fn an_earlier_version_of_a_search_is_refused_only_where_it_played_otherwise() {
    let sandbox = Sandbox::without_plots();
    for budget in [20, 1_000_000] {
        let (sweep, path) = (
            format!("sweep small.toml --set budget={budget} --no-plots --out {budget}"),
            format!("{budget}/manifest.json"),
        );
        sandbox.run(&sweep);
        let mut manifest = sandbox.read_json(&path);
        assert_eq!(manifest.as_object_mut().unwrap().remove("agents").unwrap()["steady"], 2);
        sandbox.write(&path, manifest.to_string());
        let said = sandbox.exits(if budget == 20 { 2 } else { 0 }, &format!("{sweep} --set trials=4")).err;
        assert_eq!(said.contains("version 1 of the agent `steady`"), budget == 20, "{said}");
    }
}
