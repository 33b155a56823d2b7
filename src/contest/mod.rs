//! A contest's leaderboard, and the site that publishes it.

mod highlights;
mod leaderboard;
mod matches;
mod site;
mod tables;

pub(crate) use leaderboard::Leaderboard;

use crate::Result;
use crate::summary::Summary;
use crate::sweep::Results;

/// Writes `leaderboard.csv` and `site/`, if `results` are a contest and not only a shard of one.
pub(crate) fn publish(results: &Results, summary: &Summary) -> Result<Option<Leaderboard>> {
    let manifest = &results.manifest;
    let Some(contest) = manifest.experiment.contest.as_ref().filter(|_| manifest.shard.is_none()) else {
        return Ok(None);
    };
    let leaderboard = Leaderboard::of(results, summary, contest)?;
    leaderboard.write_table(&results.path().join("leaderboard.csv"))?;
    site::write(results, contest, &leaderboard)?;
    Ok(Some(leaderboard))
}
