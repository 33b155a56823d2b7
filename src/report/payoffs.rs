//! What each kind earns against each: the one table behind ratings, the matrix plot and population dynamics.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use crate::summary::scoring::Scoring;
use crate::summary::{CellSummary, Summary};
use crate::sweep::Results;
use crate::{Error, Metrics, Result};
use plyground_core::input::tree::{self, Table, label};
use plyground_core::wording::format::{counted, listed};
use plyground_core::wording::suggest::excerpt;
use plyground_stats::{Domain, Estimate};

/// The games of one setting of the axes that do not say who plays.
#[derive(Debug, Default)]
pub(crate) struct PayoffTable {
    pub setting: Table,
    pub kinds: IndexSet<String>,
    pub entries: Vec<PairPayoff>,
    /// In a league.
    pub scoring: Option<Scoring>,
    /// In a league, each cell's place in the summary, with the kind in each seat.
    pub tables: Vec<(usize, Vec<usize>)>,
    /// Whether a league's entries say only what the first kind of each pair earns.
    is_general_sum: bool,
    /// Whether they say half of how far it is ahead of the second.
    is_of_leads: bool,
}

/// What one cell says of one pair.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PairPayoff {
    /// The payoff is the first one's.
    pub pair: [usize; 2],
    pub payoff: Estimate,
    /// The cell's place in the summary.
    pub position: usize,
    /// Where the payoff comes from, except in a league.
    pub column: Option<usize>,
    /// In a league, where the pair sat.
    seats: [usize; 2],
}

impl PayoffTable {
    /// Those of a league for two, or else of a family of payoffs.
    pub fn all(results: &Results, summary: &Summary) -> Vec<Self> {
        Some(Self::of_league(results, summary))
            .filter(|all| {
                !all.is_empty() && all.iter().flat_map(|own| &own.tables).all(|(_, seated)| seated.len() == 2)
            })
            .unwrap_or_else(|| Self::of_family(results, summary))
    }

    /// Whether two seats or more are swept.
    pub fn is_league(results: &Results) -> bool {
        let is_swept =
            |seat: &&String| results.manifest.experiment.axes.keys().any(|key| tree::is_within(key, seat));
        results.roles().seats.iter().filter(is_swept).count() > 1
    }

    /// There are none unless it [is a league](Self::is_league).
    pub fn of_league(results: &Results, summary: &Summary) -> Vec<Self> {
        let Some(scoring) = Scoring::of(results, summary).filter(|_| Self::is_league(results)) else {
            return Vec::new();
        };
        let means =
            |position: usize| scoring.results(|name| Some(summary.cells[position].metric(name)?.mean));
        let mut all = Self::by_setting(summary, &scoring.league.sides, |table, position, cell| {
            let sides = &scoring.league.sides[..means(position).len()];
            let seated = sides.iter().map(|side| table.kinds.insert_full(player_name(results, cell, side)).0);
            table.tables.push((position, seated.collect()));
        });
        for table in &mut all {
            let has_other_sum =
                |(position, _): &(usize, _)| means(*position).iter().sum::<f64>().abs() > 1e-9;
            table.is_general_sum = scoring.amount.is_some() && table.tables.iter().any(has_other_sum);
            for &(position, ref seated) in &table.tables {
                for seats in
                    (0..seated.len()).flat_map(|own| (0..seated.len()).map(move |other| [own, other]))
                {
                    let pair = seats.map(|seat| seated[seat]);
                    let counts = if table.is_general_sum {
                        seats[0] != seats[1]
                    } else {
                        seats[0] < seats[1] && pair[0] != pair[1]
                    };
                    let payoff = Estimate::bare(means(position)[seats[0]]);
                    table.entries.extend(counts.then_some(PairPayoff {
                        pair,
                        payoff,
                        position,
                        column: None,
                        seats,
                    }));
                }
            }
            table.scoring = Some(scoring.clone());
        }
        all
    }

    /// A league's table in which each kind's entry against itself is what it earns against the field.
    pub fn against_the_field(&self) -> Self {
        let mixed = self.tables.iter().filter(|(_, seated)| seated.iter().any(|&kind| kind != seated[0]));
        let entries = mixed.flat_map(|&(position, ref seated)| {
            let payoff = Estimate::bare(0.0);
            seated.iter().enumerate().map(move |(seat, &kind)| PairPayoff {
                pair: [kind; 2],
                payoff,
                position,
                column: None,
                seats: [seat; 2],
            })
        });
        Self {
            entries: entries.collect(),
            scoring: self.scoring.clone(),
            is_general_sum: true,
            ..Self::default()
        }
    }

    /// A league's table of how far each kind is ahead of each other, whose sum is zero in any game.
    pub fn into_leads(mut self) -> Self {
        self.entries.retain(|entry| entry.seats[0] < entry.seats[1] && entry.pair[0] != entry.pair[1]);
        Self { is_general_sum: false, is_of_leads: true, ..self }
    }

    /// Of `entry`, in one of its cell's trials.
    pub fn payoff_in(&self, entry: &PairPayoff, summary: &Summary, metrics: &Metrics) -> Option<f64> {
        match &self.scoring {
            Some(scoring) => {
                let (results, [own, other]) = (scoring.results(|name| metrics.get(name)), entry.seats);
                let earned = scoring.payoff(&results, [own, other])?;
                Some(if self.is_of_leads {
                    (earned - scoring.payoff(&results, [other, own])?) / 2.0
                } else {
                    earned
                })
            }
            None => metrics.get(&summary.columns[entry.column?].name),
        }
    }

    /// What the payoffs measure, unless it is wins minus losses.
    pub fn metric<'s>(&'s self, summary: &'s Summary) -> Option<&'s crate::Metric> {
        match &self.scoring {
            Some(scoring) => Some(&scoring.amount.as_ref()?.0),
            None => Some(&summary.columns[self.entries.first()?.column?].metric),
        }
    }

    pub fn domain(&self, summary: &Summary) -> Domain {
        match self.metric(summary) {
            None => Domain { low: -1.0, ..Domain::RATE },
            // Its bounds are the first seat's.
            Some(_) if self.scoring.is_some() => Domain::UNBOUNDED,
            Some(metric) => Domain::of(metric),
        }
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
                    table.entries.push(PairPayoff {
                        pair,
                        payoff,
                        position,
                        column: Some(column),
                        seats: [0, 1],
                    });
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
        !self.is_general_sum && !given.iter().any(|&[own, other]| given.contains(&[other, own]))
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

/// Cells share their seeds, so their errors may be correlated. Averaging the ends of the intervals is
/// conservative.
pub(super) fn average(estimates: &[Estimate]) -> Estimate {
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
