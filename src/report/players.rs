//! A league or a ladder with a row for each player, where its summary has one for each pairing.

use serde_json::Value;

use super::ladder::Ladder;
use super::league::Ratings;
use super::payoffs::{PayoffTable, average, player_name};
use crate::summary::{Column, Summary};
use crate::sweep::Results;
use crate::{Error, Estimate, Result};
use plyground_core::game::UPDATES_PER_DECISION;
use plyground_core::input::tree::Table;

pub(super) const RATING: &str = "rating";
pub(super) const STRENGTH: &str = "strength";
pub(super) const SECONDS: &str = "cpu_seconds_per_decision";

/// The key that has a player's whole name.
pub(super) const PLAYER: &str = "player";

/// A player in one setting of the game.
#[derive(Debug, Clone)]
pub(super) struct Player {
    pub name: String,
    /// Its own keys in short, and the setting.
    pub params: Table,
    pub strength: Option<Estimate>,
    /// These two are of the games in which it sat first.
    pub updates: Option<Estimate>,
    pub seconds: Option<f64>,
}

/// Finds what players are and what they cost.
pub(super) struct Roll<'r> {
    results: &'r Results,
    summary: &'r Summary,
    /// By cell number: some decisions, and their seconds.
    times: Vec<[f64; 2]>,
}

impl<'r> Roll<'r> {
    pub fn of(results: &'r Results, summary: &'r Summary) -> Self {
        let mut times = results.decision_times();
        // The trials of a tournament, say, are no episodes, and are timed only as a whole.
        if results.manifest.experiment.ladder.is_some() && times.iter().all(|own| own[0] == 0.0) {
            let [decisions, seconds] = ["decisions", "cpu_seconds"].map(|heading| results.timings(heading));
            times = decisions
                .into_iter()
                .zip(seconds)
                .map(|own| <[_; 2]>::from(own).map(Option::unwrap_or_default))
                .collect();
        }
        Self { results, summary, times }
    }

    /// The player that sits first in the cells at these `positions`.
    pub fn player(&self, name: String, params: &Table, positions: &[usize]) -> Player {
        let cells = || positions.iter().map(|&position| &self.summary.cells[position]);
        let updates = Vec::from_iter(cells().filter_map(|cell| cell.metric(UPDATES_PER_DECISION)));
        let [decisions, seconds] =
            [0, 1].map(|figure| cells().map(|cell| self.times[cell.number as usize][figure]).sum::<f64>());
        Player {
            name,
            params: self.results.roles().shortened(params),
            strength: None,
            updates: (!updates.is_empty()).then(|| average(&updates)),
            seconds: (seconds > 0.0 && decisions > 0.0).then(|| seconds / decisions),
        }
    }

    /// One for each of the `table`'s kinds.
    pub fn players_of(&self, table: &PayoffTable) -> Vec<Player> {
        let (results, seats) = (self.results, self.results.roles().seats);
        let (mut firsts, mut places) = (vec![Vec::new(); table.kinds.len()], vec![(0, 0); table.kinds.len()]);
        for &(position, ref seated) in &table.tables {
            firsts[seated[0]].push(position);
            seated.iter().enumerate().for_each(|(seat, &kind)| places[kind] = (position, seat));
        }
        let player = |((position, seat), firsts): ((usize, usize), Vec<usize>)| {
            let cell = &self.summary.cells[position];
            let own: Value = results.manifest.params_of(&cell.params)[&seats[seat]].take();
            let params = [(seats[0].clone(), own)].into_iter().chain(table.setting.clone()).collect();
            self.player(player_name(results, cell, &seats[seat]), &params, &firsts)
        };
        places.into_iter().zip(firsts).map(player).collect()
    }
}

/// The metrics that the players of `results` have, which are none unless it is a league or a ladder.
fn metrics_of(results: &Results) -> Vec<&'static str> {
    let (is_league, is_ladder) =
        (PayoffTable::is_league(results), results.manifest.experiment.ladder.is_some());
    let is_free = |name: &str| !results.metric_names.iter().any(|own| own == name);
    [
        (RATING, is_league && is_free(RATING)),
        (STRENGTH, (is_league || is_ladder) && is_free(STRENGTH)),
        (SECONDS, is_ladder),
        (UPDATES_PER_DECISION, is_league || is_ladder),
    ]
    .into_iter()
    .filter_map(|(name, has_it)| has_it.then_some(name))
    .collect()
}

impl Summary {
    /// Of the players of `results` if these `metrics` and `keys` ask for them, and otherwise of its cells.
    pub(super) fn suiting<'k>(
        results: &Results,
        metrics: &[&'k str],
        keys: impl Iterator<Item = &'k str> + Clone,
    ) -> Result<Self> {
        let (summary, own, roles) = (Self::of(results)?, metrics_of(results), results.roles());
        let needs_players = metrics
            .iter()
            .copied()
            .chain(keys.clone())
            .find(|name| [RATING, STRENGTH].contains(name) && own.contains(name));
        let is_of_cells = |name: &&str| {
            !own.contains(name)
                && (roles.is_opponents(name)
                    || *name == results.description.world
                    || summary.columns_of(name).next().is_some())
        };
        let needs_cells = metrics.iter().copied().chain(keys).find(is_of_cells);
        if let Some((of_players, of_cells)) = needs_players.zip(needs_cells) {
            return Err(Error::input(format!(
                "`{of_players}` sums up all of a player's games, so it cannot go with `{of_cells}`"
            ))
            .with_advice(format!(
                "use one of the game's own metrics instead, or only a player's keys and {}",
                own.join(", ")
            )));
        }
        if needs_players.is_none()
            && (needs_cells.is_some() || !metrics.iter().all(|name| own.contains(name)))
        {
            return Ok(summary);
        }
        let rated = match Ladder::of(results, &summary)? {
            Some(ladder) => Some((ladder.metric, ladder.rungs)),
            None => Ratings::of(results, &summary)?
                .map(|ratings| (ratings.metric(), ratings.players(results, &summary))),
        };
        let Some((strength, players)) = rated else { return Ok(summary) };
        let column = |name: &&str| match *name {
            RATING | STRENGTH => {
                let mut metric = strength.clone();
                metric.name = (*name).to_owned();
                Column { name: metric.name.clone(), metric }
            }
            _ => Column::of(&results.description, name),
        };
        let row = |Player { name, mut params, strength, updates, seconds }| {
            params.entry(PLAYER).or_insert(Value::from(name));
            let figure = |name: &&str| match *name {
                SECONDS => seconds.map(Estimate::bare),
                UPDATES_PER_DECISION => updates,
                _ => strength,
            };
            (params, own.iter().map(figure).collect())
        };
        Ok(summary.with_rows(own.iter().map(column).collect(), players.into_iter().map(row)))
    }
}
