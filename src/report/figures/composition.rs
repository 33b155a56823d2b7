//! Plots for cells that are mixtures, where a family of metrics has a member for each part.

use indexmap::IndexMap;

use crate::Metric;
use crate::plot::{
    Chart, Facets, Heading, Legend, MAX_SERIES, Mark, Panel, Picture, Quantity, Style, Ternary, Tile,
};
use crate::report::dataset::quantity;
use crate::report::layouts::WHISKERS;
use crate::report::{Dataset, Report};
use crate::summary::CellSummary;
use plyground_core::game::Composition;
use plyground_core::input::tree::{self, Table, settings};
use plyground_core::wording::format::capitalised;
use plyground_stats::Estimate;

/// The other axes give rows of panels, up to this many.
const MAX_GROUPS: usize = 4;

/// Each has a panel.
const MAX_PARTS: usize = 24;

/// More cells than this in a panel are not drawn.
const MAX_MIXES: usize = 6000;

pub(super) struct Mixtures<'r> {
    report: &'r Report<'r>,
    share: &'r str,
    parts: Vec<&'r str>,
    /// The cells by their settings on the other axes.
    groups: IndexMap<String, Vec<&'r CellSummary>>,
    left_out: Vec<String>,
}

/// A cell's settings on the axes that are not part of `axis`.
fn other_settings(cell: &CellSummary, axis: &str) -> Table {
    cell.params.clone().into_iter().filter(|(key, _)| !tree::is_within(key, axis)).collect()
}

impl<'r> Mixtures<'r> {
    /// `None` unless the mixture is what the sweep varies most.
    pub fn of(report: &'r Report, Composition { axis, share }: &'r Composition) -> Option<Self> {
        let shares = report.summary.columns.iter().filter(|column| column.metric.name == *share);
        let parts: Vec<&str> = shares.filter_map(|column| column.metric.member(&column.name)).collect();
        let mut groups = IndexMap::<String, Vec<_>>::new();
        for cell in report.summary.cells.iter().filter(|cell| cell.trials > 0) {
            groups.entry(settings(&other_settings(cell, axis))).or_default().push(cell);
        }
        let count = groups.len();
        groups.truncate(MAX_GROUPS);
        let left_out = Vec::from_iter(
            (count > MAX_GROUPS)
                .then(|| format!("The first {MAX_GROUPS} of {count} settings of the other axes are shown.")),
        );
        let most = groups.values().map(Vec::len).max()?;
        ((count.max(2)..=MAX_MIXES).contains(&most) && (2..=MAX_PARTS).contains(&parts.len()))
            .then_some(Self { report, share, parts, groups, left_out })
    }

    /// The number of mixtures.
    pub fn count(&self) -> usize {
        self.groups.values().map(Vec::len).max().unwrap_or(0)
    }

    pub fn why_no_ternary(&self) -> Option<String> {
        let (parts, member) = (self.parts.len(), &self.report.results.description.member);
        (parts > 3).then(|| {
            format!("There is no ternary map, since one shows 3 {member}s and these mixes have {parts}.")
        })
    }

    /// Each with the ending of its file's name.
    pub fn plots(&self, metric: &Metric) -> Vec<(&'static str, Picture)> {
        let mut plots = Vec::new();
        // A handful of mixes would not show the triangle.
        if let Some(corners) = <[&str; 3]>::try_from(&self.parts[..]).ok().filter(|_| self.count() >= 6) {
            if metric.is_rate() {
                plots.push(("leader", self.leaders(metric, corners)));
            }
            plots.push(("ternary", self.ternary(metric, corners)));
        }
        plots.push(("share", self.against_share(metric)));
        plots
    }

    fn value(cell: &CellSummary, family: &str, part: &str) -> Option<Estimate> {
        cell.metric(&format!("{family}.{part}"))
    }

    fn share(&self, cell: &CellSummary, part: &str) -> f64 {
        Self::value(cell, self.share, part).map_or(0.0, |share| share.mean)
    }

    /// A panel for each part in each group.
    fn panels<T>(&self, content: impl Fn(usize, &[&CellSummary]) -> T) -> Vec<Panel<T>> {
        let panel =
            |part: usize, cells| Panel { title: self.parts[part].to_owned(), content: content(part, cells) };
        self.groups.values().flat_map(|cells| (0..self.parts.len()).map(|part| panel(part, cells))).collect()
    }

    fn heading(&self, title: String, note: String) -> Heading {
        let caption = Dataset::caption(self.report.results, &self.report.summary);
        let facets = (self.groups.len() > 1).then(|| Facets {
            rows: self.groups.keys().cloned().collect(),
            columns: self.parts.iter().map(ToString::to_string).collect(),
        });
        Heading {
            title,
            caption,
            notes: vec![note],
            left_out: self.left_out.clone(),
            facets,
            ..Heading::default()
        }
    }

    fn legend(&self) -> Legend {
        Legend {
            title: self.report.results.description.member.clone(),
            names: self.parts.iter().map(ToString::to_string).collect(),
            is_ordered: false,
        }
    }

    fn ternary(&self, metric: &Metric, corners: [&str; 3]) -> Picture {
        let tile = |part: usize, cell: &CellSummary| Tile {
            shares: corners.map(|part| self.share(cell, part)),
            value: Self::value(cell, &metric.name, corners[part]),
            series: part,
        };
        let member = &self.report.results.description.member;
        let note = format!(
            "Each hexagon is a mix: the nearer a corner, the more of that {member}. Blank ones lack the panel's {member}."
        );
        Ternary {
            heading: self
                .heading(format!("{} of each {member} in each mix", capitalised(&metric.label)), note),
            quantity: quantity(metric),
            corners: corners.map(str::to_owned),
            legend: Legend::default(),
            panels: self.panels(|part, cells| cells.iter().map(|cell| tile(part, cell)).collect()),
        }
        .draw()
    }

    fn leaders(&self, metric: &Metric, corners: [&str; 3]) -> Picture {
        let tile = |cell: &&CellSummary| {
            let values = corners.map(|part| Self::value(cell, &metric.name, part));
            let mean = |part: &usize| values[*part].map_or(f64::NEG_INFINITY, |value| value.mean);
            let series = (0..3).max_by(|one, other| mean(one).total_cmp(&mean(other))).unwrap_or(0);
            Tile { shares: corners.map(|part| self.share(cell, part)), value: values[series], series }
        };
        let member = &self.report.results.description.member;
        let note = format!(
            "Each hexagon is a mix: the nearer a corner, the more of that {member}. It shows the leader's {}.",
            metric.label
        );
        Ternary {
            heading: Heading {
                facets: None,
                ..self.heading(format!("The {member} with the highest {} in each mix", metric.label), note)
            },
            quantity: quantity(metric),
            corners: corners.map(str::to_owned),
            legend: self.legend(),
            panels: self
                .groups
                .iter()
                .map(|(title, cells)| Panel {
                    title: title.clone(),
                    content: cells.iter().map(tile).collect(),
                })
                .collect(),
        }
        .draw()
    }

    fn against_share(&self, metric: &Metric) -> Picture {
        let share = self.report.results.description.metric_of(self.share).label;
        let series = |part: usize, cells: &[&CellSummary]| {
            let mark = |cell: &&CellSummary| {
                Some(Mark::at(
                    self.share(cell, self.parts[part]),
                    Self::value(cell, &metric.name, self.parts[part])?,
                ))
            };
            // The empty series before it give each part its own colour.
            let mut series = vec![Vec::new(); part % MAX_SERIES];
            series.push(cells.iter().filter_map(mark).collect());
            series
        };
        let note = format!("Each mark is a mix; those at one share differ in the company. {WHISKERS}");
        Chart {
            heading: self.heading(format!("{} against {share}", capitalised(&metric.label)), note),
            x: vec![Quantity::new(share, Style::Rate)],
            y: vec![quantity(metric)],
            legend: Legend::default(),
            panels: self.panels(series),
            is_joined: false,
            guides: Vec::from_iter(
                metric.is_rate().then(|| ("fair share".to_owned(), [(0.0, 0.0), (1.0, 1.0)])),
            ),
        }
        .draw()
    }
}
