//! The table of cells: which rows and columns lead, and its text for a terminal.

use super::{Report, Summary};
use crate::input::tree::label;
use crate::wording::columns::Columns;
use crate::wording::format::{counted, grouped};

/// A terminal shows the best of a longer table.
const MAX_ROWS: usize = 200;

/// How much of the table is shown.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Whole,
    /// At this level and below, the number of trials is left out if it is the same in every cell.
    OneInterval,
    Means,
    /// Only the first objective's family, and the cost.
    Least,
}

/// An extra column of text at the end of the table.
pub(super) struct TextColumn<'r> {
    pub heading: &'r str,
    /// For the cell at a place.
    pub of: Box<dyn Fn(usize) -> String + 'r>,
}

impl Report<'_> {
    /// The places of at most `most` cells in the experiment's order: all of them, or the best of each condition.
    pub(super) fn shown_cells(&self, most: usize) -> Vec<usize> {
        if self.summary.cells.len() <= most {
            return (0..self.summary.cells.len()).collect();
        }
        let mut by_rank = Vec::new();
        for winners in &self.conclusions.winners {
            let mut cells = winners.group.cells.clone();
            if cells.len() > most {
                cells.select_nth_unstable_by(most, |&one, &other| self.summary.rank(one, other));
                cells.truncate(most);
            }
            cells.sort_by(|&one, &other| self.summary.rank(one, other));
            by_rank.extend(cells.into_iter().enumerate());
        }
        by_rank.sort_unstable();
        let mut shown: Vec<usize> = by_rank.into_iter().take(most).map(|(_, position)| position).collect();
        shown.sort_unstable();
        shown
    }

    /// What [`shown_cells`](Self::shown_cells) picks, if it leaves any out.
    pub(super) fn shown_of(&self, most: usize) -> Option<String> {
        let (cells, conditions) = (self.summary.cells.len(), self.conclusions.winners.len());
        let which = if conditions == cells { "first" } else { "best" };
        (cells > most)
            .then(|| format!("the {which} {} of {}", grouped(most as u64), counted(cells as u64, "cell")))
    }

    /// The cells with their headline metrics, for a terminal.
    pub(crate) fn table(&self) -> String {
        let (summary, conclusions) = (&self.summary, &self.conclusions);
        let standings = conclusions.differences.as_ref().map(|found| TextColumn {
            heading: if found.is_named { "vs baseline" } else { "vs best" },
            of: Box::new(|position| conclusions.standing(summary, position).unwrap_or_default()),
        });
        let text_columns: Vec<_> = self.leader_column().into_iter().chain(standings).collect();
        // A sample's points say little one by one.
        let most = if self.results.manifest.experiment.sample.is_some() { 10 } else { MAX_ROWS };
        let cut = self.shown_of(most).map(|shown| format!("These are {shown}; summary.csv has them all.\n"));
        summary.table(&self.shown_cells(most), true, &text_columns) + &cut.unwrap_or_default()
    }

    pub(super) fn leader_column(&self) -> Option<TextColumn<'_>> {
        let leaders = self.conclusions.leaders.as_ref()?;
        Some(TextColumn { heading: "leader", of: Box::new(|position| leaders.word(position).to_owned()) })
    }
}

impl Summary {
    /// The first objective's family, or else all the objectives. A scaled rate shows as the rate itself.
    pub(super) fn headline_columns(&self) -> Vec<usize> {
        let Some(family) = self.headline_family() else { return (0..self.columns.len().min(3)).collect() };
        let mut columns: Vec<usize> = self.columns_of(family).collect();
        if columns.len() <= 1 {
            return self.objectives.iter().map(|objective| objective.column).collect();
        }
        if !columns.contains(&self.objectives[0].column) {
            columns.push(self.objectives[0].column);
        }
        columns
    }

    /// The cells at these places. A narrow terminal gets fewer intervals and columns.
    pub(super) fn table(
        &self,
        positions: &[usize],
        with_numbers: bool,
        text_columns: &[TextColumn],
    ) -> String {
        let table = |detail| self.columns_for(positions, with_numbers, detail, text_columns);
        let whole = table(Detail::Whole);
        if whole.fits() {
            return whole.to_string();
        }
        let shorter = [Detail::OneInterval, Detail::Means].into_iter().map(table).find(Columns::fits);
        format!(
            "{}report.html has what does not fit here.\n",
            shorter.unwrap_or_else(|| table(Detail::Least))
        )
    }

    fn columns_for(
        &self,
        positions: &[usize],
        with_numbers: bool,
        detail: Detail,
        text_columns: &[TextColumn],
    ) -> Columns {
        let mut headline = self.headline_columns();
        let with_intervals = match detail {
            Detail::Whole => headline.clone(),
            Detail::OneInterval => self.objectives.iter().take(1).map(|objective| objective.column).collect(),
            Detail::Means | Detail::Least => Vec::new(),
        };
        if let Some(family) = self.headline_family().filter(|_| detail == Detail::Least) {
            headline.retain(|&column| self.columns[column].metric.name == family);
        }
        let metrics: indexmap::IndexSet<usize> = headline.into_iter().chain(self.cost).collect();
        let is_uniform =
            self.cells.iter().all(|cell| cell.failed == 0 && cell.trials == self.cells[0].trials);
        let with_trials = detail == Detail::Whole || !is_uniform;
        let mut headings = Vec::from_iter(with_numbers.then_some("cell"));
        headings.extend(self.cells[0].params.keys().map(String::as_str));
        if with_trials {
            headings.push("trials");
        }
        headings.extend(metrics.iter().map(|&column| self.columns[column].name.as_str()));
        headings.extend(text_columns.iter().map(|column| column.heading));
        let mut table = Columns::new(headings);
        for &position in positions {
            let cell = &self.cells[position];
            let figure = |&column: &usize| match cell.estimates[column] {
                Some(found) if with_intervals.contains(&column) => self.columns[column].show(found),
                Some(found) => self.columns[column].metric.show(found.mean),
                None => "–".to_owned(),
            };
            let mut fields = Vec::from_iter(with_numbers.then(|| cell.number.to_string()));
            fields.extend(self.cells[0].params.keys().map(|key| label(&cell.params[key])));
            if with_trials {
                fields.push(cell.trials_in_words());
            }
            fields.extend(metrics.iter().map(figure));
            fields.extend(text_columns.iter().map(|column| (column.of)(position)));
            table.row(fields);
        }
        table
    }
}
