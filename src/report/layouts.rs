//! A dataset as curves, bars or a heat map. Dimensions that are left over become panels.

use std::collections::BTreeMap;

use super::dataset::{Dataset, Point, quantity};
use crate::plot::{Bars, Chart, Heading, Heatmap, Legend, MAX_SERIES, Mark, Panel, Picture, Quantity, Style};
use crate::wording::format::capitalised;

pub(super) const MAX_PANELS: usize = 12;
const MAX_CURVE_POINTS: usize = 200;
const MAX_BARS: usize = 120;
const MAX_HEATMAP_SIDE: usize = 20;

pub(super) const WHISKERS: &str = "Whiskers are 95% intervals.";
pub(super) const SMALL_PRINT: &str = "The small print is the 95% interval.";

impl Dataset {
    /// Curves along `x` if its values are numbers, and otherwise bars. Each value of `by` is a series.
    pub fn along(mut self, x: Option<usize>, by: Option<usize>) -> Picture {
        if let Some(by) = by {
            self.thin(by, MAX_SERIES);
        }
        match x {
            Some(x) if self.dimensions[x].numbers.is_some() => self.curves(x, by),
            _ => self.bars(x, by),
        }
    }

    fn curves(mut self, x: usize, by: Option<usize>) -> Picture {
        self.thin(x, MAX_CURVE_POINTS);
        let used = [Some(x), by];
        let panels = self.panels(used, MAX_PANELS);
        let (numbers, legend) = (self.dimensions[x].numbers.clone().unwrap_or_default(), self.legend(by));
        let curves = |Panel { title, mut content }: Panel<Vec<(usize, usize, _)>>| {
            let mut series = vec![Vec::new(); legend.names.len().max(1)];
            content.sort_by_key(|&(along, ..)| along);
            for (along, which, estimate) in content {
                series[which].push(Mark::at(numbers[along], estimate));
            }
            Panel { title, content: series }
        };
        // Values that bunch at the low end, such as 1, 10, 100, were meant for a log scale.
        let is_bunched = numbers[0] > 0.0 && numbers[numbers.len() / 2] < numbers[numbers.len() - 1] / 4.0;
        Chart {
            heading: self.heading(used, WHISKERS),
            x: Quantity {
                label: self.dimensions[x].label.clone(),
                style: if is_bunched { Style::Wide } else { Style::Plain },
            },
            y: quantity(&self.metric),
            panels: panels.into_iter().map(curves).collect(),
            legend,
            is_joined: true,
            guide: None,
        }
        .draw()
    }

    fn bars(mut self, rows: Option<usize>, by: Option<usize>) -> Picture {
        let series = by.map_or(1, |by| self.dimensions[by].names.len());
        if let Some(rows) = rows {
            self.thin(rows, MAX_BARS / series);
        }
        let panels = self.panels([rows, by], MAX_PANELS / 2);
        Bars {
            heading: self.heading([rows, by], WHISKERS),
            quantity: quantity(&self.metric),
            rows: rows.map_or_else(|| vec![String::new()], |rows| self.dimensions[rows].names.clone()),
            legend: self.legend(by),
            panels,
        }
        .draw()
    }

    pub(super) fn heatmap(mut self, columns: usize, rows: usize) -> Picture {
        for dimension in [columns, rows] {
            self.thin(dimension, MAX_HEATMAP_SIDE);
        }
        let squares = self.dimensions[columns].names.len() * self.dimensions[rows].names.len();
        let used = [Some(columns), Some(rows)];
        let panels = self.panels(used, (800 / squares).clamp(2, MAX_PANELS));
        Heatmap {
            heading: self.heading([Some(columns.min(rows)), Some(columns.max(rows))], SMALL_PRINT),
            quantity: quantity(&self.metric),
            column_title: self.dimensions[columns].label.clone(),
            columns: self.dimensions[columns].names.clone(),
            row_title: self.dimensions[rows].label.clone(),
            rows: self.dimensions[rows].names.clone(),
            panels,
        }
        .draw()
    }

    /// The points by their place in the two `used` dimensions, in a panel for each setting of the rest.
    fn panels(
        &mut self,
        used: [Option<usize>; 2],
        most: usize,
    ) -> Vec<Panel<Vec<(usize, usize, crate::stats::Estimate)>>> {
        let others: Vec<usize> =
            (0..self.dimensions.len()).filter(|&index| !used.contains(&Some(index))).collect();
        let mut groups = BTreeMap::<Vec<usize>, Vec<_>>::new();
        for Point { at, estimate } in &self.points {
            let [first, second] = used.map(|dimension| dimension.map_or(0, |dimension| at[dimension]));
            groups
                .entry(others.iter().map(|&index| at[index]).collect())
                .or_default()
                .push((first, second, *estimate));
        }
        let (count, every) = (groups.len(), groups.len().div_ceil(most).max(1));
        if count > most {
            self.notes.push(format!(
                "{} of {count} panels are shown; `plyground plot --where` draws any other.",
                count.div_ceil(every)
            ));
        }
        let title = |place: &[usize]| {
            let setting = |(&index, &value): (&usize, &usize)| {
                format!("{} = {}", self.dimensions[index].key, self.dimensions[index].names[value])
            };
            others.iter().zip(place).map(setting).collect::<Vec<_>>().join(", ")
        };
        groups
            .into_iter()
            .step_by(every)
            .map(|(place, content)| Panel { title: title(&place), content })
            .collect()
    }

    pub(super) fn legend(&self, by: Option<usize>) -> Legend {
        by.map(|by| &self.dimensions[by]).map_or_else(Legend::default, |by| Legend {
            title: by.label.clone(),
            names: by.names.clone(),
            is_ordered: by.numbers.is_some(),
        })
    }

    pub(super) fn heading(&self, used: [Option<usize>; 2], intervals: &str) -> Heading {
        let keys: Vec<&str> =
            used.iter().flatten().map(|&index| self.dimensions[index].key.as_str()).collect();
        let by = if keys.is_empty() { String::new() } else { format!(" by {}", keys.join(" and ")) };
        let intervals =
            self.points.iter().any(|point| point.estimate.low.is_some()).then(|| intervals.to_owned());
        Heading {
            title: capitalised(&self.metric.label) + &by,
            caption: self.caption.clone(),
            notes: intervals.into_iter().chain(self.notes.iter().cloned()).collect(),
        }
    }
}
