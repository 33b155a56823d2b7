//! Results by named world, such as each level of a folder: which are hardest, and where their runs were lost.

mod filter;
mod section;

use indexmap::{IndexMap, IndexSet};

pub(crate) use filter::WorldFilter;

use super::dataset::Row;
use super::filter::FolderCell;
use crate::Result;
use crate::storage::spreadsheet;
use crate::summary::observations::world_set_hash;
use crate::summary::{CellSummary, Column, Summary};
use crate::sweep::{Grouping, Results, TrialReader, UnitAssigner};
use plyground_core::game::Loss;
use plyground_core::input::tree::{self, Table, settings};
use plyground_stats::{Domain, Estimate, Sample};

/// With more settings than this, the table is by one axis alone.
const MAX_GROUPS: usize = 12;

/// The runs of one cell on one world. Repeats of a deterministic run are not among them.
struct WorldRuns {
    first_trial: u32,
    count: u32,
    /// For each metric that was asked for.
    samples: Vec<Sample>,
    /// Empty if the game has no wins.
    wins: Sample,
    losses: Losses,
}

/// By cause and by the column of the map: the first such loss, and how many there are.
type Losses = IndexMap<(String, i32), (Loss, u32)>;

fn add_losses(losses: &mut Losses, loss: Loss, count: u32) {
    losses.entry((loss.cause.clone(), loss.at[0] as i32)).or_insert((loss, 0)).1 += count;
}

/// By the world's name.
fn runs_of(
    results: &Results,
    trials: &mut TrialReader,
    cell: &CellSummary,
    metrics: &[&str],
) -> Result<IndexMap<String, WorldRuns>> {
    let planned = &results.manifest.cells[cell.number as usize];
    let (mut assigner, mut by_world) =
        (UnitAssigner::new(&results.manifest.experiment, planned, 0, Grouping::Trial), IndexMap::new());
    for entry in trials.of(cell.number) {
        let entry = entry?;
        let Some(((_, name), reported)) = assigner.unit_of(&entry).zip(entry.world).zip(entry.metrics) else {
            continue;
        };
        let first = || WorldRuns {
            first_trial: entry.trial,
            count: 0,
            samples: vec![Sample::default(); metrics.len()],
            wins: Sample::default(),
            losses: Losses::new(),
        };
        let runs = by_world.entry(name).or_insert_with(first);
        runs.count += 1;
        for (sample, value) in runs
            .samples
            .iter_mut()
            .zip(metrics)
            .filter_map(|(sample, name)| Some((sample, reported.get(name)?)))
        {
            sample.add(value);
        }
        if let Some(win) = results.description.outcome().and_then(|outcome| outcome.win_in(&reported)) {
            runs.wins.add(win);
        }
        if let Some(loss) = entry.loss {
            add_losses(&mut runs.losses, loss, 1);
        }
    }
    Ok(by_world)
}

/// As [`Dataset::rows`](super::Dataset::rows), with a row for each world that `filter` admits.
pub(super) fn rows(
    FolderCell { results, cell, .. }: &FolderCell,
    summary: &Summary,
    name: &str,
    filter: &WorldFilter,
) -> Result<Vec<Row>> {
    let (description, columns) = (
        &results.description,
        Vec::from_iter(summary.columns_of(name).map(|column| &summary.columns[column])),
    );
    let names = Vec::from_iter(columns.iter().map(|column| column.name.as_str()));
    let (is_exact, mut rows) = (results.manifest.cells[cell.number as usize].distinct.is_some(), Vec::new());
    for (world, runs) in runs_of(results, &mut results.trials(), cell, &names)? {
        for (column, sample) in columns
            .iter()
            .zip(runs.samples)
            .filter(|(_, sample)| sample.count() > 0 && filter.admits(results, cell.number, Some(&world)))
        {
            let mut params = cell.params.clone();
            params.insert(description.world.clone(), filter::full_name(results, cell.number, &world).into());
            if let Some(member) = column.name.strip_prefix(name).and_then(|rest| rest.strip_prefix('.')) {
                params.insert(description.member.clone(), member.into());
            }
            rows.push((
                params,
                if is_exact {
                    Estimate::bare(sample.mean())
                } else {
                    Domain::of(&column.metric)
                        .estimate(&sample, (runs.wins.count() > 0).then(|| runs.wins.mean()))
                },
            ));
        }
    }
    Ok(rows)
}

/// What some cells did on one world.
#[derive(Default)]
struct Tally {
    runs: u32,
    /// Whether a run was lost, or the game has no wins.
    has_loss: bool,
    /// For each of the first two objectives, the means of the cells.
    means: [Sample; 2],
    losses: Losses,
}

struct WorldResults {
    name: String,
    /// The axis values that it comes from.
    source: Table,
    /// A cell and a trial that played it.
    example: (u32, u32),
    all: Tally,
    by_group: IndexMap<usize, Tally>,
}

pub(super) struct Worlds<'r> {
    results: &'r Results,
    objectives: Vec<&'r Column>,
    /// The settings that the table has a column for.
    groups: IndexSet<Table>,
    /// The hardest first, unless all runs were won.
    ranked: Vec<WorldResults>,
    /// How many of those have a lost run, or all of them in a game without wins. The others are not hard at all.
    hard: usize,
    /// The causes of losses, in alphabetical order.
    causes: IndexSet<String>,
}

impl Tally {
    fn add(&mut self, runs: &WorldRuns) {
        self.runs += runs.count;
        self.has_loss |= runs.wins.count() == 0 || runs.wins.mean() < 1.0;
        for (means, sample) in
            self.means.iter_mut().zip(&runs.samples).filter(|(_, sample)| sample.count() > 0)
        {
            means.add(sample.mean());
        }
        for (loss, count) in runs.losses.values() {
            add_losses(&mut self.losses, loss.clone(), *count);
        }
    }

    fn mean(&self, objective: usize) -> Option<f64> {
        (self.means[objective].count() > 0).then(|| self.means[objective].mean())
    }

    fn lost_to(&self, cause: &str) -> u32 {
        self.losses.values().filter(|(loss, _)| loss.cause == cause).map(|&(_, count)| count).sum()
    }
}

impl<'r> Worlds<'r> {
    /// `None` unless the trials played named worlds that the game's parameters choose.
    pub fn of(results: &'r Results, summary: &'r Summary) -> Result<Option<Self>> {
        let (keys, axes) = (&results.description.world_keys, &results.manifest.experiment.axes);
        if !results.names_worlds || keys.is_empty() || summary.objectives.is_empty() {
            return Ok(None);
        }
        let varied = results.manifest.experiment.varied_axes();
        let (sources, mut others): (Vec<_>, Vec<_>) =
            varied.partition(|axis| keys.iter().any(|key| tree::is_within(axis, key)));
        if summary.groups(&others).len() > MAX_GROUPS {
            others.retain(|&axis| axes[axis].len() <= MAX_GROUPS && !axes[axis][0].is_number());
            others.truncate(1);
        }
        let objectives = Vec::from_iter(
            summary.objectives.iter().take(2).map(|objective| &summary.columns[objective.column]),
        );
        let names = Vec::from_iter(objectives.iter().map(|column| column.name.as_str()));
        let (mut trials, mut groups, mut worlds) = (results.trials(), IndexSet::new(), IndexMap::new());
        for cell in &summary.cells {
            let on = |axes: &[&str]| {
                Table::from_iter(axes.iter().map(|&axis| (axis.to_owned(), cell.params[axis].clone())))
            };
            let source = world_set_hash(results, &results.manifest.cells[cell.number as usize]);
            for (name, runs) in runs_of(results, &mut trials, cell, &names)? {
                let example = (cell.number, runs.first_trial);
                let first = || WorldResults {
                    name: name.clone(),
                    source: on(&sources),
                    example,
                    all: Tally::default(),
                    by_group: IndexMap::new(),
                };
                let world = worlds.entry((source, name.clone())).or_insert_with(first);
                world.all.add(&runs);
                world.by_group.entry(groups.insert_full(on(&others)).0).or_default().add(&runs);
            }
        }
        let mut ranked = Vec::from_iter(worlds.into_values());
        let utilities = |world: &WorldResults| {
            [0, 1].map(|place| Some(summary.objectives.get(place)?.goal.utility(world.all.mean(place)?)))
        };
        // Where every run is won, a low score may only mean a short level. So those keep their order, and come last.
        let key = |world: &WorldResults| (!world.all.has_loss, world.all.has_loss.then(|| utilities(world)));
        ranked.sort_by(|one, other| key(one).partial_cmp(&key(other)).unwrap_or(std::cmp::Ordering::Equal));
        let hard = ranked.iter().filter(|world| world.all.has_loss).count();
        let mut causes: IndexSet<_> =
            ranked.iter().flat_map(|world| world.all.losses.keys()).map(|(cause, _)| cause.clone()).collect();
        causes.sort();
        Ok((!ranked.is_empty()).then_some(Self { results, objectives, groups, ranked, hard, causes }))
    }

    /// What to try, if no run was lost.
    pub fn advice(&self) -> Option<String> {
        (self.hard == 0 && self.ranked.len() > 1).then(|| {
            let noun = &self.results.description.world;
            format!("Every run was won, so no {noun} stands out as hard. A weaker agent, such as one with a smaller `d` or `budget`, would tell them apart.")
        })
    }

    /// A row for each world and each of the groups.
    pub fn write_table(&self) -> Result<()> {
        let sources = self.ranked[0].source.keys().map(|axis| format!("param.{axis}"));
        let headings = [self.results.description.world.clone()]
            .into_iter()
            .chain(sources)
            .chain(self.groups[0].keys().cloned());
        let figures =
            self.objectives.iter().map(|column| column.name.clone()).chain(self.causes.iter().cloned());
        spreadsheet::write(
            &self.results.path().join("worlds.csv"),
            headings.chain(["runs".to_owned()]).chain(figures),
            |sheet| {
                for (world, (&group, tally)) in
                    self.ranked.iter().flat_map(|world| world.by_group.iter().map(move |own| (world, own)))
                {
                    sheet.text(&world.name)?;
                    sheet.values(world.source.values().chain(self.groups[group].values()))?;
                    sheet.number(f64::from(tally.runs))?;
                    (0..self.objectives.len())
                        .try_for_each(|objective| sheet.number(tally.mean(objective)))?;
                    self.causes.iter().try_for_each(|cause| sheet.number(f64::from(tally.lost_to(cause))))?;
                    sheet.end_row()?;
                }
                Ok(())
            },
        )
    }
}

impl WorldResults {
    /// With its source, if the name does not give that.
    fn title(&self) -> String {
        let is_news = |(_, value): &(_, &serde_json::Value)| {
            value.as_str().is_none_or(|path| !path.ends_with(&self.name))
        };
        let source = settings(self.source.iter().filter(is_news));
        if source.is_empty() { self.name.clone() } else { format!("{} ({source})", self.name) }
    }
}
