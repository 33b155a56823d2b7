//! Which cells a report shows, where it cannot show all.

use super::Report;
use crate::summary::TextColumn;
use plyground_core::wording::format::{counted, grouped};

/// A terminal shows the best of a longer table.
const MAX_ROWS: usize = 200;

impl Report<'_> {
    /// The places of at most `most` cells in the experiment's order: all of them, or the best of each condition.
    pub(super) fn shown_cells(&self, most: usize) -> Vec<usize> {
        if self.summary.cells.len() <= most {
            return (0..self.summary.cells.len()).collect();
        }
        let mut by_rank = Vec::new();
        for winners in &self.conclusions.winners {
            let mut cells = winners.group.cells.clone();
            if cells.len() > most {
                cells.select_nth_unstable_by(most, |&one, &other| self.summary.rank(one, other));
                cells.truncate(most);
            }
            cells.sort_by(|&one, &other| self.summary.rank(one, other));
            by_rank.extend(cells.into_iter().enumerate());
        }
        by_rank.sort_unstable();
        let mut shown: Vec<usize> = by_rank.into_iter().take(most).map(|(_, position)| position).collect();
        shown.sort_unstable();
        shown
    }

    /// What [`shown_cells`](Self::shown_cells) picks, if it leaves any out.
    pub(super) fn shown_of(&self, most: usize) -> Option<String> {
        let (cells, conditions) = (self.summary.cells.len(), self.conclusions.winners.len());
        let which = if conditions == cells { "first" } else { "best" };
        (cells > most)
            .then(|| format!("the {which} {} of {}", grouped(most as u64), counted(cells as u64, "cell")))
    }

    /// The cells with their headline metrics, for a terminal.
    pub(crate) fn table(&self) -> String {
        let (summary, conclusions) = (&self.summary, &self.conclusions);
        if let Some(ladder) = conclusions.ladder() {
            return ladder.table().for_terminal();
        }
        let standings = conclusions.differences.as_ref().map(|found| TextColumn {
            heading: if found.is_named { "vs baseline" } else { "vs best" },
            of: Box::new(|position| conclusions.standing(summary, position).unwrap_or_default()),
        });
        let text_columns: Vec<_> = self.leader_column().into_iter().chain(standings).collect();
        // A sample's points say little one by one.
        let most = if self.results.manifest.experiment.sample.is_some() { 10 } else { MAX_ROWS };
        let cut = self.shown_of(most).map(|shown| format!("These are {shown}; summary.csv has them all.\n"));
        summary.table(&self.shown_cells(most), true, &text_columns) + &cut.unwrap_or_default()
    }

    pub(super) fn leader_column(&self) -> Option<TextColumn<'_>> {
        let leaders = self.conclusions.leaders.as_ref()?;
        Some(TextColumn { heading: "leader", of: Box::new(|position| leaders.word(position).to_owned()) })
    }
}
