//! The table of cells for a terminal: which columns lead, and which give way.

use super::Summary;
use crate::wording::columns::Columns;
use plyground_core::game::MetricKind;
use plyground_core::input::tree::label;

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
pub(crate) struct TextColumn<'r> {
    pub heading: &'r str,
    /// For the cell at a place.
    pub of: Box<dyn Fn(usize) -> String + 'r>,
}

impl Summary {
    /// The family of the first objective, or of the rate that it scales.
    pub(crate) fn headline_family(&self) -> Option<&str> {
        let metric = &self.columns[self.objectives.first()?.column].metric;
        Some(if let MetricKind::RateOver { rate, .. } = &metric.kind { rate } else { &metric.name })
    }

    /// The first objective's family, or else all the objectives. A scaled rate shows as the rate itself.
    pub(crate) fn headline_columns(&self) -> Vec<usize> {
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
    pub(crate) fn table(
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
