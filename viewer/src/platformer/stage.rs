//! One moment of the platformer: where the camera is, and the order of the layers.

use std::sync::LazyLock;

use egui::{Painter, Rect, pos2, vec2};
use plyground::Model;
use plyground::games::platformer::{Action, Episode, Level, Outcome, Physics, Weights, World};

use super::camera::Camera;
use super::futures::Futures;
use super::snapshot::{Snapshot, between};
use super::{overlay, scenery, sprites};
use crate::shell::Shell;

pub const FRAMES_A_SECOND: f64 = 30.0;

/// The frames for which a kill's puff of smoke lasts.
pub const RECENT: usize = 10;

/// The rows in view. A taller level scrolls.
const ROWS: f32 = 14.0;

pub struct Stage<'s> {
    pub level: &'s Level,
    /// The latest frames, oldest first.
    pub recent: &'s [Snapshot],
    /// How far the moment is from the last frame but one to the last.
    pub share: f32,
    pub futures: Option<&'s Futures>,
    /// A headline and a line below it.
    pub banner: Option<[&'s str; 2]>,
}

impl Stage<'_> {
    fn last_two(&self) -> (&Snapshot, &Snapshot) {
        (&self.recent[self.recent.len().saturating_sub(2)], &self.recent[self.recent.len() - 1])
    }

    fn runner(&self) -> Rect {
        let (before, now) = self.last_two();
        between(&[before.runner], &now.runner, self.share)
    }

    pub fn draw(&self, painter: &Painter, area: Rect) {
        let painter = painter.with_clip_rect(area);
        let (tile, runner) = ((area.height() / ROWS).round().max(8.0), self.runner());
        let span = area.size() / tile;
        let highest = (self.level.rows() as f32 + 1.0 - span.y).max(0.0);
        let corner =
            pos2((runner.min.x - 0.27 * span.x).max(0.0), (runner.min.y - 0.68 * span.y).clamp(0.0, highest));
        // On whole pixels, so that tiles meet without seams.
        let corner = (corner * tile).round() / tile;
        self.world(&painter, &Camera { area, corner, tile });
        overlay::counters(&painter, area, self.last_two().1, self.futures);
        if let Some(banner) = self.banner {
            overlay::banner(&painter, area, banner);
        }
    }

    fn world(&self, painter: &Painter, camera: &Camera) {
        let ((before, now), tile, runner) = (self.last_two(), camera.tile, self.runner());
        let clock = now.frame as f32 - 1.0 + self.share;
        scenery::backdrop(painter, camera);
        scenery::flag(painter, camera, self.level, clock);
        scenery::tiles(painter, camera, self.level);
        if let Some(futures) = self.futures {
            overlay::futures(painter, camera, futures);
        }
        for (column, row) in self
            .level
            .goombas()
            .skip(now.woken)
            .take_while(|&(column, _)| (column as f32) < camera.corner.x + camera.span().x)
        {
            sprites::goomba(painter, camera.place(pos2(column as f32 + 0.5, row as f32)), 0.75 * tile, None);
        }
        for goomba in &now.goombas {
            let body = between(&before.goombas, goomba, self.share);
            sprites::goomba(
                painter,
                camera.feet(body),
                body.height() * tile,
                Some((goomba.vx.signum() as f32, 7.0 * body.min.x)),
            );
        }
        for (pair, age) in self.recent.windows(2).rev().zip(0_u8..) {
            for victim in pair[1].victims(&pair[0]) {
                sprites::puff(
                    painter,
                    camera.place(between(&[], victim, 0.0).center()),
                    tile,
                    (f32::from(age) + self.share) / RECENT as f32,
                );
            }
        }
        for fireball in &now.fireballs {
            let body = between(&before.fireballs, fireball, self.share);
            sprites::fireball(
                painter,
                camera.place(body.center()),
                body.height() * tile / 2.0,
                vec2(fireball.vx as f32, -fireball.vy as f32),
            );
        }
        let pose = match now.outcome {
            Some(Outcome::Died) => sprites::Pose::Dazed,
            _ if !now.is_grounded => sprites::Pose::Leaping,
            _ if now.runner.x == before.runner.x || now.outcome.is_some() => sprites::Pose::Standing,
            _ => sprites::Pose::Running(2.1 * runner.min.x),
        };
        sprites::runner(painter, camera.feet(runner), runner.height() * tile, pose);
    }
}

/// For the start screen.
pub fn poster(painter: &Painter, area: Rect, _shell: &mut Shell) {
    static SCENE: LazyLock<Option<(Level, Snapshot)>> = LazyLock::new(|| {
        let level: Level =
            "----S?S-----\n------------\n--------tt--\nM------gtt--\nXXXXXXXXXXXX".parse().ok()?;
        let world = World::new(level.clone(), Physics::default(), Weights::default()).ok()?;
        let mut episode = Episode::new(&world, None);
        for action in "rrrrsrjr".chars().filter_map(Action::from_letter) {
            episode.step(action);
        }
        Some((level, Snapshot::of(&episode))).filter(|_| !episode.state().is_over())
    });
    let Some((level, snapshot)) = &*SCENE else { return };
    let camera = Camera { area, corner: pos2(1.6, 0.0), tile: (area.width() / 8.8).round() };
    Stage { level, recent: std::slice::from_ref(snapshot), share: 1.0, futures: None, banner: None }
        .world(painter, &camera);
}
