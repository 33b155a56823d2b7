//! What the host adds to a bot's decision, what a contest's sandbox adds to a match, and what
//! a second thread gains for a bot that thinks.
//!
//! The host's CPU time is not wall time, so this takes its own medians, from runs that alternate.

mod program;

use std::hint::black_box;
use std::io::BufRead;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const ROUNDS: usize = 7;

/// Steps of arithmetic in a decision of the bot that thinks: about a millisecond.
const THOUGHT: u64 = 500_000;

/// This program as a bot, which thinks and then runs on.
fn serve() {
    for line in std::io::stdin().lock().lines().map(Result::unwrap) {
        if line.starts_with(r#"{"type":"start""#) {
            println!(r#"{{"ready": true}}"#);
        } else if line.starts_with(r#"{"type":"act""#) {
            black_box((0..THOUGHT).fold(1_u64, |sum, step| black_box(sum.wrapping_mul(31) ^ step)));
            println!(r#"{{"action": "run"}}"#);
        }
    }
}

/// Returns the seconds that the sweep took, and the host's CPU seconds for a decision.
fn sweep(bot: &str, trials: u32, threads: u32) -> (f64, f64) {
    let folder = tempfile::tempdir().unwrap();
    let experiment = format!("game = 'platformer'\ntrials = {trials}\nparams.agent = 'mine'");
    std::fs::write(folder.path().join("bot.toml"), experiment).unwrap();
    let mut command = program::command();
    command.args(["sweep", "bot.toml", "--out", "out", "--no-plots", "--bot", &format!("mine={bot}")]);
    command.args(["--threads", &threads.to_string()]).current_dir(&folder).stdout(Stdio::null());
    let clock = Instant::now();
    assert!(command.status().unwrap().success());
    let seconds = clock.elapsed().as_secs_f64();
    let timings = std::fs::read_to_string(folder.path().join("out/timings.csv")).unwrap();
    (seconds, timings.trim_end().rsplit(',').next().unwrap().parse().unwrap())
}

/// The seconds for a match of a contest between two shell scripts, on one thread.
fn contest(flags: &[&str]) -> f64 {
    const SEEDS: u32 = 100;
    let folder = tempfile::tempdir().unwrap();
    let script = "#!/bin/sh\nwhile read -r line; do case $line in play*) echo rock;; esac; done\n";
    std::fs::create_dir(folder.path().join("class")).unwrap();
    for name in ["ada", "bo"] {
        std::fs::write(folder.path().join("class").join(name), script).unwrap();
    }
    assert!(
        Command::new("chmod").args(["-R", "+x", "class"]).current_dir(&folder).status().unwrap().success()
    );
    let mut command = program::command();
    command
        .args("contest rps --bots class --set throws=1 --threads 1 --trials".split(' '))
        .arg(SEEDS.to_string());
    let clock = Instant::now();
    assert!(command.args(flags).current_dir(&folder).stdout(Stdio::null()).status().unwrap().success());
    clock.elapsed().as_secs_f64() / f64::from(2 * SEEDS)
}

fn show(name: &str, unit: &str, mut measure: impl FnMut() -> f64) {
    let mut values: Vec<f64> = (0..ROUNDS).map(|_| measure()).collect();
    values.sort_by(f64::total_cmp);
    println!("{name}: {:.2}{unit} (from {:.2} to {:.2})", values[ROUNDS / 2], values[0], values[ROUNDS - 1]);
}

fn main() -> ExitCode {
    if std::env::args().any(|argument| argument == "--serve") {
        serve();
        return ExitCode::SUCCESS;
    }
    program::or(measure)
}

fn measure() {
    show("the sandbox, for a match of two entries", " ms", || {
        1e3 * (contest(&[]) - contest(&["--no-sandbox"]))
    });
    let quoted = |path: &str| shlex::try_quote(path).unwrap().into_owned();
    let example =
        format!("python3 {}", quoted(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/bots/runner.py")));
    show("the host's CPU for a decision of runner.py", " µs", || 1e6 * sweep(&example, 300, 1).1);
    let thinker = quoted(std::env::current_exe().unwrap().to_str().unwrap()) + " --serve";
    show("two threads against one, for a bot that thinks", "×", || {
        sweep(&thinker, 100, 1).0 / sweep(&thinker, 100, 2).0
    });
}
