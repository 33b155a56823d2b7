//! The conclusions in words, for the terminal, the page and the viewer alike.

use std::collections::BTreeSet;

use super::Conclusions;
use super::differences::Differences;
use super::winners::Winners;
use crate::Result;
use crate::summary::Summary;
use crate::sweep::Results;
use plyground_core::input::tree::settings;
use plyground_core::wording::format::{counted, grouped, listed, number, printable};
use plyground_stats::{Comparison, Estimate, Goal, Method, Verdict};

/// More combinations of conditions than this are left to the table.
pub(super) const MAX_CONDITIONS: usize = 8;

/// `the paired t-test and the sign test`.
pub(super) fn method_names(methods: impl IntoIterator<Item = Method>) -> String {
    listed(&BTreeSet::from_iter(methods).into_iter().map(Method::name).collect::<Vec<_>>())
}

/// Says so if the units are too few for any of the `comparisons` to show a difference in `metric`.
pub(super) fn too_few_units<'c>(
    summary: &Summary,
    comparisons: impl Iterator<Item = &'c Comparison>,
    metric: &str,
) -> Option<String> {
    let needs = comparisons.map(|found| Some((found.units_needed?, found.units[0].max(found.units[1]))));
    let (needed, units) = needs.collect::<Option<Vec<_>>>()?.into_iter().max()?;
    let unit = summary.cells.iter().find(|cell| !cell.is_exact)?.unit();
    Some(format!(
        "With {} a cell, no difference in {metric} could be shown, however large; {needed} could show one.",
        counted(units, unit)
    ))
}

pub(super) struct Headline<'r> {
    pub results: &'r Results,
    pub summary: &'r Summary,
    pub conclusions: &'r Conclusions,
}

impl Headline<'_> {
    pub fn findings(&self) -> Result<Vec<String>> {
        let Self { results, summary, conclusions } = self;
        let mut findings =
            conclusions.effects.as_ref().map(|effects| effects.findings(summary)).unwrap_or_default();
        // Each sampled point would have a best cell of its own.
        let has_sampled_task =
            results.condition_axes().iter().any(|axis| results.manifest.experiment.is_sampled(axis));
        if let Some(ratings) = &conclusions.ratings {
            findings.extend(ratings.findings());
        } else if let Some(leaders) = &conclusions.leaders {
            findings.extend(leaders.findings(results, summary));
        }
        let has_choice = conclusions.winners.iter().any(|winners| winners.group.cells.len() > 1);
        match &summary.cells[..] {
            _ if summary.objectives.is_empty() || conclusions.ratings.is_some() || has_sampled_task => {}
            _ if has_choice => findings.extend(self.winners()?),
            _ if conclusions.leaders.is_some() => {}
            [only] => findings.push(format!("Result: {}.", summary.describe_objectives(only))),
            _ => findings.push(format!(
                "No cell is named best, since the cells differ only in the task: {}. `compare` tests one against another.",
                listed(&results.condition_axes())
            )),
        }
        let differences = conclusions.differences.as_ref();
        findings.extend(
            differences
                .filter(|found| found.is_named || conclusions.ratings.is_none())
                .map(|found| self.tallies(found))
                .unwrap_or_default(),
        );
        Ok(findings.iter().map(|finding| printable(finding)).collect())
    }

    fn winners(&self) -> Result<Vec<String>> {
        let all = &self.conclusions.winners;
        let named = all.iter().take(MAX_CONDITIONS).map(|winners| self.in_condition(winners));
        let mut lines = named.collect::<Result<Vec<_>>>()?.concat();
        if all.len() > MAX_CONDITIONS {
            let more = counted((all.len() - MAX_CONDITIONS) as u64, "more combination");
            lines.push(format!("The table and differences.csv have the best in {more} of conditions."));
        }
        let is_widened = |best: usize| !self.summary.cells[best].is_exact;
        if all.iter().filter_map(|winners| winners.best).any(is_widened) {
            lines.push(
                "A best cell may have been lucky, so its intervals here are wider than in its row."
                    .to_owned(),
            );
        }
        Ok(lines)
    }

    fn in_condition(&self, Winners { group, best, cheapest }: &Winners) -> Result<Vec<String>> {
        let summary = self.summary;
        let is_split = self.conclusions.winners.len() > 1;
        let (at, known) = if is_split {
            (format!(" at {}", settings(&group.settings)), self.results.condition_axes())
        } else {
            Default::default()
        };
        let Some(best) = *best else {
            return Ok(vec![format!("No cell is named best{at}, since each has failed trials or none.")]);
        };
        let cell = &summary.as_chosen(self.results, best, group.cells.len())?;
        let mut lines = vec![format!(
            "Best{}{at}: {}: {}.",
            summary.goal_suffix(),
            summary.name_of(cell, &known),
            summary.describe_objectives(cell)
        )];
        let indent = if is_split { "  " } else { "" };
        let first = &summary.columns[summary.objectives[0].column];
        if let Some(cheapest) = cheapest.filter(|&cheapest| cheapest != best) {
            let cheaper = self.with_cost(cheapest, best, &known);
            lines.push(format!("{indent}Cheapest that does as well on {}: {cheaper}.", first.label()));
        } else if let Some((close, gap)) = self.cheapest_close(&group.cells, best) {
            let cheaper = self.with_cost(close, best, &known);
            lines.push(format!(
                "{indent}Cheaper, with no clear difference on {}: {cheaper}. The difference is {}.",
                first.label(),
                first.show(gap)
            ));
        }
        Ok(lines)
    }

    /// The cheapest of `cells` with no clear difference from `best` and a mean within its interval,
    /// if that is cheaper. Also returns the difference.
    fn cheapest_close(&self, cells: &[usize], best: usize) -> Option<(usize, Estimate)> {
        let (summary, differences) =
            (self.summary, self.conclusions.differences.as_ref().filter(|found| !found.is_named)?);
        let estimate = |position: usize| summary.cells[position].estimates[summary.objectives[0].column];
        let (low, high) = estimate(best)?.interval()?;
        let is_close = |&position: &usize| {
            let is_within = estimate(position).is_some_and(|found| (low..=high).contains(&found.mean));
            position == best || (is_within && differences.verdict(position) == Some(Verdict::Inconclusive))
        };
        let cheapest = summary.cheapest_of(summary.eligible(cells).filter(is_close))?;
        Some((cheapest, differences.first(cheapest)?.difference))
    }

    /// `cell 3 (d=24), whose search cost is 29,000 against 520,000 updates per run`.
    fn with_cost(&self, position: usize, best: usize, known: &[&str]) -> String {
        let summary = self.summary;
        let [own, theirs] =
            [position, best].map(|cell| number(summary.cost_of(&summary.cells[cell]).unwrap_or_default()));
        let (label, unit) = summary
            .cost
            .map(|cost| (summary.columns[cost].label(), summary.columns[cost].metric.unit.as_str()))
            .unwrap_or_default();
        let name = summary.name_of(&summary.cells[position], known);
        format!("{name}, whose {label} is {own} against {theirs} {unit}").trim_end().to_owned()
    }

    /// The count of each verdict on the first objective. If the units are too few for any, it says so and goes on to the next.
    fn tallies(&self, differences: &Differences) -> Vec<String> {
        if differences.on(0).next().is_none() {
            return vec!["No two cells that could be compared both have results yet.".to_owned()];
        }
        let mut sentences = Vec::new();
        for (index, objective) in self.summary.objectives.iter().enumerate() {
            let metric = self.summary.columns[objective.column].label();
            let Some(too_few) = too_few_units(self.summary, differences.on(index), &metric) else {
                sentences.push(self.tally(differences, index, &metric));
                break;
            };
            sentences.push(too_few);
        }
        sentences
    }

    fn tally(&self, differences: &Differences, objective: usize, metric: &str) -> String {
        let (summary, positions) = (self.summary, 0..self.summary.cells.len());
        let count =
            |verdict| differences.on(objective).filter(|found| found.verdict == verdict).count() as u64;
        let baselines: Vec<usize> =
            positions.clone().filter(|&cell| differences.is_baseline(cell)).take(2).collect();
        let against = match (&baselines[..], differences.is_named) {
            (&[only], true) => {
                let cell = &summary.cells[only];
                let failed = (cell.failed > 0)
                    .then(|| format!(", which has {},", counted(cell.failed.into(), "failed trial")));
                summary.name_of(cell, &[]) + &failed.unwrap_or_default()
            }
            (_, true) => "the baseline in each condition".to_owned(),
            _ if self.conclusions.winners.len() > 1 => "the best in each condition".to_owned(),
            _ => "the best".to_owned(),
        };
        let better = count(Verdict::Better);
        let better = if differences.is_named || better > 0 {
            format!("{} better, ", grouped(better))
        } else {
            String::new()
        };
        let failing = positions
            .clone()
            .filter(|&cell| differences.verdict(cell).is_some() && summary.cells[cell].failed > 0);
        let caveat = match failing.count() as u64 {
            0 => String::new(),
            count => format!(" That counts {} only by the trials that did not fail.", counted(count, "cell")),
        };
        format!(
            "Against {against} on {metric}: {better}{} worse, {} with no clear difference.{caveat}",
            grouped(count(Verdict::Worse)),
            grouped(count(Verdict::Inconclusive))
        )
    }

    /// The unit, and the tests behind the headline.
    pub fn method(&self) -> Vec<String> {
        let mut sentences = vec![crate::summary::unit(self.results, self.summary)];
        sentences.extend(self.summary.few_units_note());
        if let Some(differences) = &self.conclusions.differences {
            let methods = differences.on(0).map(|found| found.method);
            let (unpaired, others): (Vec<_>, Vec<_>) = methods.partition(|method| method.is_unpaired());
            let (known, paired): (Vec<_>, Vec<_>) =
                others.into_iter().partition(|method| matches!(method, Method::Exact | Method::OneSample));
            if !paired.is_empty() {
                sentences
                    .push(format!("Cells that met the same worlds are paired, by {}.", method_names(paired)));
            }
            if !known.is_empty() {
                sentences.push("A deterministic cell's result is a known constant.".to_owned());
            }
            if !unpaired.is_empty() {
                let count = counted(unpaired.len() as u64, "comparison");
                sentences.push(format!(
                    "Cells without results on just the same worlds and trials are unpaired ({count}), by {}.",
                    method_names(unpaired)
                ));
            }
            if matches!(self.summary.objectives[0].goal, Goal::Target(_)) {
                sentences
                    .push("Each is an intersection–union test of the distance from the target.".to_owned());
            }
            sentences.extend(differences.on(0).nth(1).map(|_| differences.guarantee()));
        }
        if let Some(leaders) = &self.conclusions.leaders {
            let methods = method_names(leaders.cells.iter().flatten().map(|lead| lead.runner_up.method));
            sentences.push(format!("A leader is ahead of every other kind in its cell, by {methods}, with Bonferroni's correction for all the cells."));
        }
        if let Some(precision) = self.results.manifest.experiment.precision {
            sentences.push(format!(
                "A cell stops at the first check at which its interval is within {} on each side, or when its trials run out.",
                number(precision)
            ));
        }
        if self.conclusions.effects.is_some() {
            sentences.push("Shares of the variance are first-order Sobol indices, from an additive model of the cells' means.".to_owned());
        }
        if let Some(ratings) = &self.conclusions.ratings {
            let model = if ratings.is_elo() { "the Bradley–Terry model's" } else { "mean returns" };
            sentences.push(format!(
                "Ratings are {model}. Their 95% intervals count all the games on one seed as one unit."
            ));
        }
        sentences
    }
}
