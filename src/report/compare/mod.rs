//! One planned contrast between two sets of cells, from one folder or several.

mod words;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

use super::filter;
use super::filter::{Filter, FolderCell, check_key};
use crate::summary::observations::{ObservationReader, pool};
use crate::summary::{Column, Summary};
use crate::sweep::{Clause, Results};
use crate::{Error, Result};
use plyground_core::input::tree::{Table, settings};
use plyground_core::wording::format::{counted, listed};
use plyground_core::wording::suggest;
use plyground_stats::{Comparison, Contrast, Goal, Verdict, holm};

pub(crate) struct CompareRequest<'q> {
    /// The settings of each side, as in `agent=steady,k=6`.
    pub sides: [&'q str; 2],
    /// With none, the first objective.
    pub metrics: &'q [String],
    pub by: &'q [String],
    pub selection: &'q str,
}

pub(crate) struct CompareResult {
    sides: [String; 2],
    rows: Vec<ContrastRow>,
    /// What the game calls a world.
    world: String,
    pub notices: Vec<String>,
}

struct ContrastRow {
    by: Table,
    column: Column,
    means: [f64; 2],
    comparison: Comparison,
    /// For each side.
    is_by_world: [bool; 2],
    failed: u64,
}

/// The cells of each side.
type Sides<'m> = [Vec<&'m FolderCell<'m>>; 2];

const FLAGS: [&str; 2] = ["--a", "--b"];

impl CompareRequest<'_> {
    pub fn answer(&self, folders: &[Results]) -> Result<CompareResult> {
        let clauses = self
            .sides
            .into_iter()
            .chain([self.selection])
            .flat_map(|text| Clause::parse_all(text).unwrap_or_default());
        let groups = Results::by_group(
            folders,
            clauses.map(|clause| clause.key).chain(self.by.iter().map(|key| key.trim())),
        )?;
        let folders = groups.as_deref().unwrap_or(folders);
        let summaries = filter::summaries(folders)?;
        let members = FolderCell::all(folders, &summaries);
        let metrics = self.metrics_and_goals(&summaries)?;
        let names: Vec<&str> = metrics.iter().map(|(column, _)| column.name.as_str()).collect();
        let mut readers: Vec<_> = folders
            .iter()
            .zip(&summaries)
            .map(|(results, summary)| ObservationReader::new(results, summary))
            .collect();
        let shared: IndexSet<&String> =
            folders.iter().flat_map(|results| &results.manifest.notices).collect();
        let (mut notices, mut incomplete) = (shared.into_iter().cloned().collect(), 0);

        let (mut contrasts, mut details, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for (by, sides) in self.split(&members, &mut notices)? {
            // An average that lacks one of its cells would be of something else than the other side's.
            if sides.iter().flatten().any(|member| member.cell.trials == 0) {
                left_out.push(settings(&by));
                continue;
            }
            let [first, second] =
                sides.each_ref().map(|side| side.iter().map(|member| member.place).collect::<Vec<_>>());
            let pooled = [pool(&mut readers, &first, &names)?, pool(&mut readers, &second, &names)?];
            let failed = sides.iter().flatten().map(|member| u64::from(member.cell.failed)).sum();
            incomplete += pooled[0].incomplete + pooled[1].incomplete;
            let before = contrasts.len();
            for (index, (column, goal)) in metrics.iter().enumerate() {
                let both = pooled[0].observations[index].as_ref().zip(pooled[1].observations[index].as_ref());
                if let Some(contrast) = both.and_then(|both| Contrast::of(both.into(), *goal)) {
                    contrasts.push(contrast);
                    details.push((
                        by.clone(),
                        column.clone(),
                        pooled.each_ref().map(|side| side.is_by_world),
                        failed,
                    ));
                }
            }
            if contrasts.len() == before {
                left_out.push(settings(&by));
            }
        }
        if contrasts.is_empty() {
            let within = if self.by.is_empty() { "" } else { " in any one row of --by" };
            return Err(Error::input(format!(
                "the two sides do not both have results for {} in all their cells{within}",
                listed(&names)
            )));
        }
        if !left_out.is_empty() {
            notices.push(format!(
                "Left out, since a side or one of its cells has no results there: {}.",
                listed(&left_out)
            ));
        }
        if incomplete > 0 {
            let count = counted(incomplete, "unit");
            notices.push(format!(
                "Left out, since not all the cells of an average have a result in them: {count}."
            ));
        }
        let row = |((contrast, comparison), (by, column, is_by_world, failed)): ((&Contrast, _), _)| {
            ContrastRow { by, column, means: contrast.means, comparison, is_by_world, failed }
        };
        let rows = contrasts.iter().zip(holm(&contrasts)).zip(details).map(row).collect();
        Ok(CompareResult {
            sides: self.sides.map(str::to_owned),
            rows,
            world: folders[0].description.world.clone(),
            notices,
        })
    }

    /// A family stands for all its members. An objective keeps the direction that its experiment gave it,
    /// but no target: the question here is whether two means differ.
    fn metrics_and_goals(&self, summaries: &[Summary]) -> Result<Vec<(Column, Goal)>> {
        let usual = || {
            summaries[0]
                .objectives()
                .next()
                .ok_or_else(|| Error::input("there is no objective with a result; give --metric"))
        };
        let names = if self.metrics.is_empty() {
            vec![usual()?]
        } else {
            self.metrics.iter().map(|name| name.trim()).collect()
        };
        let mut chosen = IndexMap::new();
        for name in names {
            let mut columns = summaries
                .iter()
                .flat_map(|summary| summary.columns_of(name).map(move |column| (summary, column)))
                .peekable();
            if columns.peek().is_none() {
                let known = summaries
                    .iter()
                    .flat_map(|summary| summary.columns.iter())
                    .flat_map(|column| [&column.metric.name, &column.name]);
                return Err(suggest::unknown("metric", name, known.collect::<IndexSet<_>>()).at("--metric"));
            }
            for (summary, place) in columns {
                let (column, objective) = (
                    &summary.columns[place],
                    summary.objectives.iter().find(|objective| objective.column == place),
                );
                let goal =
                    objective.map(|objective| objective.goal).filter(|goal| !matches!(goal, Goal::Target(_)));
                let goal = goal.unwrap_or_else(|| Goal::of(&column.metric));
                chosen.entry(&column.name).or_insert_with(|| (column.clone(), goal));
            }
        }
        Ok(chosen.into_values().collect())
    }

    /// The two sides in each row of `by`.
    fn split<'m>(
        &self,
        members: &'m [FolderCell<'m>],
        notices: &mut Vec<String>,
    ) -> Result<IndexMap<Table, Sides<'m>>> {
        let selection = Filter::parse(self.selection, members).map_err(|error| error.at("--where"))?;
        let side =
            |side: usize| Filter::parse(self.sides[side], members).map_err(|error| error.at(FLAGS[side]));
        let filters = [side(0)?, side(1)?];
        let by: Vec<&str> = self.by.iter().map(|key| key.trim()).collect();
        by.iter().try_for_each(|key| check_key(key, members)).map_err(|error| error.at("--by"))?;

        let mut rows = IndexMap::<Table, Sides>::new();
        for member in members.iter().filter(|member| selection.admits(member)) {
            let side = match filters.each_ref().map(|filter| filter.admits(member)) {
                [false, false] => continue,
                [true, true] => {
                    return Err(Error::input(format!(
                        "cell {} is on both sides; make --a and --b differ in one key",
                        member.cell.number
                    )));
                }
                [is_first, _] => usize::from(!is_first),
            };
            let values = by.iter().map(|&key| (key.to_owned(), member.setting(key).unwrap_or_default()));
            rows.entry(values.collect()).or_default()[side].push(member);
        }
        if let Some(side) = (0..2).find(|&side| rows.values().all(|sides| sides[side].is_empty())) {
            return Err(Error::input("no chosen cell has all these values").at(FLAGS[side]));
        }
        let named: Vec<&str> = filters.iter().flat_map(Filter::keys).chain(by).collect();
        let meets_rungs = |member: &&FolderCell| {
            let (experiment, roles) = (&member.results.manifest.experiment, member.results.roles());
            experiment.ladder.is_some()
                && experiment.league.is_some()
                && !named.iter().copied().chain(selection.keys()).any(|key| roles.is_opponents(key))
        };
        if rows.values().flatten().flatten().any(meets_rungs) {
            return Err(Error::input(
                "the rungs of a ladder meet different opponents, so their results do not compare",
            )
            .with_advice(
                "`table --metric strength` has them on one scale, and `duel` tests one against another",
            ));
        }
        notices.extend(caveats(&rows, &named));
        Ok(rows)
    }
}

/// What was averaged over, what else differs between the sides, and what is unfinished.
fn caveats(rows: &IndexMap<Table, Sides>, named: &[&str]) -> Vec<String> {
    let members = || rows.values().flatten().flatten();
    let axes: IndexSet<&str> =
        members().flat_map(|member| member.cell.params.keys()).map(String::as_str).collect();
    let (mut averaged, mut unbalanced) = (IndexSet::new(), IndexSet::new());
    for sides in rows.values().filter(|sides| sides.iter().all(|side| !side.is_empty())) {
        for &axis in &axes {
            let values = sides.each_ref().map(|side| {
                side.iter().map(|member| member.setting(axis)).collect::<IndexSet<Option<Value>>>()
            });
            if values.iter().any(|values| values.len() > 1) {
                averaged.insert(axis);
            }
            if values[0] != values[1]
                && !named.iter().any(|key| plyground_core::input::tree::is_within(key, axis))
            {
                unbalanced.insert(axis);
            }
        }
    }
    let mut caveats = Vec::new();
    if !averaged.is_empty() {
        caveats.push(format!("Averaged within each world first: {}.", listed(&Vec::from_iter(averaged))));
    }
    if !unbalanced.is_empty() {
        caveats.push(format!(
            "The sides also differ in {}; --where can even that out.",
            listed(&Vec::from_iter(unbalanced))
        ));
    }
    if rows.values().flatten().any(|side| has_uneven_seeds(side)) {
        caveats.push(
            "The folders of one side have different seeds, and did not all run the same cells.".to_owned(),
        );
    }
    let missing: u64 = members().map(|member| member.cell.missing()).sum();
    if missing > 0 {
        caveats.push(format!("These cells still lack {}.", counted(missing, "trial")));
    }
    caveats
}

fn has_uneven_seeds(side: &[&FolderCell]) -> bool {
    let mut by_seed = IndexMap::<u64, IndexSet<&Table>>::new();
    for member in side {
        by_seed.entry(member.seed()).or_default().insert(&member.cell.params);
    }
    by_seed.values().any(|cells| *cells != by_seed[0])
}

impl CompareResult {
    pub fn as_json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct JsonRow<'r> {
            by: &'r Table,
            metric: &'r str,
            a: f64,
            b: f64,
            difference: f64,
            low: Option<f64>,
            high: Option<f64>,
            p: f64,
            p_adjusted: f64,
            paired: bool,
            units: u64,
            verdict: Verdict,
            unit: &'static str,
            test: &'static str,
            failed: u64,
            units_needed: Option<u64>,
        }

        let rows = self.rows.iter().map(
            |ContrastRow { by, column, means: [a, b], comparison, is_by_world, failed }| JsonRow {
                by,
                metric: &column.name,
                a: *a,
                b: *b,
                difference: comparison.difference.mean,
                low: comparison.difference.low,
                high: comparison.difference.high,
                p: comparison.p,
                p_adjusted: comparison.p_adjusted,
                paired: comparison.pairs > 0,
                units: comparison.units.iter().sum::<u64>() - comparison.pairs,
                verdict: comparison.verdict,
                unit: if is_by_world.contains(&true) { "world" } else { "trial" },
                test: comparison.method.name(),
                failed: *failed,
                units_needed: comparison.units_needed,
            },
        );
        serde_json::json!({"rows": rows.collect::<Vec<_>>(), "sentences": self.sentences()})
    }
}
