//! The real `plyground-viewer` program. These tests are not part of `cargo test --workspace`, which would have to build
//! the window's libraries for them: `cargo test -p plyground-viewer --test program -- --include-ignored`.

#[cfg(target_os = "linux")]
mod desktop;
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

#[cfg(target_os = "linux")]
#[test]
fn no_display_says_what_to_do() {
    let (code, message) = outcome(&mut viewer(tempfile::tempdir().unwrap().path(), &[]));
    assert!(
        code == Some(1)
            && message.contains("DISPLAY")
            && message.contains("--export")
            && !message.contains("panicked"),
        "{message}"
    );
}

#[test]
fn an_export_needs_no_display_and_bad_input_gives_code_2() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        outcome(&mut viewer(folder.path(), &[&fixture("rps.json"), "--export", "out.png"])),
        (Some(0), String::new())
    );
    assert!(folder.path().join("out.png").is_file());
    assert_eq!(outcome(&mut viewer(folder.path(), &["missing.json"])).0, Some(2));
}
