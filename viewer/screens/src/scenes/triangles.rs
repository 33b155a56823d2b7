//! A scene's outlines as triangles with feathered edges.

use egui::epaint::{
    CircleShape, EllipseShape, PathShape, RectShape, TessellationOptions, Tessellator, Vertex,
};
use egui::{Color32, Mesh, Pos2, Rect, StrokeKind, Vec2};
use plyground::scene::{Mark, Paint, Placement, Shape, Stroke};

pub fn colour([red, green, blue, alpha]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub struct Triangles {
    pub pixels_per_point: f32,
    tessellator: Tessellator,
}

impl Triangles {
    pub fn new(pixels_per_point: f32) -> Self {
        // A sprite's triangles are moved afterwards, so nothing can be culled or put on whole pixels.
        let options = TessellationOptions {
            coarse_tessellation_culling: false,
            prerasterized_discs: false,
            round_line_segments_to_pixels: false,
            round_rects_to_pixels: false,
            ..TessellationOptions::default()
        };
        Self {
            pixels_per_point,
            tessellator: Tessellator::new(pixels_per_point, options, [1, 1], Vec::new()),
        }
    }

    /// Returns whether the shapes were all outlines.
    pub fn add_all(&mut self, shapes: &[Shape], placement: Placement, out: &mut Mesh) -> bool {
        shapes.iter().all(|shape| match shape {
            Shape::Mark(Mark::Text { .. }) => false,
            Shape::Mark(mark) => {
                self.add(mark, placement, out);
                true
            }
            Shape::Placed(sprite, inner) => self.add_all(sprite.shapes(), placement.then(*inner), out),
            _ => false,
        })
    }

    pub fn add(&mut self, mark: &Mark, placement: Placement, out: &mut Mesh) {
        let (first, upright) = (out.vertices.len(), Placement::new(placement.origin, placement.scale));
        match mark {
            Mark::Rect(.., paint) | Mark::Ellipse(.., paint) | Mark::Polygon(_, paint) => match paint {
                Paint::Solid(solid) => self.outline(mark, upright, colour(*solid), out),
                Paint::Gradient(ends, stops) => {
                    let mut white = Mesh::default();
                    self.outline(mark, upright, Color32::WHITE, &mut white);
                    shade(&white, ends.map(|end| upright.point(end)), stops, out);
                }
            },
            _ => self.outline(mark, upright, Color32::TRANSPARENT, out),
        }
        if placement.angle != 0.0 {
            let turn = Placement::new(placement.origin, 1.0).turned(placement.angle);
            for vertex in &mut out.vertices[first..] {
                vertex.pos = turn.point(vertex.pos - placement.origin.to_vec2());
            }
        }
    }

    fn outline(&mut self, mark: &Mark, placement: Placement, fill: Color32, out: &mut Mesh) {
        let (tessellator, scale) = (&mut self.tessellator, placement.scale);
        let area =
            |&[min, max]: &[[f32; 2]; 2]| Rect::from_two_pos(placement.point(min), placement.point(max));
        let line = |&Stroke(width, solid): &Stroke| egui::Stroke::new(width * scale, colour(solid));
        let points = |given: &[[f32; 2]]| {
            let mut points: Vec<Pos2> = given.iter().map(|&point| placement.point(point)).collect();
            points.dedup();
            points
        };
        match mark {
            Mark::Rect(corners, radius, _) if *radius <= 0.0 => out.add_colored_rect(area(corners), fill),
            Mark::Rect(corners, radius, _) => {
                tessellator.tessellate_rect(&RectShape::filled(area(corners), radius * scale, fill), out);
            }
            Mark::Frame(corners, radius, stroke) => {
                tessellator.tessellate_rect(
                    &RectShape::stroke(area(corners), radius * scale, line(stroke), StrokeKind::Middle),
                    out,
                );
            }
            Mark::Ellipse(centre, [across, down], _) if across == down => {
                tessellator.tessellate_circle(
                    CircleShape::filled(placement.point(*centre), across * scale, fill),
                    out,
                );
            }
            Mark::Ellipse(centre, radii, _) => {
                let radii = (Vec2::from(radii) * scale).min(Vec2::splat(1e4));
                tessellator
                    .tessellate_ellipse(EllipseShape::filled(placement.point(*centre), radii, fill), out);
            }
            // egui draws a circle's line outside its radius.
            Mark::Ring(centre, radius, stroke) => {
                let inner = (radius - stroke.0 / 2.0) * scale;
                tessellator.tessellate_circle(
                    CircleShape::stroke(placement.point(*centre), inner, line(stroke)),
                    out,
                );
            }
            Mark::Line(given, stroke) => {
                tessellator.tessellate_path(&PathShape::line(points(given), line(stroke)), out)
            }
            Mark::Polygon(given, _) => self.polygon(points(given), fill, out),
            _ => {}
        }
    }

    fn polygon(&mut self, mut corners: Vec<Pos2>, fill: Color32, out: &mut Mesh) {
        let count = corners.len();
        let turn = |at: usize| {
            let [from, here, to] = [0, 1, 2].map(|ahead| corners[(at + ahead) % count]);
            (here - from).rot90().dot(to - here)
        };
        let turns = [(0..count).any(|at| turn(at) < 0.0), (0..count).any(|at| turn(at) > 0.0)];
        match turns {
            [false, false] => {}
            [true, true] => {
                // egui fills only convex outlines. A thin line feathers this one's edge.
                let (first, mut indices) = (out.vertices.len() as u32, Vec::<u32>::new());
                earcut::Earcut::new().earcut(
                    corners.iter().map(|corner| [corner.x, corner.y]),
                    &[],
                    &mut indices,
                );
                out.indices.extend(indices.iter().map(|index| first + index));
                for &corner in &corners {
                    out.colored_vertex(corner, fill);
                }
                let edge = egui::Stroke::new(1.0 / self.pixels_per_point, fill);
                self.tessellator.tessellate_path(&PathShape::closed_line(corners, edge), out);
            }
            [is_clockwise, _] => {
                if !is_clockwise {
                    corners.reverse();
                }
                self.tessellator
                    .tessellate_path(&PathShape::convex_polygon(corners, fill, egui::Stroke::NONE), out);
            }
        }
    }
}

/// Colours the triangles of `white` by a gradient. They are cut at each stop, since a triangle blends evenly.
fn shade(white: &Mesh, [from, to]: [Pos2; 2], stops: &[(f32, [u8; 4])], out: &mut Mesh) {
    let (Some(&(_, first)), Some(&(_, last))) = (stops.first(), stops.last()) else { return };
    let along = (to - from) / (to - from).length_sq().max(1e-12);
    let share = |vertex: &Vertex| (vertex.pos - from).dot(along);
    let stops = [&[(f32::MIN, first)], stops, &[(f32::MAX, last)]].concat();
    for triangle in white.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| white.vertices[index as usize]);
        let shares = corners.map(|corner| share(&corner));
        for [(low, below), (high, above)] in stops.windows(2).map(|pair| [pair[0], pair[1]]) {
            if low >= high || shares.iter().all(|&own| own <= low) || shares.iter().all(|&own| own >= high) {
                continue;
            }
            let piece = keep(&keep(&corners, |vertex| share(vertex) - low), |vertex| high - share(vertex));
            let start = out.vertices.len() as u32;
            for vertex in &piece {
                let blend = ((share(vertex) - low) / (high - low)).clamp(0.0, 1.0);
                let tint =
                    colour(below).lerp_to_gamma(colour(above), if below == above { 0.0 } else { blend });
                out.colored_vertex(vertex.pos, tint.gamma_multiply_u8(vertex.color.a()));
            }
            for corner in 2..piece.len() as u32 {
                out.add_triangle(start, start + corner - 1, start + corner);
            }
        }
    }
}

/// The part of a convex outline where `inside` is not negative, by the method of Sutherland and Hodgman.
fn keep(outline: &[Vertex], inside: impl Fn(&Vertex) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (here, next) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (own, other) = (inside(here), inside(next));
        if own >= 0.0 {
            kept.push(*here);
        }
        if (own > 0.0 && other < 0.0) || (own < 0.0 && other > 0.0) {
            let share = own / (own - other);
            kept.push(Vertex {
                pos: here.pos.lerp(next.pos, share),
                color: here.color.lerp_to_gamma(next.color, share),
                ..*here
            });
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use plyground::scene::{Canvas, pos2, vec2};

    /// The colour of the last triangle that holds `point`.
    fn colour_at(mesh: &Mesh, point: Pos2) -> Option<[f32; 4]> {
        mesh.indices.as_chunks::<3>().0.iter().rev().find_map(|triangle| {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            let opposite = |at: usize| {
                (corners[(at + 1) % 3].pos - point).rot90().dot(corners[(at + 2) % 3].pos - point)
            };
            let weights = [0, 1, 2].map(|at| opposite(at) / (opposite(0) + opposite(1) + opposite(2)));
            let channel =
                |channel| (0..3).map(|at| weights[at] * f32::from(corners[at].color[channel])).sum();
            weights.iter().all(|&weight| weight >= 0.0).then(|| std::array::from_fn(channel))
        })
    }

    #[test]
    fn a_turned_concave_outline_with_a_gradient_is_as_in_an_export() {
        let mut canvas = Canvas::new(vec2(100.0, 100.0));
        canvas.group(Placement::new(pos2(50.0, 50.0), 10.0).turned(0.4), |canvas| {
            let stops = [(0.0, Color32::RED), (0.3, Color32::WHITE), (1.0, Color32::BLUE)];
            let corners = [[-4.0, -3.0], [0.0, 0.5], [4.0, -3.0], [3.0, 3.0], [-3.0, 3.0]].map(Pos2::from);
            canvas.polygon(corners, Paint::gradient(pos2(-3.0, 0.0), pos2(2.0, 1.0), stops));
        });
        let (mut mesh, pixels) = (Mesh::default(), plyground::scene::pixels(&canvas, 1.0).unwrap());
        assert!(Triangles::new(1.0).add_all(canvas.shapes(), Placement::HERE, &mut mesh));
        let mut inside = 0;
        for (index, pixel) in pixels.iter().enumerate() {
            match colour_at(&mesh, pos2((index % 100) as f32 + 0.5, (index / 100) as f32 + 0.5)) {
                None => assert_eq!(*pixel, pixels[0], "pixel {index} is outside"),
                Some(found) if found[3] > 254.5 => {
                    inside += 1;
                    assert!(
                        (0..3).all(|channel| (found[channel] - f32::from(pixel[channel])).abs() < 4.0),
                        "pixel {index}"
                    );
                }
                Some(_) => {}
            }
        }
        assert!(inside > 2000, "{inside}");
    }
}
