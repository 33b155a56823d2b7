//! The dynamics as JSON, tables and a page.

use std::path::Path;

use serde_json::{Value, json};

use super::Dynamics;
use super::study::Study;
use super::words::format_share;
use crate::report::page::{self, HtmlField, HtmlTable};
use crate::report::{Plots, save_plots};
use crate::storage::{files, spreadsheet};
use crate::wording::columns::wrapped;
use crate::{Error, Result};
use plyground_core::input::tree::settings;
use plyground_core::wording::format::{counted, printable, with_decimals};
use plyground_stats::Estimate;

/// A terminal gets the table of this many kinds.
const MAX_PRINTED: usize = 20;

/// One figure for each kind.
struct KindColumn<'s> {
    name: &'static str,
    heading: &'static str,
    values: &'s [Estimate],
    /// `None` for a share.
    decimals: Option<usize>,
}

impl KindColumn<'_> {
    fn show(&self, value: f64) -> String {
        self.decimals.map_or_else(|| format_share(value), |decimals| with_decimals(value, decimals))
    }
}

impl Study {
    fn columns(&self) -> [KindColumn<'_>; 5] {
        let (figures, share) =
            (&self.figures, |name, heading, values| KindColumn { name, heading, values, decimals: None });
        [
            share("alpha_rank", "α-rank", &figures.alpha_rank[..]),
            share("moran", "Moran process", &figures.moran),
            share("replicator", "replicator, at the end", self.last_mix()),
            share("nash_mixture", "Nash mixture", &figures.nash_mixture),
            KindColumn {
                name: "nash_average",
                heading: "Nash average",
                values: &figures.nash_averages,
                decimals: Some((3.0 - self.payoffs.spread().log10().floor()).clamp(0.0, 15.0) as usize),
            },
        ]
    }

    /// One `part` of each estimate.
    fn numbers(&self, part: fn(&Estimate) -> Option<f64>) -> Value {
        let (figures, list) =
            (&self.figures, |values: &[Estimate]| Value::from_iter(values.iter().map(part)));
        let rows = |values: &[Estimate]| Value::from_iter(values.chunks(self.kinds.len()).map(list));
        let nash = json!({"mixture": list(&figures.nash_mixture), "averages": list(&figures.nash_averages)});
        let mut numbers = json!({
            "payoff": null,
            "fixation": null,
            "alpha_rank": list(&figures.alpha_rank),
            "replicator": {"times": self.points.times, "states": rows(&figures.states)},
            "nash": (!figures.nash_mixture.is_empty()).then_some(nash),
            "moran": {"shares": list(&figures.moran)},
        });
        numbers["payoff"] = rows(&figures.payoff);
        numbers["fixation"] =
            rows(&Vec::from_iter(figures.log_fixation.iter().map(|log| log.map(libm::exp))));
        numbers
    }

    fn as_json(&self) -> Value {
        let mut json = json!({"setting": self.setting, "kinds": self.kinds, "headline": ([self.verdict(), self.evidence()].concat())});
        if let (Value::Object(json), Value::Object(numbers)) =
            (&mut json, self.numbers(|found| Some(found.mean)))
        {
            json.extend(numbers);
        }
        json["why_no_nash"] = self.why_no_nash().into();
        if !self.resamples.is_empty() {
            (json["low"], json["high"]) = (self.numbers(|found| found.low), self.numbers(|found| found.high));
        }
        json
    }

    fn html_table(&self) -> HtmlTable {
        let columns = Vec::from_iter(self.columns().into_iter().filter(|column| !column.values.is_empty()));
        let row = |&kind: &usize| {
            let figures = columns
                .iter()
                .map(|column| HtmlField::estimate(Some(column.values[kind]), |value| column.show(value)));
            [HtmlField::value(&self.kinds[kind].as_str().into())].into_iter().chain(figures).collect()
        };
        let headings = ["kind"].into_iter().chain(columns.iter().map(|column| column.heading));
        HtmlTable {
            headings: headings.map(str::to_owned).collect(),
            rows: self.ranking.iter().map(row).collect(),
        }
    }

    fn table(&self) -> String {
        let mut table = self.html_table();
        let all = counted(table.rows.len() as u64, "kind");
        let cut = (table.rows.len() > MAX_PRINTED)
            .then(|| format!("These are the first {MAX_PRINTED} of {all}.\n"));
        table.rows.truncate(MAX_PRINTED);
        table.for_terminal() + &cut.unwrap_or_default()
    }
}

impl Dynamics {
    /// What `plyground dynamics --json` prints.
    pub fn to_json(&self) -> Value {
        let mut json = self.studies[0].as_json();
        if self.studies.len() > 1 {
            json["by_setting"] = self.studies.iter().map(Study::as_json).collect();
        }
        (json["format"], json["options"]) = (json!(1), json!(self.options));
        (json["method"], json["notices"]) = (json!(self.method()), json!(self.notices));
        json
    }

    /// For a terminal.
    pub(crate) fn text(&self) -> String {
        let table = if let [only] = &self.studies[..] { only.table() + "\n" } else { String::new() };
        table
            + &Vec::from_iter(
                self.headline().iter().chain([&self.method()]).map(|sentence| wrapped(sentence)),
            )
            .join("\n")
    }

    /// Writes `dynamics.json`, `kinds.csv`, `dynamics.html` and any plots into `folder`.
    pub fn write(&self, folder: &Path) -> Result<()> {
        self.write_noting(folder).map(drop)
    }

    /// Also says which plots do not have the size that was asked for.
    pub(crate) fn write_noting(&self, folder: &Path) -> Result<Vec<String>> {
        let table = folder.join("kinds.csv");
        if folder.join("manifest.json").exists() {
            return Err(Error::input(format!(
                "{} holds a sweep's results and plots; name a folder of its own",
                folder.display()
            )));
        }
        files::check_writable(&table)?;
        files::write_json(&folder.join("dynamics.json"), &self.to_json())?;
        self.write_table(&table)?;

        let is_one = self.studies.len() == 1;
        let (mut pictures, mut sections) = (Vec::new(), Vec::new());
        let shown = |(name, picture): &(String, crate::plot::Picture)| picture.for_page(name);
        if !is_one && self.plots == Plots::Drawn {
            pictures.push(("settings".to_owned(), self.overview()));
        }
        let overview = pictures.first().map(shown);
        for (number, study) in (1..).zip(&self.studies) {
            let own = if study.points.alphas.is_empty() { Vec::new() } else { self.pictures(study) };
            let (first, prefix) = (pictures.len(), if is_one { String::new() } else { format!("{number}-") });
            pictures.extend(own.into_iter().map(|(name, picture)| (format!("{prefix}{name}"), picture)));
            sections.push(json!({
                "setting": printable(&settings(&study.setting)),
                "verdict": study.verdict().join(" "),
                "evidence": study.evidence(),
                "plots": Value::from_iter(pictures[first..].iter().map(shown)),
                "grid": study.html_table(),
            }));
        }
        save_plots(&folder.join("plots"), &pictures)?;
        let context = json!({
            "name": format!("Which mix lasts: {}", printable(&self.name)),
            "caption": printable(&self.caption),
            "method": self.method(),
            "notices": self.notices,
            "overview": overview,
            "sections": sections,
        });
        files::write(&folder.join("dynamics.html"), page::framed(include_str!("page.html"), &context)?)?;
        let unsized_plots =
            pictures.iter().filter(|(_, picture)| self.paper.size != picture.heading.paper.size);
        Ok(unsized_plots
            .map(|(name, _)| format!("The labels of {name} do not fit --size, so it has its usual size."))
            .collect())
    }

    fn write_table(&self, path: &Path) -> Result<()> {
        let first = &self.studies[0];
        let figures =
            first.columns().into_iter().flat_map(|column| spreadsheet::estimate_headings(column.name));
        spreadsheet::write(
            path,
            first.setting.keys().cloned().chain(["kind".to_owned()]).chain(figures),
            |sheet| {
                for (study, &kind) in
                    self.studies.iter().flat_map(|study| study.ranking.iter().map(move |kind| (study, kind)))
                {
                    sheet.values(study.setting.values())?;
                    sheet.text(&study.kinds[kind])?;
                    study
                        .columns()
                        .iter()
                        .try_for_each(|column| sheet.estimate(column.values.get(kind).copied()))?;
                    sheet.end_row()?;
                }
                Ok(())
            },
        )
    }
}
