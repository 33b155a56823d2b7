//! A plot of the user's own choosing, from one folder or several.

use std::path::Path;

use super::appearance::{Appearance, PlotKind};
use super::dataset::{Dataset, Part};
use super::filter::FOLDER;
use super::layouts::Layout;
use super::query::{METRIC, Query};
use crate::plot::Picture;
use crate::sweep::Results;
use crate::{Error, Result};

pub(crate) struct PlotRequest<'r> {
    pub x: &'r str,
    pub y: &'r str,
    pub by: Option<&'r str>,
    pub rows: Option<&'r str>,
    pub columns: Option<&'r str>,
    pub selection: &'r str,
    pub renames: &'r [String],
    pub appearance: &'r Appearance,
}

pub(crate) struct CustomPlot {
    pub picture: Picture,
    /// What the user should know, and the picture may not say.
    pub notices: Vec<String>,
    plotted: Dataset,
}

impl CustomPlot {
    pub fn save_data(&self, path: &Path) -> Result<()> {
        self.plotted.save(path)
    }
}

impl PlotRequest<'_> {
    pub fn draw(&self, folders: &[Results]) -> Result<CustomPlot> {
        let flags =
            [("--x", Some(self.x)), ("--by", self.by), ("--rows", self.rows), ("--columns", self.columns)];
        let keys = flags.into_iter().filter_map(|(flag, key)| Some((flag, key?))).collect();
        let mut dataset =
            Query { metric: ("--y", self.y), keys, selection: self.selection, renames: self.renames }
                .dataset(folders)?;
        let layout = self.layout(&dataset, &folders[0].description.member)?;
        self.check_scales(&dataset, &layout)?;
        let picture = layout.draw(&mut dataset);
        if picture.is_cramped {
            let advice = "make it larger, lower --font-size, or choose fewer cells with --where";
            return Err(Error::input("the labels do not fit").with_advice(advice).at("--size"));
        }
        let mut notices = picture.heading.left_out.clone();
        if dataset.is_all_zero() {
            notices.push(format!("`{}` is 0 in every chosen cell.", self.y));
        }
        Ok(CustomPlot { picture, notices, plotted: dataset })
    }

    fn layout(&self, dataset: &Dataset, member: &str) -> Result<Layout> {
        let constant =
            || Error::input(format!("`{}` has the same value in all the chosen cells", self.x)).at("--x");
        let x = dataset.place(self.x).ok_or_else(constant)?;
        let [by, rows, columns] = [self.by, self.rows, self.columns].map(|key| dataset.place(key?));
        let mut layout = Layout {
            x: Some(x),
            by: by.filter(|&by| by != x),
            rows,
            columns,
            appearance: self.appearance.clone(),
        };
        let used = Vec::from_iter([layout.x, layout.by, rows, columns].into_iter().flatten());
        if let Some(twice) = (1..used.len()).find(|&place| used[..place].contains(&used[place])) {
            return Err(Error::input(format!(
                "`{}` can have only one of --x, --by, --rows and --columns",
                dataset.dimensions[used[twice]].key
            )));
        }
        let (needed, is_heatmap) =
            (dataset.distinguishing_dimensions(&used), self.appearance.kind == Some(PlotKind::Heatmap));
        if self.by.is_none() {
            let member = dataset.place(member).filter(|member| !used.contains(member));
            let folder = dataset.place(FOLDER).filter(|folder| needed.contains(folder));
            layout.by = member.or(folder).or(needed.first().copied().filter(|_| is_heatmap));
        }
        if is_heatmap && dataset.place(METRIC).is_some() {
            return Err(Error::input("a heat map has one scale of colours, so it takes one metric").at("--y"));
        }
        if is_heatmap && layout.by.is_none() {
            return Err(Error::input("a heat map needs a second axis that varies, as --by").at("--kind"));
        }
        Ok(layout)
    }

    fn check_scales(&self, dataset: &Dataset, layout: &Layout) -> Result<()> {
        let (appearance, x) = (self.appearance, &dataset.dimensions[layout.x.unwrap_or_default()]);
        let refuse = |flag: &str, cause: String| Err(Error::input(cause).at(flag));
        for (flag, dimension) in [("--x", layout.x), ("--by", layout.by)] {
            let Some(key) = dimension.map(|dimension| &dataset.dimensions[dimension].key) else { continue };
            let unit = |part: &Part| (part.column.metric.is_rate(), part.column.metric.unit.clone());
            let share_a_panel = |one: &Part, other: &Part| {
                one.at.iter().all(|(own, value)| own == key || other.at.get(own) == Some(value))
            };
            let mut pairs =
                dataset.parts.iter().flat_map(|one| dataset.parts.iter().map(move |other| (one, other)));
            if let Some((one, other)) =
                pairs.find(|(one, other)| share_a_panel(one, other) && unit(one) != unit(other))
            {
                let [one, other] = [one, other].map(|part| &part.quantity.label);
                return refuse(
                    flag,
                    format!("{one} and {other} cannot share an axis; --columns {key} gives each a panel"),
                );
            }
        }
        if appearance.log_x
            && !(x.is_numeric && matches!(layout.kind(dataset), PlotKind::Curves | PlotKind::Scatter))
        {
            return refuse("--log-x", "it needs numbers on --x, in curves or a scatter plot".to_owned());
        }
        if appearance.log_x && x.places()[0] < 0.0 {
            return refuse("--log-x", format!("`{}` has values below 0", self.x));
        }
        if appearance.log_y && dataset.points.iter().any(|point| point.estimate.mean < 0.0) {
            return refuse("--log-y", format!("`{}` has values below 0", self.y));
        }
        match appearance.y_range {
            Some((low, _)) if appearance.log_y && low <= 0.0 => {
                refuse("--y-range", "with --log-y, it must start above 0".to_owned())
            }
            Some((low, high)) if high >= 2.0 && dataset.column.metric.is_rate() => refuse(
                "--y-range",
                format!("`{}` lies from 0 to 1; for percentages, write {low}%,{high}%", self.y),
            ),
            _ => Ok(()),
        }
    }
}
