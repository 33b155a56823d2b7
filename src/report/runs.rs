//! The runs that are embedded in the report's page.

use rayon::prelude::*;
use serde::Serialize;

use super::Report;
use crate::scene::page;
use crate::{Error, Result};
use plyground_core::input::tree::settings;
use plyground_core::wording::format::{duration, number, printable};

/// A run is played again for the page, which must not hold the report up for long.
const MAX_SECONDS: f64 = 20.0;

#[derive(Debug, Serialize)]
pub(super) struct EmbeddedRun {
    heading: &'static str,
    caption: String,
    /// The player's HTML, or else in `trouble` why there is none.
    player: Option<String>,
    trouble: Option<String>,
}

impl Report<'_> {
    /// A typical run of the best cell and its worst, if the game has a drawing.
    pub(super) fn runs(&self, worst: Option<(u32, u32)>) -> Vec<EmbeddedRun> {
        let results = self.results;
        if !results.registry.get(results.description.name()).is_ok_and(|game| game.has_drawing()) {
            return Vec::new();
        }
        let worst = worst.filter(|&worst| Some(worst) != self.example);
        let run = |&(heading, chosen): &(&'static str, Option<(u32, u32)>)| {
            let (cell, trial) = chosen?;
            let params = &results.manifest.cells[cell as usize].params.to_table();
            let mut caption = format!("Trial {trial} of cell {cell}");
            if !params.is_empty() {
                caption += &format!(" ({})", settings(params));
            }
            let (player, trouble) = match self.player(cell, trial) {
                Ok((player, figures)) => {
                    caption += &figures;
                    (Some(player), None)
                }
                Err(error) => (
                    None,
                    Some(printable(&error.to_string().replace(&*results.path().to_string_lossy(), "."))),
                ),
            };
            Some(EmbeddedRun { heading, caption: printable(&caption), player, trouble })
        };
        // Cells that differ in their task have no best.
        let has_best = matches!(&self.conclusions.winners[..], [only] if only.group.cells.len() > 1);
        let typical = if has_best { "A typical run of the best cell" } else { "A typical run of one cell" };
        [(typical, self.example), ("Its worst run", worst)].par_iter().filter_map(run).collect()
    }

    /// Returns the player's HTML, and the run's values on the objectives for its caption.
    fn player(&self, cell: u32, trial: u32) -> Result<(String, String)> {
        if let Some(seconds) = self.results.timings("cpu_seconds_per_trial")[cell as usize]
            .filter(|&seconds| seconds > MAX_SECONDS)
        {
            return Err(Error::input(format!("it would take about {} to play again", duration(seconds))));
        }
        let replay = self.results.replay(cell, trial)?;
        let figure = |name: &str| Some(format!(" · {name} {}", number(replay.metrics().get(name)?)));
        let figures = self.summary.objectives().take(2).filter_map(figure).collect();
        Ok((page::player(replay.film(&self.results.registry)?.as_mut())?, figures))
    }
}
