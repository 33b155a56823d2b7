//! Ratings for a sweep over both players of a game.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::headline::MAX_CONDITIONS;
use super::{CellSummary, Dataset, Summary};
use crate::error::Result;
use crate::input::tree;
use crate::input::tree::{Table, settings};
use crate::interface::League;
use crate::plot::{Bars, Heading, Legend, Panel, Picture, Quantity, Style};
use crate::stats::{Estimate, Meeting, ratings};
use crate::storage::spreadsheet;
use crate::sweep::Results;
use crate::wording::format::{counted, number};

/// Fitting takes time as the cube of the players.
const MAX_PLAYERS: usize = 100;

const MAX_PANELS: usize = 6;

/// The headline names this many players.
const MAX_NAMED: usize = 8;

/// The players' ratings, in a division for each setting of the other axes.
#[derive(Debug)]
pub(super) struct Ratings {
    players: IndexSet<String>,
    /// By player: the games that ended in an error, which no rating counts.
    failed: Vec<u64>,
    divisions: IndexMap<Table, Vec<Estimate>>,
}

impl Ratings {
    /// `None` unless both sides are swept.
    pub fn of(results: &Results, summary: &Summary) -> Option<Self> {
        let League { sides, win, draw } = results.description.league.as_ref()?;

        if !sides
            .iter()
            .all(|side| results.manifest.experiment.sweep.keys().any(|key| tree::is_within(key, side)))
        {
            return None;
        }
        let (mut players, mut meetings) = (IndexSet::new(), IndexMap::<Table, Vec<Meeting>>::new());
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
            let meeting =
                Meeting { players: pair, games, first_wins: games * (rate(win) + rate(draw) / 2.0) };
            meetings.entry(others).or_default().extend((pair[0] != pair[1]).then_some(meeting));
        }
        let count = Some(players.len()).filter(|count| (2..=MAX_PLAYERS).contains(count))?;
        Some(Self {
            divisions: meetings
                .into_iter()
                .map(|(settings, meetings)| (settings, ratings(count, &meetings)))
                .collect(),
            failed: players.iter().map(|name| failures[name]).collect(),
            players,
        })
    }

    /// The players from the best down, by their ratings summed over the divisions.
    fn ranking(&self) -> Vec<usize> {
        let total = |player: usize| self.divisions.values().map(|ratings| ratings[player].mean).sum::<f64>();
        let mut ranking: Vec<usize> = (0..self.players.len()).collect();
        ranking.sort_by(|&one, &other| total(other).total_cmp(&total(one)));
        ranking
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
        let division = |(setting, ratings): (&Table, &Vec<Estimate>)| {
            let mut ranking = self.ranking();
            ranking.sort_by(|&one, &other| ratings[other].mean.total_cmp(&ratings[one].mean));
            let rated = |&player: &usize| {
                format!(
                    "{} {}",
                    self.flagged_name(player),
                    ratings[player].show(|rating| number(rating.round()))
                )
            };
            let at = if setting.is_empty() { String::new() } else { format!(" at {}", settings(setting)) };
            format!(
                "Elo ratings{at}: {}.",
                ranking.iter().take(MAX_NAMED).map(rated).collect::<Vec<_>>().join("; ")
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
                    for player in self.ranking() {
                        let Estimate { mean, low, high } = ratings[player];
                        settings.values().try_for_each(|value| sheet.value(Some(value)))?;
                        sheet.text(&self.players[player])?;
                        [Some(mean), low, high, Some(self.failed[player] as f64)]
                            .into_iter()
                            .try_for_each(|figure| sheet.number(figure))?;
                        sheet.end_row()?;
                    }
                }
                Ok(())
            },
        )
    }

    pub(super) fn plot(&self, results: &Results, summary: &Summary) -> Picture {
        let ranking = self.ranking();
        let panel = |(setting, ratings): (&Table, &Vec<Estimate>)| Panel {
            title: settings(setting),
            content: ranking.iter().enumerate().map(|(row, &player)| (row, 0, ratings[player])).collect(),
        };
        let mut notes = vec![
            "Whiskers are 95% intervals. The average player has 0, and 400 points are odds of ten to one."
                .to_owned(),
        ];
        notes.extend(
            (self.divisions.len() > MAX_PANELS).then(|| "ratings.csv has the other settings too.".to_owned()),
        );
        Bars {
            heading: Heading {
                title: "Ratings".to_owned(),
                caption: Dataset::caption(results, summary.cells.iter()),
                notes,
            },
            quantity: Quantity { label: "rating (Elo points)".to_owned(), style: Style::Plain },
            rows: ranking.iter().map(|&player| self.flagged_name(player)).collect(),
            legend: Legend::default(),
            panels: self.divisions.iter().take(MAX_PANELS).map(panel).collect(),
        }
        .draw()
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
