//! What cannot happen within a search's horizon, which lets the search skip lines and stay exact.

use smallvec::SmallVec;

use super::body::{Body, Size, TILE};
use super::model::{FIREBALL, GOOMBA, Platformer, SIGHT, waking_goomba};

/// A fireball that is still in flight after this many frames is assumed to hit.
const MAX_FRAMES_TRACED: u32 = 64;

impl Platformer<'_> {
    /// No line of `steps` frames gains more than this from kills, in thousandths of a point, once
    /// the ground that they cost is taken off.
    #[inline]
    pub(super) fn most_from_kills(&self, steps: i64) -> i64 {
        let (motion, weights) = (&self.world.motion, &self.world.search_weights);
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
            let gain = |fireball_cost: i64| (weights.torched + fireball_cost).max(weights.stomped).max(0);
            prepaid * gain(0) + (kills - prepaid) * gain(weights.fireballs.min(0))
        };
        if behind == 0 {
            return from_kills(ahead);
        }
        // A goomba behind can only be killed if a wall holds the runner until it catches up. Slow
        // fireballs void that argument, since they fall back to meet it.
        let frames_held = if fly >= run && run >= walk { least_gap / walk } else { 0 };
        let pixels_lost = frames_held * run * motion.tile_pixels / i64::from(TILE);
        from_kills(ahead).max(from_kills(ahead + behind) - pixels_lost * weights.position.max(0))
    }

    /// Whether a fireball thrown now could touch a goomba within `steps` frames, whatever the runner does next.
    pub(super) fn shot_may_hit(&self, steps: u32) -> bool {
        let (level, motion) = (&*self.world.level, &self.world.motion);
        let (run, walk, fly) = (i32::from(motion.run), i32::from(motion.goomba), i32::from(motion.fireball));
        let mut fireball = self.new_fireball();
        let lifetime =
            if fly > run { ((SIGHT + self.runner.x - fireball.x) / (fly - run) + 1) as u32 } else { steps };
        let frames = lifetime.min(steps);
        if frames > MAX_FRAMES_TRACED {
            return true;
        }
        let frames = frames as i32;
        let range =
            fireball.x - GOOMBA.width - walk * frames..fireball.x + FIREBALL.width + (fly + walk) * frames;
        let asleep = &level.goombas[self.woken..];
        let asleep = &asleep[..asleep.iter().take_while(|square| square.column * TILE < range.end).count()];
        let mut awake = SmallVec::<[Body; 8]>::new();
        for goomba in self.goombas.iter().filter(|goomba| range.contains(&goomba.x)) {
            awake.push(*goomba);
        }
        let last_asleep = asleep.last().map(|&square| waking_goomba(square, motion));
        let Some(furthest) = awake.iter().chain(&last_asleep).map(|goomba| goomba.x + GOOMBA.width).max()
        else {
            return false;
        };
        for frame in 1..=frames {
            let (flame, flies_on) = fireball.fly(motion, level);
            for goomba in &mut awake {
                goomba.walk(motion, level);
                if flame.touches(goomba, GOOMBA) {
                    return true;
                }
            }
            // When a goomba wakes depends on the runner, so it may be anywhere that it could have reached since.
            let sight = self.runner.x + run * frame + SIGHT;
            for &square in asleep.iter().take_while(|square| square.column * TILE <= sight) {
                let start = waking_goomba(square, motion);
                let is_touched_within = |walked: i32| {
                    let corner = Body { x: start.x - walked, y: -GOOMBA.height, ..start };
                    flame.touches(
                        &corner,
                        Size { width: GOOMBA.width + 2 * walked, height: start.y + 2 * GOOMBA.height },
                    )
                };
                let frames_awake = || (sight - square.column * TILE) / run + 1;
                // The first test is looser, and saves the division.
                if is_touched_within(walk * frame) && is_touched_within(walk * frames_awake()) {
                    return true;
                }
            }
            let has_passed_all = fly >= walk && fireball.x >= furthest + walk * (frame + 1);
            if !flies_on || has_passed_all {
                break;
            }
        }
        false
    }
}
