//! A race's choice, played again on fresh seeds. The trials that chose it flatter it, and these do not.

use serde_json::{Value, json};

use crate::Result;
use crate::summary::observations::{ObservationReader, Pooled, pool};
use crate::summary::{CellSummary, Summary};
use crate::sweep::{Experiment, Results, Sweep, Watcher};
use plyground_core::input::tree::Table;
use plyground_stats::{Comparison, Contrast};

pub(crate) struct Confirmation {
    /// It plays the choice alone, on the fresh seeds.
    pub experiment: Experiment,
    /// With a row for the choice, and one for the game's default settings if they differ.
    pub summary: Summary,
    /// The choice less the default, on the first objective.
    pub gain: Option<Comparison>,
    /// Fixed worlds cannot be fresh, so the intervals then allow for the choice among so many.
    pub rivals: usize,
}

/// The race has given the notices already.
struct WithoutNotices<'w>(&'w dyn Watcher);

impl Watcher for WithoutNotices<'_> {
    fn progress(&self, finished: u64, total: u64) {
        self.0.progress(finished, total);
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl Confirmation {
    /// `race` ranks by the objectives of `ranking`. It chose `choice` among `candidates`, and `tasks` has the
    /// conditions of each of its cells.
    pub(super) fn play(
        race: &Results,
        ranking: &Summary,
        (choice, candidates): (&Table, usize),
        tasks: &[Table],
        watcher: &dyn Watcher,
    ) -> Result<Self> {
        let (manifest, watcher) = (&race.manifest, WithoutNotices(watcher));
        let (experiment, usual) =
            (manifest.experiment.afresh(choice, tasks), manifest.experiment.afresh(&Table::new(), tasks));
        let mut folders = vec![Sweep::variant_of(race, &experiment)?.watcher(&watcher).run(&race.registry)?];
        let mut sweep = Sweep::variant_of(race, &usual)?;
        let differs = experiment.base(&manifest.defaults) != usual.base(&manifest.defaults);
        // The defaults may not go with the fixed parameters.
        if differs && sweep.check(&race.registry).is_ok() {
            folders.push(sweep.watcher(&watcher).run(&race.registry)?);
        }
        let names = Vec::from_iter(ranking.metrics());
        let (mut rows, mut sides, mut rivals) = (Vec::new(), Vec::new(), 1);
        for results in &folders {
            let summary = Summary::of(results)?;
            let cells = Vec::from_iter((0..summary.cells.len()).map(|position| (0, position)));
            let pooled = pool(&mut [ObservationReader::new(results, &summary)], &cells, &names)?;
            let mut row =
                CellSummary { columns: ranking.columns.clone(), ..summary.averaged(0..cells.len(), &pooled) };
            let Pooled { mut observations, is_by_world, .. } = pooled;
            if is_by_world && rows.is_empty() {
                rivals = candidates;
                row.estimates =
                    observations.iter().map(|found| found.as_ref()?.estimate_among(rivals)).collect();
            }
            rows.push(row);
            sides.extend(observations.swap_remove(ranking.objectives[0].column));
        }
        let contrast = match &sides[..] {
            [choice, usual] => Contrast::of([choice, usual], ranking.objectives[0].goal),
            _ => None,
        };
        let gain = contrast.map(|contrast| contrast.bonferroni(rivals));
        Ok(Self { experiment, summary: Summary { cells: rows, ..ranking.clone() }, gain, rivals })
    }

    /// The default's entry in `tune.json`.
    pub(super) fn default_as_json(&self) -> Option<Value> {
        let mut json = self.summary.cells.get(1)?.figures_as_json();
        json["difference"] = json!(self.gain.map(|gain| gain.difference));
        json["verdict"] = json!(self.gain.map(|gain| gain.verdict));
        Some(json)
    }
}
