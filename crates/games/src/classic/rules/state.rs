//! One moment of an episode, and the order in which a frame does things.

use smallvec::{SmallVec, smallvec};

use super::spawning::{Area, View};
use super::terrain::{Changes, Collider};
use super::{Body, Counts, Runner, terrain};
use crate::classic::level::{Cell, Level, edge_of};
use crate::classic::{Buttons, Kind, World};
use plyground_core::Model;

const FRAME_MILLISECONDS: i32 = 30;

/// More bodies than this move to the heap, which makes clones slower.
const INLINE_BODIES: usize = 16;

/// How an episode stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub enum Status {
    /// It goes on.
    #[serde(rename = "running")]
    Running,
    /// The runner has passed the exit.
    #[serde(rename = "win")]
    Won,
    /// It was harmed while small, or has fallen.
    #[serde(rename = "lose")]
    Lost,
    /// The clock has run out.
    #[serde(rename = "timeout")]
    TimedOut,
}

/// All of a state that has a fixed size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Core {
    pub status: Status,
    pub runner: Runner,
    pub counts: Counts,
    /// The actions played.
    pub frame: u32,
    /// The frames in which the world has moved, with the warm-up.
    pub tick: u32,
    /// In milliseconds.
    pub time_left: i32,
    pub frozen_frames: u8,
    pub held: Buttons,
    /// The active area of the last tick.
    pub area: Area,
    /// Within a frame, the bodies after so many are new, and not yet in the list.
    pub listed: usize,
}

/// One frame of an episode. Get the first from [`World::start`].
#[derive(Debug)]
pub struct Classic<'w> {
    pub(super) world: &'w World,
    /// The world's level, which saves an indirection.
    pub(super) level: &'w Level,
    pub(super) core: Core,
    pub(super) bodies: SmallVec<[Body; INLINE_BODIES]>,
    pub(super) changes: Changes,
}

// Written out because `SmallVec`'s own clone copies item by item.
impl Clone for Classic<'_> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            bodies: SmallVec::from_slice(&self.bodies),
            changes: SmallVec::from_slice(&self.changes),
            ..*self
        }
    }
}

/// A frame without its world. It takes no more room than it needs, since a search or a film keeps many.
#[derive(Debug, Clone)]
pub struct Detached {
    core: Core,
    bodies: SmallVec<[Body; 6]>,
    changes: SmallVec<[u64; 4]>,
}

impl Detached {
    /// About how much memory it takes.
    pub(in crate::classic) fn bytes(&self) -> usize {
        256 + 24 * self.bodies.len() + 8 * self.changes.len()
    }
}

impl<'w> Classic<'w> {
    pub(in crate::classic) fn new(world: &'w World) -> Self {
        let level = world.level();
        let core = Core {
            status: Status::Running,
            runner: Runner::new(
                edge_of(level.start.column) + 8.0,
                edge_of(level.start.row) + 15.0,
                world.mode,
            ),
            counts: Counts::default(),
            frame: 0,
            tick: 0,
            time_left: 1000 * world.seconds,
            frozen_frames: 0,
            held: Buttons::NONE,
            area: Area::NOWHERE,
            listed: 0,
        };
        let changes = smallvec![0; level.changeable.div_ceil(64)];
        let mut state = Self { world, level, core, bodies: SmallVec::new(), changes };
        state.play_frame(Buttons::NONE);
        state
    }

    #[inline]
    pub(in crate::classic) fn detach(&self) -> Detached {
        let (bodies, changes) = (SmallVec::from_slice(&self.bodies), SmallVec::from_slice(&self.changes));
        Detached { core: self.core, bodies, changes }
    }

    #[inline]
    pub(in crate::classic) fn attach(world: &'w World, state: &Detached) -> Self {
        let (bodies, changes) = (SmallVec::from_slice(&state.bodies), SmallVec::from_slice(&state.changes));
        Self { world, level: world.level(), core: state.core, bodies, changes }
    }

    /// The level, the first mode and the clock.
    pub fn world(&self) -> &'w World {
        self.world
    }

    /// Whether it goes on, and else how it has ended.
    pub fn status(&self) -> Status {
        self.core.status
    }

    /// The runner.
    pub fn runner(&self) -> &Runner {
        &self.core.runner
    }

    /// All the others, the newest first.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// What has happened so far.
    pub fn counts(&self) -> Counts {
        self.core.counts
    }

    /// The actions played so far.
    pub fn frame(&self) -> u32 {
        self.core.frame
    }

    /// The frames in which the world has moved: the warm-up, and none that was frozen. Cannons fire at each hundredth.
    pub fn tick(&self) -> u32 {
        self.core.tick
    }

    /// The time on the clock in milliseconds, of which a tick takes 30.
    pub fn time_left(&self) -> i32 {
        self.core.time_left
    }

    /// For so many frames from now nothing happens, since the runner has changed its mode.
    pub fn frozen_frames(&self) -> u8 {
        self.core.frozen_frames
    }

    /// The last action.
    pub fn held(&self) -> Buttons {
        self.core.held
    }

    /// The runner's `x` as a share of the exit's. It means nothing if the exit is in the first column.
    pub fn completion(&self) -> f32 {
        self.core.runner.x / edge_of(self.level.exit.column)
    }

    pub(in crate::classic) fn cell(&self, column: i32, row: i32) -> Cell {
        terrain::cell_now(self.level, &self.changes, column, row)
    }

    /// A bit for each coin, brick and prize block that is no longer as it was.
    pub(in crate::classic) fn changes(&self) -> &[u64] {
        &self.changes
    }

    /// A new body moves once at its making. Until the frame ends, nothing can touch, strike or knock it.
    pub(super) fn create(&mut self, mut body: Body) {
        let terrain = &mut Collider::new(self.level, &mut self.changes);
        if body.kind == Kind::Shell {
            body.fall(terrain);
        } else {
            body.advance(terrain, self.core.runner.x);
        }
        self.bodies.push(body);
    }

    #[inline]
    fn play_frame(&mut self, buttons: Buttons) {
        if self.core.frozen_frames > 0 {
            self.core.frozen_frames -= 1;
            return;
        }
        if self.world.seconds > 0 {
            self.core.time_left = (self.core.time_left - FRAME_MILLISECONDS).max(0);
            if self.core.time_left == 0 {
                self.core.status = Status::TimedOut;
                return;
            }
        }
        self.core.tick += 1;
        self.core.listed = self.bodies.len();
        let view = View::around(&self.core.runner, self.level);
        let fireballs = self.cull(view);
        self.spawn_enemies(view);
        let has_shells = self.move_bodies();
        if self.core.status != Status::Lost {
            self.move_runner(buttons, fireballs);
        }
        self.touch_bodies();
        if has_shells || fireballs > 0 || self.bodies.len() > self.core.listed {
            self.strike();
        }
        self.compact_bodies();
    }

    /// Returns whether there is a shell among them.
    #[inline(always)]
    fn move_bodies(&mut self) -> bool {
        let (mut has_shells, runner_x) = (false, self.core.runner.x);
        for index in 0..self.core.listed {
            let body = &mut self.bodies[index];
            if body.is_removed {
                continue;
            } else if body.kind == Kind::Shell {
                has_shells = true;
                self.move_shell(index);
            } else {
                body.advance(&mut Collider::new(self.level, &mut self.changes), runner_x);
            }
        }
        has_shells
    }

    #[inline(always)]
    fn compact_bodies(&mut self) {
        if self.bodies.len() > self.core.listed {
            self.bodies.rotate_left(self.core.listed);
        }
        if self.bodies.iter().any(|body| body.is_removed) {
            self.bodies.retain(|body| !body.is_removed);
        }
    }
}

impl Model for Classic<'_> {
    type Action = Buttons;

    fn step(&mut self, buttons: Buttons) {
        if !self.is_over() {
            self.core.frame += 1;
            self.core.held = buttons;
            self.play_frame(buttons);
        }
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.core.status != Status::Running
    }
}
