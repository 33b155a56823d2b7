//! `plyground ladder` and `plyground duel`

use serde_json::Value;

use super::bots::{BotArgs, OnErrorArg};
use super::progress::SweepProgress;
use super::sweep::{FolderArgs, PlotsArg};
use super::{Context, output};
use crate::input::flags::split_list;
use crate::lab::{Change, Conditions, DuelRequest, LadderRequest};
use crate::plot::Paper;
use crate::sweep::{DuelTerms, Sweep};
use crate::training::{assignments_of, last_checkpoints};
use crate::{Error, Result};

/// The arguments that the two share.
#[derive(Debug, clap::Args)]
pub(super) struct LabArgs {
    /// The game; `list` names them
    game: String,

    /// Set a parameter of the game or of every player, whose keys are agent, d, k, budget and options.NAME
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    #[command(flatten)]
    folder: FolderArgs,

    #[command(flatten)]
    plots: PlotsArg,

    #[command(flatten)]
    paper: Paper,

    #[command(flatten)]
    pub bots: BotArgs,

    #[command(flatten)]
    on_error: OnErrorArg,
}

impl LabArgs {
    fn conditions<'c>(&self, context: &'c Context, trials: Option<u32>) -> Result<Conditions<'c>> {
        let others = [
            context.given_seed.map(|seed| format!("seed={seed}")),
            trials.map(|trials| format!("trials={trials}")),
            self.on_error.assignment(),
        ];
        let changes = self.set.iter().chain(others.iter().flatten()).map(|text| Change::parse("--set", text));
        Conditions::new(&context.registry, &self.game, changes.collect::<Result<_>>()?)
    }

    /// `sweep` gives the one to run in a folder.
    fn run(
        mut self,
        context: &Context,
        name: &str,
        sweep: impl Fn(&std::path::Path) -> Result<Sweep<'static>>,
    ) -> Result<()> {
        let (progress, out) = (SweepProgress::new(), self.folder.settle(context, name, &sweep));
        self.folder.run(context, sweep(&out)?.watcher(&progress), self.plots.choice(), self.paper)
    }
}

/// Measure what search buys: strength against depth, budget or any other number, and against compute
///
/// With several seats, rungs play their neighbours and get Elo ratings. With one, or with an opponent
/// such as --set b=random, the strength is the game's objective. Values with commas in --set make a series each.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground ladder connect-four\n  plyground ladder 2048 --over d=1,2,3\n  plyground ladder othello --over budget=100,400,1600,6400 --set agent=lookahead,mcts --set d=60"
)]
pub(super) struct LadderArgs {
    /// The key to climb, and its value on each rung [default: rungs that take about a minute]
    #[arg(long, value_name = "KEY=VALUE,…")]
    over: Option<String>,

    /// The trials of each pairing from each seat, or of each rung [default: what suits the game]
    #[arg(long, value_name = "N")]
    trials: Option<u32>,

    /// Make a series of each of the last four checkpoints of this training folder, to trade training against search
    #[arg(long, value_name = "DIR")]
    checkpoints: Option<std::path::PathBuf>,

    #[command(flatten)]
    pub lab: LabArgs,
}

impl LadderArgs {
    pub fn run(mut self, context: &Context) -> Result<()> {
        if let Some(folder) = &self.checkpoints {
            let paths = Vec::from_iter(
                last_checkpoints(folder, 4).into_iter().map(|(_, path)| Value::from(path).to_string()),
            );
            if paths.len() < 2 {
                return Err(Error::reading(
                    folder,
                    "it must be the --out of `train`, with two checkpoints or more",
                )
                .at("--checkpoints"));
            }
            // First, so that the user's own take their place.
            self.lab.set.splice(..0, assignments_of(folder)?);
            self.lab.set.push(format!("options.evaluation={}", paths.join(",")));
        }
        let over = self.over.map(|text| Change::parse("--over", &text)).transpose()?;
        let request = LadderRequest::new(self.lab.conditions(context, self.trials)?, over)?;
        if request.is_timed() && self.lab.folder.is_sharded() {
            return Err(
                Error::input("each shard might pick other rungs, so give them with --over").at("--shard")
            );
        }
        request.notices.iter().for_each(output::note);
        self.lab.run(context, &request.name(), |out| request.sweep(out))
    }
}

/// Test whether one player is better than another, playing until the answer is clear
///
/// It is a sequential probability ratio test, so stopping early costs no trust. Two players meet from both
/// seats on each seed. Otherwise each plays the same seeds, and their objectives are compared.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("shard", |shard| shard.hide(true)),
    after_help = "Examples:\n  plyground duel connect-four --a agent=mcts,options.exploration=1 --b agent=mcts --elo 0,20\n  plyground duel platformer --a agent=steady --b agent=lookahead --set k=12 --margin 0.05"
)]
pub(super) struct DuelArgs {
    /// The player that may be better: its settings, or an agent's name
    #[arg(long, value_name = "KEY=VALUE,…", required = true)]
    a: Vec<String>,

    /// The player to hold it against
    #[arg(long, value_name = "KEY=VALUE,…", required = true)]
    b: Vec<String>,

    /// For two seats: the lead that is not better, and the one that is [default: 0,20]
    #[arg(long, value_name = "LOW,HIGH", value_parser = two_numbers, allow_hyphen_values = true)]
    elo: Option<[f64; 2]>,

    /// The gain in the objective that is better, where none is not [default: 0.05 of a rate]
    #[arg(long, value_name = "GAIN", conflicts_with = "elo", allow_negative_numbers = true)]
    margin: Option<f64>,

    /// The rate of a false `better`
    #[arg(long, value_name = "RATE", default_value_t = DuelTerms::default().alpha)]
    alpha: f64,

    /// The rate of a false `not better`
    #[arg(long, value_name = "RATE", default_value_t = DuelTerms::default().beta)]
    beta: f64,

    /// End as undecided after so many trials, of which a pair has two [default: 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    max_trials: Option<u32>,

    #[command(flatten)]
    pub lab: LabArgs,
}

impl DuelArgs {
    pub fn run(self, context: &Context) -> Result<()> {
        let side = |flag: &str, texts: &[String]| {
            let change = |text: &str| {
                if text.contains('=') {
                    Change::parse(flag, text)
                } else {
                    Change::parse(flag, &format!("agent={text}"))
                }
            };
            texts.iter().flat_map(|text| split_list(text)).map(change).collect::<Result<Vec<_>>>()
        };
        let request = DuelRequest {
            conditions: self.lab.conditions(context, None)?,
            sides: [side("--a", &self.a)?, side("--b", &self.b)?],
            terms: DuelTerms { elo: self.elo, margin: self.margin, alpha: self.alpha, beta: self.beta },
            max_trials: self.max_trials,
        };
        request.sweep()?.1.iter().for_each(output::note);
        self.lab.run(context, &request.name(), |_| Ok(request.sweep()?.0))
    }
}

fn two_numbers(text: &str) -> std::result::Result<[f64; 2], &'static str> {
    let ends = text
        .split_once(',')
        .and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]));
    ends.ok_or("expected two numbers, as in 0,20")
}
