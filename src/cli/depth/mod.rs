//! `plyground depth`: what deeper search costs on this machine.

mod measure;
mod present;

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::bots::BotArgs;
use super::{Context, output, progress, single_run};
use crate::episode::{AgentParams, AnyEpisode, AnySetup};
use crate::plot::Picture;
use crate::search::{Horizon, Kind};
use crate::storage::files;
use crate::sweep::Machine;
use crate::{Error, Inputs, Result, Trial, Variety};
use measure::{Bench, Measurement};
use plyground_core::limits;

/// A frame at 30 a second.
const FRAME_SECONDS: f64 = 1.0 / 30.0;

/// The plain search takes seconds for each decision beyond this many updates, so it is not timed.
const MAX_TIMED_UPDATES_LOG10: f64 = 7.3;

const USUAL_GAME: &str = "platformer";

const MAX_ROWS: f64 = 1e4;

/// Benchmark search depth: updates, time and thread speed-up over d and k
///
/// Every agent decides in the same states, taken from real play. The speed-up of `reference` and `parallel` is
/// that of one decision; for the serial agents it is that of making many at once, as a sweep does.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground depth\n  plyground depth --agent lookahead -d 30,60,120 -k 4,6 --level showcase\n  plyground depth --agent lookahead,parallel -d 300\n  plyground depth --game shuffleboard -d 1,2,3"
)]
pub(super) struct Args {
    /// The global flag `--game` sets it
    #[arg(skip = USUAL_GAME)]
    pub game: String,

    /// The agents to time [default: reference, lookahead, and with one side steady]
    #[arg(long, value_name = "A,…", value_delimiter = ',')]
    agent: Vec<String>,

    /// The depths, in steps [default: the game's; 6,12,24,35,48,60,90,120 in the platformer]
    #[arg(short, long = "depth", value_name = "LIST", value_delimiter = ',')]
    d: Vec<u32>,

    /// The branching intervals [default: the game's; 6 in the platformer]
    #[arg(short, long = "branch-every", value_name = "LIST", value_delimiter = ',')]
    k: Vec<u32>,

    /// Short for --set level=L
    #[arg(long, value_name = "L")]
    level: Option<String>,

    /// Set a parameter of the play that the states come from
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// How many states to decide in; a slow setting stops early
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    states: u32,

    /// The folder for depth.json and the plots [default: results/depth-benchmark, or with --game results/depth-GAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    pub bots: BotArgs,
}

/// One agent at one d and k.
#[derive(Debug, Serialize)]
struct BenchRow {
    agent: String,
    d: u32,
    k: u32,
    #[serde(flatten)]
    measured: Option<Measurement>,
    /// How many times as fast as `reference`, both on one thread and in the same states.
    times_reference: Option<f64>,
    /// Why it was not timed.
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<String>,
}

/// A row, with its agent's setup unless it is skipped.
type PlannedRow = (BenchRow, Option<Box<dyn AnySetup>>);

impl Args {
    pub fn run(mut self, context: &Context) -> Result<()> {
        let stock = crate::games::registry();
        let registry = if context.registry.get(&self.game).is_err() && stock.get(&self.game).is_ok() {
            &stock
        } else {
            &context.registry
        };
        let (game, mut inputs) = (single_run::environment(registry, &self.game)?, Inputs::default());
        let given = single_run::given(json!({"level": self.level}), &self.set)?;
        let players = game.setup(&given, &mut inputs)?;
        inputs.take_notices().into_iter().for_each(output::note);
        let (description, trial) = (game.described(), Trial::new(context.seed(), 0));
        let pilots = players.pilots(&trial);
        let usual = pilots[0].params().unwrap_or_default();
        if self.agent.is_empty() {
            // Against an opponent `steady` is `lookahead`.
            let kinds = [Kind::Reference, Kind::Lookahead, Kind::Steady];
            self.agent = kinds[..if pilots.len() == 1 { 3 } else { 2 }].iter().map(Kind::to_string).collect();
        }
        for (list, default) in [(&mut self.d, description.depths.clone()), (&mut self.k, vec![usual.k])] {
            if list.is_empty() {
                *list = default;
            }
            list.sort_unstable();
            list.dedup();
        }
        let name = if self.game == USUAL_GAME { "benchmark" } else { &self.game };
        let out = self.out.clone().unwrap_or_else(|| format!("results/depth-{name}").into());
        let file = out.join("depth.json");
        files::check_writable(&file)?;
        let start = players.start(&mut Trial::new(context.seed(), 0))?;
        let mut rows = self.rows(players.as_ref(), start.as_ref(), &usual)?;
        // One fixed world has one run. Others give a run for each of several.
        let runs = if players.trial_variety() == Variety::Fixed(1) { 1 } else { 8 };
        let bench = Bench::new(players.as_ref(), trial, runs, self.states as usize)?;

        let bar = progress::bar(rows.len() as u64, "settings");
        for (row, setup) in &mut rows {
            bar.set_message(format!("{} d={} k={}", row.agent, row.d, row.k));
            let fans_out = row.agent.parse::<Kind>().is_ok_and(|kind| kind.fans_out(pilots.len()));
            row.measured = setup.as_deref().map(|setup| bench.measure(setup, fans_out)).transpose()?;
            bar.inc(1);
        }
        drop(bar);
        let rows = compared(rows.into_iter().map(|(row, _)| row).collect());

        let (threads, deepest) = (rayon::current_num_threads(), present::deepest(&rows));
        let params = game.game().params_with(&given);
        let json = json!({
            "format": 1,
            "game": self.game,
            "level": params.get("level"),
            "params": given,
            "seed": context.seed(),
            "threads": threads,
            "machine": Machine::this(),
            "rows": rows,
            "deepest": deepest,
        });
        output::noting_replacement(&file, |path| files::write_json(path, &json))?;
        let settings =
            (!given.is_empty()).then(|| format!(" · {}", plyground_core::input::tree::settings(&given)));
        let caption = format!("{}{}", self.game, settings.unwrap_or_default());
        let d_label = description.axis_label(if pilots.len() == 1 { "d" } else { "a.d" });
        Picture::save_all(&out, &present::plots(&rows, &caption, d_label.trim_start_matches("a."), threads))?;
        context.show(&json, || {
            format!("{}\nJSON and plots: {}", present::table(&rows, &deepest, threads), out.display())
        });
        Ok(())
    }

    /// All are checked before any is timed.
    fn rows(
        &self,
        players: &dyn AnySetup,
        start: &dyn AnyEpisode,
        usual: &AgentParams,
    ) -> Result<Vec<PlannedRow>> {
        let agents: indexmap::IndexSet<&str> = self.agent.iter().map(|agent| agent.trim()).collect();
        limits::at_most(
            MAX_ROWS,
            "there are",
            (agents.len() * self.d.len() * self.k.len()) as f64,
            "settings to time",
        )?;
        let mut rows = Vec::new();
        // The agents of one d and k are timed back to back, so that changes in machine load affect them
        // alike.
        for (&k, &d) in self.k.iter().flat_map(|k| self.d.iter().map(move |d| (k, d))) {
            let log10 = start.plain_updates_log10(Horizon::new(d, k)?);
            let log10 =
                log10.ok_or_else(|| Error::input(format!("the game `{}` cannot be searched", self.game)))?;
            for &agent in &agents {
                let is_too_large = agent == Kind::Reference.name() && log10 > MAX_TIMED_UPDATES_LOG10;
                let skipped = is_too_large.then(|| {
                    format!(
                        "about {} updates a decision",
                        plyground_core::wording::format::power_of_ten(log10)
                    )
                });
                // A generic search gets the budget that suits it, and a game's own agent the game's.
                let budget = agent.parse::<Kind>().map_or(usual.budget, |_| None);
                let player = AgentParams {
                    kind: agent.to_owned(),
                    d: Some(d),
                    k,
                    budget,
                    options: usual.options.clone(),
                };
                let setup = (!is_too_large).then(|| players.led_by(&player)).transpose()?;
                rows.push((
                    BenchRow {
                        agent: agent.to_owned(),
                        d,
                        k,
                        measured: None,
                        times_reference: None,
                        skipped,
                    },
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
fn compared(mut rows: Vec<BenchRow>) -> Vec<BenchRow> {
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
