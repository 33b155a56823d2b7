//! What the searches need to know about the platformer.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_128;

use super::action::Action;
use super::body::{Body, TILE};
use super::model::{Platformer, Status};
use super::score::to_points;
use plyground_core::Searchable;

/// Far above any score, and small enough that a float still tells neighbouring frames apart.
const DECIDED: f64 = 1e15;

/// A good line jumps about this often.
const FRAMES_PER_JUMP: u32 = 30;

/// From this many frames on, a window wide enough for a missed goomba costs more than a second pass.
const LONG_LINE: u32 = 150;

/// A search value in words.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[doc(hidden)]
pub enum Prospect {
    WinsAt(u32),
    DiesAt(u32),
    Score(f64),
}

impl Prospect {
    pub fn of(value: f64) -> Self {
        if value > DECIDED / 2.0 {
            Self::WinsAt((DECIDED - value) as u32)
        } else if value < -DECIDED / 2.0 {
            Self::DiesAt((DECIDED + value) as u32)
        } else {
            Self::Score(value)
        }
    }
}

impl Searchable for Platformer<'_> {
    const IS_REAL_TIME: bool = true;

    #[inline]
    fn actions(&self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter()
    }

    #[inline]
    fn default_action(&self) -> Action {
        Action::Run
    }

    /// The score by the search's weights, except that a win ranks above every score (sooner is better) and death below
    /// (later is better).
    #[inline]
    fn value(&self) -> f64 {
        match self.status {
            Status::Running => to_points(self.world.search_weights.total(self.position(), self.counters)),
            Status::Won => DECIDED - f64::from(self.frame),
            Status::Died => f64::from(self.frame) - DECIDED,
        }
    }

    #[inline]
    fn is_redundant(&self, action: Action) -> bool {
        match action {
            Action::Run => false,
            Action::RunAndJump => !self.grounded && !self.is_rising(),
            Action::RunAndShoot => self.fireballs.is_full(),
        }
    }

    /// A fireball that hits nothing only costs.
    #[inline]
    fn is_dominated(&self, action: Action, steps: u32) -> bool {
        action == Action::RunAndShoot && self.world.search_weights.fireballs <= 0 && !self.shot_may_hit(steps)
    }

    #[inline]
    fn upper_bound(&self, steps: u32) -> f64 {
        if self.status != Status::Running {
            return self.value();
        }
        let world = self.world;
        let (steps_wide, weights) = (i64::from(steps), &world.search_weights);
        let furthest = i64::from(self.runner.x) + i64::from(world.motion.run) * steps_wide;
        if furthest >= world.goal_x.into() {
            return DECIDED - f64::from(self.frame + world.frames_to_goal(self.runner.x));
        }
        let best_x = if weights.position > 0 { furthest as i32 } else { self.runner.x };
        let for_actions = weights.jumps.max(weights.fireballs).max(0) * steps_wide;
        to_points(
            weights.total(world.pixels(best_x), self.counters)
                + for_actions
                + self.most_from_kills(steps_wide),
        )
    }

    /// The bound forgets the jumps that obstacles need, and often counts a goomba that is out of reach.
    fn aspiration_window(&self, steps: u32) -> Option<f64> {
        let weights = &self.world.search_weights;
        // Where an action earns points, the bound counts one in every frame, and is far from tight.
        if weights.jumps.max(weights.fireballs) > 0 {
            return None;
        }
        if self.world.frames_to_goal(self.runner.x) <= steps {
            return Some(1.0);
        }
        let jumps = weights.jumps.abs() * i64::from(steps / FRAMES_PER_JUMP + 2);
        let kill = if steps < LONG_LINE { weights.torched.max(weights.stomped).max(0) } else { 0 };
        Some(to_points((jumps + kill).max(weights.position.abs())))
    }

    #[inline]
    fn merge_key(&self) -> Option<u128> {
        let mut bytes = SmallVec::<[[u8; 12]; 20]>::new();
        // The runner's `vx` never changes, so its place can hold the rest of the state.
        let flags = self.fireballs.len() as i16 | i16::from(self.grounded) << 2 | (self.status as i16) << 3;
        bytes.push(Body { vx: flags, ..self.runner }.to_bytes());
        // Plain loops, since `extend` takes as long as the hash.
        for bodies in [&self.fireballs[..], &self.goombas] {
            for body in bodies {
                bytes.push(body.to_bytes());
            }
        }
        Some(xxh3_128(bytes.as_flattened()))
    }

    fn goal_distance(&self) -> Option<f64> {
        Some(if self.has_won() { 0.0 } else { self.world.frames_to_goal(self.runner.x).into() })
    }

    /// The runner's place to a quarter of a tile, and its upward speed.
    fn coarse_key(&self) -> Option<u64> {
        let Body { x, y, vy, .. } = self.runner;
        let [column, row] = [x, y].map(|units| u64::from((units / (TILE / 4)).cast_unsigned()));
        Some(column << 40 ^ row << 16 ^ u64::from((vy / (TILE / 8) as i16).cast_unsigned()))
    }
}
