//! Every body but the runner, and how it moves.

use super::terrain::{Collider, Hitbox, Stop, Wall, dragged};
use crate::classic::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wings {
    Never,
    On,
    Lost,
}

/// The `spawner` of a body that came from none, such as an item.
pub(super) const NO_SPAWNER: u32 = u32::MAX;

/// How far a plant rises, and the ticks that it waits at each end.
const PLANT_RISE: f32 = 20.0;
const PLANT_WAIT: u8 = 40;

/// An enemy, a shell, an item or a fireball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Body {
    pub(super) x: f32,
    pub(super) y: f32,
    /// The downward speed. A plant keeps the `y` of its base here instead.
    pub(super) vy: f32,
    /// The number of its spawner in the level.
    pub(in crate::classic) spawner: u32,
    pub(super) kind: Kind,
    /// It is 0 for a still shell. A plant has −1 while it rises, and 1 while it sinks.
    pub(super) facing: i8,
    /// Of a shell: the way that it last slid, if nothing has stopped it. A knock cannot turn it from that.
    pub(super) momentum: i8,
    /// The motions of an item so far, or of a plant's wait.
    pub(super) timer: u8,
    pub(super) wings: Wings,
    pub(super) is_grounded: bool,
    /// Of a shell: whether it strikes in this frame.
    pub(super) is_armed: bool,
    pub(super) is_removed: bool,
}

impl Body {
    pub(super) fn new(kind: Kind, x: f32, y: f32, facing: i8) -> Self {
        let vy = match kind {
            Kind::Shell => -5.0,
            Kind::Fireball => 4.0,
            Kind::Plant => y,
            _ => 0.0,
        };
        let (spawner, wings) = (NO_SPAWNER, Wings::Never);
        Self {
            x,
            y,
            vy,
            spawner,
            kind,
            facing,
            momentum: 0,
            timer: 0,
            wings,
            is_grounded: false,
            is_armed: false,
            is_removed: false,
        }
    }

    /// What it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The middle of its feet, in pixels from the level's upper left corner.
    pub fn position(&self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// −1 for left and 1 for right. It is 0 for a still shell, a plant and a flower.
    pub fn facing(&self) -> i8 {
        if matches!(self.kind, Kind::Plant | Kind::Flower) { 0 } else { self.facing }
    }

    /// Whether it has wings now.
    pub fn has_wings(&self) -> bool {
        self.wings == Wings::On
    }

    /// Its kind as observations and `simulate` spell it. One that has lost its wings keeps them in this.
    pub fn name(&self) -> &'static str {
        let winged =
            |name: &'static str| if self.wings == Wings::Never { &name["winged_".len()..] } else { name };
        match self.kind {
            Kind::Goomba => winged("winged_goomba"),
            Kind::GreenKoopa => winged("winged_green_koopa"),
            Kind::RedKoopa => winged("winged_red_koopa"),
            Kind::Spiky => winged("winged_spiky"),
            Kind::Plant => "plant",
            Kind::Bullet => "bullet",
            Kind::Shell => "shell",
            Kind::Mushroom => "mushroom",
            Kind::LifeMushroom => "life_mushroom",
            Kind::Flower => "flower",
            Kind::Fireball => "fireball",
        }
    }

    /// Its part of the transposition key: all that its future depends on.
    pub(in crate::classic) fn key(&self) -> [u32; 5] {
        let flags = self.kind as u8 | (self.wings as u8) << 4 | u8::from(self.is_grounded) << 6;
        let rest = u32::from_le_bytes([flags, self.facing as u8, self.momentum as u8, self.timer]);
        [self.x.to_bits(), self.y.to_bits(), self.vy.to_bits(), self.spawner, rest]
    }

    #[inline(always)]
    fn hitbox(&self) -> Hitbox {
        Hitbox { x: self.x, y: self.y, half_width: 4.0, height: self.kind.height() }
    }

    /// One frame's motion, of any kind but a shell, which can change the level midway.
    #[inline(always)]
    pub(super) fn advance(&mut self, terrain: &mut Collider<false>, runner_x: f32) {
        let pace = match self.kind {
            Kind::Plant => return self.move_plant(runner_x),
            Kind::Bullet => return self.x += 4.0 * f32::from(self.facing),
            Kind::Mushroom | Kind::LifeMushroom if self.timer < 9 => return self.emerge(),
            Kind::Flower if self.timer < 8 => return self.emerge(),
            Kind::Flower => return,
            Kind::Fireball => 8.0,
            _ => 1.75,
        };
        if self.slide(terrain, pace).is_some() {
            self.facing = -self.facing;
            self.is_removed = self.kind == Kind::Fireball;
        }
        self.fall(terrain);
    }

    fn emerge(&mut self) {
        self.y -= 1.0;
        self.timer += 1;
    }

    fn move_plant(&mut self, runner_x: f32) {
        let (base, is_rising) = (self.vy, self.facing < 0);
        let is_at_the_end = if is_rising { base - self.y > PLANT_RISE } else { self.y >= base };
        if is_at_the_end {
            self.y = if is_rising { base - PLANT_RISE } else { base };
            self.timer = PLANT_WAIT.min(self.timer) + 1;
            if self.timer > PLANT_WAIT && (is_rising || (runner_x - self.x).abs() >= 25.0) {
                (self.timer, self.facing) = (0, -self.facing);
            }
        }
        self.y += f32::from(self.facing);
    }

    #[inline(always)]
    pub(super) fn slide(&mut self, terrain: &mut Collider<false>, pace: f32) -> Option<Wall> {
        let (mut hitbox, turns_at_ledges) = (self.hitbox(), self.kind == Kind::RedKoopa && self.is_grounded);
        let wall = terrain.move_sideways(&mut hitbox, f32::from(self.facing) * pace, turns_at_ledges);
        self.x = hitbox.x;
        wall
    }

    #[inline(always)]
    pub(super) fn fall(&mut self, terrain: &mut Collider<false>) {
        const HOP: f32 = -10.0;
        let mut hitbox = self.hitbox();
        let stop = terrain.move_vertically(&mut hitbox, self.vy);
        (self.y, self.is_grounded) = (hitbox.y, stop == Some(Stop::Floor));
        let (drag, gravity) = match self.kind {
            Kind::Fireball => (0.95, 1.5),
            _ if self.has_wings() => (0.95, 0.6),
            _ => (0.85, 2.0),
        };
        self.vy = match stop {
            None => self.vy * drag + gravity,
            Some(Stop::Ceiling(_)) => gravity,
            Some(Stop::Floor) if self.kind == Kind::Fireball => HOP * drag,
            Some(Stop::Floor) if self.has_wings() => HOP,
            Some(Stop::Floor) => dragged(self.vy, drag),
        };
    }
}
