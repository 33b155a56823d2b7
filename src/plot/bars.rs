//! Horizontal bars with whiskers for intervals, or dots where bars would crowd or mislead.

use super::canvas::{Area, Canvas};
use super::frame::{Frame, FrameSpec, Panel};
use super::legend::Legend;
use super::palette::{BLANK, GRID, INK, MUTED};
use super::render::Picture;
use super::scale::{Quantity, Scale};
use super::text::{BODY, Font, MINOR};
use super::{Heading, palette};
use plyground_core::wording::format::counted;
use plyground_stats::Estimate;

/// More bars than this become dots.
const MAX_BARS: usize = 48;

/// A longer list goes on in another column.
const ROWS_IN_A_COLUMN: usize = 50;
const MAX_COLUMNS: usize = 4;

#[derive(Debug, Clone)]
pub(crate) struct Bars {
    pub heading: Heading,
    /// One for all the panels, or one for each.
    pub quantities: Vec<Quantity>,
    pub row_title: String,
    pub rows: Vec<String>,
    pub legend: Legend,
    /// Each bar's row, series and value.
    pub panels: Vec<Panel<Vec<(usize, usize, Estimate)>>>,
}

/// How the rows of one panel are drawn.
#[derive(Clone, Copy)]
struct Rows {
    area: Area,
    scale: Scale,
    height: f64,
    series: f64,
    /// Beyond the end of the scale, for the value that is written after the longest bar.
    value_room: f64,
    are_dots: bool,
}

impl Rows {
    fn along(self, value: f64) -> f64 {
        let inset = if self.are_dots { 6.0 } else { 0.0 };
        self.area.left
            + inset
            + self.scale.share(value) * (self.area.width - inset - self.value_room.max(14.0))
    }

    fn thickness(self) -> f64 {
        (self.height - (0.3 * self.height).min(12.0)) / self.series
    }

    fn middle(self, row: usize, series: usize) -> f64 {
        self.area.top
            + (row as f64 + 0.5) * self.height
            + (series as f64 - (self.series - 1.0) / 2.0) * self.thickness()
    }
}

impl Bars {
    pub fn draw(&self) -> Picture {
        let estimates = |own: usize| {
            let panels = Quantity::sharing(&self.quantities, own, self.panels.len());
            panels.flat_map(|panel| &self.panels[panel].content).map(|&(_, _, estimate)| estimate)
        };
        let scales =
            Scale::of_each(&self.quantities, |quantity, own| Scale::around(quantity, estimates(own), [0.0]));
        let (titles, x_title) = Scale::titles(&scales, &self.quantities);
        let (series, extent) = (self.legend.names.len().max(1), self.heading.paper.extent());
        let is_dense = self.rows.len() * series > MAX_BARS;
        // A bar's length means nothing unless it starts at zero.
        let are_dots = is_dense || scales.iter().any(|scale| scale.is_log || !scale.contains(0.0));
        let may_split = self.panels.len() == 1 && extent.is_none();
        let columns =
            if may_split { self.rows.len().div_ceil(ROWS_IN_A_COLUMN).clamp(1, MAX_COLUMNS) } else { 1 };
        let in_column = self.rows.len().div_ceil(columns);
        let panels = if columns > 1 { self.split(columns, in_column) } else { self.panels.clone() };

        let widest = extent.map_or([260.0, 260.0, 210.0, 150.0][columns - 1], |(width, _)| 0.4 * width);
        let font = if is_dense { Font { colour: INK, ..MINOR } } else { BODY };
        let fitting =
            |(_, height): (f64, f64)| ((height - 75.0) / in_column as f64 / font.line_height()) as usize;
        let labels = font.labels(&self.rows, widest, extent.map_or(3, fitting).clamp(1, 3));
        let row_height = match series as f64 {
            series if is_dense => 9.0 + 5.0 * series,
            1.0 => 34.0,
            series => 15.0 * series + 12.0,
        };
        let spec = FrameSpec {
            panels: panels.len(),
            width: [540.0, 340.0, 240.0, 160.0][panels.len().clamp(1, if columns > 1 { 4 } else { 3 }) - 1],
            height: in_column as f64 * row_height.max(font.height_of(&labels)),
            left: font.widest(labels.iter().flatten()) + 10.0,
            has_own_labels: columns > 1,
            has_own_feet: scales.len() > 1,
            x_title,
            y_title: self.row_title.clone(),
        };
        let mut frame = Frame::new(&self.heading, spec);
        frame.legend(&self.legend, |canvas, (x, y), series| {
            let colour = self.legend.colour(series);
            if are_dots {
                canvas.marker((x + 4.0, y), series, colour, 1.0);
            } else {
                canvas.fill(
                    Area { left: x - 8.0, top: y - 5.0, width: 18.0, height: 10.0 },
                    palette::tint(colour, 0.8),
                );
            }
        });
        if let outside @ 1.. = estimates(0).filter(|estimate| !scales[0].contains(estimate.mean)).count() {
            frame.left_out.push(format!("The range cuts off {}.", counted(outside as u64, "value")));
        }
        let below = MINOR.line_height() + 6.0;
        for slot in frame.slots(&panels, below + if titles.is_empty() { 0.0 } else { BODY.line_height() }) {
            let (own, scale) = (slot.index % scales.len(), scales[slot.index % scales.len()]);
            let values = Vec::from_iter(estimates(own).map(|estimate| scale.show(estimate.mean)));
            let (area, height) = (slot.area, slot.area.height / in_column as f64);
            let mut rows = Rows { area, scale, height, series: series as f64, value_room: 0.0, are_dots };
            if rows.thickness() >= 9.0 && area.width >= 120.0 {
                rows.value_room = MINOR.widest(&values) + 10.0;
            }
            frame.is_cramped |= height < font.height_of(&labels) - 5.0;
            let canvas = &mut frame.canvas;
            if let Some(title) = titles.get(own) {
                canvas.lines(
                    (area.centre().0, area.bottom() + below),
                    &BODY.wrap(title, area.width, 1),
                    BODY.centred(),
                );
            }
            let first = if columns > 1 { slot.index * in_column } else { 0 };
            for (row, lines) in labels.iter().skip(first).take(in_column).enumerate() {
                let band = Area { top: area.top + row as f64 * height, height, ..area };
                if are_dots && row % 2 == 0 {
                    canvas.fill(band, BLANK);
                }
                if slot.has_labels_left {
                    canvas.block((area.left - 6.0, band.centre().1), lines, font.right_aligned());
                }
            }
            let ticks = scale.ticks(((area.width - rows.value_room) / 50.0) as usize);
            for (&tick, label) in ticks.iter().zip(scale.labels(&ticks)) {
                canvas.line([(rows.along(tick), area.top), (rows.along(tick), area.bottom())], GRID, 1.0);
                if slot.has_labels_below {
                    canvas.text((rows.along(tick), area.bottom() + 10.0), &label, MINOR.centred());
                }
            }
            if !scale.is_log && scale.contains(0.0) {
                canvas.line([(rows.along(0.0), area.top), (rows.along(0.0), area.bottom())], MUTED, 1.0);
            }
            for &(row, series, estimate) in &panels[slot.index].content {
                self.draw_one(canvas, rows, (row, series), estimate);
            }
        }
        frame.finish()
    }

    /// The only panel as several, each with a part of the rows.
    fn split(&self, columns: usize, in_column: usize) -> Vec<Panel<Vec<(usize, usize, Estimate)>>> {
        let mut panels = vec![Panel::<Vec<_>>::default(); columns];
        for &(row, series, estimate) in &self.panels[0].content {
            panels[row / in_column].content.push((row % in_column, series, estimate));
        }
        panels
    }

    fn draw_one(&self, canvas: &mut Canvas, rows: Rows, (row, series): (usize, usize), estimate: Estimate) {
        let (y, colour) = (rows.middle(row, series), self.legend.colour(series));
        let (base, end) = (rows.along(0.0), rows.along(estimate.mean));
        let (low, high) =
            estimate.interval().map_or((end, end), |(low, high)| (rows.along(low), rows.along(high)));
        if rows.are_dots {
            canvas.line([(low, y), (high, y)], palette::tint(colour, 0.5), 1.5);
            if rows.scale.contains(estimate.mean) {
                canvas.marker((end, y), series, colour, (rows.thickness() / 10.0).clamp(0.7, 1.0));
            }
        } else {
            let height = 0.94 * rows.thickness().min(24.0);
            let bar = Area { left: base.min(end), top: y - height / 2.0, width: (end - base).abs(), height };
            canvas.fill(bar, palette::tint(colour, 0.8));
            canvas.line([(low, y), (high, y)], INK, 1.2);
        }
        if rows.value_room > 0.0 {
            let after = if rows.are_dots { high + 2.0 } else { high.max(base) };
            canvas.text((after + 5.0, y), &rows.scale.show(estimate.mean), Font { colour: INK, ..MINOR });
        }
    }
}
