//! Where a game draws.

use super::font::LINE_HEIGHT;
use super::palette::{BACKDROP, GOLD};
use super::{
    Align2, Color32, Font, Mark, Paint, Placement, Pos2, Rect, Shape, Sprite, Stroke, Texture, Vec2, vec2,
};

/// Collects the shapes of one scene. It comes in any size, and a phone's is taller than it is wide.
#[derive(Debug, Clone)]
pub struct Canvas {
    size: Vec2,
    #[doc(hidden)]
    pub shapes: Vec<Shape>,
    scroll: f32,
    overflow: f32,
    fitted: Placement,
}

/// A rectangle as marks and reels store it.
#[doc(hidden)]
pub fn corners(area: Rect) -> [[f32; 2]; 2] {
    [area.min.into(), area.max.into()]
}

impl Canvas {
    /// An empty scene of this size, in points.
    pub fn new(size: Vec2) -> Self {
        Self { size, shapes: Vec::new(), scroll: 0.0, overflow: 0.0, fitted: Placement::new(Pos2::ZERO, 1.0) }
    }

    /// All of the canvas.
    pub fn area(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.size)
    }

    /// From the bottom up.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    fn mark(&mut self, mark: Mark) {
        self.shapes.push(Shape::Mark(mark));
    }

    /// Fills `area`, with its corners rounded to `radius`.
    pub fn rect(&mut self, area: Rect, radius: f32, paint: impl Into<Paint>) {
        if area.is_positive() {
            self.mark(Mark::Rect(
                corners(area),
                radius.clamp(0.0, area.size().min_elem() / 2.0),
                paint.into(),
            ));
        }
    }

    /// Draws a line just inside the edge of such a rectangle.
    pub fn frame(&mut self, area: Rect, radius: f32, stroke: Stroke) {
        let middle = area.shrink(stroke.0 / 2.0);
        if middle.is_positive() {
            let radius = (radius - stroke.0 / 2.0).clamp(0.0, middle.size().min_elem() / 2.0);
            self.mark(Mark::Frame(corners(middle), radius, stroke));
        }
    }

    /// Fills a circle.
    pub fn circle(&mut self, centre: Pos2, radius: f32, paint: impl Into<Paint>) {
        self.ellipse(centre, Vec2::splat(radius), paint);
    }

    /// Fills an upright ellipse.
    pub fn ellipse(&mut self, centre: Pos2, radii: Vec2, paint: impl Into<Paint>) {
        self.mark(Mark::Ellipse(centre.into(), radii.abs().into(), paint.into()));
    }

    /// Draws a line along a circle.
    pub fn ring(&mut self, centre: Pos2, radius: f32, stroke: Stroke) {
        self.mark(Mark::Ring(centre.into(), radius.abs(), stroke));
    }

    /// Fills an outline whose edges do not cross.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Pos2>, paint: impl Into<Paint>) {
        self.mark(Mark::Polygon(corners.into_iter().map(Into::into).collect(), paint.into()));
    }

    /// Draws a line through `points`.
    pub fn line(&mut self, points: impl IntoIterator<Item = Pos2>, stroke: Stroke) {
        self.mark(Mark::Line(points.into_iter().map(Into::into).collect(), stroke));
    }

    /// Stretches `texture` over `area`.
    pub fn image(&mut self, texture: &Texture, area: Rect) {
        self.shapes.push(Shape::Image(texture.clone(), area));
    }

    /// Writes one line with its `anchor` at `place`, and returns where it lies. [`Font::fit`] cuts
    /// long text short.
    pub fn text(
        &mut self,
        (place, anchor): (Pos2, Align2),
        text: impl Into<String>,
        font: Font,
        colour: Color32,
    ) -> Rect {
        let mut text: String = text.into();
        if text.contains(char::is_control) {
            text = text.replace(char::is_control, " ");
        }
        let area = anchor.anchor_size(place, vec2(font.width(&text), LINE_HEIGHT * font.size));
        self.mark(Mark::Text {
            at: [place.x, area.top() + Font::ASCENT * font.size],
            align: anchor.x().to_factor(),
            width: area.width(),
            size: font.size,
            bold: font.is_bold,
            colour: colour.to_srgba_unmultiplied(),
            text,
        });
        area
    }

    /// Writes on a dark rounded patch, to be read over anything.
    pub fn tag(&mut self, (place, anchor): (Pos2, Align2), text: &str, font: Font, colour: Color32) {
        let patch = anchor.anchor_size(place, vec2(font.width(text) + 16.0, LINE_HEIGHT * font.size + 8.0));
        self.rect(patch, 8.0, BACKDROP.gamma_multiply(0.82));
        self.text((patch.center(), Align2::CENTER_CENTER), text, font, colour);
    }

    /// Writes a large headline above the middle of the canvas.
    pub fn banner(&mut self, headline: &str) {
        let centre = self.area().center() - vec2(0.0, 0.2 * self.size.y);
        self.rect(Rect::from_center_size(centre, vec2(300.0, 76.0)), 14.0, BACKDROP.gamma_multiply(0.86));
        self.text((centre, Align2::CENTER_CENTER), headline, Font::bold(34.0), GOLD);
    }

    /// Places `sprite`.
    pub fn place(&mut self, sprite: &Sprite, placement: Placement) {
        self.shapes.push(Shape::Placed(sprite.clone(), placement));
    }

    /// Places what `draw` draws. A page stores a group that comes again only once, wherever it is placed.
    pub fn group(&mut self, placement: Placement, draw: impl FnOnce(&mut Self)) {
        let sprite = self.collect(draw);
        self.shapes.push(Shape::Placed(sprite, placement));
    }

    /// Keeps what `draw` draws within `area`.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let sprite = self.collect(draw);
        self.shapes.push(Shape::Clipped(sprite, area));
    }

    /// Lets `draw` draw on a canvas of this `size`, which is scaled to fit the middle of this one.
    pub fn fit(&mut self, size: Vec2, draw: impl FnOnce(&mut Self)) {
        self.fit_in(self.area(), size, draw);
    }

    /// As [`fit`](Self::fit), in the middle of `area`.
    pub fn fit_in(&mut self, area: Rect, size: Vec2, draw: impl FnOnce(&mut Self)) {
        let scale = (area.size() / size).min_elem();
        let placement = Placement::new(area.center() - size * scale / 2.0, scale);
        let outer = std::mem::replace(&mut self.size, size);
        self.group(placement, draw);
        (self.size, self.fitted) = (outer, placement);
    }

    /// Where the last drawing that was [fitted](Self::fit_in) lies, such as a [board](Self::board).
    pub fn fitted(&self) -> Placement {
        self.fitted
    }

    fn collect(&mut self, draw: impl FnOnce(&mut Self)) -> Sprite {
        let start = self.shapes.len();
        draw(self);
        Sprite(self.shapes.drain(start..).collect())
    }

    /// How far to move up a list that is too long by `overflow`. Only the window scrolls.
    pub fn scroll(&mut self, overflow: f32) -> f32 {
        self.overflow = self.overflow.max(overflow);
        self.scroll.min(overflow).max(0.0)
    }

    /// The same canvas, for a reader who has scrolled down by `points`.
    #[must_use]
    pub fn scrolled(self, points: f32) -> Self {
        Self { scroll: points, ..self }
    }

    /// The furthest that anything drawn can [scroll](Self::scroll).
    pub fn overflow(&self) -> f32 {
        self.overflow
    }
}
