//! A Python game's picture: the shapes of its `draw`, or else its text.

use plyground::scene::palette::{INK, PANEL, SEATS};
use plyground::scene::{Align2, Canvas, Color32, Font, Nameplate, Rect, Stroke, Vec2, pos2, vec2};
use serde::Deserialize;

/// The longer side of a drawing, in points.
const SIDE: f32 = 560.0;

/// The cell of one character.
const CELL: Vec2 = vec2(17.0, 30.0);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Picture {
    Text(Vec<String>),
    /// With the width and the height that they lie within.
    Shapes([f32; 2], Vec<(Shape, Colour)>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shape {
    Polygon(Vec<[f32; 2]>),
    Circle([f32; 2], f32),
    Line(Vec<[f32; 2]>, f32),
    Text([f32; 2], String, f32),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(
    untagged,
    expecting = "a colour is a seat, a text such as \"#e24a3e\", or three whole numbers up to 255"
)]
pub(super) enum Colour {
    Seat(usize),
    Mixed([u8; 3]),
}

impl Picture {
    pub fn draw(&self, plates: &[Nameplate], canvas: &mut Canvas) {
        let size = match self {
            Self::Text(lines) => {
                let columns = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
                CELL * vec2(columns.max(16) as f32 + 2.0, lines.len().max(7) as f32 + 1.0)
            }
            Self::Shapes([width, height], _) => vec2(*width, *height) * SIDE / width.max(*height),
        };
        canvas.board(plates, size, |canvas| {
            canvas.rect(Rect::from_min_size(pos2(0.0, 0.0), size), 12.0, PANEL);
            match self {
                Self::Text(lines) => write(lines, size, canvas),
                Self::Shapes([width, _], shapes) => {
                    shapes.iter().for_each(|(shape, colour)| shape.draw(size.x / width, *colour, canvas))
                }
            }
        });
    }
}

/// Each character gets a cell, since a board in text needs its columns.
fn write(lines: &[String], size: Vec2, canvas: &mut Canvas) {
    let columns = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let corner = (size - CELL * vec2(columns as f32, lines.len() as f32)) / 2.0;
    for (line, row) in lines.iter().zip(0_u16..) {
        for (symbol, column) in line.chars().zip(0_u16..).filter(|(symbol, _)| !symbol.is_whitespace()) {
            let centre = corner + CELL * vec2(f32::from(column) + 0.5, f32::from(row) + 0.5);
            canvas.text((centre.to_pos2(), Align2::CENTER_CENTER), symbol, Font::plain(22.0), INK);
        }
    }
}

impl Shape {
    fn draw(&self, scale: f32, colour: Colour, canvas: &mut Canvas) {
        let colour = match colour {
            Colour::Seat(seat) => SEATS[seat % SEATS.len()],
            Colour::Mixed([red, green, blue]) => Color32::from_rgb(red, green, blue),
        };
        let at = |&[x, y]: &[f32; 2]| pos2(scale * x, scale * y);
        match self {
            Self::Polygon(corners) => canvas.polygon(corners.iter().map(at), colour),
            Self::Circle(centre, radius) => canvas.circle(at(centre), scale * radius, colour),
            Self::Line(points, width) => {
                canvas.line(points.iter().map(at), Stroke::new(scale * width, colour))
            }
            Self::Text(centre, text, size) => {
                canvas.text((at(centre), Align2::CENTER_CENTER), text, Font::plain(scale * size), colour);
            }
        }
    }
}
