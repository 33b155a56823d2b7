//! A frame of an episode as plain data, which can be kept and sent between threads.

use egui::{Rect, pos2, vec2};
use plyground::games::platformer::{Counters, Episode, Outcome, Sprite};

/// Places are in tiles, with `y` upward.
#[derive(Debug, Clone)]
pub struct Snapshot {
    pub frame: u32,
    pub runner: Sprite,
    pub is_grounded: bool,
    pub is_rising: bool,
    pub goombas: Vec<Sprite>,
    /// How many of the level's goombas no longer sleep.
    pub woken: usize,
    pub fireballs: Vec<Sprite>,
    pub counters: Counters,
    pub score: f64,
    pub progress: f64,
    pub outcome: Option<Outcome>,
}

impl Snapshot {
    pub fn of(episode: &Episode) -> Self {
        let state = episode.state();
        Self {
            frame: state.frame(),
            runner: state.runner(),
            is_grounded: state.is_grounded(),
            is_rising: state.is_rising(),
            goombas: state.goombas().collect(),
            woken: state.woken(),
            fireballs: state.fireballs().collect(),
            counters: state.counters(),
            score: state.score(),
            progress: state.progress(),
            outcome: episode.outcome(),
        }
    }

    /// The goombas of the frame `before` that were killed in this one.
    pub fn victims<'s>(&self, before: &'s Self) -> impl Iterator<Item = &'s Sprite> {
        let kills = |counters: Counters| (counters.torched + counters.stomped) as usize;
        let is_gone = |goomba: &&Sprite| {
            nearest(goomba, &self.goombas)
                .is_none_or(|now| (now.x - goomba.x).abs() > 1.5 * goomba.vx.abs() + 0.01)
        };
        before
            .goombas
            .iter()
            .rev()
            .filter(is_gone)
            .take(kills(self.counters).saturating_sub(kills(before.counters)))
    }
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
