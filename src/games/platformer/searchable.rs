//! What the searches need to know about the platformer.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_128;

use super::action::Action;
use super::body::{Body, TILE};
use super::model::{FIREBALL, GOOMBA, Platformer, SIGHT, Status};
use super::score::to_points;
use crate::model::Searchable;

/// Far above any score, and small enough that a float still tells neighbouring frames apart.
const DECIDED: f64 = 1e15;

/// A search value in words.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Prospect {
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
    #[inline]
    fn actions(&self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter()
    }

    #[inline]
    fn default_action(&self) -> Action {
        Action::Run
    }

    /// The score, except that a win ranks above every score (sooner is better) and death below
    /// (later is better).
    #[inline]
    fn value(&self) -> f64 {
        match self.status {
            Status::Running => self.score(),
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

    #[inline]
    fn upper_bound(&self, steps: u32) -> f64 {
        if self.status != Status::Running {
            return self.value();
        }
        let world = self.world;
        let (steps_wide, tariff) = (i64::from(steps), &world.tariff);
        let furthest = i64::from(self.runner.x) + i64::from(world.motion.run) * steps_wide;
        if furthest >= world.goal_x.into() {
            return DECIDED - f64::from(self.frame + world.frames_to_goal(self.runner.x));
        }
        let best_x = if tariff.position > 0 { furthest as i32 } else { self.runner.x };
        let for_actions = tariff.jumps.max(tariff.fireballs).max(0) * steps_wide;
        to_points(
            tariff.total(world.pixels(best_x), self.counters)
                + for_actions
                + self.most_from_kills(steps_wide),
        )
    }

    #[inline]
    fn merge_key(&self) -> Option<u128> {
        let mut bytes = SmallVec::<[[u8; 12]; 20]>::new();
        // The runner's `vx` never changes, so its place can hold the rest of the state.
        let flags = self.fireballs.len() as i16 | i16::from(self.grounded) << 2 | (self.status as i16) << 3;
        bytes.push(Body { vx: flags, ..self.runner }.to_bytes());
        bytes.extend(self.fireballs.iter().chain(&self.goombas).map(|body| body.to_bytes()));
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

impl Platformer<'_> {
    /// No line of `steps` frames gains more than this from kills, in thousandths of a point, once
    /// the ground that they cost is taken off.
    #[inline]
    fn most_from_kills(&self, steps: i64) -> i64 {
        let (motion, tariff) = (&self.world.motion, &self.world.tariff);
        let (run, walk, fly) = (i64::from(motion.run), i64::from(motion.goomba), i64::from(motion.fireball));
        let in_flight = self.fireballs.iter().map(|fireball| fireball.x);
        let front = self.runner.x + motion.runner.width;
        let reach = i64::from(in_flight.clone().fold(front, |most, x| most.max(x + FIREBALL.width)))
            + (run.max(fly) + walk) * steps;
        let rear = in_flight.fold(self.runner.x.min(front - FIREBALL.width), i32::min);

        let (mut ahead, mut behind, mut least_gap) = (0, 0, i64::MAX);
        for goomba in &self.goombas {
            let gap = i64::from(rear - (goomba.x + GOOMBA.width));
            if gap < 0 {
                ahead += i64::from(i64::from(goomba.x) < reach);
            } else if gap < walk * steps {
                behind += 1;
                least_gap = least_gap.min(gap);
            }
        }
        let last_to_wake = reach.min(i64::from(self.runner.x + SIGHT) + run * steps);
        let asleep = self.world.level.goombas[self.woken..].iter();
        ahead += asleep.take_while(|square| i64::from(square.column * TILE) <= last_to_wake).count() as i64;

        // Each torching uses up a fireball, and only those in flight are paid for already.
        let from_kills = |kills: i64| {
            let prepaid = kills.min(self.fireballs.len() as i64);
            let gain = |fireball_cost: i64| (tariff.torched + fireball_cost).max(tariff.stomped).max(0);
            prepaid * gain(0) + (kills - prepaid) * gain(tariff.fireballs.min(0))
        };
        if behind == 0 {
            return from_kills(ahead);
        }
        // A goomba behind can only be killed if a wall holds the runner until it catches up. Slow
        // fireballs void that argument, since they fall back to meet it.
        let frames_held = if fly >= run && run >= walk { least_gap / walk } else { 0 };
        let pixels_lost = frames_held * run * motion.tile_pixels / i64::from(TILE);
        from_kills(ahead).max(from_kills(ahead + behind) - pixels_lost * tariff.position.max(0))
    }
}
