//! The runner, and how the buttons move it.

use super::terrain::{Collider, Hitbox, Stop, dragged};
use super::{Body, Classic, Status};
use crate::classic::level::edge_of;
use crate::classic::{Buttons, Kind, Mode};

/// Each unit of lift is this much upward speed.
pub(in crate::classic) const LIFT_SPEED: f32 = 1.9;

const MAX_FIREBALLS: u32 = 2;

/// The one whom the player moves. Places are in pixels from the level's upper left corner, and speeds in pixels a frame.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Runner {
    /// The middle of its feet.
    pub x: f32,
    /// It grows downward.
    pub y: f32,
    /// To the right.
    pub vx: f32,
    /// Downward. It stays a little above 0 while the runner stands.
    pub vy: f32,
    /// 12, or 24 when big and upright.
    pub height: f32,
    /// Small, large or fire.
    pub mode: Mode,
    /// −1 for left and 1 for right.
    pub facing: i8,
    /// For so many frames more, holding jump drives it up.
    pub lift: u8,
    /// For so many frames more, harm does nothing.
    pub protection: u8,
    /// Whether it stands.
    #[serde(rename = "grounded")]
    pub is_grounded: bool,
    /// Whether it ducks.
    #[serde(rename = "ducking")]
    pub is_ducking: bool,
    /// It has stood with jump released.
    pub can_jump: bool,
    /// Speed was released in the last frame.
    pub can_fire: bool,
    #[serde(skip)]
    pub(super) began_grounded: bool,
    /// The `x` and the tick of a counted jump that has not landed.
    #[serde(skip)]
    take_off: Option<(f32, u32)>,
}

impl Runner {
    pub(super) fn new(x: f32, y: f32, mode: Mode) -> Self {
        Self {
            x,
            y,
            vx: 0.0,
            vy: 0.0,
            height: 12.0,
            mode,
            facing: 1,
            lift: 0,
            protection: 0,
            is_grounded: false,
            is_ducking: false,
            can_jump: false,
            can_fire: false,
            began_grounded: false,
            take_off: None,
        }
    }

    #[inline(always)]
    fn hitbox(&self) -> Hitbox {
        Hitbox { x: self.x, y: self.y, half_width: 4.0, height: self.height }
    }

    pub(super) fn launch(&mut self, lift: u8) {
        (self.lift, self.vy, self.is_grounded) = (lift, f32::from(lift) * -LIFT_SPEED, false);
    }
}

impl Classic<'_> {
    /// All that the future of the runner and of the clock depends on.
    pub(in crate::classic) fn core_key(&self) -> [u32; 10] {
        let (core, runner) = (&self.core, &self.core.runner);
        let flags =
            [runner.is_grounded, runner.is_ducking, runner.can_jump, runner.can_fire, runner.began_grounded];
        let flags =
            flags.into_iter().fold(u8::from(runner.height > 12.0), |bits, flag| bits << 1 | u8::from(flag));
        let [x, y, vx, vy] = [runner.x, runner.y, runner.vx, runner.vy].map(f32::to_bits);
        let own = u32::from_le_bytes([flags, runner.facing as u8, runner.lift, runner.protection]);
        let others = u32::from_le_bytes([runner.mode.into(), core.frozen_frames, core.status as u8, 0]);
        let [columns, rows] = core.area.key();
        [x, y, vx, vy, own, others, columns, rows, core.tick, core.frame]
    }

    /// `fireballs` is how many were in play when the frame began.
    #[inline(always)]
    pub(super) fn move_runner(&mut self, buttons: Buttons, fireballs: u32) {
        let runner = &mut self.core.runner;
        let is_big = runner.mode > Mode::Small;
        runner.protection = runner.protection.saturating_sub(1);
        runner.began_grounded = runner.is_grounded;
        if runner.is_grounded {
            runner.is_ducking = is_big && buttons.has(Buttons::DOWN);
        }
        runner.height = if is_big && !runner.is_ducking { 24.0 } else { 12.0 };
        if runner.vx.abs() > 2.0 {
            runner.facing = if runner.vx > 0.0 { 1 } else { -1 };
        }

        if !buttons.has(Buttons::JUMP) {
            runner.lift = 0;
        } else if runner.is_grounded && runner.can_jump {
            self.take_off();
        } else if runner.lift > 0 {
            runner.vy = f32::from(runner.lift) * -LIFT_SPEED;
            runner.lift -= 1;
        }
        self.steer_and_fire(buttons, fireballs);
        self.travel();

        let (runner, exit) = (&mut self.core.runner, edge_of(self.level.exit.column));
        if runner.x < 0.0 {
            (runner.x, runner.vx) = (0.0, 0.0);
        }
        if runner.x > exit {
            (runner.x, runner.vx, self.core.status) = (exit, 0.0, Status::Won);
        }
        runner.vx *= 0.89;
        runner.vy = if runner.is_grounded { dragged(runner.vy, 0.85) } else { runner.vy * 0.85 + 3.0 };
    }

    /// A ceiling right above is bumped, and then the jump is made but not counted.
    fn take_off(&mut self) {
        self.core.runner.launch(7);
        let (hitbox, mut terrain) =
            (self.core.runner.hitbox(), Collider::<true>::new(self.level, &mut self.changes));
        let (ceiling, coins) = (terrain.ceiling(&hitbox, hitbox.y - 4.0 - hitbox.height), terrain.coins);
        self.credit_coins(coins);
        if let Some(square) = ceiling {
            self.bump(square, false);
        } else {
            self.core.counts.jumps += 1;
            self.core.runner.take_off = Some((hitbox.x, self.core.tick));
        }
    }

    #[inline(always)]
    fn steer_and_fire(&mut self, buttons: Buttons, fireballs: u32) {
        let (runner, has_speed) = (&mut self.core.runner, buttons.has(Buttons::SPEED));
        for (button, facing) in [(Buttons::LEFT, -1), (Buttons::RIGHT, 1)] {
            if buttons.has(button) && !runner.is_ducking {
                runner.vx += f32::from(facing) * if has_speed { 1.2 } else { 0.6 };
                runner.facing = facing;
            }
        }
        let fires = runner.mode == Mode::Fire && has_speed && runner.can_fire && fireballs < MAX_FIREBALLS;
        (runner.can_fire, runner.can_jump) = (!has_speed, runner.is_grounded && !buttons.has(Buttons::JUMP));
        if fires {
            let Runner { x, y, facing, .. } = *runner;
            self.create(Body::new(Kind::Fireball, x + 6.0 * f32::from(facing), y - 20.0, facing));
        }
    }

    #[inline(always)]
    fn travel(&mut self) {
        let (runner, mut terrain) =
            (&mut self.core.runner, Collider::<true>::new(self.level, &mut self.changes));
        let mut hitbox = runner.hitbox();
        if runner.vx.abs() < 0.5 || terrain.move_sideways(&mut hitbox, runner.vx, false).is_some() {
            runner.vx = 0.0;
        }
        (runner.x, runner.is_grounded) = (hitbox.x, false);
        let (coins, distance) = (terrain.coins, runner.vy);
        self.credit_coins(coins);
        self.shift_runner(distance);

        let (runner, counts) = (&mut self.core.runner, &mut self.core.counts);
        if runner.is_grounded
            && !runner.began_grounded
            && let Some((x, tick)) = runner.take_off.take()
        {
            counts.longest_jump = counts.longest_jump.max((runner.x - x).abs());
            counts.air_time = counts.air_time.max(self.core.tick - tick);
        }
    }

    /// Moves it up or down through the cells.
    #[inline(always)]
    pub(super) fn shift_runner(&mut self, distance: f32) {
        let (runner, mut terrain) =
            (&mut self.core.runner, Collider::<true>::new(self.level, &mut self.changes));
        let mut hitbox = runner.hitbox();
        let (stop, coins) = (terrain.move_vertically(&mut hitbox, distance), terrain.coins);
        runner.y = hitbox.y;
        match stop {
            Some(Stop::Floor) => runner.is_grounded = true,
            Some(Stop::Ceiling(square)) => {
                (runner.vy, runner.lift) = (0.0, 0);
                self.bump(square, false);
            }
            None => {}
        }
        self.credit_coins(coins);
    }
}
