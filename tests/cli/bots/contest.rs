//! `contest`. Most entries here always throw one gesture, so the right figures are known.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{PLAYS_ON, Protocol, executable};
use crate::sandbox::{Sandbox, assert_has, assert_near, wait_until};

const CONTEST: &str = "contest rps --bots class --no-sandbox --seed 1 --trials 2 --set throws=3";

/// It notes each of its starts in the file `starts`, beside the folder of entries.
fn thrower(gesture: &str) -> String {
    Protocol::Words.script(&format!("echo {gesture} >>$TEST_FOLDER/starts; move={gesture}; {PLAYS_ON}"))
}

/// Each entry is a file name and a gesture.
fn class(entries: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::without_plots();
    for (name, gesture) in entries {
        executable(&sandbox, &format!("class/{name}"), &thrower(gesture));
    }
    sandbox
}

const FOUR: [(&str, &str); 4] =
    [("ada.sh", "rock"), ("bo.sh", "rock"), ("cy.sh", "paper"), ("di.sh", "scissors")];

fn leaderboard(sandbox: &Sandbox, command: &str) -> Vec<Value> {
    sandbox.json(command)["leaderboard"].as_array().unwrap().clone()
}

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}

fn named<'r>(rows: &'r [Value], name: &str) -> &'r Value {
    rows.iter().find(|row| row["name"] == name).unwrap_or_else(|| panic!("no {name} in {rows:?}"))
}

/// The processes that were started since this was last called.
fn take_starts(sandbox: &Sandbox) -> usize {
    let starts = sandbox.read("starts").lines().count();
    sandbox.write("starts", "");
    starts
}

/// All the text of the site.
fn site(sandbox: &Sandbox) -> String {
    let files =
        walkdir::WalkDir::new(sandbox.path("out/site")).sort_by_file_name().into_iter().map(Result::unwrap);
    files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect()
}

#[test]
fn every_pair_meets_from_both_seats_and_equals_share_a_rank() {
    let sandbox = class(&FOUR);
    let rows = leaderboard(&sandbox, &format!("{CONTEST} --out out"));
    assert_eq!(column(&rows, "name"), json!(["cy", "ada", "bo", "di"]));
    assert_eq!(column(&rows, "rank"), json!([1, 2, 2, 4]));
    assert_eq!(column(&rows, "wins"), json!([8, 4, 4, 4]));
    assert_eq!(column(&rows, "level_with_next"), json!([true, true, true, false]));
    assert_eq!(take_starts(&sandbox), 4 * 3 * 2 * 2);
    assert_near(&rows[0]["mean"], 2.0 / 3.0);
    let printed =
        sandbox.run("contest rps --bots class --no-sandbox --seed 1 --trials 5 --set throws=3 --out out").out;
    assert_has(&printed, &["too few to show any difference", "--trials 7 could"]);
    let rows = leaderboard(
        &sandbox,
        "contest rps --bots class --no-sandbox --seed 1 --trials 30 --set throws=3 --out out",
    );
    assert_eq!(column(&rows, "level_with_next"), json!([false, true, false, false]));
    assert_eq!(rows, leaderboard(&sandbox, "report out"));
}

#[test]
fn names_and_order_decide_nothing() {
    let seeded = "read word seed; move=$(echo rock paper scissors | cut -d' ' -f$((seed % 3 + 1)))";
    let figures = |names: [&str; 4], with: &str| {
        let sandbox = class(&[(names[0], "rock"), (names[1], "paper")]);
        for name in &names[2..] {
            executable(
                &sandbox,
                &format!("class/{name}"),
                &Protocol::Words.script(&format!("{seeded}; {PLAYS_ON}")),
            );
        }
        let mut rows = leaderboard(
            &sandbox,
            &format!(
                "contest rps --bots class --no-sandbox --seed 1 --trials 4 --set throws=5 --with {with}"
            ),
        );
        assert_eq!(named(&rows, names[2])["rank"], named(&rows, names[3])["rank"]);
        let own = named(&rows, names[0])["mean"].clone();
        for row in &mut rows {
            row["name"].take();
        }
        (own, rows)
    };
    assert_eq!(
        figures(["a", "b", "c", "d"], "random,smart"),
        figures(["zoe", "Émile B", "t", "0"], "smart,random")
    );
}

#[test]
fn a_late_changed_or_withdrawn_entry_plays_only_its_own_matches_and_nothing_is_lost() {
    let sandbox = class(&FOUR[..3]);
    let (command, mut runs) = (format!("{CONTEST} --out out"), 0);
    let mut check = |starts: usize| {
        let rows = leaderboard(&sandbox, &command);
        assert_eq!(take_starts(&sandbox), starts);
        runs += 1;
        assert_eq!(rows, leaderboard(&sandbox, &format!("{CONTEST} --out clean-{runs}")));
        take_starts(&sandbox);
    };
    check(24);
    executable(&sandbox, "class/abe.sh", &thrower("scissors"));
    check(24);
    executable(&sandbox, "class/bo.sh", &thrower("paper"));
    check(24);
    std::fs::remove_file(sandbox.path("class/ada.sh")).unwrap();
    check(0);
    assert!(!site(&sandbox).contains(">ada<"));
    executable(&sandbox, "class/ada.sh", &thrower("rock"));
    executable(&sandbox, "class/bo.sh", &thrower("rock"));
    check(0);
    sandbox.refuses(&format!("{command} --bot-timeout 9"), &["--bot-timeout was 5 s"]);
}

#[test]
fn an_entry_that_is_a_folder_changes_with_any_of_its_files() {
    let sandbox = class(&FOUR[..1]);
    executable(
        &sandbox,
        "class/bo/run",
        &Protocol::Words.script(&format!("move=$(cat data/move); {PLAYS_ON}")),
    );
    for (gesture, mean) in [("paper", 1), ("scissors", 0)] {
        sandbox.write("class/bo/data/move", gesture);
        assert_eq!(named(&leaderboard(&sandbox, CONTEST), "bo")["mean"], f64::from(mean));
    }
}

#[test]
fn a_contest_that_is_killed_or_sharded_comes_to_the_same_leaderboard_and_site() {
    let sandbox = class(&FOUR);
    let waiting = format!(
        "echo hello >&2; while [ -e $TEST_FOLDER/hold ]; do : >$TEST_FOLDER/held; sleep 0.02; done; {PLAYS_ON}"
    );
    executable(&sandbox, "class/eve.sh", &Protocol::Words.script(&waiting));
    sandbox.write("hold", "");
    let mut host =
        sandbox.command(&format!("{CONTEST} --out out --threads 1")).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.path("held").exists() && sandbox.read("out/trials.jsonl").contains('\n'));
    host.kill().and_then(|()| host.wait()).unwrap();
    std::fs::remove_file(sandbox.path("hold")).unwrap();
    sandbox.run("report out");
    assert_has(&site(&sandbox), &["provisional"]);

    assert_has(&sandbox.run(&format!("{CONTEST} --out out")).err, &["already"]);
    for flags in ["--out clean", "--shard 1/2 --out one", "--shard 2/2 --out two"] {
        sandbox.run(&format!("{CONTEST} {flags}"));
    }
    sandbox.run("merge one two --out merged");
    for folder in ["out", "merged"] {
        sandbox.assert_same([folder, "clean"], &["leaderboard.csv", "trials.jsonl", "site/index.html"]);
    }
    assert_has(&sandbox.read("merged/bot-logs/eve.shard-2-of-2.log"), &["hello"]);
    assert_eq!(sandbox.json("replay merged --where a=cy,b=ada --trial 1")["metrics"]["win"], 1);
}

#[test]
fn a_class_as_it_is_really_handed_in() {
    let sandbox = class(&[("José Núñez.sh", "rock"), ("<b>=1+1.sh", "rock"), ("=cmd.sh", "rock")]);
    let python =
        "import sys\r\nfor line in sys.stdin:\r\n    if line.startswith('play'):\r\n        print(MOVE)\r\n";
    sandbox
        .write("class/random.py", format!("#!/usr/bin/env python3\r\n{}", python.replace("MOVE", "'paper'")));
    sandbox.write("class/typo.py", "def secret(:");
    executable(&sandbox, "class/crlf.sh", &thrower("rock").replace('\n', "\r\n"));
    executable(
        &sandbox,
        "class/late.sh",
        &Protocol::Words.script("move=paper; answer; answer; echo $PWD secret >&2; exit 3"),
    );
    for litter in [".DS_Store", "__MACOSX/._typo.py", "README.md", ".git/notes.txt"] {
        sandbox.write(&format!("class/{litter}"), "");
    }
    let command = "contest rps --bots class --no-sandbox --seed 1 --trials 1 --set throws=3 --out out --title '<i>Week 3</i>'";
    let notices = sandbox.run(&format!("{command} --dry-run")).err;
    assert_has(&notices, &[".DS_Store", "__MACOSX", "README.md", "`crlf` cannot start"]);
    assert!(!sandbox.path("out").exists());

    let rows = leaderboard(&sandbox, command);
    assert_eq!(column(&rows, "rank"), json!([1, 2, 2, 2, 5, 6, 7]));
    assert_eq!(
        [&rows[0]["name"], &rows[4]["name"], &rows[5]["name"], &rows[6]["name"]],
        ["random", "late", "typo", "crlf"]
    );
    assert_eq!([&rows[0]["wins"], &rows[0]["faults"], &rows[5]["wins"], &rows[5]["faults"]], [12, 0, 0, 12]);
    assert_has(rows[6]["cause"].as_str().unwrap(), &["CRLF"]);
    let table = sandbox.read("out/leaderboard.csv");
    assert!(table.starts_with("\u{feff}rank,name,mean,low,high,faults,"));
    assert_has(&table, &["José Núñez", "'=cmd"]);
    assert_has(&sandbox.read("out/bot-logs/late.log"), &["secret"]);
    let site = site(&sandbox);
    assert_has(
        &site,
        &["José Núñez", "SyntaxError at line 1", "exit status: 3", "&lt;b&gt;=1+1", "&lt;i&gt;Week 3"],
    );
    let folder = sandbox.path("").file_name().unwrap().to_str().unwrap().to_owned();
    for private in ["secret", &folder, "<b>=", "<i>"] {
        assert!(!site.contains(private), "{private}");
    }
}

#[test]
fn alone_every_entry_meets_the_same_worlds_and_quitting_does_not_pay() {
    let sandbox = Sandbox::without_plots();
    for (name, body) in [("one", PLAYS_ON), ("two", PLAYS_ON), ("quitter", "answer; exit")] {
        executable(&sandbox, &format!("class/{name}"), &Protocol::Json.script(body));
    }
    sandbox.write("hidden/flat.txt", "M-------F\nXXXXXXXXX");
    sandbox.write("hidden/pit.txt", "M-------F\nXXX---XXX");
    let command =
        "contest platformer --bots class --no-sandbox --seed 1 --with steady --set level=hidden --out out";
    let rows = leaderboard(&sandbox, command);
    assert_eq!(column(&rows, "name"), json!(["steady", "one", "two", "quitter"]));
    assert_eq!(column(&rows, "mean"), json!([1.0, 0.5, 0.5, 0.0]));
    assert_eq!(column(&rows, "rank"), json!([1, 2, 2, 4]));
    assert_eq!(column(&rows, "faults"), json!([0, 0, 0, 2]));
    assert!(!site(&sandbox).contains("level = "));
    // Fewer frames are better here, and the quitter has the fewest.
    let rows = leaderboard(&sandbox, &format!("{command} --set objective=-frames"));
    assert_eq!(rows[3]["name"], "quitter");
}

#[test]
fn shuffleboard_and_a_game_of_ones_own_have_contests_too() {
    for (program, game, bot) in
        [(None, "shuffleboard --set target=3", "slider"), (Some("four_in_a_row"), "four", "dropper")]
    {
        let mut sandbox = Sandbox::without_plots();
        sandbox.use_program(program);
        sandbox.copy("examples/bots", "bots");
        let command = format!(
            "contest {game} --bot 'mine=python3 bots/{bot}.py' --with random --trials 2 --seed 1 --no-sandbox --out out"
        );
        assert_eq!(column(&leaderboard(&sandbox, &command), "name"), json!(["mine", "random"]));
        assert_has(&site(&sandbox), &["Best win", "class=\"reel\""]);
    }
}

#[test]
fn an_entry_may_be_unzipped_twice_and_a_contest_keeps_its_wrapper() {
    let sandbox = Sandbox::without_plots();
    executable(&sandbox, "class/nested/nested/run", &thrower("rock"));
    executable(&sandbox, "class/plain", &thrower("paper"));
    let wrapped = CONTEST.replace("--no-sandbox", "--bot-wrapper 'env SECRET=1'");
    let rows = leaderboard(&sandbox, &format!("{wrapped} --out out"));
    assert_eq!(column(&rows, "name"), json!(["plain", "nested"]));
    assert!(!site(&sandbox).contains("SECRET"));
    sandbox.refuses(&format!("{CONTEST} --out out"), &["--bot-wrapper", "none"]);
}

#[test]
fn what_would_spoil_a_contest_is_refused() {
    let sandbox = class(&FOUR[..2]);
    sandbox.write("mine/site/index.html", "my own");
    for (flags, words) in [
        ("--with smrat", "did you mean `smart`"),
        ("--set a=smart", "--with"),
        ("--set objective=payoff", "own objective"),
        ("--bot smart=class/ada.sh --with smart", "two entries are called `smart`"),
        ("--bot-memory lots", "such as 512M"),
        ("--out mine", "would be overwritten"),
    ] {
        sandbox.refuses(&format!("{CONTEST} {flags}"), &[words]);
    }
    sandbox.refuses("contest shuffleboard --with knock", &["2 or more entries"]);
    executable(&sandbox, "class/ada.py", "");
    executable(&sandbox, "class/smart.sh", &thrower("rock"));
    let entries =
        sandbox.json(&format!("{CONTEST} --with smart --dry-run"))["experiment"]["sweep"]["a"].take();
    assert_eq!(entries, json!(["ada.py", "ada.sh", "bo", "smart", "smart.sh"]));
    sandbox.run("contest rps --with smart,cycle --out out");
    sandbox.refuses("sweep out --out again", &["holds a contest"]);
}
