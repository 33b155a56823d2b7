//! What is drawn over the world: the counters and a search's futures.

use super::camera::Camera;
use plyground_core::scene::palette::{BACKDROP, GOLD, INK};
use plyground_core::scene::{Align2, Canvas, Color32, Font, Futures, Pos2, Rect, Stroke, pos2, vec2};
use plyground_core::wording::format::grouped;

const MAX_LABELS: usize = 4;

/// The first of the `figures` stands out, and `progress` runs from 0 to 1.
pub fn counters(canvas: &mut Canvas, figures: [(&str, String); 6], progress: f32, futures: Option<&Futures>) {
    let area = canvas.area();
    let pitch = ((area.width() - 36.0) / figures.len() as f32).min(80.0);
    let patch = Rect::from_min_size(pos2(12.0, 12.0), vec2(figures.len() as f32 * pitch + 12.0, 62.0));
    canvas.rect(patch, 10.0, BACKDROP.gamma_multiply(0.78));
    for ((name, figure), index) in figures.into_iter().zip(0_u8..) {
        let top = patch.min + vec2(6.0 + pitch * (f32::from(index) + 0.5), 8.0);
        canvas.text((top, Align2::CENTER_TOP), name, Font::plain(10.0), INK.gamma_multiply(0.75));
        let colour = if index == 0 { GOLD } else { INK };
        canvas.text((top + vec2(0.0, 14.0), Align2::CENTER_TOP), figure, Font::bold(19.0), colour);
    }
    let track =
        Rect::from_min_max(patch.left_bottom() + vec2(14.0, -11.0), patch.right_bottom() - vec2(14.0, 7.0));
    canvas.rect(track, 2.0, Color32::from_white_alpha(36));
    canvas.rect(track.with_max_x(track.left() + track.width() * progress), 2.0, GOLD);
    if let Some(futures) = futures {
        let text = match (futures.updates, futures.chosen.is_empty()) {
            (0, true) => "this agent shows no search".to_owned(),
            (0, false) => "no search in this frame  ·  gold is the plan that it made before".to_owned(),
            (updates, _) if futures.is_cut_short => {
                format!(
                    "the budget ran out after {} steps  ·  gold is the best line so far",
                    grouped(updates)
                )
            }
            (updates, _) if futures.weighed.len() == 1 => {
                format!("{} steps imagined  ·  only the gold line needed trying", grouped(updates))
            }
            (updates, _) => format!("{} steps imagined  ·  gold is the plan", grouped(updates)),
        };
        let is_beside = patch.right() + Font::plain(12.0).width(&text) + 40.0 < area.right();
        let corner = if is_beside { area.right_top() } else { pos2(area.right(), patch.bottom() - 6.0) };
        canvas.tag((corner + vec2(-12.0, 12.0), Align2::RIGHT_TOP), &text, Font::plain(12.0), INK);
    }
}

pub fn futures(canvas: &mut Canvas, camera: &Camera, futures: &Futures) {
    let on_screen = |point: &Pos2| camera.place(*point);
    // A light edge keeps the tree clear against sky and earth alike.
    let navy = Color32::from_rgb(20, 34, 104);
    for (width, colour) in [(4.5, Color32::from_white_alpha(150)), (2.2, navy)] {
        for path in &futures.weighed {
            canvas.line(path.iter().map(on_screen), Stroke::new(width, colour));
        }
    }
    for end in futures.weighed.iter().filter_map(|path| path.last()) {
        canvas.circle(on_screen(end), 2.8, navy);
    }
    // A fall into a pit ends below the picture.
    let lowest = camera.area.bottom() - 9.0;
    for death in futures.losses.iter().map(on_screen).map(|place| pos2(place.x, place.y.min(lowest))) {
        for arm in [vec2(5.5, 5.5), vec2(5.5, -5.5)] {
            canvas.line([death - arm, death + arm], Stroke::new(3.0, Color32::from_rgb(208, 36, 36)));
        }
    }
    for (width, colour) in [(7.5, Color32::from_rgb(96, 58, 0)), (4.5, Color32::from_rgb(255, 208, 64))] {
        canvas.line(futures.chosen.iter().map(on_screen), Stroke::new(width, colour));
    }
}

/// A dot on the plan for each of its moves, with a label for the first few wherever there is room for one.
pub fn moves(canvas: &mut Canvas, camera: &Camera, futures: Option<&Futures>) {
    let (font, mut labels) = (Font::bold(12.0), Vec::<Rect>::new());
    let (moves, radius) =
        (futures.map_or(&[][..], |futures| &futures.moves), (0.12 * camera.tile).clamp(2.5, 4.5));
    for place in moves.iter().map(|own| camera.place(own.0)) {
        canvas.circle(place, radius + 2.0, BACKDROP);
        canvas.circle(place, radius, Color32::WHITE);
    }
    for (place, steps, name) in moves.iter().take(MAX_LABELS) {
        let place = camera.place(*place);
        let text = if *steps == 0 { format!("{name} now") } else { format!("{name} in {steps}") };
        let label =
            |down: f32| Rect::from_center_size(place + vec2(0.0, down), vec2(font.width(&text) + 18.0, 24.0));
        let is_free = |own: &Rect| {
            canvas.area().contains_rect(*own) && !labels.iter().any(|other| other.intersects(*own))
        };
        if let Some(label) = [34.0, -44.0, -70.0].map(label).into_iter().find(is_free) {
            canvas.line([place, label.clamp(place)], Stroke::new(2.0, BACKDROP));
            canvas.tag((label.center(), Align2::CENTER_CENTER), &text, font, GOLD);
            labels.push(label);
        }
    }
}
