//! The weights on the table, in any view.

use super::disc::COLOURS;
use super::furniture::{CARPET, PAINT};
use super::layout::{Layout, RACK_Y, View};
use super::{disc, furniture, gutter};
use crate::shuffleboard::{Flight, Shot, State, Table, Team, Vector, Weight};
use plyground_core::scene::palette::{GOLD, INK, lit};
use plyground_core::scene::{Align2, Canvas, Color32, Font, Placement, Pos2, Rect, Stroke, pos2, vec2};

/// How fast a weight with full spin is seen to turn as it leaves the hand, in radians a second.
const TURN_RATE: f64 = 12.0;

/// A trail has a point for this many parts of a flight, where it bends.
const TRAIL_PARTS: u32 = 32;

/// What is on the table at one moment.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Board {
    /// Where it is played.
    pub table: Table,
    /// The weights shot so far.
    pub weights: Vec<Weight>,
    /// The team whose weight stands ready, and where across the table.
    pub in_hand: Option<(Team, f64)>,
    /// Each team's place in [`COLOURS`].
    pub colours: [usize; 2],
    pub(super) trails: Vec<(Team, Vec<Vector>)>,
    pub(super) is_moving: bool,
    /// The angle of the last weight's cap.
    pub(super) turned: f32,
}

impl Board {
    /// With all the weights at rest.
    pub fn still(table: &Table, weights: &[Weight]) -> Self {
        let (table, weights) = (*table, weights.to_vec());
        Self {
            table,
            weights,
            in_hand: None,
            colours: [0, 1],
            trails: Vec::new(),
            is_moving: false,
            turned: 0.0,
        }
    }

    /// `time` seconds into `flight`.
    pub fn moving(table: &Table, flight: &Flight, time: f64) -> Self {
        let spin_of = |weights: &[Weight]| weights.last().map_or(0.0, |weight| weight.spin);
        let lasts = flight
            .events()
            .find(|(_, weights)| spin_of(weights) == 0.0)
            .map_or(flight.duration(), |(time, _)| time)
            .max(1e-9);
        // The turning dies away with the slide, and ends with the mark upright, as on a weight at rest.
        let turned =
            -TURN_RATE * spin_of(&flight.at(0.0)) * lasts / 2.0 * (1.0 - time / lasts).max(0.0).powi(2);
        Self {
            turned: turned as f32,
            is_moving: time < flight.duration(),
            ..Self::still(table, &flight.at(time))
        }
    }

    pub(super) fn colour_number(&self, team: Team) -> usize {
        self.colours[team as usize] % COLOURS.len()
    }

    /// A team's colour.
    pub fn colour(&self, team: Team) -> Color32 {
        COLOURS[self.colour_number(team)].1
    }

    /// Draws the whole table and its ends.
    pub fn draw_all(&self, canvas: &mut Canvas, layout: &Layout) {
        self.draw(canvas, &layout.whole);
        for (view, anchor, inset, name) in [
            (layout.scoring_end, Align2::LEFT_BOTTOM, vec2(4.0, -4.0), "Scoring end"),
            (layout.shooting_end, Align2::LEFT_TOP, vec2(4.0, 4.0), "Shooting end"),
        ] {
            if view.area.is_positive() {
                self.draw(canvas, &view);
                canvas.tag((anchor.pos_in_rect(&view.area) + inset, anchor), name, Font::plain(11.0), INK);
            }
        }
    }

    /// Draws one view.
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clipped(view.area, |canvas| {
            canvas.group(Placement::HERE, |canvas| furniture::draw(canvas, view, &self.table));
            for (team, trail) in &self.trails {
                // Beyond the view a trail is left as it is, so that the picture stays the same.
                let is_seen = |pair: &[Vector]| {
                    view.area.intersects(Rect::from_two_pos(view.place(pair[0]), view.place(pair[1])))
                };
                let Some(last) = trail.windows(2).rposition(is_seen) else { continue };
                let stroke =
                    Stroke::new((0.16 * view.radius()).max(1.3), self.colour(*team).gamma_multiply(0.55));
                canvas.line(trail[..last + 2].iter().map(|&point| view.place(point)), stroke);
            }
            canvas.group(Placement::HERE, |canvas| self.rack(canvas, view));
            self.discs(canvas, view);
            self.badges(canvas, view);
        });
    }

    /// The unplayed weights, a team to each side. A small view draws them larger than life.
    fn rack(&self, canvas: &mut Canvas, view: &View) {
        let radius = view.radius().max(6.0).min(view.area.width() / 20.4);
        let row = pos2(view.origin.x, view.place(Vector::new(0.0, RACK_Y)).y + radius - view.radius());
        let rack = Rect::from_center_size(row, vec2(20.4, 2.7) * radius);
        if !view.area.intersects(rack) {
            return;
        }
        canvas.rect(rack, 1.35 * radius, lit(CARPET, -0.2));
        for (team, side) in Team::BOTH.into_iter().zip([-1.0, 1.0]) {
            let gone = self.weights.iter().filter(|weight| weight.team == team).count()
                + usize::from(self.in_hand.is_some_and(|(own, _)| own == team));
            for slot in 0..4_u8 {
                let centre = row + vec2(side * (8.8 - 2.3 * f32::from(slot)) * radius, 0.0);
                canvas.circle(centre, 0.95 * radius, Color32::from_black_alpha(70));
                if usize::from(slot) + gone < 4 {
                    disc::draw(canvas, centre, radius, self.colour_number(team), false, 0.0);
                }
            }
        }
    }

    fn discs(&self, canvas: &mut Canvas, view: &View) {
        let radius = view.radius().max(3.0);
        let mut weights = gutter::cleared(&self.table, &self.weights);
        if let Some((team, x)) = self.in_hand {
            weights.push(Weight::resting(team, Vector::new(x, Shot::START_Y)));
        }
        for (index, weight) in weights.iter().enumerate() {
            let centre = view.place(weight.position);
            if view.area.expand(2.0 * radius).contains(centre) {
                let turned = if index + 1 == self.weights.len() { self.turned } else { 0.0 };
                disc::draw(
                    canvas,
                    centre,
                    radius,
                    self.colour_number(weight.team),
                    weight.state != State::InPlay,
                    turned,
                );
            }
        }
    }

    /// The points of each weight that counts. They would hide small weights, so those have them in the nearest free place.
    fn badges(&self, canvas: &mut Canvas, view: &View) {
        let radius = view.radius().max(3.0);
        let size = (0.42 * radius).max(7.0);
        let points = self.weights.iter().zip(self.table.points(&self.weights));
        let mut taken =
            Vec::from_iter(self.weights.iter().map(|weight| (view.place(weight.position), radius)));
        for (weight, points) in points.filter(|&(_, points)| points > 0) {
            let place = view.place(weight.position);
            if !view.area.expand(2.0 * radius).contains(place) {
                continue;
            }
            // On its own cap it covers no other weight.
            let mut centre = place;
            if radius < 12.0 {
                centre = beside(place, radius, size + 1.0, &taken, view.area);
                taken.push((centre, size + 1.0));
                canvas
                    .line([place + (centre - place).normalized() * radius, centre], Stroke::new(1.5, PAINT));
            }
            canvas.group(Placement::new(centre, 1.0), |canvas| {
                let middle = pos2(0.0, 0.0);
                canvas.circle(middle, size + 1.0, PAINT);
                canvas.circle(middle, size, GOLD);
                canvas.text(
                    (middle, Align2::CENTER_CENTER),
                    points.to_string(),
                    Font::bold((1.4 * size).round()),
                    Color32::BLACK,
                );
            });
        }
    }
}

/// The nearest place within `area` for a badge of this `size`, by a weight of this `radius`, that none of the `taken` circles touch.
fn beside(weight: Pos2, radius: f32, size: f32, taken: &[(Pos2, f32)], area: Rect) -> Pos2 {
    let ways = [
        (0.0, 1.0),
        (1.0, 0.0),
        (-1.0, 0.0),
        (0.7, 0.7),
        (-0.7, 0.7),
        (0.0, -1.0),
        (0.7, -0.7),
        (-0.7, -0.7),
    ];
    let ring =
        |ring: u8| ways.map(|(x, y)| weight + vec2(x, y) * (radius + size + 2.0 + f32::from(ring) * size));
    let is_free = |place: &Pos2| {
        area.shrink(size).contains(*place)
            && taken.iter().all(|&(other, own)| place.distance(other) > own + size)
    };
    (0..6).flat_map(ring).find(is_free).unwrap_or(weight)
}

/// Where each weight that moves in `flight` has been, up to `time`.
pub fn trails(flight: &Flight, time: f64) -> Vec<(Team, Vec<Vector>)> {
    let is_curled = flight.at(0.0).last().is_some_and(|weight| weight.spin != 0.0);
    let parts = (0..TRAIL_PARTS)
        .filter(|_| is_curled)
        .map(|part| flight.duration() * f64::from(part) / f64::from(TRAIL_PARTS));
    let events = flight.events().map(|(when, _)| when).take(40);
    let mut times: Vec<f64> = parts.chain(events).filter(|&when| when < time).chain([time]).collect();
    times.sort_by(f64::total_cmp);
    let mut trails: Vec<_> = flight.end().iter().map(|weight| (weight.team, Vec::new())).collect();
    for weights in times.into_iter().map(|when| flight.at(when)) {
        for ((_, trail), weight) in trails.iter_mut().zip(weights) {
            if trail.last().is_none_or(|&last| (weight.position - last).length() > 0.002) {
                trail.push(weight.position);
            }
        }
    }
    trails.retain(|(_, trail)| trail.len() > 1);
    trails
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_badge_of_a_cluster_is_nearest_to_its_own_weight() {
        let (weights, area) = (
            [40.0, 56.0, 72.0, 88.0].map(|x| pos2(x, 20.0)),
            Rect::from_min_max(Pos2::ZERO, pos2(130.0, 500.0)),
        );
        let mut taken = Vec::from(weights.map(|place| (place, 6.0)));
        for weight in weights {
            let badge = beside(weight, 6.0, 7.0, &taken, area);
            assert!((13.0..16.0).contains(&badge.distance(weight)), "{badge}");
            assert!(weights.iter().all(|other| badge.distance(*other) >= badge.distance(weight)));
            taken.push((badge, 7.0));
        }
    }
}
