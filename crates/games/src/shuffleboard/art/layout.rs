//! Where the views of the table lie on the screen.

use crate::shuffleboard::{Shot, Table, Vector, Weight};
use plyground_core::scene::{Pos2, Rect, pos2, vec2};

/// Around the playing surface, in metres.
pub const GUTTER: f64 = 0.062;
pub const RAIL: f64 = 0.02;

/// The unplayed weights wait this far below the table's end.
pub const RACK_Y: f64 = -0.132;

/// In points a metre: a weight is then 41 points wide.
const LEAST_CLOSE_UP: f32 = 692.0;

/// The metres of table, rail included, that the scoring end shows.
const SCORING_END: f32 = 0.462;

/// In points: the room below the weight in hand in the whole view, and the height of the close-up that has it.
const LEAST_DRAG: f32 = 172.0;
const LEAST_SHOOTING_END: f32 = 252.0;

const GAP: f32 = 14.0;

/// Three views side by side need this many points.
const LEAST_WIDTH: f32 = 600.0;

/// A window onto the table, upright.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Where it is on the canvas.
    pub area: Rect,
    /// Where the middle of the shooter's end is.
    pub origin: Pos2,
    /// Points a metre.
    pub scale: f32,
}

impl View {
    /// With the table's `y` at the top of `area`.
    fn new(area: Rect, scale: f32, y: f64) -> Self {
        Self { area, origin: pos2(area.center().x, area.top() + y as f32 * scale), scale }
    }

    /// The far end of `table`, as wide as `area`.
    pub fn of_far_end(area: Rect, table: &Table) -> Self {
        let border = GUTTER + RAIL;
        Self::new(area, area.width() / (table.width() + 2.0 * border) as f32, table.length() + border)
    }

    /// Where a place on the table is on the canvas.
    pub fn place(&self, position: Vector) -> Pos2 {
        self.origin + vec2(position.x as f32, -position.y as f32) * self.scale
    }

    /// A weight's radius, in points.
    pub fn radius(&self) -> f32 {
        Weight::RADIUS as f32 * self.scale
    }

    /// From `low` to `high` along the table, and `half_width` to each side.
    pub(super) fn band(&self, low: f64, high: f64, half_width: f64) -> Rect {
        Rect::from_two_pos(
            self.place(Vector::new(-half_width, low)),
            self.place(Vector::new(half_width, high)),
        )
    }
}

/// Where the scoreboard and the three views lie.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The scoreboard, with room below it.
    pub scoreboard: Rect,
    /// All of the table.
    pub whole: View,
    /// A close-up of the far end.
    pub scoring_end: View,
    /// A close-up of the shooter's end, for which a phone has no room.
    pub shooting_end: View,
}

impl Layout {
    /// With `is_for_play`, there is room below the weight in hand to drag it back.
    pub fn new(area: Rect, table: &Table, is_for_play: bool) -> Self {
        if area.width() < LEAST_WIDTH && !is_for_play {
            return Self::narrow(area.shrink(GAP / 2.0), table);
        }
        let area = Rect::from_center_size(
            area.center(),
            vec2(area.width().clamp(LEAST_WIDTH, 1.7 * area.height().max(400.0)), area.height().max(400.0)),
        )
        .shrink(GAP);
        let (border, length) = (GUTTER + RAIL, table.length());
        let across = (table.width() + 2.0 * border) as f32;
        let both_ends = if is_for_play { 0.93 } else { 0.86 };
        let close = (0.48 * area.width() / across).min(area.height() / both_ends).max(LEAST_CLOSE_UP);
        let (rest, ends) = area.split_left_right_at_x(area.right() - close * across);
        let (scoreboard, whole) = rest.split_left_right_at_fraction(0.58);
        let whole = whole.shrink2(vec2(GAP, 0.0));
        let below_hand =
            if is_for_play { (0.27 * whole.height()).max(LEAST_DRAG) } else { 0.15 * whole.height() };
        let scale = (whole.height() - below_hand) / (length + border - Shot::START_Y) as f32;
        // In a low window the scoring end gives way, since a drag needs its length.
        let spare = ends.height() - GAP - if is_for_play { LEAST_SHOOTING_END } else { 0.0 };
        let (scoring, shooting) =
            ends.split_top_bottom_at_y(ends.top() + (SCORING_END * close).min(spare) + GAP);
        Self {
            scoreboard,
            whole: View::new(whole, scale, length + border),
            scoring_end: View::new(scoring.with_max_y(scoring.bottom() - GAP), close, length + border),
            shooting_end: View::new(
                shooting,
                close,
                if is_for_play && shooting.height() > 280.0 { 0.22 } else { 0.19 },
            ),
        }
    }

    /// The whole table at the left, and beside it the scoring end above the scoreboard.
    fn narrow(area: Rect, table: &Table) -> Self {
        let (whole, rest) = area.split_left_right_at_fraction(0.29);
        let (scoring, scoreboard) =
            rest.with_min_x(rest.left() + GAP / 2.0).split_top_bottom_at_y(rest.bottom() - 302.0);
        let across = View::of_far_end(whole, table).scale;
        let scale = across.min((whole.height() - 22.0) / (table.length() + 2.0 * (GUTTER + RAIL)) as f32);
        let scoring = scoring.with_max_y(scoring.bottom() - GAP);
        let close = View::of_far_end(scoring, table).scale.min(scoring.height().max(1.0) / SCORING_END);
        let scoring_end = View::new(scoring, close, table.length() + GUTTER + RAIL);
        let whole = View::new(whole, scale, table.length() + GUTTER + RAIL);
        Self { scoreboard, whole, scoring_end, shooting_end: View { area: Rect::NOTHING, ..scoring_end } }
    }

    /// All three views.
    pub fn views(&self) -> [View; 3] {
        [self.whole, self.scoring_end, self.shooting_end]
    }
}
