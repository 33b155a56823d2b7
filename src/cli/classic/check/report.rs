//! The table and the pages of a check of many levels.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::range::expressive_range;
use crate::Result;
use crate::games::classic::{Checked, Verdict, advice, tally};
use crate::plot::Picture;
use crate::scene::{map, page};
use crate::storage::{files, ledger, spreadsheet};
use plyground_core::wording::format::{counted, grouped, percent};

/// So that a browser can open a page, however many levels there are.
const LEVELS_A_PAGE: usize = 200;

/// Writes `levels.csv`, the plot and the pages into `folder`. Returns the path of the first page. `conditions`
/// says in words what the levels were checked under.
pub fn write_report(folder: &Path, levels: &[(String, Checked)], conditions: &str) -> Result<PathBuf> {
    write_table(&folder.join("levels.csv"), levels)?;
    let plot = expressive_range(levels).map(|plot| ("expressive-range", plot));
    Picture::save_all(folder, plot.as_slice())?;

    let tallies = Value::from_iter(tally(levels).map(|(result, standing, count)| {
        let share = percent(count as f64 / levels.len() as f64);
        json!({"class": result.name(), "standing": standing, "count": grouped(count), "share": share})
    }));
    // Those that need a look come first.
    let mut ordered = Vec::from_iter(levels);
    ordered.sort_by_key(|(_, level)| (level.check.result, !level.needs_a_look()));
    let pages = Vec::from_iter((1..=ordered.len().div_ceil(LEVELS_A_PAGE)).map(page_name));
    for (number, own) in ordered.chunks(LEVELS_A_PAGE).enumerate() {
        let context = json!({
            "title": format!("A check of {}", counted(levels.len() as u64, "level")),
            "conditions": conditions,
            "tallies": tallies,
            "advice": advice(levels),
            "map_style": map::STYLE,
            "map_key": map::KEY,
            "plot": plot.as_ref().filter(|_| number == 0).map(|(_, plot)| &plot.svg),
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
    let further = (pages.len() + 1..).map(|number| folder.join(page_name(number)));
    further.take_while(|page| ledger::lists(page)).for_each(|page| files::remove_outdated(&page));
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
        "warning",
    ];
    spreadsheet::write(path, headings, |sheet| {
        levels.iter().try_for_each(|(name, Checked { check, measures, warning, .. })| {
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
            sheet.text(warning.as_deref().unwrap_or_default())?;
            sheet.end_row()
        })
    })
}

fn shown(name: &str, level @ Checked { check, measures, map, .. }: &Checked) -> Value {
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
    json!({"name": name, "class": check.result.name(), "cause": level.remark(), "facts": facts, "map": map})
}
