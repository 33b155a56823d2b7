//! The `plyground-viewer` command.

fn main() -> std::process::ExitCode {
    plyground_viewer::run()
}
