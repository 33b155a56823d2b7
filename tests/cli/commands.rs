//! What holds for every command.

use std::process::Stdio;

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn list_shows_parameters_with_defaults_and_every_built_in_experiment_is_valid() {
    let sandbox = Sandbox::new();
    assert_has(&sandbox.run("list platformer").out, &["physics.gravity", "1.375", "win rate", "depth"]);
    let listed = sandbox.json("list");
    for experiment in listed["experiments"].as_array().unwrap() {
        sandbox.run(&format!("sweep {} --dry-run", experiment["name"]));
    }
    for param in
        listed["games"].as_array().unwrap().iter().flat_map(|game| game["params"].as_array().unwrap())
    {
        assert_ne!(param["meaning"], "", "{param}");
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_stops_no_work() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let play = "platformer play showcase -d 6 --trace --record run.json";
    let output = sandbox.command(play).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && sandbox.path("run.json").exists());
    // It says just what it would have said to an open pipe.
    assert_eq!(str::from_utf8(&output.stderr).unwrap(), Sandbox::new().run(play).err);
}

#[test]
fn a_starter_file_runs_and_its_commented_defaults_are_the_real_ones() {
    let sandbox = Sandbox::new();
    for game in ["platformer", "rps", "shuffleboard"] {
        let starter = sandbox.run(&format!("new {game}")).out;
        sandbox.write("new.toml", &starter);
        let plain = sandbox.json(&format!("sweep new.toml --set trials=2 --out {game}"));
        let is_default = |line: &&str| line.split(' ').nth(2) == Some("=") && !line.contains('…');
        let spelled_out: Vec<_> = starter
            .lines()
            .map(|line| line.strip_prefix("# ").filter(|_| is_default(&line)).unwrap_or(line))
            .collect();
        sandbox.write("new.toml", spelled_out.join("\n"));
        let again = sandbox.json(&format!("sweep new.toml --set trials=2 --out {game}"));
        assert!(
            again["cells"][1]["params"] != plain["cells"][1]["params"]
                && again["cells"][1]["metrics"] == plain["cells"][1]["metrics"],
            "{game}"
        );
    }
}

#[test]
fn completions_name_the_commands_and_flags() {
    assert_has(&Sandbox::new().run("completions bash").out, &["shuffleboard", "--dry-run"]);
}
