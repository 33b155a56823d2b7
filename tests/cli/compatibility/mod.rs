//! What a release stored, accepted or answered must hold in every later one. Never edit or remake
//! the files of a release in `fixtures`: the next release gets a folder of its own beside them.

mod commands;
mod folders;
mod replays;
mod signatures;
#[cfg(unix)]
mod transcripts;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// The games of `v1`, each of which has an experiment, a results folder and a replay of its name.
const FIRST_GAMES: [&str; 3] = ["platformer", "rps", "shuffleboard"];

/// Each has a `folders.jsonl`, and `replays`.
const LATER_RELEASES: [&str; 2] = ["v0.2", "v0.3"];

/// With the files of `release`, among which the shell scripts are executable.
fn with_fixtures(release: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&format!("tests/fixtures/{release}"), "");
    #[cfg(unix)]
    for file in walkdir::WalkDir::new(sandbox.path("")).into_iter().map(|file| file.unwrap().into_path()) {
        if std::fs::read(&file).is_ok_and(|bytes| bytes.starts_with(b"#!")) {
            std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        }
    }
    sandbox
}

/// Whether this platform has what a line of a fixture `needs`.
fn can_run(line: &Value) -> bool {
    match line["needs"].as_str() {
        None => true,
        Some("bots") => cfg!(unix),
        // `python/tests/test_compatibility.py` runs these.
        Some("python") => false,
        Some(other) => panic!("unknown need `{other}`"),
    }
}

fn text<'j>(json: &'j Value, field: &str) -> &'j str {
    json[field].as_str().unwrap_or_else(|| panic!("no `{field}` in {json}"))
}

/// These follow from the statistical methods, which a release may correct. They need only still be there.
const INFERRED: [&str; 4] = ["low", "high", "p", "p_adjusted"];

/// Every field of `stored` must be in `found`, which may have more, with the same value. A fraction
/// may differ in its last digits, as platforms' logarithms do, but a whole number must stay one.
#[track_caller]
fn assert_kept(stored: &Value, found: &Value, place: &str) {
    match (stored, found) {
        (Value::Object(stored), Value::Object(found)) => {
            for (key, value) in stored {
                let place = format!("{place}.{key}");
                let Some(now) = found.get(key) else { panic!("{place} is gone") };
                if !INFERRED.contains(&key.as_str()) {
                    assert_kept(value, now, &place);
                }
            }
        }
        (Value::Array(stored), Value::Array(found)) => {
            assert_eq!(found.len(), stored.len(), "the length of {place}");
            for (index, (value, now)) in stored.iter().zip(found).enumerate() {
                assert_kept(value, now, &format!("{place}[{index}]"));
            }
        }
        (Value::Number(stored), Value::Number(found)) if stored.is_f64() => {
            let [then, now] = [stored, found].map(|number| number.as_f64().unwrap());
            assert!((now - then).abs() <= 1e-12 * then.abs().max(1.0), "{place} was {then} and is {now}");
        }
        _ => assert!(stored == found, "{place} was {stored} and is {found}"),
    }
}
