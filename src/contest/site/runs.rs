//! The site's pages with a run to watch.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;
use serde_json::json;

use super::{Site, entry_page, page_name};
use crate::Result;
use crate::bots::public_cause;
use crate::contest::matches::Match;
use crate::scene::page;
use crate::storage::{files, version};
use plyground_core::wording::format::printable;

const TEMPLATE: &str = include_str!("run.html");

/// The name of each run's page, by its cell and trial.
pub(super) struct RunPages(HashMap<(u32, u32), String>);

impl RunPages {
    /// A run that cannot be drawn has no page.
    pub fn write(site: &Site, folder: &Path) -> Result<Self> {
        let mut wanted = BTreeSet::new();
        for row in &site.board.rows {
            let faults = site.board.commonest_faults(row).into_iter().map(|faults| faults.example);
            let shown = site.board.highlights(row).into_iter().map(|(_, played)| played).chain(faults);
            wanted.extend(shown.map(|played| (played.cell, played.trial)));
        }
        let write = |&run: &(u32, u32)| Ok(write_page(site, run, folder)?.map(|name| (run, name)));
        let written: Result<Vec<_>> = Vec::from_iter(wanted).par_iter().map(write).collect();
        Ok(Self(written?.into_iter().flatten().collect()))
    }

    pub fn page_of(&self, played: &Match) -> Option<&String> {
        self.0.get(&(played.cell, played.trial))
    }

    pub fn pages(&self) -> HashSet<String> {
        self.0.values().cloned().collect()
    }
}

/// Drawing a run is slow, so its page is named by all that it depends on, and is written only once.
fn write_page(site: &Site, (cell, trial): (u32, u32), folder: &Path) -> Result<Option<String>> {
    let Site { results, contest, .. } = site;
    let (planned, line) = (results.check_cell(cell)?, results.journalled(cell, trial)?);
    let names: Vec<&str> =
        contest.seats.iter().filter_map(|seat| planned.params.get(seat)?.as_str()).collect();
    let faults = line.faults.iter().filter_map(|fault| {
        Some(printable(&format!(
            "{} forfeits where this ends: {}.",
            names.get(fault.seat)?,
            public_cause(&fault.cause)
        )))
    });
    let mut context = json!({
        "title": printable(&names.join(" against ")),
        "entries": Vec::from_iter(names.iter().map(|name| json!({"name": printable(name), "page": entry_page(name)}))),
        "faults": Vec::from_iter(faults),
        "support": page::SUPPORT,
    });
    let look = (version::PROGRAM, site.render(TEMPLATE, context.clone())?);
    let name = page_name(
        &names.join(" "),
        &json!([look, planned.params, trial, line.metrics, line.recording]).to_string(),
    );
    let path = folder.join(&name);
    if path.is_symlink() || !path.is_file() {
        let film = results.replay(cell, trial).and_then(|replay| replay.film(&results.registry));
        let Ok(player) = film.and_then(|mut film| page::player(film.as_mut())) else { return Ok(None) };
        context["player"] = player.into();
        files::write(&path, site.render(TEMPLATE, context)?)?;
    }
    Ok(Some(name))
}
