//! An experiment with every cell checked and ready to run.

use super::experiment::{Experiment, with_values};
use super::{Cell, Selection, Source};
use crate::error::{Error, Result};
use crate::format::{counted, grouped, settings};
use crate::game::{Description, Playable, Registry, Variety};
use crate::input::tree::Table;
use crate::input::{Files, Inputs, tree};
use crate::{limits, suggest};

const MAX_TRIALS: f64 = 1e9;

/// Enough for an interval to mean something.
const DEFAULT_TRIALS: u32 = 30;

pub(crate) struct Plan<'g> {
    pub name: String,
    pub experiment: Experiment,
    pub description: Description,
    pub defaults: Table,
    /// In the experiment's order.
    pub cells: Vec<Cell>,
    pub notices: Vec<String>,
    pub(super) playables: Vec<Box<dyn Playable + 'g>>,
    pub(super) files: Files,
}

impl<'g> Plan<'g> {
    pub fn new(source: &Source, registry: &'g Registry) -> Result<Self> {
        let plan = |experiment| Self::of(&source.name, experiment, source.inputs(), registry);
        source.resolve(registry).and_then(plan).map_err(|error| source.locate(error))
    }

    pub(super) fn of(
        name: &str,
        experiment: Experiment,
        mut inputs: Inputs,
        registry: &'g Registry,
    ) -> Result<Self> {
        let game = registry.get(&experiment.game)?;
        let (description, defaults) = (game.description(), game.defaults());
        let base = experiment.base(&defaults);
        let grid = experiment.grid()?;
        check_total(grid.len() as u64 * u64::from(experiment.trials.unwrap_or(1)))?;
        check_analysis(&experiment, &description)?;

        let (mut cells, mut playables) = (Vec::new(), Vec::new());
        for params in grid {
            let playable = game.prepare_tree(&with_values(&base, &params), &mut inputs);
            let playable = playable.map_err(|error| with_advice(error, &experiment, &params))?;
            cells.push(cell(params, experiment.trials, playable.variety(), &description.world, &mut inputs));
            playables.push(playable);
        }
        let (notices, files) = (inputs.take_notices(), inputs.into_files());
        let plan = Self {
            name: name.to_owned(),
            experiment,
            description,
            defaults,
            cells,
            notices,
            playables,
            files,
        };
        check_total(plan.trials())?;
        Ok(plan)
    }

    /// In all cells together.
    pub fn trials(&self) -> u64 {
        self.cells.iter().map(|cell| u64::from(cell.trials)).sum()
    }
}

fn check_total(trials: u64) -> Result<()> {
    limits::at_most(MAX_TRIALS, "the sweep has", trials as f64, "in all")
        .map_err(|error| error.in_param("trials"))
}

fn check_analysis(experiment: &Experiment, description: &Description) -> Result<()> {
    if let Some(objective) = &experiment.objective {
        description.check_objective(objective).map_err(|error| error.in_param("objective"))?;
    }
    let baseline = experiment
        .baseline
        .as_ref()
        .map(|table| Selection::of_table(table, experiment)?.only_cell(experiment));
    baseline.transpose().map(drop).map_err(|error| error.in_param("baseline"))
}

fn with_advice(error: Error, experiment: &Experiment, cell: &Table) -> Error {
    let key = error.key().unwrap_or_default();
    if tree::get(&experiment.params.clone().into(), key).is_some_and(serde_json::Value::is_array) {
        return error.advising("to try several values, move it to [sweep]");
    }
    if let Some(meant) =
        suggest::nearest(key, ["trials", "seed"]).filter(|_| error.to_string().starts_with("unknown key"))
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
    let programs = inputs.take_programs();
    let (worlds, repeats) = match variety {
        Variety::Endless | Variety::Seeded(0 | 1) => {
            return Cell { params, trials: asked.unwrap_or(DEFAULT_TRIALS), distinct: None, programs };
        }
        Variety::Seeded(worlds) => (worlds, false),
        Variety::Fixed(worlds) => (worlds.max(1), true),
    };
    let trials = asked.unwrap_or(worlds);
    let (have, want) = (counted(worlds.into(), world), counted(trials.into(), "trial"));
    if trials < worlds {
        inputs.notice(format!("{want} play only the first {} of {have}.", grouped(trials.into())));
    } else if trials > worlds && repeats {
        inputs.notice(format!(
            "{want} on {have} only repeat deterministic runs. Each run counts once, so the repeats narrow no interval."
        ));
    } else if trials > worlds {
        inputs.notice(format!("{want} go round {have} more than once."));
    }
    Cell { params, trials, distinct: repeats.then_some(worlds), programs }
}
