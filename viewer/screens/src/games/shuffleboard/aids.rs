//! What helps a person shoot: the aim line, the power gauge and the hint.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use plyground::games::shuffleboard::{Flight, Shot, Table, Team, Vector, Weight};

use super::grip::{Aim, Hand, press_for};
use super::power::{Power, speed_to};
use crate::{paint, theme};
use plyground::games::shuffleboard::art::{Layout, View, trails};

const HINT: Color32 = Color32::from_rgb(0, 150, 136);

const WEIGHED: Color32 = Color32::from_rgb(110, 40, 170);

/// Where along the table the gauge ends, in metres: on the rail, above the rack.
const GAUGE_END: f64 = -0.075;

/// The path of each shot that the computer weighed, the better the bolder, and the values of the best few.
pub fn weighed(painter: &Painter, layout: &Layout, shots: &[(Flight, f64)]) {
    let paths = Vec::from_iter(shots.iter().map(|(flight, _)| trails(flight, flight.duration()).pop()));
    for view in [layout.whole, layout.scoring_end] {
        let (painter, mut labelled) = (painter.with_clip_rect(view.area), Vec::<Pos2>::new());
        let ranked = || paths.iter().enumerate().filter_map(|(rank, path)| Some((rank, &path.as_ref()?.1)));
        for (rank, path) in ranked().rev() {
            let (width, strength) =
                if rank == 0 { (3.0, 1.0) } else { (1.5, 0.7 - 0.5 * rank as f32 / shots.len() as f32) };
            let stroke = Stroke::new(width, WEIGHED.gamma_multiply(strength));
            painter.line(path.iter().map(|&point| view.place(point)).collect(), stroke);
            painter.circle_stroke(view.place(path[path.len() - 1]), (0.3 * view.radius()).max(2.0), stroke);
        }
        for (rank, path) in ranked().filter(|_| view == layout.scoring_end) {
            let end = view.place(path[path.len() - 1]);
            if labelled.len() < 6
                && view.area.shrink(12.0).with_max_y(view.area.bottom() - 32.0).contains(end)
                && labelled.iter().all(|other| other.distance(end) > 56.0)
            {
                let colour = if rank == 0 { theme::GOLD } else { theme::INK };
                paint::tag(
                    &painter,
                    (end + vec2(0.0, 9.0), Align2::CENTER_TOP),
                    &format!("{:+.2}", shots[rank].1),
                    theme::bold(11.0),
                    colour,
                );
                labelled.push(end);
            }
        }
    }
}

fn dashed(painter: &Painter, view: &View, points: &[Vector], colour: Color32) {
    let points: Vec<Pos2> = points.iter().map(|&point| view.place(point)).collect();
    painter.with_clip_rect(view.area).extend(Shape::dashed_line(
        &points,
        Stroke::new(if view.radius() > 12.0 { 2.0 } else { 1.3 }, colour),
        7.0,
        5.0,
    ));
}

pub fn aim(painter: &Painter, layout: &Layout, table: &Table, aim: &Aim, colour: Color32) {
    let Aim { view, pointer, shot, .. } = *aim;
    let (start, heading) = (Vector::new(shot.x, Shot::START_Y), Vector::new(shot.aim.sin(), shot.aim.cos()));
    let to_the_side = (table.width() / 2.0 - shot.x * heading.x.signum()) / heading.x.abs().max(1e-9);
    let end = start + heading * to_the_side.min((table.length() - start.y) / heading.y).max(Weight::RADIUS);
    for view in layout.views().iter() {
        dashed(painter, view, &[start + heading * Weight::RADIUS, end], theme::lit(colour, -0.2));
    }
    if shot.spin != 0.0 {
        curl(painter, layout, table, shot, colour);
    }
    let hand = view.hand(shot.x);
    painter.line_segment(
        [hand + (pointer - hand).normalized() * view.radius(), pointer],
        Stroke::new(2.5, Color32::from_white_alpha(200)),
    );
    painter.circle(pointer, 5.0, colour, Stroke::new(1.5, Color32::WHITE));
    gauge(painter, &layout.shooting_end, table, aim, colour);
}

/// The way that a spun shot would take on an empty table, which the straight aim line does not show.
fn curl(painter: &Painter, layout: &Layout, table: &Table, shot: Shot, colour: Color32) {
    let Ok(flight) = table.shoot(&[], Team::A, shot) else { return };
    for (_, trail) in trails(&flight, flight.duration()) {
        for view in layout.views() {
            let points = trail.iter().map(|&point| view.place(point)).collect();
            painter.with_clip_rect(view.area).line(points, Stroke::new(2.0, colour.gamma_multiply(0.45)));
        }
    }
}

/// On the close-up, clear of the weight and the rack, with the zones where a straight shot would stop.
fn gauge(painter: &Painter, view: &View, table: &Table, aim: &Aim, colour: Color32) {
    let power = Power::on(table);
    let x = view.place(Vector::new(if aim.shot.x > 0.08 { -0.2 } else { 0.18 }, 0.0)).x;
    let bottom = view.place(Vector::new(0.0, GAUGE_END)).y.min(view.area.bottom() - 8.0);
    let bar = Rect::from_x_y_ranges(x - 7.0..=x + 7.0, view.area.top() + 36.0..=bottom);
    let level = |share: f64| bar.top() + share as f32 * bar.height();
    painter.rect_filled(
        bar.expand2(vec2(4.0, 4.0)).with_max_x(bar.right() + 22.0),
        6.0,
        theme::BACKDROP.gamma_multiply(0.9),
    );
    let [foul, two, three] = table.lines().map(|line| line + Weight::RADIUS);
    let edges = [foul, two, three, table.length()].map(|y| level(power.share(speed_to(table, y, 0.0))));
    painter.rect_filled(bar, 2.0, theme::RAISED);
    for (zone, name) in ["1", "2", "3"].into_iter().enumerate() {
        let band = Rect::from_x_y_ranges(bar.x_range(), edges[zone]..=edges[zone + 1]);
        painter.rect_filled(band, 0.0, theme::GOLD.gamma_multiply([0.25, 0.55, 1.0][zone]));
        painter.text(
            band.right_center() + vec2(11.0, 0.0),
            Align2::CENTER_CENTER,
            name,
            theme::bold(10.0),
            theme::GOLD,
        );
    }
    painter.rect_filled(
        bar.shrink2(vec2(4.0, 0.0)).with_max_y(level(aim.power)),
        0.0,
        theme::lit(colour, 0.15),
    );
    painter.hline(bar.x_range().expand(3.0), level(aim.power), Stroke::new(2.0, Color32::WHITE));
    painter.rect_stroke(bar, 2.0, Stroke::new(1.0, theme::MUTED), StrokeKind::Outside);
}

/// The computer's shot: its path, where it ends, and in the close-up where to press and let go.
pub fn hint(painter: &Painter, layout: &Layout, table: &Table, (shot, flight): &(Shot, Flight)) {
    let trails = trails(flight, flight.duration());
    for view in layout.views() {
        for (_, trail) in &trails {
            dashed(painter, &view, trail, HINT);
            painter.with_clip_rect(view.area).circle_stroke(
                view.place(trail[trail.len() - 1]),
                view.radius().max(3.0),
                Stroke::new(2.0, HINT),
            );
        }
    }
    let (view, share) = (layout.shooting_end, Power::on(table).share(shot.speed));
    let release = view.hand(shot.x)
        + vec2(-shot.aim.sin() as f32, shot.aim.cos() as f32) * share as f32 * view.full_drag();
    for (place, radius) in [(view.hand(shot.x) + vec2(press_for(&view, shot.spin), 0.0), 3.0), (release, 6.0)]
    {
        painter.circle(place, radius, HINT, Stroke::new(1.5, Color32::WHITE));
    }
    let (offset, anchor) =
        if shot.x > 0.0 { (-12.0, Align2::RIGHT_CENTER) } else { (12.0, Align2::LEFT_CENTER) };
    paint::tag(painter, (release + vec2(offset, 0.0), anchor), "let go here", theme::plain(11.0), theme::INK);
}
