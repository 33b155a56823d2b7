//! A folder never mixes two versions of a bot, even where no hash can tell them apart.

use super::Protocol;
use crate::sandbox::{Sandbox, assert_has};

const SWEEP: &str = "sweep bots.toml --bot mine=./bot.sh --bot-fresh --no-plots";

/// The bot reads its move from the file `weights`, and counts its starts in `starts`.
fn with_weights(protocol: Protocol) -> (Sandbox, [&'static str; 2]) {
    let sandbox = protocol.with_bot("echo >>starts; move=$(cat weights); while answer; do :; done");
    let moves =
        if protocol == Protocol::Words { ["rock", "paper"] } else { [r#""run""#, r#""run_and_jump""#] };
    sandbox.write("weights", moves[0]);
    (sandbox, moves)
}

#[test]
fn a_bot_whose_data_has_changed_is_refused_and_the_folder_stays_as_it_was() {
    for protocol in Protocol::BOTH {
        let (sandbox, moves) = with_weights(protocol);
        sandbox.run(&format!("{SWEEP} --set trials=20 --out out"));
        let stored = || ["manifest.json", "trials.jsonl"].map(|file| sandbox.read(&format!("out/{file}")));
        let before = stored();

        sandbox.write("weights", moves[1]);
        for command in ["--out out", "--out other --reuse out"] {
            sandbox.refuses(&format!("{SWEEP} --set trials=30 {command}"), &["`mine` has changed: in trial"]);
        }
        sandbox
            .refuses("tune bots.toml --bot mine=./bot.sh --set trials=30 --out out", &["`mine` has changed"]);
        assert!(stored() == before);

        sandbox.write("weights", moves[0]);
        sandbox.write("starts", "");
        sandbox.run(&format!("{SWEEP} --set trials=30 --out out"));
        assert_eq!(sandbox.read("starts").lines().count(), 10 + 4);
    }
}

#[test]
fn a_bot_that_is_not_repeatable_gets_a_notice() {
    let body = r#"while move=$(od -An -N1 -tu1 /dev/urandom | awk '{ print $1 % 2 ? "rock" : "paper" }'); answer; do :; done"#;
    let sandbox = Protocol::Words.with_bot(body);
    sandbox.write(
        "bots.toml",
        "game = 'rps-pairing'\ntrials = 1\nparams = { a = 'mine', b = 'rock', throws = 40 }",
    );
    sandbox.run(&format!("{SWEEP} --out out"));
    assert_has(&sandbox.run(&format!("{SWEEP} --set trials=2 --out out")).err, &["`mine`", "not repeatable"]);
    assert_eq!(sandbox.read_lines("out/trials.jsonl").len(), 2);
}

#[test]
fn shards_of_two_versions_are_not_merged() {
    let (sandbox, moves) = with_weights(Protocol::Json);
    for (shard, out, weights) in [(1, "first", moves[0]), (2, "same", moves[0]), (2, "changed", moves[1])] {
        sandbox.write("weights", weights);
        sandbox.run(&format!("{SWEEP} --shard {shard}/2 --out {out}"));
    }
    sandbox.refuses("merge first changed --out out", &["`mine` has changed"]);
    sandbox.run("merge first same --out out");
}

#[test]
fn a_mended_bot_is_not_mixed_with_its_forfeits() {
    let (sandbox, moves) = with_weights(Protocol::Json);
    let sweep = format!("{SWEEP} --on-bot-error forfeit --out out");
    sandbox.write("weights", "nonsense");
    sandbox.run(&sweep);
    sandbox.run(&format!("{sweep} --set trials=3"));
    sandbox.write("weights", moves[0]);
    sandbox.refuses(&format!("{sweep} --set trials=4"), &["`mine` has changed"]);
}
