//! Bots in other processes: the examples, those that misbehave, and contests of them.

mod contest;
mod entries;
mod faults;
mod forfeits;
mod json;
mod rps;
#[cfg(target_os = "linux")]
mod sandboxed;
mod versions;

use std::os::unix::fs::PermissionsExt;

use crate::sandbox::{Sandbox, wait_until};

/// The body of a bot that does nothing wrong.
const PLAYS_ON: &str = "while answer; do :; done";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Protocol {
    Words,
    Json,
}

impl Protocol {
    const BOTH: [Self; 2] = [Self::Words, Self::Json];

    /// A shell script in whose `body` the command `answer` makes one decision, and fails at the end of the input.
    fn script(self, body: &str) -> String {
        let cases = match self {
            Self::Words => "play*) echo ${move:-rock}; return;;",
            Self::Json => {
                r#"*'"type":"start"'*) echo '{"ready": true}';; *'"type":"act"'*) echo "{\"action\": ${move:-\"run\"}}"; return;;"#
            }
        };
        format!(
            "#!/bin/sh\nanswer() {{ while read -r line; do case $line in {cases} esac; done; false; }}\n{body}\n"
        )
    }

    /// With that script in `bot.sh`, and an experiment `bots.toml` of two trials for the bot `mine`.
    fn with_bot(self, body: &str) -> Sandbox {
        let sandbox = Sandbox::without_plots();
        let experiment = match self {
            Self::Words => "game = 'rps'\ntrials = 2\nparams.mix = { mine = 1, simple = 1 }",
            Self::Json => "game = 'platformer'\ntrials = 2\nparams = { agent = 'mine', max_frames = 8 }",
        };
        sandbox.write("bots.toml", experiment);
        executable(&sandbox, "bot.sh", &self.script(body));
        sandbox
    }
}

fn executable(sandbox: &Sandbox, path: &str, script: &str) {
    sandbox.write(path, script);
    std::fs::set_permissions(sandbox.path(path), std::fs::Permissions::from_mode(0o755)).unwrap();
}

/// Of those whose ids are in the file `pids`.
fn assert_no_process_is_left(sandbox: &Sandbox) {
    let is_gone = |id: &str| {
        let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
        state.trim_ascii().first().is_none_or(|&state| state == b'Z')
    };
    wait_until(|| sandbox.read("pids").split_whitespace().all(is_gone));
}
