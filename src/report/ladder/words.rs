//! A ladder in sentences and tables.

use super::{Compute, EqualTime, Ladder, Series};
use crate::report::league::{ELO, show_strength};
use crate::report::page::{HtmlField, HtmlTable};
use crate::storage::spreadsheet;
use crate::sweep::Results;
use crate::{Estimate, Metric, Result};
use plyground_core::game::UPDATES_PER_DECISION;
use plyground_core::input::tree::{label, settings};
use plyground_core::wording::format::{
    capitalised, counted, duration, number, printable, with_decimals, without_trailing_zeros,
};
use plyground_stats::{MIN_UNITS, Verdict};

/// The headline speaks of so many series.
const MAX_NAMED: usize = 8;

/// A difference in `metric` with its unit: `4.2 [3.1, 5.0] percentage points`.
pub(in crate::report) fn gap(metric: &Metric, gap: Estimate) -> String {
    let unit = if metric.is_rate() { "percentage points" } else { &metric.unit };
    format!("{} {unit}", bare_gap(metric, gap)).trim_end().to_owned()
}

fn bare_gap(metric: &Metric, gap: Estimate) -> String {
    gap.show(|value| match value {
        _ if metric.is_rate() => {
            without_trailing_zeros(&with_decimals(100.0 * value, if value.abs() < 0.01 { 2 } else { 1 }))
        }
        _ => show_strength(metric, value),
    })
}

impl Ladder {
    /// `d=4`.
    pub(super) fn rung_name(&self, rung: usize) -> String {
        format!("{}={}", self.key, label(self.rungs[rung].params.get(&self.key).unwrap_or_default()))
    }

    /// `mcts`, or `agent=mcts, k=4`.
    pub(super) fn series_name(&self, series: &Series) -> String {
        if let Some(games) = self.trade.as_ref().and(super::trade::games_of(&self.rungs[series.rungs.start]))
        {
            return counted(games, "game");
        }
        let own = self.series_settings(series.rungs.start);
        match own.values().next().filter(|value| own.len() == 1 && value.is_string()) {
            Some(name) => label(name),
            None => settings(&own),
        }
    }

    pub(in crate::report) fn findings(&self) -> Vec<String> {
        let mut findings = Vec::from_iter(self.trade.as_ref().map(|trade| trade.sentence(self)));
        for series in self.series.iter().take(MAX_NAMED) {
            let sentences = [self.gain(series), self.returns(series), self.reversals(series)];
            let text = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
            findings.push(if self.series.len() > 1 {
                format!("{}: {text}", self.series_name(series))
            } else {
                text
            });
        }
        findings.extend((self.series.len() > MAX_NAMED).then(|| "--json has the other series.".to_owned()));
        findings
    }

    fn gain(&self, series: &Series) -> Option<String> {
        let doubled = match series.compute {
            Compute::Updates => "the updates for a decision".to_owned(),
            Compute::Time => "the time for a decision".to_owned(),
            Compute::Key => format!("`{}`", self.key),
        };
        let gain = gap(&self.metric, series.per_doubling?);
        let gain = if self.is_league {
            format!("buys {gain}")
        } else {
            format!("adds {gain} to the {}", self.metric.label)
        };
        let step = series
            .per_step
            .filter(|_| self.key == "d")
            .map(|step| format!(", and one more in `d` {}", bare_gap(&self.metric, step)));
        Some(format!("A doubling of {doubled} {gain}{}.", step.unwrap_or_default()))
    }

    fn returns(&self, series: &Series) -> Option<String> {
        let claim = match self.bend(series)? {
            Verdict::Worse => "The returns diminish",
            Verdict::Better => "The returns grow",
            Verdict::Inconclusive => "The returns do not clearly diminish",
        };
        let ([lower, upper, _], rungs) =
            (series.halves?.map(|gain| bare_gap(&self.metric, gain)), &series.rungs);
        let [end, start] =
            [rungs.len().div_ceil(2) - 1, rungs.len() / 2].map(|place| self.rung_name(rungs.start + place));
        Some(format!("{claim}: a doubling gives {lower} up to {end}, and {upper} from {start}."))
    }

    fn reversals(&self, series: &Series) -> Option<String> {
        let widest = series.reversals.iter().max_by(|one, other| one.1.mean.total_cmp(&other.1.mean));
        let Some(&([lower, higher], behind)) = widest else {
            let is_tested = self.rungs[series.rungs.clone()]
                .iter()
                .all(|rung| rung.strength.is_some_and(|found| found.low.is_some()));
            return is_tested.then(|| "No rung is clearly worse than a lower one.".to_owned());
        };
        let is_of_search = ["d", "budget"].contains(&self.key.as_str()) && series.compute != Compute::Key;
        Some(format!(
            "In {} of rungs the higher is clearly worse{}{} {} is {} behind {}.",
            counted(series.reversals.len() as u64, "pair"),
            if is_of_search { ", which is the mark of a pathology" } else { "" },
            if series.reversals.len() > 1 { ". In the widest," } else { ":" },
            self.rung_name(higher),
            gap(&self.metric, behind),
            self.rung_name(lower)
        ))
    }

    /// These vary from run to run.
    pub(in crate::report) fn timed_findings(&self) -> Vec<String> {
        let sentence = |EqualTime { series, seconds, lead }: &EqualTime| {
            let [own, other] = series.map(|series| self.series_name(&self.series[series]));
            let (side, size) =
                if lead.mean < 0.0 { ("below", lead.subtracted_from(0.0)) } else { ("above", *lead) };
            printable(&format!(
                "At equal CPU time, {} a decision, {own} is {} {side} {other}.",
                duration(*seconds),
                gap(&self.metric, size)
            ))
        };
        self.at_equal_time.iter().take(MAX_NAMED).map(sentence).collect()
    }

    /// Says where the scale starts, if the rungs meet each other.
    pub(super) fn anchor(&self) -> Option<String> {
        let series = (self.series.len() > 1).then(|| format!(" of {}", self.series_name(&self.series[0])));
        self.is_league.then(|| {
            format!("The first rung, {}{}, is rated 0.", self.rung_name(0), series.unwrap_or_default())
        })
    }

    pub(in crate::report) fn method(&self) -> Vec<String> {
        let strength = match (self.is_league, self.metric.unit == ELO) {
            (true, true) => {
                "Ratings are the Bradley–Terry model's, from games between near rungs.".to_owned()
            }
            (true, false) => {
                "Ratings are fitted by least squares to what near rungs win from each other.".to_owned()
            }
            (false, _) => format!("{} is the measure of strength.", capitalised(&self.metric.label)),
        };
        let intervals = if self
            .series
            .iter()
            .filter_map(|series| series.per_doubling)
            .any(|gain| gain.low.is_none())
        {
            format!(
                "Intervals need {MIN_UNITS} different games in every cell; deterministic players need random openings or more levels for that."
            )
        } else {
            "The 95% intervals resample whole seeds, and the tests of rungs allow for all their pairs."
                .to_owned()
        };
        [strength]
            .into_iter()
            .chain(self.anchor())
            .chain(["A gain is a least-squares slope.".to_owned(), intervals])
            .collect()
    }

    fn keys(&self) -> impl Iterator<Item = &String> {
        self.series_keys.iter().chain([&self.key])
    }

    pub(in crate::report) fn table(&self) -> HtmlTable {
        let has_updates = self.rungs.iter().any(|rung| rung.updates.is_some());
        let figures = [
            Some(self.metric.axis_label()),
            has_updates.then(|| "updates a decision".to_owned()),
            Some("CPU time a decision".to_owned()),
        ];
        let row = |rung: &super::Player| {
            let mean = |figure: Option<f64>, show: fn(f64) -> String| {
                HtmlField::estimate(figure.map(Estimate::bare), show)
            };
            let strength = HtmlField::estimate(
                rung.strength
                    .map(|found| if found.margin() == 0.0 { Estimate::bare(found.mean) } else { found }),
                |value| show_strength(&self.metric, value),
            );
            let figures = [
                Some(strength),
                has_updates.then(|| mean(rung.updates.map(|found| found.mean), number)),
                Some(mean(rung.seconds, duration)),
            ];
            self.keys()
                .map(|key| HtmlField::value(rung.params.get(key).unwrap_or_default()))
                .chain(figures.into_iter().flatten())
                .collect()
        };
        HtmlTable {
            headings: self
                .keys()
                .cloned()
                .chain(figures.into_iter().flatten())
                .map(|heading| printable(&heading))
                .collect(),
            rows: self.rungs.iter().map(row).collect(),
        }
    }

    pub(in crate::report) fn write_table(&self, results: &Results) -> Result<()> {
        let headings =
            self.keys().map(String::as_str).chain(["strength", "low", "high", UPDATES_PER_DECISION]);
        spreadsheet::write(&results.path().join("ladder.csv"), headings, |sheet| {
            self.rungs.iter().try_for_each(|rung| {
                self.keys().try_for_each(|key| sheet.value(rung.params.get(key)))?;
                sheet.estimate(rung.strength)?;
                sheet.number(rung.updates.map(|found| found.mean))?;
                sheet.end_row()
            })
        })
    }
}
