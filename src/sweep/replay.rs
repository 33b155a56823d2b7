//! The replay of a trial in a results folder.

use super::packed::Unpacked;
use super::{JournalLine, Results, packed};
use crate::scene::Map;
use crate::storage::version;
use crate::wording::shell::shell_path;
use crate::{Error, Metrics, Recording, Replay, Result, Trial};
use plyground_core::game::{AnyGame, Moves};
use plyground_core::input::tree;
use plyground_core::wording::format::printable;

impl Results {
    /// Plays one trial again. Fails if it does not end as the journal says, costs aside. Where the journal
    /// has its moves, it needs no agent, and a trial with a fault is replayed up to that.
    pub fn replay(&self, cell: u32, trial: u32) -> Result<Replay> {
        let (manifest, here) = (&self.manifest, |error: Error| error.at(self.path().display()));
        version::check_rules(&self.description, manifest.rules).map_err(here)?;
        let entry = self.journalled(cell, trial).map_err(here)?;
        let game = manifest.game_in(&self.registry).map_err(|error| {
            if manifest.script.is_some() {
                return here(error);
            }
            Error::input(format!(
                "this program does not have the game `{}`. Save the run with the one that does: replay {} --cell {cell} --trial {trial} --out run.json",
                printable(&manifest.experiment.game),
                shell_path(self.path())
            ))
        })?;
        match (&entry.recording, &entry.error) {
            (Some(packed), _) => {
                let of_trial = |error: Error| here(error.at(format!("trial {trial} of cell {cell}")));
                self.follow_recording(game, &entry, self.unpack(game, &entry, packed).map_err(of_trial)?)
            }
            (None, Some(cause)) => Err(here(Error::input(format!(
                "trial {trial} of cell {cell} failed, so it has no replay: {}",
                printable(cause)
            )))),
            (None, None) => self.play_again(game, &entry),
        }
    }

    /// Gives the map of any trial of the cell with this number. It needs none of the cell's agents.
    pub(crate) fn maps(&self, cell: u32) -> Result<impl Fn(u32) -> Option<Map>> {
        let (manifest, game) = (&self.manifest, self.manifest.game_in(&self.registry)?);
        let all = manifest.params_of(&manifest.cells[cell as usize].params.to_table());
        let keys = self.description.world_keys.iter();
        let own = keys.filter_map(|key| Some((key.clone(), tree::get(&all, key)?.clone()))).collect();
        let playable =
            game.prepare(game.params_with(&own), &mut manifest.inputs_from_copies(self.path())?)?;
        Ok(move |trial| playable.map(&mut Trial::new(manifest.experiment.seed, trial)))
    }

    fn unpack(&self, game: &AnyGame, entry: &JournalLine, packed: &str) -> Result<Recording> {
        let (moves, episodes) = match packed::unpack(packed)? {
            Unpacked::Whole(recording) => return Ok(*recording),
            Unpacked::Moves(moves) => (moves, game.environment().ok_or_else(Moves::damaged)?),
        };
        let (manifest, cell) = (&self.manifest, &self.manifest.cells[entry.cell as usize]);
        let (params, trial) =
            (manifest.params_of(&cell.params.to_table()), manifest.experiment.trial(entry.trial));
        let inputs = &mut manifest.inputs_from_copies(self.path())?;
        episodes
            .recording_of(&params, inputs, trial, cell.distinct.is_some(), &moves)
            .map_err(|error| self.with_version(error))
    }

    fn with_version(&self, error: Error) -> Error {
        version::advice_if_later(&self.manifest.program).into_iter().fold(error, Error::with_advice)
    }

    fn follow_recording(&self, game: &AnyGame, entry: &JournalLine, recording: Recording) -> Result<Replay> {
        let here = |error: Error| error.at(self.path().display());
        let Some(journalled) = &entry.metrics else {
            return Replay::of_failure(&**game, recording, entry.error.as_deref().unwrap_or_default())
                .map_err(here);
        };
        let played = game.replay(&recording).map_err(here)?;
        self.check_ending(entry, &self.description.after_forfeits(played, &entry.faults))?;
        Ok(Replay::new(&self.description, recording, journalled.clone()).with_faults(&entry.faults))
    }

    fn play_again(&self, game: &AnyGame, entry: &JournalLine) -> Result<Replay> {
        let manifest = &self.manifest;
        let params = manifest.params_of(&manifest.cells[entry.cell as usize].params.to_table());
        let playable = game.prepare(params, &mut manifest.inputs_from_copies(self.path())?);
        let mut again = manifest.experiment.trial(entry.trial).recorded();
        let metrics =
            playable.map_err(|error| self.with_version(error).at(self.path().display()))?.play(&mut again)?;
        self.check_ending(entry, &metrics)?;
        Replay::of_trial(&game.describe(), again, metrics)
    }

    fn check_ending(&self, entry: &JournalLine, again: &Metrics) -> Result<()> {
        let JournalLine { cell, trial, metrics, .. } = entry;
        let difference =
            metrics.as_ref().and_then(|metrics| self.description.first_difference(metrics, again));
        let Some(difference) = difference else { return Ok(()) };
        let advice = if entry.recording.is_none() && self.manifest.program != version::PROGRAM {
            ". The version that made it can show the run"
        } else {
            ""
        };
        Err(Error::failure(format!(
            "trial {trial} of cell {cell} no longer ends as it did in the sweep: {difference}. {} was made by plyground {} with rules version {}; this is {} with rules version {}{advice}",
            self.path().display(),
            printable(&self.manifest.program),
            self.manifest.rules,
            version::PROGRAM,
            self.description.rules
        )))
    }
}
