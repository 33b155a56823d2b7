//! `plyground platformer`

mod trace;

use std::path::PathBuf;

use serde_json::json;

use super::context::{self, Context};
use super::output;
use crate::columns::Columns;
use crate::error::Result;
use crate::format::{counted, grouped, number, percent};
use crate::game::Trial;
use crate::games::platformer::{Action, Generator, Params, PlatformerGame};
use crate::model::Effort;
use crate::search::Kind;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Play(Play),
    Generate(Generate),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Play(args) => args.run(context),
            Self::Generate(args) => args.run(context),
        }
    }
}

/// Let an agent play one level
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground platformer play showcase\n  plyground platformer play generated --seed 7 --agent lookahead -d 12 -k 4 --trace"
)]
pub(super) struct Play {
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

impl Play {
    fn run(self, context: &Context) -> Result<()> {
        let game = context.registry.typed::<PlatformerGame>();
        let flags = json!({"level": self.level, "agent": self.agent, "d": self.d, "k": self.k, "budget": self.budget, "max_frames": self.max_frames});
        let setup = context::prepare(&game, flags, &self.set)?;
        let mut trial = Trial::new(context.seed(), self.trial);
        let world = setup.world(&mut trial)?;
        let (mut episode, mut agent) = (setup.episode(&world), setup.agent(&trial));
        let trace =
            self.trace.then(|| trace::play(&mut episode, agent.as_mut(), setup.settings(), !context.json));
        let outcome = episode.finish(agent.as_mut());
        let (state, counters, effort) = (episode.state(), episode.state().counters(), agent.effort());
        context::record(self.record.as_deref(), &game, || {
            let mut trial = Trial::new(context.seed(), self.trial).recorded();
            trial.record(|| episode.recording(setup.pilot())).map(|()| (trial, episode.metrics(effort)))
        })?;

        let mut json = json!({
            "outcome": outcome,
            "frames": state.frame(),
            "position": state.position(),
            "progress": state.progress(),
            "jumps": counters.jumps,
            "fireballs": counters.fireballs,
            "torched": counters.torched,
            "stomped": counters.stomped,
            "score": crate::input::document::number(state.score()),
            "updates": effort.updates,
            "leaves": effort.leaves,
            "budget_hits": effort.budget_hits,
            "actions": Action::spell(episode.actions()),
        });
        let finding = (setup.pilot().name() == Kind::AStar.name()).then_some(match effort {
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
        context.show(&json, || {
            let mut table = Columns::new(["outcome".to_owned(), outcome.to_string()]);
            finding.into_iter().for_each(|finding| table.row(["search", finding]));
            table.row(["level", trial.world.as_deref().unwrap_or(&self.level)]);
            table.row([
                "position".to_owned(),
                format!("{} px, {} of the way", number(state.position() as f64), percent(state.progress())),
            ]);
            table.row(["score".to_owned(), number(state.score())]);
            let counts = [
                ("frames", state.frame()),
                ("jumps", counters.jumps),
                ("fireballs", counters.fireballs),
                ("torched", counters.torched),
                ("stomped", counters.stomped),
            ];
            let work = [("updates", effort.updates), ("leaves", effort.leaves)];
            counts
                .map(|(name, count)| (name, count.into()))
                .into_iter()
                .chain(work)
                .for_each(|(name, count)| table.row([name, &grouped(count)]));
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

/// Print a generated level, which can always be won under the default physics
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  plyground platformer generate --seed 7 --difficulty 8 > level.txt")]
pub(super) struct Generate {
    /// From 0 to 10
    #[arg(long, value_name = "X", default_value_t = Params::default().difficulty, allow_negative_numbers = true)]
    difficulty: f64,

    /// In columns
    #[arg(long, value_name = "N", default_value_t = Params::default().length)]
    length: u32,

    /// Print the level of this trial of a sweep
    #[arg(long, value_name = "T", default_value_t = 0)]
    trial: u32,
}

impl Generate {
    fn run(self, context: &Context) -> Result<()> {
        let level = Generator::new(self.difficulty, self.length)?
            .level(Trial::new(context.seed(), self.trial).seed())
            .to_string();
        context.show(&json!({"level": level.lines().collect::<Vec<_>>()}), || &level);
        Ok(())
    }
}
