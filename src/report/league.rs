//! Ratings for a sweep over the players of a game.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::Dataset;
use super::appearance::Appearance;
use super::headline::MAX_CONDITIONS;
use super::layouts::Layout;
use super::meetings::Meeting;
use super::payoffs::{PayoffTable, player_name};
use super::players::{Player, RATING, Roll};
use crate::plot::{Paper, Picture};
use crate::storage::spreadsheet;
use crate::summary::{Column, Summary};
use crate::sweep::Results;
use crate::{Metric, Result};
use plyground_core::game::League;
use plyground_core::input::tree::{Table, at_settings};
use plyground_core::wording::format::counted;
use plyground_stats::{Estimate, HeadToHead, MIN_SEEDS, ratings};

pub(super) const ELO: &str = "Elo points";

/// The headline names this many players.
const MAX_NAMED: usize = 8;

/// The players' ratings, in a division for each setting of the other axes.
#[derive(Debug)]
pub(crate) struct Ratings {
    players: IndexSet<String>,
    /// By player: the games that ended in an error, which no rating counts.
    failed: Vec<u64>,
    divisions: Vec<Division>,
    /// Where returns have sizes, a rating is the mean of this. Otherwise it is on the Elo scale.
    amount: Option<Metric>,
}

/// Players who are linked by meetings in one setting. Only their ratings compare.
#[derive(Debug)]
struct Division {
    setting: Table,
    /// From 1, among those of its setting.
    group: usize,
    /// From the best down.
    ratings: Vec<(usize, Estimate)>,
}

/// A fraction of an Elo point says nothing.
pub(crate) fn show_strength(metric: &Metric, value: f64) -> String {
    metric.show(if metric.unit == ELO { value.round() + 0.0 } else { value })
}

/// For each player, the first of the players that it is linked to by `pairs`.
pub(super) fn groups(players: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut firsts = Vec::from_iter(0..players);
    for pair in pairs {
        let [one, other] = pair.map(|player| firsts[player]);
        if one != other {
            firsts
                .iter_mut()
                .filter(|first| **first == one.max(other))
                .for_each(|first| *first = one.min(other));
        }
    }
    firsts
}

impl Ratings {
    /// `None` unless two seats or more are swept.
    pub fn of(results: &Results, summary: &Summary) -> Result<Option<Self>> {
        let Some(league @ League { sides, .. }) = &results.description.league else { return Ok(None) };
        let mut failures = HashMap::<String, u64>::new();
        for cell in summary.cells.iter().filter(|cell| cell.failed > 0) {
            let seated = &sides[..league.returns_in(|name| Some(cell.metric(name)?.mean)).len()];
            for name in IndexSet::<_>::from_iter(seated.iter().map(|side| player_name(results, cell, side))) {
                *failures.entry(name).or_default() += u64::from(cell.failed);
            }
        }
        let (mut players, mut divisions, mut amount) = (IndexSet::new(), Vec::new(), None);
        for table in PayoffTable::of_league(results, summary) {
            amount = table.metric(summary).cloned();
            let earnings =
                amount.as_ref().map(|_| table.against_the_field().meetings(results, summary)).transpose()?;
            let mut meetings = table.meetings(results, summary)?;
            meetings.retain(|[own, other], _| own != other);
            let firsts = groups(table.kinds.len(), meetings.keys().copied());
            let mut groups = IndexMap::<usize, (IndexSet<usize>, Vec<HeadToHead>)>::new();
            for (pair, meeting) in &meetings {
                let (members, own) = groups.entry(firsts[pair[0]]).or_default();
                let players = pair.map(|kind| members.insert_full(kind).0);
                own.push(meeting.between(players));
            }
            for ((members, meetings), group) in groups.into_values().zip(1..) {
                let numbers = members.iter().map(|&kind| players.insert_full(table.kinds[kind].clone()).0);
                let mean =
                    |earned: &Meeting| earned.by_seed.estimate().unwrap_or(Estimate::bare(earned.mean));
                let found = match &earnings {
                    Some(earnings) => members.iter().map(|&kind| mean(&earnings[&[kind; 2]])).collect(),
                    None => ratings(members.len(), &meetings),
                };
                let mut ratings = Vec::from_iter(numbers.zip(found));
                ratings.sort_by(|(_, one), (_, other)| other.mean.total_cmp(&one.mean));
                divisions.push(Division { setting: table.setting.clone(), group, ratings });
            }
        }
        let failed = players.iter().map(|name| failures.get(name).copied().unwrap_or(0)).collect();
        Ok((!divisions.is_empty()).then_some(Self { players, failed, divisions, amount }))
    }

    pub fn is_elo(&self) -> bool {
        self.amount.is_none()
    }

    pub fn metric(&self) -> Metric {
        self.amount.as_ref().map_or(Metric::mean(RATING, "rating", ELO), |metric| {
            Metric::mean(RATING, "mean return", &metric.unit)
        })
    }

    /// In a league of groups that never met, `group` is a key of theirs.
    pub(super) fn players(&self, results: &Results, summary: &Summary) -> Vec<Player> {
        let (roll, mut players) = (Roll::of(results, summary), Vec::new());
        for table in PayoffTable::of_league(results, summary) {
            let divisions = self.divisions.iter().filter(|division| division.setting == table.setting);
            let rated = divisions.flat_map(|division| {
                division
                    .ratings
                    .iter()
                    .map(|&(player, rating)| (&self.players[player], (rating, division.group)))
            });
            let rated = HashMap::<_, _>::from_iter(rated);
            for mut player in roll.players_of(&table) {
                let Some(&(rating, group)) = rated.get(&player.name) else { continue };
                player.params.extend(self.is_split().then(|| ("group".to_owned(), group.into())));
                players.push(Player { strength: Some(rating), ..player });
            }
        }
        players
    }

    /// Whether some setting has groups that never met.
    fn is_split(&self) -> bool {
        self.divisions.iter().any(|division| division.group > 1)
    }

    pub fn rated(&self) -> impl Iterator<Item = (&str, Estimate)> {
        let all = self.divisions.iter().flat_map(|division| &division.ratings);
        all.map(|&(player, rating)| (self.players[player].as_str(), rating))
    }

    /// That of a `player` as the experiment's league lists it.
    pub fn of_player(&self, results: &Results, summary: &Summary, player: &Value) -> Option<Estimate> {
        let side = &results.description.league.as_ref()?.sides[0];
        let cell = summary.cells.iter().find(|cell| cell.params.get(side) == Some(player))?;
        let name = player_name(results, cell, side);
        self.rated().find(|(own, _)| *own == name).map(|(_, rating)| rating)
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
        let heading = self
            .amount
            .as_ref()
            .map_or("Elo ratings".to_owned(), |metric| format!("Mean `{}` over all seats", metric.name));
        let metric = self.metric();
        let division = |Division { setting, group, ratings }: &Division| {
            let rated = |&(player, rating): &(usize, Estimate)| {
                format!(
                    "{} {}",
                    self.flagged_name(player),
                    rating.show(|rating| show_strength(&metric, rating))
                )
            };
            let at = at_settings(setting);
            let of = if self.is_split() { format!(" of group {group}") } else { String::new() };
            format!(
                "{heading}{of}{at}: {}.",
                ratings.iter().take(MAX_NAMED).map(rated).collect::<Vec<_>>().join("; ")
            )
        };
        let mut findings: Vec<String> = self.divisions.iter().take(MAX_CONDITIONS).map(division).collect();
        if self.divisions.len() > MAX_CONDITIONS || self.players.len() > MAX_NAMED {
            findings.push("ratings.csv has the rest.".to_owned());
        }
        if self.is_split() {
            findings.push(
                "The groups never met, so each is rated apart, and ratings compare only within one."
                    .to_owned(),
            );
        }
        if self.is_elo() && self.divisions.iter().any(|division| division.ratings[0].1.low.is_none()) {
            findings.push(format!("Ratings get intervals from {MIN_SEEDS} trials, for up to 1,500 players."));
        }
        findings
    }

    pub(super) fn write_table(&self, results: &Results) -> Result<()> {
        let axes = self.divisions[0].setting.keys().map(String::as_str);
        spreadsheet::write(
            &results.path().join("ratings.csv"),
            axes.chain(["player", "rating", "low", "high", "failed", "group"]),
            |sheet| {
                for Division { setting, group, ratings } in &self.divisions {
                    for &(player, rating) in ratings {
                        sheet.values(setting.values())?;
                        sheet.text(&self.players[player])?;
                        sheet.estimate(Some(rating))?;
                        sheet.number(self.failed[player] as f64)?;
                        sheet.number(*group as f64)?;
                        sheet.end_row()?;
                    }
                }
                Ok(())
            },
        )
    }

    pub(super) fn plot(&self, results: &Results, summary: &Summary, paper: Paper) -> Picture {
        let row = |division: &Division, &(player, rating): &(usize, Estimate)| {
            let group = if self.is_split() { format!("group {}: ", division.group) } else { String::new() };
            let name = ("player".to_owned(), (group + &self.flagged_name(player)).into());
            ([name].into_iter().chain(division.setting.clone()).collect(), rating)
        };
        let rows = Vec::from_iter(
            self.divisions
                .iter()
                .flat_map(|division| division.ratings.iter().map(|rated| row(division, rated))),
        );
        let column = Column { name: RATING.to_owned(), metric: self.metric() };
        let mut dataset =
            Dataset::new(&results.description, column, &rows, Dataset::caption(results, summary));
        dataset.notes.extend(
            self.amount
                .is_none()
                .then(|| "The average player has 0, and 400 points are odds of ten to one.".to_owned()),
        );
        dataset.notes.extend(
            self.is_split().then(|| "The groups never met, so their ratings do not compare.".to_owned()),
        );
        let appearance =
            Appearance { title: Some("Ratings".to_owned()), sort: !self.is_split(), ..Appearance::default() };
        Layout { x: Some(0), appearance, ..Layout::default() }.figure(&dataset, paper)
    }
}
