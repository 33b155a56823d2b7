//! What a contest makes of the files that students hand in.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use super::{PLAYS_ON, Protocol, executable};
use crate::sandbox::{Sandbox, assert_has};

const CONTEST: &str = "contest rps --bots class --with rock --trials 1 --set throws=2 --no-sandbox";

const PAPER: &str =
    "import sys\nfor line in sys.stdin:\n    if line.startswith('play'):\n        print('paper')\n";

/// Each entry's cause, by its name.
fn causes(sandbox: &Sandbox, flags: &str) -> Value {
    let rows = sandbox.json(&format!("{CONTEST} {flags}"))["leaderboard"].take();
    let rows = rows.as_array().unwrap().iter().filter(|row| row["built_in"] == false);
    rows.map(|row| (row["name"].as_str().unwrap(), row["cause"].clone())).collect()
}

#[test]
fn every_students_folder_is_listed_and_no_number_is_published() {
    let sandbox = Sandbox::new();
    for (folder, file) in
        [("One_101", "ada.py"), ("Two_102", "Main.py"), ("Two_102", "tools.py"), ("Three_103", "bot.zip")]
    {
        sandbox.write(&format!("class/Student {folder}_assignsubmission_file/{file}"), PAPER);
    }
    sandbox.write("class/s12345/bot/src/a.py", PAPER);
    sandbox.write("class/s12345/bot/src/b.py", PAPER);
    let found = causes(&sandbox, "--out out");
    assert_eq!([found.get("Student One"), found.get("Student Two")], [Some(&Value::Null); 2], "{found}");
    assert_has(found["Student Three"].as_str().unwrap(), &["not unpacked"]);
    assert_has(found["s12345"].as_str().unwrap(), &["several scripts"]);

    let names = "\u{feff}entry;name\r\nStudent One;Ant\r\nStudent Two_102_assignsubmission_file;Bee, B.\r\nStudent Three;Cat\r\n";
    sandbox.write("names.csv", names);
    sandbox.refuses(&format!("{CONTEST} --names names.csv"), &["names.csv", "`s12345`"]);
    sandbox.write("names.csv", format!("{names}s12345;Dog"));
    let found = causes(&sandbox, "--names names.csv --out named");
    assert_eq!(Vec::from_iter(found.as_object().unwrap().keys()), ["Ant", "Bee, B.", "Cat", "Dog"]);
    assert!(!sandbox.read("named/site/index.html").contains("12345"));
}

#[test]
fn an_entry_with_a_link_out_of_its_folder_or_of_a_huge_size_cannot_start() {
    let sandbox = Sandbox::without_plots();
    for name in ["ada", "huge"] {
        sandbox.write(&format!("class/{name}/main.py"), PAPER);
    }
    sandbox.write("class/eve/notes.txt", "");
    sandbox.write("class/ada/.venv/notes.txt", "");
    for (target, link) in [("../ada", "eve/sub"), ("main.py", "ada/same.py"), ("/bin/sh", "ada/.venv/sh")] {
        symlink(target, sandbox.path(&format!("class/{link}"))).unwrap();
    }
    std::fs::File::create(sandbox.path("class/huge/weights")).unwrap().set_len(200 << 30).unwrap();
    let found = causes(&sandbox, "");
    assert_eq!(found.get("ada"), Some(&Value::Null));
    assert_has(found["eve"].as_str().unwrap(), &["`sub` is a link that leaves"]);
    assert_has(found["huge"].as_str().unwrap(), &["at most 256 MiB"]);
}

#[test]
fn no_match_sees_what_an_entry_wrote_in_another() {
    let sandbox = Sandbox::without_plots();
    let body =
        format!("[ -s memory.txt -o -e new.log ] && exit; echo 1 | tee new.log >>memory.txt; {PLAYS_ON}");
    executable(&sandbox, "class/eve/run", &Protocol::Words.script(&body));
    executable(&sandbox, "class/solo", &Protocol::Words.script(&body));
    sandbox.write("class/eve/memory.txt", "");
    // The second time, the results lie among the entries.
    for _ in 0..2 {
        assert_eq!(causes(&sandbox, "--out class/results"), json!({"eve": null, "solo": null}));
    }
    assert_eq!(sandbox.read("class/eve/memory.txt"), "");
}

#[test]
fn a_contest_has_a_fresh_seed_which_its_folder_keeps_and_names_a_changed_entry() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("class/ada.py", PAPER);
    sandbox.write("class/bo.py", PAPER);
    let seed = |flags: &str, out: &str| {
        sandbox.run(&format!("{CONTEST} {flags} --out {out}"));
        sandbox.read_json(&format!("{out}/manifest.json"))["experiment"]["seed"].as_u64().unwrap()
    };
    let first = seed("", "one");
    assert_ne!(seed("", "two"), first);
    assert_eq!([seed("", "one"), seed("--reuse one", "three"), seed("--seed 7", "four")], [first, first, 7]);
    sandbox.refuses(&format!("{CONTEST} --shard 1/2"), &["--seed"]);

    sandbox.write("class/ada.py", PAPER.replace("paper", "rock"));
    std::fs::remove_file(sandbox.path("class/bo.py")).unwrap();
    let notices = sandbox.run(&format!("{CONTEST} --out one")).err;
    assert_has(&notices, &["Changed since the last run: `ada`.", "Withdrawn since the last run: `bo`."]);
}

#[test]
fn a_name_with_an_escape_character_is_shown_safely_in_an_error() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("class/\u{1b}[31mred.py", PAPER);
    sandbox.run(&format!("{CONTEST} --out out"));
    let said = sandbox.exits(2, "replay out --where a=nobody").err;
    assert!(said.contains("[31mred") && !said.contains('\u{1b}'), "{said}");
}
