//! Where the views of the table lie on the screen.

use egui::{Pos2, Rect, pos2, vec2};
use plyground::games::shuffleboard::{Shot, Table, Vector, Weight};

/// Around the playing surface, in metres.
pub const GUTTER: f64 = 0.062;
pub const RAIL: f64 = 0.02;

/// The unplayed weights wait this far below the table's end.
pub const RACK_Y: f64 = -0.132;

/// In points a metre: a weight is then 41 points wide.
const LEAST_CLOSE_UP: f32 = 692.0;

/// The metres of table, rail included, that the scoring end shows.
const SCORING_END: f32 = 0.462;

const GAP: f32 = 14.0;

/// A window onto the table, upright.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    pub area: Rect,
    /// Where the middle of the shooter's end is.
    pub origin: Pos2,
    /// Points a metre.
    pub scale: f32,
}

impl View {
    /// With the table's `y` at the top of `area`.
    pub fn new(area: Rect, scale: f32, y: f64) -> Self {
        Self { area, origin: pos2(area.center().x, area.top() + y as f32 * scale), scale }
    }

    pub fn place(&self, position: Vector) -> Pos2 {
        self.origin + vec2(position.x as f32, -position.y as f32) * self.scale
    }

    pub fn radius(&self) -> f32 {
        Weight::RADIUS as f32 * self.scale
    }

    /// From `low` to `high` along the table, and `half_width` to each side.
    pub fn band(&self, low: f64, high: f64, half_width: f64) -> Rect {
        Rect::from_two_pos(
            self.place(Vector::new(-half_width, low)),
            self.place(Vector::new(half_width, high)),
        )
    }

    /// Where the weight in hand is, at `x` across the table.
    pub fn hand(&self, x: f64) -> Pos2 {
        self.place(Vector::new(x, Shot::START_Y))
    }

    /// The length of a drag at full power, which ends inside the view.
    pub fn full_drag(&self) -> f32 {
        (self.area.bottom() - self.hand(0.0).y - 4.0).max(40.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Layout {
    pub scoreboard: Rect,
    pub whole: View,
    pub scoring_end: View,
    pub shooting_end: View,
}

impl Layout {
    /// With `is_for_play`, there is room below the weight in hand to drag it back.
    pub fn new(area: Rect, table: &Table, is_for_play: bool) -> Self {
        let area = Rect::from_center_size(
            area.center(),
            vec2(area.width().clamp(600.0, 1.7 * area.height().max(400.0)), area.height().max(400.0)),
        )
        .shrink(GAP);
        let (border, length) = (GUTTER + RAIL, table.length());
        let across = (table.width() + 2.0 * border) as f32;
        let both_ends = if is_for_play { 0.93 } else { 0.86 };
        let close = (0.48 * area.width() / across).min(area.height() / both_ends).max(LEAST_CLOSE_UP);
        let (rest, ends) = area.split_left_right_at_x(area.right() - close * across);
        let (scoreboard, whole) = rest.split_left_right_at_fraction(0.58);
        let whole = whole.shrink2(vec2(GAP, 0.0));
        let below_hand = if is_for_play { 0.27 } else { 0.15 } * whole.height();
        let scale = (whole.height() - below_hand) / (length + border - Shot::START_Y) as f32;
        let (scoring, shooting) = ends.split_top_bottom_at_y(ends.top() + SCORING_END * close + GAP);
        Self {
            scoreboard,
            whole: View::new(whole, scale, length + border),
            scoring_end: View::new(scoring.with_max_y(scoring.bottom() - GAP), close, length + border),
            shooting_end: View::new(shooting, close, if is_for_play { 0.22 } else { 0.19 }),
        }
    }

    pub fn views(&self) -> [View; 3] {
        [self.whole, self.scoring_end, self.shooting_end]
    }
}
