//! The table and the pages of a check of many levels.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Checked, Verdict};
use crate::error::Result;
use crate::plot::{Heading, Heatmap, Panel, Picture, Quantity, Style};
use crate::scene::page;
use crate::stats::Estimate;
use crate::storage::{files, spreadsheet};
use crate::wording::format::{counted, grouped, percent};

/// So that a browser can open a page, however many levels there are.
const LEVELS_A_PAGE: usize = 200;

/// The expressive range has this many rows and columns.
const BINS: usize = 10;

/// Writes `levels.csv`, the plot and the pages into `folder`. Returns the path of the first page. `conditions`
/// says in words what the levels were checked under.
pub fn write_report(folder: &Path, levels: &[(String, Checked)], conditions: &str) -> Result<PathBuf> {
    write_table(&folder.join("levels.csv"), levels)?;
    let plot = expressive_range(levels);
    plot.as_ref().map_or(Ok(()), |plot| plot.save_both(folder, "expressive-range"))?;

    let count = |verdict| levels.iter().filter(|(_, level)| level.check.result == verdict).count();
    let tally = |verdict: Verdict| {
        let share = percent(count(verdict) as f64 / levels.len() as f64);
        json!({"class": verdict.name(), "count": grouped(count(verdict) as u64), "share": share})
    };
    let tallies = Value::from_iter(Verdict::ALL.into_iter().filter(|&verdict| count(verdict) > 0).map(tally));
    // Those that need a look come first.
    let mut ordered = Vec::from_iter(levels);
    ordered.sort_by_key(|(_, level)| level.check.result);
    let pages = Vec::from_iter((1..=ordered.len().div_ceil(LEVELS_A_PAGE)).map(page_name));
    for (number, own) in ordered.chunks(LEVELS_A_PAGE).enumerate() {
        let context = json!({
            "title": format!("A check of {}", counted(levels.len() as u64, "level")),
            "conditions": conditions,
            "tallies": tallies,
            "plot": plot.as_ref().filter(|_| number == 0).map(|plot| &plot.svg),
            "levels": Value::from_iter(own.iter().map(|(name, level)| shown(name, level))),
            "page": number + 1,
            "pages": pages.len(),
            "previous": number.checked_sub(1).map(|number| &pages[number]),
            "next": pages.get(number + 1),
        });
        files::write(
            &folder.join(&pages[number]),
            page::render("check.html", include_str!("page.html"), &context)?,
        )?;
    }
    // An earlier check may have had more.
    for number in pages.len() + 1.. {
        if std::fs::remove_file(folder.join(page_name(number))).is_err() {
            break;
        }
    }
    Ok(folder.join(page_name(1)))
}

fn page_name(number: usize) -> String {
    if number == 1 { "check.html".to_owned() } else { format!("check-{number}.html") }
}

fn write_table(path: &Path, levels: &[(String, Checked)]) -> Result<()> {
    let headings = [
        "name",
        "result",
        "completion",
        "frames",
        "jumps",
        "updates",
        "leniency",
        "linearity",
        "density",
        "cause",
    ];
    spreadsheet::write(path, headings, |sheet| {
        levels.iter().try_for_each(|(name, Checked { check, measures, .. })| {
            sheet.text(name)?;
            sheet.text(check.result.name())?;
            for number in
                [check.completion.into(), check.frames.into(), check.jumps.into(), check.updates as f64]
            {
                sheet.number(Some(number).filter(|_| check.result != Verdict::NotALevel))?;
            }
            for measure in [measures.leniency, measures.linearity, measures.density] {
                sheet.number(measure)?;
            }
            sheet.text(check.cause.as_deref().unwrap_or_default())?;
            sheet.end_row()
        })
    })
}

fn shown(name: &str, Checked { check, measures, map }: &Checked) -> Value {
    let mut facts = Vec::new();
    if let [Some(leniency), Some(linearity), Some(density)] =
        [measures.leniency, measures.linearity, measures.density]
    {
        facts.push(match check.result {
            Verdict::Won => {
                format!("{}, {}", counted(check.frames.into(), "frame"), counted(check.jumps.into(), "jump"))
            }
            _ => format!("the search stopped at {}", percent(check.completion.into())),
        });
        facts.push(counted(check.updates, "update"));
        facts.push(
            format!("leniency {leniency:.3}, linearity {linearity:.2}, density {density:.2}")
                .replace('-', "−"),
        );
    }
    json!({"name": name, "class": check.result.name(), "cause": check.cause, "facts": facts, "map": map})
}

/// How many levels have each linearity and leniency.
fn expressive_range(levels: &[(String, Checked)]) -> Option<Picture> {
    let points = Vec::from_iter(
        levels.iter().filter_map(|(_, level)| level.measures.linearity.zip(level.measures.leniency)),
    );
    let leniencies = points.iter().map(|&(_, leniency)| leniency);
    let (least, most) = (leniencies.clone().reduce(f64::min)?, leniencies.reduce(f64::max)?);
    // In thousandths, so that the bounds of the rows are round numbers.
    let step = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let bin = |leniency: f64, step: i64| ((leniency * 1000.0).round() as i64).div_euclid(step);
    let step = step.skip(2).find(|&step| bin(most, step) - bin(least, step) < BINS as i64)?;
    let (top, bottom) = (bin(most, step), bin(least, step).min(bin(most, step) - 3));
    let mut counts = BTreeMap::<_, f64>::new();
    for &(linearity, leniency) in &points {
        let column = ((linearity * BINS as f64) as usize).min(BINS - 1);
        *counts.entry((column, (top - bin(leniency, step)) as usize)).or_default() += 1.0;
    }
    let bound = |row: i64| ((row * step) as f64 / 1000.0).to_string().replace('-', "−");
    let content =
        counts.into_iter().map(|((column, row), count)| (column, row, Estimate::bare(count))).collect();
    let heatmap = Heatmap {
        heading: Heading {
            title: "Expressive range".to_owned(),
            caption: format!("{}, by linearity and leniency", counted(points.len() as u64, "level")),
            notes: Vec::new(),
        },
        quantity: Quantity { label: "levels".to_owned(), style: Style::Plain },
        column_title: "linearity".to_owned(),
        columns: (0..BINS)
            .map(|tenths| format!("{}–{}", tenths as f64 / 10.0, (tenths + 1) as f64 / 10.0))
            .collect(),
        row_title: "leniency".to_owned(),
        rows: (bottom..=top).rev().map(|row| format!("{} to {}", bound(row), bound(row + 1))).collect(),
        panels: vec![Panel { title: String::new(), content }],
    };
    Some(heatmap.draw())
}
