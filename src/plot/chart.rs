//! Curves and scatter plots, with whiskers for intervals.

use super::axes::{Axes, Mark};
use super::canvas::{Area, Canvas, Position, Shape};
use super::frame::{Frame, FrameSpec, Panel, Slot};
use super::labels::draw_labels;
use super::legend::Legend;
use super::names::NameLabels;
use super::palette::{GRID, MUTED};
use super::render::Picture;
use super::scale::{Quantity, Scale};
use super::text::{BODY, MINOR};
use super::{Heading, palette};
use plyground_core::wording::format::counted;
use plyground_stats::Estimate;

#[derive(Debug, Clone)]
pub(crate) struct Chart {
    pub heading: Heading,
    /// One for all the panels, or one for each.
    pub x: Vec<Quantity>,
    pub y: Vec<Quantity>,
    pub legend: Legend,
    /// The marks of each series, from left to right.
    pub panels: Vec<Panel<Vec<Vec<Mark>>>>,
    /// Curves, as against a scatter plot.
    pub is_joined: bool,
    /// Named lines to compare with, by their ends.
    pub guides: Vec<(String, [Position; 2])>,
}

impl Chart {
    pub fn draw(&self) -> Picture {
        let guides = self.guides.iter().flat_map(|(_, ends)| ends.map(|(_, y)| Estimate::bare(y)));
        let heights = |axis| self.marks_on(&self.y, axis).map(|mark| mark.y).chain(guides.clone());
        let y = Scale::of_each(&self.y, |own, axis| Scale::around(own, heights(axis), []));
        let x = Scale::of_each(&self.x, |own, axis| {
            Scale::covering(own, self.marks_on(&self.x, axis).map(|mark| mark.x), [])
        });
        let ((x_titles, x_title), (y_titles, y_title)) =
            (Scale::titles(&x, &self.x), Scale::titles(&y, &self.y));
        let across = self.heading.facets.as_ref().map_or(self.panels.len(), |facets| facets.columns.len());
        let (width, height) = match (self.panels.len(), across) {
            (1, _) => (680.0, 380.0),
            (2 | 4, _) | (_, 1 | 2) => (440.0, 260.0),
            (_, 5 | 6) if self.heading.facets.is_some() => (200.0, 170.0),
            _ => (300.0, 210.0),
        };
        let widest =
            |y: &Scale| (3..8).map(|most| MINOR.widest(&y.labels(&y.ticks(most)))).fold(0.0, f64::max);
        let labels_width = 9.0 + y.iter().map(widest).fold(0.0, f64::max);
        let down = self.panels.len().div_ceil(across.clamp(1, 3)) as f64;
        let room = self.heading.paper.extent().map_or(height, |(_, all)| (all - 20.0) / down - 25.0);
        let y_titles = Vec::from_iter(y_titles.iter().map(|title| BODY.wrap(title, room, 3)));
        let spec = FrameSpec {
            panels: self.panels.len(),
            width,
            height,
            left: labels_width + BODY.height_of(&y_titles),
            has_own_labels: y.len() > 1,
            has_own_feet: x.len() > 1,
            x_title,
            y_title,
        };
        let mut frame = Frame::new(&self.heading, spec);
        let weight = if frame.is_sized() { 0.8 } else { 1.0 };
        frame.legend(&self.legend, |canvas, (x, y), series| {
            if self.is_joined || self.marks().any(|mark| mark.is_linked) {
                canvas.line([(x - 10.0, y), (x + 10.0, y)], self.legend.colour(series), 2.0 * weight);
            }
            if !self.marks().any(|mark| mark.is_banded) {
                canvas.marker((x, y), series, self.legend.colour(series), weight);
            }
        });
        if let outside @ 1.. =
            self.marks().filter(|mark| self.y[0].range.is_some() && !y[0].contains(mark.y.mean)).count()
        {
            frame.left_out.push(format!("The range leaves out {}.", counted(outside as u64, "point")));
        }
        let names = Vec::from_iter(self.x.iter().map(|x| NameLabels::fit(&x.names, frame.panel_width)));
        let below = names.iter().map(NameLabels::height).fold(MINOR.line_height(), f64::max) + 7.0;
        let own_title = if x_titles.is_empty() { 0.0 } else { BODY.line_height() };
        for slot in frame.slots(&self.panels, below + own_title) {
            let (axis, series) = (slot.index % self.x.len(), &self.panels[slot.index].content);
            let axes = Axes { area: slot.area, x: x[axis], y: y[slot.index % y.len()] };
            frame.is_cramped |= frame.is_sized() && axes.area.width < 9.0 * self.x[axis].names.len() as f64;
            let canvas = &mut frame.canvas;
            self.draw_bands(canvas, axes, series);
            self.draw_y_axis(canvas, axes, slot);
            self.draw_x_axis(canvas, axes, slot, &names[axis]);
            if let Some(lines) = y_titles.get(slot.index) {
                let width = MINOR.widest(&axes.y.labels(&y_ticks(axes)))
                    + 9.0
                    + lines.len() as f64 * BODY.line_height() / 2.0;
                canvas.block((axes.area.left - width, axes.area.centre().1), lines, BODY.rotated());
            }
            if let Some(title) = x_titles.get(axis) {
                let title = BODY.wrap(title, axes.area.width, 1);
                canvas.lines((axes.area.centre().0, axes.area.bottom() + below), &title, BODY.centred());
            }
            self.guides.iter().for_each(|(name, ends)| draw_guide(canvas, axes, name, *ends));
            self.draw_series(canvas, axes, series, self.is_joined && self.x[axis].names.is_empty());
            draw_labels(canvas, axes, series);
        }
        frame.finish()
    }

    fn marks(&self) -> impl Iterator<Item = &Mark> + Clone {
        self.panels.iter().flat_map(|panel| panel.content.iter().flatten())
    }

    /// Those in the panels that have this one of the scales for x, or for y.
    fn marks_on<'c>(&'c self, all: &'c [Quantity], axis: usize) -> impl Iterator<Item = &'c Mark> + Clone {
        Quantity::sharing(all, axis, self.panels.len())
            .flat_map(|panel| self.panels[panel].content.iter().flatten())
    }

    /// The swept values themselves if their labels fit, and otherwise round numbers.
    fn x_ticks(&self, axes: Axes, axis: usize) -> Vec<f64> {
        let fit = |ticks: &[f64]| {
            let widths = Vec::from_iter(axes.x.labels(ticks).iter().map(|label| MINOR.width(label)));
            let gap = |index: usize| axes.across(ticks[index]) - axes.across(ticks[index - 1]);
            (1..ticks.len()).all(|index| gap(index) >= (widths[index] + widths[index - 1]) / 2.0 + 3.0)
        };
        let mut values = Vec::from_iter(self.marks_on(&self.x, axis).map(|mark| mark.x));
        values.sort_by(f64::total_cmp);
        values.dedup();
        if self.is_joined && !self.marks().any(|mark| mark.is_faint || mark.is_banded) && fit(&values) {
            return values;
        }
        let mut round =
            (3..=((axes.area.width / 40.0) as usize).clamp(5, 12)).rev().map(|most| axes.x.ticks(most));
        round.find(|ticks| fit(ticks)).unwrap_or_else(|| axes.x.ticks(3).into_iter().step_by(2).collect())
    }

    fn draw_y_axis(&self, canvas: &mut Canvas, axes: Axes, slot: Slot) {
        let Axes { area, y, .. } = axes;
        let ticks = y_ticks(axes);
        for (&tick, label) in ticks.iter().zip(y.labels(&ticks)) {
            let level = axes.level(y.share(tick));
            canvas.line([(area.left, level), (area.right(), level)], GRID, axes.weight());
            if slot.has_labels_left {
                canvas.text((area.left - 5.0, level), &label, MINOR.right_aligned());
            }
        }
    }

    fn draw_x_axis(&self, canvas: &mut Canvas, axes: Axes, slot: Slot, names: &NameLabels) {
        let (axis, foot) = (slot.index % self.x.len(), axes.area.bottom());
        let (ticks, labels) = if names.lines.is_empty() {
            let ticks = self.x_ticks(axes, axis);
            let labels = axes.x.labels(&ticks).into_iter().map(|label| vec![label]).collect();
            (ticks, labels)
        } else {
            ((0..names.lines.len()).map(|place| place as f64).collect(), names.lines.clone())
        };
        for (&tick, lines) in ticks.iter().zip(&labels) {
            let along = axes.across(tick);
            canvas.line([(along, foot), (along, foot + 3.5)], MUTED, axes.weight());
            if slot.has_labels_below {
                // The last label stays clear of the next panel, and of the picture's edge.
                let along = along.min(axes.area.right() + 4.0 - names.half_width(lines));
                names.draw(canvas, (along, foot + 5.0), lines);
            }
        }
        canvas.line([(axes.area.left, foot), (axes.area.right(), foot)], MUTED, axes.weight());
    }

    fn draw_bands(&self, canvas: &mut Canvas, axes: Axes, all_series: &[Vec<Mark>]) {
        let outline = |marks: &Vec<Mark>| {
            let ends = marks
                .iter()
                .filter(|mark| mark.is_banded)
                .filter_map(|mark| Some((mark.x, mark.y.interval()?)));
            let upper = ends.clone().rev().map(|(x, (_, high))| axes.spot(x, high));
            Vec::from_iter(ends.map(|(x, (low, _))| axes.spot(x, low)).chain(upper))
        };
        for (series, corners) in all_series.iter().map(outline).enumerate() {
            if !corners.is_empty() {
                canvas.shapes.push(Shape::Band { corners, colour: self.legend.colour(series) });
            }
        }
    }

    fn draw_series(&self, canvas: &mut Canvas, axes: Axes, all_series: &[Vec<Mark>], is_joined: bool) {
        let (weight, count) = (axes.weight(), all_series.len() as f64);
        // Series stand a little apart, or their whiskers would hide each other.
        let is_dodged = self.is_joined && self.marks().any(|mark| mark.y.low.is_some() && !mark.is_banded);
        let dodge = if is_dodged { (12.0 / count).min(3.0) * weight } else { 0.0 };
        let shifted = |series: usize| {
            let left = axes.area.left + (series as f64 - (count - 1.0) / 2.0) * dodge;
            Axes { area: Area { left, ..axes.area }, ..axes }
        };
        for (series, marks) in all_series.iter().enumerate() {
            let colour = palette::tint(self.legend.colour(series), 0.25);
            for mark in marks.iter().filter(|mark| mark.is_faint && axes.y.contains(mark.y.mean)) {
                canvas.shapes.push(Shape::Disc {
                    centre: axes.spot(mark.x, mark.y.mean),
                    radius: 2.0,
                    colour,
                });
            }
        }
        for (series, marks) in all_series.iter().enumerate() {
            let (axes, colour) = (shifted(series), palette::tint(self.legend.colour(series), 0.65));
            for (x, (low, high)) in marks
                .iter()
                .filter(|mark| !mark.is_banded)
                .filter_map(|mark| Some((mark.x, mark.y.interval()?)))
            {
                canvas.line([axes.spot(x, low), axes.spot(x, high)], colour, 1.5 * weight);
            }
        }
        for (series, marks) in all_series.iter().enumerate() {
            let (axes, colour) = (shifted(series), self.legend.colour(series));
            let marks = Vec::from_iter(marks.iter().filter(|mark| !mark.is_faint));
            for stretch in axes
                .clipped(&Vec::from_iter(marks.iter().copied().filter(|mark| is_joined || mark.is_linked)))
            {
                canvas.line(stretch, colour, if is_joined { 2.0 } else { 1.4 } * weight);
            }
            // Markers that touch would only thicken the curve.
            if !is_joined || marks.len() as f64 * 12.0 * weight < axes.area.width {
                for mark in marks.iter().filter(|mark| axes.y.contains(mark.y.mean) && !mark.is_banded) {
                    canvas.marker(axes.spot(mark.x, mark.y.mean), series, colour, weight);
                }
            }
        }
    }
}

fn y_ticks(axes: Axes) -> Vec<f64> {
    axes.y.ticks(((axes.area.height / 20.0) as usize).min(7))
}

fn draw_guide(canvas: &mut Canvas, axes: Axes, name: &str, ends: [Position; 2]) {
    let [from, to] = ends.map(|(x, y)| axes.spot(x, y));
    let along = |share: f64| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
    for dash in 0..40 {
        canvas.line([0.0, 0.6].map(|end| along((f64::from(dash) + end) / 40.0)), MUTED, 1.0);
    }
    // Curves mostly rise, which leaves the upper left of a level line and the lower right of a slope free.
    if from.1 == to.1 {
        let is_at_top = from.1 - axes.area.top < MINOR.line_height();
        canvas.text((from.0, from.1 + if is_at_top { 9.0 } else { -9.0 }), name, MINOR);
    } else {
        canvas.text((along(0.55).0 + 12.0, along(0.55).1 + 12.0), name, MINOR);
    }
}
