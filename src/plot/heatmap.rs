//! A grid of coloured squares, each with its value and interval.

use super::canvas::{Area, Canvas, Spot};
use super::frame::{Frame, Heading, Panel, Room};
use super::palette::{self, BLANK, Colour};
use super::render::Picture;
use super::scale::{Quantity, Scale};
use super::text::{BODY, Font, STRONG};
use crate::stats::Estimate;

const ROW_HEIGHT: f64 = 42.0;
const MAX_ROW_LABEL: f64 = 200.0;
pub(super) const INTERVAL: Font = Font { size: 8.5, ..BODY };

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
}

impl Heatmap {
    pub fn draw(&self) -> Picture {
        let estimates = self.panels.iter().flat_map(|panel| &panel.content).map(|&(_, _, estimate)| estimate);
        let scale = Scale::covering(self.quantity.style, estimates.clone().map(|estimate| estimate.mean), []);
        let intervals: Vec<String> = estimates.map(|estimate| scale.show_interval(estimate)).collect();
        let least = (INTERVAL.widest(&intervals) + 8.0).max(52.0).max(300.0 / self.columns.len() as f64);
        let side = (BODY.widest(&self.columns) + 8.0).min(104.0).max(least);
        let columns: Vec<_> = self.columns.iter().map(|name| BODY.wrap(name, side - 6.0, 3)).collect();
        let label_height = columns.iter().map(Vec::len).max().unwrap_or(0) as f64 * BODY.line_height();
        let room = Room {
            width: side * columns.len() as f64,
            height: ROW_HEIGHT * self.rows.len() as f64,
            left: BODY.widest(&self.rows).min(MAX_ROW_LABEL) + 36.0,
            below: label_height + 30.0,
        };
        let mut frame = Frame::new(&self.heading, room, self.panels.len());
        frame.colour_bar(&self.quantity, scale);
        frame.finish(&self.panels, |canvas, area, squares| {
            canvas.fill(area, BLANK);
            for &(column, row, estimate) in squares {
                let (left, top) =
                    (area.left + column as f64 * side + 0.5, area.top + row as f64 * ROW_HEIGHT + 0.5);
                let (square, colour) = (
                    Area { left, top, width: side - 1.0, height: ROW_HEIGHT - 1.0 },
                    palette::ramp(scale.share(estimate.mean)),
                );
                canvas.fill(square, colour);
                write_value(canvas, square.centre(), estimate, scale, colour);
            }
            for (column, lines) in columns.iter().enumerate() {
                canvas.lines(
                    (area.left + (column as f64 + 0.5) * side, area.bottom() + 5.0),
                    lines,
                    BODY.centred(),
                );
            }
            for (row, name) in self.rows.iter().enumerate() {
                canvas.block(
                    (area.left - 8.0, area.top + (row as f64 + 0.5) * ROW_HEIGHT),
                    &BODY.wrap(name, MAX_ROW_LABEL, 2),
                    BODY.to_the_right(),
                );
            }
            canvas.text(
                (area.centre().0, area.bottom() + label_height + 18.0),
                &BODY.elide(&self.column_title, area.width),
                BODY.centred(),
            );
            canvas.text(
                (area.left - room.left + 12.0, area.centre().1),
                &BODY.elide(&self.row_title, area.height + 70.0),
                BODY.turned(),
            );
        })
    }
}

/// The mean, over its interval in small print.
pub(super) fn write_value(
    canvas: &mut Canvas,
    (x, y): Spot,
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
