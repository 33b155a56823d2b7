//! Bots in tournaments.

use serde_json::Value;

use super::{Protocol, assert_no_process_is_left, executable};
use crate::sandbox::{Sandbox, assert_has, wait_until};

const EXAMPLE: &str = include_str!("../../../examples/bot.py");

/// With `mine` on the roster and in the experiment `bots.toml`.
fn with_bot(path: &str, script: &str) -> Sandbox {
    let sandbox = Sandbox::without_plots();
    sandbox.write("roster.txt", "ada 1 Mine\nbo 2 simple\ncy 3 simple");
    sandbox.write(
        "bots.toml",
        "game = 'rps'\ntrials = 2\n[sweep]\nmix = [{ mine = 1, simple = 2 }, { simple = 2 }]",
    );
    executable(&sandbox, path, script);
    sandbox
}

/// A bot that starts a child, notes both process ids, answers twice and then runs `misdeed`.
fn misbehaving(misdeed: &str) -> Sandbox {
    let opening =
        "sleep 600 >/dev/null 2>&1 &\necho $$ $! >>pids\nfor n in 1 2; do read a; read b; echo rock; done";
    with_bot("bot.sh", &format!("#!/bin/sh\n{opening}\n{misdeed}\n"))
}

#[test]
fn the_example_plays_in_a_tournament_from_a_path_with_a_space() {
    let sandbox = with_bot("my bots/mine.py", EXAMPLE);
    let result = sandbox.json("rps tournament roster.txt --bot 'mine=my bots/mine.py'");
    assert!(result["winner"]["kind"] == "mine" && result["standings"][0]["wins"].as_u64().unwrap() >= 8);
    assert_eq!(result, sandbox.json(r#"rps tournament roster.txt --bot 'mine=python3 "my bots/mine.py"'"#));
    assert_eq!(result, sandbox.json("rps tournament roster.txt --bots 'my bots'"));
}

#[test]
fn the_example_plays_in_a_sweep_and_replays_but_only_when_a_flag_names_it() {
    let sandbox = with_bot("mine.py", EXAMPLE);
    sandbox.refuses("sweep bots.toml", &["unknown kind `mine`", "--bot"]);
    assert_eq!(
        sandbox.json("sweep bots.toml --bot mine=mine.py")["cells"][0]["metrics"]["win.mine"]["mean"],
        1.0
    );
    sandbox.refuses("replay results/bots --cell 0 --trial 1", &["--bot"]);
    sandbox.run("replay results/bots --cell 0 --trial 1 --bot mine=mine.py --out run.json");
    sandbox.run("replay run.json");
    sandbox.edit("mine.py", "max(", "min(");
    sandbox.refuses("sweep bots.toml --bot mine=mine.py --set trials=3", &["the bot `mine` has changed"]);
}

#[test]
fn a_bot_that_hangs_crashes_or_babbles_fails_with_its_cause_and_leaves_no_process() {
    for (misdeed, cause) in [
        ("sleep 600", "no answer within 1 s"),
        ("exit 3", "exit status: 3"),
        ("echo lizard; sleep 600", "answered `lizard`"),
        ("tr '\\0' x </dev/zero", "answered `xxxx"),
        ("yes rock", "said `rock` unasked"),
    ] {
        let sandbox = misbehaving(misdeed);
        let printed = sandbox.exits(1, "rps tournament roster.txt --bot mine=bot.sh --bot-timeout 1");
        assert_has(&printed.err, &["ada (id 1, mine)", cause]);
        assert_eq!(printed.out, "");
        assert_no_process_is_left(&sandbox);
    }
}

#[test]
fn a_failed_trial_is_journalled_and_not_scored_and_resuming_retries_it() {
    let sandbox = misbehaving("exit 3");
    assert_has(&sandbox.exits(1, "sweep bots.toml --bot mine=bot.sh --out out").err, &["2 trials failed"]);
    assert_has(sandbox.read_lines("out/trials.jsonl")[0]["error"].as_str().unwrap(), &["exit status: 3"]);
    let cells = &sandbox.read_json("out/summary.json")["cells"];
    assert_eq!((cells[0]["trials"].as_u64(), cells[1]["trials"].as_u64()), (Some(0), Some(2)));
    sandbox.write("bot.sh", EXAMPLE);
    ["out", "clean"]
        .iter()
        .for_each(|out| drop(sandbox.run(&format!("sweep bots.toml --bot mine=bot.sh --out {out}"))));
    assert_eq!(sandbox.read("out/trials.jsonl"), sandbox.read("clean/trials.jsonl"));
}

#[test]
fn with_forfeits_the_bot_loses_its_remaining_games_and_the_tournament_goes_on() {
    let sandbox = misbehaving("exit 3");
    let result =
        sandbox.json("rps tournament roster.txt --bot mine=bot.sh --on-bot-error forfeit --record run.json");
    let ada = result["standings"].as_array().unwrap().iter().find(|player| player["id"] == 1).unwrap();
    assert!(
        ada["losses"].as_u64().unwrap() >= 8
            && result["winner"]["id"] != 1
            && result["forfeits"][0]["after"] == 2
    );
    assert_eq!(sandbox.json("replay run.json")["metrics"]["forfeits"], 1);
    assert_has(&sandbox.run("sweep bots.toml --bot mine=bot.sh --on-bot-error forfeit").err, &["forfeited"]);
    assert_has(
        sandbox.read_lines("results/bots/trials.jsonl")[0]["note"].as_str().unwrap(),
        &["exit status: 3"],
    );
}

#[test]
fn ctrl_c_ends_a_hanging_bot_too() {
    let sandbox = misbehaving("touch hanging; sleep 600");
    let mut child =
        sandbox.command("rps tournament roster.txt --bot mine=bot.sh --bot-timeout 600").spawn().unwrap();
    wait_until(|| sandbox.path("hanging").exists());
    assert_eq!(crate::sandbox::interrupt(&mut child), Some(130));
    assert_no_process_is_left(&sandbox);
}

#[test]
fn a_bad_bot_flag_is_refused() {
    let sandbox = with_bot("mine.py", EXAMPLE);
    for (flag, words) in [
        ("mine", "NAME=COMMAND"),
        ("mine=nowhere.py", "cannot find"),
        ("mine=mine.py --bot mine=mine.py", "two bots"),
        ("a.b=mine.py", "letters"),
    ] {
        sandbox.refuses(&format!("rps tournament roster.txt --bot {flag}"), &[words]);
    }
}

fn standing<'r>(result: &'r Value, name: &str) -> &'r Value {
    result["standings"].as_array().unwrap().iter().find(|player| player["name"] == name).unwrap()
}

#[test]
fn every_opponent_of_a_bot_that_dies_late_gains_alike() {
    let sandbox = Protocol::Words.with_bot("for n in $(seq 130); do answer; done; exit 3");
    executable(&sandbox, "rock.sh", &Protocol::Words.script(super::PLAYS_ON));
    sandbox.write("roster.txt", "ada 1 mine\nbo 2 rock\ncy 3 rock");
    let result = sandbox.json(
        "rps tournament roster.txt --throws 100 --bot mine=bot.sh --bot rock=rock.sh --on-bot-error forfeit --record run.json",
    );
    assert_eq!(result["forfeits"][0]["after"], 130);
    assert_eq!(["bo", "cy", "ada"].map(|name| standing(&result, name)["wins"].clone()), [100, 100, 0]);
    assert_eq!(sandbox.json("replay run.json")["metrics"]["net.rock"], 100);
}

#[test]
fn of_two_broken_bots_neither_wins_a_game_or_the_title() {
    let sandbox = Protocol::Words.with_bot("if");
    sandbox.write("roster.txt", "ada 1 mine\nbo 2 mine");
    let command = "rps tournament roster.txt --bot mine=bot.sh --on-bot-error forfeit";
    let result = sandbox.json(command);
    assert_eq!(["ada", "bo"].map(|name| standing(&result, name)["wins"].clone()), [0, 0]);
    assert_eq!(result["winner"], Value::Null);
    assert_has(&sandbox.run(command).out, &["Nobody wins"]);
}

#[test]
fn a_winner_that_forfeits_at_the_very_end_has_no_title() {
    let sandbox = with_bot("mine.py", &format!("{EXAMPLE}\nprint('rock')"));
    let result = sandbox.json("rps tournament roster.txt --bot mine=mine.py --on-bot-error forfeit");
    assert_eq!(result["forfeits"][0]["id"], 1);
    assert_eq!(result["winner"]["kind"], "simple");
}

#[test]
fn shuffling_gives_equal_players_equal_titles_whatever_the_order_of_their_lines() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("roster.txt", "a 1 simple\nb 2 simple\nc 3 simple\nd 4 simple");
    sandbox.write("turned.txt", "d 4 simple\nc 3 simple\nb 2 simple\na 1 simple");
    let rates = |result: &Value| {
        Vec::from_iter(
            result["players"].as_array().unwrap().iter().map(|player| player["title_rate"].as_f64().unwrap()),
        )
    };
    assert!(rates(&sandbox.json("rps tournament roster.txt --repeat 4000"))[0] > 0.45);
    let shuffled = sandbox.json("rps tournament roster.txt --repeat 4000 --shuffle");
    assert!(rates(&shuffled).iter().all(|rate| (rate - 0.25).abs() < 0.03), "{shuffled}");
    assert_eq!(shuffled, sandbox.json("rps tournament turned.txt --repeat 4000 --shuffle"));

    sandbox.write("club.toml", "game = 'rps'\ntrials = 2\nparams.roster = 'roster.txt'");
    for (command, is_warned) in [
        ("rps tournament roster.txt --repeat 2", true),
        ("sweep club.toml --dry-run", true),
        ("rps tournament roster.txt", false),
        ("sweep club.toml --dry-run --shuffle", false),
    ] {
        assert_eq!(sandbox.run(command).err.contains("ties favour"), is_warned, "{command}");
    }
}
