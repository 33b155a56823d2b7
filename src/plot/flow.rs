//! A flow among mixtures of three parts, with its rest points.

use super::canvas::{Area, Canvas, Position, Shape};
use super::frame::{Frame, FrameSpec, Panel};
use super::legend::Legend;
use super::palette::{BLANK, INK, MUTED, PAPER};
use super::render::Picture;
use super::ternary::{HEIGHT_PER_SIDE, name_corners, place};
use super::{Heading, palette};

const SIDE: f64 = 510.0;

/// Around the triangle, for the marks on its edges.
const MARGIN: f64 = 10.0;

/// They add up to 1. The corners are left, right and top.
type Shares = [f64; 3];

#[derive(Debug, Clone)]
pub(crate) struct Flow {
    pub heading: Heading,
    pub corners: [String; 3],
    /// Short stretches of the flow, each with its speed.
    pub arrows: Vec<(Vec<Shares>, f64)>,
    /// One longer stretch, drawn boldly.
    pub path: Vec<Shares>,
    /// Each is stable, unstable or neutral: 0, 1 or 2.
    pub rest_points: Vec<(Shares, usize)>,
    /// Pale dots.
    pub scatter: Vec<Shares>,
}

fn draw_rest_point(canvas: &mut Canvas, centre: Position, stability: usize, weight: f64) {
    canvas.disc(centre, 7.0 * weight, INK);
    canvas.disc(centre, 5.3 * weight, [INK, PAPER, palette::tint(MUTED, 0.55)][stability]);
}

impl Flow {
    pub fn draw(&self) -> Picture {
        let mut frame = Frame::new(
            &self.heading,
            FrameSpec::plain(1, SIDE + 2.0 * MARGIN, SIDE * HEIGHT_PER_SIDE + 2.0 * MARGIN + 20.0),
        );
        let names = ["stable", "unstable", "neutral or unclear"].map(str::to_owned).into();
        frame.legend(
            &Legend { title: "rest point".to_owned(), names, is_ordered: false },
            |canvas, spot, stability| draw_rest_point(canvas, spot, stability, 0.8),
        );
        let area = frame.slots(&[Panel::<()>::default()], 22.0)[0].area;
        let room = area.width;
        let side = (area.width - 2.0 * MARGIN).min((area.height - 2.0 * MARGIN - 20.0) / HEIGHT_PER_SIDE);
        frame.is_cramped |= side < SIDE / 5.0;
        let (width, height) = (side + 2.0 * MARGIN, side * HEIGHT_PER_SIDE + 2.0 * MARGIN + 20.0);
        let area =
            Area { left: area.centre().0 - width / 2.0, top: area.centre().1 - height / 2.0, width, height };
        let weight = (side / SIDE).sqrt().min(1.0);
        let spot = |&shares: &Shares| {
            let (right, up) = place(shares);
            (area.left + MARGIN + right * side, area.bottom() - MARGIN - up * side)
        };
        let (canvas, corners) =
            (&mut frame.canvas, [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].each_ref().map(spot));
        canvas.shapes.push(Shape::Polygon { corners: corners.into(), colour: BLANK });
        canvas.line([0, 1, 2, 0].map(|corner| corners[corner]), MUTED, 1.0);
        for shares in &self.scatter {
            canvas.disc(spot(shares), 2.2 * weight, palette::tint(palette::category(3), 0.6));
        }
        let fastest = self.arrows.iter().map(|&(_, speed)| speed).fold(f64::MIN_POSITIVE, f64::max);
        for (stretch, speed) in &self.arrows {
            let strength = speed / fastest;
            canvas.arrow(
                &Vec::from_iter(stretch.iter().map(spot)),
                palette::tint(palette::category(0), 0.3 + 0.7 * strength),
                (0.8 + strength) * weight,
            );
        }
        let path = Vec::from_iter(self.path.iter().map(spot));
        canvas.line(path.iter().copied(), palette::category(1), 2.0 * weight);
        if let Some(&start) = path.first() {
            canvas.marker(start, 1, palette::category(1), 1.2 * weight);
        }
        for (shares, stability) in &self.rest_points {
            draw_rest_point(canvas, spot(shares), *stability, weight);
        }
        name_corners(&self.corners, canvas, area, room);
        frame.finish()
    }
}
