//! A scene as pixels, with no display.

use std::collections::HashMap;

use ab_glyph::{Font as _, OutlineCurve};
use resvg::tiny_skia::{self as skia, FillRule, Mask, Path, PathBuilder, Pixmap, Transform};

use super::palette::BACKDROP;
use super::{Canvas, Font, Mark, Paint, Placement, Pos2, Rect, Shape, Stroke, Texture, Typeface, corners};
use crate::{Error, Result};

/// Where the control points of a cubic quarter circle lie, as a share of the radius from the corner.
const CORNER: f32 = 1.0 - 0.552_284_8;

/// The scene as opaque red, green, blue and alpha, row by row, with `scale` pixels for a point.
pub fn pixels(canvas: &Canvas, scale: f32) -> Result<Vec<[u8; 4]>> {
    Ok(pixmap(canvas, scale)?.data().as_chunks().0.to_vec())
}

pub(super) fn pixmap(canvas: &Canvas, scale: f32) -> Result<Pixmap> {
    let size = canvas.area().size() * scale;
    let mut pixels =
        Pixmap::new(size.x as u32, size.y as u32).ok_or_else(|| Error::input("the picture has no size"))?;
    pixels.fill(colour(BACKDROP.to_array()));
    let mut raster = Raster { pixels, textures: HashMap::new() };
    raster.shapes(canvas.shapes(), Placement::new(Pos2::ZERO, scale), None);
    Ok(raster.pixels)
}

struct Raster {
    pixels: Pixmap,
    textures: HashMap<usize, Option<Pixmap>>,
}

impl Raster {
    fn shapes(&mut self, shapes: &[Shape], placement: Placement, clip: Option<(Rect, &Mask)>) {
        for shape in shapes {
            let mask = clip.map(|(_, mask)| mask);
            match shape {
                Shape::Mark(mark) => self.mark(mark, placement, mask),
                Shape::Image(texture, area) => self.image(texture, *area, placement, mask),
                Shape::Placed(sprite, inner) => {
                    self.shapes(sprite.shapes(), placement.then(*inner), clip);
                    None
                }
                Shape::Clipped(sprite, area) => {
                    let area =
                        placement.bounds(*area).intersect(clip.map_or(Rect::EVERYTHING, |(outer, _)| outer));
                    self.mask(area).map(|mask| self.shapes(sprite.shapes(), placement, Some((area, &mask))))
                }
            };
        }
    }

    fn mask(&self, area: Rect) -> Option<Mask> {
        let mut mask = Mask::new(self.pixels.width(), self.pixels.height())?;
        let outline = rounded(corners(area), 0.0).filter(|_| area.is_positive())?;
        mask.fill_path(&outline, FillRule::Winding, false, Transform::identity());
        Some(mask)
    }

    /// `None` for a mark that covers nothing.
    fn mark(&mut self, mark: &Mark, placement: Placement, mask: Option<&Mask>) -> Option<()> {
        let transform = transform(placement);
        let (path, paint) = match mark {
            Mark::Rect(corners, radius, paint) => (rounded(*corners, *radius)?, fill(paint)?),
            Mark::Ellipse(centre, radii, paint) => (oval(*centre, *radii)?, fill(paint)?),
            Mark::Polygon(corners, paint) => (polyline(corners)?, fill(paint)?),
            Mark::Text { at, align, width, size, bold, colour, text } => (
                text_outline(text, [at[0] - align * width, at[1]], *size, *bold)?,
                fill(&Paint::Solid(*colour))?,
            ),
            Mark::Frame(corners, radius, stroke) => {
                stroked(&rounded(*corners, *radius)?, *stroke, placement)?
            }
            Mark::Ring(centre, radius, stroke) => stroked(&oval(*centre, [*radius; 2])?, *stroke, placement)?,
            Mark::Line(points, stroke) => stroked(&polyline(points)?, *stroke, placement)?,
        };
        let is_tile = matches!(mark, Mark::Rect(_, 0.0, _)) && placement.angle == 0.0;
        let paint = skia::Paint { anti_alias: !is_tile, ..paint };
        self.pixels.fill_path(&path, &paint, FillRule::Winding, transform, mask);
        Some(())
    }

    fn image(
        &mut self,
        texture: &Texture,
        area: Rect,
        placement: Placement,
        mask: Option<&Mask>,
    ) -> Option<()> {
        let texture = texture.for_width(area.width() * placement.scale);
        let [width, height] = texture.size().map(|side| side as u32);
        let texels = self.textures.entry(texture.key()).or_insert_with(|| {
            let bytes = texture.texels().iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]);
            Pixmap::from_vec(bytes.collect(), skia::IntSize::from_wh(width, height)?)
        });
        let stretched = transform(placement)
            .pre_translate(area.left(), area.top())
            .pre_scale(area.width() / width as f32, area.height() / height as f32);
        let paint = skia::PixmapPaint { quality: skia::FilterQuality::Bilinear, ..Default::default() };
        self.pixels.draw_pixmap(0, 0, texels.as_ref()?.as_ref(), &paint, stretched, mask);
        Some(())
    }
}

fn transform(Placement { origin, scale, angle, .. }: Placement) -> Transform {
    let (sine, cosine) = angle.sin_cos();
    Transform::from_row(scale * cosine, scale * sine, -scale * sine, scale * cosine, origin.x, origin.y)
}

fn colour([red, green, blue, alpha]: [u8; 4]) -> skia::Color {
    skia::Color::from_rgba8(red, green, blue, alpha)
}

fn fill(paint: &Paint) -> Option<skia::Paint<'static>> {
    let shader = match paint {
        Paint::Solid(solid) => skia::Shader::SolidColor(colour(*solid)),
        Paint::Gradient(ends, stops) => {
            let [from, to] = ends.map(|[x, y]| skia::Point { x, y });
            let stops = stops.iter().map(|&(share, stop)| skia::GradientStop::new(share, colour(stop)));
            skia::LinearGradient::new(
                from,
                to,
                stops.collect(),
                skia::SpreadMode::Pad,
                Transform::identity(),
            )?
        }
    };
    Some(skia::Paint { shader, ..Default::default() })
}

fn stroked(
    path: &Path,
    Stroke(width, solid): Stroke,
    placement: Placement,
) -> Option<(Path, skia::Paint<'static>)> {
    let stroke = skia::Stroke { width, miter_limit: 2.0, ..Default::default() };
    Some((path.stroke(&stroke, placement.scale)?, fill(&Paint::Solid(solid))?))
}

fn polyline(points: &[[f32; 2]]) -> Option<Path> {
    let (mut path, (&[x, y], rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(x, y);
    for &[x, y] in rest {
        path.line_to(x, y);
    }
    path.finish()
}

fn oval([x, y]: [f32; 2], [across, down]: [f32; 2]) -> Option<Path> {
    PathBuilder::from_oval(skia::Rect::from_ltrb(x - across, y - down, x + across, y + down)?)
}

fn rounded([[left, top], [right, bottom]]: [[f32; 2]; 2], radius: f32) -> Option<Path> {
    if radius <= 0.0 {
        return skia::Rect::from_ltrb(left, top, right, bottom).map(PathBuilder::from_rect);
    }
    let (mut path, near) = (PathBuilder::new(), CORNER * radius);
    path.move_to(left + radius, top);
    // Each corner, with the direction of the edge that leads into it. The next edge turns right.
    for ([x, y], [across, down]) in [
        ([right, top], [1.0, 0.0]),
        ([right, bottom], [0.0, 1.0]),
        ([left, bottom], [-1.0, 0.0]),
        ([left, top], [0.0, -1.0]),
    ] {
        path.line_to(x - across * radius, y - down * radius);
        let (end_x, end_y) = (x - down * radius, y + across * radius);
        path.cubic_to(x - across * near, y - down * near, x - down * near, y + across * near, end_x, end_y);
    }
    path.close();
    path.finish()
}

/// The outlines of `text`, whose baseline starts at `start`.
fn text_outline(text: &str, [left, baseline]: [f32; 2], size: f32, is_bold: bool) -> Option<Path> {
    let (em, mut path, mut pen) =
        (if is_bold { Font::bold(1.0) } else { Font::plain(1.0) }, PathBuilder::new(), 0.0);
    for symbol in text.chars() {
        let typeface = Typeface::with(symbol, is_bold).unwrap_or(Typeface::built_in(is_bold));
        let (font, zoom) = (&typeface.font, typeface.in_ems(1.0));
        let place = |point: ab_glyph::Point| (pen + zoom * point.x, zoom * point.y);
        let mut last = None;
        for curve in font.outline(font.glyph_id(symbol)).into_iter().flat_map(|glyph| glyph.curves) {
            let (OutlineCurve::Line(from, to)
            | OutlineCurve::Quad(from, _, to)
            | OutlineCurve::Cubic(from, _, _, to)) = curve;
            let [start, (x, y)] = [from, to].map(place);
            if last.replace(to) != Some(from) {
                path.move_to(start.0, start.1);
            }
            match curve {
                OutlineCurve::Line(..) => path.line_to(x, y),
                OutlineCurve::Quad(_, control, _) => path.quad_to(place(control).0, place(control).1, x, y),
                OutlineCurve::Cubic(_, first, second, _) => {
                    let [first, second] = [first, second].map(place);
                    path.cubic_to(first.0, first.1, second.0, second.1, x, y);
                }
            }
        }
        pen += em.width(symbol.encode_utf8(&mut [0; 4]));
    }
    path.finish()?.transform(Transform::from_row(size, 0.0, 0.0, -size, left, baseline))
}
