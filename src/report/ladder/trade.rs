//! How training trades against search, in a ladder whose series are the checkpoints of one training.

use std::path::Path;

use serde_json::{Value, json};

use super::{Compute, Division, Ladder, gap};
use crate::Estimate;
use crate::report::players::Player;
use plyground_core::input::disk::games_of_checkpoint;
use plyground_core::wording::format::number;
use plyground_stats::{Weights, slope};

#[derive(Debug)]
pub(super) struct Trade {
    per_tenfold: Estimate,
    /// The factor of updates that buys as much, if more of those clearly buy anything.
    replaces: Option<Estimate>,
}

/// Those that its evaluation was trained on.
pub(super) fn games_of(rung: &Player) -> Option<u64> {
    games_of_checkpoint(Path::new(rung.params.get("options.evaluation")?.as_str()?))
}

impl Trade {
    /// From the plane that fits the rungs of these `series`, over the logarithms of the games and the updates.
    pub fn of(division: &Division, series: &[Vec<usize>]) -> Option<Self> {
        let tenfolds = |&rung: &usize| Some((rung, libm::log10(games_of(&division.rungs[rung])? as f64)));
        let by_training = slope(&series.iter().flatten().map(tenfolds).collect::<Option<Vec<_>>>()?)?;
        let slopes = series.iter().map(|own| slope(&division.places(own, Compute::Updates, "")));
        let shares = slopes.collect::<Option<Vec<_>>>().unwrap_or_default().into_iter().flatten();
        let by_search: Weights = shares.map(|(rung, weight)| (rung, weight / series.len() as f64)).collect();
        let doublings = division.strengths.ratio([&by_training, &by_search]);
        Some(Self {
            per_tenfold: division.strengths.sum(&by_training),
            replaces: doublings.map(|found| found.map(|doublings| libm::exp2(doublings.min(99.0)))),
        })
    }

    pub fn sentence(&self, ladder: &Ladder) -> String {
        let worth = self.replaces.map_or("and more search buys nothing clear".to_owned(), |factor| {
            format!("as much as {} times the updates for a decision", factor.show(number))
        });
        format!("Ten times the training buys {}, {worth}.", gap(&ladder.metric, self.per_tenfold))
    }

    pub fn as_json(&self) -> Value {
        json!({"per_tenfold": self.per_tenfold, "replaces": self.replaces})
    }
}
