//! The real `plyground-viewer` program.

#[cfg(target_os = "linux")]
mod desktop;
mod export;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;
use std::process::Command;

/// The stored results folder or replay of a game.
fn fixture(name: &str) -> String {
    format!("{}/../tests/fixtures/v1/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// In `folder`, with no display.
fn viewer(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyground-viewer"));
    command.args(arguments).current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The exit code and the message.
fn outcome(command: &mut Command) -> (Option<i32>, String) {
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}
