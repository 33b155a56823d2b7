//! The expressive range of some levels: how many have each linearity and leniency.

use indexmap::IndexMap;

use crate::games::classic::Checked;
use crate::plot::{Heading, Heatmap, Panel, Picture, Quantity, Style};
use plyground_core::wording::format::counted;
use plyground_stats::Estimate;

/// The number of bins along each axis.
const BINS: i64 = 25;

/// Each folder is taken for a generator, and gets a panel if there are no more than this.
const MAX_FOLDERS: usize = 12;

/// [`BINS`] bins, whose bounds are round numbers of thousandths.
struct Bins {
    first: i64,
    width: i64,
}

impl Bins {
    fn covering(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let (least, most) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?);
        let widths = (0..).flat_map(|power| [10, 20, 25, 40, 50].map(|digits| digits * 10_i64.pow(power)));
        let from_least = |width| Self { first: Self { first: 0, width }.unclamped(least), width };
        widths.map(from_least).find(|bins| bins.unclamped(most - 1e-3) < BINS)
    }

    fn unclamped(&self, value: f64) -> i64 {
        ((value * 1000.0).round() as i64).div_euclid(self.width) - self.first
    }

    fn of(&self, value: f64) -> usize {
        self.unclamped(value).min(BINS - 1) as usize
    }

    fn lower_bounds(&self) -> impl DoubleEndedIterator<Item = String> {
        (self.first..self.first + BINS)
            .map(|bin| ((bin * self.width) as f64 / 1000.0).to_string().replace('-', "−"))
    }
}

pub fn expressive_range(levels: &[(String, Checked)]) -> Option<Picture> {
    let mut folders = IndexMap::<&str, Vec<(f64, f64)>>::new();
    for (name, Checked { measures, .. }) in levels {
        if let Some(point) = measures.linearity.zip(measures.leniency) {
            folders.entry(name.rsplit_once('/').map_or(".", |(folder, _)| folder)).or_default().push(point);
        }
    }
    let all = Vec::from_iter(folders.values().flatten().copied());
    if !(2..=MAX_FOLDERS).contains(&folders.len()) {
        folders = IndexMap::from([("", all.clone())]);
    }
    let across = Bins::covering(all.iter().map(|&(linearity, _)| linearity))?;
    let up = Bins::covering(all.iter().map(|&(_, leniency)| leniency))?;
    let panel = |(folder, points): (&str, Vec<(f64, f64)>)| {
        let mut counts = IndexMap::<_, f64>::new();
        for (linearity, leniency) in points {
            *counts.entry((across.of(linearity), BINS as usize - 1 - up.of(leniency))).or_default() += 1.0;
        }
        let content =
            counts.into_iter().map(|((column, row), count)| (column, row, Estimate::bare(count))).collect();
        Panel { title: folder.to_owned(), content }
    };
    let heatmap = Heatmap {
        heading: Heading {
            title: "Expressive range".to_owned(),
            caption: format!("{}, by linearity and leniency", counted(all.len() as u64, "level")),
            notes: vec!["Each bin is named by its lower bound.".to_owned()],
            ..Heading::default()
        },
        quantity: Quantity::new("levels", Style::Wide),
        column_title: "linearity".to_owned(),
        columns: across.lower_bounds().collect(),
        row_title: "leniency".to_owned(),
        rows: up.lower_bounds().rev().collect(),
        panels: folders.into_iter().map(panel).collect(),
        is_histogram: true,
    };
    Some(heatmap.draw())
}
