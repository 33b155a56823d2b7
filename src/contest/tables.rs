//! The leaderboard for a terminal, a program and a spreadsheet.

use std::path::Path;

use serde_json::{Value, json};

use super::leaderboard::{Leaderboard, Standing, WinDrawLoss};
use crate::Result;
use crate::storage::spreadsheet;
use crate::wording::columns::Columns;
use plyground_core::wording::format::{grouped, number};
use plyground_stats::Domain;

impl WinDrawLoss {
    /// `12–0–8`.
    pub fn in_figures(self) -> String {
        self.0.map(|count| grouped(count as u64)).join("–")
    }
}

impl Leaderboard {
    /// The name of the metric that the leaderboard's `mean` is of.
    pub fn metric_name(&self) -> Option<&str> {
        Some(&self.matches.measures.first()?.metric.name)
    }

    /// Shows a rate to one decimal, since neighbours often differ by less than a percentage point.
    pub(super) fn show(&self, measure: usize, value: f64) -> String {
        let metric = &self.matches.measures[measure].metric;
        match Domain::of(metric) {
            _ if metric.is_rate() => format!("{:.1}%", 100.0 * value),
            Domain { low: 0.0, high: 1.0, .. } => format!("{value:.3}"),
            _ => number(value),
        }
    }

    fn fields(&self, row: &Standing) -> Value {
        let estimate = |measure: usize| row.estimates.get(measure).copied().flatten();
        let mut fields = json!({
            "rank": row.rank,
            "name": row.name,
            "mean": estimate(0).map(|found| found.mean),
            "low": estimate(0).and_then(|found| found.low),
            "high": estimate(0).and_then(|found| found.high),
            "faults": row.faults,
            "matches": self.matches_of(row).len(),
        });
        if let Some(WinDrawLoss(counts)) = self.record(row) {
            [fields["wins"], fields["draws"], fields["losses"]] = counts.map(Value::from);
        } else if self.matches.measures.len() > 1 {
            fields["tie_break"] = estimate(1).map(|found| found.mean).into();
        }
        fields["level_with_next"] = row.is_level_with_next.into();
        fields["built_in"] = row.is_built_in.into();
        let first_fault = self.matches_of(row).iter().find_map(|played| Some(&played.fault.as_ref()?.cause));
        fields["cause"] = json!(row.obstacle.as_ref().or(first_fault));
        fields
    }

    pub fn as_json(&self) -> Vec<Value> {
        self.rows.iter().map(|row| self.fields(row)).collect()
    }

    pub(super) fn write_table(&self, path: &Path) -> Result<()> {
        let rows = self.as_json();
        let headings: Vec<&String> =
            rows.iter().take(1).filter_map(Value::as_object).flat_map(|row| row.keys()).collect();
        spreadsheet::write_for_excel(path, &headings, |sheet| {
            for row in &rows {
                headings.iter().try_for_each(|heading| sheet.value(row.get(heading)))?;
                sheet.end_row()?;
            }
            Ok(())
        })
    }

    pub fn table(&self) -> String {
        let measures = self.matches.measures.iter().map(|measure| measure.metric.label.as_str());
        let record = self.is_league.then_some("won–drawn–lost");
        let headings =
            ["rank", "name"].into_iter().chain(measures).chain(record).chain(["faults", "vs next"]);
        let mut table = Columns::new(headings).with_key_columns(2);
        for (place, row) in self.rows.iter().enumerate() {
            let mut fields = vec![row.rank.to_string(), row.name.clone()];
            for (measure, estimate) in row.estimates.iter().enumerate() {
                fields.push(
                    estimate.map(|found| found.show(|value| self.show(measure, value))).unwrap_or_default(),
                );
            }
            fields.extend(self.record(row).map(WinDrawLoss::in_figures));
            let next = self.rows.get(place + 1).filter(|next| next.estimates.iter().any(Option::is_some));
            let remark = match next {
                _ if row.obstacle.is_some() => "cannot start",
                Some(_) if row.is_level_with_next => "no clear difference",
                Some(_) => "better",
                None => "",
            };
            table.row(fields.into_iter().chain([grouped(row.faults as u64), remark.to_owned()]));
        }
        table.to_string()
    }

    /// Says so if the trials are too few to tell any neighbours apart.
    fn too_few_trials(&self) -> Option<String> {
        self.units_needed.map(|needed| {
            format!("The seeds are too few to show any difference between neighbours, however large; --trials {needed} could.")
        })
    }

    /// How the figures are made, in a few sentences.
    pub fn method(&self) -> Vec<String> {
        let (world, mut sentences) = (&self.world, Vec::from_iter(self.too_few_trials()));
        if self.is_league {
            let seating = match self.seats {
                2 => "Every pair meets from both seats on the same seeds.",
                _ => "Every entry has every seat equally often, on the same seeds.",
            };
            let scoring = match self.seats {
                _ if self.matches.is_by_returns => {
                    "Entries are ranked by their mean return, and a forfeit counts as the worst that anyone has on that seed."
                }
                2 => "A win is worth 1 point, a draw ½, and a loss or a forfeit 0.",
                _ => {
                    "An entry gets 1 point for each opponent that it finishes ahead of, and ½ for a tie. A forfeit gets none."
                }
            };
            sentences.push(format!("{seating} {scoring}"));
            sentences.push(
                "Each 95% interval counts all of an entry's matches on one seed as one unit.".to_owned(),
            );
        } else {
            let labels: Vec<_> =
                self.matches.measures.iter().map(|measure| measure.metric.label.as_str()).collect();
            sentences.push(format!(
                "Every entry meets the same {world}s, and is ranked by {}.",
                labels.join(" and then by ")
            ));
            sentences.push(format!(
                "A forfeit counts as the worst result that anyone has on that {world}. The intervals are 95%."
            ));
        }
        sentences.push("Of entries with equal results, the one with fewer faults comes first. Neighbours are compared on the same trials, with Holm's correction.".to_owned());
        sentences
    }
}
