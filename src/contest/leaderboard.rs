//! The entries in rank order, with tests between neighbours.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::matches::{Match, Matches, MeasureValues};
use crate::Result;
use crate::summary::Summary;
use crate::sweep::{Contest, Results};
use plyground_stats::{Contrast, Domain, Estimate, MIN_UNITS, Observations, Shape, Verdict, holm};

/// A contest's entries, the best first.
pub(crate) struct Leaderboard {
    pub(super) matches: Matches,
    pub(super) rows: Vec<Standing>,
    /// Whether its game has several seats.
    pub(super) is_league: bool,
    pub(super) seats: usize,
    /// What the game calls one of its worlds.
    pub(super) world: String,
    /// The seeds that it would take to tell neighbours apart, if no results on so few could.
    pub(super) units_needed: Option<u64>,
}

pub(super) struct Standing {
    /// Its place among the experiment's entries.
    pub entry: usize,
    pub name: String,
    /// From 1. Entries with the same results share one.
    pub rank: usize,
    /// The estimate of each measure, or `None` if it has not played.
    pub estimates: Vec<Option<Estimate>>,
    pub faults: usize,
    pub is_built_in: bool,
    /// Why it cannot start.
    pub obstacle: Option<String>,
    /// Whether it is not significantly better than the entry below.
    pub is_level_with_next: bool,
    observations: Vec<Observations>,
}

/// Wins, draws and losses.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct WinDrawLoss(pub [usize; 3]);

impl WinDrawLoss {
    fn add(&mut self, result: Ordering) {
        self.0[(1 - result as i8) as usize] += 1;
    }

    /// Its share of the points, unless it is empty.
    pub fn share(self) -> Option<f64> {
        let [wins, draws, losses] = self.0.map(|count| count as f64);
        Some((wins + draws / 2.0) / (wins + draws + losses)).filter(|share| share.is_finite())
    }
}

impl Match {
    /// In a game for several: a win if it has beaten all the others, and a loss if any has beaten it.
    pub fn result(&self) -> Ordering {
        self.opponents.iter().map(|&(_, result)| result).min().unwrap_or(Ordering::Equal)
    }
}

impl Leaderboard {
    pub(super) fn of(results: &Results, summary: &Summary, contest: &Contest) -> Result<Self> {
        let (matches, world) = (Matches::read(results, summary)?, results.description.world.clone());
        let mut board = Self {
            matches,
            rows: Vec::new(),
            is_league: contest.seats.len() > 1,
            seats: contest.seats.len(),
            world,
            units_needed: None,
        };
        let bots: HashSet<&String> =
            results.manifest.cells.iter().flat_map(|cell| cell.programs.keys()).collect();
        for (entry, name) in results.manifest.experiment.entries().into_iter().map(str::to_owned).enumerate()
        {
            let (played, measures) = (&board.matches.by_entry[entry], 0..board.matches.measures.len());
            let observations: Vec<_> = measures.map(|measure| board.observe(played, measure)).collect();
            board.rows.push(Standing {
                entry,
                rank: 0,
                estimates: observations.iter().map(Observations::estimate).collect(),
                faults: played.iter().filter(|played| played.fault.is_some()).count(),
                is_built_in: !bots.contains(&name),
                obstacle: contest.unstartable.get(&name).cloned(),
                is_level_with_next: false,
                observations,
                name,
            });
        }
        board.rank();
        board.compare_neighbours();
        Ok(board)
    }

    fn observe(&self, matches: &[Match], measure: usize) -> Observations {
        let mut observations = Observations::new(Domain::of(&self.matches.measures[measure].metric), 0);
        for played in matches {
            if let Some(unit) = played.unit {
                observations.add(unit, played.values[measure], played.win);
            }
        }
        // A share over many opponents is seldom at either end, so with enough seeds it is taken as a plain mean.
        let is_plain = self.is_league && observations.units() >= MIN_UNITS;
        if is_plain { observations.with_shape(Shape::Smooth) } else { observations }
    }

    /// Higher for a better entry.
    fn key(&self, row: &Standing) -> (bool, Option<MeasureValues>, isize) {
        let mean = |measure: usize| Some(row.estimates.get(measure).copied()??.mean);
        let utilities = mean(0).map(|first| self.matches.utilities([first, mean(1).unwrap_or(0.0)]));
        (row.obstacle.is_none(), utilities, -(row.faults as isize))
    }

    fn rank(&mut self) {
        let mut rows = std::mem::take(&mut self.rows);
        // Ties are ordered by their results unit by unit, so that names do not decide which neighbours are
        // compared.
        let in_turn = |row: &Standing| Vec::from_iter(row.observations.iter().flat_map(Observations::values));
        rows.sort_by(|one, other| {
            let [one, other] = [one, other].map(|row| (self.key(row), in_turn(row)));
            other.partial_cmp(&one).unwrap_or(Ordering::Equal)
        });
        for place in 0..rows.len() {
            let above = place.checked_sub(1).map(|above| &rows[above]);
            let equal = above.filter(|above| self.key(above) == self.key(&rows[place]));
            rows[place].rank = equal.map_or(place + 1, |above| above.rank);
        }
        self.rows = rows;
    }

    /// Each pair is tested on the first measure in which they differ.
    fn compare_neighbours(&mut self) {
        let contrast = |place: usize| {
            let on = |measure: usize| {
                let sides = [place, place + 1].map(|place| &self.rows[place].observations[measure]);
                Contrast::of(sides, self.matches.measures[measure].goal)
            };
            let mut contrasts = (0..self.matches.measures.len()).map_while(on).peekable();
            let first = *contrasts.peek()?;
            Some((place, contrasts.find(|contrast| contrast.means[0] != contrast.means[1]).unwrap_or(first)))
        };
        let (places, contrasts): (Vec<_>, Vec<_>) =
            (0..self.rows.len().saturating_sub(1)).filter_map(contrast).unzip();
        let comparisons = holm(&contrasts);
        let needs = comparisons.iter().map(|found| found.units_needed).collect::<Option<Vec<_>>>();
        self.units_needed = needs.and_then(|needs| needs.into_iter().max());
        for (place, comparison) in places.into_iter().zip(comparisons) {
            self.rows[place].is_level_with_next = comparison.verdict != Verdict::Better;
        }
    }

    pub(super) fn matches_of(&self, row: &Standing) -> &[Match] {
        &self.matches.by_entry[row.entry]
    }

    /// The record of `row` against each entry, in the leaderboard's order. In a game for one, the better run
    /// on the same world wins.
    pub(super) fn records(&self, row: &Standing) -> Vec<WinDrawLoss> {
        let mut by_entry = vec![WinDrawLoss::default(); self.rows.len()];
        if self.is_league {
            for &(opponent, result) in self.matches_of(row).iter().flat_map(|played| &played.opponents) {
                by_entry[opponent].add(result);
            }
        } else {
            let own: HashMap<_, _> =
                self.matches_of(row).iter().map(|own| ((own.task, own.trial), own)).collect();
            for other in self.rows.iter().filter(|other| other.entry != row.entry) {
                for played in self.matches_of(other) {
                    if let Some(own) = own.get(&(played.task, played.trial)) {
                        by_entry[other.entry].add(self.matches.compare(own, played));
                    }
                }
            }
        }
        self.rows.iter().map(|other| by_entry[other.entry]).collect()
    }

    /// The record over all its matches, in a game for several.
    pub(super) fn record(&self, row: &Standing) -> Option<WinDrawLoss> {
        let mut record = WinDrawLoss::default();
        for played in self.matches_of(row) {
            record.add(played.result());
        }
        self.is_league.then_some(record)
    }
}
