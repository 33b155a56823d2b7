//! The conclusions in words, for the terminal, the page and the viewer alike.

use std::collections::BTreeSet;

use super::conclusions::Winners;
use super::differences::Differences;
use super::{CellSummary, Conclusions, Summary};
use crate::input::tree::settings;
use crate::stats::{Estimate, Goal, Method, Verdict};
use crate::sweep::{Results, Unit};
use crate::wording::format::{counted, grouped, listed, number, printable};

/// More combinations of conditions than this are left to the table.
pub(super) const MAX_CONDITIONS: usize = 8;

impl Summary {
    /// `cell 12 (d=35, k=6)`, without the axes in `known`.
    pub(super) fn name_of(&self, cell: &CellSummary, known: &[&str]) -> String {
        let own = settings(cell.params.iter().filter(|(key, _)| !known.contains(&key.as_str())));
        if own.is_empty() { format!("cell {}", cell.number) } else { format!("cell {} ({own})", cell.number) }
    }

    /// `win rate 97% [88%, 99%], score 3,210 [3,150, 3,270]`.
    pub(crate) fn describe_objectives(&self, cell: &CellSummary) -> String {
        let figures = self.objectives.iter().filter_map(|objective| {
            let column = &self.columns[objective.column];
            Some(format!("{} {}", column.label(), column.show(cell.estimates[objective.column]?)))
        });
        let figures = figures.collect::<Vec<_>>().join(", ");
        if cell.failed > 0 {
            format!("{figures}, not counting {}", counted(cell.failed.into(), "failed trial"))
        } else {
            figures
        }
    }

    /// For a plot, which has no room to flag each cell.
    pub(super) fn failures_note(&self) -> Option<String> {
        let flagged =
            |cell: &CellSummary| format!("{} in {}", grouped(cell.failed.into()), self.name_of(cell, &[]));
        let cells: Vec<String> = self.cells.iter().filter(|cell| cell.failed > 0).map(flagged).collect();
        (!cells.is_empty()).then(|| format!("Failed trials are not counted: {}.", listed(&cells)))
    }

    /// What `Best` needs after it if higher is not better, such as ` (lowest death rate)`.
    pub(crate) fn goal_suffix(&self) -> String {
        let Some(objective) = self.objectives.first() else { return String::new() };
        let column = &self.columns[objective.column];
        match objective.goal {
            Goal::Maximise => String::new(),
            Goal::Minimise => format!(" (lowest {})", column.label()),
            Goal::Target(target) => {
                format!(" ({} nearest to {})", column.label(), column.metric.show(target))
            }
        }
    }
}

/// `the paired t-test and the sign test`.
pub(super) fn method_names(methods: impl IntoIterator<Item = Method>) -> String {
    listed(&BTreeSet::from_iter(methods).into_iter().map(Method::name).collect::<Vec<_>>())
}

pub(super) struct Headline<'r> {
    pub results: &'r Results,
    pub summary: &'r Summary,
    pub conclusions: &'r Conclusions,
}

impl Headline<'_> {
    pub fn findings(&self) -> Vec<String> {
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
            _ if has_choice => findings.extend(self.winners()),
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
                .map(|found| self.tally(found)),
        );
        findings.iter().map(|finding| printable(finding)).collect()
    }

    fn winners(&self) -> Vec<String> {
        let all = &self.conclusions.winners;
        let mut lines: Vec<String> =
            all.iter().take(MAX_CONDITIONS).flat_map(|winners| self.in_condition(winners)).collect();
        if all.len() > MAX_CONDITIONS {
            let more = counted((all.len() - MAX_CONDITIONS) as u64, "more combination");
            lines.push(format!("The table and differences.csv have the best in {more} of conditions."));
        }
        lines
    }

    fn in_condition(&self, Winners { group, best, cheapest }: &Winners) -> Vec<String> {
        let summary = self.summary;
        let is_split = self.conclusions.winners.len() > 1;
        let (at, known) = if is_split {
            (format!(" at {}", settings(&group.settings)), self.results.condition_axes())
        } else {
            Default::default()
        };
        let Some(best) = *best else {
            return vec![format!("No cell is named best{at}, since each has failed trials or none.")];
        };
        let cell = &summary.cells[best];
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
        lines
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

    fn tally(&self, differences: &Differences) -> String {
        let (summary, positions) = (self.summary, 0..self.summary.cells.len());
        let count = |verdict| {
            positions.clone().filter(|&cell| differences.verdict(cell) == Some(verdict)).count() as u64
        };
        if positions.clone().all(|cell| differences.verdict(cell).is_none()) {
            return "No two cells that could be compared both have results yet.".to_owned();
        }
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
            "Against {against} on {}: {better}{} worse, {} with no clear difference.{caveat}",
            summary.columns[summary.objectives[0].column].label(),
            grouped(count(Verdict::Worse)),
            grouped(count(Verdict::Inconclusive))
        )
    }

    /// The unit, and the tests behind the headline.
    pub fn method(&self) -> Vec<String> {
        let mut sentences = vec![unit(self.results, self.summary)];
        if let Some(differences) = &self.conclusions.differences {
            let methods =
                (0..self.summary.cells.len()).filter_map(|cell| Some(differences.first(cell)?.method));
            let (paired, unpaired): (Vec<_>, Vec<_>) = methods.partition(|method| method.is_paired());
            if !paired.is_empty() {
                sentences
                    .push(format!("Cells that met the same worlds are paired, by {}.", method_names(paired)));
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
            if differences.comparisons > 1 {
                let count = counted(differences.comparisons as u64, "comparison");
                sentences.push(format!("Bonferroni's correction allows for {count} on each objective."));
            }
        }
        if let Some(leaders) = &self.conclusions.leaders {
            let methods = method_names(leaders.cells.iter().flatten().map(|lead| lead.runner_up.method));
            sentences.push(format!("A leader is ahead of every other kind in its cell, by {methods}, with Bonferroni's correction."));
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
        if self.conclusions.ratings.is_some() {
            sentences.push("Ratings are the Bradley–Terry model's, with 95% intervals.".to_owned());
        }
        sentences
    }
}

/// What counts as one observation in `summary`.
pub(super) fn unit(results: &Results, summary: &Summary) -> String {
    let (world, manifest) = (&results.description.world, &results.manifest);
    let has_several = manifest.cells.iter().any(|cell| cell.fixed_worlds().is_some_and(|worlds| worlds > 1));
    let has_others = summary.cells.iter().any(|cell| cell.worlds.is_none());
    let (scope, others) = if has_others {
        (" in cells that go round several", " In the other cells it is the trial.")
    } else {
        ("", "")
    };
    if summary.cells.iter().any(|cell| cell.averaged_worlds().is_some()) {
        format!(
            "The unit is the {world}{scope}: the trials on each are averaged first, so the intervals speak for others like them. With unit = \"trial\" they speak for exactly these.{others}"
        )
    } else if summary.cells.iter().any(|cell| cell.worlds.is_some()) {
        format!("The unit is the {world}{scope}.{others}")
    } else if has_several && manifest.experiment.unit == Some(Unit::Trial) {
        format!("The unit is the trial, so the intervals speak for no other {world} than those played.")
    } else {
        "The unit is the trial: each counts as one observation.".to_owned()
    }
}
