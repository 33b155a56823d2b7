//! Links in a results folder lose nothing, and lead no write outside it.

use std::fs;
use std::os::unix::fs::symlink;

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_journal_that_was_moved_and_linked_back_goes_on() {
    for link in [|from, to| symlink(from, to), |from, to| fs::hard_link(from, to)] {
        let sandbox = Sandbox::new();
        sandbox.run("sweep small.toml --out out");
        // This shows that the saved trials are kept, and not played again.
        sandbox.edit("out/trials.jsonl", r#""budget_hits":0"#, r#""budget_hits":7"#);
        let saved = sandbox.read("out/trials.jsonl");
        fs::rename(sandbox.path("out/trials.jsonl"), sandbox.path("moved.jsonl")).unwrap();
        link(sandbox.path("moved.jsonl"), sandbox.path("out/trials.jsonl")).unwrap();

        assert_has(&sandbox.run("sweep small.toml --set trials=5 --out out").err, &["was a link"]);
        let journal = sandbox.read("out/trials.jsonl");
        assert_eq!(journal.lines().count(), 20);
        assert!(saved.lines().all(|line| journal.contains(line)));
        assert_eq!(sandbox.read("moved.jsonl"), saved);
    }
}

#[test]
fn a_journal_whose_disk_is_missing_is_not_started_afresh() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep small.toml --out out");
    for (target, cause) in
        [("../gone.jsonl", "a link to a file that is missing"), ("/dev/zero", "not a plain file")]
    {
        fs::remove_file(sandbox.path("out/trials.jsonl")).unwrap();
        symlink(target, sandbox.path("out/trials.jsonl")).unwrap();
        sandbox.refuses("sweep small.toml --out out", &["trials.jsonl", cause]);
        sandbox.refuses("report out", &["trials.jsonl", cause]);
    }
    assert!(!sandbox.path("gone.jsonl").exists());
}

/// Every file below `folder`, with its bytes.
fn contents(sandbox: &Sandbox, folder: &str) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let entries =
        walkdir::WalkDir::new(sandbox.path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap()))
        .collect()
}

#[test]
fn no_command_changes_what_any_file_or_folder_is_linked_to() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "M--F\nXXXX");
    let experiment = "small.toml --set level=level.txt --set d=6";
    sandbox.run(&format!("sweep {experiment} --set trials=4 --shard 1/1 --out shard"));
    for (number, command) in [
        "report out".to_owned(),
        format!("sweep {experiment} --set trials=4 --out out"),
        format!("tune {experiment} --set trials=4 --out out"),
        format!("slurm {experiment} --shards 1 --out out"),
        "merge shard --out out".to_owned(),
    ]
    .iter()
    .enumerate()
    {
        let outside = format!("outside-{number}");
        for command in ["tune", "slurm --shards 1"] {
            sandbox.run(&format!("{command} {experiment} --out out"));
        }
        fs::rename(sandbox.path("out"), sandbox.path(&outside)).unwrap();
        for file in [
            "summary.json",
            "summary.csv",
            "report.html",
            "plots/win-bars.svg",
            "plots/mine.png",
            "slurm/shard.sh",
        ] {
            sandbox.write(&format!("{outside}/{file}"), "someone's own");
        }
        sandbox.write(&format!("{outside}/plots/.drawn"), "mine");
        // Half of the runs link each file, and the others each folder as a whole.
        let depth = 1 + number % 2;
        for entry in
            walkdir::WalkDir::new(sandbox.path(&outside)).max_depth(depth).into_iter().map(Result::unwrap)
        {
            let inside = sandbox.path("out").join(entry.path().strip_prefix(sandbox.path(&outside)).unwrap());
            if entry.file_type().is_dir() && entry.depth() < depth {
                fs::create_dir(inside)
            } else {
                symlink(entry.path(), inside)
            }
            .unwrap();
        }
        let before = contents(&sandbox, &outside);
        sandbox.run(command);
        assert!(contents(&sandbox, &outside) == before, "{command}");
        fs::remove_dir_all(sandbox.path("out")).unwrap();
    }
}

#[test]
fn linked_folders_of_inputs_and_shards_and_a_linked_lock_get_no_new_files() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "M--F\nXXXX");
    for folder in ["out", "outside"] {
        fs::create_dir(sandbox.path(folder)).unwrap();
    }
    for (name, target) in [("inputs", "../outside"), ("shards", "../outside"), (".lock", "../outside/lock")] {
        symlink(target, sandbox.path("out").join(name)).unwrap();
    }
    sandbox.run("sweep small.toml --set level=level.txt --out out");
    sandbox.refuses("slurm out --shards 2 --out out", &["shards is a link"]);
    assert_eq!(fs::read_dir(sandbox.path("outside")).unwrap().count(), 0);
}

#[test]
fn a_file_that_the_user_names_is_written_through_its_link() {
    let sandbox = Sandbox::new();
    symlink("target.json", sandbox.path("link.json")).unwrap();
    sandbox.run("platformer play showcase -d 6 --record link.json");
    sandbox.run("replay target.json");
}
