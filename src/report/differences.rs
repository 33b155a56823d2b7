//! Which cells really differ from the best in their condition, or from a named baseline.

use super::Summary;
use super::observations::ObservationReader;
use super::ranking::CellGroup;
use crate::error::Result;
use crate::stats::{Comparison, Contrast, Verdict};
use crate::sweep::Results;

#[derive(Debug)]
pub(super) struct Differences {
    pub is_named: bool,
    /// The largest number of comparisons in one Bonferroni correction.
    pub comparisons: usize,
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
    pub fn of(results: &Results, summary: &Summary, conditions: &[CellGroup]) -> Result<Option<Self>> {
        let (experiment, description) = (&results.manifest.experiment, &results.description);
        let named = experiment.baselines(description).map_err(|error| error.in_param("baseline"))?;
        let mut differences =
            Self { is_named: named.is_some(), comparisons: 0, rows: vec![None; summary.cells.len()] };
        let mut reader = ObservationReader::new(results, summary);
        if let Some(selection) = named {
            // A baseline that names a condition's value asks for comparisons across that condition.
            let mut axes = results.condition_axes();
            axes.retain(|axis| !selection.fixes(axis, experiment));
            for CellGroup { cells, .. } in summary.groups(&axes) {
                let baseline =
                    cells.iter().copied().find(|&cell| selection.contains(&summary.cells[cell].params));
                differences.add(summary, &mut reader, &cells, baseline)?;
            }
        } else {
            for CellGroup { cells, .. } in conditions {
                differences.add(summary, &mut reader, cells, summary.best_of(cells))?;
            }
        }
        Ok((differences.comparisons > 0).then_some(differences))
    }

    /// Each objective is corrected for one comparison with every other cell. That also holds against the best
    /// cell, although the same trials chose it (Gupta's subset selection): a cell is wrongly called worse
    /// only if one of its own comparisons errs.
    fn add(
        &mut self,
        summary: &Summary,
        reader: &mut ObservationReader,
        cells: &[usize],
        baseline: Option<usize>,
    ) -> Result<()> {
        let Some(baseline) = baseline.filter(|_| cells.len() > 1 && !summary.objectives.is_empty()) else {
            return Ok(());
        };
        let (names, count) = (summary.objectives().collect::<Vec<_>>(), cells.len() - 1);
        let theirs = reader.cell(baseline, &names)?;
        self.comparisons = self.comparisons.max(count);
        self.rows[baseline] = Some(CellDifferences { baseline, comparisons: vec![None; names.len()] });
        for &position in cells.iter().filter(|&&position| position != baseline) {
            let own = reader.cell(position, &names)?;
            let compare = |index: usize| {
                Some(
                    Contrast::of([&own[index], &theirs[index]], summary.objectives[index].goal)?
                        .bonferroni(count),
                )
            };
            self.rows[position] =
                Some(CellDifferences { baseline, comparisons: (0..names.len()).map(compare).collect() });
        }
        Ok(())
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
