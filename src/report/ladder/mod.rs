//! What a ladder shows: each rung's strength, what a doubling of compute buys, and where higher is worse.

mod figures;
mod trade;
mod words;

use serde_json::{Value, json};

pub(super) use words::gap;

use super::league::{ELO, groups};
use super::payoffs::PayoffTable;
use super::players::{Player, RATING, Roll};
use crate::summary::Summary;
use crate::summary::observations::ObservationReader;
use crate::sweep::{Results, series_of};
use crate::{Estimate, Metric, Result};
use plyground_core::input::tree::{self, Table};
use plyground_stats::{
    Contrast, Goal, MIN_UNITS, Observations, Strengths, Verdict, Weights, interpolation, slope,
};

/// The updates must grow by this factor along a series to be what it climbs. The time must grow by more, since it is noisy.
const LEAST_SPAN: [f64; 2] = [1.5, 4.0];

#[derive(Debug)]
pub(crate) struct Ladder {
    /// In short.
    key: String,
    /// What the strengths are.
    pub(super) metric: Metric,
    goal: Goal,
    is_league: bool,
    /// Series by series, from the lowest up.
    pub(super) rungs: Vec<Player>,
    series: Vec<Series>,
    /// The keys that tell the series apart.
    series_keys: Vec<String>,
    /// Each series against the first of its setting.
    at_equal_time: Vec<EqualTime>,
    trade: Option<trade::Trade>,
}

/// What a series doubles.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Compute {
    Updates,
    Time,
    Key,
}

/// Rungs that differ only in the ladder's key.
#[derive(Debug)]
struct Series {
    rungs: std::ops::Range<usize>,
    compute: Compute,
    per_doubling: Option<Estimate>,
    /// For each 1 that is added to the key.
    per_step: Option<Estimate>,
    /// The gain from a doubling in the lower half of the rungs, in the upper, and the second less the first.
    halves: Option<[Estimate; 3]>,
    /// A rung, a higher one that is clearly worse, and how far that is behind.
    reversals: Vec<([usize; 2], Estimate)>,
}

#[derive(Debug)]
struct EqualTime {
    series: [usize; 2],
    /// For a decision.
    seconds: f64,
    lead: Estimate,
}

/// Rungs on one scale: those of one setting of the task.
struct Division {
    rungs: Vec<Player>,
    strengths: Strengths,
    /// Those of each rung, unless they meet each other.
    observed: Vec<Observations>,
}

impl Ladder {
    /// `None` unless `results` are a ladder's, and have something to rate.
    pub(super) fn of(results: &Results, summary: &Summary) -> Result<Option<Self>> {
        let (experiment, roles) = (&results.manifest.experiment, results.roles());
        let Some((key, objective)) = experiment.ladder.as_ref().zip(summary.objectives.first()) else {
            return Ok(None);
        };
        let is_league = experiment.league.is_some() && !roles.seats.is_empty();
        let full_key = if is_league { tree::child_key(&roles.seats[0], key) } else { key.clone() };
        let (column, key) = (&summary.columns[objective.column], roles.in_short(&full_key));
        let (metric, goal, divisions) = if is_league {
            let (metric, divisions) = Division::of_league(results, summary, &key)?;
            (metric, Goal::Maximise, divisions)
        } else {
            let mut metric = column.metric.clone();
            metric.label = column.label();
            (metric, objective.goal, Division::of_cells(results, summary, &full_key, &column.name)?)
        };
        let mut ladder = Self {
            key,
            metric,
            goal,
            is_league,
            rungs: Vec::new(),
            series: Vec::new(),
            series_keys: Vec::new(),
            at_equal_time: Vec::new(),
            trade: None,
        };
        let sets_task = results.condition_axes().contains(&full_key.as_str());
        let all_series =
            Vec::from_iter(divisions.iter().map(|division| in_series(&division.rungs, &ladder.key)));
        let comparisons = all_series.iter().flatten().map(|own| own.len() * (own.len() - 1) / 2).sum();
        for (division, all) in divisions.iter().zip(&all_series) {
            let first = ladder.series.len();
            for own in all {
                ladder.at_equal_time.extend(division.at_equal_time([own, &all[0]]).map(|(seconds, lead)| {
                    EqualTime { series: [ladder.series.len(), first], seconds, lead }
                }));
                ladder.add_series(division, own, sets_task, comparisons);
            }
        }
        let keys =
            indexmap::IndexSet::<_>::from_iter(ladder.rungs.iter().flat_map(|rung| rung.params.keys()));
        let varies = |key: &&String| {
            **key != ladder.key
                && ladder.rungs.iter().any(|rung| rung.params.get(*key) != ladder.rungs[0].params.get(*key))
        };
        ladder.series_keys = keys.into_iter().filter(varies).cloned().collect();
        if let ([division], [_]) = (&divisions[..], &ladder.series_keys[..]) {
            ladder.trade = trade::Trade::of(division, &all_series[0]);
        }
        Ok((!ladder.rungs.is_empty()).then_some(ladder))
    }

    /// Of these rungs of the `division`, from the lowest up. The whole ladder has so many `comparisons` of two rungs.
    fn add_series(&mut self, division: &Division, own: &[usize], sets_task: bool, comparisons: usize) {
        let (first, strengths) = (self.rungs.len(), &division.strengths);
        let grows = |rungs: &[usize], compute: Compute| {
            let places = division.places(rungs, compute, &self.key);
            let doublings = places.first().zip(places.last()).map(|(first, last)| last.1 - first.1);
            match compute {
                Compute::Key => rungs.iter().all(|&rung| value_of(&division.rungs[rung], &self.key) >= 0.0),
                _ => {
                    places.len() == rungs.len() && doublings >= Some(libm::log2(LEAST_SPAN[compute as usize]))
                }
            }
        };
        // A budget is a count of updates already, even where a bot reports none.
        let measures =
            [Compute::Updates, Compute::Time].into_iter().take(if self.key == "budget" { 1 } else { 2 });
        let compute = { measures }.find(|&compute| !sets_task && grows(own, compute)).unwrap_or(Compute::Key);
        // Where the compute stands still or falls, a slope against it means nothing.
        let gain = |rungs: &[usize]| {
            slope(&division.places(rungs, compute, &self.key)).filter(|_| grows(rungs, compute))
        };
        let halves =
            gain(&own[..own.len().div_ceil(2)]).zip(gain(&own[own.len() / 2..])).map(|(lower, upper)| {
                let change = upper.iter().copied().chain(negated(&lower)).collect();
                [lower, upper, change].map(|weights| strengths.sum(&weights))
            });
        let steps =
            Vec::from_iter(own.iter().map(|&rung| (rung, value_of(&division.rungs[rung], &self.key))));
        let pairs =
            (0..own.len()).flat_map(|lower| (lower + 1..own.len()).map(move |higher| [lower, higher]));
        let reversal = |[lower, higher]: [usize; 2]| {
            let behind = division.shortfall([own[higher], own[lower]], self.goal, comparisons)?;
            Some(([first + lower, first + higher], behind))
        };
        self.series.push(Series {
            rungs: first..first + own.len(),
            compute,
            per_doubling: gain(own).map(|weights| strengths.sum(&weights)),
            per_step: slope(&steps).map(|weights| strengths.sum(&weights)),
            halves,
            reversals: pairs.filter_map(reversal).collect(),
        });
        self.rungs.extend(own.iter().map(|&rung| division.rungs[rung].clone()));
    }

    /// What sets the series of this rung apart.
    fn series_settings(&self, rung: usize) -> Table {
        let params = &self.rungs[rung].params;
        self.series_keys
            .iter()
            .map(|key| (key.clone(), params.get(key).cloned().unwrap_or_default()))
            .collect()
    }

    /// Times are left out, so that it is the same in every run.
    pub(super) fn as_json(&self) -> Value {
        let rung = |Player { params, strength, updates, .. }: &Player| json!({"params": params, "strength": strength, "updates_per_decision": updates.map(|found| found.mean)});
        let series = |own: &Series| {
            let reversals = own
                .reversals
                .iter()
                .map(|(pair, _)| pair.map(|rung| self.rungs[rung].params[&self.key].clone()).to_vec());
            json!({
                "params": self.series_settings(own.rungs.start),
                "doubles": own.compute,
                "per_doubling": own.per_doubling,
                "per_step": own.per_step,
                "diminishes": self.bend(own).map(|bend| bend == Verdict::Worse),
                "reversals": Value::from_iter(reversals),
            })
        };
        json!({
            "over": self.key,
            "strength": self.metric.axis_label(),
            "rungs": Value::from_iter(self.rungs.iter().map(rung)),
            "series": Value::from_iter(self.series.iter().map(series)),
            "training": self.trade.as_ref().map(trade::Trade::as_json),
        })
    }

    /// How the gain from a doubling in the upper half of a series stands to that in the lower.
    fn bend(&self, series: &Series) -> Option<Verdict> {
        let (low, high) = series.halves.filter(|_| !matches!(self.goal, Goal::Target(_)))?[2].interval()?;
        Some(match (low > 0.0, high < 0.0, self.goal == Goal::Maximise) {
            (false, false, _) => Verdict::Inconclusive,
            (rises, _, more_is_better) if rises == more_is_better => Verdict::Better,
            _ => Verdict::Worse,
        })
    }
}

fn value_of(rung: &Player, key: &str) -> f64 {
    rung.params.get(key).and_then(Value::as_f64).unwrap_or_default()
}

fn in_series(rungs: &[Player], key: &str) -> Vec<Vec<usize>> {
    series_of(&Vec::from_iter(rungs.iter().map(|rung| rung.params.clone().into())), key)
}

fn negated(weights: &Weights) -> impl Iterator<Item = (usize, f64)> {
    weights.iter().map(|&(rung, weight)| (rung, -weight))
}

impl Division {
    /// Also returns what the strengths are. A rung that no game links to the first is left out.
    fn of_league(results: &Results, summary: &Summary, key: &str) -> Result<(Metric, Vec<Self>)> {
        let (roll, mut amount, mut divisions) = (Roll::of(results, summary), None, Vec::new());
        for table in PayoffTable::of_league(results, summary).into_iter().map(PayoffTable::into_leads) {
            amount = table.metric(summary).cloned();
            let (players, meetings) = (roll.players_of(&table), table.meetings(results, summary)?);
            let (firsts, order) =
                (groups(players.len(), meetings.keys().copied()), in_series(&players, key).concat());
            let kinds = indexmap::IndexSet::<_>::from_iter(
                order.iter().copied().filter(|&kind| firsts[kind] == firsts[order[0]]),
            );
            let linked = meetings.iter().filter_map(|(pair, meeting)| {
                Some(meeting.between([kinds.get_index_of(&pair[0])?, kinds.get_index_of(&pair[1])?]))
            });
            let has_intervals = table
                .tables
                .iter()
                .all(|&(position, _)| u64::from(summary.cells[position].units()) >= MIN_UNITS);
            let strengths =
                Strengths::of_meetings(kinds.len(), &Vec::from_iter(linked), amount.is_some(), has_intervals);
            let rung = |(place, &kind): (usize, &usize)| Player {
                strength: Some(strengths.sum(&[(place, 1.0)])),
                ..players[kind].clone()
            };
            divisions.push(Self {
                rungs: kinds.iter().enumerate().map(rung).collect(),
                strengths,
                observed: Vec::new(),
            });
        }
        Ok((Metric::mean(RATING, "rating", amount.as_ref().map_or(ELO, |metric| &metric.unit)), divisions))
    }

    /// Each cell that has a result for the `objective` is a rung.
    fn of_cells(results: &Results, summary: &Summary, key: &str, objective: &str) -> Result<Vec<Self>> {
        let (roll, mut reader, mut divisions) =
            (Roll::of(results, summary), ObservationReader::new(results, summary), Vec::new());
        let mut conditions = results.condition_axes();
        conditions.retain(|axis| *axis != key);
        for group in summary.groups(&conditions) {
            let (mut rungs, mut observed) = (Vec::new(), Vec::new());
            for position in group.cells {
                let cell = &summary.cells[position];
                let Some(strength) = cell.metric(objective) else { continue };
                let params = summary.fixed.clone().into_iter().chain(cell.params.clone()).collect();
                rungs.push(Player {
                    strength: Some(strength),
                    ..roll.player(tree::settings(&cell.params), &params, &[position])
                });
                observed.extend(reader.cell(position, &[objective])?);
            }
            divisions.push(Self {
                rungs,
                strengths: Strengths::of_means(&Vec::from_iter(&observed)),
                observed,
            });
        }
        Ok(divisions)
    }

    /// Each of these rungs that has some of this `compute`, with its logarithm to base 2.
    fn places(&self, rungs: &[usize], compute: Compute, key: &str) -> Vec<(usize, f64)> {
        let amount = |rung: &Player| match compute {
            Compute::Updates => rung.updates.map(|found| found.mean),
            Compute::Time => rung.seconds,
            Compute::Key => Some(value_of(rung, key)),
        };
        rungs
            .iter()
            .filter_map(|&rung| Some((rung, libm::log2(amount(&self.rungs[rung]).filter(|&own| own > 0.0)?))))
            .collect()
    }

    /// How far the first rung is from the second, if it is clearly worse as one of so many `comparisons`.
    fn shortfall(&self, [own, other]: [usize; 2], goal: Goal, comparisons: usize) -> Option<Estimate> {
        let is_worse = match self.observed.get(own) {
            Some(observed) => {
                Contrast::of([observed, &self.observed[other]], goal)?.bonferroni(comparisons).verdict
                    == Verdict::Worse
            }
            None => self.strengths.is_weaker([own, other], comparisons),
        };
        let sign = self.strengths.sum(&[(other, 1.0), (own, -1.0)]).mean.signum();
        is_worse.then(|| self.strengths.sum(&[(other, sign), (own, -sign)]))
    }

    /// The most time for a decision that two different series both reach, and the first one's lead there.
    fn at_equal_time(&self, series: [&Vec<usize>; 2]) -> Option<(f64, Estimate)> {
        let places = series.map(|own| self.places(own, Compute::Time, ""));
        let most = |own: &Vec<(usize, f64)>| own.iter().map(|&(_, place)| place).fold(f64::MIN, f64::max);
        let at = Some(most(&places[0]).min(most(&places[1]))).filter(|_| series[0] != series[1])?;
        let (own, other) = interpolation(&places[0], at).zip(interpolation(&places[1], at))?;
        Some((libm::exp2(at), self.strengths.sum(&Vec::from_iter(own.into_iter().chain(negated(&other))))))
    }
}
