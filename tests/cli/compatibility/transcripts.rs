//! The bot protocols. A transcript's first line has a `command` and the `actions` that it played. Each
//! other line has what the `host` sent, and any answer of the `bot`.

use serde_json::Value;

use super::{assert_kept, text, with_fixtures};

/// Notes each message in `heard`, and gives the next line of `answers` unless that is empty.
const BOT: &str = r#"exec 3<answers
while read -r message; do
  printf '%s\n' "$message" >>heard
  read -r answer <&3 || exit
  [ -z "$answer" ] || printf '%s\n' "$answer"
done"#;

/// A message in plain words is stored as a string.
fn as_line(message: &Value) -> String {
    match message {
        Value::Null => "\n".to_owned(),
        Value::String(words) => format!("{words}\n"),
        json => format!("{json}\n"),
    }
}

#[test]
fn bots_are_told_all_that_they_were_and_their_answers_mean_the_same() {
    let sandbox = with_fixtures("v0.2");
    sandbox.write("bot.sh", BOT);
    for name in ["platformer", "classic", "classic-fire", "shuffleboard", "rps", "rps-pairing"] {
        let transcript = sandbox.read_lines(&format!("transcripts/{name}.jsonl"));
        let (run, exchanges) = transcript.split_first().unwrap();
        sandbox.write("answers", String::from_iter(exchanges.iter().map(|line| as_line(&line["bot"]))));
        sandbox.write("heard", "");
        let played = sandbox.json(&format!("{} --bot 'mine=sh bot.sh'", text(run, "command")));

        let sent = Value::from_iter(exchanges.iter().map(|line| line["host"].clone()));
        let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap_or_else(|_| line.into());
        assert_kept(&sent, &sandbox.read("heard").lines().map(parse).collect(), name);
        assert_kept(&run["actions"], &played["actions"], &format!("{name}: actions"));
    }
}
