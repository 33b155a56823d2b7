//! The rules of the platformer: one frame at a time, in integers.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::action::Action;
use super::body::{Body, Extent, Size, TILE};
use super::level::{Level, Square};
use super::physics::Motion;
use super::score::{Counters, to_points};
use super::world::World;
use plyground_core::Model;

pub(super) const GOOMBA: Size = Size { width: TILE * 3 / 4, height: TILE * 3 / 4 };
pub(super) const FIREBALL: Size = Size { width: TILE / 2, height: TILE / 2 };
pub(super) const MAX_FIREBALLS: usize = 2;

/// Goombas wake this far ahead of the runner and leave play this far behind; fireballs burn out
/// at the same distance.
pub(super) const SIGHT: i32 = 10 * TILE;

/// More goombas than this move to the heap, which makes clones slower.
const INLINE_GOOMBAS: usize = 16;

/// Whether the episode goes on. Stalls and time-outs are called by whoever runs it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Running,
    Won,
    Died,
}

/// One frame of an episode. Get the first from [`World::start`].
#[derive(Debug)]
pub struct Platformer<'w> {
    pub(super) world: &'w World,
    pub(super) status: Status,
    pub(super) frame: u32,
    pub(super) counters: Counters,
    pub(super) runner: Body,
    pub(super) grounded: bool,
    pub(super) fireballs: ArrayVec<Body, MAX_FIREBALLS>,
    /// Those awake. One that stands on a floor has a `vy` of 0, and no other does.
    pub(super) goombas: SmallVec<[Body; INLINE_GOOMBAS]>,
    /// How many of the level's goombas have woken.
    pub(super) woken: usize,
}

// Written out because `SmallVec`'s own clone copies item by item, at twice the cost.
impl Clone for Platformer<'_> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { fireballs: self.fireballs.clone(), goombas: SmallVec::from_slice(&self.goombas), ..*self }
    }
}

/// A frame without its world.
#[derive(Debug, Clone)]
pub struct Detached {
    status: Status,
    frame: u32,
    counters: Counters,
    runner: Body,
    grounded: bool,
    fireballs: ArrayVec<Body, MAX_FIREBALLS>,
    goombas: SmallVec<[Body; INLINE_GOOMBAS]>,
    woken: usize,
}

impl World {
    /// The first frame.
    pub fn start(&self) -> Platformer<'_> {
        Platformer::new(self)
    }
}

impl<'w> Platformer<'w> {
    #[inline(always)]
    pub(super) fn detach(&self) -> Detached {
        let Self { status, frame, counters, runner, grounded, woken, .. } = *self;
        let (fireballs, goombas) = (self.fireballs.clone(), SmallVec::from_slice(&self.goombas));
        Detached { status, frame, counters, runner, grounded, fireballs, goombas, woken }
    }

    #[inline(always)]
    pub(super) fn attach(world: &'w World, state: &Detached) -> Self {
        let Detached { status, frame, counters, runner, grounded, woken, .. } = *state;
        let (fireballs, goombas) = (state.fireballs.clone(), SmallVec::from_slice(&state.goombas));
        Self { world, status, frame, counters, runner, grounded, fireballs, goombas, woken }
    }

    pub(super) fn new(world: &'w World) -> Self {
        let start = world.level.start;
        let runner = Body { x: world.start_x(), y: start.row * TILE, vx: world.motion.run, vy: 0 };
        let mut state = Self {
            world,
            status: Status::Running,
            frame: 0,
            counters: Counters::default(),
            runner,
            grounded: Body { vy: -1, ..runner }.rise_or_fall(world.motion.runner, &world.level),
            fireballs: ArrayVec::new(),
            goombas: SmallVec::new(),
            woken: 0,
        };
        state.wake_goombas();
        state
    }

    /// The level, physics and weights in force.
    pub fn world(&self) -> &'w World {
        self.world
    }

    /// The frames played so far, at 30 a second.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The pixels from the left edge of the level to the runner.
    #[inline(always)]
    pub fn position(&self) -> i64 {
        self.world.pixels(self.runner.x)
    }

    /// The share of the way from start to goal that lies behind the runner, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let start = self.world.start_x();
        if self.has_won() {
            1.0
        } else {
            (f64::from(self.runner.x - start) / f64::from((self.world.goal_x - start).max(1))).min(1.0)
        }
    }

    /// Jumps, fireballs and kills so far.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Position and counters, weighted.
    #[inline(always)]
    pub fn score(&self) -> f64 {
        to_points(self.world.score_weights.total(self.position(), self.counters))
    }

    /// Whether the runner has reached the goal.
    pub fn has_won(&self) -> bool {
        self.status == Status::Won
    }

    /// Whether the runner stands on a floor, and so can jump.
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    /// Whether the runner is moving upward, so that [`Action::RunAndJump`] would cut the rise.
    pub fn is_rising(&self) -> bool {
        self.runner.vy > 0
    }

    #[inline(always)]
    fn take(&mut self, action: Action) {
        let motion = &self.world.motion;
        if action == Action::RunAndJump && self.is_rising() {
            self.runner.vy = 0;
        }
        self.runner.pull_down(motion.gravity, motion.max_fall);
        if action == Action::RunAndJump && self.grounded {
            self.runner.vy = motion.jump;
            self.counters.jumps += 1;
        }
        if action == Action::RunAndShoot && !self.fireballs.is_full() {
            self.fireballs.push(self.new_fireball());
            self.counters.fireballs += 1;
        }
    }

    /// It starts in the runner's own space, and so never inside a wall.
    #[inline(always)]
    pub(super) fn new_fireball(&self) -> Body {
        let motion = &self.world.motion;
        let x = self.runner.x + motion.runner.width - FIREBALL.width;
        let y = self.runner.y + (motion.runner.height - FIREBALL.height).max(0);
        Body { x, y, vx: motion.fireball, vy: 0 }
    }

    #[inline(always)]
    fn wake_goombas(&mut self) {
        while let Some(square) = self.world.level.goombas.get(self.woken)
            && square.column * TILE <= self.runner.x + SIGHT
        {
            self.goombas.push(waking_goomba(*square, &self.world.motion));
            self.woken += 1;
        }
    }

    #[inline(always)]
    fn move_goombas(&mut self) {
        let World { level, motion, .. } = self.world;
        let rearmost = self.runner.x - SIGHT;
        let is_gone = |goomba: &Body| (goomba.x < rearmost) | goomba.has_left_the_bottom(GOOMBA);
        let mut any_gone = false;
        for goomba in self.goombas.iter_mut() {
            goomba.walk(motion, level);
            any_gone |= is_gone(goomba);
        }
        if any_gone {
            self.goombas.retain(|goomba| !is_gone(goomba));
        }
    }

    /// Moves one fireball and lets it torch the nearest goomba it touches. Returns whether it
    /// flies on.
    #[inline(always)]
    fn fly(&mut self, index: usize) -> bool {
        let World { level, motion, .. } = self.world;
        let fireball = &mut self.fireballs[index];
        let (flame, flies_on) = fireball.fly(motion, level);
        let touched = self.goombas.iter().enumerate().filter(|(_, goomba)| flame.touches(goomba, GOOMBA));
        if let Some((victim, _)) = touched.min_by_key(|(_, goomba)| goomba.x) {
            self.goombas.remove(victim);
            self.counters.torched += 1;
            return false;
        }
        flies_on && (fireball.x - self.runner.x).abs() <= SIGHT
    }

    #[inline(always)]
    fn meet_goombas(&mut self, before: &Body) {
        let motion = &self.world.motion;
        let reach = self.runner.swept_from(before, motion.runner);
        let falling = self.runner.y < before.y;
        while let Some(index) = self.goombas.iter().position(|goomba| reach.touches(goomba, GOOMBA)) {
            if !falling || before.y < self.goombas[index].y + GOOMBA.height / 2 {
                self.status = Status::Died;
                return;
            }
            self.goombas.remove(index);
            self.counters.stomped += 1;
            self.runner.vy = motion.bounce;
            self.grounded = false;
        }
    }
}

/// It is falling, until its first step finds the floor.
#[inline]
pub(super) fn waking_goomba(square: Square, motion: &Motion) -> Body {
    let x = square.column * TILE + (TILE - GOOMBA.width) / 2;
    Body { x, y: square.row * TILE, vx: -motion.goomba, vy: -1 }
}

impl Body {
    /// Moves a goomba.
    #[inline(always)]
    pub(super) fn walk(&mut self, motion: &Motion, level: &Level) {
        // Within the same columns it meets no new wall and loses no floor.
        if self.vy == 0 && self.keeps_its_columns(GOOMBA) {
            self.x += i32::from(self.vx);
            return;
        }
        if self.advance(GOOMBA, level) {
            self.vx = -self.vx;
        }
        self.pull_down(motion.gravity, motion.max_fall);
        self.rise_or_fall(GOOMBA, level);
    }

    /// Moves a fireball. Returns the space that it burns, and whether it has met neither a wall nor a pit.
    #[inline(always)]
    pub(super) fn fly(&mut self, motion: &Motion, level: &Level) -> (Extent, bool) {
        let before = *self;
        let hit_wall = self.advance(FIREBALL, level);
        self.pull_down(motion.gravity, motion.max_fall);
        if self.rise_or_fall(FIREBALL, level) {
            self.vy = motion.fireball_bounce;
        }
        (self.swept_from(&before, FIREBALL), !hit_wall && !self.has_left_the_bottom(FIREBALL))
    }
}

impl Model for Platformer<'_> {
    type Action = Action;

    #[inline(always)]
    fn step(&mut self, action: Action) {
        if self.is_over() {
            return;
        }
        let World { level, motion, goal_x, .. } = self.world;
        self.frame += 1;
        self.take(action);
        let before = self.runner;
        self.runner.advance(motion.runner, level);
        self.grounded = self.runner.rise_or_fall(motion.runner, level);

        self.wake_goombas();
        self.move_goombas();
        let mut index = 0;
        while index < self.fireballs.len() {
            if self.fly(index) {
                index += 1;
            } else {
                self.fireballs.remove(index);
            }
        }
        self.meet_goombas(&before);

        if self.runner.has_left_the_bottom(motion.runner) {
            self.status = Status::Died;
        } else if self.status == Status::Running && self.runner.x >= *goal_x {
            self.status = Status::Won;
        }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.status != Status::Running
    }
}
