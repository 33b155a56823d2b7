//! `plyground depth`: what deeper search costs on this machine.

mod measure;
mod present;

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::{Context, output, progress, single_run};
use crate::error::{Error, Result};
use crate::game::{Game, Trial, Variety};
use crate::games::platformer::{Action, Platformer, PlatformerGame, Setup};
use crate::limits;
use crate::search::{Horizon, Kind};
use crate::storage::files;
use crate::sweep::Machine;
use measure::{Bench, Measured};

/// A frame at 30 a second.
const FRAME_SECONDS: f64 = 1.0 / 30.0;

/// The plain search takes seconds for each decision beyond this many updates, so it is not timed.
const MAX_TIMED_UPDATES_LOG10: f64 = 7.3;

const MAX_ROWS: f64 = 1e4;

/// Benchmark search depth: updates, time and thread speed-up over d and k
///
/// Every agent decides in the same states, taken from real play. The speed-up of `reference` is
/// that of one decision; for the serial agents it is that of running several at once, as a sweep does.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground depth\n  plyground depth --agent lookahead -d 30,60,120 -k 4,6 --level showcase"
)]
pub(super) struct Args {
    /// The agents to time
    #[arg(long, value_name = "A,…", value_delimiter = ',', default_value = "reference,lookahead,steady")]
    agent: Vec<String>,

    /// The depths, in frames
    #[arg(
        short,
        long = "depth",
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "6,12,24,35,48,60,90,120"
    )]
    d: Vec<u32>,

    /// The branching intervals, in frames
    #[arg(short, long = "branch-every", value_name = "LIST", value_delimiter = ',', default_value = "6")]
    k: Vec<u32>,

    /// Where the states come from: `generated`, `showcase`, a file or a folder
    #[arg(long, value_name = "L", default_value = "generated")]
    level: String,

    /// How many states to decide in; a slow setting stops early
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    states: u32,

    /// The folder for depth.json and the plots
    #[arg(long, value_name = "DIR", default_value = "results/depth-benchmark")]
    out: PathBuf,
}

/// One agent at one d and k.
#[derive(Debug, Serialize)]
struct Row {
    agent: String,
    d: u32,
    k: u32,
    #[serde(flatten)]
    measured: Option<Measured>,
    /// How many times as fast as `reference`, both on one thread and in the same states.
    times_reference: Option<f64>,
    /// Why it was not timed.
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<String>,
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<()> {
        let game = context.registry.typed::<PlatformerGame>();
        let player = single_run::prepare(&game, json!({"level": self.level}), &[])?;
        let mut rows = self.rows(&game)?;
        // A level file has one run. Other sources give a run for each of several levels.
        let runs = if matches!(game.variety(&player), Variety::Fixed(1)) { 1 } else { 8 };
        let mut trials: Vec<_> = (0..runs).map(|number| Trial::new(context.seed(), number)).collect();
        let worlds = trials.iter_mut().map(|trial| player.world(trial)).collect::<Result<Vec<_>>>()?;
        let bench = Bench::new(&player, &worlds, &trials[0], self.states as usize)?;

        let bar = progress::bar(rows.len() as u64, "settings");
        for (row, setup) in &mut rows {
            bar.set_message(format!("{} d={} k={}", row.agent, row.d, row.k));
            row.measured =
                setup.as_ref().map(|setup| bench.measure(setup, row.agent == Kind::Reference.name()));
            bar.inc(1);
        }
        drop(bar);
        let rows = compared(rows.into_iter().map(|(row, _)| row).collect());

        let (threads, deepest) = (rayon::current_num_threads(), present::deepest(&rows));
        let json = json!({
            "format": 1,
            "level": self.level,
            "seed": context.seed(),
            "threads": threads,
            "machine": Machine::this(),
            "rows": rows,
            "deepest": deepest,
        });
        let file = self.out.join("depth.json");
        output::warn_if_replacing(&file);
        files::write_json(&file, &json)?;
        present::plots(&rows, &self.level, threads)
            .iter()
            .try_for_each(|(name, picture)| picture.save_both(&self.out, name))?;
        context.show(&json, || {
            format!("{}\nJSON and plots: {}", present::table(&rows, &deepest, threads), self.out.display())
        });
        Ok(())
    }

    /// Each row with what makes its agent. All are checked before any is timed.
    fn rows(&mut self, game: &PlatformerGame) -> Result<Vec<(Row, Option<Setup>)>> {
        for list in [&mut self.d, &mut self.k] {
            list.sort_unstable();
            list.dedup();
        }
        let agents: indexmap::IndexSet<&str> = self.agent.iter().map(|agent| agent.trim()).collect();
        limits::at_most(
            MAX_ROWS,
            "there are",
            (agents.len() * self.d.len() * self.k.len()) as f64,
            "settings to time",
        )?;
        let mut rows = Vec::new();
        // The agents of one d and k are timed back to back, so that the machine's moods hit them alike.
        for (&k, &d) in self.k.iter().flat_map(|k| self.d.iter().map(move |d| (k, d))) {
            let log10 = Horizon::new(d, k)?.plain_updates_log10::<Platformer>(Action::ALL.len());
            for &agent in &agents {
                let is_too_large = agent == Kind::Reference.name() && log10 > MAX_TIMED_UPDATES_LOG10;
                let skipped = is_too_large.then(|| {
                    format!("about {} updates a decision", crate::wording::format::power_of_ten(log10))
                });
                let setup = (!is_too_large)
                    .then(|| single_run::prepare(game, json!({"agent": agent, "d": d, "k": k}), &[]))
                    .transpose()?;
                rows.push((
                    Row { agent: agent.to_owned(), d, k, measured: None, times_reference: None, skipped },
                    setup,
                ));
            }
        }
        if let Some((row, _)) = rows.first().filter(|_| rows.iter().all(|(_, setup)| setup.is_none())) {
            let size = row.skipped.as_deref().unwrap_or_default();
            return Err(Error::input(format!(
                "`reference` at d={}, k={} makes {size}, too many to time; lower d or raise k",
                row.d, row.k
            )));
        }
        rows.sort_by_key(|(row, _)| (row.k, row.d));
        Ok(rows)
    }
}

/// Sets each row's speed against `reference`.
fn compared(mut rows: Vec<Row>) -> Vec<Row> {
    for setting in rows.chunk_by_mut(|one, next| (one.d, one.k) == (next.d, next.k)) {
        let Some(reference) = setting.iter().position(|row| row.agent == Kind::Reference.name()) else {
            continue;
        };
        for index in (0..setting.len()).filter(|&index| index != reference) {
            let both = setting[index].measured.as_ref().zip(setting[reference].measured.as_ref());
            setting[index].times_reference = both.map(|(own, reference)| own.times_as_fast_as(reference));
        }
    }
    rows
}
