//! `plyground classic simulate`

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use crate::cli::{Context, cases};
use crate::games::classic::{Buttons, Level, Mode, Simulation, Status, World};
use crate::{Error, Result};
use plyground_core::input::{text, typed};
use plyground_core::wording::format::counted;

const KEYS: [&str; 4] = ["level", "mode", "seconds", "actions"];

/// Play actions from JSON Lines, and answer a line for each as the benchmark would
///
/// A line looks like {"level":["M---F","XXXXX"],"mode":0,"seconds":200,"actions":[2,2,18]}. An action is a sum of
/// left 1, right 2, down 4, speed 8 and jump 16. Other fields are passed over.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  plyground classic simulate runs.jsonl --json")]
pub(in crate::cli) struct Args {
    /// A file of any length, or `-` for standard input
    file: PathBuf,
}

#[derive(Deserialize)]
struct Case {
    level: Vec<String>,
    #[serde(default)]
    mode: Mode,
    seconds: Option<i32>,
    actions: Vec<Buttons>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        cases::answer_each(context, &self.file, answer, in_words)
    }
}

fn answer(mut tree: Value) -> Result<Simulation> {
    let fields = tree.as_object_mut().ok_or_else(|| Error::input("each line must be one JSON object"))?;
    fields.retain(|key, _| KEYS.contains(&key.as_str()));
    if let Some(whole) = fields.get("level").and_then(Value::as_str) {
        fields["level"] = text::normalise(whole).trim_matches('\n').lines().collect();
    }
    let Case { level, mode, seconds, actions } = typed::from_tree(&tree, Vec::new)?;
    let level = Level::of_rows(&level).map_err(|error| error.in_param("level"))?;
    Ok(Simulation::of(&World::new(level, mode, seconds.unwrap_or(World::SECONDS))?, &actions))
}

fn in_words(number: u64, Simulation { end, .. }: &Simulation) -> String {
    let status = match end.status {
        Status::Running => "still running",
        Status::Won => "won",
        Status::Lost => "lost",
        Status::TimedOut => "out of time",
    };
    format!(
        "line {number}: {status} after {}, at x {} and y {}",
        counted(end.frames.into(), "frame"),
        end.x,
        end.y
    )
}
