//! Telling which body of one frame is which of the next, since bodies have no names.

use crate::platformer::{Platformer, Sprite};
use plyground_core::scene::{Rect, pos2, vec2};

/// The goombas that were killed in the step from `before` to `after`.
pub fn victims(before: &Platformer, after: &Platformer) -> Vec<Sprite> {
    let kills = |state: &Platformer| (state.counters().torched + state.counters().stomped) as usize;
    let count = kills(after).saturating_sub(kills(before));
    if count == 0 {
        return Vec::new();
    }
    let survivors = Vec::from_iter(after.goombas());
    let is_gone = |goomba: &Sprite| {
        nearest(goomba, &survivors).is_none_or(|now| (now.x - goomba.x).abs() > 1.5 * goomba.vx.abs() + 0.01)
    };
    Vec::from_iter(before.goombas()).into_iter().rev().filter(is_gone).take(count).collect()
}

/// The one of `others` that `sprite` is a frame earlier or later, if any.
fn nearest<'s>(sprite: &Sprite, others: &'s [Sprite]) -> Option<&'s Sprite> {
    let distance = |other: &&Sprite| (other.x - sprite.x).abs() + (other.y - sprite.y).abs() / 2.0;
    others
        .iter()
        .filter(|other| distance(other) <= sprite.vx.abs() + sprite.vy.abs() / 2.0 + 0.1)
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
}

/// The box of `sprite`, `share` of the way from where it was among those `before`. `min` is its lower left.
pub fn between(before: &[Sprite], sprite: &Sprite, share: f32) -> Rect {
    let corner = |sprite: &Sprite| pos2(sprite.x as f32, sprite.y as f32);
    let from = if let [only] = before {
        Some(only).filter(|only| (only.x - sprite.x).abs() <= sprite.vx.abs() + 0.1)
    } else {
        nearest(sprite, before)
    };
    Rect::from_min_size(
        corner(from.unwrap_or(sprite)).lerp(corner(sprite), share),
        vec2(sprite.width as f32, sprite.height as f32),
    )
}
