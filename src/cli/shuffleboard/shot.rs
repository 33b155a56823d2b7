//! `plyground shuffleboard shot`

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::cli::{Context, cases};
use crate::games::shuffleboard::{Score, Shot, Size, State, Table, Team, Vector, Weight};
use crate::wording::columns::Columns;
use crate::{Error, Result};
use plyground_core::input::typed;
use plyground_core::wording::format::counted;
use plyground_core::wording::suggest::excerpt;

const KEYS: [&str; 11] = [
    "table",
    "friction",
    "restitution",
    "hangers",
    "weights",
    "shot",
    "shot.team",
    "shot.x",
    "shot.speed",
    "shot.aim",
    "shot.spin",
];

/// Simulate shots from JSON Lines, and answer a line for each
///
/// A line looks like {"table":"home","friction":0.06,"weights":[{"team":"b","x":0,"y":2.2}],"shot":{"team":"a","x":0,"speed":1.7,"aim":0,"spin":0.1}}.
/// In the answer the weight that was shot comes last.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  plyground shuffleboard shot shots.jsonl --json")]
pub(in crate::cli) struct Args {
    /// A file of any length, or `-` for standard input
    file: PathBuf,
}

#[derive(Deserialize)]
struct Case {
    table: Option<Size>,
    friction: Option<f64>,
    restitution: Option<f64>,
    #[serde(default)]
    hangers: bool,
    #[serde(default)]
    weights: Vec<Placed>,
    shot: Throw,
}

#[derive(Deserialize)]
struct Placed {
    team: Team,
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Throw {
    team: Team,
    #[serde(default)]
    x: f64,
    speed: f64,
    #[serde(default)]
    aim: f64,
    #[serde(default)]
    spin: f64,
}

#[derive(Serialize)]
struct Answer {
    weights: Vec<Rested>,
    score: Score,
}

#[derive(Serialize)]
struct Rested {
    team: Team,
    x: f64,
    y: f64,
    state: State,
    points: u32,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        cases::answer_each(context, &self.file, answer, in_words)
    }
}

fn answer(tree: Value) -> Result<Answer> {
    // An `Option` would take it for a key that was left out.
    if let Some((key, _)) = tree.as_object().into_iter().flatten().find(|(_, value)| value.is_null()) {
        return Err(Error::param(&excerpt(key), "null is no value; give one, or leave the key out"));
    }
    let Case { table: size, friction, restitution, hangers, weights, shot } =
        typed::from_tree(&tree, || KEYS.map(str::to_owned).into())?;
    let mut table = Table::default();
    (table.size, table.hangers) = (size.unwrap_or(table.size), hangers);
    table.friction = friction.unwrap_or(table.friction);
    table.restitution = restitution.unwrap_or(table.restitution);
    let weights: Vec<Weight> =
        weights.iter().map(|placed| Weight::resting(placed.team, Vector::new(placed.x, placed.y))).collect();
    let flight = table.shoot(
        &weights,
        shot.team,
        Shot { x: shot.x, speed: shot.speed, aim: shot.aim, spin: shot.spin },
    )?;
    // To the micrometre. Adding zero turns −0 into 0.
    let rounded = |metres: f64| (metres * 1e6).round() / 1e6 + 0.0;
    let rested = |(weight, points): (&Weight, u32)| Rested {
        team: weight.team,
        x: rounded(weight.position.x),
        y: rounded(weight.position.y),
        state: weight.state,
        points,
    };
    Ok(Answer {
        weights: flight.end().iter().zip(table.points(flight.end())).map(rested).collect(),
        score: table.score(flight.end()),
    })
}

fn in_words(number: u64, Answer { weights, score }: &Answer) -> String {
    let mut table = Columns::new(["team", "x", "y", "state", "points"]);
    for Rested { team, x, y, state, points } in weights {
        let state = match state {
            State::InPlay => "in play",
            State::Foul => "foul",
            State::Off => "off",
        };
        table.row([
            team.to_string(),
            format!("{x:.4}"),
            format!("{y:.4}"),
            state.to_owned(),
            points.to_string(),
        ]);
    }
    let result = score.team.map_or_else(
        || "nobody scores".to_owned(),
        |team| format!("{team} has {}", counted(score.points.into(), "point")),
    );
    format!("line {number}: {result}\n{table}")
}
