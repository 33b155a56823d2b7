//! Ratings for a sweep over both players of a game.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::appearance::Appearance;
use super::headline::MAX_CONDITIONS;
use super::layouts::Layout;
use super::payoffs::{PairPayoff, PayoffTable, player_name};
use super::{Column, Dataset, Summary};
use crate::error::Result;
use crate::input::tree::{Table, at_settings};
use crate::interface::Metric;
use crate::plot::Picture;
use crate::stats::{Estimate, HeadToHead, ratings};
use crate::storage::spreadsheet;
use crate::sweep::Results;
use crate::wording::format::{counted, number};

/// The headline names this many players.
const MAX_NAMED: usize = 8;

/// The players' ratings, in a division for each setting of the other axes.
#[derive(Debug)]
pub(super) struct Ratings {
    players: IndexSet<String>,
    /// By player: the games that ended in an error, which no rating counts.
    failed: Vec<u64>,
    /// Those who played in each, with their ratings, from the best down.
    divisions: IndexMap<Table, Vec<(usize, Estimate)>>,
}

impl Ratings {
    /// `None` unless both sides are swept.
    pub fn of(results: &Results, summary: &Summary) -> Option<Self> {
        let (tables, mut failures) =
            (PayoffTable::of_league(results, summary), HashMap::<String, u64>::new());
        let sides = &results.description.league.as_ref()?.sides;
        for cell in summary.cells.iter().filter(|cell| cell.failed > 0) {
            for name in IndexSet::from(sides.each_ref().map(|side| player_name(results, cell, side))) {
                *failures.entry(name).or_default() += u64::from(cell.failed);
            }
        }
        let meeting = |&PairPayoff { pair, payoff, position, .. }: &PairPayoff| {
            let games = f64::from(summary.cells[position].units());
            HeadToHead { players: pair, games, first_wins: games * (1.0 + payoff.mean) / 2.0 }
        };
        let (mut players, mut divisions) = (IndexSet::new(), IndexMap::new());
        for PayoffTable { setting, kinds, entries } in tables {
            let found = ratings(kinds.len(), &Vec::from_iter(entries.iter().map(meeting)));
            let mut rated =
                Vec::from_iter(kinds.into_iter().map(|name| players.insert_full(name).0).zip(found));
            rated.sort_by(|(_, one), (_, other)| other.mean.total_cmp(&one.mean));
            divisions.insert(setting, rated);
        }
        let failed = players.iter().map(|name| failures.get(name).copied().unwrap_or(0)).collect();
        (players.len() > 1).then_some(Self { players, failed, divisions })
    }

    /// With any failed games.
    fn flagged_name(&self, player: usize) -> String {
        match self.failed[player] {
            0 => self.players[player].clone(),
            failed => format!("{} ({} failed)", self.players[player], counted(failed, "game")),
        }
    }

    /// The leading players of each division.
    pub fn findings(&self) -> Vec<String> {
        let division = |(setting, ratings): (&Table, &Vec<(usize, Estimate)>)| {
            let rated = |&(player, rating): &(usize, Estimate)| {
                format!("{} {}", self.flagged_name(player), rating.show(|rating| number(rating.round())))
            };
            let at = at_settings(setting);
            format!(
                "Elo ratings{at}: {}.",
                ratings.iter().take(MAX_NAMED).map(rated).collect::<Vec<_>>().join("; ")
            )
        };
        let mut findings: Vec<String> = self.divisions.iter().take(MAX_CONDITIONS).map(division).collect();
        if self.divisions.len() > MAX_CONDITIONS || self.players.len() > MAX_NAMED {
            findings.push("ratings.csv has the rest.".to_owned());
        }
        findings
    }

    pub(super) fn write_table(&self, results: &Results) -> Result<()> {
        let axes = self.divisions.keys().take(1).flat_map(|settings| settings.keys()).map(String::as_str);
        spreadsheet::write(
            &results.path().join("ratings.csv"),
            axes.chain(["player", "rating", "low", "high", "failed"]),
            |sheet| {
                for (settings, ratings) in &self.divisions {
                    for &(player, rating) in ratings {
                        sheet.values(settings.values())?;
                        sheet.text(&self.players[player])?;
                        sheet.estimate(Some(rating))?;
                        sheet.number(self.failed[player] as f64)?;
                        sheet.end_row()?;
                    }
                }
                Ok(())
            },
        )
    }

    pub(super) fn plot(&self, results: &Results, summary: &Summary) -> Picture {
        let row = |setting: &Table, &(player, rating): &(usize, Estimate)| {
            let name = ("player".to_owned(), self.flagged_name(player).into());
            ([name].into_iter().chain(setting.clone()).collect(), rating)
        };
        let rows = Vec::from_iter(
            self.divisions
                .iter()
                .flat_map(|(setting, ratings)| ratings.iter().map(|rated| row(setting, rated))),
        );
        let column =
            Column { name: "rating".to_owned(), metric: Metric::mean("rating", "rating", "Elo points") };
        let mut dataset =
            Dataset::new(&results.description, column, &rows, Dataset::caption(results, summary));
        dataset.notes.push("The average player has 0, and 400 points are odds of ten to one.".to_owned());
        let appearance =
            Appearance { title: Some("Ratings".to_owned()), sort: true, ..Appearance::default() };
        Layout { x: Some(0), appearance, ..Layout::default() }.draw(&mut dataset)
    }
}
