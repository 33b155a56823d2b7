//! `plyground rps tournament --repeat`

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::cli::progress::SweepProgress;
use crate::cli::{Context, output, single_run};
use crate::games::rps::{Entrant, Run, Setup, Tournament};
use crate::wording::columns::{Columns, wrapped};
use crate::{Description, Error, Game, Inputs, Metrics, Recording, Registry, Result, Trial};
use plyground_core::input::tree::Table;
use plyground_core::wording::format::{counted, grouped, listed, printable};
use plyground_stats::{Comparison, Contrast, Estimate, Verdict};

/// Tournaments that went wrong in one way: how many, and the cause in the first.
#[derive(Default)]
struct Failures {
    count: u64,
    first: Option<String>,
}

impl Failures {
    fn add(&mut self, cause: Option<String>) {
        self.count += u64::from(cause.is_some());
        self.first = self.first.take().or(cause);
    }
}

/// One roster's tournaments as a game that reports who won, where `rps` reports only the winner's kind.
struct Titles {
    setup: Setup,
    /// Each id's seat in the first tournament.
    places: FxHashMap<u64, u32>,
}

const NAME: &str = "titles";
const WINNER: &str = "winner";

impl Titles {
    fn metrics(&self, tournament: &Tournament) -> Metrics {
        let place = tournament.winner().map(|winner| self.places[&winner.entrant.id()]);
        place.into_iter().fold(Metrics::new(), |metrics, place| metrics.with(WINNER, place))
    }
}

impl Game for Titles {
    type Params = Table;
    type Setup = ();

    fn describe(&self) -> Description {
        Description::new(NAME, "")
    }

    fn prepare(&self, _: Table, inputs: &mut Inputs) -> Result<()> {
        inputs.is_serial = self.setup.is_large();
        Ok(())
    }

    fn play(&self, (): &(), trial: &mut Trial) -> Result<Metrics> {
        Ok(self.metrics(&self.setup.play(trial)?.0))
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        Ok(self.metrics(&Run::read(recording)?.play()?))
    }
}

pub(super) fn run(context: &Context, setup: Setup, count: u32) -> Result<()> {
    let entrants = setup.entrants(&Trial::new(context.seed(), 0));
    let places = entrants.iter().map(Entrant::id).zip(0..).collect();
    let (progress, registry) =
        (SweepProgress::temporary("tournaments"), Registry::default().with(Titles { setup, places }));
    let results =
        single_run::repeat(context, NAME, Table::new(), count)?.watcher(&progress).run(&registry)?;
    let (mut titles, mut failed, mut forfeited) =
        (vec![0; entrants.len()], Failures::default(), Failures::default());
    let mut trials = results.trials();
    let mut lines = trials.of(0);
    while let Some(line) = lines.lend()? {
        if let Some(place) = line.metrics.as_ref().and_then(|metrics| metrics.get(WINNER)) {
            titles[place as usize] += 1;
        }
        failed.add(line.error.take());
        forfeited.add(line.note.take());
    }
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
    if let Some(cause) = forfeited.first {
        output::note(format!("{} had a forfeit. The first: {cause}", counted(forfeited.count, "tournament")));
    }
    let failure = |cause| {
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
