//! Finding a good candidate with few trials, by successive halving.
//!
//! All candidates start with a trial or two in each of their cells. After each round those that are
//! clearly worse than the leader drop out, and at most half go on to more trials. The places go in turn
//! to the best and to the cheapest that keep up with the leader, so that both are there at the finish.

use indexmap::IndexSet;

use super::candidates::Candidates;
use crate::summary::Summary;
use crate::summary::observations::ObservationReader;
use crate::sweep::Results;
use crate::{Error, Result};
use plyground_stats::{Contrast, Verdict};

pub(super) struct Race {
    /// The cells of each candidate.
    cells: Vec<Vec<usize>>,
    /// The trials that each cell has in the whole experiment.
    planned: Vec<u32>,
    /// The trials that each cell should have by the end of this round.
    pub wanted: Vec<u32>,
    /// The candidates that have not been eliminated.
    survivors: Vec<usize>,
    budget: u64,
    pub rounds: u32,
}

/// The candidates that finished.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RaceResult {
    /// The best first.
    pub finalists: Vec<usize>,
    /// The cheapest that keeps up with the leader.
    pub chosen: usize,
    pub leader: usize,
}

/// A candidate that is not clearly worse than the leader.
#[derive(Debug, Clone, Copy)]
struct Contender {
    candidate: usize,
    cost: f64,
    /// How far it is behind the leader, as a share of the nearer margin of that gap's 95% interval.
    lag: f64,
}

/// With few trials almost no difference is significant, so keeping up also needs a lag within these limits.
const MAX_LAG_TO_CHOOSE: f64 = 0.5;
const MAX_LAG_TO_ADVANCE_ON_COST: f64 = 0.1;

impl Race {
    /// A race that uses at most `budget` trials, or one for each cell if that is more.
    pub fn new(candidates: &Candidates, planned: Vec<u32>, budget: u64) -> Self {
        Self::between(candidates.cells.clone(), planned, budget)
    }

    fn between(cells: Vec<Vec<usize>>, planned: Vec<u32>, budget: u64) -> Self {
        // One trial gives no measure of spread.
        let least = if 4 * planned.len() as u64 <= budget { 2 } else { 1 };
        let survivors = (0..cells.len()).collect();
        let mut race = Self { cells, wanted: vec![0; planned.len()], survivors, planned, budget, rounds: 0 };
        race.add_trials(race.share().max(least));
        race
    }

    pub fn spent(&self) -> u64 {
        self.wanted.iter().map(|&trials| u64::from(trials)).sum()
    }

    /// What each running cell can have in this round, if the rounds to come get as much as this one.
    fn share(&self) -> u64 {
        let cells: u64 = self.survivors.iter().map(|&survivor| self.cells[survivor].len() as u64).sum();
        let left = self.budget.saturating_sub(self.spent());
        let rounds = u64::from(self.survivors.len().next_power_of_two().ilog2()).saturating_sub(1).max(1);
        (left / rounds / cells).max(u64::from(left >= cells))
    }

    /// Returns whether any cell got more.
    fn add_trials(&mut self, each: u64) -> bool {
        let before = self.spent();
        for &cell in self.survivors.iter().flat_map(|&survivor| &self.cells[survivor]) {
            self.wanted[cell] =
                u64::from(self.wanted[cell]).saturating_add(each).min(self.planned[cell].into()) as u32;
        }
        self.rounds += u32::from(self.spent() > before);
        self.spent() > before
    }

    /// Judges the round that `results` holds. Returns the finish, or `None` if there is another round.
    pub fn judge(&mut self, results: &Results, candidates: &Candidates) -> Result<Option<RaceResult>> {
        let cells = Summary::of(results)?;
        let summary = candidates.summarise(results, &cells)?;
        let missing = || Error::failure("no trial gave an objective to race on");
        let objective = *summary.objectives.first().ok_or_else(missing)?;
        let (names, mut reader) =
            ([summary.columns[objective.column].name.as_str()], ObservationReader::new(results, &cells));
        let mut observe = |candidate| {
            Ok::<_, Error>(candidates.observe(&mut reader, candidate, &names)?.observations.remove(0))
        };

        self.survivors.sort_by(|&one, &other| summary.rank(one, other));
        let cost = |candidate: usize| summary.cost_of(&summary.cells[candidate]).unwrap_or(0.0);
        let leader = self.survivors[0];
        let theirs = observe(leader)?.ok_or_else(missing)?;
        let mut contenders = vec![Contender { candidate: leader, cost: cost(leader), lag: 0.0 }];
        // A candidate with failed trials is skipped, since its mean has survivorship bias.
        for &candidate in self.survivors[1..].iter().filter(|&&survivor| summary.cells[survivor].failed == 0)
        {
            let Some(contrast) =
                observe(candidate)?.and_then(|own| Contrast::heedless([&own, &theirs], objective.goal))
            else {
                continue;
            };
            let comparison = contrast.bonferroni(1);
            if comparison.verdict != Verdict::Worse {
                let [own, leading] = contrast.means.map(|mean| objective.goal.utility(mean));
                let gap = comparison.difference;
                let margin = gap.interval().map_or(0.0, |(low, high)| (high - gap.mean).min(gap.mean - low));
                let lag = if own >= leading { 0.0 } else { (leading - own) / margin };
                contenders.push(Contender { candidate, cost: cost(candidate), lag });
            }
        }
        Ok(self.advance(&contenders))
    }

    /// `best_first` starts with the leader.
    fn advance(&mut self, best_first: &[Contender]) -> Option<RaceResult> {
        let mut cheapest_first = best_first.to_vec();
        cheapest_first.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        let leader = best_first[0].candidate;
        let chosen = cheapest_first
            .iter()
            .find(|one| one.lag <= MAX_LAG_TO_CHOOSE)
            .map_or(leader, |one| one.candidate);
        cheapest_first.retain(|one| one.lag <= MAX_LAG_TO_ADVANCE_ON_COST);
        let interleaved =
            best_first.iter().enumerate().flat_map(|(place, one)| [Some(one), cheapest_first.get(place)]);
        let interleaved: IndexSet<usize> = interleaved.flatten().map(|one| one.candidate).collect();
        let places = self.cells.len().div_ceil(1 << self.rounds.min(40)).max(4);
        self.survivors = interleaved.into_iter().take(places).collect();
        let goes_on = self.survivors.len() > 1 && self.add_trials(self.share());
        (!goes_on).then(|| RaceResult {
            finalists: best_first.iter().map(|one| one.candidate).collect(),
            chosen,
            leader,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sixteen candidates of two cells each. A higher number is worse and cheaper.
    fn run(budget: u64, lag: fn(usize) -> f64) -> (Race, RaceResult, Vec<Vec<usize>>) {
        let cells = (0..16).map(|candidate| vec![candidate, 16 + candidate]).collect();
        let (mut race, mut rounds) = (Race::between(cells, vec![100; 32], budget), Vec::new());
        loop {
            race.survivors.sort_unstable();
            rounds.push(race.survivors.clone());
            let contender =
                |&candidate: &usize| Contender { candidate, cost: -(candidate as f64), lag: lag(candidate) };
            let contenders: Vec<_> = race.survivors.iter().map(contender).collect();
            if let Some(finish) = race.advance(&contenders) {
                return (race, finish, rounds);
            }
        }
    }

    #[test]
    fn the_field_halves_and_keeps_both_the_best_and_the_cheapest_that_keep_up() {
        let (_, finish, rounds) = run(800, |candidate| if candidate <= 12 { 0.0 } else { 0.9 });
        assert_eq!(rounds[1..3], [vec![0, 1, 2, 3, 9, 10, 11, 12], vec![0, 1, 11, 12]]);
        assert_eq!(finish, RaceResult { finalists: vec![0, 1, 11, 12], chosen: 12, leader: 0 });
    }

    #[test]
    fn a_cheap_candidate_that_lags_is_not_chosen() {
        assert_eq!(run(800, |candidate| 0.3 * candidate as f64).1.chosen, 1);
    }

    #[test]
    fn the_budget_is_kept_and_nearly_spent_and_a_candidates_cells_get_the_same() {
        for budget in [32, 100, 333, 800] {
            let (race, ..) = run(budget, |_| 0.0);
            assert!((budget - 16..=budget).contains(&race.spent()), "{} of {budget}", race.spent());
            assert_eq!(race.wanted[..16], race.wanted[16..]);
        }
        assert_eq!(run(0, |_| 0.0).0.wanted, [1; 32]);
        assert_eq!(run(u64::MAX, |_| 0.0).0.wanted, [100; 32]);
    }
}
