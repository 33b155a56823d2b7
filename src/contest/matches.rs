//! A contest's journal, as each entry's matches.

use std::cmp::Ordering;
use std::collections::HashMap;

use indexmap::IndexSet;
use smallvec::SmallVec;

use crate::summary::Summary;
use crate::summary::observations::world_set_hash;
use crate::summary::ranking::ObjectiveColumn;
use crate::summary::scoring::Scoring;
use crate::sweep::{Grouping, Results, UnitAssigner};
use crate::{Metric, Result};
use plyground_core::bots::Fault;
use plyground_stats::{Goal, UnitId};

/// What ranks entries.
pub(super) struct Measure {
    pub metric: Metric,
    pub goal: Goal,
}

/// The first measure, and any that breaks its ties.
pub(super) type MeasureValues = [f64; 2];

/// One trial, from the point of view of one of its entries.
pub(super) struct Match {
    pub cell: u32,
    pub trial: u32,
    /// The place of each among the experiment's entries, and how this entry did against it.
    pub opponents: SmallVec<[(usize, Ordering); 1]>,
    /// Equal for cells that differ only in who plays.
    pub task: usize,
    /// `None` if it only repeats a deterministic run.
    pub unit: Option<UnitId>,
    pub values: MeasureValues,
    /// Whether the run was won, in a game for one that has wins.
    pub win: Option<f64>,
    /// The entry's own.
    pub fault: Option<Fault>,
    /// Whether nobody forfeited it.
    pub is_whole: bool,
}

pub(super) struct Matches {
    pub measures: Vec<Measure>,
    /// Whether its game has several seats, whose returns have sizes.
    pub is_by_returns: bool,
    /// By the entry's place in the experiment, and then by task and trial.
    pub by_entry: Vec<Vec<Match>>,
}

impl Matches {
    pub fn read(results: &Results, summary: &Summary) -> Result<Self> {
        let experiment = &results.manifest.experiment;
        let (seats, entries) = (experiment.seats(), IndexSet::<&str>::from_iter(experiment.entries()));
        let scoring = Scoring::of(results, summary).filter(|_| seats.len() > 1);
        let league = scoring.as_ref();
        let is_by_returns = league.is_some_and(|scoring| scoring.amount.is_some());
        let measures = match league.map(|scoring| &scoring.amount) {
            Some(Some((own, _))) => {
                vec![Measure {
                    metric: Metric::mean(&own.name, "mean return", &own.unit),
                    goal: Goal::Maximise,
                }]
            }
            Some(None) => {
                vec![Measure { metric: Metric::rate("points", "share of points"), goal: Goal::Maximise }]
            }
            None => objectives(summary),
        };
        let (mut by_entry, mut tasks) = (Vec::from_iter(entries.iter().map(|_| Vec::new())), IndexSet::new());
        let mut trials = results.trials();
        for &number in &results.numbers {
            let cell = &results.manifest.cells[number as usize];
            let place = |seat: &String| entries.get_index_of(cell.params.get(seat)?.as_str()?);
            let players: Vec<usize> = seats.iter().filter_map(place).collect();
            let (task, _) =
                tasks.insert_full(Vec::from_iter(cell.params.iter().filter(|(key, _)| !seats.contains(key))));
            let mut assigner = UnitAssigner::new(
                &results.manifest.experiment,
                cell,
                world_set_hash(results, cell),
                Grouping::of(&results.manifest.experiment, cell),
            );
            for line in trials.of(number) {
                let line = line?;
                let Some(metrics) = &line.metrics else { continue };
                // Every pair meets on the same seeds, so the seed is the unit.
                let unit = league.map_or_else(
                    || assigner.unit_of(&line),
                    |_| Some(UnitId { series: 0, index: line.trial }),
                );
                let has_forfeited = |seat| line.faults.iter().any(|fault| fault.seat == seat);
                let by_seat =
                    league.map(|scoring| scoring.results(|name| metrics.get(name))).unwrap_or_default();
                // A forfeit is a loss, even against another.
                let against = |own: usize, other: usize| match (has_forfeited(own), has_forfeited(other)) {
                    (true, _) => Ordering::Less,
                    (_, true) => Ordering::Greater,
                    _ => by_seat.get(own).partial_cmp(&by_seat.get(other)).unwrap_or(Ordering::Equal),
                };
                for (seat, &player) in players.iter().enumerate() {
                    let measured = |place: usize| metrics.get(&measures.get(place)?.metric.name);
                    let others = (0..players.len()).filter(|&other| other != seat);
                    let opponents =
                        SmallVec::from_iter(others.map(|other| (players[other], against(seat, other))));
                    let points = opponents.iter().map(|&(_, result)| f64::from(result as i8 + 1) / 2.0);
                    let values = match league {
                        Some(_) if is_by_returns => [by_seat.get(seat).copied().unwrap_or(0.0), 0.0],
                        Some(_) => [points.sum::<f64>() / opponents.len() as f64, 0.0],
                        None => [0, 1].map(|place| measured(place).unwrap_or(0.0)),
                    };
                    by_entry[player].push(Match {
                        cell: number,
                        trial: line.trial,
                        opponents,
                        task,
                        unit,
                        values,
                        win: results
                            .description
                            .outcome()
                            .filter(|_| league.is_none())
                            .and_then(|outcome| outcome.win_in(metrics)),
                        fault: line.faults.iter().find(|fault| fault.seat == seat).cloned(),
                        is_whole: line.faults.is_empty(),
                    });
                }
            }
        }
        for matches in &mut by_entry {
            matches.sort_by_key(|played| (played.task, played.trial));
        }
        let mut matches = Self { measures, is_by_returns, by_entry };
        if league.is_none() || is_by_returns {
            matches.put_forfeits_last();
        }
        Ok(matches)
    }

    /// Higher for better `values`.
    pub fn utilities(&self, values: MeasureValues) -> MeasureValues {
        [0, 1]
            .map(|place| self.measures.get(place).map_or(0.0, |measure| measure.goal.utility(values[place])))
    }

    /// Compares two entries' runs on one world, in a game for one. A forfeit loses to any run without one.
    pub fn compare(&self, one: &Match, other: &Match) -> Ordering {
        let key = |played: &Match| (played.fault.is_none(), self.utilities(played.values));
        key(one).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
    }

    /// Gives a forfeit the worst values that anyone has on its world, so that quitting early never pays.
    fn put_forfeits_last(&mut self) {
        for (place, Measure { goal, .. }) in self.measures.iter().enumerate() {
            let mut worst = HashMap::new();
            for played in self.by_entry.iter().flatten() {
                let least = worst.entry((played.task, played.trial)).or_insert(played.values[place]);
                if goal.utility(played.values[place]) < goal.utility(*least) {
                    *least = played.values[place];
                }
            }
            for played in self.by_entry.iter_mut().flatten().filter(|played| played.fault.is_some()) {
                played.values[place] = worst[&(played.task, played.trial)];
            }
        }
    }
}

fn objectives(summary: &Summary) -> Vec<Measure> {
    let measure = |objective: &ObjectiveColumn| {
        let column = &summary.columns[objective.column];
        let mut metric = column.metric.clone();
        metric.name.clone_from(&column.name);
        Measure { metric, goal: objective.goal }
    };
    summary.objectives.iter().take(2).map(measure).collect()
}
