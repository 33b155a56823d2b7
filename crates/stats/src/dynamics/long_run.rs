//! Which kinds are left when the replicator equation has run its course.

use super::replicator::Trajectory;
use super::{Invasions, Payoffs};
use plyground_core::Result;

/// A kind whose share stays below this, and below a tenth of its first share, has gone.
const GONE: f64 = 1e-3;

/// A plot shows no smaller share, and no smaller change in one.
pub const VISIBLE: f64 = 0.01;

/// The shares have settled when no kind grows faster than this, in units of the spread of the payoffs.
const SETTLED: f64 = 1e-8;

/// The second half of the time is looked at so often.
const LOOKS: u32 = 100;

pub struct LongRun {
    /// By kind.
    pub survives: Vec<bool>,
    /// The first round time by which a plot shows that outcome.
    pub end: f64,
}

/// The population up to one round time.
struct Stage {
    end: f64,
    /// Each kind's greatest share in the second half of the time.
    peaks: Vec<f64>,
    last: Vec<f64>,
}

impl Payoffs {
    /// 1, 2 and 5 times the powers of ten, from the first by which an advantage of a twentieth of the spread has told.
    #[doc(hidden)]
    pub fn round_times(&self) -> impl Iterator<Item = f64> + use<> {
        let least = 100.0 / self.spread();
        let decades = (libm::log10(least).floor() as i32..).map(|power| libm::exp10(power.into()));
        decades
            .flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade])
            .skip_while(move |&end| end < least * (1.0 - 1e-9))
    }

    /// Runs from `start` through the `ends`, of which there is at least one, or until the shares settle.
    #[doc(hidden)]
    pub fn long_run(&self, start: &[f64], ends: &[f64], invasions: &Invasions) -> Result<LongRun> {
        let (mut trajectory, mut stages, mut is_settled) = (Trajectory::new(self, start)?, Vec::new(), false);
        for &end in ends {
            let mut stage = Stage { end, peaks: vec![0.0; self.kinds], last: Vec::new() };
            for look in LOOKS..=2 * LOOKS {
                stage.last = trajectory.mix_at(end * f64::from(look) / f64::from(2 * LOOKS));
                stage.peaks.iter_mut().zip(&stage.last).for_each(|(peak, &share)| *peak = share.max(*peak));
            }
            let rates = self.growth_rates(&stage.last);
            is_settled =
                (0..self.kinds).all(|kind| start[kind] == 0.0 || rates[kind] <= SETTLED * self.spread());
            stages.push(stage);
            if is_settled {
                break;
            }
        }
        let finish = &stages[stages.len() - 1];
        let shares = if is_settled { &finish.last } else { &finish.peaks };
        let mut survives =
            Vec::from_iter(shares.iter().zip(start).map(|(&share, first)| share > GONE.min(first / 10.0)));
        while let Some(kind) = (!is_settled).then(|| self.returning(&survives, start, invasions)).flatten() {
            survives[kind] = true;
        }
        let shows_it = |stage: &&Stage| {
            (0..self.kinds).all(|kind| {
                let has_arrived = !is_settled || (stage.last[kind] - finish.last[kind]).abs() < VISIBLE / 2.0;
                has_arrived && (survives[kind] || stage.peaks[kind] < VISIBLE)
            })
        };
        Ok(LongRun { end: stages.iter().find(shows_it).unwrap_or(finish).end, survives })
    }

    /// A cycle can slow down without end, so that a kind is rare for longer than any run. It will be back if it
    /// is the best invader of the kind that the others are giving way to.
    fn returning(&self, survives: &[bool], start: &[f64], invasions: &Invasions) -> Option<usize> {
        let survivors = Vec::from_iter((0..self.kinds).filter(|&kind| survives[kind]));
        let unbeaten =
            |&resident: &usize| survivors.iter().all(|&other| !invasions.is_invaded_by(resident, other));
        survivors.iter().copied().filter(unbeaten).find_map(|resident| {
            let invaders =
                (0..self.kinds).filter(|&kind| start[kind] > 0.0 && invasions.is_invaded_by(resident, kind));
            invaders.max_by(|&one, &other| self.get(one, resident).total_cmp(&self.get(other, resident)))
        })
    }
}
