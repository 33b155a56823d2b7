//! A contrast as a table, and as sentences that can go into a paper.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::{CompareResult, ContrastRow};
use crate::report::headline::method_names;
use crate::sweep::{Clause, Relation};
use crate::wording::columns::Columns;
use plyground_core::input::tree::{Table, label, settings};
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

/// How settings are written.
#[derive(Clone, Copy)]
enum Wording {
    /// `agent=steady,k=6`.
    Keys,
    /// `steady with k = 6`.
    Prose,
}

impl Wording {
    fn of(self, selection: &str) -> String {
        let (Self::Prose, Ok(clauses)) = (self, Clause::parse_all(selection)) else {
            return selection.to_owned();
        };
        in_prose(clauses)
    }

    fn place(self, by: &Table) -> String {
        let clause = |(key, value): (_, &Value)| Clause {
            key: String::as_str(key),
            relation: Relation::Is,
            values: vec![value.clone()],
        };
        match self {
            Self::Keys => format!("at {}", settings(by)),
            Self::Prose if by.values().any(Value::is_string) => {
                format!("for {}", in_prose(by.iter().map(clause).collect()))
            }
            Self::Prose => format!("at {}", in_prose(by.iter().map(clause).collect())),
        }
    }
}

/// A name explains itself, and a number needs its key.
fn in_prose(clauses: Vec<Clause>) -> String {
    let values = |clause: &Clause| {
        Vec::from_iter(clause.values.iter().map(|value| label(value).replace('=', " = "))).join(" or ")
    };
    let is_name = |clause: &Clause| {
        clause.relation == Relation::Is
            && clause.values.iter().all(|value| value.is_string() || value.is_object())
    };
    let (names, others): (Vec<_>, Vec<_>) = clauses.into_iter().partition(is_name);
    let setting = |clause: &Clause| {
        let sign = if clause.relation == Relation::IsNot { "other than" } else { clause.relation.sign() };
        format!("{} {sign} {}", clause.key, values(clause))
    };
    let parts = [Vec::from_iter(names.iter().map(values)), Vec::from_iter(others.iter().map(setting))];
    Vec::from_iter(parts.iter().filter(|part| !part.is_empty()).map(|part| listed(part))).join(" with ")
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

    /// One for each metric, to go with the table.
    pub fn sentences(&self) -> Vec<String> {
        self.sentences_in(Wording::Keys)
    }

    /// One for each metric, to stand alone in a paper.
    pub fn prose(&self) -> Vec<String> {
        self.sentences_in(Wording::Prose)
    }

    fn sentences_in(&self, wording: Wording) -> Vec<String> {
        let mut by_metric = IndexMap::<&str, Vec<&ContrastRow>>::new();
        for row in &self.rows {
            by_metric.entry(&row.column.name).or_default().push(row);
        }
        let sentence = |rows: &Vec<&ContrastRow>| {
            let claim = if let [only] = rows[..] {
                self.of_one(only, wording)
            } else {
                self.of_several(rows, wording)
            };
            let (claim, evidence) = (capitalised(&claim), self.evidence(rows));
            printable(&if rows.len() > 1 && matches!(wording, Wording::Prose) {
                format!("{claim}. These are by {evidence}.")
            } else {
                format!("{claim} ({evidence}).")
            })
        };
        by_metric.values().map(sentence).collect()
    }

    fn of_one(&self, row: &ContrastRow, wording: Wording) -> String {
        let ([a, b], metric) = (self.sides.each_ref().map(|side| wording.of(side)), row.column.label());
        let claim = match row.finding() {
            Finding::Unclear => format!("there is no clear difference in {metric} between {a} and {b}"),
            Finding::Untested => format!("the difference in {metric} between {a} and {b} is not tested"),
            Finding::Equal => format!("{metric} is the same with {a} as with {b}"),
            finding => format!("{metric} is {} with {a} than with {b}", finding.words()),
        };
        let at = if row.by.is_empty() { String::new() } else { format!(" {}", wording.place(&row.by)) };
        format!("{claim}{at}: {}", self.sizes(row))
    }

    fn sizes(&self, row: &ContrastRow) -> String {
        let [first, second] = row.means.map(|mean| row.column.metric.show(mean));
        let difference = row.comparison.difference;
        let unit = if row.column.metric.is_rate() { " percentage points" } else { "" };
        let level = if self.rows.len() == 1 { "95% interval" } else { "adjusted interval" };
        let interval = difference.interval().map(|(low, high)| {
            format!(", {level} {} to {}", row.show_difference(low), row.show_difference(high))
        });
        format!(
            "{first} against {second}, a difference of {}{unit}{}",
            row.show_difference(difference.mean),
            interval.unwrap_or_default()
        )
    }

    fn of_several(&self, rows: &[&ContrastRow], wording: Wording) -> String {
        let ([a, b], metric) = (self.sides.each_ref().map(|side| wording.of(side)), rows[0].column.label());
        let part = |finding: Finding| {
            let name = |row: &&ContrastRow| match wording {
                Wording::Keys if row.by.len() == 1 => settings(&row.by),
                Wording::Keys => format!("({})", settings(&row.by)),
                Wording::Prose => {
                    let p = row
                        .is_tested()
                        .then(|| format!(", adjusted {}", p_equals(row.comparison.p_adjusted)));
                    format!("{} ({}{})", wording.place(&row.by), self.sizes(row), p.unwrap_or_default())
                }
            };
            let places = Vec::from_iter(rows.iter().filter(|row| row.finding() == finding).map(name));
            let places = match (wording, places.split_last()?) {
                (Wording::Keys, _) => format!("at {}", listed(&places)),
                (Wording::Prose, (only, [])) => only.clone(),
                // A paper needs them all, however many they are.
                (Wording::Prose, (last, others)) => format!("{} and {last}", others.join(", ")),
            };
            Some(format!("{} {places}", finding.words()))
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
