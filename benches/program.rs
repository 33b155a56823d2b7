//! The command line as a child of a benchmark, which plays that part itself.

use std::process::{Command, ExitCode};

const MARK: &str = "BENCHMARK_AS_PLYGROUND";

pub fn command() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(MARK, "1");
    command
}

/// Runs the command line if this process is such a child, and otherwise the `benchmark`.
pub fn or(benchmark: fn()) -> ExitCode {
    if std::env::var_os(MARK).is_some() {
        return plyground::cli::run(plyground::games::registry());
    }
    benchmark();
    ExitCode::SUCCESS
}
