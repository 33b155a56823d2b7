//! An experiment with every cell checked and ready to run.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::coordinates::Interner;
use super::ineffective::IneffectiveSettings;
use super::recheck::OutsideAgents;
use super::{Cell, Coordinates, Experiment, Source, range, timings};
use crate::bots::Program;
use crate::{Description, Error, Inputs, Registry, Result, Trial, Variety};
use plyground_core::game::{AnyGame, Prepared};
use plyground_core::input::tree::{self, Table, settings};
use plyground_core::input::{Files, disk, typed};
use plyground_core::limits;
use plyground_core::sync::lock;
use plyground_core::wording::format::{counted, grouped};
use plyground_core::wording::suggest;

/// Enough for an interval to mean something.
const DEFAULT_TRIALS: u32 = 30;

/// A prepared cell takes about a kilobyte. Those beyond so many are checked, and prepared again when they are played.
const CELLS_KEPT_PREPARED: usize = 20_000;

pub(crate) struct Plan<'g> {
    pub name: String,
    pub experiment: Experiment,
    pub description: Description,
    /// The version that its trials play by.
    pub rules: u32,
    pub defaults: Table,
    /// In the experiment's order.
    pub cells: Vec<Cell>,
    pub notices: Vec<String>,
    pub(super) outside_agents: OutsideAgents,
    /// Of the built-in agents that play, where it is not the first.
    pub(super) agent_versions: BTreeMap<String, u32>,
    /// Whether the first trial that fails is the last.
    pub(super) stops_at_failure: bool,
    /// Whether one thread is to play all the trials.
    pub(super) is_serial: bool,
    /// What is to play them, if not this process.
    pub(super) deputy: Option<Program>,
    /// Whether a trial is one episode.
    is_episode: bool,
    /// The first cells, already prepared.
    playables: Vec<Prepared<'g>>,
    game: &'g AnyGame,
    /// The parameters that all cells start from.
    base: Value,
    /// It has every file that a cell reads, so a cell that is prepared again gets the same.
    inputs: Mutex<Inputs>,
    pub(super) files: Files,
}

impl<'g> Plan<'g> {
    /// It plays by the rules version of any results in the `earlier` folders.
    pub(super) fn new(source: &Source, earlier: &[&Path], registry: &'g Registry) -> Result<Self> {
        Self::of(source, earlier, registry).map_err(|error| source.locate(error))
    }

    fn of(source: &Source, earlier: &[&Path], registry: &'g Registry) -> Result<Self> {
        let (experiment, notices) = source.resolve(registry)?;
        let game = experiment.game_in(registry)?;
        let (description, defaults) = (game.describe().adapted(|key| experiment.sets(key)), game.defaults());
        let rules = source.rules(earlier, &description)?;
        let mut inputs = source.inputs().under_rules(rules);
        for notice in notices {
            inputs.notice(notice);
        }
        let base = experiment.base(&defaults);
        limits::trials(experiment.max_cells()? as u64 * u64::from(experiment.trials.unwrap_or(1)))?;
        experiment.check_analysis(&description, &defaults)?;

        let (mut cells, mut playables, mut ineffective) =
            (Vec::new(), Vec::new(), IneffectiveSettings::new(&experiment));
        let (mut interner, mut outside_agents) = (Interner::default(), OutsideAgents::new());
        let rotated = experiment.rotated_seats().len();
        for (grid, params) in experiment.cells_with_grids()? {
            let playable = game.prepare(experiment.params_of(&base, &params), &mut inputs);
            let playable =
                playable.map_err(|error| with_advice(error, &experiment, &params).in_entry("sweep", grid))?;
            ineffective.add(&experiment.grids[grid], &params, inputs.take_uses());
            // A game that does not say who plays has seated nobody.
            if rotated > 1 && ![0, rotated].contains(&inputs.take_seated()) {
                return Err(Error::input(
                    "a league or a contest has one number of seats, so that cannot be swept",
                ));
            }
            // A game that does not say who plays has its agents within it.
            let outside = inputs.take_outside_agents().unwrap_or_else(|| [experiment.game.clone()].into());
            outside_agents.extend((!outside.is_empty()).then_some((cells.len(), outside)));
            let params = interner.coordinates(params);
            cells.push(cell(params, &experiment, playable.variety(), &description.world, &mut inputs));
            if playables.len() < CELLS_KEPT_PREPARED {
                playables.push(playable);
            }
        }
        if cells.is_empty() {
            return Err(Error::param("exclude", "it leaves no cell"));
        }
        experiment.check_duel(&description, &defaults, &cells)?;
        for notice in ineffective.notices() {
            inputs.notice(notice);
        }
        inputs.expect_batch();
        let (notices, files) = (inputs.take_notices(), inputs.take_files());
        let is_episode = game.environment().is_some_and(|part| part.described().name() == description.name());
        let plan = Self {
            deputy: registry.deputy.clone().filter(|_| description.script.is_some()),
            name: source.name.clone(),
            experiment,
            description,
            rules,
            defaults,
            cells,
            notices,
            outside_agents,
            agent_versions: std::mem::take(&mut inputs.versions),
            stops_at_failure: false,
            is_serial: inputs.is_serial,
            is_episode,
            playables,
            game,
            base,
            inputs: Mutex::new(inputs),
            files,
        };
        limits::trials(plan.trials())?;
        Ok(plan)
    }

    /// The trial with this number in any cell, as the journal needs it.
    pub(super) fn trial(&self, number: u32) -> Trial {
        journalled(&self.experiment, self.is_episode, number)
    }

    /// About how long a trial of the cell at `position` takes, from playing a few. A failure is left for the sweep to report.
    pub fn seconds_a_trial(&self, position: usize) -> f64 {
        const ENOUGH: Duration = Duration::from_millis(30);
        let (started, mut played) = (Instant::now(), 0);
        while played == 0 || (played < 20 && started.elapsed() < ENOUGH) {
            self.with_playable(position, |playable| playable?.play(&mut self.trial(played))).ok();
            played += 1;
        }
        started.elapsed().as_secs_f64() / f64::from(played)
    }

    /// Calls `play` with the prepared cell at `position` in the experiment's order.
    pub(super) fn with_playable<T>(&self, position: usize, play: impl FnOnce(Result<&Prepared>) -> T) -> T {
        if let Some(playable) = self.playables.get(position) {
            return play(Ok(playable));
        }
        let params = self.experiment.params_of(&self.base, &self.cells[position].params.to_table());
        let mut inputs = lock(&self.inputs);
        let playable = self.game.prepare(params, &mut inputs);
        inputs.take_uses();
        drop(inputs);
        play(playable.as_ref().map_err(Error::clone))
    }

    /// `other`, whose paths are this experiment's, with paths from the working folder instead.
    pub fn relocated(&self, mut other: Experiment) -> Experiment {
        let inputs = lock(&self.inputs);
        let axes = other.grids.iter_mut().flat_map(|grid| grid.values_mut().flatten());
        let mut pending = Vec::from_iter(other.params.values_mut().chain(axes));
        while let Some(value) = pending.pop() {
            match value {
                Value::String(path) if self.files.contains_key(path) => {
                    *path = inputs
                        .start_of(path)
                        .map_or(path.clone(), |start| disk::join(start, path).to_string_lossy().into());
                }
                Value::Array(items) => pending.extend(items),
                Value::Object(table) => pending.extend(table.values_mut()),
                _ => {}
            }
        }
        other
    }

    /// In all cells together.
    pub fn trials(&self) -> u64 {
        self.cells.iter().map(|cell| u64::from(cell.trials)).sum()
    }
}

/// A trial of `experiment` that leaves all that the journal and the timings need.
pub(super) fn journalled(experiment: &Experiment, is_episode: bool, number: u32) -> Trial {
    let mut trial = experiment.trial(number);
    trial.wants_moves = is_episode;
    trial.meter.wants_start = experiment.duel.is_some();
    if experiment.ladder.is_some() {
        trial.meter.clocks = Some([timings::clock, timings::wall_clock]);
    }
    trial
}

fn with_advice(error: Error, experiment: &Experiment, cell: &Table) -> Error {
    let key = error.key().unwrap_or_default();
    if tree::get(&experiment.params.clone().into(), key).is_some_and(Value::is_array) {
        return error.with_advice("to try several values, move it to [sweep]");
    }
    if experiment.is_sampled(key) && typed::asks_for_whole_number(&error) {
        return error.with_advice("add `whole = true` to its range");
    }
    if let Some(meant) = suggest::nearest(
        key,
        ["trials", "seed", "objective", "baseline", "conditions", "exclude", "precision", "positions"],
    )
    .filter(|_| error.to_string().starts_with("unknown key"))
    {
        return suggest::unknown("key", key, [meant]).with_key(key.to_owned());
    }
    let given = experiment.params_of(&experiment.params.clone().into(), cell);
    if let Some(parts) = tree::get(&given, key).and_then(Value::as_object).filter(|_| !key.is_empty()) {
        return range::with_spelling(error, parts.keys().map(String::as_str));
    }
    // Without a key the cell's settings are all that shows where to look.
    if key.is_empty() && !cell.is_empty() {
        error.at(format!("in the cell {}", settings(cell)))
    } else {
        error
    }
}

fn cell(
    params: Coordinates,
    experiment: &Experiment,
    variety: Variety,
    world: &str,
    inputs: &mut Inputs,
) -> Cell {
    let trials = experiment.trials.unwrap_or(match variety {
        Variety::Seeded(worlds @ 2..) => worlds,
        Variety::Fixed(worlds) => worlds.max(1),
        _ => DEFAULT_TRIALS,
    });
    let mut cell =
        Cell { params, trials, distinct: None, drawn: false, worlds: None, programs: inputs.take_programs() };
    let worlds = match variety {
        Variety::Endless => return cell,
        Variety::Seeded(worlds) => *cell.worlds.insert(worlds.max(1)),
        Variety::Fixed(worlds) | Variety::Drawn(worlds) => *cell.distinct.insert(worlds.max(1)),
    };
    cell.drawn = matches!(variety, Variety::Drawn(_));
    let (have, want) = (counted(worlds.into(), world), counted(trials.into(), "trial"));
    if trials < worlds && !cell.drawn {
        inputs.notice(format!("{want} play only the first {} of {have}.", grouped(trials.into())));
    } else if experiment.duel.is_some() {
        // Its trials are only a cap.
    } else if trials > worlds && cell.distinct.is_some() {
        inputs.notice(format!(
            "Where play is deterministic, {want} on {have} only repeat runs. Each run counts once, so the repeats narrow no interval."
        ));
    } else if trials > worlds && worlds > 1 {
        inputs.notice(format!("{want} go round {have} more than once."));
    }
    cell
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cell_that_is_not_kept_prepared_plays_with_its_own_parameters() {
        let (registry, last) = (crate::games::registry(), CELLS_KEPT_PREPARED + 1);
        let experiment = json!({"game": "rps-pairing", "sweep": {"throws": Vec::from_iter(1..=last)}});
        let plan =
            Plan::new(&Source::parse("long", &experiment.to_string()).unwrap(), &[], &registry).unwrap();
        assert_eq!(plan.playables.len(), CELLS_KEPT_PREPARED);
        let metrics = plan.with_playable(last - 1, |playable| playable?.play(&mut Trial::new(1, 0)));
        assert_eq!(metrics.unwrap().get("games"), Some(last as f64));
    }
}
