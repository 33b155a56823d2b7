//! Ratings for a sweep over both players of a game.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::headline::MAX_CONDITIONS;
use super::layouts::Layout;
use super::look::Look;
use super::{CellSummary, Column, Dataset, Summary};
use crate::error::Result;
use crate::input::tree;
use crate::input::tree::{Table, settings};
use crate::interface::{League, Metric};
use crate::plot::Picture;
use crate::stats::{Estimate, Meeting, ratings};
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
        let League { sides, win, draw } = results.description.league.as_ref()?;

        if !sides
            .iter()
            .all(|side| results.manifest.experiment.axes.keys().any(|key| tree::is_within(key, side)))
        {
            return None;
        }
        let (mut players, mut meetings) =
            (IndexSet::new(), IndexMap::<Table, (IndexSet<usize>, Vec<Meeting>)>::new());
        let mut failures = HashMap::<String, u64>::new();
        for cell in &summary.cells {
            let names = sides.each_ref().map(|side| player_name(results, cell, side));
            for name in IndexSet::from(names.clone()) {
                *failures.entry(name).or_default() += u64::from(cell.failed);
            }
            if cell.trials == 0 {
                continue;
            }
            let pair = names.map(|name| players.insert_full(name).0);
            let others = cell
                .params
                .clone()
                .into_iter()
                .filter(|(key, _)| !sides.iter().any(|side| tree::is_within(key, side)))
                .collect();
            let (games, rate) =
                (f64::from(cell.units()), |name| cell.metric(name).map_or(0.0, |found| found.mean));
            let (entrants, meetings) = meetings.entry(others).or_default();
            let pair = pair.map(|player| entrants.insert_full(player).0);
            if pair[0] != pair[1] {
                meetings.push(Meeting {
                    players: pair,
                    games,
                    first_wins: games * (rate(win) + rate(draw) / 2.0),
                });
            }
        }
        let rated = |(settings, (entrants, meetings)): (Table, (IndexSet<usize>, Vec<Meeting>))| {
            let mut rated = Vec::from_iter(entrants.iter().copied().zip(ratings(entrants.len(), &meetings)));
            rated.sort_by(|(_, one), (_, other)| other.mean.total_cmp(&one.mean));
            (settings, rated)
        };
        (players.len() > 1).then(|| Self {
            divisions: meetings.into_iter().map(rated).collect(),
            failed: players.iter().map(|name| failures[name]).collect(),
            players,
        })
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
            let at = if setting.is_empty() { String::new() } else { format!(" at {}", settings(setting)) };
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
                        settings.values().try_for_each(|value| sheet.value(Some(value)))?;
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
        let mut dataset = Dataset::new(
            &results.description,
            column,
            &rows,
            Dataset::caption(results, summary.cells.iter()),
        );
        dataset.notes.push("The average player has 0, and 400 points are odds of ten to one.".to_owned());
        let look = Look { title: Some("Ratings".to_owned()), sort: true, ..Look::default() };
        Layout { x: Some(0), look, ..Layout::default() }.draw(&mut dataset)
    }
}

/// A player's kind and the settings that are not its defaults, so that it has one name on either side.
fn player_name(results: &Results, cell: &CellSummary, side: &str) -> String {
    let manifest = &results.manifest;
    let mut player = manifest.params_of(&cell.params)[side].take();
    if let Value::Object(own) = &mut player {
        own.retain(|key, value| {
            key == crate::input::tree::NAME_KEY
                || manifest.defaults.get(side).and_then(|usual| usual.get(key)) != Some(value)
        });
    }
    crate::input::tree::label(&player)
}
