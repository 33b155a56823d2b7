//! A dataset as curves, bars, a heat map or a scatter plot. Dimensions that are left over become panels.

use std::collections::{BTreeMap, BTreeSet};

use super::appearance::{Appearance, PlotKind};
use super::dataset::{Dataset, Point};
use super::filter::GAME;
use super::query::METRIC;
use crate::plot::{
    Bars, Chart, Facets, Heading, Heatmap, Legend, MAX_SERIES, Mark, Panel, Paper, Picture, Quantity, Style,
};
use plyground_core::input::tree::settings;
use plyground_core::wording::format::{capitalised, counted, grouped, listed};
use plyground_stats::Goal;

pub(super) const MAX_PANELS: usize = 12;
pub(super) const MAX_MARKS: usize = 2000;
pub(super) const MAX_HEATMAP_SIDE: usize = 60;
const MAX_CURVE_POINTS: usize = 200;
const MAX_BAR_ROWS: usize = 200;

/// More names than this are sorted by their means.
const MAX_UNSORTED: usize = 12;

/// A scatter plot names its marks if a panel has no more than this.
const MAX_NAMED_MARKS: usize = 16;

pub(super) const WHISKERS: &str = "Whiskers are 95% intervals.";

pub(super) const FRONTIER: &str = "A line joins the marks of a series that beat all its cheaper ones.";

/// Has a line drawn through a series' `marks`, from the cheapest on. Where they differ in several keys, a line through
/// all would only zigzag.
pub(super) fn link<'m>(marks: impl Iterator<Item = &'m mut Mark>, goal: Goal, differ_in_one_key: bool) {
    let mut best_so_far = f64::NEG_INFINITY;
    for mark in marks {
        mark.is_linked = differ_in_one_key || goal.utility(mark.y.mean) > best_so_far;
        best_so_far = best_so_far.max(goal.utility(mark.y.mean));
    }
}

/// Which dimension of a dataset goes where.
#[derive(Debug, Clone, Default)]
pub(crate) struct Layout {
    pub x: Option<usize>,
    /// The series, or the rows of a heat map.
    pub by: Option<usize>,
    /// The rows and the columns of panels.
    pub rows: Option<usize>,
    pub columns: Option<usize>,
    pub appearance: Appearance,
}

/// The panels of a plot, before anything is drawn in them.
struct Panels {
    panels: Vec<Panel<Vec<Point>>>,
    facets: Option<Facets>,
    /// The dimensions that are the same throughout a panel.
    fixed: Vec<usize>,
}

impl Layout {
    pub fn kind(&self, dataset: &Dataset) -> PlotKind {
        self.appearance.kind.unwrap_or(match self.x.map(|x| &dataset.dimensions[x]) {
            Some(x) if x.is_scattered => PlotKind::Scatter,
            Some(x) if x.is_numeric && !self.appearance.sort => PlotKind::Curves,
            _ => PlotKind::Bars,
        })
    }

    /// As one of a folder's figures that come as PDF too.
    pub fn figure(&self, dataset: &Dataset, paper: Paper) -> Picture {
        let on = |paper| Self { appearance: Appearance { paper, ..self.appearance.clone() }, ..self.clone() };
        paper.figure(|paper| on(paper).draw(&mut dataset.clone()))
    }

    /// Leaves in `dataset` only what it has drawn.
    pub fn draw(&self, dataset: &mut Dataset) -> Picture {
        let kind = self.kind(dataset);
        let sorted = [self.x, self.by.filter(|_| kind == PlotKind::Heatmap)];
        for dimension in sorted.into_iter().flatten() {
            let own = &dataset.dimensions[dimension];
            let is_asked = self.appearance.sort && (Some(dimension) == self.x || !own.is_numeric);
            if is_asked
                || (!own.is_numeric && own.values.len() > MAX_UNSORTED && !self.appearance.keeps_order)
            {
                dataset.sort(dimension);
            }
        }
        match (kind, self.x, self.by) {
            (PlotKind::Heatmap, Some(x), Some(by)) => self.heatmap(dataset, x, by),
            (PlotKind::Curves | PlotKind::Scatter, Some(x), _) => {
                self.chart(dataset, x, kind == PlotKind::Curves)
            }
            _ => self.bars(dataset),
        }
    }

    fn chart(&self, dataset: &mut Dataset, x: usize, is_joined: bool) -> Picture {
        let most = match (dataset.dimensions[x].is_numeric, is_joined) {
            (false, _) => MAX_HEATMAP_SIDE,
            (true, true) => MAX_CURVE_POINTS,
            (true, false) => MAX_MARKS,
        };
        self.thin(dataset, [most, MAX_SERIES]);
        let Panels { panels, facets, fixed } =
            self.panels(dataset, MAX_PANELS, !dataset.dimensions[x].is_scattered);
        let series = Vec::from_iter(fixed.into_iter().chain(self.by));
        let hidden = dataset.varying_beside(&series, &[&series[..], &[x]].concat());
        if !hidden.is_empty() {
            let keys = Vec::from_iter(hidden.iter().map(|&index| &dataset.dimensions[index].key));
            let which = if is_joined { "The points of a curve" } else { "The marks" };
            dataset.notes.push(format!("{which} also differ in {}.", listed(&keys)));
        }
        let is_cost = !is_joined && matches!(dataset.dimensions[x].quantity.style, Style::Wide | Style::Time);
        // In each panel, since games have keys of their own.
        let varying = |points: &[Point]| {
            let varies = |&own: &usize| points.iter().any(|point| point.at[own] != points[0].at[own]);
            Vec::from_iter(hidden.iter().copied().filter(varies))
        };
        if is_cost && panels.iter().any(|panel| varying(&panel.content).len() > 1) {
            dataset.notes.push(FRONTIER.to_owned());
        }
        let (own, legend, dataset) = (&dataset.dimensions[x], self.legend(dataset), &*dataset);
        let (places, y) = (own.places(), self.quantities(dataset, &panels));
        let marks = |Panel { title, mut content }: Panel<Vec<Point>>| {
            let hidden = varying(&content);
            let is_named = own.is_scattered && hidden.len() <= 3 && content.len() <= MAX_NAMED_MARKS;
            let part = content.first().and_then(|point| dataset.part_of(point));
            let goal = Goal::of(&part.map_or(&dataset.column, |part| &dataset.parts[part].column).metric);
            let mut series = vec![Vec::new(); legend.names.len().max(1)];
            content.sort_by_key(|point| point.at[x]);
            for point in content {
                let label =
                    if is_named { settings(&dataset.settings(&point, &hidden)) } else { String::new() };
                series[self.by.map_or(0, |by| point.at[by])]
                    .push(Mark { label, ..Mark::at(places[point.at[x]], point.estimate) });
            }
            series
                .iter_mut()
                .filter(|_| is_cost)
                .for_each(|marks| link(marks.iter_mut(), goal, hidden.len() <= 1));
            Panel { title, content: series }
        };
        let mut quantity =
            Quantity { is_log: self.appearance.log_x, ..relabelled(&own.quantity, &self.appearance.x_label) };
        // Values that bunch at the low end, such as 1, 10, 100, were meant for a log scale.
        if quantity.style == Style::Plain
            && places[0] > 0.0
            && places[places.len() / 2] < places[places.len() - 1] / 4.0
        {
            quantity.style = Style::Wide;
        }
        if !own.is_numeric {
            quantity.names = own.names();
        }
        // A depth of 8 is one thing in one game, and another in the next.
        let game = dataset
            .place(GAME)
            .filter(|game| series.contains(game) && self.by != Some(*game) && own.is_numeric);
        let of_game = |game: usize, panel: &Panel<Vec<Point>>| Quantity {
            group: panel.content.first().map(|point| point.at[game]),
            ..quantity.clone()
        };
        Chart {
            heading: self.heading(dataset, facets, Some(WHISKERS)),
            x: game.map_or_else(
                || vec![quantity.clone()],
                |game| panels.iter().map(|panel| of_game(game, panel)).collect(),
            ),
            y,
            panels: panels.into_iter().map(marks).collect(),
            legend,
            is_joined,
            guides: Vec::new(),
        }
        .draw()
    }

    fn bars(&self, dataset: &mut Dataset) -> Picture {
        let is_one_panel =
            dataset.distinguishing_dimensions(&Vec::from_iter(self.x.into_iter().chain(self.by))).is_empty();
        let series = self.by.map_or(1, |by| dataset.dimensions[by].values.len().min(MAX_SERIES));
        let most = if is_one_panel { 6 * MAX_BAR_ROWS } else { MAX_BAR_ROWS };
        self.thin(dataset, [(most / series).min(MAX_BAR_ROWS), MAX_SERIES]);
        let Panels { panels, facets, .. } = self.panels(dataset, MAX_PANELS / 2, true);
        let rows = self.x.map(|x| &dataset.dimensions[x]);
        // Names explain themselves, and numbers do not.
        let usual_title = || Some(rows.filter(|rows| rows.values[0].is_number())?.quantity.label.clone());
        Bars {
            heading: self.heading(dataset, facets, Some(WHISKERS)),
            quantities: self.quantities(dataset, &panels),
            row_title: self.appearance.x_label.clone().or_else(usual_title).unwrap_or_default(),
            rows: rows.map_or_else(|| vec![String::new()], |rows| rows.names()),
            legend: self.legend(dataset),
            panels: self.by_place(panels),
        }
        .draw()
    }

    fn heatmap(&self, dataset: &mut Dataset, x: usize, by: usize) -> Picture {
        self.thin(dataset, [MAX_HEATMAP_SIDE; 2]);
        let squares = dataset.dimensions[x].values.len() * dataset.dimensions[by].values.len();
        let Panels { panels, facets, .. } = self.panels(dataset, (800 / squares).clamp(2, MAX_PANELS), true);
        let [columns, rows] = [x, by].map(|dimension| &dataset.dimensions[dimension]);
        Heatmap {
            heading: self.heading(dataset, facets, None),
            quantity: self.quantity(&dataset.quantity),
            column_title: relabelled(&columns.quantity, &self.appearance.x_label).label,
            columns: columns.names(),
            row_title: relabelled(&rows.quantity, &self.appearance.by_label).label,
            rows: rows.names(),
            panels: self.by_place(panels),
            is_histogram: false,
        }
        .draw()
    }

    /// To at most so many values of `x` and of `by`.
    fn thin(&self, dataset: &mut Dataset, most: [usize; 2]) {
        for (dimension, most) in [self.x, self.by].into_iter().zip(most) {
            if let Some(dimension) = dimension {
                dataset.thin(dimension, most);
            }
        }
    }

    /// With one dimension, panels wrap onto new rows. With more, they form a grid. With `tells_apart`,
    /// dimensions are added until no two points of a series coincide.
    fn panels(&self, dataset: &mut Dataset, most: usize, tells_apart: bool) -> Panels {
        let used = Vec::from_iter([self.x, self.by, self.rows, self.columns].into_iter().flatten());
        let mut others = dataset.distinguishing_dimensions(&used);
        others.retain(|&other| tells_apart || dataset.dimensions[other].has_own_scales);
        let is_asked = self.rows.or(self.columns).is_some();
        let is_grid = is_asked || others.len() > 1;
        let longest = (0..others.len()).max_by_key(|&place| dataset.dimensions[others[place]].values.len());
        let across = Vec::from_iter(self.columns.or_else(|| Some(others.remove(longest?))));
        let down = Vec::from_iter(self.rows.into_iter().chain(others));
        let [most_down, most_across] = match (is_asked, is_grid) {
            (true, _) => [MAX_PANELS, MAX_PANELS],
            (false, true) => [most.div_ceil(2), most.div_ceil(2).max(2)],
            (false, false) => [1, most],
        };

        let mut groups = BTreeMap::<[Vec<usize>; 2], Vec<Point>>::new();
        for point in std::mem::take(&mut dataset.points) {
            groups.entry([point.on(&down), point.on(&across)]).or_default().push(point);
        }
        let [rows, columns] = [(0, most_down), (1, most_across)].map(|(side, most)| {
            let all = BTreeSet::from_iter(groups.keys().map(|place| place[side].clone()));
            let every = all.len().div_ceil(most).max(1);
            Vec::from_iter(all.into_iter().step_by(every))
        });
        let names = Vec::from_iter(dataset.dimensions.iter().map(|dimension| (dimension, dimension.names())));
        let title = |dimensions: &[usize], place: &[usize]| {
            let setting = |(&index, &value): (&usize, &usize)| match &names[index] {
                // A metric has its name on the axis.
                (own, _) if own.has_own_scales && own.key == METRIC => None,
                (own, names) if own.given_names.contains_key(&own.values[value]) => {
                    Some(names[value].clone())
                }
                (own, names) => Some(format!("{} = {}", own.key, names[value])),
            };
            Vec::from_iter(dimensions.iter().zip(place).filter_map(setting)).join(", ")
        };
        let (count, mut panels) = (groups.len(), Vec::new());
        for place in rows.iter().flat_map(|row| columns.iter().map(|column| [row.clone(), column.clone()])) {
            panels.push(Panel {
                title: title(&across, &place[1]),
                content: groups.remove(&place).unwrap_or_default(),
            });
        }
        let titles =
            |dimensions, places: &[Vec<usize>]| places.iter().map(|place| title(dimensions, place)).collect();
        let facets =
            is_grid.then(|| Facets { rows: titles(&down, &rows), columns: titles(&across, &columns) });
        if !groups.is_empty() {
            let (shown, all) = (grouped((count - groups.len()) as u64), counted(count as u64, "panel"));
            dataset.left_out.push(format!("{shown} of {all} are shown; `plot --where` draws any other."));
        }
        dataset.points = panels.iter().flat_map(|panel| panel.content.clone()).collect();
        Panels { panels, facets, fixed: [down, across].concat() }
    }

    /// Each point's place in `x` and in `by`, and its value.
    fn by_place(
        &self,
        panels: Vec<Panel<Vec<Point>>>,
    ) -> Vec<Panel<Vec<(usize, usize, plyground_stats::Estimate)>>> {
        let placed = |point: Point| {
            (self.x.map_or(0, |x| point.at[x]), self.by.map_or(0, |by| point.at[by]), point.estimate)
        };
        panels
            .into_iter()
            .map(|Panel { title, content }| Panel {
                title,
                content: content.into_iter().map(placed).collect(),
            })
            .collect()
    }

    fn quantity(&self, quantity: &Quantity) -> Quantity {
        Quantity {
            is_log: self.appearance.log_y,
            range: self.appearance.y_range,
            ..relabelled(quantity, &self.appearance.y_label)
        }
    }

    /// One for all the panels, unless they show different metrics or games.
    fn quantities(&self, dataset: &Dataset, panels: &[Panel<Vec<Point>>]) -> Vec<Quantity> {
        let of_panel = |panel: &Panel<Vec<Point>>| {
            let parts = Vec::from_iter(BTreeSet::from_iter(
                panel.content.iter().filter_map(|point| dataset.part_of(point)),
            ));
            let first = parts.first().map(|&part| &dataset.parts[part].quantity);
            let shared = first
                .filter(|first| parts.iter().all(|&part| dataset.parts[part].quantity.label == first.label));
            Quantity { group: parts.first().copied(), ..self.quantity(shared.unwrap_or(&dataset.quantity)) }
        };
        let own = Vec::from_iter(panels.iter().map(of_panel));
        let is_shared = |other: &Quantity| {
            other.group == own[0].group
                || (other.label == own[0].label && (other.style == Style::Rate || other.range.is_some()))
        };
        if own.iter().all(is_shared) { vec![Quantity { group: None, ..own[0].clone() }] } else { own }
    }

    fn legend(&self, dataset: &Dataset) -> Legend {
        self.by.map(|by| &dataset.dimensions[by]).map_or_else(Legend::default, |by| Legend {
            title: relabelled(&by.quantity, &self.appearance.by_label).label,
            names: by.names(),
            is_ordered: by.is_numeric,
        })
    }

    /// `intervals` says how they are drawn.
    fn heading(&self, dataset: &Dataset, facets: Option<Facets>, intervals: Option<&str>) -> Heading {
        let mut used = Vec::from_iter(self.x.into_iter().chain(self.by));
        if self.kind(dataset) == PlotKind::Heatmap {
            used.sort_unstable();
        }
        let keys = Vec::from_iter(used.iter().map(|&index| match &dataset.dimensions[index] {
            own if own.is_scattered => own.quantity.label.split(" (").next().unwrap_or_default(),
            own => own.key.as_str(),
        }));
        let by = if keys.is_empty() { String::new() } else { format!(" by {}", keys.join(" and ")) };
        let intervals = intervals.filter(|_| dataset.points.iter().any(|point| point.estimate.low.is_some()));
        Heading {
            title: self
                .appearance
                .title
                .clone()
                .unwrap_or_else(|| capitalised(&dataset.column.label()) + &by),
            caption: dataset.caption.clone(),
            notes: intervals.map(str::to_owned).into_iter().chain(dataset.notes.iter().cloned()).collect(),
            left_out: dataset.left_out.clone(),
            facets,
            paper: self.appearance.paper,
        }
    }
}

fn relabelled(quantity: &Quantity, label: &Option<String>) -> Quantity {
    let given = |label: &String| Quantity { label: label.clone(), is_label_final: true, ..quantity.clone() };
    label.as_ref().map_or_else(|| quantity.clone(), given)
}
