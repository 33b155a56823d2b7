//! Joins the shards of one sweep into the folder that a single run would have made.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use super::{Folder, Plan, bot_logs, journal, timings};
use crate::bots::Versions;
use crate::{Error, Result};
use plyground_core::wording::format::{counted, printable};

/// A list of every missing shard could run to thousands.
const MAX_NAMED: usize = 20;

/// Unless `partial`, refuses a set of shards that does not add up to the whole sweep.
pub(crate) fn merge(paths: &[PathBuf], out: &Path, partial: bool) -> Result<Folder> {
    let shards = read_manifests(paths)?;
    let (first_path, first) = shards.first().ok_or_else(|| Error::input("there are no shards to merge"))?;
    let mut problems = mismatched_shards(&shards);
    if !partial {
        problems.extend(incomplete_shards(&shards)?);
    }
    if !problems.is_empty() {
        return Err(Error::input(format!("cannot merge:\n  {}", problems.join("\n  "))));
    }

    let mut manifest = first.clone();
    manifest.shard = None;
    let mut folder = Folder::claim(out, manifest, &first.read_copies(first_path)?, None)?;
    folder.take_trials(&shards)?;
    Ok(folder)
}

impl Folder {
    /// Takes over what this folder lacks of the trials in the folders at `paths`, which must hold
    /// the experiment of `plan` or a smaller one.
    pub fn reuse(&mut self, paths: &[PathBuf], plan: &Plan) -> Result<()> {
        let others = read_manifests(paths)?;
        let refuse_any = |path: &Path, differences: &[String]| match differences.join("; ") {
            listed if listed.is_empty() => Ok(()),
            listed => {
                Err(Error::input(format!("cannot take over the trials of {}: {listed}", path.display())))
            }
        };
        for (path, other) in &others {
            let mut differences = other.incompatibilities_with(&self.manifest, path)?;
            if path.canonicalize().ok() == self.path.canonicalize().ok() {
                differences.push("it is the folder that is being written".to_owned());
            }
            refuse_any(path, &differences)?;
        }
        let Some((first, _)) = others.first() else { return Ok(()) };
        let found = plan.recheck(&others)?;
        refuse_any(first, &found.changes)?;
        for notice in found.notices {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
        self.take_trials(&others)
    }

    /// A whole sweep takes the timings of the trials that are new to it. A shard takes none, or a
    /// merge could count them twice.
    pub(super) fn take_trials(&mut self, others: &[(&Path, Manifest)]) -> Result<()> {
        let Self { path: out, manifest, done, timings: own_timings, .. } = self;
        let unwritable = |cause| Error::writing(&out.join(journal::FILE), cause);
        let mut seen = journal::seen(out, &manifest.cells, |_| true)?;
        let mut writer = BufWriter::new(journal::append_to(out).map_err(unwritable)?);
        let hashes = manifest.hashes_for_sharding();
        for (path, other) in others {
            let renumbered = other.cell_numbers_among(&manifest.cells);
            let (mut written, mut new_trials) = (Ok(()), vec![0; renumbered.len()]);
            journal::scan(
                path,
                &other.cells,
                |_| true,
                |entry, _| {
                    let (Some(cell), trial) = (renumbered[entry.cell as usize], entry.trial as usize) else {
                        return;
                    };
                    if entry.trial >= manifest.cells[cell].trials {
                        return;
                    }
                    let is_ours = manifest.owns(|| hashes[cell], entry.trial);
                    if written.is_err() || !is_ours || done[cell].contains(trial) {
                        return;
                    }
                    let was_seen = seen[cell].put(trial);
                    done[cell].set(trial, entry.metrics.is_some());
                    new_trials[entry.cell as usize] += u64::from(!was_seen || entry.metrics.is_some());
                    entry.cell = cell as u32;
                    written = entry.write_to(&mut writer);
                },
            )?;
            written.map_err(unwritable)?;
            if manifest.shard.is_none() {
                let timings = timings::read(path, renumbered.len());
                for ((cell, timing), trials) in renumbered.into_iter().zip(timings).zip(new_trials) {
                    if let Some(cell) = cell {
                        own_timings[cell] += timing.of_trials(trials);
                    }
                }
                if let Some(shard) = other.shard {
                    bot_logs::copy(path, shard, out)?;
                }
            }
        }
        writer.flush().map_err(unwritable)?;
        timings::write(out, &manifest.cells, own_timings)
    }
}

fn read_manifests(paths: &[PathBuf]) -> Result<Vec<(&Path, Manifest)>> {
    paths.iter().map(|path| Ok((path.as_path(), Manifest::read(path)?))).collect()
}

/// Folders that are no shards, shards of another sweep, and shards that are given twice.
fn mismatched_shards(shards: &[(&Path, Manifest)]) -> Vec<String> {
    let (first_path, first) = &shards[0];
    let (mut problems, mut seen, mut probes) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for (path, manifest) in shards {
        let (path, first_path) = (path.display(), first_path.display());
        let Some(shard) = manifest.shard else {
            problems.push(format!("{path} is foreign: it holds a whole sweep, not a shard"));
            continue;
        };
        let mut differences = first.differences(manifest);
        if differences.is_empty() && !manifest.differences(first).is_empty() {
            differences.push("it has more trials or more axis values".to_owned());
        }
        let [expected, own] =
            [first, manifest].map(|of| of.experiment.precision.zip(Some(&of.experiment.objective)));
        if own != expected {
            differences.push("it has another `precision` or objective".to_owned());
        }
        if first.rules != manifest.rules {
            differences
                .push("`sweep DIR --shard I/N` plays a shard by the rules of the folder DIR".to_owned());
        }
        differences.extend(first.changed_programs(manifest, Versions::Identical, |_| true));
        if first.agents != manifest.agents {
            differences.push("it has other versions of the built-in agents".to_owned());
        }
        for (agent, probe) in &manifest.probes {
            if *probes.entry(agent).or_insert(probe) != probe {
                differences.push(format!(
                    "`{}` has changed, since it played one trial in two ways. If that is its own chance, join the shards with `sweep --reuse`",
                    printable(agent)
                ));
            }
        }
        if let Some(expected) = first.shard.filter(|expected| expected.of != shard.of) {
            differences.push(format!("it is one of {} shards, not of {}", shard.of, expected.of));
        }
        if !differences.is_empty() {
            problems.push(format!("{path} is foreign. Against {first_path}, {}", differences.join("; ")));
        } else if let Some(earlier) = seen.insert(shard.number, path.to_string()) {
            problems.push(format!("shard {shard} is repeated: it is in {earlier} and in {path}"));
        }
    }
    problems
}

/// Shards that are missing or unfinished. A failed trial counts as finished: the report names it.
fn incomplete_shards(shards: &[(&Path, Manifest)]) -> Result<Vec<String>> {
    const ADVICE: &str = "run it, or merge what there is with --partial";
    let Some(of) = shards[0].1.shard.map(|shard| shard.of) else { return Ok(Vec::new()) };
    let present: Vec<_> = shards.iter().filter_map(|(_, manifest)| manifest.shard).collect();
    let missing = (1..=of).map(|number| super::Shard { number, of }).filter(|shard| !present.contains(shard));
    let mut problems: Vec<_> =
        missing.take(MAX_NAMED).map(|shard| format!("shard {shard} is missing; {ADVICE}")).collect();
    for (path, manifest) in shards {
        let Some(shard) = manifest.shard else { continue };
        let missing_trials = manifest.missing_trials(path, true)?;
        if missing_trials > 0 {
            problems.push(format!(
                "shard {shard} in {} is unfinished, with {} missing; {ADVICE}",
                path.display(),
                counted(missing_trials, "trial")
            ));
        }
    }
    Ok(problems)
}
