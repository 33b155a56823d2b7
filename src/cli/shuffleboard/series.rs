//! `plyground shuffleboard match`

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::cli::bots::BotArgs;
use crate::cli::progress::SweepProgress;
use crate::cli::{Context, output, single_run};
use crate::games::shuffleboard::{Noise, Params, Run, Team};
use crate::input::flags::parse_value;
use crate::wording::columns::{Columns, wrapped};
use crate::{Error, Metrics, Result};
use plyground_core::input::tree::{self, label};
use plyground_core::wording::format::{counted, grouped, p_equals, percent};
use plyground_stats::{Contrast, Estimate, Verdict};

/// Play games between two computer players; the first hammer alternates
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground shuffleboard match lookahead knock --games 400\n  plyground shuffleboard match '{kind=\"lookahead\", d=3}' knock --table home --record game.json"
)]
pub(in crate::cli) struct Args {
    /// Team a's player: a name, or a table with its settings; `list shuffleboard` names them all
    a: String,

    /// Team b's player
    b: String,

    /// How many games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    games: u32,

    /// The error in shots, as a multiple of the usual
    #[arg(long, value_name = "X", default_value_t = Params::default().noise, allow_negative_numbers = true)]
    noise: f64,

    /// The most shots that a player simulates for a move
    #[arg(long, value_name = "N", default_value_t = Params::default().budget)]
    budget: u64,

    /// `tournament` or `home`
    #[arg(long, value_name = "T", default_value = "tournament")]
    table: String,

    /// Set any other parameter, such as friction=0.04
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// Save a replay of the first game
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[command(flatten)]
    pub bots: BotArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let players: [Value; 2] = [parse_value(&self.a)?, parse_value(&self.b)?];
        // JSON would turn NaN into no value at all.
        Noise::new(self.noise)?;
        let flags = json!({
            "a": players[0],
            "b": players[1],
            "noise": self.noise,
            "budget": self.budget,
            "table": self.table,
            "alternate": true,
        });
        let given = single_run::given(flags, &self.set)?;
        // The table's labels show what `--set` has changed of each player.
        let mut params = Value::Null;
        tree::set_all(&mut params, &given);
        let progress = SweepProgress::temporary("games");
        let results = single_run::repeat(context, "shuffleboard", given, self.games)?
            .watcher(&progress)
            .stop_at_failure()
            .run(&context.registry)?;

        // Repeats of a deterministic game are no evidence.
        let (games, distinct) = (u64::from(self.games), results.manifest.cells[0].distinct);
        let units = distinct.map_or(games, |distinct| games.min(distinct.into()));
        let (mut all, mut counted_once) = (Totals::default(), Totals::default());
        for line in results.trials().of(0) {
            let line = line?;
            if line.trial == 0 {
                single_run::record(context, self.record.as_deref(), || results.replay(0, 0))?;
            }
            let metrics = line.metrics.ok_or_else(|| Error::failure(line.error.unwrap_or_default()))?;
            all.add(&metrics);
            if u64::from(line.trial) < units {
                counted_once.add(&metrics);
            }
        }
        let (Totals { wins: all_wins, draws, points, budget_hits }, wins) = (all, counted_once.wins);
        let first = Run::read(results.replay(0, 0)?.recording())?.start().round().hammer();
        let (rate, comparison) =
            (Estimate::of_rate(wins[0], units), Contrast::of_wins(wins, units).bonferroni(1));
        let json = json!({
            "players": players,
            "games": games,
            "wins": all_wins,
            "draws": draws,
            "points": points,
            "win_rate": rate,
            "verdict": comparison.verdict,
            "p": comparison.p,
            "first_hammer": first,
            "budget_hits": budget_hits,
        });
        context.show(&json, || {
            let mut table = Columns::new(["team", "player", "wins", "points"]);
            for (team, side) in Team::BOTH.into_iter().zip(0..) {
                table.row([
                    team.to_string(),
                    label(&params[team.to_string()]),
                    grouped(all_wins[side]),
                    grouped(points[side]),
                ]);
            }
            let drawn = if draws > 0 { format!(" {} drawn.", counted(draws, "game")) } else { String::new() };
            let claim = match comparison.verdict {
                Verdict::Inconclusive => "There is no clear difference between a and b".to_owned(),
                verdict => format!("Player a is {verdict} than b"),
            };
            let needed = comparison.units_needed.filter(|_| units == games);
            let too_few = needed
                .map(|needed| format!(" The games are too few to show any difference; {needed} could."));
            let findings = format!(
                "Over {}, a's win rate with its 95% interval is {}.{drawn} {claim} ({}, {}).{}",
                counted(games, "game"),
                rate.show(percent),
                comparison.method.name(),
                p_equals(comparison.p),
                too_few.unwrap_or_default()
            );
            format!("{table}\n{}", wrapped(&findings))
        });
        if budget_hits > 0 {
            output::note(format!(
                "{} ran out of --budget and took the best shot found so far.",
                counted(budget_hits, "move")
            ));
        }
        Ok(())
    }
}

/// Over some games. Pairs are by team.
#[derive(Default)]
struct Totals {
    wins: [u64; 2],
    draws: u64,
    points: [u64; 2],
    budget_hits: u64,
}

impl Totals {
    fn add(&mut self, metrics: &Metrics) {
        let [win, draw, points, margin, budget_hits] =
            ["win", "draw", "points", "score", "budget_hits"].map(|name| metrics.get(name).unwrap_or(0.0));
        self.wins = [self.wins[0] + win as u64, self.wins[1] + (1.0 - win - draw) as u64];
        self.points = [self.points[0] + points as u64, self.points[1] + (points - margin) as u64];
        self.draws += draw as u64;
        self.budget_hits += budget_hits as u64;
    }
}
