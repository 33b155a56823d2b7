//! What each cell achieves for the work that it does.

use crate::plot::{Chart, Heading, Legend, MAX_SERIES, Mark, Panel, Picture, Quantity, Style};
use crate::report::dataset::quantity;
use crate::report::layouts::{FRONTIER, MAX_MARKS, MAX_PANELS, WHISKERS, link};
use crate::report::{Dataset, Report};
use crate::summary::Summary;
use crate::summary::ranking::CellGroup;
use crate::tuning::Tuning;
use plyground_core::input::tree::{label, settings};
use plyground_core::wording::format::{capitalised, grouped};

/// A mark with more is named by its cell's number.
const MAX_NAMED_SETTINGS: usize = 3;

/// A cell's mark in the plot of quality against cost.
struct CostPoint {
    /// The cell's index in its summary.
    position: usize,
    mark: Mark,
    series: usize,
}

/// Where the game counts no cost, the trials spent on a cell stand in.
fn cost_points(summary: &Summary, positions: impl Iterator<Item = usize>) -> Vec<CostPoint> {
    let measure = |position: usize| {
        let cell = &summary.cells[position];
        let cost = if summary.cost.is_some() { summary.cost_of(cell)? } else { cell.trials.into() };
        let mut mark = Mark::at(cost, cell.estimates[summary.objectives.first()?.column]?);
        if cell.failed > 0 {
            mark.label = format!("{} failed", grouped(cell.failed.into()));
        }
        Some(CostPoint { position, mark, series: 0 })
    };
    positions.filter_map(measure).collect()
}

impl Report<'_> {
    /// Quality against cost, with a panel for each condition. `None` unless cells of one condition differ in
    /// cost. If there are too many conditions, it adds a note to `too_large`.
    pub(super) fn plot_cost(&self, too_large: &mut Vec<String>) -> Option<(String, Picture)> {
        let (summary, experiment) = (&self.summary, &self.results.manifest.experiment);
        let objective = summary
            .cost
            .and(summary.objectives.first())
            .filter(|first| Some(first.column) != summary.cost)?;
        let conditions = self.results.condition_axes();
        // Each point would be a condition of its own.
        if conditions.iter().any(|axis| experiment.is_sampled(axis)) {
            return None;
        }
        let by = experiment.axes.iter().find(|(key, values)| {
            (2..=MAX_SERIES).contains(&values.len())
                && !values[0].is_number()
                && !conditions.contains(&key.as_str())
        });
        let legend = by.map_or_else(Legend::default, |(key, values)| Legend {
            title: key.clone(),
            names: values.iter().map(label).collect(),
            is_ordered: false,
        });
        let is_told_apart = |axis: &&str| conditions.contains(axis) || by.is_some_and(|(by, _)| by == axis);
        let is_one_line = experiment.varied_axes().filter(|axis| !is_told_apart(axis)).count() == 1;
        let panel = |CellGroup { settings: condition, cells }: &CellGroup| {
            let mut content = cost_points(summary, cells.iter().copied());
            content.sort_by(|one, other| {
                one.mark.x.total_cmp(&other.mark.x).then_with(|| summary.rank(one.position, other.position))
            });
            let mut best_so_far = f64::NEG_INFINITY;
            for CostPoint { position, mark, series } in &mut content {
                let (cell, utility) = (&summary.cells[*position], objective.goal.utility(mark.y.mean));
                *series = by
                    .and_then(|(key, values)| values.iter().position(|value| *value == cell.params[key]))
                    .unwrap_or(0);
                if utility > best_so_far && cell.failed == 0 {
                    best_so_far = utility;
                    let is_shown =
                        |key: &String| condition.contains_key(key) || by.is_some_and(|(by, _)| by == key);
                    mark.label = settings(cell.params.iter().filter(|(key, _)| !is_shown(key)));
                    if mark.label.matches('=').count() > MAX_NAMED_SETTINGS {
                        mark.label = format!("cell {}", cell.number);
                    }
                }
            }
            for own in 0..legend.names.len().max(1) {
                link(
                    content.iter_mut().filter(|point| point.series == own).map(|point| &mut point.mark),
                    objective.goal,
                    is_one_line,
                );
            }
            Panel { title: settings(condition), content }
        };
        let all = &self.conclusions.winners;
        let panels: Vec<_> = all.iter().take(MAX_PANELS).map(|winners| panel(&winners.group)).collect();
        let varies = |panel: &Panel<Vec<CostPoint>>| {
            panel.content.iter().any(|one| one.mark.x != panel.content[0].mark.x)
        };
        let is_all_zero = panels.iter().flat_map(|panel| &panel.content).all(|one| one.mark.y.mean == 0.0);
        if is_all_zero || !panels.iter().any(varies) {
            return None;
        }
        if all.len() > MAX_PANELS {
            let count = grouped(all.len() as u64);
            too_large.push(format!("There is no plot against cost, since it has room for {MAX_PANELS} conditions and there are {count}; `plot --where` draws any."));
            return None;
        }
        let line = if is_one_line { String::new() } else { format!(" {FRONTIER}") };
        let note = &format!("Each mark is a cell. One that is named beats every cheaper one.{line}");
        Some((format!("{}-cost", summary.columns[objective.column].name), self.scatter(panels, legend, note)))
    }

    pub(super) fn plot_race(&self, tuning: &Tuning) -> Picture {
        let Tuning { summary, finish, confirmation, .. } = tuning;
        let mut content = cost_points(summary, 0..summary.cells.len());
        for CostPoint { position, mark, series } in &mut content {
            if *position == finish.chosen {
                (*series, mark.label) = (2, settings(&summary.cells[*position].params));
                mark.y =
                    confirmation.summary.cells[0].estimates[summary.objectives[0].column].unwrap_or(mark.y);
            } else if finish.finalists.contains(position) {
                *series = 1;
            }
        }
        let legend = Legend {
            title: "setting".to_owned(),
            names: ["dropped", "finalist", "chosen"].map(str::to_owned).into(),
            is_ordered: false,
        };
        let each = if tuning.is_averaged() { "a setting, averaged over the conditions" } else { "a cell" };
        let note = format!(
            "Each mark is {each}. The chosen one is from fresh seeds. The others are from the race, which flatters those that went on."
        );
        self.scatter(vec![Panel { title: String::new(), content }], legend, &note)
    }

    fn scatter(&self, panels: Vec<Panel<Vec<CostPoint>>>, legend: Legend, note: &str) -> Picture {
        let Self { results, summary, .. } = self;
        let (quality, cost) = (
            &summary.columns[summary.objectives[0].column],
            summary.cost.map(|column| &summary.columns[column].metric),
        );
        let every = panels.iter().map(|panel| panel.content.len()).sum::<usize>().div_ceil(MAX_MARKS).max(1);
        let by_series = |Panel { title, content: cost_points }: Panel<Vec<CostPoint>>| {
            let mut content = vec![Vec::new(); legend.names.len().max(1)];
            let shown = cost_points.into_iter().enumerate().filter(|(index, one)| {
                index % every == 0 || one.mark.is_linked || !one.mark.label.is_empty()
            });
            for (_, CostPoint { mark, series, .. }) in shown {
                content[series].push(mark);
            }
            Panel { title, content }
        };
        let thinned =
            (every > 1).then(|| format!("One in {} of the unnamed cells is shown.", grouped(every as u64)));
        let notes =
            [format!("{note} {WHISKERS}")].into_iter().chain(results.manifest.notices.clone()).collect();
        let title = format!(
            "{} against {}",
            capitalised(&quality.label()),
            cost.map_or("trials", |cost| &cost.label)
        );
        Chart {
            heading: Heading {
                title,
                caption: Dataset::caption(results, summary),
                notes,
                left_out: Vec::from_iter(thinned),
                ..Heading::default()
            },
            x: vec![cost.map_or_else(|| Quantity::new("trials", Style::Plain), quantity)],
            y: vec![quantity(&quality.metric)],
            panels: panels.into_iter().map(by_series).collect(),
            legend,
            is_joined: false,
            guides: Vec::new(),
        }
        .draw()
    }
}
