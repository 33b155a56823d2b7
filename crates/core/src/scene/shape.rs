//! What a scene is made of. Replay files and pages store marks, paints and placements as they are here.

use std::sync::Arc;

use emath::Rot2;
use serde::{Deserialize, Serialize};

use super::{Canvas, Color32, Pos2, Rect, Texture, Vec2};

/// One part of a scene. Later ones cover earlier ones.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// An outline or a line of text.
    Mark(Mark),
    /// A texture stretched over a rectangle.
    Image(Texture, Rect),
    /// A sprite, moved, scaled and turned.
    Placed(Sprite, Placement),
    /// The part of a sprite that lies in a rectangle. If that is turned, its upright bounds count.
    Clipped(Sprite, Rect),
}

/// An outline or a line of text. A point is `[x, y]`, and a colour red, green, blue and alpha.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Two opposite corners and the radius of the corners. With no radius its edges fall on whole
    /// pixels, so that tiles meet without seams.
    Rect([[f32; 2]; 2], f32, Paint),
    /// A line along the edge of such a rectangle.
    Frame([[f32; 2]; 2], f32, Stroke),
    /// The centre and the two radii.
    Ellipse([f32; 2], [f32; 2], Paint),
    /// A line round a centre at a radius.
    Ring([f32; 2], f32, Stroke),
    /// Corners in either order. Its edges must not cross.
    Polygon(Vec<[f32; 2]>, Paint),
    /// A line through points.
    Line(Vec<[f32; 2]>, Stroke),
    /// One line in DejaVu Sans.
    Text {
        /// A point on the baseline.
        at: [f32; 2],
        /// The share of the text that lies left of that point.
        align: f32,
        /// The room that it has, which matters where another font stands in.
        width: f32,
        /// The font's size.
        size: f32,
        /// Whether the font is bold.
        bold: bool,
        /// The colour.
        colour: [u8; 4],
        /// The words.
        text: String,
    },
}

/// What an outline is filled with. A colour converts into one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Paint {
    /// One colour.
    Solid([u8; 4]),
    /// A linear gradient between two points, with a colour for each share of the way, in order.
    Gradient([[f32; 2]; 2], Vec<(f32, [u8; 4])>),
}

impl Paint {
    /// A linear gradient with a colour for each share of the way from `from` to `to`, in order.
    pub fn gradient(from: Pos2, to: Pos2, stops: impl IntoIterator<Item = (f32, Color32)>) -> Self {
        let given: Vec<_> =
            stops.into_iter().map(|(share, colour)| (share, colour.to_srgba_unmultiplied())).collect();
        let mut stops = Vec::with_capacity(given.len());
        for (index, &(share, colour)) in given.iter().enumerate() {
            if colour[3] > 0 {
                stops.push((share, colour));
                continue;
            }
            // A clear stop takes each neighbour's hue, or the way to it would turn grey.
            let neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|at| given.get(at));
            stops.extend(neighbours.map(|&(_, [red, green, blue, _])| (share, [red, green, blue, 0])));
        }
        Self::Gradient([from.into(), to.into()], stops)
    }

    /// From `top` at the top of `area` to `bottom` at its bottom.
    pub fn downward(area: Rect, top: Color32, bottom: Color32) -> Self {
        Self::gradient(area.left_top(), area.left_bottom(), [(0.0, top), (1.0, bottom)])
    }
}

impl From<Color32> for Paint {
    fn from(colour: Color32) -> Self {
        Self::Solid(colour.to_srgba_unmultiplied())
    }
}

/// The width and the colour of a line.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stroke(pub f32, pub [u8; 4]);

impl Stroke {
    /// A line of this `width`, half of it to each side.
    pub fn new(width: f32, colour: Color32) -> Self {
        Self(width, colour.to_srgba_unmultiplied())
    }
}

/// Where a sprite's own coordinates lie in those around it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 4]", into = "[f32; 4]")]
#[non_exhaustive]
pub struct Placement {
    /// Where the sprite's origin is.
    pub origin: Pos2,
    /// The length of one of the sprite's units.
    pub scale: f32,
    /// How far it is turned, in radians, clockwise.
    pub angle: f32,
}

impl Placement {
    /// Where it is drawn already.
    pub const HERE: Self = Self { origin: Pos2::ZERO, scale: 1.0, angle: 0.0 };

    /// Upright.
    pub fn new(origin: Pos2, scale: f32) -> Self {
        Self { origin, scale, angle: 0.0 }
    }

    /// Turned clockwise about its origin by `angle`, in radians.
    #[must_use]
    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Where a point of the sprite lies.
    #[inline]
    pub fn point(&self, point: impl Into<Pos2>) -> Pos2 {
        let offset = point.into().to_vec2() * self.scale;
        self.origin + if self.angle == 0.0 { offset } else { Rot2::from_angle(self.angle) * offset }
    }

    /// The upright bounds of a rectangle of the sprite.
    pub fn bounds(&self, area: Rect) -> Rect {
        Rect::from_points(
            &[area.min, area.right_top(), area.left_bottom(), area.max].map(|at| self.point(at)),
        )
    }

    /// Where something lies that the sprite places at `inner`.
    #[must_use]
    pub fn then(&self, inner: Self) -> Self {
        Self {
            origin: self.point(inner.origin),
            scale: self.scale * inner.scale,
            angle: self.angle + inner.angle,
        }
    }
}

impl From<[f32; 4]> for Placement {
    fn from([x, y, scale, angle]: [f32; 4]) -> Self {
        Self { origin: Pos2 { x, y }, scale, angle }
    }
}

impl From<Placement> for [f32; 4] {
    fn from(Placement { origin, scale, angle }: Placement) -> Self {
        [origin.x, origin.y, scale, angle]
    }
}

/// Shapes that are defined once and placed many times. Keep one in a `static`: the window then
/// turns it into triangles only once.
#[derive(Debug, Clone)]
pub struct Sprite(pub(super) Arc<[Shape]>);

impl FromIterator<Shape> for Sprite {
    fn from_iter<I: IntoIterator<Item = Shape>>(shapes: I) -> Self {
        Self(shapes.into_iter().collect())
    }
}

impl Sprite {
    /// What `draw` draws, in units of its own.
    pub fn new(draw: impl FnOnce(&mut Canvas)) -> Self {
        let mut canvas = Canvas::new(Vec2::splat(1.0));
        draw(&mut canvas);
        canvas.into()
    }

    /// From the bottom up.
    pub fn shapes(&self) -> &[Shape] {
        &self.0
    }

    /// A key for caches, if the sprite is kept outside its scene and so may come again. It is
    /// unique for as long as a clone of the sprite lives.
    pub fn key(&self) -> Option<usize> {
        (Arc::strong_count(&self.0) > 1).then(|| self.0.as_ptr().addr())
    }
}

impl From<Canvas> for Sprite {
    fn from(canvas: Canvas) -> Self {
        Self(canvas.shapes.into())
    }
}

impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}
