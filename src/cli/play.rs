//! `plyground play`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::bots::{BotArgs, OnErrorArg};
use super::{Context, output, single_run};
use crate::episode::Deliberation;
use crate::input::flags::assignments;
use crate::wording::columns::Columns;
use crate::{Error, Inputs, Metric, Replay, Result, Trial};
use plyground_core::game::{POSITIONS, guarded};
use plyground_core::input::tree::label;
use plyground_core::wording::format::{number, printable};

/// A line of the trace shows this many of the plan's actions, and of the values.
const MAX_PLANNED: usize = 6;
const MAX_VALUES: usize = 9;

/// Play one trial of any game
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground play platformer --set level=showcase --record run.html\n  plyground play shuffleboard --set a=expert --set target=5 --trace"
)]
pub(super) struct Args {
    /// The game; `list` names them all
    game: String,

    /// Set a parameter; `list GAME` shows them
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// Play what this trial of a sweep would
    #[arg(long, value_name = "T", default_value_t = 0)]
    trial: u32,

    /// Show each decision, with the plan behind it and the exact value of each action
    #[arg(long)]
    trace: bool,

    /// Save a replay; a name that ends in .html, .png or .gif gets a page, a picture or an animation
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[command(flatten)]
    pub bots: BotArgs,

    #[command(flatten)]
    on_error: OnErrorArg,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let given = assignments(&self.set)?;
        let game = context.registry.get_with(&self.game, given.contains_key(POSITIONS))?;
        if self.trace && given.contains_key(POSITIONS) && game.environment().is_none() {
            return Err(Error::input("--trace follows a whole episode, so it takes no `positions`"));
        }
        let (description, mut inputs, mut trace) = (game.describe(), Inputs::default(), Vec::new());
        // Only these need the actions, of which a long tournament has too many to keep.
        let trial = Trial::new(context.seed(), self.trial).on_bot_error(self.on_error.choice());
        let mut trial = if context.json || self.record.is_some() { trial.recorded() } else { trial };
        let played = if self.trace {
            let setup = single_run::environment(&context.registry, &self.game)?.setup(&given, &mut inputs)?;
            let seats = setup.pilots(&trial).len();
            inputs.take_notices().into_iter().for_each(output::note);
            let mut show = |decision| {
                if context.json { trace.push(decision) } else { output::line(in_words(&decision, seats)) }
            };
            guarded(|| setup.trace(&mut trial, &mut show))
        } else {
            let playable = game.prepare(game.params_with(&given), &mut inputs)?;
            inputs.take_notices().into_iter().for_each(output::note);
            playable.play(&mut trial)
        };
        let metrics =
            single_run::record_failure(context, self.record.as_deref(), &**game, &mut trial, played)?;
        let actions = trial.recording.as_ref().map(|recording| &recording.actions);
        let mut json = json!({"game": self.game, "trial": self.trial, "world": trial.world, "metrics": metrics, "actions": actions});
        if self.trace {
            json["trace"] = json!(trace);
        }
        let mut table = Columns::new(["metric", "value", "meaning"]);
        for (name, value) in metrics.iter() {
            table.row([name.to_owned(), number(value), description.metric_of(name).axis_label()]);
        }
        let world = trial.world.as_ref().map(|name| format!("{} {}\n", description.world, printable(name)));
        // A forfeit's warning points to the journal, and here its cause is at hand.
        let notes = metrics
            .iter()
            .filter(|&(name, value)| value > 0.0 && name != Metric::forfeits().name)
            .filter_map(|(name, _)| description.metric_of(name).warning);
        for note in trial.note.clone().into_iter().chain(notes) {
            output::note(note);
        }
        single_run::record(context, self.record.as_deref(), || {
            Replay::of_trial(&description, trial, metrics)
        })?;
        context.show(&json, || {
            format!("{}{}{table}", if self.trace { "\n" } else { "" }, world.unwrap_or_default())
        });
        Ok(())
    }
}

/// Long fractions would bury the line.
fn short(action: &Value) -> String {
    match action {
        Value::Number(figure) => figure.as_f64().map_or_else(|| figure.to_string(), number),
        Value::Object(table) => {
            let fields: Vec<_> = table.iter().map(|(key, value)| format!("{key}={}", short(value))).collect();
            format!("({})", fields.join(" "))
        }
        other => label(other),
    }
}

fn in_words(Deliberation { step, seat, action, plan, values, .. }: &Deliberation, seats: usize) -> String {
    let who = if seats > 1 { format!(" {}", plyground_core::game::seat_key(*seat)) } else { String::new() };
    let mut line = format!("{step:>5}{who} takes {}", short(action));
    let listed = |items: Vec<String>, most: usize| {
        let more = if items.len() > most { ", …" } else { "" };
        format!("{}{more}", items[..items.len().min(most)].join(", "))
    };
    // Actions with fields are too long to list, so only their values are.
    let is_long = action.is_object();
    if plan.len() > 1 && !is_long {
        let run = |same: &[Value]| {
            short(&same[0]) + &if same.len() > 1 { format!(" ×{}", same.len()) } else { String::new() }
        };
        let whose = if plan[0] == *action { "plan" } else { "the best line is" };
        line += &format!("; {whose} {}", listed(plan.chunk_by(Value::eq).map(run).collect(), MAX_PLANNED));
    }
    if !values.is_empty() {
        let valued = |(action, value): &(Value, Option<f64>)| {
            let value = value.map_or_else(|| "over budget".to_owned(), number);
            if is_long { value } else { format!("{} → {value}", short(action)) }
        };
        line += &format!("; values {}", listed(values.iter().map(valued).collect(), MAX_VALUES));
    }
    printable(&line)
}
