//! `plyground rps tournament`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::batch;
use crate::cli::bots::{BotArgs, OnErrorArg};
use crate::cli::{Context, output, single_run};
use crate::games::rps::{Entrant, Pairing, Record, RpsGame, Rules, Tournament};
use crate::wording::columns::Columns;
use crate::{Replay, Result, Trial};
use plyground_core::Game;
use plyground_core::wording::format::{counted, grouped, printable};

/// Play a round robin and then elimination rounds
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground rps tournament roster.txt\n  plyground rps tournament roster.txt --repeat 10000\n  plyground rps tournament roster.txt --bot 'mine=python3 bot.py'"
)]
pub(in crate::cli) struct Args {
    /// A file with `name id kind` on each line
    roster: String,

    /// The games of each pair in the round robin
    #[arg(long, value_name = "N", default_value_t = Rules::default().throws)]
    throws: u32,

    /// The ties in a row that send the better rank through an elimination pairing
    #[arg(long, value_name = "N", default_value_t = Rules::default().max_ties)]
    max_ties: u32,

    /// Play this many tournaments across threads, and show each player's title rate
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    repeat: Option<u32>,

    /// Draw the seats afresh in each tournament, so that ties favour no line of the roster
    #[arg(long)]
    shuffle: bool,

    /// Set any other parameter, as in noise=0.1, elimination=false or points.tie=0
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// Save a replay
    #[arg(long, value_name = "FILE", conflicts_with = "repeat")]
    record: Option<PathBuf>,

    #[command(flatten)]
    pub bots: BotArgs,

    #[command(flatten)]
    on_error: OnErrorArg,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let game = context.registry.typed::<RpsGame>();
        let flags = json!({"roster": self.roster, "throws": self.throws, "max_ties": self.max_ties, "shuffle": self.shuffle});
        let setup = single_run::prepare_for(
            self.repeat.unwrap_or(1),
            &game,
            flags,
            &[self.on_error.assignment().as_slice(), &self.set].concat(),
        )?;
        if let Some(count) = self.repeat {
            return batch::run(context, setup, count);
        }
        let trial = Trial::new(context.seed(), 0);
        let mut trial = if self.record.is_some() { trial.recorded() } else { trial };
        let played = setup.play(&mut trial);
        let (tournament, forfeits) =
            single_run::record_failure(context, self.record.as_deref(), &game, &mut trial, played)?;
        single_run::record(context, self.record.as_deref(), || {
            Replay::of_trial(&game.describe(), trial, tournament.metrics())
        })?;
        let mut json = as_json(&tournament);
        json["forfeits"] = json!(forfeits);
        context.show(&json, || {
            format!(
                "Standings after the round robin\n{}\n{}{}",
                standings(&tournament),
                bracket(&tournament),
                winner(&tournament)
            )
        });
        for forfeit in &forfeits {
            output::note(format!("Forfeit: {}", forfeit.cause));
        }
        Ok(())
    }
}

fn as_json(tournament: &Tournament) -> Value {
    let player = |entrant: &Entrant, record: Record| {
        json!({
            "name": entrant.name(),
            "id": entrant.id(),
            "kind": entrant.kind(),
            "wins": record.wins(),
            "losses": record.losses(),
            "ties": record.ties(),
            "score": record.score(),
        })
    };
    let id = |seat: usize| tournament.entrants()[seat].id();
    let pairing = |pairing: &Pairing| {
        let players: Vec<u64> = [pairing.first].into_iter().chain(pairing.second).map(id).collect();
        json!({"players": players, "winner": pairing.winner.map(id), "throws": pairing.throws})
    };
    json!({
        "standings": Value::from_iter(tournament.standings().iter().map(|standing| player(standing.entrant, standing.round_robin))),
        "rounds": Value::from_iter(tournament.rounds().iter().map(|round| Value::from_iter(round.iter().map(pairing)))),
        "winner": tournament.winner().map(|winner| player(winner.entrant, winner.total)),
    })
}

const RECORD_HEADINGS: [&str; 4] = ["wins", "losses", "ties", "score"];

fn figures(record: Record) -> [String; 4] {
    [
        grouped(record.wins()),
        grouped(record.losses()),
        grouped(record.ties()),
        format!("{:.3}", record.score()),
    ]
}

fn standings(tournament: &Tournament) -> Columns {
    let mut table = Columns::new(["rank", "name", "id", "kind"].into_iter().chain(RECORD_HEADINGS));
    for (standing, rank) in tournament.standings().iter().zip(1_u32..) {
        let entrant = standing.entrant;
        let who = [
            rank.to_string(),
            entrant.name().to_owned(),
            entrant.id().to_string(),
            entrant.kind().to_owned(),
        ];
        table.row(
            who.into_iter()
                .chain(figures(standing.round_robin))
                .chain(standing.has_forfeited.then(|| "forfeited".to_owned())),
        );
    }
    table
}

fn bracket(tournament: &Tournament) -> String {
    if tournament.rounds().is_empty() {
        return String::new();
    }
    let ranks = tournament.ranks();
    let name = |seat: Option<usize>| {
        seat.map_or_else(
            || "(bye)".to_owned(),
            |seat| format!("{} ({})", tournament.entrants()[seat].name(), ranks[seat]),
        )
    };
    let mut table = Columns::new(["round", "player (rank)", "against", "goes through", "throws"]);
    for (round, number) in tournament.rounds().iter().zip(1_u32..) {
        for pairing in round {
            table.row([
                number.to_string(),
                name(Some(pairing.first)),
                name(pairing.second),
                name(pairing.winner),
                pairing.throws.to_string(),
            ]);
        }
    }
    format!("Elimination\n{table}\n")
}

fn winner(tournament: &Tournament) -> String {
    let Some(winner) = tournament.winner() else {
        return "Nobody wins, since everyone has forfeited.".to_owned();
    };
    let mut table = Columns::new([""].into_iter().chain(RECORD_HEADINGS));
    for (stage, record) in [("round robin", winner.round_robin), ("total", winner.total)] {
        table.row([stage.to_owned()].into_iter().chain(figures(record)));
    }
    let (entrant, games) = (winner.entrant, counted(tournament.throws(), "game"));
    format!(
        "Winner after {games}: {} (id {}, {})\n{table}",
        printable(entrant.name()),
        entrant.id(),
        entrant.kind()
    )
}
