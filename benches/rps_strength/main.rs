//! Wins minus losses of the strongest kinds against a stable of adaptive opponents.
//!
//! `cargo bench --bench rps_strength -- --help` lists the options.

mod families;
mod parts;

use clap::Parser;
use plyground::games::rps::{Player, RpsGame};
use plyground::{Result, Seed};
use rayon::prelude::*;

use families::Opponent;
use parts::Seat;

const THROWS: u32 = 1000;

#[derive(Parser)]
struct Args {
    /// The kinds to measure
    #[arg(default_values = ["ensemble", "outguess"])]
    kinds: Vec<String>,
    /// Matches of 1,000 throws against each opponent
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(2..))]
    matches: u32,
    /// The root of all chance
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Leave out the held-out opponents, as anyone who is choosing settings must
    #[arg(long)]
    tuning: bool,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

/// A mean, and the square of its standard error.
#[derive(Clone, Copy)]
struct Mean {
    value: f64,
    variance: f64,
}

impl Mean {
    fn of_sample(sample: &[f64]) -> Self {
        let count = sample.len() as f64;
        let value = sample.iter().sum::<f64>() / count;
        let squares: f64 = sample.iter().map(|one| (one - value).powi(2)).sum();
        Self { value, variance: squares / (count - 1.0) / count }
    }

    /// The opponents are taken as given, so the error is that of the matches alone.
    fn of_means(means: &[Self]) -> Self {
        let count = means.len() as f64;
        Self {
            value: means.iter().map(|mean| mean.value).sum::<f64>() / count,
            variance: means.iter().map(|mean| mean.variance).sum::<f64>() / (count * count),
        }
    }
}

/// The wins minus losses of `kind` in one match.
fn play_match(kind: &str, (_, strategy): Opponent, seed: Seed) -> Result<f64> {
    let mut player = RpsGame::default().player(kind, seed.named("player"))?;
    let mut opponent = Seat::new(strategy(), seed.named("opponent"));
    let mut net = 0.0;
    for _ in 0..THROWS {
        let (own, theirs) = (player.play(1)?, opponent.play(0)?);
        player.saw(1, theirs);
        opponent.saw(0, own);
        net += f64::from(own.against(theirs) as i8);
    }
    Ok(net)
}

fn measure(kind: &str, opponent: Opponent, args: &Args) -> Result<Mean> {
    let seed = Seed::new(args.seed).named(opponent.0);
    let nets = (0..args.matches).into_par_iter().map(|nth| play_match(kind, opponent, seed.nth(nth.into())));
    Ok(Mean::of_sample(&nets.collect::<Result<Vec<_>>>()?))
}

fn print_row(label: &str, cells: impl Iterator<Item = String>) {
    println!("{label:20}{}", cells.map(|cell| format!("{cell:>16}")).collect::<String>());
}

fn print_table(title: &str, opponents: &[Opponent], args: &Args) -> Result<()> {
    let cell = |mean: Mean| format!("{:.1} ± {:.1}", mean.value, mean.variance.sqrt());
    print_row(title, args.kinds.iter().cloned());
    let mut columns = vec![Vec::new(); args.kinds.len()];
    for (row, &opponent) in opponents.iter().enumerate() {
        for (kind, column) in args.kinds.iter().zip(&mut columns) {
            column.push(measure(kind, opponent, args)?);
        }
        print_row(opponent.0, columns.iter().map(|column| cell(column[row])));
    }
    print_row("mean", columns.iter().map(|column| cell(Mean::of_means(column))));
    println!();
    Ok(())
}

fn main() -> Result<()> {
    let args = Args::parse();
    println!("Wins minus losses in {THROWS} throws, ± one standard error, over {} matches.\n", args.matches);
    print_table("tuning", &families::tuning(), &args)?;
    if !args.tuning {
        print_table("held out", &families::held_out(), &args)?;
    }
    Ok(())
}
