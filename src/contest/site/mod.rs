//! `site/`: pages that work from a disk or any static host. They hold no log, path or seed.

mod pages;
mod runs;

use std::collections::HashSet;
use std::path::Path;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::Leaderboard;
use crate::Result;
use crate::scene::page;
use crate::storage::files;
use crate::sweep::{Contest, Results};
use plyground_core::wording::format::printable;
use runs::RunPages;

const ENTRIES: &str = "entries";
const RUNS: &str = "runs";

/// The digits at the end of a page's name.
const HASH_DIGITS: usize = 12;

struct Site<'s> {
    results: &'s Results,
    contest: &'s Contest,
    board: &'s Leaderboard,
}

pub(super) fn write(results: &Results, contest: &Contest, board: &Leaderboard) -> Result<()> {
    let (site, folder) = (Site { results, contest, board }, results.path().join("site"));
    files::prepare_subfolder(&folder)?;
    for subfolder in [ENTRIES, RUNS] {
        files::prepare_subfolder(&folder.join(subfolder))?;
    }
    let runs = RunPages::write(&site, &folder.join(RUNS))?;
    let mut entries = HashSet::new();
    for (place, row) in board.rows.iter().enumerate() {
        let name = entry_page(&row.name);
        files::write(
            &folder.join(ENTRIES).join(&name),
            site.render(include_str!("entry.html"), site.entry(place, &runs))?,
        )?;
        entries.insert(name);
    }
    files::write(&folder.join("index.html"), site.render(include_str!("index.html"), site.index())?)?;
    remove_other_pages(&folder.join(ENTRIES), &entries);
    remove_other_pages(&folder.join(RUNS), &runs.pages());
    Ok(())
}

impl Site<'_> {
    fn render(&self, body: &str, mut context: Value) -> Result<String> {
        context["contest"] = json!(printable(&self.contest.title));
        context["style"] = json!(include_str!("style.css"));
        page::render("site.html", &include_str!("frame.html").replace("{# body #}", body), &context)
    }
}

/// A name that is safe in any address and on any disk: some of `words`, and a hash of all that it stands for.
fn page_name(words: &str, identity: &str) -> String {
    let parts = words.split(|symbol: char| !symbol.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let start: String = parts.flat_map(|part| part.chars().chain(['-'])).take(40).collect();
    let hash = format!("{:016x}", xxh3_64(identity.as_bytes()));
    format!("{}{}.html", start.to_lowercase(), &hash[..HASH_DIGITS])
}

/// It stays the same from run to run, so a link to it lasts.
fn entry_page(name: &str) -> String {
    page_name(name, name)
}

/// Only pages with names such as ours are removed.
fn remove_other_pages(folder: &Path, kept: &HashSet<String>) {
    for entry in files::entries(folder) {
        let name = entry.file_name().to_string_lossy().into_owned();
        let digits = |stem: &str| stem.bytes().rev().take_while(u8::is_ascii_hexdigit).count();
        if name.strip_suffix(".html").is_some_and(|stem| digits(stem) >= HASH_DIGITS) && !kept.contains(&name)
        {
            files::remove_outdated(&entry.path());
        }
    }
}
