//! The `plyground` command.

fn main() -> std::process::ExitCode {
    plyground::cli::run(plyground::games::registry())
}
