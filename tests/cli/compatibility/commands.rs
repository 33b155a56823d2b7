//! Each line of a release's `commands.jsonl` has a `command`, and any of:
//!
//! - `flags`, which its help must list;
//! - `fields`, which its JSON must have, and `values` that some of them must keep;
//! - `files` that it must write, each with its columns or fields.
//!
//! There may be more of each. The lines run in order, in one folder.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{assert_kept, can_run, text, with_fixtures};
use crate::sandbox::{Sandbox, without_sandbox};

/// The dotted path of every field in `json`.
fn fields(json: &Value, path: &str) -> BTreeSet<String> {
    match json {
        Value::Array(items) => items.iter().flat_map(|item| fields(item, path)).collect(),
        Value::Object(table) => {
            let paths = table.iter().map(|(key, value)| (format!("{path}.{key}"), value));
            paths.flat_map(|(path, value)| fields(value, &path).into_iter().chain([path])).collect()
        }
        _ => BTreeSet::new(),
    }
}

/// Those that `help` lists. Its descriptions, which are indented further, mention others.
fn flags(help: &str) -> BTreeSet<String> {
    let entries = help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      -"));
    let words = entries.flat_map(|line| line.split_whitespace().take_while(|word| word.starts_with('-')));
    words.map(|word| word.trim_end_matches(',').to_owned()).collect()
}

fn columns_or_fields(sandbox: &Sandbox, file: &str) -> BTreeSet<String> {
    assert!(sandbox.path(file).is_file(), "{file} was not written");
    match file.rsplit('.').next() {
        Some("csv") => {
            let mut table = csv::Reader::from_path(sandbox.path(file)).unwrap();
            table.headers().unwrap().iter().map(str::to_owned).collect()
        }
        Some("json") => fields(&sandbox.read_json(file), ""),
        Some("jsonl") => fields(&sandbox.read_lines(file).into(), ""),
        _ => BTreeSet::new(),
    }
}

#[track_caller]
fn assert_none_lost(promised: &Value, found: &BTreeSet<String>, owner: &str) {
    for name in promised.as_array().unwrap() {
        assert!(found.contains(name.as_str().unwrap()), "`{owner}` has lost {name}");
    }
}

fn assert_commands_hold(sandbox: &Sandbox) {
    for line in sandbox.read_lines("commands.jsonl").iter().filter(|line| can_run(line)) {
        let command = &without_sandbox(text(line, "command"));
        if let Some(promised) = line.get("flags") {
            assert_none_lost(promised, &flags(&sandbox.run(&format!("{command} --help")).out), command);
        }
        if let Some(promised) = line.get("fields") {
            let json = sandbox.json(command);
            let mut found = fields(&json, "");
            // No cell is the best of all where the conditions differ.
            if json.get("best_by_condition").is_some() && json["best"].is_null() {
                let names = promised.as_array().unwrap().iter().filter_map(Value::as_str);
                found.extend(names.filter(|name| name.starts_with(".best.")).map(str::to_owned));
            }
            assert_none_lost(promised, &found, command);
            if let Some(values) = line.get("values") {
                assert_kept(values, &json, &format!("`{command}`"));
            }
        } else {
            sandbox.run(command);
        }
        for (file, promised) in line["files"].as_object().into_iter().flatten() {
            assert_none_lost(promised, &columns_or_fields(sandbox, file), file);
        }
    }
}

#[test]
fn the_flags_and_json_fields_of_v1_are_all_still_there() {
    let sandbox = with_fixtures("v1");
    sandbox.write("shot.jsonl", r#"{"shot": {"team": "a", "speed": 2}}"#);
    assert_commands_hold(&sandbox);
}

#[test]
fn the_flags_json_fields_and_files_of_v0_2_are_all_still_there() {
    assert_commands_hold(&with_fixtures("v0.2"));
}
