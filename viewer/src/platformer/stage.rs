//! One moment of the platformer: the camera, the order of the layers, and the counters.

use std::sync::LazyLock;

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Vec2, pos2, vec2};
use plyground::Model;
use plyground::games::platformer::{Action, Episode, Level, Outcome, Physics, Weights, World};

use super::futures::Futures;
use super::snapshot::{Snapshot, between};
use super::{scenery, sprites};
use crate::shell::Shell;
use crate::theme;

pub const FRAMES_A_SECOND: f64 = 30.0;

/// The frames for which a kill's puff of smoke lasts.
pub const RECENT: usize = 10;

/// The rows in view. A taller level scrolls.
const ROWS: f32 = 14.0;

/// Goombas wake ten tiles ahead, so the view ends there and none appears from nowhere.
const AHEAD: f32 = 10.0;

/// From tiles, with `y` upward, to points.
#[derive(Debug, Clone, Copy)]
pub struct Camera {
    pub area: Rect,
    /// The tile coordinates of the lower left corner.
    pub corner: Pos2,
    /// Points a tile.
    pub tile: f32,
}

impl Camera {
    pub fn place(&self, at: Pos2) -> Pos2 {
        pos2(
            self.area.left() + (at.x - self.corner.x) * self.tile,
            self.area.bottom() - (at.y - self.corner.y) * self.tile,
        )
    }

    /// The middle of a body's base.
    fn feet(&self, body: Rect) -> Pos2 {
        self.place(pos2(body.center().x, body.min.y))
    }

    /// In tiles.
    pub fn span(&self) -> Vec2 {
        self.area.size() / self.tile
    }
}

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

pub fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "Goal!",
        Outcome::Died => "Ouch!",
        Outcome::Stalled => "Stuck",
        Outcome::Timeout => "Out of time",
    }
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
        self.counters(&painter, area);
        if let Some([headline, advice]) = self.banner {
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
    }

    fn world(&self, painter: &Painter, camera: &Camera) {
        let ((before, now), tile, runner) = (self.last_two(), camera.tile, self.runner());
        let clock = now.frame as f32 - 1.0 + self.share;
        scenery::backdrop(painter, camera);
        scenery::flag(painter, camera, self.level, clock);
        scenery::tiles(painter, camera, self.level);
        self.futures.into_iter().for_each(|futures| draw_futures(painter, camera, futures));
        for (column, row) in self
            .level
            .goombas()
            .filter(|&(column, _)| column as f32 > now.runner.x as f32 + AHEAD)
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

    fn counters(&self, painter: &Painter, area: Rect) {
        let now = self.last_two().1;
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
        let track = Rect::from_min_max(
            patch.left_bottom() + vec2(14.0, -11.0),
            patch.right_bottom() - vec2(14.0, 7.0),
        );
        painter.rect_filled(track, 2.0, Color32::from_white_alpha(36));
        painter.rect_filled(
            track.with_max_x(track.left() + track.width() * now.progress as f32),
            2.0,
            theme::GOLD,
        );
        if let Some(futures) = self.futures {
            let text = format!("{} steps imagined  ·  gold is the plan", futures.updates);
            theme::tag(
                painter,
                (area.right_top() + vec2(-12.0, 12.0), Align2::RIGHT_TOP),
                &text,
                theme::plain(12.0),
                theme::INK,
            );
        }
    }
}

fn draw_futures(painter: &Painter, camera: &Camera, futures: &Futures) {
    let on_screen = |path: &[Pos2]| path.iter().map(|&point| camera.place(point)).collect::<Vec<_>>();
    futures.weighed.iter().for_each(|path| {
        painter.line(on_screen(path), Stroke::new(1.5, Color32::from_rgba_unmultiplied(24, 40, 110, 110)));
    });
    for death in on_screen(&futures.deaths) {
        [vec2(4.0, 4.0), vec2(4.0, -4.0)].into_iter().for_each(|arm| {
            painter
                .line_segment([death - arm, death + arm], Stroke::new(2.0, Color32::from_rgb(208, 36, 36)));
        });
    }
    for stroke in
        [Stroke::new(5.5, Color32::from_rgb(96, 58, 0)), Stroke::new(3.0, Color32::from_rgb(255, 208, 64))]
    {
        painter.line(on_screen(&futures.chosen), stroke);
    }
}

/// For the start screen.
pub fn poster(painter: &Painter, area: Rect, _shell: &mut Shell) {
    static SCENE: LazyLock<Option<(Level, Snapshot)>> = LazyLock::new(|| {
        let level: Level =
            "----S?S-----\n------------\n--------tt--\nM------gtt--\nXXXXXXXXXXXX".parse().ok()?;
        let world = World::new(level.clone(), Physics::default(), Weights::default()).ok()?;
        let mut episode = Episode::new(&world, None);
        "rrrrsrjr".chars().filter_map(Action::from_letter).for_each(|action| episode.step(action));
        Some((level, Snapshot::of(&episode))).filter(|_| !episode.state().is_over())
    });
    let Some((level, snapshot)) = &*SCENE else { return };
    let camera = Camera { area, corner: pos2(1.6, 0.0), tile: (area.width() / 8.8).round() };
    Stage { level, recent: std::slice::from_ref(snapshot), share: 1.0, futures: None, banner: None }
        .world(painter, &camera);
}
