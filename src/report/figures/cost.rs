//! What each cell achieves for the work that it does.

use crate::format::{capitalised, grouped, settings};
use crate::input::tree::Table;
use crate::plot::{Chart, Heading, Legend, MAX_SERIES, Mark, Panel, Picture, Quantity, Style};
use crate::report::dataset::quantity;
use crate::report::layouts::WHISKERS;
use crate::report::{CellSummary, Dataset, Report};

const MAX_MARKS: usize = 2000;

/// A cell that has been measured.
struct Measured<'s> {
    cell: &'s CellSummary,
    mark: Mark,
    series: usize,
}

impl Report<'_> {
    /// `None` unless the cells differ in cost.
    pub(super) fn plot_cost(&self) -> Option<(String, Picture)> {
        let mut measured = self
            .summary
            .cost
            .map(|_| self.measured())
            .filter(|all| all.iter().any(|one| one.mark.x != all[0].mark.x))?;
        let is_named = |(_, values): &(&String, &Vec<serde_json::Value>)| {
            (2..=MAX_SERIES).contains(&values.len()) && !values[0].is_number()
        };
        let by = self.results.manifest.experiment.sweep.iter().find(is_named);
        let legend = by.map_or_else(Legend::default, |(key, values)| Legend {
            title: key.clone(),
            names: values.iter().map(crate::format::label).collect(),
            is_ordered: false,
        });
        measured.sort_by(|one, other| {
            one.mark.x.total_cmp(&other.mark.x).then(other.mark.y.mean.total_cmp(&one.mark.y.mean))
        });
        let mut best_so_far = f64::NEG_INFINITY;
        for Measured { cell, mark, series } in &mut measured {
            *series = by
                .and_then(|(key, values)| values.iter().position(|value| *value == cell.params[key]))
                .unwrap_or(0);
            if mark.y.mean > best_so_far {
                best_so_far = mark.y.mean;
                mark.label = settings(
                    &cell
                        .params
                        .clone()
                        .into_iter()
                        .filter(|(key, _)| by.is_none_or(|(by, _)| by != key))
                        .collect::<Table>(),
                );
            }
        }
        let name = &self.summary.columns[self.summary.objectives[0]].name;
        Some((
            format!("{name}-cost"),
            self.scatter(measured, legend, "A named cell beats every cheaper one."),
        ))
    }

    /// `finalists` and `chosen` are places in the experiment's order.
    pub(super) fn plot_race(&self, finalists: &[usize], chosen: usize) -> Picture {
        let mut measured = self.measured();
        let is_at = |cell: &CellSummary, position: usize| self.summary.cells[position].number == cell.number;
        for Measured { cell, mark, series } in &mut measured {
            if is_at(cell, chosen) {
                (*series, mark.label) = (2, settings(&cell.params));
            } else if finalists.iter().any(|&position| is_at(cell, position)) {
                *series = 1;
            } else {
                (mark.y.low, mark.y.high) = (None, None);
            }
        }
        let legend = Legend {
            title: "cell".to_owned(),
            names: ["dropped", "finalist", "chosen"].map(str::to_owned).into(),
            is_ordered: false,
        };
        self.scatter(measured, legend, "Dropped cells had few trials, so their marks are rough.")
    }

    /// Where the game counts no cost, the trials spent on a cell stand in.
    fn measured<'s>(&'s self) -> Vec<Measured<'s>> {
        let summary = &self.summary;
        let measure = |cell: &'s CellSummary| {
            let CellSummary { estimates, trials, .. } = cell;
            let cost =
                summary.cost.map_or(Some(f64::from(*trials)), |column| Some(estimates[column]?.mean))?;
            Some(Measured { cell, mark: Mark::at(cost, estimates[*summary.objectives.first()?]?), series: 0 })
        };
        summary.cells.iter().filter_map(measure).collect()
    }

    fn scatter(&self, measured: Vec<Measured>, legend: Legend, note: &str) -> Picture {
        let Self { results, summary, .. } = self;
        let (quality, cost) = (
            &summary.columns[summary.objectives[0]],
            summary.cost.map(|column| &summary.columns[column].metric),
        );
        let every = measured.len().div_ceil(MAX_MARKS).max(1);
        let mut content = vec![Vec::new(); legend.names.len().max(1)];
        let shown = measured
            .into_iter()
            .enumerate()
            .filter(|(index, one)| index % every == 0 || !one.mark.label.is_empty());
        for (_, Measured { mark, series, .. }) in shown {
            content[series].push(mark);
        }
        let thinned =
            (every > 1).then(|| format!("One in {} of the unnamed cells is shown.", grouped(every as u64)));
        let notes = [format!("Each mark is a cell. {note} {WHISKERS}")]
            .into_iter()
            .chain(thinned)
            .chain(results.manifest.notices.clone())
            .collect();
        let title = format!(
            "{} against {}",
            capitalised(&quality.label()),
            cost.map_or("trials", |cost| &cost.label)
        );
        Chart {
            heading: Heading { title, caption: Dataset::caption(results, summary.cells.iter()), notes },
            x: cost.map_or_else(|| Quantity { label: "trials".to_owned(), style: Style::Plain }, quantity),
            y: quantity(&quality.metric),
            legend,
            panels: vec![Panel { title: String::new(), content }],
            is_joined: false,
            guide: None,
        }
        .draw()
    }
}
