//! The format of an experiment file, and the experiment that it stands for.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use super::axis::AxisReader;
use super::design::{Grid, parent_axis};
use super::experiment::{Experiment, nested};
use super::{Objective, Sampling, Unit, design, exclude, overrides};
use crate::bots::OnBotError;
use crate::storage::version;
use crate::{Error, Inputs, Registry, Result};
use plyground_core::error::in_range;
use plyground_core::game::{AnyGame, POSITIONS, seat_key};
use plyground_core::input::tree::{self, Table};
use plyground_core::input::typed;
use plyground_core::limits;

const FORMAT: u32 = 1;

const TOP_KEYS: [&str; 18] = [
    "game",
    "seed",
    "trials",
    "params",
    "sweep",
    "sample",
    "league",
    "ladder",
    "duel",
    POSITIONS,
    "exclude",
    "precision",
    "objective",
    "baseline",
    "conditions",
    "unit",
    ON_BOT_ERROR,
    "format",
];

pub(super) const ON_BOT_ERROR: &str = "on_bot_error";

#[derive(Deserialize)]
pub(super) struct ExperimentFile {
    format: Option<u32>,
    game: Option<String>,
    seed: Option<u64>,
    trials: Option<u32>,
    objective: Option<Value>,
    baseline: Option<Table>,
    /// A list of keys, or one.
    conditions: Option<Value>,
    unit: Option<Unit>,
    on_bot_error: Option<OnBotError>,
    #[serde(default)]
    params: Table,
    /// A grid, or a list of them.
    sweep: Option<Value>,
    sample: Option<Table>,
    league: Option<Vec<Value>>,
    ladder: Option<String>,
    duel: Option<Table>,
    positions: Option<String>,
    /// A list of entries, or one.
    exclude: Option<Value>,
    precision: Option<f64>,
}

pub(super) const SEED_IS_NO_AXIS: &str = "this is no parameter: give it one value, above [params] and [sweep]; to repeat a cell with fresh chance, raise `trials`";

impl ExperimentFile {
    /// The top level of the file, with advice for a key that stands in the wrong table.
    pub fn read(root: &Table, registry: &Registry) -> Result<Self> {
        if let Some(format) =
            root.get("format").and_then(Value::as_u64).filter(|&format| format > FORMAT.into())
        {
            return Err(version::too_new("experiment format", format.try_into().unwrap_or(u32::MAX), FORMAT));
        }
        let params = game_defaults(root, registry);
        if let Some(key) =
            root.keys().find(|&key| params.contains_key(key) && !TOP_KEYS.contains(&key.as_str()))
        {
            return Err(Error::param(key, "this parameter belongs under [params] or [sweep]"));
        }
        for (table, entry) in parameter_tables(root) {
            if let Some(key) =
                TOP_KEYS.into_iter().find(|&key| table.get(key).is_some() && !params.contains_key(key))
            {
                let usual = "this is no parameter: give it one value, above [params] and [sweep]";
                return Err(Error::param(key, if key == "seed" { SEED_IS_NO_AXIS } else { usual })
                    .in_entry("sweep", entry));
            }
        }
        let written: Self = typed::from_tree(&root.clone().into(), || TOP_KEYS.map(str::to_owned).into())?;
        in_range("format", written.format.unwrap_or(FORMAT), 1..=FORMAT)?;
        Ok(written)
    }

    /// With each of `overrides`, a key and a value from a flag, applied in turn. Also returns what
    /// the user should know.
    pub fn resolve(
        mut self,
        overrides: &[(String, Value)],
        inputs: Inputs,
        registry: &Registry,
    ) -> Result<(Experiment, Vec<String>)> {
        let missing = || Error::input(format!("`game` is missing: add one of {}", registry.listed()));
        let game_name = self.game.ok_or_else(missing)?;
        if let Some(path) = self.positions
            && self.params.insert(POSITIONS.to_owned(), path.into()).is_some()
        {
            return Err(Error::param(POSITIONS, "it is set twice; keep one"));
        }
        let sets_positions = self.params.contains_key(POSITIONS)
            || self.sweep.iter().flat_map(one_or_several).any(|grid| grid.get(POSITIONS).is_some())
            || overrides.iter().any(|(key, _)| key == POSITIONS);
        let game = registry.get_with(&game_name, sets_positions).map_err(|error| error.in_param("game"))?;
        if sets_positions && !game.defaults().contains_key(POSITIONS) {
            return Err(Error::param(
                POSITIONS,
                format!("a trial of `{game_name}` is no single episode, so it has no test positions"),
            ));
        }
        refuse_two_spellings("", &self.params, &mut HashSet::new())?;
        if let Some(choice) = self.on_bot_error.take_if(|_| game.defaults().contains_key(ON_BOT_ERROR)) {
            self.params.entry(ON_BOT_ERROR).or_insert(serde_json::json!(choice));
        }
        let mut experiment = Experiment {
            game: game_name,
            seed: self.seed.unwrap_or(1),
            trials: self.trials.map(|trials| in_range("trials", trials, 1..=u32::MAX)).transpose()?,
            precision: self.precision,
            objective: self
                .objective
                .as_ref()
                .map(Objective::read)
                .transpose()
                .map_err(|error| error.in_param("objective"))?,
            baseline: self.baseline,
            conditions: self
                .conditions
                .map(read_keys)
                .transpose()
                .map_err(|error| error.in_param("conditions"))?,
            unit: self.unit,
            on_bot_error: self.on_bot_error.filter(|&choice| choice != OnBotError::default()),
            contest: None,
            league: None,
            ladder: self.ladder,
            duel: self
                .duel
                .as_ref()
                .map(typed::over_defaults)
                .transpose()
                .map_err(|error| error.in_param("duel"))?,
            params: nested(&self.params),
            grids: Vec::new(),
            sample: None,
            exclude: Vec::new(),
            axes: Grid::new(),
        };
        let (mut grids, entries) =
            (read_tables("sweep", self.sweep, 1)?, read_tables("exclude", self.exclude, 0)?);
        let mut reader = AxisReader::new(game, inputs, &experiment.params);
        // `--set mix.size=4` changes a range or a shorthand before it is spelled out.
        let others: Vec<_> = overrides
            .iter()
            .filter(|(key, value)| {
                !overrides::set_in_shorthand(grids.iter_mut().chain(&mut self.sample), &reader, key, value)
            })
            .collect();
        // A stored experiment has its league on the seats' axes already.
        let is_stored = |grid: &Table, key: &String| {
            key.len() == 1 && grid[key].as_array() == self.league.as_ref() && self.league.is_some()
        };
        for grid in &mut grids {
            *grid = grid
                .iter()
                .filter(|(key, _)| !is_stored(grid, key))
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect();
        }
        let mut cells = 0.0;
        for (number, written) in grids.iter().enumerate() {
            reader.note_fixed_values(written.iter().chain(others.iter().map(|(key, value)| (key, value))));
            let grid = read_grid(written, &mut reader, others.is_empty().then_some(cells));
            let grid = grid.map_err(|error| error.in_entry("sweep", number))?;
            cells += design::size(&grid);
            experiment.grids.push(grid);
        }
        experiment.sample = (self.sample.map(|written| read_sample(written, &mut reader)).transpose())
            .map_err(|error| error.in_param("sample"))?;
        refuse_two_places(&experiment)?;
        for (key, value) in &others {
            overrides::apply(&mut experiment, &mut reader, key, value)?;
        }
        if let Some(players) = self.league {
            seat_league(&mut experiment, players, game).map_err(|error| error.in_param("league"))?;
        }
        experiment.complete_grids(&game.defaults())?;
        experiment.list_axes()?;
        let overridden = Vec::from_iter(overrides.iter().map(|(key, _)| key.as_str()));
        experiment.exclude = exclude::read(&entries, &experiment, &overridden)?;
        Ok((experiment, reader.notices.into_values().flatten().collect()))
    }
}

/// Gives every grid an axis for each seat, with the league's `players` on it.
fn seat_league(experiment: &mut Experiment, players: Vec<Value>, game: &AnyGame) -> Result<()> {
    let seats = seats_of(game, &experiment.params)?;
    if seats != Vec::from_iter((0..seats.len().max(2)).map(seat_key)) {
        return Err(Error::input("it needs a game with the seats `a`, `b` and so on"));
    }
    if !(2..=design::MAX_PLAYERS).contains(&players.len())
        || HashSet::<&Value>::from_iter(&players).len() < players.len()
    {
        return Err(Error::input("it needs from 2 to 1,000 players that all differ"));
    }
    for grid in &mut experiment.grids {
        if let Some(key) = grid.keys().find(|key| seats.iter().any(|seat| tree::is_within(key, seat))) {
            return Err(Error::input(format!("it says who sits where, so `{key}` cannot be swept too")));
        }
        *grid =
            seats.iter().map(|seat| (seat.clone(), players.clone())).chain(std::mem::take(grid)).collect();
    }
    experiment.league = Some(players);
    Ok(())
}

/// The parameters that say who plays `game`, if it has these `params` and a league. The others have none.
pub(crate) fn seats_of(game: &AnyGame, params: &Table) -> Result<Vec<String>> {
    let mut seats = game.describe().league.map(|league| league.sides).unwrap_or_default();
    if seats.len() > 2 {
        let (mut inputs, mut own) = (Inputs::default(), params.clone());
        own.retain(|key, _| !seats.iter().any(|seat| tree::is_within(key, seat)));
        game.prepare(game.params_with(&own), &mut inputs)?;
        // A game that seats its players itself does not say how many.
        seats.truncate(Some(inputs.take_seated()).filter(|&count| count > 0).unwrap_or(seats.len()));
    }
    Ok(seats)
}

/// The default parameters of the game that `root` names. An unknown game has none.
pub(super) fn game_defaults(root: &Table, registry: &Registry) -> Table {
    let sets_positions = root.contains_key(POSITIONS)
        || parameter_tables(root).any(|(table, _)| table.get(POSITIONS).is_some());
    let game = root
        .get("game")
        .and_then(Value::as_str)
        .and_then(|name| registry.get_with(name, sets_positions).ok());
    game.map(AnyGame::defaults).unwrap_or_default()
}

/// Whether `key` is set within the values of an axis of `grid`, as `a.d` is by `a = [{ d = 2 }]`.
fn is_set_within_axis(grid: &Grid, key: &str) -> bool {
    parent_axis(grid, key)
        .is_some_and(|(axis, part)| grid[axis].iter().any(|value| tree::get(value, part).is_some()))
}

/// The tables whose keys are parameters, each with its number if it is one of several grids.
fn parameter_tables(root: &Table) -> impl Iterator<Item = (&Value, usize)> {
    let tables = ["params", "sweep", "sample"].into_iter().filter_map(|key| root.get(key));
    tables.flat_map(|tables| one_or_several(tables).iter().zip(0..))
}

fn one_or_several(written: &Value) -> &[Value] {
    written.as_array().map_or(std::slice::from_ref(written), Vec::as_slice)
}

/// Reads a list of tables, or a single one. If the key is absent, it returns `empty` empty tables.
fn read_tables(key: &str, written: Option<Value>, empty: usize) -> Result<Vec<Table>> {
    let read = |(number, table)| {
        typed::from_tree(table, Vec::new).map_err(|error| error.in_param(key).in_entry(key, number))
    };
    match &written {
        None => Ok(vec![Table::new(); empty]),
        Some(Value::Array(tables)) => tables.iter().enumerate().map(read).collect(),
        Some(table) => Ok(vec![read((0, table))?]),
    }
}

/// `"a.b"` and `a = { b }` are different keys to TOML and JSON, and one parameter here.
fn refuse_two_spellings(path: &str, table: &Table, seen: &mut HashSet<String>) -> Result<()> {
    for (name, value) in table {
        let key = tree::child_key(path, name);
        match value {
            Value::Object(inner) => refuse_two_spellings(&key, inner, seen)?,
            _ if seen.insert(key.clone()) => {}
            _ => return Err(Error::param(&key, TWO_SPELLINGS)),
        }
    }
    Ok(())
}

fn read_keys(written: Value) -> Result<Vec<String>> {
    typed::from_tree(&if written.is_array() { written } else { vec![written].into() }, Vec::new)
}

const TWO_SPELLINGS: &str = "it is set twice, in two spellings; keep one";
const SET_TWICE: &str = "it is set twice; keep it in either [params] or [sweep], once";

/// Given the number of cells `before` this grid, it fails as soon as there are too many. That is `None` if a
/// flag may still reduce them.
fn read_grid(written: &Table, reader: &mut AxisReader, before: Option<f64>) -> Result<Grid> {
    let mut grid = Grid::new();
    for (key, written) in written {
        let so_far = before.map_or(0.0, |before| before + design::size(&grid));
        limits::cells("the sweep has at least", so_far, "cells")?;
        for (key, values) in reader.axes(key, written)? {
            if grid.insert(key.clone(), values).is_some() {
                return Err(Error::param(&key, SET_TWICE));
            }
        }
    }
    if let Some(key) = grid.keys().find(|key| is_set_within_axis(&grid, key)) {
        return Err(Error::param(key, "it is an axis, and is also set in the values of another"));
    }
    Ok(grid)
}

fn read_sample(mut written: Table, reader: &mut AxisReader) -> Result<Sampling> {
    let count = written
        .shift_remove("count")
        .ok_or_else(|| Error::input("`count` is missing: add count = 256, say"))?;
    let count = typed::from_tree(&count, Vec::new).map_err(|error| error.in_param("count"))?;
    let mut sample = Sampling { count, spans: Default::default() };
    reader.note_fixed_values(&written);
    for (key, written) in &written {
        for (key, span) in reader.spans(key, written)? {
            if sample.spans.insert(key.clone(), span).is_some() {
                return Err(Error::param(&key, TWO_SPELLINGS));
            }
        }
    }
    if sample.spans.is_empty() {
        return Err(Error::input("it names no parameter; give each a list or { from, to }"));
    }
    Ok(sample)
}

/// A value under `[params]` is of use only to a grid that lacks that axis.
fn refuse_two_places(experiment: &Experiment) -> Result<()> {
    let (params, grids) = (Value::from(experiment.params.clone()), &experiment.grids);
    let is_in_all = |key: &String| grids.iter().all(|grid| grid.contains_key(key));
    if let Some(key) = grids
        .iter()
        .take(1)
        .flat_map(Grid::keys)
        .find(|key| tree::get(&params, key).is_some() && is_in_all(key))
    {
        return Err(Error::param(key, SET_TWICE));
    }
    let is_swept =
        |key: &str| grids.iter().any(|grid| grid.contains_key(key) || is_set_within_axis(grid, key));
    let mut sampled = experiment.sample.iter().flat_map(|sample| sample.spans.keys());
    let twice = sampled.find(|key| tree::get(&params, key).is_some() || is_swept(key));
    twice.map_or(Ok(()), |key| {
        Err(Error::param(key, "it is set twice; keep it in one of [params], [sweep] and [sample]")
            .in_param("sample"))
    })
}
