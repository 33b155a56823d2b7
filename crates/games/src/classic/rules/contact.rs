//! What follows when the runner touches a body.

use super::body::Wings;
use super::{Body, Classic, Status};
use crate::classic::{Kind, Mode};

/// A change of mode stops the world for this many frames.
const FREEZE: u8 = 9;

/// After harm, in frames.
const PROTECTION: u8 = 32;

impl Classic<'_> {
    #[inline(always)]
    pub(super) fn touch_bodies(&mut self) {
        for index in 0..self.core.listed {
            let (runner, body) = (&self.core.runner, &self.bodies[index]);
            let (dx, dy) = (runner.x - body.x, runner.y - body.y);
            if dx.abs() < body.kind.reach()
                && dy > -body.kind.height()
                && dy < runner.height
                && !body.is_removed
            {
                let is_from_above =
                    runner.vy > 0.0 && dy <= 0.0 && !(runner.is_grounded && runner.began_grounded);
                self.touch(index, is_from_above);
            }
        }
    }

    #[cold]
    fn touch(&mut self, index: usize, is_from_above: bool) {
        let body = self.bodies[index];
        match body.kind {
            Kind::Mushroom | Kind::LifeMushroom | Kind::Flower => {
                self.bodies[index].is_removed = true;
                self.collect(body.kind);
            }
            Kind::Spiky | Kind::Plant => self.harm(),
            _ if is_from_above => self.stomp(index),
            Kind::Shell if body.facing == 0 => {
                self.bodies[index].facing = self.core.runner.facing;
                self.core.runner.protection = 1;
            }
            _ => self.harm(),
        }
    }

    fn stomp(&mut self, index: usize) {
        let touched = self.bodies[index];
        if self.core.status != Status::Lost {
            self.shift_runner(touched.y - touched.kind.height() / 2.0 - self.core.runner.y);
            self.core.runner.launch(8);
            self.core.runner.protection = 1;
        }
        let body = &mut self.bodies[index];
        match body.kind {
            Kind::Shell if touched.facing == 0 => body.facing = self.core.runner.facing,
            Kind::Shell => (body.facing, body.momentum) = (0, 0),
            _ if body.has_wings() => (body.wings, body.vy) = (Wings::Lost, 0.0),
            kind => {
                body.is_removed = true;
                self.core.counts.stomp_kills += u32::from(kind != Kind::Bullet);
                if matches!(kind, Kind::GreenKoopa | Kind::RedKoopa) {
                    self.create(Body {
                        spawner: touched.spawner,
                        ..Body::new(Kind::Shell, touched.x, touched.y, 0)
                    });
                }
            }
        }
    }

    fn harm(&mut self) {
        let core = &mut self.core;
        core.counts.hurts += 1;
        if core.runner.protection > 0 || core.status == Status::Lost {
            return;
        }
        core.runner.mode = match core.runner.mode {
            Mode::Small => return core.status = Status::Lost,
            Mode::Large => Mode::Small,
            Mode::Fire => Mode::Large,
        };
        (core.runner.protection, core.frozen_frames) = (PROTECTION, FREEZE);
    }

    fn collect(&mut self, item: Kind) {
        let (is_alive, core) = (self.status() != Status::Lost, &mut self.core);
        let (count, mode) = match item {
            Kind::Mushroom => (&mut core.counts.mushrooms, Mode::Large),
            Kind::Flower => (&mut core.counts.flowers, Mode::Fire),
            _ => return core.counts.lives += u32::from(is_alive),
        };
        *count += 1;
        if core.runner.mode >= mode {
            self.credit_coins(1);
        } else if is_alive {
            (core.runner.mode, core.frozen_frames) = (mode, FREEZE);
        }
    }
}
