//! What surrounds every chart: title, caption, a grid of panels with shared axis titles, and notes.

use super::Heading;
use super::canvas::{Area, Canvas};
use super::palette::MUTED;
use super::render::Picture;
use super::text::{BODY, Font, MINOR, STRONG, TITLE};

/// Panels go on to a new row beyond this width, and the heading needs at least the other.
const MAX_WIDTH: f64 = 1430.0;
const MIN_WIDTH: f64 = 560.0;

/// A panel needs this much each way to show anything.
const MIN_PANEL: f64 = 30.0;

/// The titles of a grid of panels, which then come row by row.
#[derive(Debug, Clone)]
pub(crate) struct Facets {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Panel<T> {
    pub title: String,
    pub content: T,
}

/// The sizes and titles that a chart asks of its frame.
pub(super) struct FrameSpec {
    pub panels: usize,
    /// The size of each panel's plotting area, unless the paper has a fixed size.
    pub width: f64,
    pub height: f64,
    /// For the labels to the left of a panel.
    pub left: f64,
    /// Whether each panel has its own labels on the left. Otherwise a row of panels shares them.
    pub has_own_labels: bool,
    /// Whether each has its own below. Otherwise a column of a grid shares them.
    pub has_own_feet: bool,
    pub x_title: String,
    pub y_title: String,
}

/// Where one panel goes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub index: usize,
    pub area: Area,
    pub has_labels_left: bool,
    pub has_labels_below: bool,
}

/// A picture being drawn from the top down.
pub(super) struct Frame<'h> {
    pub canvas: Canvas,
    pub margin: f64,
    /// How far down the drawing has got.
    pub bottom: f64,
    /// The width of a panel's plotting area.
    pub panel_width: f64,
    /// Added to the heading's.
    pub notes: Vec<String>,
    pub left_out: Vec<String>,
    /// The paper is too small for the labels.
    pub is_cramped: bool,
    heading: &'h Heading,
    spec: FrameSpec,
    columns: usize,
    width: f64,
    /// Where the first panel starts, and how far on the next one does.
    left: f64,
    pitch: f64,
    y_title: Vec<String>,
    row_titles: Vec<Vec<String>>,
}

impl FrameSpec {
    /// For panels with no axes.
    pub fn plain(panels: usize, width: f64, height: f64) -> Self {
        Self {
            panels,
            width,
            height,
            left: 0.0,
            has_own_labels: false,
            has_own_feet: false,
            x_title: String::new(),
            y_title: String::new(),
        }
    }

    fn columns(&self, heading: &Heading) -> usize {
        let (count, own_left) = (self.panels.max(1), if self.has_own_labels { self.left } else { 0.0 });
        match (&heading.facets, heading.paper.extent()) {
            (Some(facets), _) => facets.columns.len(),
            (None, Some((width, height))) => {
                let side = |columns: usize| {
                    (width / columns as f64 / 1.2).min(height / count.div_ceil(columns) as f64)
                };
                (1..=count).max_by(|&one, &other| side(one).total_cmp(&side(other))).unwrap_or(1)
            }
            (None, None) => {
                let fitting =
                    ((MAX_WIDTH - 70.0 - self.left + own_left) / (own_left + self.width + 18.0)).max(1.0);
                count.div_ceil(count.div_ceil(fitting as usize))
            }
        }
    }
}

impl<'h> Frame<'h> {
    pub fn new(heading: &'h Heading, spec: FrameSpec) -> Self {
        let (extent, columns) = (heading.paper.extent(), spec.columns(heading));
        let (margin, gap) = if extent.is_some() { (2.0, 9.0) } else { (24.0, 18.0) };
        let rows = spec.panels.div_ceil(columns).max(1) as f64;
        // A title and a legend take this much off the top.
        let title = if heading.paper.omits_title { "" } else { &heading.title };
        let above = if title.is_empty() { 22.0 } else { 40.0 };
        let height = extent.map_or(rows * spec.height + 60.0, |(_, height)| height - above);
        let y_title = BODY.wrap(&spec.y_title, height, 3);
        let row_names = heading.facets.as_ref().map_or(&[][..], |facets| &facets.rows);
        let row_titles = STRONG.labels(row_names, (height - 40.0) / rows, 3);

        let left = margin + y_title.len() as f64 * BODY.line_height() + spec.left;
        let right = margin + 4.0 + STRONG.height_of(&row_titles);
        let between = if spec.has_own_labels { gap + spec.left } else { gap };
        let around = left + right + (columns - 1) as f64 * between;
        let (width, panel_width) = match extent {
            Some((width, _)) => (width, (width - around) / columns as f64),
            None => ((around + columns as f64 * spec.width).max(MIN_WIDTH), spec.width),
        };
        let mut frame = Self {
            canvas: Canvas::default(),
            margin,
            bottom: 0.75 * margin,
            panel_width,
            notes: Vec::new(),
            left_out: Vec::new(),
            is_cramped: false,
            heading,
            spec,
            columns,
            width,
            left,
            pitch: panel_width + between,
            y_title,
            row_titles,
        };
        frame.paragraph(title, if frame.is_sized() { Font { size: 13.0, ..TITLE } } else { TITLE });
        if !frame.is_sized() && !heading.title.is_empty() {
            frame.bottom += 2.0;
            frame.paragraph(&heading.caption, Font { colour: MUTED, ..BODY });
            frame.bottom += 8.0;
        }
        frame
    }

    pub fn is_sized(&self) -> bool {
        self.heading.paper.size.is_some()
    }

    pub fn text_width(&self) -> f64 {
        self.width - 2.0 * self.margin
    }

    pub fn paragraph(&mut self, text: &str, font: Font) {
        self.bottom =
            self.canvas.lines((self.margin, self.bottom), &font.wrap(text, self.text_width(), 6), font);
    }

    /// Titles the panels and the axes. `below` is the room for the labels under a panel.
    pub fn slots<T>(&mut self, panels: &[Panel<T>], below: f64) -> Vec<Slot> {
        let (facets, columns) = (self.heading.facets.as_ref(), self.columns);
        let own = || panels.iter().map(|panel| panel.title.clone()).collect();
        let titles =
            STRONG.labels(&facets.map_or_else(own, |facets| facets.columns.clone()), self.panel_width, 3);
        let x_title = BODY.wrap(&self.spec.x_title, self.text_width(), 2);
        let (above, rows) = (STRONG.height_of(&titles) + 4.0, panels.len().div_ceil(columns).max(1));
        // A grid has its titles only along the top, and its labels only along the foot.
        let has_own_feet = facets.is_none() || self.spec.has_own_feet;
        let between = if facets.is_some() { 0.0 } else { above }
            + if has_own_feet { below } else { 0.0 }
            + if self.is_sized() { 7.0 } else { 14.0 };
        let foot = below + x_title.len() as f64 * BODY.line_height();
        let (top, gaps) = (self.bottom + above, (rows - 1) as f64 * between);
        let given = |(_, paper): (f64, f64)| (paper - self.margin - top - foot - gaps) / rows as f64;
        let height = self.heading.paper.extent().map_or(self.spec.height, given);
        self.is_cramped |= self.is_sized() && height.min(self.panel_width) < MIN_PANEL;

        let slot = |index: usize| {
            let (row, column) = (index / columns, index % columns);
            let (left, top) = (self.left + column as f64 * self.pitch, top + row as f64 * (height + between));
            Slot {
                index,
                area: Area { left, top, width: self.panel_width, height },
                has_labels_left: column == 0 || self.spec.has_own_labels,
                has_labels_below: has_own_feet || row + 1 == rows,
            }
        };
        let slots = Vec::from_iter((0..panels.len()).map(slot));
        for (Slot { area, .. }, lines) in slots.iter().zip(&titles) {
            let top = area.top - 2.0 - lines.len() as f64 * STRONG.line_height();
            self.canvas.lines((area.centre().0, top), lines, STRONG.centred());
        }
        let width = (columns - 1) as f64 * self.pitch + self.panel_width;
        let all = Area { left: self.left, top, width, height: rows as f64 * height + gaps };
        let beside = all.right() + 4.0 + STRONG.height_of(&self.row_titles) / 2.0;
        for (Slot { area, .. }, lines) in slots.iter().step_by(columns).zip(&self.row_titles) {
            self.canvas.block((beside, area.centre().1), lines, STRONG.rotated());
        }
        // A title is centred on the panels, unless it would then leave the picture.
        let (half_wide, half_high) = (BODY.widest(&x_title) / 2.0, BODY.widest(&self.y_title) / 2.0);
        let x = all.centre().0.min(self.width - self.margin - half_wide).max(half_wide);
        self.bottom = self.canvas.lines((x, all.bottom() + below), &x_title, BODY.centred());
        let x = self.margin + self.y_title.len() as f64 * BODY.line_height() / 2.0 - 1.0;
        self.canvas.block(
            (x, all.centre().1.min(self.bottom - half_high).max(top - above + half_high)),
            &self.y_title,
            BODY.rotated(),
        );
        slots
    }

    /// Adds the notes.
    pub fn finish(mut self) -> Picture {
        let Heading { title, caption, notes, left_out, paper, .. } = self.heading;
        let notes = [&self.notes[..], notes].concat();
        let left_out = [left_out, &self.left_out[..]].concat();
        if !self.is_sized() {
            self.bottom += 12.0;
            for note in notes.iter().chain(&left_out) {
                self.paragraph(&note.replace('`', ""), MINOR);
            }
        }
        let extent = paper.extent().unwrap_or((self.width.ceil(), (self.bottom + self.margin - 8.0).ceil()));
        let heading = Heading {
            title: title.clone(),
            caption: caption.clone(),
            notes,
            left_out,
            facets: None,
            paper: *paper,
        };
        Picture::new(self.canvas, extent, heading, self.is_cramped)
    }
}
