//! `plyground shuffleboard match`

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::cli::bots::BotArgs;
use crate::cli::{Context, output, progress, single_run};
use crate::error::Result;
use crate::games::shuffleboard::{Noise, Params, Setup, ShuffleboardGame, Team};
use crate::input::flags::parse_value;
use crate::input::tree::{self, label};
use crate::interface::{Game, Replay, Trial, Variety};
use crate::model::{Metrics, Seed};
use crate::stats::{Contrast, Estimate, Verdict};
use crate::wording::columns::{Columns, wrapped};
use crate::wording::format::{counted, grouped, p_equals, percent};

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
        let game = context.registry.typed::<ShuffleboardGame>();
        let players: [Value; 2] = [parse_value(&self.a)?, parse_value(&self.b)?];
        // JSON would turn NaN into no value at all.
        Noise::new(self.noise)?;
        let flags = json!({
            "a": players[0],
            "b": players[1],
            "noise": self.noise,
            "budget": self.budget,
            "table": self.table,
        });
        let setup = single_run::prepare(&game, flags.clone(), &self.set)?;
        // The table's labels show what `--set` has changed of each player.
        let mut params = Value::Null;
        tree::set_all(&mut params, &single_run::given(flags, &self.set)?);
        let first = setup.own().first_hammer(Seed::new(context.seed()));

        // A bot might not play the same way twice, so the game that is saved must be the one that counts.
        let mut trial = Trial::new(context.seed(), 0).recorded();
        let played = setup.play_in(&setup.own().world(first)?, &mut trial, None);
        let metrics = single_run::record_failure(context, self.record.as_deref(), &game, &mut trial, played)?;
        let of_first = counts(&metrics);
        single_run::record(context, self.record.as_deref(), || Replay::of_trial(&game, trial, metrics))?;

        let sums = |games| later_sums(&setup, context.seed(), games, first).map(|later| add(of_first, later));
        let [won, draws, own_points, margin, budget_hits] = sums(self.games)?;
        let games = u64::from(self.games);
        let wins_of = |games: u64, won: f64, draws: f64| [won as u64, games - (won + draws) as u64];
        let (all_wins, points) =
            (wins_of(games, won, draws), [own_points, own_points - margin].map(|sum| sum as u64));
        let (draws, budget_hits) = (draws as u64, budget_hits as u64);
        let is_repeating = game.variety(&setup) != Variety::Endless && games > 2;
        let (mut wins, mut units) = (all_wins, games);
        if is_repeating {
            output::note(
                "Without noise these players only repeat two games, one for each first hammer, so the win rate and the test count two.",
            );
            let [won, draws, ..] = sums(2)?;
            (wins, units) = (wins_of(2, won, draws), 2);
        }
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
            let needed = comparison.units_needed.filter(|_| !is_repeating);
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

/// They are whole numbers, so their sums are the same in any order.
fn counts(metrics: &Metrics) -> [f64; 5] {
    ["win", "draw", "points", "score", "budget_hits"].map(|name| metrics.get(name).unwrap_or(0.0))
}

fn add(one: [f64; 5], other: [f64; 5]) -> [f64; 5] {
    std::array::from_fn(|at| one[at] + other[at])
}

/// The [`counts`] of all the `games` after the first.
fn later_sums(setup: &Setup, seed: u64, games: u32, first_hammer: Team) -> Result<[f64; 5]> {
    let bar = progress::bar(games.into(), "games").with_position(1);
    let play = |number: u32| {
        let hammer = if number.is_multiple_of(2) { first_hammer } else { first_hammer.other() };
        let metrics = setup.play_in(&setup.own().world(hammer)?, &mut Trial::new(seed, number), None)?;
        bar.inc(1);
        Ok(counts(&metrics))
    };
    (1..games)
        .into_par_iter()
        .with_max_len(4)
        .map(play)
        .try_reduce(Default::default, |one, other| Ok(add(one, other)))
}
