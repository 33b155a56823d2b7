//! An experiment with every cell checked and ready to run.

use std::path::Path;

use super::remarks::Remarks;
use super::{Cell, Experiment, Source};
use crate::error::{Error, Result};
use crate::input::tree::{Table, settings};
use crate::input::{Files, Inputs, tree, typed};
use crate::interface::{Description, Playable, Registry, Variety};
use crate::limits;
use crate::wording::format::{counted, grouped};
use crate::wording::suggest;

/// Enough for an interval to mean something.
const DEFAULT_TRIALS: u32 = 30;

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
    pub(super) playables: Vec<Box<dyn Playable + 'g>>,
    pub(super) files: Files,
}

impl<'g> Plan<'g> {
    /// It plays by the rules version of any results in the `earlier` folders.
    pub(super) fn new(source: &Source, earlier: &[&Path], registry: &'g Registry) -> Result<Self> {
        Self::of(source, earlier, registry).map_err(|error| source.locate(error))
    }

    fn of(source: &Source, earlier: &[&Path], registry: &'g Registry) -> Result<Self> {
        let (experiment, notices) = source.resolve(registry)?;
        let game = registry.get(&experiment.game)?;
        let (description, defaults) =
            (game.description().adapted(|key| experiment.sets(key)), game.defaults());
        let rules = source.rules(earlier, &description)?;
        let mut inputs = source.inputs().under_rules(rules);
        for notice in notices {
            inputs.notice(notice);
        }
        let base = experiment.base(&defaults);
        limits::trials(experiment.most_cells()? as u64 * u64::from(experiment.trials.unwrap_or(1)))?;
        experiment.check_analysis(&description, &defaults)?;

        let (mut cells, mut playables, mut remarks) = (Vec::new(), Vec::new(), Remarks::new(&experiment));
        for (grid, params) in experiment.cells_with_grids()? {
            let playable = game.prepare_tree(&experiment.params_of(&base, &params), &mut inputs);
            let playable =
                playable.map_err(|error| with_advice(error, &experiment, &params).in_entry("sweep", grid))?;
            remarks.add(&experiment.grids[grid], &params, inputs.take_uses());
            cells.push(cell(params, experiment.trials, playable.variety(), &description.world, &mut inputs));
            playables.push(playable);
        }
        if cells.is_empty() {
            return Err(Error::param("exclude", "it leaves no cell"));
        }
        for notice in remarks.notices() {
            inputs.notice(notice);
        }
        inputs.expect_batch();
        let (notices, files) = (inputs.take_notices(), inputs.into_files());
        let plan = Self {
            name: source.name.clone(),
            experiment,
            description,
            rules,
            defaults,
            cells,
            notices,
            playables,
            files,
        };
        limits::trials(plan.trials())?;
        Ok(plan)
    }

    /// In all cells together.
    pub fn trials(&self) -> u64 {
        self.cells.iter().map(|cell| u64::from(cell.trials)).sum()
    }
}

fn with_advice(error: Error, experiment: &Experiment, cell: &Table) -> Error {
    let key = error.key().unwrap_or_default();
    if tree::get(&experiment.params.clone().into(), key).is_some_and(serde_json::Value::is_array) {
        return error.advising("to try several values, move it to [sweep]");
    }
    if experiment.is_sampled(key) && typed::asks_for_whole_number(&error) {
        return error.advising("add `whole = true` to its range");
    }
    if let Some(meant) = suggest::nearest(
        key,
        ["trials", "seed", "objective", "baseline", "conditions", "exclude", "precision"],
    )
    .filter(|_| error.to_string().starts_with("unknown key"))
    {
        return suggest::unknown("key", key, [meant]).blaming(key.to_owned());
    }
    // Without a key the cell's settings are all that shows where to look.
    if key.is_empty() && !cell.is_empty() {
        error.at(format!("in the cell {}", settings(cell)))
    } else {
        error
    }
}

fn cell(params: Table, asked: Option<u32>, variety: Variety, world: &str, inputs: &mut Inputs) -> Cell {
    let trials = asked.unwrap_or(match variety {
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
    } else if trials > worlds && cell.distinct.is_some() {
        inputs.notice(format!(
            "Where play is deterministic, {want} on {have} only repeat runs. Each run counts once, so the repeats narrow no interval."
        ));
    } else if trials > worlds && worlds > 1 {
        inputs.notice(format!("{want} go round {have} more than once."));
    }
    cell
}
