//! Which kind leads in each mix.

use indexmap::IndexMap;

use super::headline::too_few_units;
use crate::Result;
use crate::summary::observations::ObservationReader;
use crate::summary::{CellSummary, Summary};
use crate::sweep::Results;
use plyground_core::wording::format::{counted, grouped, listed, percent};
use plyground_stats::{Comparison, Contrast, Goal, Verdict};

/// For cells in which several members of the first objective's family meet.
#[derive(Debug)]
pub(super) struct Leaders {
    /// What they lead in, such as `title rate`.
    pub label: String,
    /// By the cell's place in the experiment's order.
    pub cells: Vec<Option<Lead>>,
}

#[derive(Debug)]
pub(super) struct Lead {
    /// The member with the best mean.
    kind: String,
    /// Whether it is better than every other, and no trial failed.
    is_clear: bool,
    pub runner_up: Comparison,
}

impl Lead {
    pub fn clear_kind(&self) -> Option<&str> {
        self.is_clear.then_some(&self.kind)
    }
}

impl Leaders {
    /// `None` unless the game's cells are mixes, and some cell has several kinds.
    pub fn of(results: &Results, summary: &Summary) -> Result<Option<Self>> {
        let family = summary.headline_family().filter(|_| results.description.composition.is_some());
        let Some(metric) = family.map(|family| results.description.metric_of(family)) else {
            return Ok(None);
        };
        let (goal, mut reader, mut cells) =
            (Goal::of(&metric), ObservationReader::new(results, summary), Vec::new());
        let present_in = |cell: &CellSummary| {
            let members = summary.columns_of(&metric.name);
            Vec::from_iter(
                members.filter_map(|column| Some((column, goal.utility(cell.estimates[column]?.mean)))),
            )
        };
        // A false leader must beat the true one, so each kind that might be named counts once, on one side.
        let candidates: usize =
            summary.cells.iter().map(|cell| present_in(cell).len()).filter(|&kinds| kinds > 1).sum();
        for (position, cell) in summary.cells.iter().enumerate() {
            let mut present = present_in(cell);
            present.sort_by(|one, other| other.1.total_cmp(&one.1));
            if present.len() < 2 {
                cells.push(None);
                continue;
            }
            let names: Vec<&str> =
                present.iter().map(|&(column, _)| summary.columns[column].name.as_str()).collect();
            let observed = reader.cell(position, &names)?;
            let contrasts =
                observed[1..].iter().filter_map(|other| Contrast::of([&observed[0], other], goal));
            let comparisons =
                Vec::from_iter(contrasts.map(|contrast| contrast.bonferroni(candidates.div_ceil(2))));
            cells.push(comparisons.first().map(|&runner_up| Lead {
                kind: metric.member(names[0]).unwrap_or_default().to_owned(),
                is_clear: cell.failed == 0
                    && comparisons.iter().all(|found| found.verdict == Verdict::Better),
                runner_up,
            }));
        }
        Ok(cells.iter().any(Option::is_some).then_some(Self { label: metric.label, cells }))
    }

    fn leader_of(&self, position: usize) -> Option<&str> {
        self.cells[position].as_ref()?.clear_kind()
    }

    /// For a table.
    pub fn word(&self, position: usize) -> &str {
        self.cells[position].as_ref().map_or("", |lead| lead.clear_kind().unwrap_or("none clear"))
    }

    /// A sentence for each kind that leads anywhere, and one for the cells where none does.
    pub fn findings(&self, results: &Results, summary: &Summary) -> Vec<String> {
        let mixed: Vec<usize> =
            (0..self.cells.len()).filter(|&position| self.cells[position].is_some()).collect();
        let mut by_leader = IndexMap::<Option<&str>, Vec<usize>>::new();
        for &position in &mixed {
            by_leader.entry(self.leader_of(position)).or_default().push(position);
        }
        by_leader.sort_by_cached_key(|kind, cells| (kind.is_none(), std::cmp::Reverse(cells.len())));
        let sentence = |(kind, cells): (&Option<&str>, &Vec<usize>)| {
            let who = kind.map_or_else(|| "No kind clearly has".to_owned(), |kind| format!("`{kind}` has"));
            let claim = format!("{who} the best {}", self.label);
            if mixed.len() == 1 {
                return format!("{claim}.");
            }
            let by_share = kind.and_then(|kind| self.by_share(results, summary, kind, &mixed));
            let place = by_share.unwrap_or_else(|| in_cells(summary, cells));
            format!(
                "{claim} in {} of the {} with several kinds{place}.",
                grouped(cells.len() as u64),
                counted(mixed.len() as u64, "cell")
            )
        };
        let too_few =
            too_few_units(summary, self.cells.iter().flatten().map(|lead| &lead.runner_up), &self.label);
        by_leader.iter().map(sentence).chain(too_few).collect()
    }

    /// Where `kind` leads in terms of its share, if that tells anything.
    fn by_share(&self, results: &Results, summary: &Summary, kind: &str, mixed: &[usize]) -> Option<String> {
        let share = results.description.metric_of(&results.description.composition.as_ref()?.share);
        let name = format!("{}.{kind}", share.name);
        let shares = |leads: bool| {
            let cells =
                mixed.iter().filter(move |&&position| (self.leader_of(position) == Some(kind)) == leads);
            cells.filter_map(|&position| Some(summary.cells[position].metric(&name)?.mean))
        };
        let own = || shares(true).chain(shares(false));
        own().find(|&share| Some(share) != own().next())?;
        let highest_without_lead = shares(false).fold(0.0, f64::max);
        let least = shares(true).reduce(f64::min)?;
        let always_from = shares(true).filter(|&share| share > highest_without_lead).reduce(f64::min)?;
        let always = format!(": wherever its {} is {} or more", share.label, percent(always_from));
        Some(if least < always_from {
            format!("{always}, and in some with as little as {}", percent(least))
        } else {
            always
        })
    }
}

/// A few cells by their settings, or some more by their numbers.
fn in_cells(summary: &Summary, positions: &[usize]) -> String {
    let cells = positions.iter().map(|&position| &summary.cells[position]);
    match positions.len() {
        ..=2 => format!(": {}", listed(&cells.map(|cell| summary.name_of(cell, &[])).collect::<Vec<_>>())),
        3..=8 => {
            format!(": cells {}", listed(&cells.map(|cell| cell.number.to_string()).collect::<Vec<_>>()))
        }
        _ => String::new(),
    }
}
