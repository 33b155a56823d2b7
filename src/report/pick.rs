//! Choosing a trial by how well it went.

use std::cmp::Ordering;

use super::WorldFilter;
use crate::summary::Summary;
use crate::sweep::Results;
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Pick {
    Best,
    Worst,
    Median,
}

impl Pick {
    /// The cell and trial, among all the trials of `cells`, ranked by the objectives.
    pub fn among(
        self,
        results: &Results,
        summary: &Summary,
        cells: &[u32],
        worlds: &WorldFilter,
    ) -> Result<(u32, u32)> {
        let mut ranked = Vec::new();
        results.each_entry(cells, |_, entry| {
            let Some(metrics) =
                entry.metrics.filter(|_| worlds.admits(results, entry.cell, entry.world.as_deref()))
            else {
                return Ok(());
            };
            ranked.push((summary.trial_utilities(&metrics), entry.cell, entry.trial));
            Ok(())
        })?;
        let order = |one: &([f64; 2], u32, u32), other: &([f64; 2], u32, u32)| {
            let by_utility = one.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal);
            // Of equals the earliest is picked, at either end.
            (if self == Self::Best { by_utility.reverse() } else { by_utility })
                .then((one.1, one.2).cmp(&(other.1, other.2)))
        };
        let last = ranked.len().checked_sub(1).ok_or_else(|| {
            Error::input("no trial of the chosen cells has a result").at(results.path().display())
        })?;
        let (_, &mut (_, cell, trial), _) =
            ranked.select_nth_unstable_by(if self == Self::Median { last / 2 } else { 0 }, order);
        Ok((cell, trial))
    }
}
