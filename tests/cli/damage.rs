//! Each reader is fed seeded damage. It may accept or refuse, and must never panic.

use plyground::Seed;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::sandbox::{SMALL, Sandbox};

const SPLINTERS: [&str; 24] = [
    "",
    "0",
    "-1",
    "1e308",
    "4294967295",
    "18446744073709551616",
    "0.5",
    "null",
    "nan",
    "[]",
    "{}",
    "\"\"",
    "\"",
    "[",
    "{",
    ",",
    ".",
    "#",
    "\n",
    "\r",
    "\t",
    "é",
    "\u{feff}",
    "\0",
];

/// `text` with one to three words or symbols replaced, dropped, doubled or cut off.
fn damaged(text: &str, seed: Seed) -> Vec<u8> {
    let mut rng = seed.rng();
    let pieces =
        text.as_bytes().chunk_by(|one, next| one.is_ascii_alphanumeric() && next.is_ascii_alphanumeric());
    let mut pieces: Vec<&[u8]> = pieces.collect();
    for _ in 0..rng.random_range(1..=3) {
        let numbers: Vec<usize> =
            (0..pieces.len()).filter(|&at| pieces[at].first().is_some_and(u8::is_ascii_digit)).collect();
        let (at, other) = (rng.random_range(0..pieces.len()), *pieces.choose(&mut rng).unwrap());
        match rng.random_range(0..12) {
            0 => pieces.truncate(at + 1),
            1 => pieces[at] = b"\xff\xfe",
            2 | 3 => pieces[at] = other,
            4..=6 => pieces[at] = SPLINTERS.choose(&mut rng).unwrap().as_bytes(),
            // Most damage is caught by the syntax, so the values get their share.
            _ => {
                pieces[*numbers.choose(&mut rng).unwrap_or(&at)] =
                    SPLINTERS[rng.random_range(1..12)].as_bytes()
            }
        }
    }
    pieces.concat()
}

fn survives(sandbox: &Sandbox, file: &str, arguments: &str) {
    let clean = sandbox.read(file);
    sandbox.run(arguments);
    let cases = std::env::var("PROPTEST_CASES").map_or(120, |cases| cases.parse().unwrap());
    let mut refused = 0;
    for case in 0..cases {
        let bytes = damaged(&clean, Seed::new(case).named(file));
        sandbox.write(file, &bytes);
        let output = sandbox.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(0..=2)) && !message.contains("panicked"),
            "{message}\n{}",
            String::from_utf8_lossy(&bytes)
        );
        refused += u64::from(!output.status.success());
    }
    assert!(refused > 0, "no damage to {file} was noticed");
    sandbox.write(file, clean);
}

#[test]
fn experiments() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", format!("baseline = {{ agent = 'steady', d = 6, k = 2 }}\n{SMALL}k = {{ from = 2, to = 4, step = 2 }}\nphysics.run = 5"));
    sandbox.write("b.json", r#"{"game": "rps", "seed": 3, "params": {"throws": 2}, "sweep": {"mix": {"size": 3, "kinds": ["smart", "copy"]}}}"#);
    sandbox.write("c.toml", "game = 'shuffleboard'\n[params]\nb = { kind = 'lookahead', d = 2 }\nnoise = 1\n[sweep]\na.k = [1, 2]");
    ["a.toml", "b.json", "c.toml"]
        .iter()
        .for_each(|file| survives(&sandbox, file, &format!("sweep {file} --dry-run")));
}

#[test]
fn levels_rosters_and_shots() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "---%%-1--g--\n-M-g--t-2-F-\nXXXX-X-XX-XX\n");
    survives(&sandbox, "level.txt", "platformer play level.txt -d 8");
    sandbox.write("roster.txt", "3\nid,name,kind\n1,\"ada, b\",smart # one\n2 bo simple\n3;cy;copy\n");
    survives(&sandbox, "roster.txt", "rps tournament roster.txt");
    sandbox.write("shots.jsonl", r#"{"friction":0.06,"restitution":1,"weights":[{"team":"b","x":0,"y":2}],"shot":{"team":"a","x":0,"speed":2,"aim":0,"spin":0}}"#);
    survives(&sandbox, "shots.jsonl", "shuffleboard shot shots.jsonl");
}

#[test]
fn replays() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "M-g-F\nXXXXX");
    sandbox.write("roster.txt", "ada 1 smart\nbo 2 simple\ncy 3 copy");
    for run in [
        "platformer play level.txt",
        "rps tournament roster.txt",
        "shuffleboard match draw knock --games 1 --set target=1",
    ] {
        sandbox.run(&format!("{run} --record run.json"));
        survives(&sandbox, "run.json", "replay run.json");
    }
}

#[test]
fn results_folders() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep small.toml --set d=6 --set trials=2 --out out");
    survives(&sandbox, "out/manifest.json", "replay out --pick best");
    survives(&sandbox, "out/trials.jsonl", "replay out --pick best");
}

#[test]
fn a_journal_with_no_readable_line_is_refused_and_nothing_is_lost() {
    let sandbox = Sandbox::new();
    let sweep = "sweep mixes --set trials=1 --no-plots --out out";
    sandbox.run(sweep);
    let summary = sandbox.read("out/summary.json");
    let utf_16 = Vec::from_iter(sandbox.read("out/trials.jsonl").encode_utf16().flat_map(u16::to_le_bytes));
    sandbox.write("out/trials.jsonl", &utf_16);
    for command in ["report out", sweep] {
        sandbox.refuses(command, &["none of its", "UTF-8"]);
    }
    assert_eq!(std::fs::read(sandbox.path("out/trials.jsonl")).unwrap(), utf_16);
    assert_eq!(sandbox.read("out/summary.json"), summary);
}
