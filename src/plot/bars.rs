//! Horizontal bars, with whiskers for intervals.

use super::canvas::Area;
use super::frame::{Frame, Heading, Legend, Panel, Room};
use super::palette::{self, GRID, INK, MUTED};
use super::render::Picture;
use super::scale::{Quantity, Scale};
use super::text::{BODY, Font, SMALL};
use crate::stats::Estimate;

const MAX_LABEL: f64 = 260.0;
const ROW_GAP: f64 = 12.0;

/// Beyond the end of the scale, for the value written after the longest bar.
const VALUE_ROOM: f64 = 52.0;

#[derive(Debug, Clone)]
pub(crate) struct Bars {
    pub heading: Heading,
    pub quantity: Quantity,
    pub rows: Vec<String>,
    pub legend: Legend,
    /// Each bar's row, series and value.
    pub panels: Vec<Panel<Vec<(usize, usize, Estimate)>>>,
}

impl Bars {
    pub fn draw(&self) -> Picture {
        let estimates = self.panels.iter().flat_map(|panel| &panel.content).map(|&(_, _, estimate)| estimate);
        let scale = Scale::around(self.quantity.style, estimates, [0.0]);
        let series = self.legend.names.len().max(1) as f64;
        let thickness = if series > 1.0 { 15.0 } else { 22.0 };
        let row_height = series * thickness + ROW_GAP;
        let room = Room {
            width: if self.panels.len() == 1 { 540.0 } else { 340.0 },
            height: self.rows.len() as f64 * row_height,
            left: BODY.widest(&self.rows).min(MAX_LABEL) + 12.0,
            below: 44.0,
        };
        let mut frame = Frame::new(&self.heading, room, self.panels.len());
        let colour = |series| palette::tint(self.legend.colour(series), 0.8);
        frame.legend(&self.legend, |canvas, (x, y), series| {
            canvas.fill(Area { left: x - 9.0, top: y - 6.0, width: 20.0, height: 12.0 }, colour(series))
        });
        frame.finish(&self.panels, |canvas, area, bars| {
            let along = |value| area.left + scale.share(value) * (area.width - VALUE_ROOM);
            let ticks = scale.ticks((area.width / 60.0) as usize);
            for (&tick, label) in ticks.iter().zip(scale.labels(&ticks)) {
                canvas.line([(along(tick), area.top), (along(tick), area.bottom())], GRID, 1.0);
                canvas.text((along(tick), area.bottom() + 11.0), &label, SMALL.centred());
            }
            canvas.text(
                (area.centre().0 - VALUE_ROOM / 2.0, area.bottom() + 31.0),
                &scale.title(&self.quantity),
                BODY.centred(),
            );
            for (row, name) in self.rows.iter().enumerate() {
                canvas.block(
                    (area.left - 10.0, area.top + (row as f64 + 0.5) * row_height),
                    &BODY.wrap(name, MAX_LABEL, 2),
                    BODY.to_the_right(),
                );
            }
            for &(row, series, estimate) in bars {
                let top = area.top + row as f64 * row_height + ROW_GAP / 2.0 + series as f64 * thickness;
                let (base, end) = (along(0.0), along(estimate.mean));
                let bar =
                    Area { left: base.min(end), top, width: (end - base).abs(), height: thickness - 1.0 };
                canvas.fill(bar, colour(series));
                let (low, high) =
                    estimate.interval().map_or((end, end), |(low, high)| (along(low), along(high)));
                canvas.line([(low, bar.centre().1), (high, bar.centre().1)], INK, 1.2);
                canvas.text(
                    (high.max(base) + 6.0, bar.centre().1),
                    &scale.show(estimate.mean),
                    Font { colour: INK, ..SMALL },
                );
            }
            canvas.line([(along(0.0), area.top), (along(0.0), area.bottom())], MUTED, 1.0);
        })
    }
}
