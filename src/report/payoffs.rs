//! What each kind earns against each: the one table behind ratings, the matrix plot and population dynamics.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::{CellSummary, Summary};
use crate::error::{Error, Result};
use crate::input::tree::{self, Table, label};
use crate::interface::{Description, League, Metrics};
use crate::stats::Estimate;
use crate::sweep::Results;
use crate::wording::format::{counted, listed};
use crate::wording::suggest::excerpt;

/// The games of one setting of the axes that do not say who plays.
#[derive(Debug, Default)]
pub(super) struct PayoffTable {
    pub setting: Table,
    pub kinds: IndexSet<String>,
    pub entries: Vec<PairPayoff>,
}

/// What one cell says of one pair.
#[derive(Debug, Clone, Copy)]
pub(super) struct PairPayoff {
    /// The payoff is the first one's.
    pub pair: [usize; 2],
    pub payoff: Estimate,
    /// The cell's place in the summary.
    pub position: usize,
    /// Where the payoff comes from. With none, it is a league's wins minus losses.
    pub column: Option<usize>,
}

impl PayoffTable {
    /// Those of a league, or else of a family of payoffs.
    pub fn all(results: &Results, summary: &Summary) -> Vec<Self> {
        Some(Self::of_league(results, summary))
            .filter(|tables| !tables.is_empty())
            .unwrap_or_else(|| Self::of_family(results, summary))
    }

    /// There are none unless both sides are swept.
    pub fn of_league(results: &Results, summary: &Summary) -> Vec<Self> {
        let is_swept =
            |side: &String| results.manifest.experiment.axes.keys().any(|key| tree::is_within(key, side));
        let Some(league) =
            results.description.league.as_ref().filter(|league| league.sides.iter().all(is_swept))
        else {
            return Vec::new();
        };
        Self::by_setting(summary, &league.sides, |table, position, cell| {
            let pair = league
                .sides
                .each_ref()
                .map(|side| table.kinds.insert_full(player_name(results, cell, side)).0);
            if pair[0] != pair[1] {
                let payoff =
                    Estimate::bare(net_wins(league, |name| cell.metric(name).map(|found| found.mean)));
                table.entries.push(PairPayoff { pair, payoff, position, column: None });
            }
        })
    }

    /// From the metrics `FAMILY.a.b` that the game declares. The kinds are in alphabetical order.
    pub fn of_family(results: &Results, summary: &Summary) -> Vec<Self> {
        let description = &results.description;
        let pairs =
            Vec::from_iter(summary.columns.iter().map(|column| description.payoff_pair(&column.name)));
        let mixed =
            Vec::from_iter(description.composition.iter().map(|composition| composition.axis.clone()));
        let shares = Vec::from_iter(
            description.composition.iter().flat_map(|composition| summary.columns_of(&composition.share)),
        );
        let mut tables = Self::by_setting(summary, &mixed, |table, position, cell| {
            // A kind that has met no other belongs in the table all the same.
            let present = shares
                .iter()
                .filter(|&&column| cell.estimates[column].is_some())
                .map(|&column| &summary.columns[column]);
            table
                .kinds
                .extend(present.filter_map(|column| Some(column.metric.member(&column.name)?.to_owned())));
            for (column, pair) in pairs.iter().enumerate() {
                if let Some(((own, other), payoff)) = pair.zip(cell.estimates[column]) {
                    let pair = [own, other].map(|kind| table.kinds.insert_full(kind.to_owned()).0);
                    table.entries.push(PairPayoff { pair, payoff, position, column: Some(column) });
                }
            }
        });
        tables.retain(|table| description.payoff.is_some() && table.kinds.len() > 1);
        for Self { kinds, entries, .. } in &mut tables {
            let former = kinds.clone();
            kinds.sort();
            for entry in entries {
                entry.pair = entry.pair.map(|kind| kinds.get_index_of(&former[kind]).unwrap_or(kind));
            }
        }
        tables
    }

    fn by_setting(
        summary: &Summary,
        players: &[String],
        mut add: impl FnMut(&mut Self, usize, &CellSummary),
    ) -> Vec<Self> {
        let mut tables = IndexMap::<Table, Self>::new();
        for (position, cell) in summary.cells.iter().enumerate().filter(|(_, cell)| cell.trials > 0) {
            let others =
                cell.params.iter().filter(|(key, _)| !players.iter().any(|axis| tree::is_within(key, axis)));
            add(
                tables.entry(others.map(|(key, value)| (key.clone(), value.clone())).collect()).or_default(),
                position,
                cell,
            );
        }
        tables.into_iter().map(|(setting, table)| Self { setting, ..table }).collect()
    }

    /// Whether each entry also says what the second kind loses. A kind's games among its own players then cancel out.
    pub fn is_zero_sum(&self) -> bool {
        let given = IndexSet::<_>::from_iter(
            self.entries.iter().filter(|entry| entry.column.is_some()).map(|entry| entry.pair),
        );
        !given.iter().any(|&[own, other]| given.contains(&[other, own]))
    }

    /// The mean of the cells in which each pair has met, for those that have.
    pub fn squares(&self) -> IndexMap<[usize; 2], Estimate> {
        let (mut found, is_zero_sum) = (IndexMap::<_, Vec<_>>::new(), self.is_zero_sum());
        for &PairPayoff { pair: [own, other], payoff, .. } in &self.entries {
            found.entry([own, other]).or_default().push(payoff);
            if is_zero_sum {
                let [low, high] = [payoff.high, payoff.low].map(|end| end.map(|end| 0.0 - end));
                found.entry([other, own]).or_default().push(Estimate { mean: 0.0 - payoff.mean, low, high });
            }
        }
        let diagonal =
            (0..self.kinds.len()).filter(|_| is_zero_sum).map(|kind| ([kind; 2], Estimate::bare(0.0)));
        let mut squares = IndexMap::from_iter(
            found.into_iter().map(|(pair, cells)| (pair, average(&cells))).chain(diagonal),
        );
        squares.sort_unstable_keys();
        squares
    }

    /// Refuses a table in which some pair has not met.
    pub fn check_complete(&self) -> Result<()> {
        const MAX_NAMED: usize = 5;
        let (squares, kinds) = (self.squares(), self.kinds.len());
        let pairs = (0..kinds).flat_map(|own| (own..kinds).map(move |other| [own, other]));
        let missing = Vec::from_iter(pairs.filter(|&[own, other]| {
            !squares.contains_key(&[own, other]) || !squares.contains_key(&[other, own])
        }));
        if missing.is_empty() {
            return Ok(());
        }
        let name = |pair: &[usize; 2]| {
            pair.map(|kind| format!("`{}`", excerpt(&self.kinds[kind]))).join(" against ")
        };
        let more =
            (missing.len() > MAX_NAMED).then(|| counted((missing.len() - MAX_NAMED) as u64, "more pair"));
        let named = listed(&Vec::from_iter(missing.iter().take(MAX_NAMED).map(name).chain(more)));
        let advice = if missing.iter().any(|[own, other]| own == other) {
            "; a kind meets itself in a mix that has two of it"
        } else {
            ""
        };
        Err(Error::input(format!("there is no result for {named}{advice}")))
    }
}

impl PairPayoff {
    /// In one of its cell's trials.
    pub fn in_trial(&self, description: &Description, summary: &Summary, metrics: &Metrics) -> Option<f64> {
        match self.column {
            Some(column) => metrics.get(&summary.columns[column].name),
            None => Some(net_wins(description.league.as_ref()?, |name| metrics.get(name))),
        }
    }
}

/// The first side's wins minus losses, per game.
fn net_wins(League { win, draw, .. }: &League, rate: impl Fn(&str) -> Option<f64>) -> f64 {
    2.0 * rate(win).unwrap_or(0.0) + rate(draw).unwrap_or(0.0) - 1.0
}

/// Cells share their seeds, so their errors may be correlated. Averaging the ends of the intervals is
/// conservative.
fn average(estimates: &[Estimate]) -> Estimate {
    let mean = |of: fn(&Estimate) -> Option<f64>| {
        estimates.iter().map(of).sum::<Option<f64>>().map(|sum| sum / estimates.len() as f64)
    };
    Estimate {
        mean: mean(|found| Some(found.mean)).unwrap_or(0.0),
        low: mean(|found| found.low),
        high: mean(|found| found.high),
    }
}

/// A player's kind and the settings that are not its defaults, so that it has one name on either side.
pub(super) fn player_name(results: &Results, cell: &CellSummary, side: &str) -> String {
    let manifest = &results.manifest;
    let mut player = manifest.params_of(&cell.params)[side].take();
    if let Value::Object(own) = &mut player {
        own.retain(|key, value| {
            key == tree::NAME_KEY
                || manifest.defaults.get(side).and_then(|usual| usual.get(key)) != Some(value)
        });
    }
    label(&player)
}
