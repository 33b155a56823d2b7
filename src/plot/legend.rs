//! What a chart's colours mean: a legend, or a colour bar.

use super::canvas::{Area, Canvas, Position};
use super::frame::Frame;
use super::palette;
use super::palette::{Colour, MUTED};
use super::scale::{Quantity, Scale};
use super::text::{BODY, MINOR, STRONG};

/// The names of a chart's series.
#[derive(Debug, Clone, Default)]
pub(crate) struct Legend {
    pub title: String,
    pub names: Vec<String>,
    /// Ordered series get shades of one ramp instead of unrelated colours.
    pub is_ordered: bool,
}

impl Legend {
    pub(super) fn colour(&self, series: usize) -> Colour {
        if self.is_ordered && self.names.len() > 2 {
            // The last tenth of the ramp is too pale for a line.
            palette::ramp(0.86 * series as f64 / (self.names.len() - 1) as f64)
        } else {
            palette::category(series)
        }
    }
}

impl Frame<'_> {
    /// `key` draws a series' sample around the spot it is given.
    pub fn legend(&mut self, legend: &Legend, key: impl Fn(&mut Canvas, Position, usize)) {
        const KEY: f64 = 25.0;
        if legend.names.is_empty() {
            return;
        }
        let (gap, pitch) = if self.is_sized() { (9.0, 14.0) } else { (18.0, 20.0) };
        let (mut x, mut y) = (self.margin, self.bottom + pitch / 2.0);
        let title = STRONG.elide(&legend.title, self.text_width());
        self.canvas.text((x, y), &title, STRONG);
        if !title.is_empty() {
            x += STRONG.width(&title) + gap;
        }
        let mut height = 0.0_f64;
        for (series, lines) in BODY.labels(&legend.names, self.text_width() - KEY, 3).iter().enumerate() {
            let width = KEY + BODY.widest(lines);
            if x + width > self.margin + self.text_width() {
                (x, y) = (self.margin, y + pitch + std::mem::take(&mut height));
            }
            key(&mut self.canvas, (x + 10.0, y), series);
            self.canvas.lines((x + KEY, y - BODY.line_height() / 2.0), lines, BODY);
            height = height.max(lines.len().saturating_sub(1) as f64 * BODY.line_height());
            x += width + gap;
        }
        self.bottom = y + height + if self.is_sized() { 8.0 } else { 18.0 };
    }

    pub fn colour_bar(&mut self, quantity: &Quantity, scale: Scale) {
        const STRIPS: u32 = 64;
        /// For the labels at the bar's ends.
        const OVERHANG: f64 = 18.0;
        let mut title = scale.title(quantity);
        let room = |title: &str| self.text_width() - STRONG.width(title) - 2.0 * OVERHANG;
        let (beside, below) = (room(&title), room(""));
        if beside < 130.0 {
            self.paragraph(&std::mem::take(&mut title), STRONG);
        }
        let width = if title.is_empty() { below } else { beside }.min(220.0);
        let bar = Area {
            left: self.margin + STRONG.width(&title) + OVERHANG,
            top: self.bottom + 4.0,
            width,
            height: 10.0,
        };
        self.canvas.text((self.margin, bar.centre().1), &title, STRONG);
        for strip in 0..STRIPS {
            // Each strip runs to the end, under the next, so that no seams show.
            let share = f64::from(strip) / f64::from(STRIPS);
            let strip = Area { left: bar.left + share * width, width: (1.0 - share) * width, ..bar };
            self.canvas.fill(strip, scale.colour(share));
        }
        let ticks = scale.ticks((width / 42.0) as usize);
        for (&tick, label) in ticks.iter().zip(scale.labels(&ticks)) {
            let x = bar.left + scale.share(tick) * width;
            self.canvas.line([(x, bar.bottom()), (x, bar.bottom() + 3.0)], MUTED, 1.0);
            self.canvas.text((x, bar.bottom() + 11.0), &label, MINOR.centred());
        }
        self.bottom = bar.bottom() + if self.is_sized() { 19.0 } else { 26.0 };
    }
}
