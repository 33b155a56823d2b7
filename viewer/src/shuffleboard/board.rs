//! The weights on the table, in any view.

use egui::{Align2, Color32, Painter, Rect, Stroke, pos2, vec2};
use plyground::games::shuffleboard::{Flight, Shot, Size, State, Table, Team, Vector, Weight};

use super::disc::{self, COLOURS};
use super::furniture::{self, CARPET, PAINT};
use super::layout::{GUTTER, Layout, RACK_Y, RAIL, View};
use crate::paint;
use crate::shell::Shell;
use crate::theme::{self, lit};

/// How fast a weight with full spin is seen to turn as it leaves the hand, in radians a second.
const TURN_RATE: f64 = 12.0;

/// What is on the table at one moment.
pub struct Scene {
    pub table: Table,
    pub weights: Vec<Weight>,
    /// The angle of the last weight's cap.
    pub turned: f32,
    /// The team whose weight stands ready, and where across the table.
    pub in_hand: Option<(Team, f64)>,
    pub colours: [usize; 2],
    pub trails: Vec<(Team, Vec<Vector>)>,
}

impl Scene {
    pub fn still(table: &Table, weights: &[Weight], colours: [usize; 2]) -> Self {
        Self {
            table: *table,
            weights: weights.to_vec(),
            turned: 0.0,
            in_hand: None,
            colours,
            trails: Vec::new(),
        }
    }

    /// `time` seconds into `flight`.
    pub fn moving(table: &Table, flight: &Flight, time: f64, colours: [usize; 2]) -> Self {
        let spin_of = |weights: &[Weight]| weights.last().map_or(0.0, |weight| weight.spin);
        let lasts = flight
            .events()
            .find(|(_, weights)| spin_of(weights) == 0.0)
            .map_or(flight.duration(), |(time, _)| time)
            .max(1e-9);
        // The turning dies away with the slide, and ends with the mark upright, as on a weight at rest.
        let turned =
            -TURN_RATE * spin_of(&flight.at(0.0)) * lasts / 2.0 * (1.0 - time / lasts).max(0.0).powi(2);
        Self { turned: turned as f32, ..Self::still(table, &flight.at(time), colours) }
    }

    pub fn colour(&self, team: Team) -> Color32 {
        COLOURS[self.colours[team as usize]].1
    }

    pub fn draw_all(&self, painter: &Painter, layout: &Layout, shell: &mut Shell) {
        for view in layout.views().iter() {
            self.draw(painter, view, shell);
        }
        let above = (layout.scoring_end.area.left_bottom() + vec2(4.0, -4.0), Align2::LEFT_BOTTOM);
        let below = (layout.shooting_end.area.left_top() + vec2(4.0, 4.0), Align2::LEFT_TOP);
        for (place, name) in [(above, "Scoring end"), (below, "Shooting end")] {
            paint::tag(painter, place, name, theme::plain(11.0), theme::INK);
        }
    }

    pub fn draw(&self, painter: &Painter, view: &View, shell: &mut Shell) {
        let painter = painter.with_clip_rect(view.area);
        furniture::draw(&painter, view, &self.table, shell);
        for (team, trail) in &self.trails {
            painter.line(
                trail.iter().map(|&point| view.place(point)).collect(),
                Stroke::new((0.16 * view.radius()).max(1.3), self.colour(*team).gamma_multiply(0.55)),
            );
        }
        self.rack(&painter, view);
        self.discs(&painter, view);
    }

    /// The unplayed weights, a team to each side. A small view draws them larger than life.
    fn rack(&self, painter: &Painter, view: &View) {
        let radius = view.radius().max(6.0);
        let row = pos2(view.origin.x, view.place(Vector::new(0.0, RACK_Y)).y + radius - view.radius());
        painter.rect_filled(
            Rect::from_center_size(row, vec2(20.4, 2.7) * radius),
            1.35 * radius,
            lit(CARPET, -0.2),
        );
        for (team, side) in Team::BOTH.into_iter().zip([-1.0, 1.0]) {
            let gone = self.weights.iter().filter(|weight| weight.team == team).count()
                + usize::from(self.in_hand.is_some_and(|(own, _)| own == team));
            for slot in 0..4_u8 {
                let centre = row + vec2(side * (8.8 - 2.3 * f32::from(slot)) * radius, 0.0);
                painter.circle_filled(centre, 0.95 * radius, Color32::from_black_alpha(70));
                if usize::from(slot) + gone < 4 {
                    disc::draw(painter, centre, radius, Some(self.colour(team)), 0.0);
                }
            }
        }
    }

    /// A weight that has fallen lies in the gutter, beside where it passed the edge.
    fn shown_position(&self, weight: &Weight) -> Vector {
        let Vector { x, y } = weight.position;
        let outward = |is_low: bool, is_high: bool| (f64::from(is_high) - f64::from(is_low)) * GUTTER / 2.0;
        let half = self.table.width() / 2.0;
        let drop = Vector::new(outward(x <= -half, x >= half), outward(y <= 0.0, y >= self.table.length()));
        if weight.state == State::Off { weight.position + drop } else { weight.position }
    }

    fn discs(&self, painter: &Painter, view: &View) {
        let radius = view.radius().max(3.0);
        let in_hand = self.in_hand.map(|(team, x)| Weight::resting(team, Vector::new(x, Shot::START_Y)));
        let mut all: Vec<_> = self
            .weights
            .iter()
            .enumerate()
            .map(|(index, weight)| (weight, if index + 1 == self.weights.len() { self.turned } else { 0.0 }))
            .collect();
        all.extend(in_hand.iter().map(|weight| (weight, 0.0)));
        // Those out of play lie beneath, since the others slide over them.
        all.sort_by_key(|(weight, _)| weight.state == State::InPlay);
        for (weight, turned) in all
            .into_iter()
            .filter(|(weight, _)| view.area.expand(2.0 * radius).contains(view.place(weight.position)))
        {
            disc::draw(
                painter,
                view.place(self.shown_position(weight)),
                radius,
                (weight.state == State::InPlay).then(|| self.colour(weight.team)),
                turned,
            );
        }
        self.badges(painter, view, radius);
    }

    /// The points of each weight that counts. They would hide small weights, so those have them beside the table.
    fn badges(&self, painter: &Painter, view: &View, radius: f32) {
        let size = (0.42 * radius).max(7.0);
        let mut counting: Vec<_> = self
            .weights
            .iter()
            .zip(self.table.points(&self.weights))
            .filter(|&(_, points)| points > 0)
            .collect();
        counting.sort_by(|(one, _), (other, _)| other.position.y.total_cmp(&one.position.y));
        let margin = view.place(Vector::new(self.table.width() / 2.0 + GUTTER + RAIL, 0.0)).x + size + 3.0;
        let mut free_from = view.area.top() + size + 1.0;
        for (weight, points) in counting {
            let place = view.place(weight.position);
            let mut centre = place + vec2(0.78, -0.78) * radius;
            if radius < 12.0 {
                centre = pos2(margin.min(view.area.right() - size - 1.0), place.y.max(free_from));
                free_from = centre.y + 2.0 * size + 2.0;
                painter.line_segment(
                    [place + vec2(radius, 0.0), centre],
                    Stroke::new(1.0, theme::lit(theme::GOLD, -0.35)),
                );
            }
            painter.circle(centre, size, theme::GOLD, Stroke::new(1.0, PAINT));
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                points,
                theme::bold((1.4 * size).round()),
                Color32::BLACK,
            );
        }
    }
}

/// Where each weight that moves in `flight` has been, up to `time`.
pub fn trails(flight: &Flight, time: f64) -> Vec<(Team, Vec<Vector>)> {
    let time = time.min(flight.duration());
    let events = flight.events().map(|(when, _)| when).filter(|&when| when < time).take(40);
    let mut times: Vec<f64> = (0..=48).map(|step| time * f64::from(step) / 48.0).chain(events).collect();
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

/// For the start screen.
pub fn poster(painter: &Painter, area: Rect, shell: &mut Shell) {
    let mut table = Table::default();
    table.size = Size::Home;
    let weights =
        [(Team::A, -0.11, 2.37), (Team::A, 0.13, 2.24), (Team::B, -0.16, 2.19), (Team::B, 0.07, 2.08)];
    let scene =
        Scene::still(&table, &weights.map(|(team, x, y)| Weight::resting(team, Vector::new(x, y))), [0, 1]);
    scene.draw(
        painter,
        &View::new(
            area,
            area.width() / (table.width() + 2.0 * (GUTTER + RAIL)) as f32,
            table.length() + GUTTER + RAIL,
        ),
        shell,
    );
}
