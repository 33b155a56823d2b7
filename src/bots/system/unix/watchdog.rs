//! A process that outlives the host just long enough to kill its bots. No handler could do that after
//! SIGKILL, and a library should take no signal anyway.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};

use plyground_core::sync::lock;

/// Keeps a variable for each process group that it is told of, and kills those when its input ends.
const SCRIPT: &str = r#"trap '' HUP INT QUIT TERM
while read -r change group; do
  if [ "$change" = + ]; then export "bot_$group=1"; else unset "bot_$group"; fi
done
for word in $(set); do
  case $word in bot_*) word=${word%%=*}; kill -s KILL -- "-${word#bot_}" ;; esac
done"#;

fn watchdog() -> MutexGuard<'static, Option<Child>> {
    static WATCHDOG: Mutex<Option<Child>> = Mutex::new(None);
    lock(&WATCHDOG)
}

fn tell(watchdog: &mut Child, change: char, group: u32) -> io::Result<()> {
    let input = watchdog.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
    input.write_all(format!("{change} {group}\n").as_bytes())
}

/// `command` must lead a group of its own. One starts at a time, since starting takes extra file descriptors.
pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut slot = watchdog();
    let watchdog = match slot.take_if(|watchdog| watchdog.try_wait().is_ok_and(|status| status.is_none())) {
        Some(alive) => slot.insert(alive),
        None => {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", SCRIPT]).env_clear().current_dir("/").process_group(0);
            slot.insert(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?)
        }
    };
    let child = command.spawn()?;
    tell(watchdog, '+', child.id())?;
    Ok(child)
}

pub(super) fn forget(group: u32) {
    if let Some(watchdog) = watchdog().as_mut() {
        tell(watchdog, '-', group).ok();
    }
}
