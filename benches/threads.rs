//! Whole commands on one thread and on two, files and plots included.

mod program;

use std::process::{ExitCode, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode};

const JOBS: [(&str, &str); 3] = [
    ("platformer sweep", "sweep depth --set d=35,48 --set k=6 --set trials=100"),
    ("rps batch", "rps tournament roster.txt --repeat 200000"),
    (
        "shuffleboard league",
        "sweep shuffleboard-league --set a=knock,lookahead --set b=knock,lookahead --set trials=3000",
    ),
];

const ROSTER: &str = include_str!("../experiments/rosters/club.txt");

fn main() -> ExitCode {
    program::or(measure)
}

fn measure() {
    let mut criterion = Criterion::default().warm_up_time(Duration::from_millis(1)).configure_from_args();
    for (name, arguments) in JOBS {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        for threads in ["1", "2"] {
            group.bench_function(format!("--threads {threads}"), |bencher| {
                bencher.iter(|| {
                    let folder = tempfile::tempdir().unwrap();
                    std::fs::write(folder.path().join("roster.txt"), ROSTER).unwrap();
                    let mut command = program::command();
                    command.args(arguments.split(' ')).args(["--threads", threads]).current_dir(&folder);
                    assert!(command.stdout(Stdio::null()).status().unwrap().success());
                });
            });
        }
    }
    criterion.final_summary();
}
