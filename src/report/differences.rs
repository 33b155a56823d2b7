//! Which cells really differ from the best in their condition, or from a named baseline.

use crate::Result;
use crate::summary::Summary;
use crate::summary::observations::ObservationReader;
use crate::summary::ranking::CellGroup;
use crate::sweep::Results;
use plyground_core::wording::format::counted;
use plyground_stats::{Comparison, Field, Verdict};

#[derive(Debug)]
pub(super) struct Differences {
    pub is_named: bool,
    /// By the cell's place in the experiment's order.
    pub rows: Vec<Option<CellDifferences>>,
}

#[derive(Debug, Clone)]
pub(super) struct CellDifferences {
    /// The place of the cell that this one is compared with, which may be itself.
    pub baseline: usize,
    /// For each objective, the cell less the baseline. The baseline's own row has none.
    pub comparisons: Vec<Option<Comparison>>,
}

impl Differences {
    /// `conditions` are the cells of each combination of conditions. `None` where there is nothing to compare.
    /// Each objective has one correction for the whole table.
    pub fn of(results: &Results, summary: &Summary, conditions: &[CellGroup]) -> Result<Option<Self>> {
        let (experiment, description) = (&results.manifest.experiment, &results.description);
        let named = experiment.baselines(description).map_err(|error| error.in_param("baseline"))?;
        // A baseline that names a condition's value asks for comparisons across that condition.
        let regrouped = named.as_ref().map(|selection| {
            let mut axes = results.condition_axes();
            axes.retain(|axis| !selection.fixes(axis, experiment));
            summary.groups(&axes)
        });
        let (names, mut reader) =
            (Vec::from_iter(summary.objectives()), ObservationReader::new(results, summary));
        let mut rows = vec![None; summary.cells.len()];
        // For each objective, with the place of each contrast's cell.
        let mut fields = Vec::from_iter(names.iter().map(|_| (Field::default(), Vec::new())));
        for CellGroup { cells, .. } in regrouped.as_deref().unwrap_or(conditions) {
            let baseline = match &named {
                Some(selection) => {
                    cells.iter().copied().find(|&cell| selection.contains(&summary.cells[cell].params))
                }
                None => summary.best_of(cells),
            };
            let Some(baseline) = baseline.filter(|_| cells.len() > 1 && !names.is_empty()) else { continue };
            let theirs = reader.cell(baseline, &names)?;
            fields.iter_mut().for_each(|(field, _)| field.begin_group(cells.len()));
            for &position in cells {
                rows[position] = Some(CellDifferences { baseline, comparisons: vec![None; names.len()] });
                let own = if position == baseline { Vec::new() } else { reader.cell(position, &names)? };
                for (index, (own, (field, places))) in own.iter().zip(&mut fields).enumerate() {
                    let is_added = field.add([own, &theirs[index]], summary.objectives[index].goal);
                    places.extend(is_added.then_some(position));
                }
            }
        }
        for (index, (field, places)) in fields.into_iter().enumerate() {
            let comparisons =
                if named.is_some() { field.against_baselines() } else { field.against_the_best() };
            for (position, comparison) in places.into_iter().zip(comparisons) {
                rows[position].iter_mut().for_each(|row| row.comparisons[index] = Some(comparison));
            }
        }
        Ok(rows.iter().any(Option::is_some).then_some(Self { is_named: named.is_some(), rows }))
    }

    /// All those on one objective.
    pub fn on(&self, objective: usize) -> impl Iterator<Item = &Comparison> + Clone {
        self.rows.iter().flatten().filter_map(move |row| row.comparisons[objective].as_ref())
    }

    /// What the verdicts allow for, in a sentence.
    pub fn guarantee(&self) -> String {
        let count = counted(self.on(0).count() as u64, "comparison");
        let correction = if self.is_named {
            format!("Bonferroni's correction allows for {count}")
        } else {
            format!("A step-down correction allows for {count} and for the choice of the best")
        };
        format!(
            "{correction}, so on each objective the chance of any false verdict in the table is at most 5%."
        )
    }

    /// On the first objective.
    pub fn first(&self, position: usize) -> Option<&Comparison> {
        self.rows[position].as_ref()?.comparisons[0].as_ref()
    }

    pub fn verdict(&self, position: usize) -> Option<Verdict> {
        Some(self.first(position)?.verdict)
    }

    pub fn is_baseline(&self, position: usize) -> bool {
        self.rows[position].as_ref().is_some_and(|row| row.baseline == position)
    }
}
