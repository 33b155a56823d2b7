//! One trial as the runner takes it, from its own thread or from a deputy.
//!
//! An interpreter runs one thread at a time. So the trials of a game with a script are played by deputies: a copy of
//! the program for each thread, with the same games and bots.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::timings::{self, Timing};
use super::{JournalLine, packed, plan};
use crate::bots::Program;
use crate::{Description, Error, Inputs, Registry, Result, Trial};
use plyground_core::bots::ask_worker;
use plyground_core::error::Cause;
use plyground_core::game::{Meter, Prepared, Role, caught};

/// A deputy keeps so many cells prepared.
const MAX_PREPARED: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Played {
    pub line: JournalLine,
    /// The name of each agent that wrote a log, and the log.
    pub logs: Vec<(String, String)>,
    /// Its seconds are those of a deputy.
    pub timing: Timing,
    /// Whether the line's error says that a bot or the game has changed since it was checked.
    pub is_changed: bool,
}

#[derive(Serialize, Deserialize)]
struct Request {
    folder: PathBuf,
    cell: u32,
    trial: u32,
}

impl Played {
    pub fn here(description: &Description, playable: &Prepared, cell: u32, mut trial: Trial) -> Self {
        let result = playable.play(&mut trial);
        let Meter { decisions, timed, start, .. } = trial.meter;
        let declared = description
            .with_role(Role::Decisions)
            .next()
            .and_then(|counter| result.as_ref().ok()?.get(&counter.name));
        let timing = Timing {
            trials: 1,
            decisions: declared.unwrap_or(decisions as f64),
            seconds: 0.0,
            first_seat: timings::without_clock(timed),
        };
        let is_changed = result.as_ref().is_err_and(|error| error.root_cause() == Cause::Change);
        let line = JournalLine {
            cell,
            trial: trial.number(),
            recording: packed::pack(&trial),
            world: trial.world,
            error: result.as_ref().err().map(Error::to_string),
            metrics: result.ok(),
            note: trial.note,
            faults: trial.faults,
            loss: trial.loss,
            start,
        };
        Self { line, logs: trial.logs, timing, is_changed }
    }

    /// A deputy that crashes fails only this trial. What the `game` prints is its log.
    pub fn by_deputy(deputy: &Program, game: &str, folder: &Path, cell: u32, trial: u32) -> Self {
        let ask = || {
            let mut process = deputy.kept().map_or_else(|| deputy.start(), Ok)?;
            let request = serde_json::to_value(Request { folder: folder.to_owned(), cell, trial })
                .map_err(Error::failure)?;
            let mut played: Self = ask_worker(&**deputy, process.as_mut(), &request)?;
            played.logs.extend(
                Some(process.take_log())
                    .filter(|log| !log.is_empty())
                    .map(|log| (game.replace(':', "-"), log)),
            );
            process.keep();
            Ok(played)
        };
        ask().unwrap_or_else(|error: Error| {
            let error = Some(error.to_string());
            Self { line: JournalLine { cell, trial, error, ..JournalLine::default() }, ..Self::default() }
        })
    }
}

/// The other end of [`Played::by_deputy`].
#[doc(hidden)]
pub struct Deputy<'r> {
    registry: &'r Registry,
    sweep: Option<OpenSweep<'r>>,
}

struct OpenSweep<'r> {
    folder: PathBuf,
    manifest: Manifest,
    description: Description,
    inputs: Inputs,
    cells: HashMap<u32, Prepared<'r>>,
}

impl<'r> Deputy<'r> {
    pub fn new(registry: &'r Registry) -> Self {
        Self { registry, sweep: None }
    }

    /// Plays the trial that one line of JSON asks for, and answers in one.
    pub fn answer(&mut self, request: &str) -> Result<String> {
        let Request { folder, cell, trial } = serde_json::from_str(request).map_err(Error::failure)?;
        let sweep = match self.sweep.take().filter(|sweep| sweep.folder == folder) {
            Some(sweep) => sweep,
            None => {
                let manifest = Manifest::read(&folder)?;
                let description = manifest.experiment.game_in(self.registry)?.describe();
                OpenSweep {
                    inputs: manifest.inputs_from_copies(&folder)?,
                    folder,
                    manifest,
                    description,
                    cells: HashMap::new(),
                }
            }
        };
        let OpenSweep { manifest, description, inputs, cells, .. } = self.sweep.insert(sweep);
        let game = manifest.experiment.game_in(self.registry)?;
        let played = if let Err(change) = description.check_code(manifest.script.as_ref()) {
            Played {
                line: JournalLine { error: Some(change.to_string()), ..JournalLine::default() },
                is_changed: true,
                ..Played::default()
            }
        } else {
            if cells.len() >= MAX_PREPARED {
                cells.clear();
            }
            let params = manifest
                .cells
                .get(cell as usize)
                .ok_or_else(|| Error::failure("there is no such cell"))?
                .params
                .to_table();
            if let std::collections::hash_map::Entry::Vacant(slot) = cells.entry(cell) {
                slot.insert(caught(|| game.prepare(manifest.params_of(&params), inputs))?);
                inputs.take_uses();
            }
            let (started, trial) = (timings::clock(), plan::journalled(&manifest.experiment, true, trial));
            let mut played = Played::here(description, &cells[&cell], cell, trial);
            played.timing.seconds = (timings::clock() - started).as_secs_f64();
            played
        };
        serde_json::to_string(&played).map_err(Error::failure)
    }
}
