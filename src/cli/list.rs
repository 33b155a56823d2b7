//! `plyground list`

use serde::Serialize;
use serde_json::{Value, json};

use super::Context;
use crate::Result;
use crate::input::syntax;
use crate::sweep::built_in_experiments;
use crate::wording::columns::{Columns, wrapped};
use plyground_core::game::{AnyGame, Role};
use plyground_core::input::tree::{self, label};
use plyground_stats::Goal;

const ADVICE: &str =
    "`list GAME` shows a game's parameters and metrics, and `sweep EXPERIMENT` runs an experiment.";

/// Show the games and built-in experiments, or one game's parameters and metrics
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  plyground list\n  plyground list platformer")]
pub(super) struct Args {
    /// A game's name
    game: Option<String>,
}

#[derive(Debug, Serialize)]
struct BuiltIn {
    name: &'static str,
    game: String,
    summary: &'static str,
}

#[derive(Debug, Serialize)]
pub(super) struct Param {
    pub key: String,
    pub default: Value,
    pub unit: String,
    pub meaning: String,
    /// Whether it sets the task.
    condition: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let experiments = experiments(context, self.game.as_deref());
        let mut experiments_table = Columns::new(["experiment", "game", "question"]);
        for found in &experiments {
            experiments_table.row([found.name, &found.game, found.summary]);
        }
        let experiments_text =
            if experiments.is_empty() { String::new() } else { experiments_table.to_string() };
        if let Some(name) = &self.game {
            let game = context.registry.get(name)?;
            let mut json = as_json(game);
            json["experiments"] = json!(experiments);
            context.show(&json, || as_text(game) + &experiments_text);
            return Ok(());
        }
        let games: Vec<Value> = context.registry.iter().map(as_json).collect();
        context.show(&json!({"games": games, "experiments": experiments}), || {
            let mut table = Columns::new(["game", "what it is"]);
            for game in context.registry.iter().map(|game| game.describe()) {
                table.row([game.name(), &game.summary]);
            }
            format!("{table}\n{experiments_text}\n{ADVICE}")
        });
        Ok(())
    }
}

/// Those of `game`, or of every known game. The first line of a file says what it is for.
fn experiments(context: &Context, game: Option<&str>) -> Vec<BuiltIn> {
    let described = built_in_experiments().filter_map(|(name, text)| {
        let game = syntax::parse(text).ok()?.root.get("game")?.as_str()?.to_owned();
        Some(BuiltIn { name, game, summary: text.lines().next()?.trim_start_matches(['#', ' ']) })
    });
    let mut found: Vec<_> = described
        .filter(|found| {
            context.registry.get(&found.game).is_ok() && game.is_none_or(|game| game == found.game)
        })
        .collect();
    found.sort_by_key(|found| (found.game.clone(), found.name));
    found
}

/// Every parameter that has a default, with what the game says of it.
pub(super) fn params(game: &AnyGame) -> Vec<Param> {
    let description = game.describe();
    let param = |(key, default): (String, Value)| {
        let explained = description.params.iter().find(|param| param.key == key);
        let (unit, meaning) =
            explained.map(|param| (param.unit.clone(), param.meaning.clone())).unwrap_or_default();
        let condition = description.conditions.iter().any(|whole| tree::is_within(&key, whole));
        Param { key, default, unit, meaning, condition }
    };
    tree::leaves(&game.defaults()).into_iter().map(param).collect()
}

fn metrics(game: &AnyGame) -> Vec<[String; 5]> {
    let row = |metric: &crate::Metric| {
        let role = match metric.role {
            Role::Objective => "objective",
            Role::Cost => "cost",
            _ => "",
        };
        let better = match Goal::of(metric) {
            _ if !metric.has_direction() => "",
            Goal::Minimise => "less",
            _ => "more",
        };
        [
            metric.name.clone(),
            if metric.is_rate() { "rate" } else { "mean" }.to_owned(),
            role.to_owned(),
            better.to_owned(),
            metric.axis_label(),
        ]
    };
    game.describe().metrics.iter().map(row).collect()
}

fn as_json(game: &AnyGame) -> Value {
    let description = game.describe();
    let metrics = metrics(game).into_iter().map(
        |[name, kind, role, better, meaning]| {
            json!({"name": name, "kind": kind, "role": role, "better": better, "meaning": meaning})
        },
    );
    json!({
        "name": description.name(),
        "summary": description.summary,
        "rules": description.rules,
        "params": params(game),
        "metrics": Value::from_iter(metrics),
    })
}

fn as_text(game: &AnyGame) -> String {
    let mut params_table = Columns::new(["parameter", "default", "unit", "role", "meaning"]);
    for param in params(game) {
        let role = if param.condition { "condition" } else { "" }.to_owned();
        params_table.row([param.key, label(&param.default), param.unit, role, param.meaning]);
    }
    let mut metrics_table = Columns::new(["metric", "kind", "role", "better", "meaning"]);
    for row in metrics(game) {
        metrics_table.row(row);
    }
    let description = game.describe();
    let title = wrapped(&format!("{}: {}", description.name(), description.summary));
    format!("{title}\n\n{params_table}\n{metrics_table}\n")
}
