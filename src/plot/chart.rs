//! Curves and scatter plots, with whiskers for intervals.

use super::canvas::{Area, Canvas, Spot};
use super::frame::{Frame, Heading, Legend, Panel, Room};
use super::palette::{self, GRID, MUTED};
use super::render::Picture;
use super::scale::{Quantity, Scale};
use super::text::{BODY, SMALL};
use crate::stats::Estimate;

/// Keeps markers at the ends of a scale inside the panel.
const INSET: f64 = 12.0;

/// A longer curve is drawn without markers.
const MAX_MARKERS: usize = 40;

#[derive(Debug, Clone)]
pub(crate) struct Mark {
    pub x: f64,
    pub y: Estimate,
    /// Written beside the mark, where there is room.
    pub label: String,
}

impl Mark {
    pub fn at(x: f64, y: Estimate) -> Self {
        Self { x, y, label: String::new() }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Chart {
    pub heading: Heading,
    pub x: Quantity,
    pub y: Quantity,
    pub legend: Legend,
    /// The marks of each series, from left to right.
    pub panels: Vec<Panel<Vec<Vec<Mark>>>>,
    /// Curves, as against a scatter plot.
    pub is_joined: bool,
    /// A named line to compare with, by its ends.
    pub guide: Option<(String, [Spot; 2])>,
}

#[derive(Clone, Copy)]
struct Axes {
    area: Area,
    x: Scale,
    y: Scale,
}

impl Axes {
    fn spot(self, x: f64, y: f64) -> Spot {
        let Self { area, .. } = self;
        (
            area.left + INSET + self.x.share(x) * (area.width - 2.0 * INSET),
            area.bottom() - INSET - self.y.share(y) * (area.height - 2.0 * INSET),
        )
    }
}

impl Chart {
    pub fn draw(&self) -> Picture {
        let x = Scale::covering(self.x.style, self.marks().map(|mark| mark.x), []);
        let guide = self.guide.iter().flat_map(|(_, ends)| ends.map(|(_, y)| Estimate::bare(y)));
        let y = Scale::around(self.y.style, self.marks().map(|mark| mark.y).chain(guide), []);
        let (width, height) = match self.panels.len() {
            1 => (680.0, 380.0),
            2 | 4 => (460.0, 290.0),
            _ => (330.0, 230.0),
        };
        let left = 32.0 + SMALL.widest(&y.labels(&y.ticks(7)));
        let mut frame =
            Frame::new(&self.heading, Room { width, height, left, below: 44.0 }, self.panels.len());
        frame.legend(&self.legend, |canvas, (x, y), series| {
            if self.is_joined {
                canvas.line([(x - 11.0, y), (x + 11.0, y)], self.legend.colour(series), 2.0);
            }
            canvas.marker((x, y), series, self.legend.colour(series));
        });
        frame.finish(&self.panels, |canvas, area, all_series| {
            let axes = Axes { area, x, y };
            self.draw_axes(canvas, axes, left);
            self.draw_series(canvas, axes, all_series);
            self.draw_labels(canvas, axes, all_series);
        })
    }

    fn marks(&self) -> impl Iterator<Item = &Mark> + Clone {
        self.panels.iter().flat_map(|panel| panel.content.iter().flatten())
    }

    /// The swept values themselves if their labels fit, and otherwise round numbers.
    fn x_ticks(&self, axes: Axes) -> Vec<f64> {
        let mut values: Vec<f64> = self.marks().map(|mark| mark.x).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let labels = axes.x.labels(&values);
        let fits = |index: usize| {
            let gap = axes.spot(values[index], 0.0).0 - axes.spot(values[index - 1], 0.0).0;
            gap >= (SMALL.width(&labels[index]) + SMALL.width(&labels[index - 1])) / 2.0 + 3.0
        };
        if self.is_joined && (1..values.len()).all(fits) {
            values
        } else {
            axes.x.ticks((axes.area.width / 50.0) as usize)
        }
    }

    fn draw_axes(&self, canvas: &mut Canvas, axes: Axes, left: f64) {
        let Axes { area, x, y } = axes;
        let ticks = y.ticks(7);
        for (&tick, label) in ticks.iter().zip(y.labels(&ticks)) {
            let level = axes.spot(x.low, tick).1;
            canvas.line([(area.left, level), (area.right(), level)], GRID, 1.0);
            canvas.text((area.left - 6.0, level), &label, SMALL.to_the_right());
        }
        let has_zero = x.is_log && self.marks().any(|mark| mark.x == 0.0);
        let ticks = self.x_ticks(axes);
        for (&tick, label) in ticks.iter().zip(x.labels(&ticks)) {
            let along = axes.spot(tick, y.low).0;
            canvas.line([(along, area.bottom()), (along, area.bottom() + 4.0)], MUTED, 1.0);
            canvas.text(
                (along, area.bottom() + 13.0),
                if has_zero && x.share(tick) < 1e-6 { "0" } else { &label },
                SMALL.centred(),
            );
        }
        canvas.line([(area.left, area.bottom()), (area.right(), area.bottom())], MUTED, 1.0);
        canvas.text(
            (area.centre().0, area.bottom() + 32.0),
            &BODY.elide(&x.title(&self.x), area.width),
            BODY.centred(),
        );
        let title = BODY.elide(&y.title(&self.y), area.height + 60.0);
        canvas.text((area.left - left + 10.0, area.centre().1), &title, BODY.turned());
        if let Some((name, ends)) = &self.guide {
            let [from, to] = ends.map(|(x, y)| axes.spot(x, y));
            let along = |share: f64| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
            for dash in 0..40 {
                canvas.line([0.0, 0.6].map(|end| along((f64::from(dash) + end) / 40.0)), MUTED, 1.0);
            }
            // Curves mostly rise, which leaves the upper left of a level line and the lower right of a slope free.
            if from.1 == to.1 {
                canvas.text((from.0, from.1 - 9.0), name, SMALL);
            } else {
                canvas.text((along(0.55).0 + 12.0, along(0.55).1 + 12.0), name, SMALL);
            }
        }
    }

    fn draw_series(&self, canvas: &mut Canvas, axes: Axes, all_series: &[Vec<Mark>]) {
        // Series stand a little apart, or their whiskers would hide each other.
        let is_dodged = self.is_joined && self.marks().any(|mark| mark.y.low.is_some());
        let dodge = if is_dodged { (12.0 / all_series.len() as f64).min(3.0) } else { 0.0 };
        let spot = |series: usize, x, y| {
            let (x, y) = axes.spot(x, y);
            (x + (series as f64 - (all_series.len() - 1) as f64 / 2.0) * dodge, y)
        };
        for (series, marks) in all_series.iter().enumerate() {
            for (x, (low, high)) in marks.iter().filter_map(|mark| Some((mark.x, mark.y.interval()?))) {
                canvas.line(
                    [spot(series, x, low), spot(series, x, high)],
                    palette::tint(self.legend.colour(series), 0.5),
                    1.5,
                );
            }
        }
        for (series, marks) in all_series.iter().enumerate() {
            let (colour, spots) =
                (self.legend.colour(series), marks.iter().map(|mark| spot(series, mark.x, mark.y.mean)));
            if self.is_joined {
                canvas.line(spots.clone(), colour, 2.0);
            }
            if !self.is_joined || marks.len() <= MAX_MARKERS {
                for spot in spots {
                    canvas.marker(spot, series, colour);
                }
            }
        }
    }

    /// Each label takes the first free corner of its mark, or is left out.
    fn draw_labels(&self, canvas: &mut Canvas, axes: Axes, all_series: &[Vec<Mark>]) {
        let with_whisker = |mark: &Mark| {
            let (low, high) = mark.y.interval().unwrap_or((mark.y.mean, mark.y.mean));
            let ((x, top), (_, bottom)) = (axes.spot(mark.x, high), axes.spot(mark.x, low));
            Area { left: x - 4.0, top: top - 3.0, width: 8.0, height: bottom - top + 6.0 }
        };
        let mut taken: Vec<Area> = all_series.iter().flatten().map(with_whisker).collect();
        for mark in all_series.iter().flatten().filter(|mark| !mark.label.is_empty()) {
            let (label, (x, y)) = (SMALL.elide(&mark.label, 220.0), axes.spot(mark.x, mark.y.mean));
            let (width, height) = (SMALL.width(&label), SMALL.size + 1.0);
            let (before, after, level, above) =
                (x - width - 7.0, x + 7.0, y - height / 2.0, y - height - 4.0);
            let corners = [(before, above), (before, level), (after, level), (after, above)];
            let is_free = |place: &Area| {
                let is_inside = place.left > axes.area.left && place.right() < axes.area.right() + 16.0;
                is_inside && !taken.iter().any(|other| other.overlaps(*place))
            };
            if let Some(place) =
                corners.into_iter().map(|(left, top)| Area { left, top, width, height }).find(is_free)
            {
                canvas.text(place.centre(), &label, SMALL.centred());
                taken.push(place);
            }
        }
    }
}
