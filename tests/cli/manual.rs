//! Runs the commands and the files that the README and the manual show.
//!
//! A fenced block whose first line is `# NAME` is saved as that file. In an `sh` block, each line that
//! calls `plyground` or an example is run, with few trials.

use crate::sandbox::{Sandbox, without_sandbox};

fn run(sandbox: &mut Sandbox, line: &str) -> bool {
    let line = line.split(" # ").next().unwrap().trim();
    let example =
        line.strip_prefix("cargo run --release --example ").and_then(|rest| rest.split_once(" -- "));
    let own = line.strip_prefix("plyground ").or_else(|| line.strip_prefix("cargo run --release -- "));
    let Some(command) =
        example.map(|(_, command)| command).or(own).filter(|command| !command.contains("--submit"))
    else {
        return false;
    };
    sandbox.use_program(example.map(|(name, _)| name));
    let (command, file) =
        command.split_once(" > ").map_or((command, None), |(command, file)| (command, Some(file)));
    let shorter = match command.split(' ').next() {
        Some("sweep" | "tune" | "slurm") => " --set trials=2",
        Some("contest") if command.contains("shuffleboard") => " --set target=1",
        Some("ladder") => " --trials 2",
        Some("duel") => " --max-trials 4",
        Some("dynamics") => " --generations 100",
        Some("depth") => " --states 2",
        _ => "",
    };
    let printed = sandbox.run(&(without_sandbox(&command.replace("--trials 20", "--trials 1")) + shorter));
    file.into_iter().for_each(|file| sandbox.write(file.trim_start_matches("~/"), &printed.out));
    true
}

fn check(pages: &[&str]) {
    for page in pages {
        let (text, mut sandbox) = (
            std::fs::read_to_string(format!("{}/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
            Sandbox::without_plots(),
        );
        sandbox.copy("examples", "examples");
        let mut commands = 0;
        for (language, body) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            match body.strip_prefix("# ").and_then(|rest| rest.split_once('\n')) {
                _ if language == "sh" => {
                    commands += body.lines().filter(|line| run(&mut sandbox, line)).count()
                }
                Some((name, content)) => sandbox.write(name, content),
                None => assert_ne!(language, "toml", "{page} has an experiment with no name"),
            }
        }
        assert!(commands > 0, "{page} shows no command");
    }
}

#[test]
fn the_readme_and_the_pages_on_experiments() {
    check(&["README.md", "docs/experiments.md", "docs/results.md", "docs/statistics.md", "docs/clusters.md"]);
}

#[test]
fn the_tutorial_and_the_pages_on_designs_figures_and_dynamics() {
    check(&["docs/tutorial.md", "docs/designs.md", "docs/figures.md", "docs/dynamics.md", "docs/lab.md"]);
}

#[test]
fn the_pages_on_games_and_tools() {
    check(&[
        "docs/platformer.md",
        "docs/classic.md",
        "docs/rps.md",
        "docs/shuffleboard.md",
        "docs/small-games.md",
        "docs/agents.md",
        "docs/episodes.md",
        "docs/viewer.md",
        "docs/extending.md",
        "docs/install.md",
        "docs/performance.md",
    ]);
}

#[test]
fn the_pages_on_bots() {
    check(&["docs/bots.md", "docs/contests.md"]);
}
