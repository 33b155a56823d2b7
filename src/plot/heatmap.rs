//! A grid of coloured squares, each with its value and interval where they fit.

use super::canvas::{Area, Canvas, Position};
use super::frame::{Frame, FrameSpec, Panel};
use super::names::NameLabels;
use super::palette::{BLANK, Colour, GRID, PAPER};
use super::render::Picture;
use super::scale::{Quantity, Scale};
use super::text::{BODY, Font, MINOR, STRONG};
use super::{Heading, palette};
use plyground_core::wording::format::counted;
use plyground_stats::Estimate;

/// With more rows or columns than this, squares are too small for their values.
const MAX_WRITTEN: usize = 20;

pub(super) const SMALL_PRINT: &str = "The small print is the 95% interval.";
const INTERVAL: Font = Font { size: 8.5, ..BODY };

#[derive(Debug, Clone)]
pub(crate) struct Heatmap {
    pub heading: Heading,
    pub quantity: Quantity,
    pub column_title: String,
    pub columns: Vec<String>,
    pub row_title: String,
    /// From the top.
    pub rows: Vec<String>,
    /// Each square's column, row and value.
    pub panels: Vec<Panel<Vec<(usize, usize, Estimate)>>>,
    /// A square with no value then counts nothing, and lacks no result.
    pub is_histogram: bool,
}

impl Heatmap {
    pub fn draw(&self) -> Picture {
        let estimates = self.panels.iter().flat_map(|panel| &panel.content).map(|&(_, _, estimate)| estimate);
        let scale = Scale::of_colours(&self.quantity, estimates.clone().map(|estimate| estimate.mean));
        let means = Vec::from_iter(estimates.clone().map(|estimate| scale.show(estimate.mean)));
        let intervals = Vec::from_iter(estimates.clone().map(|estimate| scale.show_interval(estimate)));
        let (mean_width, both_width) =
            (MINOR.widest(&means), STRONG.widest(&means).max(INTERVAL.widest(&intervals)));
        let (columns, rows) = (self.columns.len() as f64, self.rows.len() as f64);
        let (side, row_height) = if self.columns.len().max(self.rows.len()) > MAX_WRITTEN {
            let (least, extent) = match (self.is_histogram, self.panels.len()) {
                (true, 1) => (0.0, 450.0),
                (true, _) => (0.0, 225.0),
                (false, _) => (14.0, 700.0),
            };
            ((extent / columns).clamp(least, 64.0), (extent / rows).clamp(least, 24.0))
        } else {
            (
                (MINOR.widest(&self.columns) + 8.0)
                    .min(104.0)
                    .max(both_width + 8.0)
                    .max(52.0)
                    .max(300.0 / columns),
                42.0,
            )
        };
        let (widest, most_lines) = match self.heading.paper.extent() {
            Some((width, height)) => (0.3 * width, if height / rows > 50.0 { 2 } else { 1 }),
            None => (240.0, ((row_height / 14.0) as usize).max(1)),
        };
        let row_labels = MINOR.labels(&self.rows, widest, most_lines);
        let spec = FrameSpec {
            panels: self.panels.len(),
            width: side * columns,
            height: row_height * rows,
            left: MINOR.widest(row_labels.iter().flatten()) + 10.0,
            has_own_labels: false,
            has_own_feet: false,
            x_title: self.column_title.clone(),
            y_title: self.row_title.clone(),
        };
        let mut frame = Frame::new(&self.heading, spec);
        frame.colour_bar(&self.quantity, scale);
        let column_labels = NameLabels::fit(&self.columns, frame.panel_width);
        let slots = frame.slots(&self.panels, column_labels.height() + 7.0);
        let (width, height) =
            slots.first().map_or((0.0, 0.0), |slot| (slot.area.width / columns, slot.area.height / rows));
        // A figure for a paper has no small print.
        let has_room_for_both = !frame.is_sized() && width >= both_width + 3.0 && height >= 27.0;
        let has_room_for_mean = width >= mean_width + 2.0 && height >= 12.0;
        if has_room_for_both && intervals.iter().any(|interval| !interval.is_empty()) {
            frame.notes.push(SMALL_PRINT.to_owned());
        }
        if !self.is_histogram && means.len() < self.panels.len() * self.columns.len() * self.rows.len() {
            frame.notes.push("A square with a stroke has no result.".to_owned());
        }
        if let outside @ 1.. = estimates.filter(|estimate| !scale.contains(estimate.mean)).count() {
            frame
                .left_out
                .push(format!("The range of colours cuts off {}.", counted(outside as u64, "value")));
        }
        // Where labels would touch, only every so many are written.
        let spacing = if self.is_histogram { 2.5 * MINOR.size } else { MINOR.size };
        let [across, down] = [width, height].map(|pitch| (spacing / pitch).ceil().clamp(1.0, 1e3) as usize);
        let canvas = &mut frame.canvas;
        for slot in slots {
            let (area, gap) = (slot.area, (0.04 * width.min(height)).min(1.0));
            let square = |column: usize, row: usize| Area {
                left: area.left + column as f64 * width + gap / 2.0,
                top: area.top + row as f64 * height + gap / 2.0,
                width: width - gap,
                height: height - gap,
            };
            if self.is_histogram {
                canvas.fill(area, BLANK);
            }
            let mut values = vec![None; self.columns.len() * self.rows.len()];
            for &(column, row, estimate) in &self.panels[slot.index].content {
                values[row * self.columns.len() + column] = Some(estimate);
            }
            for (place, value) in values.into_iter().enumerate() {
                let square = square(place % self.columns.len(), place / self.columns.len());
                let colour = value.map_or(PAPER, |value| scale.colour(scale.share(value.mean)));
                match value {
                    Some(_) => canvas.fill(square, colour),
                    None if self.is_histogram => {}
                    // A colour of its own would pass for a value.
                    None => {
                        canvas.line([(square.left, square.bottom()), (square.right(), square.top)], GRID, 1.0)
                    }
                }
                match value {
                    Some(value) if has_room_for_both => {
                        write_value(canvas, square.centre(), value, scale, colour)
                    }
                    Some(value) if has_room_for_mean => {
                        let font = Font { colour: palette::ink_on(colour), ..MINOR.centred() };
                        canvas.text(square.centre(), &scale.show(value.mean), font);
                    }
                    _ => {}
                }
            }
            for (column, lines) in
                column_labels.lines.iter().enumerate().step_by(across).filter(|_| slot.has_labels_below)
            {
                column_labels.draw(canvas, (square(column, 0).centre().0, area.bottom() + 4.0), lines);
            }
            for (row, lines) in row_labels.iter().enumerate().step_by(down).filter(|_| slot.has_labels_left) {
                canvas.block((area.left - 5.0, square(0, row).centre().1), lines, MINOR.right_aligned());
            }
        }
        frame.finish()
    }
}

/// The mean, over its interval in small print.
pub(super) fn write_value(
    canvas: &mut Canvas,
    (x, y): Position,
    estimate: Estimate,
    scale: Scale,
    background: Colour,
) {
    let (colour, interval) = (palette::ink_on(background), scale.show_interval(estimate));
    canvas.text(
        (x, if interval.is_empty() { y } else { y - 6.0 }),
        &scale.show(estimate.mean),
        Font { colour, ..STRONG.centred() },
    );
    canvas.text((x, y + 8.0), &interval, Font { colour, ..INTERVAL.centred() });
}
