//! Finding a good cell with few trials, by successive halving.
//!
//! All cells start with a trial or two. After each round those that are clearly worse than the
//! leader drop out, and at most half go on to more trials. The places go in turn to the best cells
//! and to the cheapest that keep up with the leader, so that both are there at the finish.

use indexmap::IndexSet;

use super::{Summary, differences};
use crate::error::Result;
use crate::stats::{Estimate, Verdict};
use crate::sweep::Results;

pub(crate) struct Race {
    /// The trials that each cell has in the whole experiment.
    planned: Vec<u32>,
    /// The trials that each cell should have by the end of this round.
    pub wanted: Vec<u32>,
    /// The cells still running, by their place in the experiment's order.
    runners: Vec<usize>,
    budget: u64,
    pub rounds: u32,
}

/// The cells that finished, by their place in the experiment's order.
#[derive(Debug, Clone)]
pub(crate) struct Finish {
    /// The best first.
    pub finalists: Vec<usize>,
    /// The cheapest that keeps up with the leader.
    pub chosen: usize,
    pub leader: usize,
}

impl Race {
    /// A race that uses at most `budget` trials, or one for each cell if that is more.
    pub fn new(planned: Vec<u32>, budget: u64) -> Self {
        let mut race = Self {
            wanted: vec![0; planned.len()],
            runners: (0..planned.len()).collect(),
            planned,
            budget,
            rounds: 0,
        };
        // One trial gives no measure of spread.
        let least = if 4 * race.runners.len() as u64 <= budget { 2 } else { 1 };
        race.add_trials(race.share().max(least));
        race
    }

    pub fn spent(&self) -> u64 {
        self.wanted.iter().map(|&trials| u64::from(trials)).sum()
    }

    /// What each runner can have in this round, if the rounds to come get as much as this one.
    fn share(&self) -> u64 {
        let (runners, left) = (self.runners.len() as u64, self.budget.saturating_sub(self.spent()));
        let rounds = u64::from(runners.next_power_of_two().ilog2()).saturating_sub(1).max(1);
        (left / rounds / runners).max(u64::from(left >= runners))
    }

    /// Returns whether any runner got more.
    fn add_trials(&mut self, each: u64) -> bool {
        let before = self.spent();
        for &cell in &self.runners {
            self.wanted[cell] = (u64::from(self.wanted[cell]) + each).min(self.planned[cell].into()) as u32;
        }
        self.rounds += u32::from(self.spent() > before);
        self.spent() > before
    }

    /// Judges the round that `results` holds. Returns the finish, or `None` if there is another round.
    pub fn judge(&mut self, results: &Results) -> Result<Option<Finish>> {
        let summary = Summary::of(results)?;
        let objective = *summary
            .objectives
            .first()
            .ok_or_else(|| crate::error::Error::failure("no trial gave an objective to race on"))?;
        let leader = self
            .runners
            .iter()
            .copied()
            .min_by(|&one, &other| summary.rank(&summary.cells[one], &summary.cells[other]))
            .unwrap_or(0);
        let is_rate = summary.columns[objective].metric.is_rate();
        let behind: Vec<Option<Estimate>> = differences::pair_up(results, &summary, leader)?
            .iter()
            .map(|paired| paired[0].estimate(is_rate, 1.0))
            .collect();
        let cost = |cell: usize| {
            summary
                .cost
                .and_then(|column| summary.cells[cell].estimates[column])
                .map_or(0.0, |cost| cost.mean)
        };

        self.runners.retain(|&cell| {
            cell == leader || behind[cell].is_some_and(|gap| Verdict::of(gap) != Verdict::Worse)
        });
        self.runners.sort_by(|&one, &other| summary.rank(&summary.cells[one], &summary.cells[other]));
        let best_first = self.runners.clone();
        let mut cheapest_first = best_first.clone();
        cheapest_first.sort_by(|&one, &other| cost(one).total_cmp(&cost(other)));

        // Few trials leave almost every cell level, so keeping up asks for more: a gap that is within
        // this share of its own error.
        let keeps_up = |cell: usize, share: f64| {
            behind[cell].is_none_or(|gap| gap.mean >= share * (gap.low.unwrap_or(gap.mean) - gap.mean))
        };
        let chosen = cheapest_first.iter().copied().find(|&cell| keeps_up(cell, 0.5)).unwrap_or(leader);
        cheapest_first.retain(|&cell| keeps_up(cell, 0.1));
        let in_turn = best_first
            .iter()
            .enumerate()
            .flat_map(|(place, cell)| [Some(cell), cheapest_first.get(place)])
            .flatten();
        let places = self.wanted.len().div_ceil(1 << self.rounds.min(40)).max(4);
        self.runners = in_turn.copied().collect::<IndexSet<_>>().into_iter().take(places).collect();
        let goes_on = self.runners.len() > 1 && self.add_trials(self.share());
        Ok((!goes_on).then_some(Finish { finalists: best_first, chosen, leader }))
    }
}
