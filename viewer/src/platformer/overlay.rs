//! What is drawn over the world: the counters, a banner, and a search's futures.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, vec2};
use plyground::games::platformer::Outcome;

use super::camera::Camera;
use super::futures::Futures;
use super::snapshot::Snapshot;
use super::stage::FRAMES_A_SECOND;
use crate::{paint, theme};

pub fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "Goal!",
        Outcome::Died => "Ouch!",
        Outcome::Stalled => "Stuck",
        Outcome::Timeout => "Out of time",
        _ => "The end",
    }
}

pub fn banner(painter: &Painter, area: Rect, [headline, advice]: [&str; 2]) {
    let patch = Rect::from_center_size(
        area.center() - vec2(0.0, 0.2 * area.height()),
        if advice.is_empty() { vec2(300.0, 76.0) } else { vec2(420.0, 108.0) },
    );
    painter.rect_filled(patch, 14.0, theme::BACKDROP.gamma_multiply(0.86));
    painter.text(
        patch.center_top() + vec2(0.0, 38.0),
        Align2::CENTER_CENTER,
        headline,
        theme::bold(34.0),
        theme::GOLD,
    );
    painter.text(
        patch.center_top() + vec2(0.0, 80.0),
        Align2::CENTER_CENTER,
        advice,
        theme::plain(14.0),
        theme::INK,
    );
}

pub fn counters(painter: &Painter, area: Rect, now: &Snapshot, futures: Option<&Futures>) {
    let counts = [
        ("JUMPS", now.counters.jumps),
        ("FIREBALLS", now.counters.fireballs),
        ("TORCHED", now.counters.torched),
        ("STOMPED", now.counters.stomped),
    ];
    let figures = [
        ("SCORE", format!("{:.0}", now.score)),
        ("TIME", format!("{:.1}", f64::from(now.frame) / FRAMES_A_SECOND)),
    ];
    let figures: Vec<_> =
        figures.into_iter().chain(counts.map(|(name, count)| (name, count.to_string()))).collect();
    let patch =
        Rect::from_min_size(area.min + vec2(12.0, 12.0), vec2(figures.len() as f32 * 80.0 + 12.0, 62.0));
    painter.rect_filled(patch, 10.0, theme::BACKDROP.gamma_multiply(0.78));
    for ((name, figure), index) in figures.into_iter().zip(0_u8..) {
        let top = patch.min + vec2(46.0 + 80.0 * f32::from(index), 8.0);
        painter.text(top, Align2::CENTER_TOP, name, theme::plain(10.0), theme::INK.gamma_multiply(0.75));
        painter.text(
            top + vec2(0.0, 14.0),
            Align2::CENTER_TOP,
            figure,
            theme::bold(19.0),
            if index == 0 { theme::GOLD } else { theme::INK },
        );
    }
    let track =
        Rect::from_min_max(patch.left_bottom() + vec2(14.0, -11.0), patch.right_bottom() - vec2(14.0, 7.0));
    painter.rect_filled(track, 2.0, Color32::from_white_alpha(36));
    painter.rect_filled(
        track.with_max_x(track.left() + track.width() * now.progress as f32),
        2.0,
        theme::GOLD,
    );
    if let Some(futures) = futures {
        let text = match (futures.updates, futures.chosen.is_empty()) {
            (0, true) => "no futures to show".to_owned(),
            (0, false) => "gold is the plan".to_owned(),
            (updates, _) => format!("{updates} steps imagined  ·  gold is the plan"),
        };
        paint::tag(
            painter,
            (area.right_top() + vec2(-12.0, 12.0), Align2::RIGHT_TOP),
            &text,
            theme::plain(12.0),
            theme::INK,
        );
    }
}

pub fn futures(painter: &Painter, camera: &Camera, futures: &Futures) {
    let on_screen = |path: &[Pos2]| path.iter().map(|&point| camera.place(point)).collect::<Vec<_>>();
    for path in futures.weighed.iter() {
        painter.line(on_screen(path), Stroke::new(1.5, Color32::from_rgba_unmultiplied(24, 40, 110, 110)));
    }
    for death in on_screen(&futures.deaths) {
        for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
            painter
                .line_segment([death - arm, death + arm], Stroke::new(2.0, Color32::from_rgb(208, 36, 36)));
        }
    }
    for stroke in
        [Stroke::new(5.5, Color32::from_rgb(96, 58, 0)), Stroke::new(3.0, Color32::from_rgb(255, 208, 64))]
    {
        painter.line(on_screen(&futures.chosen), stroke);
    }
}
