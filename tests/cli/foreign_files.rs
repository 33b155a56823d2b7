//! No command replaces or deletes a file that it did not write.

use std::collections::BTreeSet;
use std::fs;

use crate::sandbox::{Sandbox, assert_has};

const OWN: &str = "someone's own";

/// Every command that takes `--out`, and the flags that name a file too. Each writes below `OUT`.
const COMMANDS: [&str; 18] = [
    "sweep one.toml --out OUT",
    "ladder connect-four --over d=1,2 --trials 1 --no-plots --out OUT",
    "duel connect-four --a d=2 --b d=1 --max-trials 2 --out OUT",
    "train connect-four --games 1 --tuples 1 --length 2 --out OUT",
    "tune one.toml --out OUT",
    "contest rps --with rock,paper --trials 1 --seed 1 --set throws=2 --out OUT",
    "merge shard --out OUT",
    "slurm one.toml --shards 1 --out OUT",
    "dynamics table.csv --no-plots --generations 10 --out OUT",
    "depth -d 2 --agent steady --states 1 --out OUT",
    "classic check level.txt --out OUT",
    "plot shard --x d --y win --out OUT/plot.svg --data OUT/plot.csv",
    "replay shard --out OUT/run.json",
    "replay shard --out OUT/run.png --scale 0.25",
    "play platformer --set level=level.txt --record OUT/run.html",
    "platformer play level.txt --record OUT/run.gif",
    "rps tournament roster.txt --record OUT/run.json",
    "shuffleboard match draw draw --games 1 --record OUT/run.json",
];

fn prepared() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "----\nM--F\nXXXX");
    sandbox.write("roster.txt", "Ann 1 rock\nBob 2 paper");
    sandbox.write("table.csv", ",a,b\na,0,1\nb,-1,0");
    sandbox
        .write("one.toml", "game = 'platformer'\ntrials = 2\nparams.level = 'level.txt'\nsweep.d = [2, 6]");
    sandbox.run("sweep one.toml --shard 1/1 --out shard");
    sandbox
}

/// The files below `folder`, but for hidden ones and the copies of inputs, which are named by their content.
fn files_below(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let walk = walkdir::WalkDir::new(sandbox.path(folder)).min_depth(1).into_iter();
    let shown = walk.filter_entry(|entry| {
        entry.file_name() != "inputs" && !entry.file_name().to_string_lossy().starts_with('.')
    });
    let files = shown.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files
        .map(|file| file.path().strip_prefix(sandbox.path(folder)).unwrap().to_str().unwrap().into())
        .collect()
}

/// The commands below `parent` whose help has one of the flags.
fn writing_commands(sandbox: &Sandbox, parent: &str) -> Vec<String> {
    let help = sandbox.run(&format!("{parent} --help")).out;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names.filter(|name| !["", "help"].contains(name));
    let writes = ["--out <", "--record <"].iter().any(|flag| help.contains(flag));
    let own = writes.then(|| parent.trim().to_owned());
    below.flat_map(|name| writing_commands(sandbox, &format!("{parent} {name}"))).chain(own).collect()
}

#[test]
fn every_command_that_writes_is_tried_here() {
    let names = writing_commands(&Sandbox::new(), "");
    assert!(names.len() >= 10, "{names:?}");
    for name in names {
        assert!(COMMANDS.iter().any(|command| command.starts_with(&format!("{name} "))), "{name}");
    }
}

#[test]
fn a_command_replaces_its_own_files_and_never_one_of_the_same_name() {
    let sandbox = prepared();
    for (number, command) in COMMANDS.into_iter().enumerate() {
        let (first, into) = (format!("first-{number}"), |out: &str| command.replace("OUT", out));
        sandbox.run(&into(&first));
        sandbox.run(&into(&first));
        // One of each kind in each folder, since a run for each would take long.
        let (mut kinds, names) = (BTreeSet::new(), files_below(&sandbox, &first));
        assert!(!names.is_empty(), "{command}");
        for (place, name) in names.iter().enumerate() {
            let path = std::path::Path::new(name);
            if path.parent() != Some("".as_ref()) && !kinds.insert((path.parent(), path.extension())) {
                continue;
            }
            let out = format!("other-{number}-{place}");
            sandbox.write(&format!("{out}/{name}"), OWN);
            sandbox.refuses(&into(&out), &[&out]);
            assert_eq!(sandbox.read(&format!("{out}/{name}")), OWN, "{command}");
        }
    }
}

#[test]
fn an_edited_table_and_a_file_that_came_later_are_kept_and_the_trials_too() {
    let sandbox = prepared();
    sandbox.run("sweep one.toml --no-plots --out out");
    sandbox.edit("out/summary.csv", "win", "won");
    sandbox.refuses("sweep one.toml --set trials=3 --no-plots --out out", &["summary.csv has been changed"]);
    assert_has(&sandbox.read("out/summary.csv"), &["won"]);
    assert_eq!(sandbox.read_lines("out/trials.jsonl").len(), 6);

    fs::remove_file(sandbox.path("out/summary.csv")).unwrap();
    sandbox.write("out/tune.json", OWN);
    sandbox.refuses("tune one.toml --set trials=3 --out out", &["tune.json was not written"]);
    assert_eq!(sandbox.read("out/tune.json"), OWN);
}

#[test]
fn a_file_that_the_user_names_takes_the_place_of_no_part_of_the_results() {
    let sandbox = prepared();
    for name in files_below(&sandbox, "shard").into_iter().map(|name| format!("shard/{name}")) {
        let before = sandbox.read(&name);
        sandbox.refuses(&format!("replay shard --out {name}"), &[&name, "not overwritten"]);
        assert_eq!(sandbox.read(&name), before);
    }
}

#[test]
fn only_its_own_outdated_files_are_deleted() {
    let sandbox = prepared();
    sandbox.write("many.txt", ["----\nM--F\nXXXX"; 401].join("\n\n"));
    sandbox.run("classic check many.txt --out out");
    sandbox.write("out/check-2.html", OWN);
    sandbox.run("classic check level.txt --out out");
    assert_eq!(
        (sandbox.read("out/check-2.html").as_str(), sandbox.path("out/check-3.html").exists()),
        (OWN, false)
    );

    let contest = "contest rps --trials 1 --set throws=2 --out contest --with rock,paper";
    sandbox.run(&format!("{contest},scissors"));
    sandbox.write("contest/site/entries/notes-202612311200.html", OWN);
    sandbox.run(contest);
    let pages = files_below(&sandbox, "contest/site/entries");
    assert!(pages.len() == 3 && pages.iter().any(|page| page.starts_with("notes")), "{pages:?}");
}

#[test]
fn a_results_folder_without_its_hidden_files_still_gets_a_new_report() {
    let sandbox = prepared();
    sandbox.run("sweep one.toml --set level=showcase --out out");
    for name in files_below(&sandbox, "out") {
        sandbox.write(&format!("copy/{name}"), fs::read(sandbox.path("out").join(&name)).unwrap());
    }
    sandbox.run("sweep one.toml --set level=showcase --set trials=3 --out copy");
}
