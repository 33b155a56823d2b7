//! What can go wrong with a bot, in both protocols.

use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::{PLAYS_ON, Protocol, assert_no_process_is_left, executable};
use crate::sandbox::{Sandbox, assert_has, wait_until};

const SWEEP: &str = "sweep bots.toml --out out --no-plots --bot mine=bot.sh";

fn spawn(sandbox: &Sandbox, flags: &str) -> Child {
    sandbox.command(&format!("{SWEEP} {flags}")).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn forfeits(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.read_lines("out/trials.jsonl").iter().map(|line| line["metrics"]["forfeits"].clone()).collect()
}

/// A tournament reports no count unless it had one.
#[track_caller]
fn assert_no_fault(sandbox: &Sandbox) {
    for line in sandbox.read_lines("out/trials.jsonl") {
        assert!(line["metrics"].is_object(), "{line}");
        assert_eq!(line["note"], Value::Null);
    }
}

#[test]
fn what_the_host_lacks_is_no_forfeit_and_is_retried() {
    for (protocol, flags) in [(Protocol::Words, "--set mix.mine=16"), (Protocol::Json, "--set trials=16")] {
        let sandbox = protocol.with_bot(PLAYS_ON);
        let sweep = format!("{SWEEP} {flags} --on-bot-error forfeit --threads 8");
        assert_eq!(sandbox.limited("ulimit -n 16", &sweep).status.code(), Some(1));
        for line in sandbox.read_lines("out/trials.jsonl") {
            assert_has(line["error"].as_str().unwrap(), &["open files"]);
        }
        // The hard limit has room for only some of the threads' bots.
        let output = sandbox.limited("ulimit -Sn 24; ulimit -Hn 72", &sweep);
        assert!(output.status.success(), "{output:?}");
        assert_no_fault(&sandbox);
    }
}

#[test]
fn a_farewell_is_no_fault() {
    for protocol in Protocol::BOTH {
        let sandbox = protocol.with_bot(&format!("{PLAYS_ON}; echo bye"));
        sandbox.run(&format!("{SWEEP} --on-bot-error forfeit --bot-fresh"));
        assert_no_fault(&sandbox);
    }
}

#[test]
fn no_bot_outlives_the_host() {
    for (protocol, end) in Protocol::BOTH
        .into_iter()
        .flat_map(|own| [Signal::TERM, Signal::HUP, Signal::KILL].map(|end| (own, end)))
    {
        let sandbox =
            protocol.with_bot("trap '' TERM HUP; sleep 600 & echo $$ $! >ids; mv ids pids; exec sleep 600");
        let mut host = spawn(&sandbox, "--threads 1 --bot-start-timeout 600");
        wait_until(|| sandbox.path("pids").exists());
        signal(&host, end);
        host.wait().unwrap();
        assert_no_process_is_left(&sandbox);
    }
}

#[test]
fn a_bot_that_changes_during_a_sweep_stops_it() {
    for protocol in Protocol::BOTH {
        let sandbox = protocol
            .with_bot(&format!("answer; : >started; until [ -e go ]; do sleep 0.02; done; {PLAYS_ON}"));
        let host = spawn(&sandbox, "--threads 1 --bot-timeout 600 --on-bot-error forfeit");
        wait_until(|| sandbox.path("started").exists());
        executable(&sandbox, "new.sh", &protocol.script(PLAYS_ON));
        std::fs::rename(sandbox.path("new.sh"), sandbox.path("bot.sh")).unwrap();
        sandbox.write("go", "");
        let output = host.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_has(&String::from_utf8_lossy(&output.stderr), &["bot.sh has changed during the run"]);
        assert_eq!(sandbox.read("out/trials.jsonl"), "");
    }
}

#[test]
fn a_resumed_sweep_sees_a_change_in_a_program_on_the_path_and_in_a_file_that_a_flag_names() {
    for (protocol, edited) in
        [(Protocol::Words, "bin/mybot"), (Protocol::Json, "bin/mybot"), (Protocol::Json, "model.txt")]
    {
        let sandbox = protocol.with_bot("");
        executable(&sandbox, "bin/mybot", &protocol.script(PLAYS_ON));
        sandbox.write("model.txt", "");
        let sweep = || {
            let command = "sweep bots.toml --no-plots --bot 'mine=mybot --model=model.txt'";
            sandbox.limited("PATH=$PWD/bin:$PATH", command)
        };
        assert!(sweep().status.success());
        sandbox.write(edited, sandbox.read(edited) + "# better");
        assert_has(&String::from_utf8_lossy(&sweep().stderr), &["the bot `mine` has changed"]);
    }
}

#[test]
fn a_crash_is_reported_though_a_child_keeps_the_pipe_open() {
    for protocol in Protocol::BOTH {
        let sandbox = protocol.with_bot("sleep 600 & echo $! >>pids; answer; exit 3");
        assert_has(&sandbox.exits(1, &format!("{SWEEP} --bot-timeout 30")).err, &["exit status: 3"]);
        assert_no_process_is_left(&sandbox);
    }
}

#[test]
fn time_in_which_the_host_is_suspended_is_not_the_bots() {
    for protocol in Protocol::BOTH {
        let sandbox = protocol
            .with_bot(&format!("answer; : >started; until [ -e go ]; do sleep 0.02; done; {PLAYS_ON}"));
        let mut host = spawn(&sandbox, "--threads 1 --bot-timeout 2 --on-bot-error forfeit");
        wait_until(|| sandbox.path("started").exists());
        signal(&host, Signal::STOP);
        std::thread::sleep(Duration::from_millis(2200));
        signal(&host, Signal::CONT);
        std::thread::sleep(Duration::from_millis(50));
        sandbox.write("go", "");
        assert!(host.wait().unwrap().success());
        assert_no_fault(&sandbox);
    }
}

#[test]
fn starting_has_its_own_allowance() {
    for protocol in Protocol::BOTH {
        let sandbox = protocol.with_bot(&format!("sleep 1.5; {PLAYS_ON}"));
        let sweep = format!("{SWEEP} --set trials=1 --bot-timeout 1");
        assert_has(
            &sandbox.exits(1, &format!("{sweep} --bot-start-timeout 1")).err,
            &["--bot-start-timeout"],
        );
        sandbox.run(&sweep);
    }
}

#[test]
fn a_bot_that_cannot_start_is_refused_with_the_cause_before_anything_runs() {
    for protocol in Protocol::BOTH {
        let (sandbox, script) = (protocol.with_bot(""), protocol.script(PLAYS_ON));
        executable(&sandbox, "crlf/mine.sh", &script.replace('\n', "\r\n"));
        executable(&sandbox, "marked/mine.sh", &format!("\u{feff}{script}"));
        executable(&sandbox, "foreign/mine.sh", "#!/usr/bin/env no-such-language\n");
        sandbox.write("plain/mine.sh", &script);
        for (folder, cause) in [
            ("crlf", "CRLF"),
            ("marked", "byte order mark"),
            ("foreign", "`no-such-language`"),
            ("plain", "not executable"),
        ] {
            for flags in [format!("--bot mine={folder}/mine.sh"), format!("--bots {folder} --dry-run")] {
                sandbox.refuses(&format!("sweep bots.toml {flags}"), &[cause]);
            }
        }
        assert!(!sandbox.path("results").exists());
    }
}

#[test]
fn a_bot_from_a_folder_finds_the_files_beside_it() {
    for protocol in Protocol::BOTH {
        let sandbox = protocol.with_bot("");
        executable(&sandbox, "bots/mine.sh", &protocol.script(". ./habits.txt"));
        sandbox.write("bots/habits.txt", PLAYS_ON);
        assert_has(
            &sandbox.run("sweep bots.toml --no-plots --bots bots").err,
            &["Passed over", "habits.txt"],
        );
    }
}

#[test]
fn a_python_exception_is_in_the_error_and_the_log_and_the_play_up_to_it_replays() {
    let words = "import sys\nfor n, line in enumerate(sys.stdin):\n    if line.startswith('play'):\n        print({1: 'rock', 3: 'rock'}[n], flush=True)";
    let json = "import sys\nfor n, line in enumerate(sys.stdin):\n    answers = {0: '{\"ready\": true}', 1: '{\"action\": \"run\"}', 2: '{\"action\": \"run\"}'}\n    print(answers[n], flush=True)";
    for (protocol, script, steps) in [(Protocol::Words, words, "games"), (Protocol::Json, json, "frames")] {
        let sandbox = protocol.with_bot("");
        sandbox.write("bot.py", script);
        let printed = sandbox
            .exits(1, "sweep bots.toml --set trials=1 --out out --no-plots --bot 'mine=python3 bot.py'");
        assert_has(&printed.err, &["KeyError at line 4", "bot-logs"]);
        assert_has(sandbox.read_lines("out/trials.jsonl")[0]["error"].as_str().unwrap(), &["KeyError: "]);
        assert_has(&sandbox.read("out/bot-logs/mine.log"), &["== trial 0 of cell 0", "Traceback"]);
        assert_has(&sandbox.run("replay out --cell 0 --trial 0 --out run.json").out, &["stops at a fault"]);
        assert_eq!(sandbox.json("replay run.json")["metrics"][steps], 2);
        sandbox.run("replay run.json --out run.png --scale 0.25");
    }
}

#[test]
fn bots_end_side_by_side() {
    // Each ends well only if it sees that all four have been told to, before it is killed.
    let body = format!(
        "sleep 600 & {PLAYS_ON}; : >told.$$; until set -- told.*; [ $# = 4 ]; do sleep 0.01; done; echo $$ >>ended"
    );
    let four = "--set agent=mine,b,c,d --bot b=bot.sh --bot c=bot.sh --bot d=bot.sh";
    for (protocol, flags) in [(Protocol::Words, "--set mix.mine=4"), (Protocol::Json, four)] {
        let sandbox = protocol.with_bot(&body);
        sandbox.run(&format!("{SWEEP} --set trials=1 {flags}"));
        assert!(sandbox.read("ended").lines().count() > 1, "{protocol:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn endless_output_fills_neither_memory_nor_disk() {
    for protocol in Protocol::BOTH {
        for (flood, cause) in [
            ("yes chatter >&2", "no answer"),
            ("tr '\\0' x </dev/zero", "over 4 MiB"),
            ("yes ''", "no answer"),
        ] {
            let sandbox = protocol.with_bot(&format!("answer; {flood}"));
            let output = sandbox.limited(
                "ulimit -d 200000; ulimit -f 2000",
                &format!("{SWEEP} --set trials=1 --threads 1 --bot-timeout 1"),
            );
            assert_eq!(output.status.code(), Some(1), "{output:?}");
            assert_has(&String::from_utf8_lossy(&output.stderr), &[cause]);
        }
        let sandbox = protocol.with_bot(&format!("yes chatter | head -c 30000 >&2; {PLAYS_ON}"));
        sandbox.run(&format!("{SWEEP} --set trials=100 --bot-fresh"));
        let log = sandbox.read("out/bot-logs/mine.log");
        assert!(log.len() < 1_100_000, "{}", log.len());
        assert!(log.ends_with("only faults are logged.\n"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_bot_that_takes_too_much_memory_forfeits() {
    for protocol in Protocol::BOTH {
        let sandbox = protocol.with_bot(&format!("answer; python3 -c 'bytes(300 << 20)' && {PLAYS_ON}"));
        let sweep = format!("{SWEEP} --set trials=1 --on-bot-error forfeit --bot-timeout 60");
        sandbox.run(&format!("{sweep} --bot-memory 100M"));
        assert_eq!(forfeits(&sandbox), [1]);
        assert_has(&sandbox.read("out/trials.jsonl"), &["MemoryError"]);
        std::fs::remove_dir_all(sandbox.path("out")).unwrap();
        sandbox.run(&format!("{sweep} --bot-memory 1G"));
        assert_no_fault(&sandbox);
    }
}

#[test]
fn a_wrapper_goes_in_front_of_every_bot_and_one_that_does_not_work_is_refused() {
    for protocol in Protocol::BOTH {
        let sandbox = protocol.with_bot(&format!("[ \"$PLACE\" = 'a box' ] && {PLAYS_ON}"));
        sandbox.refuses(&format!("{SWEEP} --bot-wrapper false"), &["--bot-wrapper", "cannot run"]);
        sandbox.exits(1, SWEEP);
        sandbox.run(&format!(r#"{SWEEP} --bot-wrapper "env PLACE='a box'""#));
    }
}

#[test]
fn a_log_is_never_written_through_a_link() {
    let sandbox = Protocol::Json.with_bot(&format!("echo hello >&2; {PLAYS_ON}"));
    sandbox.write("precious.txt", "mine");
    std::fs::create_dir_all(sandbox.path("out/bot-logs")).unwrap();
    std::os::unix::fs::symlink(sandbox.path("precious.txt"), sandbox.path("out/bot-logs/mine.log")).unwrap();
    sandbox.run(SWEEP);
    assert_eq!(sandbox.read("precious.txt"), "mine");
    assert_has(&sandbox.read("out/bot-logs/mine.log"), &["hello"]);
}
