//! `plyground rps tournament --repeat`

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::cli::{Context, output, progress};
use crate::error::{Error, Result};
use crate::games::rps::{Entrant, Setup};
use crate::interface::Trial;
use crate::stats::{Comparison, Contrast, Estimate, Verdict};
use crate::wording::columns::{Columns, wrapped};
use crate::wording::format::{counted, grouped, listed, printable};

/// Tournaments that went wrong in one way: how many, and the earliest with its cause.
#[derive(Debug, Clone, Default)]
struct Failures {
    count: u64,
    first: Option<(u32, String)>,
}

impl Failures {
    fn join(&mut self, count: u64, first: Option<(u32, String)>) {
        self.count += count;
        self.first = self.first.take().into_iter().chain(first).min();
    }
}

#[derive(Debug, Clone)]
struct Totals {
    /// By seat in the first tournament.
    titles: Vec<u64>,
    failed: Failures,
    forfeited: Failures,
}

pub(super) fn run(context: &Context, setup: &Setup, count: u32) -> Result<()> {
    let entrants = setup.entrants(&Trial::new(context.seed(), 0));
    let places = entrants.iter().map(Entrant::id).zip(0..).collect();
    let Totals { titles, failed, forfeited } = play(setup, context.seed(), count, &places);
    let played = u64::from(count) - failed.count;
    let mut ranked: Vec<_> = entrants.iter().zip(titles).filter(|_| played > 0).collect();
    ranked.sort_by_key(|&(_, titles)| std::cmp::Reverse(titles));
    let rate = |titles: u64| Estimate::of_rate(titles, played);
    // The same tournaments chose the leader, so the correction is for every pair.
    let pairs = ranked.len() * ranked.len().saturating_sub(1) / 2;
    let against_leader = |place: usize| {
        (place > 0).then(|| Contrast::of_wins([ranked[place].1, ranked[0].1], played).bonferroni(pairs))
    };
    let comparisons: Vec<_> = (0..ranked.len()).map(against_leader).collect();
    let players = ranked.iter().zip(&comparisons).map(|(&(entrant, titles), comparison)| {
        let Estimate { mean, low, high } = rate(titles);
        json!({
            "name": entrant.name(),
            "id": entrant.id(),
            "kind": entrant.kind(),
            "titles": titles,
            "title_rate": mean,
            "low": low,
            "high": high,
            "verdict": comparison.map(|found| found.verdict),
            "p": comparison.map(|found| found.p),
            "p_adjusted": comparison.map(|found| found.p_adjusted),
        })
    });
    context.show(
        &json!({"tournaments": played, "failed": failed.count, "players": Value::from_iter(players)}),
        || {
            let mut table =
                Columns::new(["name", "id", "kind", "titles", "title rate", "95% interval", "vs first"]);
            for (&(entrant, titles), comparison) in ranked.iter().zip(&comparisons) {
                let points = rate(titles).map(|rate| 100.0 * rate);
                let interval = format!("{:.1}–{:.1}%", points.lower(), points.upper());
                table.row([
                    entrant.name().to_owned(),
                    entrant.id().to_string(),
                    entrant.kind().to_owned(),
                    grouped(titles),
                    format!("{:.1}%", points.mean),
                    interval,
                    comparison.map(|found| found.verdict.to_string()).unwrap_or_default(),
                ]);
            }
            let names: Vec<&str> = ranked.iter().map(|(entrant, _)| entrant.name()).collect();
            let failures = if failed.count > 0 {
                format!(" (+{} failed)", grouped(failed.count))
            } else {
                String::new()
            };
            let headline = wrapped(&printable(&headline(&names, &comparisons, failed.count)));
            format!("Titles in {}{failures}\n{table}\n{headline}", counted(played, "tournament"))
        },
    );
    if let Some((_, cause)) = forfeited.first {
        output::note(format!("{} had a forfeit. The first: {cause}", counted(forfeited.count, "tournament")));
    }
    let failure = |(_, cause)| {
        Error::failure(format!(
            "{} failed, and no figure counts them. The first: {cause}",
            counted(failed.count, "tournament")
        ))
    };
    failed.first.map(failure).map_or(Ok(()), Err)
}

/// `names` and `comparisons` are in the order of their titles.
fn headline(names: &[&str], comparisons: &[Option<Comparison>], failed: u64) -> String {
    let Some(Some(first)) = comparisons.get(1) else { return String::new() };
    if failed > 0 {
        return "Nobody is named best, since the tournaments that failed might have gone otherwise."
            .to_owned();
    }
    let is_inconclusive = |comparison: &Option<Comparison>| {
        comparison.is_some_and(|found| found.verdict == Verdict::Inconclusive)
    };
    let inconclusive: Vec<&str> = names
        .iter()
        .zip(comparisons)
        .filter(|(_, found)| is_inconclusive(found))
        .map(|(&name, _)| name)
        .collect();
    let claim = if inconclusive.is_empty() {
        "with clearly more titles than anyone else".to_owned()
    } else {
        format!("with no clear difference from {}", listed(&inconclusive))
    };
    let comparisons = counted((names.len() * (names.len() - 1) / 2) as u64, "pair");
    let too_few = first
        .units_needed
        .map(|needed| format!(" The tournaments are too few to show any difference; {needed} could."));
    format!(
        "{} comes first, {claim} ({}; Bonferroni's correction for {comparisons}).{}",
        names[0],
        first.method.name(),
        too_few.unwrap_or_default()
    )
}

/// `places` has each id's place in the totals.
fn play(setup: &Setup, seed: u64, count: u32, places: &FxHashMap<u64, usize>) -> Totals {
    let bar = progress::bar(count.into(), "tournaments");
    let tick_every = (count / 1000).max(1);
    let empty = || Totals {
        titles: vec![0; places.len()],
        failed: Failures::default(),
        forfeited: Failures::default(),
    };
    let add = |mut totals: Totals, number: u32| {
        match setup.play(&mut Trial::new(seed, number)) {
            Ok((tournament, forfeits)) => {
                if let Some(winner) = tournament.winner() {
                    totals.titles[places[&winner.entrant.id()]] += 1;
                }
                if let Some(forfeit) = forfeits.into_iter().next() {
                    totals.forfeited.join(1, Some((number, forfeit.cause)));
                }
            }
            Err(error) => totals.failed.join(1, Some((number, error.to_string()))),
        }
        if number.is_multiple_of(tick_every) {
            bar.inc(tick_every.into());
        }
        totals
    };
    (0..count).into_par_iter().with_max_len(tick_every as usize).fold(empty, add).reduce(
        empty,
        |mut totals, other| {
            for (sum, titles) in totals.titles.iter_mut().zip(other.titles) {
                *sum += titles;
            }
            totals.failed.join(other.failed.count, other.failed.first);
            totals.forfeited.join(other.forfeited.count, other.forfeited.first);
            totals
        },
    )
}
