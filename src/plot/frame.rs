//! What surrounds every chart: title, caption, legend, a grid of panels, and notes.

use super::canvas::{Area, Canvas};
use super::palette::{self, Colour, MUTED};
use super::render::Picture;
use super::scale::{Quantity, Scale};
use super::text::{BODY, Font, SMALL, STRONG, TITLE};

const MARGIN: f64 = 24.0;
const PANEL_GAP: f64 = 14.0;
const PANEL_TITLE: f64 = 22.0;

/// Panels go on to a new row beyond this width, and the heading needs at least the other.
const MAX_WIDTH: f64 = 1430.0;
const MIN_WIDTH: f64 = 560.0;

#[derive(Debug, Clone, Default)]
pub(crate) struct Heading {
    pub title: String,
    /// What was run, below the title.
    pub caption: String,
    /// How to read it, at the foot.
    pub notes: Vec<String>,
}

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

#[derive(Debug, Clone, Default)]
pub(crate) struct Panel<T> {
    pub title: String,
    pub content: T,
}

/// The room that a panel needs: its plotting area, and the labels to the left and below.
#[derive(Debug, Clone, Copy)]
pub(super) struct Room {
    pub width: f64,
    pub height: f64,
    pub left: f64,
    pub below: f64,
}

/// A picture being drawn from the top down.
pub(super) struct Frame<'h> {
    pub canvas: Canvas,
    heading: &'h Heading,
    room: Room,
    columns: usize,
    width: f64,
    /// How far down the drawing has got.
    bottom: f64,
}

impl<'h> Frame<'h> {
    pub fn new(heading: &'h Heading, room: Room, panels: usize) -> Self {
        let each = room.left + room.width + PANEL_GAP;
        let fitting = ((MAX_WIDTH - 2.0 * MARGIN + PANEL_GAP) / each).max(1.0) as usize;
        let columns = panels.div_ceil(panels.div_ceil(fitting).max(1)).max(1);
        let width = (columns as f64 * each - PANEL_GAP + 2.0 * MARGIN).max(MIN_WIDTH);
        let mut frame =
            Self { canvas: Canvas::default(), heading, room, columns, width, bottom: MARGIN - 6.0 };
        frame.paragraph(&heading.title, TITLE);
        frame.bottom += 2.0;
        frame.paragraph(&heading.caption, Font { colour: MUTED, ..BODY });
        frame.bottom += 8.0;
        frame
    }

    fn paragraph(&mut self, text: &str, font: Font) {
        self.bottom =
            self.canvas.lines((MARGIN, self.bottom), &font.wrap(text, self.width - 2.0 * MARGIN, 4), font);
    }

    /// `key` draws a series' sample around the spot it is given.
    pub fn legend(&mut self, legend: &Legend, key: impl Fn(&mut Canvas, (f64, f64), usize)) {
        if legend.names.is_empty() {
            return;
        }
        let (mut x, mut y) = (MARGIN, self.bottom + 10.0);
        let title = STRONG.elide(&legend.title, self.width - 2.0 * MARGIN);
        self.canvas.text((x, y), &title, STRONG);
        x += STRONG.width(&title) + 14.0;
        for (series, name) in legend.names.iter().enumerate() {
            let name = BODY.elide(name, 300.0);
            if x + 28.0 + BODY.width(&name) > self.width - MARGIN {
                (x, y) = (MARGIN, y + 20.0);
            }
            key(&mut self.canvas, (x + 11.0, y), series);
            self.canvas.text((x + 28.0, y), &name, BODY);
            x += 46.0 + BODY.width(&name);
        }
        self.bottom = y + 18.0;
    }

    /// The key to a colour ramp.
    pub fn colour_bar(&mut self, quantity: &Quantity, scale: Scale) {
        const STRIPS: u32 = 64;
        const WIDTH: f64 = 220.0;
        let mut title = scale.title(quantity);
        if STRONG.width(&title) + 20.0 + WIDTH > self.width - 2.0 * MARGIN {
            self.paragraph(&std::mem::take(&mut title), STRONG);
        }
        let bar = Area {
            left: MARGIN + STRONG.width(&title) + 20.0,
            top: self.bottom + 4.0,
            width: WIDTH,
            height: 11.0,
        };
        self.canvas.text((MARGIN, bar.centre().1), &title, STRONG);
        for strip in 0..STRIPS {
            // Each strip runs to the end, under the next, so that no seams show.
            let share = f64::from(strip) / f64::from(STRIPS);
            self.canvas.fill(
                Area { left: bar.left + share * bar.width, width: (1.0 - share) * bar.width, ..bar },
                palette::ramp(share),
            );
        }
        let ticks = scale.ticks(5);
        for (&tick, label) in ticks.iter().zip(scale.labels(&ticks)) {
            let x = bar.left + scale.share(tick) * bar.width;
            self.canvas.line([(x, bar.bottom()), (x, bar.bottom() + 3.0)], MUTED, 1.0);
            self.canvas.text((x, bar.bottom() + 11.0), &label, SMALL.centred());
        }
        self.bottom = bar.bottom() + 26.0;
    }

    /// Titles each panel and hands `draw` its plotting area. Then adds the notes.
    pub fn finish<T>(mut self, panels: &[Panel<T>], mut draw: impl FnMut(&mut Canvas, Area, &T)) -> Picture {
        let Room { width, height, left, below } = self.room;
        let above = if panels.iter().any(|panel| !panel.title.is_empty()) { PANEL_TITLE } else { 4.0 };
        for row in panels.chunks(self.columns) {
            for (column, panel) in row.iter().enumerate() {
                let left = MARGIN + left + column as f64 * (left + width + PANEL_GAP);
                let area = Area { left, top: self.bottom + above, width, height };
                self.canvas.text(
                    (area.centre().0, area.top - 12.0),
                    &STRONG.elide(&panel.title, width),
                    STRONG.centred(),
                );
                draw(&mut self.canvas, area, &panel.content);
            }
            self.bottom += above + height + below + 10.0;
        }
        for note in &self.heading.notes {
            self.paragraph(note, SMALL);
        }
        Picture::of(&self.canvas, &self.heading.title, (self.width, self.bottom + MARGIN - 8.0))
    }
}
