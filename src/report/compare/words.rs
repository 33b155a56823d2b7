//! A contrast as a table, and as sentences that can go into a paper.

use indexmap::{IndexMap, IndexSet};

use super::{CompareResult, ContrastRow};
use crate::report::headline::method_names;
use crate::wording::columns::Columns;
use plyground_core::input::tree::{at_settings, label, settings};
use plyground_core::wording::format::{
    capitalised, counted, grouped, listed, p_equals, p_value, percent, printable,
};
use plyground_stats::{Method, Verdict};

/// What the first side is, against the second.
#[derive(Clone, Copy, PartialEq)]
enum Finding {
    Higher,
    Lower,
    Equal,
    Unclear,
    Untested,
}

impl Finding {
    const ALL: [Self; 5] = [Self::Higher, Self::Lower, Self::Equal, Self::Unclear, Self::Untested];

    fn words(self) -> &'static str {
        ["higher", "lower", "equal", "not clearly different", "not tested"][self as usize]
    }
}

impl ContrastRow {
    /// A difference of rates is in percentage points.
    fn show_difference(&self, value: f64) -> String {
        let metric = &self.column.metric;
        let shown = if metric.is_rate() { percent(value).replace('%', "") } else { metric.show(value) };
        if value > 0.0 { format!("+{shown}") } else { shown }
    }

    fn finding(&self) -> Finding {
        match self.comparison.verdict {
            Verdict::Inconclusive if self.comparison.method == Method::Exact => Finding::Equal,
            Verdict::Inconclusive if self.comparison.units_needed.is_some() => Finding::Untested,
            Verdict::Inconclusive => Finding::Unclear,
            _ if self.comparison.difference.mean > 0.0 => Finding::Higher,
            _ => Finding::Lower,
        }
    }

    /// Whether its p-value means anything.
    fn is_tested(&self) -> bool {
        self.comparison.method != Method::Exact && self.finding() != Finding::Untested
    }
}

impl CompareResult {
    pub fn table(&self) -> Columns {
        let by = self.rows[0].by.keys().map(String::as_str);
        let mut table =
            Columns::new(by.chain(["metric", "a", "b", "a − b", "p", "adjusted p", "units", "a is"]))
                .with_key_columns(self.rows[0].by.len() + 1);
        for row in &self.rows {
            let (metric, comparison) = (&row.column.metric, &row.comparison);
            let failed =
                if row.failed > 0 { format!(" ({} failed)", grouped(row.failed)) } else { String::new() };
            let units = match comparison.pairs {
                0 => comparison.units.map(grouped).join(" + "),
                pairs => counted(pairs, "pair"),
            };
            let word = match row.finding() {
                Finding::Higher | Finding::Lower if metric.has_direction() => comparison.verdict.to_string(),
                Finding::Unclear => comparison.verdict.to_string(),
                finding => finding.words().to_owned(),
            };
            let [p, adjusted] = [comparison.p, comparison.p_adjusted]
                .map(|p| if row.is_tested() { p_value(p) } else { "–".to_owned() });
            table.row(row.by.values().map(label).chain([
                row.column.name.clone(),
                metric.show(row.means[0]),
                metric.show(row.means[1]),
                comparison.difference.show(|value| row.show_difference(value)),
                p,
                adjusted,
                units,
                word + &failed,
            ]));
        }
        table
    }

    /// One for each metric.
    pub fn sentences(&self) -> Vec<String> {
        let mut by_metric = IndexMap::<&str, Vec<&ContrastRow>>::new();
        for row in &self.rows {
            by_metric.entry(&row.column.name).or_default().push(row);
        }
        let sentence = |rows: &Vec<&ContrastRow>| {
            let claim = if let [only] = rows[..] { self.of_one(only) } else { self.of_several(rows) };
            printable(&format!("{} ({}).", capitalised(&claim), self.evidence(rows)))
        };
        by_metric.values().map(sentence).collect()
    }

    fn of_one(&self, row: &ContrastRow) -> String {
        let ([a, b], metric) = (&self.sides, row.column.label());
        let claim = match row.finding() {
            Finding::Unclear => format!("there is no clear difference in {metric} between {a} and {b}"),
            Finding::Untested => format!("the difference in {metric} between {a} and {b} is not tested"),
            Finding::Equal => format!("{metric} is the same with {a} as with {b}"),
            finding => format!("{metric} is {} with {a} than with {b}", finding.words()),
        };
        let at = at_settings(&row.by);
        let [first, second] = row.means.map(|mean| row.column.metric.show(mean));
        let difference = row.comparison.difference;
        let unit = if row.column.metric.is_rate() { " percentage points" } else { "" };
        let level = if self.rows.len() == 1 { "95% interval" } else { "adjusted interval" };
        let interval = difference.interval().map(|(low, high)| {
            format!(", {level} {} to {}", row.show_difference(low), row.show_difference(high))
        });
        format!(
            "{claim}{at}: {first} against {second}, a difference of {}{unit}{}",
            row.show_difference(difference.mean),
            interval.unwrap_or_default()
        )
    }

    fn of_several(&self, rows: &[&ContrastRow]) -> String {
        let ([a, b], metric) = (&self.sides, rows[0].column.label());
        let part = |finding: Finding| {
            let name = |row: &&&ContrastRow| {
                if row.by.len() == 1 { settings(&row.by) } else { format!("({})", settings(&row.by)) }
            };
            let places: Vec<String> =
                rows.iter().filter(|row| row.finding() == finding).map(|row| name(&row)).collect();
            (!places.is_empty()).then(|| format!("{} at {}", finding.words(), listed(&places)))
        };
        let parts: Vec<String> = Finding::ALL.into_iter().filter_map(part).collect();
        format!("with {a} against {b}, {metric} is {}", parts.join("; "))
    }

    /// The tests, the units, and the p-value or its correction.
    fn evidence(&self, rows: &[&ContrastRow]) -> String {
        let units = |row: &&ContrastRow| {
            let unit = |side: usize| if row.is_by_world[side] { self.world.as_str() } else { "trial" };
            let [first, second] = [0, 1].map(|side| counted(row.comparison.units[side], unit(side)));
            match row.comparison.pairs {
                0 => format!("{first} against {second} unpaired"),
                pairs => counted(pairs, &format!("paired {}", unit(0))),
            }
        };
        let units: Vec<String> = rows.iter().map(units).collect::<IndexSet<_>>().into_iter().collect();
        let mut parts = vec![format!(
            "{}, on {}",
            method_names(rows.iter().map(|row| row.comparison.method)),
            listed(&units)
        )];
        let holm = format!("by Holm's method for {}", counted(self.rows.len() as u64, "comparison"));
        parts.extend(rows.iter().any(|row| row.is_tested()).then(|| match rows {
            [only] if self.rows.len() == 1 => p_equals(only.comparison.p),
            [only] => format!("adjusted {}, {holm}", p_equals(only.comparison.p_adjusted)),
            _ => format!("adjusted {holm}"),
        }));
        if let Some(needed) = rows.iter().filter_map(|row| row.comparison.units_needed).max() {
            parts
                .push(format!("these are too few to show any difference, however large, and {needed} could"));
        }
        if let failed @ 1.. = rows.iter().map(|row| row.failed).sum() {
            parts.push(format!("{} left out", counted(failed, "failed trial")));
        }
        parts.join("; ")
    }
}
