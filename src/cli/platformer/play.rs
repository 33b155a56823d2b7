//! `plyground platformer play`

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use crate::cli::bots::BotArgs;
use crate::cli::{Context, output, single_run};
use crate::episode::Deliberation;
use crate::games::platformer::{Action, Outcome, Params, Platformer, PlatformerGame, Prospect};
use crate::search::Kind;
use crate::wording::columns::Columns;
use crate::{Replay, Result, Trial};
use plyground_core::Game;
use plyground_core::input::tree;
use plyground_core::wording::format::{counted, grouped, number, percent};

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

    #[command(flatten)]
    pub bots: BotArgs,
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
        let (mut trial, mut trace) = (Trial::new(context.seed(), self.trial).recorded(), Vec::new());
        let world = setup.trial_world(&mut trial)?;
        let is_printed = self.trace && !context.json;
        if is_printed {
            output::line(row(
                ["frame", "position", "run", "jump", "shoot", "takes", "plan"].map(str::to_owned)
            ));
        }
        let mut watch = |state: &Platformer, decision| {
            let frame = TraceFrame::of(state, decision);
            if is_printed { output::line(frame.in_words()) } else { trace.push(frame) }
        };
        let played = setup.play_in(&world, &mut trial, self.trace.then_some(&mut watch));
        let metrics = single_run::record_failure(context, self.record.as_deref(), &game, &mut trial, played)?;
        let figure = |name: &str| metrics.get(name).unwrap_or(0.0);
        let outcome = Outcome::of(&metrics);
        let level = trial.world.clone().unwrap_or(self.level);
        let replay = Replay::of_trial(&game.describe(), trial, metrics.clone())?;

        let mut json = json!({"outcome": outcome, "progress": figure("progress"), "actions": replay.recording().actions});
        let mut table = Columns::new(["outcome".to_owned(), outcome.to_string()]);
        if self.agent == Kind::AStar.name() {
            let findings = [("budget_hits", "budget spent"), ("no_path", "no path")];
            let finding =
                findings.into_iter().find(|(name, _)| figure(name) > 0.0).map_or("path", |(_, words)| words);
            json["search"] = finding.into();
            table.row(["search", finding]);
        }
        table.row(["level", &level]);
        table.row([
            "position",
            &format!("{} px, {} of the way", number(figure("position")), percent(figure("progress"))),
        ]);
        table.row(["score", &number(figure("score"))]);
        for name in COUNTS {
            table.row([name, &grouped(figure(name) as u64)]);
        }
        for name in ["position", "score", "budget_hits"].into_iter().chain(COUNTS) {
            json[name] = tree::number(figure(name));
        }
        if self.trace {
            json["trace"] = json!(trace);
        }
        single_run::record(context, self.record.as_deref(), || Ok(replay))?;
        context.show(&json, || format!("{}{table}", if is_printed { "\n" } else { "" }));
        if figure("budget_hits") > 0.0 {
            let decisions = counted(figure("budget_hits") as u64, "decision");
            output::note(format!("{decisions} ran out of --budget and took the best line found so far."));
        }
        Ok(())
    }
}

const COUNTS: [&str; 7] = ["frames", "jumps", "fireballs", "torched", "stomped", "updates", "leaves"];

/// One decision of a trace.
#[derive(Debug, Serialize)]
struct TraceFrame {
    frame: u32,
    position: i64,
    /// Of running, jumping and shooting; null where the budget was too small to find it.
    values: Vec<Option<Prospect>>,
    action: char,
    plan: String,
}

impl TraceFrame {
    fn of(state: &Platformer, Deliberation { action, plan, values, .. }: Deliberation<Action>) -> Self {
        let values = values.into_iter().map(|(_, value)| value.map(Prospect::of)).collect();
        Self {
            frame: state.frame(),
            position: state.position(),
            values,
            action: action.letter(),
            plan: Action::spell(&plan),
        }
    }

    fn in_words(self) -> String {
        let [run, jump, shoot] = [0, 1, 2].map(|index| match self.values[index] {
            Some(Prospect::WinsAt(frame)) => format!("wins at {frame}"),
            Some(Prospect::DiesAt(frame)) => format!("dies at {frame}"),
            Some(Prospect::Score(score)) => score.to_string(),
            None => "over budget".to_owned(),
        });
        row([
            self.frame.to_string(),
            self.position.to_string(),
            run,
            jump,
            shoot,
            self.action.into(),
            self.plan,
        ])
    }
}

fn row([frame, position, run, jump, shoot, action, plan]: [String; 7]) -> String {
    format!("{frame:>5}  {position:>8}  {run:>12}  {jump:>12}  {shoot:>12}  {action:<5}  {plan}")
}
