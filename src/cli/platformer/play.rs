//! `plyground platformer play`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::trace;
use crate::cli::{Context, output, single_run};
use crate::error::Result;
use crate::game::{Game, Replay, Trial};
use crate::games::platformer::{Action, Episode, Outcome, Params, Platformer, PlatformerGame};
use crate::input::tree;
use crate::model::Effort;
use crate::search::Kind;
use crate::wording::columns::Columns;
use crate::wording::format::{counted, grouped, number, percent};

/// Let an agent play one level
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground platformer play showcase\n  plyground platformer play generated --seed 7 --agent lookahead -d 12 -k 4 --trace"
)]
pub(in crate::cli) struct Args {
    /// `generated`, `showcase`, a file or a folder
    level: String,

    /// Who plays; `list platformer` names them all
    #[arg(long, value_name = "A", default_value_t = Params::default().agent)]
    agent: String,

    /// How many frames the agent looks ahead
    #[arg(short, long = "depth", value_name = "D", default_value_t = Params::default().d)]
    d: u32,

    /// The frames from one branching to the next
    #[arg(short, long = "branch-every", value_name = "K", default_value_t = Params::default().k)]
    k: u32,

    /// The most updates for one decision [default: 1,000 for mcts, and else 10,000,000]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,

    /// Call a time-out after this many frames
    #[arg(long, value_name = "N")]
    max_frames: Option<u32>,

    /// Play what this trial of a sweep would: its generated level, or that file of a folder
    #[arg(long, value_name = "T", default_value_t = 0)]
    trial: u32,

    /// Set any other parameter, such as physics.gravity=1.2
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// Show each frame's three exact values and the best plan
    #[arg(long)]
    trace: bool,

    /// Save a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let game = context.registry.typed::<PlatformerGame>();
        let flags = json!({
            "level": self.level,
            "agent": self.agent,
            "d": self.d,
            "k": self.k,
            "budget": self.budget,
            "max_frames": self.max_frames,
        });
        let setup = single_run::prepare(&game, flags, &self.set)?;
        let mut trial = Trial::new(context.seed(), self.trial);
        let world = setup.world(&mut trial)?;
        let (mut episode, mut agent) = (setup.episode(&world), setup.agent(&trial));
        let trace =
            self.trace.then(|| trace::play(&mut episode, agent.as_mut(), setup.settings(), !context.json));
        let outcome = episode.finish(agent.as_mut());
        let effort = agent.effort();
        single_run::record(context, self.record.as_deref(), || {
            Ok(Replay::new(
                &game.describe(),
                episode.recording(&setup.pilot(&trial))?,
                episode.metrics(effort),
            ))
        })?;

        let mut json = as_json(&episode, outcome, effort);
        let finding = (self.agent == Kind::AStar.name()).then_some(match effort {
            Effort { budget_hits: 1.., .. } => "budget spent",
            Effort { no_paths: 1.., .. } => "no path",
            _ => "path",
        });
        if let Some(finding) = finding {
            json["search"] = finding.into();
        }
        if let Some(trace) = trace {
            json["trace"] = json!(trace);
        }
        let level = trial.world.as_deref().unwrap_or(&self.level);
        context.show(&json, || {
            let mut table = Columns::new(["outcome".to_owned(), outcome.to_string()]);
            if let Some(finding) = finding {
                table.row(["search", finding]);
            }
            table.row(["level", level]);
            add_figures(&mut table, episode.state(), effort);
            table
        });
        if effort.budget_hits > 0 {
            output::note(format!(
                "{} ran out of --budget and took the best line found so far.",
                counted(effort.budget_hits, "decision")
            ));
        }
        Ok(())
    }
}

fn as_json(episode: &Episode, outcome: Outcome, effort: Effort) -> Value {
    let (state, counters) = (episode.state(), episode.state().counters());
    json!({
        "outcome": outcome,
        "frames": state.frame(),
        "position": state.position(),
        "progress": state.progress(),
        "jumps": counters.jumps,
        "fireballs": counters.fireballs,
        "torched": counters.torched,
        "stomped": counters.stomped,
        "score": tree::number(state.score()),
        "updates": effort.updates,
        "leaves": effort.leaves,
        "budget_hits": effort.budget_hits,
        "actions": Action::spell(episode.actions()),
    })
}

fn add_figures(table: &mut Columns, state: &Platformer, effort: Effort) {
    let position =
        format!("{} px, {} of the way", number(state.position() as f64), percent(state.progress()));
    table.row(["position", &position]);
    table.row(["score", &number(state.score())]);
    let counters = state.counters();
    for (name, count) in [
        ("frames", state.frame().into()),
        ("jumps", counters.jumps.into()),
        ("fireballs", counters.fireballs.into()),
        ("torched", counters.torched.into()),
        ("stomped", counters.stomped.into()),
        ("updates", effort.updates),
        ("leaves", effort.leaves),
    ] {
        table.row([name, &grouped(count)]);
    }
}
