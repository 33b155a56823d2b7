//! Shapes in units of about a pixel from the top left, kept until the picture's size is known.

use std::f64::consts::TAU;

use super::palette::Colour;
use super::text::Font;

pub(super) type Position = (f64, f64);

#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn centre(self) -> Position {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn holds(self, other: Self) -> bool {
        self.left <= other.left
            && other.right() <= self.right()
            && self.top <= other.top
            && other.bottom() <= self.bottom()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right()
            && other.left < self.right()
            && self.top < other.bottom()
            && other.top < self.bottom()
    }
}

pub(super) const BAND_OPACITY: f64 = 0.16;

#[derive(Debug)]
pub(super) enum Shape {
    Line {
        through: Vec<Position>,
        colour: Colour,
        width: f64,
    },
    Polygon {
        corners: Vec<Position>,
        colour: Colour,
    },
    /// A pale polygon through which others show.
    Band {
        corners: Vec<Position>,
        colour: Colour,
    },
    Disc {
        centre: Position,
        radius: f64,
        colour: Colour,
    },
    Text {
        baseline: Position,
        text: String,
        font: Font,
    },
}

#[derive(Debug, Default)]
pub(super) struct Canvas {
    pub shapes: Vec<Shape>,
}

impl Canvas {
    pub fn line(&mut self, through: impl IntoIterator<Item = Position>, colour: Colour, width: f64) {
        self.shapes.push(Shape::Line { through: through.into_iter().collect(), colour, width });
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        let corners = vec![
            (area.left, area.top),
            (area.right(), area.top),
            (area.right(), area.bottom()),
            (area.left, area.bottom()),
        ];
        self.shapes.push(Shape::Polygon { corners, colour });
    }

    /// A regular polygon with its first corner `turn` of a circle clockwise from the top.
    pub fn regular(&mut self, (x, y): Position, radius: f64, sides: u32, turn: f64, colour: Colour) {
        let corner = |index: u32| {
            let (sine, cosine) = libm::sincos(TAU * (turn + f64::from(index) / f64::from(sides)));
            (x + radius * sine, y - radius * cosine)
        };
        self.shapes.push(Shape::Polygon { corners: (0..sides).map(corner).collect(), colour });
    }

    /// A line with a head at its end.
    pub fn arrow(&mut self, through: &[Position], colour: Colour, width: f64) {
        let (Some(&(x, y)), length) = (through.last(), 4.5 + 2.0 * width) else { return };
        let distance = |&(from_x, from_y): &Position| libm::hypot(x - from_x, y - from_y);
        let Some(last) = through.iter().rposition(|spot| distance(spot) >= length) else { return };
        let [along_x, along_y] =
            [x - through[last].0, y - through[last].1].map(|side| side * length / distance(&through[last]));
        let base = (x - along_x, y - along_y);
        self.line(through[..=last].iter().copied().chain([base]), colour, width);
        let barb = |side: f64| (base.0 + side * along_y, base.1 - side * along_x);
        self.shapes.push(Shape::Polygon { corners: vec![(x, y), barb(0.42), barb(-0.42)], colour });
    }

    pub fn disc(&mut self, centre: Position, radius: f64, colour: Colour) {
        self.shapes.push(Shape::Disc { centre, radius, colour });
    }

    /// Each series has a shape as well as a colour, so that a plot also reads in grey.
    pub fn marker(&mut self, centre: Position, series: usize, colour: Colour, size: f64) {
        match series % 6 {
            0 => self.shapes.push(Shape::Disc { centre, radius: 3.5 * size, colour }),
            1 => self.regular(centre, 4.4 * size, 4, 0.125, colour),
            2 => self.regular(centre, 4.8 * size, 3, 0.0, colour),
            3 => self.regular(centre, 4.6 * size, 4, 0.0, colour),
            4 => self.regular(centre, 4.8 * size, 3, 0.5, colour),
            _ => self.regular(centre, 4.0 * size, 5, 0.0, colour),
        }
    }

    /// Text whose middle line passes through `(x, y)`.
    pub fn text(&mut self, (x, y): Position, text: &str, font: Font) {
        let drop = font.size * 0.36;
        let baseline = if font.is_rotated { (x + drop, y) } else { (x, y + drop) };
        if !text.is_empty() {
            self.shapes.push(Shape::Text {
                baseline,
                text: plyground_core::wording::format::printable(text),
                font,
            });
        }
    }

    /// Lines of text from `top` down. Returns where they end.
    pub fn lines(&mut self, (x, top): Position, lines: &[String], font: Font) -> f64 {
        for (index, line) in lines.iter().enumerate() {
            self.text((x, top + (index as f64 + 0.5) * font.line_height()), line, font);
        }
        top + lines.len() as f64 * font.line_height()
    }

    /// Lines of text with their middle at `(x, y)`.
    pub fn block(&mut self, (x, y): Position, lines: &[String], font: Font) {
        for (index, line) in lines.iter().enumerate() {
            let offset = (index as f64 - (lines.len() - 1) as f64 / 2.0) * font.line_height();
            self.text(if font.is_rotated { (x + offset, y) } else { (x, y + offset) }, line, font);
        }
    }
}
