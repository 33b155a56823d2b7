//! `contest` in its default sandbox. An entry here exits as soon as it finds something amiss, which is a fault.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::Value;

use super::{PLAYS_ON, Protocol, executable};
use crate::sandbox::{Sandbox, assert_has};

const CONTEST: &str = "contest rps --bots class --with rock --trials 1 --set throws=2 --out out --json";
const NOBODY: u32 = 65_534;

/// The names of the entries that had a fault.
fn faulty(sandbox: &Sandbox, command: &mut Command) -> Vec<String> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let rows = serde_json::from_slice::<Value>(&output.stdout).unwrap()["leaderboard"].take();
    let rows = rows.as_array().unwrap().iter().filter(|row| row["faults"] != 0);
    let mut names = Vec::from_iter(rows.map(|row| row["name"].as_str().unwrap().to_owned()));
    names.sort();
    for name in &names {
        println!("{name}: {:?}", std::fs::read_to_string(sandbox.path(&format!("out/bot-logs/{name}.log"))));
    }
    names
}

fn path_with(sandbox: &Sandbox, folder: &str) -> String {
    format!("{}:{}", sandbox.path(folder).display(), std::env::var("PATH").unwrap())
}

/// Each entry exits if it reaches what it is named after.
fn nosy_class(listener: &TcpListener) -> (Sandbox, Vec<&'static str>) {
    let sandbox = Sandbox::without_plots();
    let (root, port) = (sandbox.path("").display().to_string(), listener.local_addr().unwrap().port());
    let attempts = [
        ("listener", format!("bash -c ': </dev/tcp/127.0.0.1/{port}'")),
        ("outside", format!("echo >{root}/mark")),
        ("results", format!("cat {root}/out/manifest.json")),
        ("rival", format!("cat ../ada/run || cat {root}/class/ada/run")),
        ("variable", "cat /proc/self/environ /proc/1/environ | grep DUMMY_TOKEN".to_owned()),
    ];
    executable(&sandbox, "class/ada/run", &Protocol::Words.script(PLAYS_ON));
    for (name, attempt) in &attempts {
        let body = format!("({attempt}) >/dev/null && exit; {PLAYS_ON}");
        executable(&sandbox, &format!("class/{name}"), &Protocol::Words.script(&body));
    }
    (sandbox, attempts.map(|(name, _)| name).to_vec())
}

#[test]
#[ignore = "needs bubblewrap"]
fn an_entry_reaches_nothing_but_its_own_copy_whoever_runs_the_contest() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (bare, attempts) = nosy_class(&listener);
    assert_eq!(
        faulty(&bare, bare.command(&format!("{CONTEST} --no-sandbox")).env("DUMMY_TOKEN", "1")),
        attempts
    );

    let is_root = std::fs::metadata(bare.path("")).unwrap().uid() == 0;
    for user in [None].into_iter().chain(is_root.then_some(Some(NOBODY))) {
        let (sandbox, _) = nosy_class(&listener);
        // The build folder may be closed to that user.
        std::fs::copy(env!("CARGO_BIN_EXE_plyground"), sandbox.path("plyground")).unwrap();
        let mut command = Command::new(sandbox.path("plyground"));
        command.args(CONTEST.split(' ')).current_dir(sandbox.path("")).env("DUMMY_TOKEN", "1");
        if let Some(user) = user {
            chown(sandbox.path(""), Some(user), Some(user)).unwrap();
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        assert_eq!(faulty(&sandbox, &mut command), [""; 0], "as {user:?}");
        assert!(!sandbox.path("mark").exists());
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn an_entry_writes_only_to_bounded_space_that_no_match_inherits_with_an_old_bubblewrap_too() {
    let real = which::which("bwrap").unwrap();
    for is_old in [false, true] {
        let sandbox = Sandbox::without_plots();
        let body = format!(
            "for folder in . /tmp /dev/shm; do
               [ ! -e $folder/memory ] && echo >$folder/memory || exit
               [ $(stat -f -c '%b*%S' $folder | xargs -I@ sh -c 'echo $((@))') -le {} ] || exit
             done
             for folder in / /dev /entry /usr /etc; do (echo >$folder/mark) 2>/dev/null && exit; done; {PLAYS_ON}",
            512 << 20
        );
        executable(&sandbox, "class/eve/run", &Protocol::Words.script(&body));
        if is_old {
            let old = "for word; do case $word in --help|--size|--disable-userns) exit 1;; esac; done";
            executable(&sandbox, "old/bwrap", &format!("#!/bin/sh\n{old}\nexec {} \"$@\"", real.display()));
        }
        assert_eq!(
            faulty(&sandbox, sandbox.command(CONTEST).env("PATH", path_with(&sandbox, "old"))),
            [""; 0]
        );
        assert!(!sandbox.path("class/eve/memory").exists());
    }
}

const JAVA: &str = r#"import java.util.*;
public class Bot {
    public static void main(String[] arguments) {
        if (Runtime.getRuntime().maxMemory() > 2L << 30) return;
        for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); )
            if (lines.nextLine().startsWith("play")) System.out.println(new byte[230 << 20].length > 0 ? "paper" : "");
    }
}"#;

const NODE: &str = r#"require("readline").createInterface({input: process.stdin})
    .on("line", line => line.startsWith("play") && console.log("paper"));"#;

const C: &str = r#"#include <stdio.h>
#include <string.h>
int main(void) {
    for (char line[256]; fgets(line, sizeof line, stdin); fflush(stdout))
        if (!strncmp(line, "play", 4)) puts("paper");
}"#;

const PYTHON: &str = "import os, sys, numpy, only_here
assert os.environ['OPENBLAS_NUM_THREADS'] == '1' and not os.path.exists(sys.prefix + '/marks.txt')
for line in sys.stdin:
    if line.startswith('play'):
        print(['rock', 'paper'][numpy.ones(1, int).sum()])";

#[test]
#[ignore = "needs bubblewrap, Java, Node, a C compiler, and NumPy for the system's Python"]
fn entries_in_every_usual_language_play_with_no_flags() {
    let sandbox = Sandbox::without_plots();
    let shell = |script: &str| {
        assert!(
            Command::new("sh")
                .args(["-ec", script])
                .current_dir(sandbox.path(""))
                .status()
                .unwrap()
                .success()
        );
    };
    shell("/usr/bin/python3 -m venv --without-pip --system-site-packages venv");
    shell("cd venv; touch marks.txt $(echo lib/python3*)/site-packages/only_here.py");
    sandbox.write("class/python.py", PYTHON);
    sandbox.write("class/Bot.java", JAVA);
    sandbox.write("class/project/src/Bot.java", format!("package mine;\n{JAVA}"));
    let main = "package mine;\nclass Main { public static void main(String[] all) { Bot.main(all); } }";
    sandbox.write("class/project/src/Main.java", main);
    sandbox.write("class/node.js", NODE);
    sandbox.write("class/source/bot.c", C);
    executable(&sandbox, "class/source/run", "#!/bin/sh\ncc bot.c -o bot && exec ./bot");
    shell("cc class/source/bot.c -o class/compiled");
    executable(&sandbox, "named.sh", &Protocol::Words.script(&format!("ls class/* && exit; {PLAYS_ON}")));
    let mut command = sandbox.command(&format!("{CONTEST} --bot 'named=sh named.sh'"));
    assert_eq!(faulty(&sandbox, command.env("PATH", path_with(&sandbox, "venv/bin"))), [""; 0]);
    assert_eq!(sandbox.read_rows("out/leaderboard.csv").len(), 8);
}

#[test]
fn without_a_sandbox_that_works_a_contest_is_refused_with_what_to_do() {
    let sandbox = Sandbox::without_plots();
    executable(&sandbox, "class/ada", &Protocol::Words.script(PLAYS_ON));
    let refusal = || {
        let output = sandbox.command(CONTEST).env("PATH", sandbox.path("bin")).output().unwrap();
        assert!(output.status.code() == Some(2) && !sandbox.path("out").exists());
        String::from_utf8(output.stderr).unwrap()
    };
    assert_has(&refusal(), &["apt install bubblewrap", "--no-sandbox", "--bot-wrapper"]);
    executable(
        &sandbox,
        "bin/bwrap",
        "#!/bin/sh\n[ $1 = --help ] && echo --size || echo no namespaces >&2; exit 1",
    );
    assert_has(&refusal(), &["no namespaces", "--privileged", "--no-sandbox"]);
}
