//! Replay files: a run that plays again with no agent and no other file.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::cut_short::CutShort;
use super::{AnyGame, Description, Game, Metrics, Pilot, Recording, Registry, Role, Trial};
use crate::bots::{Fault, public_cause};
use crate::error::{Error, Result};
use crate::input::text;
use crate::scene::{Film, Medium, Reel, WIDE};
use crate::storage::files;
use crate::storage::version::{self, PROGRAM};
use crate::wording::format;

const FORMAT: u32 = 1;

/// What a replay file holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct ReplayFile {
    format: u32,
    game: String,
    rules: u32,
    program: String,
    #[serde(flatten)]
    recording: Recording,
    metrics: Metrics,
    /// The forfeits that ended it. The metrics are those that counted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    faults: Vec<Fault>,
    /// Why its trial failed where it stops.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Its pictures, for a program that does not have the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scenes: Option<Reel>,
}

/// A recorded run with the metrics it ended on.
#[derive(Debug, Clone, PartialEq)]
pub struct Replay(ReplayFile);

impl Replay {
    /// A run of the described game that ended on `metrics`.
    pub fn new(game: &Description, recording: Recording, metrics: Metrics) -> Self {
        Self(ReplayFile {
            format: FORMAT,
            game: game.name().to_owned(),
            rules: game.rules,
            program: PROGRAM.to_owned(),
            recording,
            metrics,
            faults: Vec::new(),
            error: None,
            scenes: None,
        })
    }

    /// Plays `trial` of `game`, and records it.
    pub fn play<G: Game>(game: &G, setup: &G::Setup, trial: Trial) -> Result<Self> {
        let mut trial = trial.recorded();
        let metrics = game.play(setup, &mut trial)?;
        Self::of_trial(game, trial, metrics)
    }

    /// The replay of a trial that ended on `metrics`.
    pub(crate) fn of_trial(game: &dyn AnyGame, trial: Trial, metrics: Metrics) -> Result<Self> {
        let description = game.description();
        let missing =
            || Error::failure(format!("the game `{}` did not record its trial", description.name()));
        let recording = trial.recording.ok_or_else(missing)?;
        Ok(Self::new(&description, recording, metrics).with_faults(&trial.faults))
    }

    /// A replay is passed around, so it gets only the public part of each cause.
    pub(crate) fn with_faults(self, faults: &[Fault]) -> Self {
        let public = |fault: &Fault| Fault { cause: public_cause(&fault.cause), ..*fault };
        Self(ReplayFile { faults: faults.iter().map(public).collect(), ..self.0 })
    }

    /// The replay of a trial that failed for this `cause`, with the metrics that its actions lead to.
    pub(crate) fn of_failure(game: &dyn AnyGame, recording: Recording, cause: &str) -> Result<Self> {
        let metrics = game.replay_recording(&recording)?;
        Ok(Self(ReplayFile {
            error: Some(public_cause(cause)),
            ..Self::new(&game.description(), recording, metrics).0
        }))
    }

    /// What cut it short, if anything did.
    pub(crate) fn fault(&self) -> Option<String> {
        let pilots = self.pilots();
        let forfeit = |Fault { seat, cause, .. }: &Fault| {
            format!("`{}` forfeits: {cause}", pilots.get(*seat).map_or("a player", Pilot::name))
        };
        let all = Vec::from_iter(self.0.faults.iter().map(forfeit).chain(self.0.error.clone()));
        (!all.is_empty()).then(|| all.join("; "))
    }

    /// Only an episode has faults, and its agents are pilots.
    fn pilots(&self) -> Vec<Pilot> {
        self.0.recording.agents().unwrap_or_default()
    }

    /// As `game` draws it.
    fn drawn_by(&self, game: &dyn AnyGame) -> Option<Result<Box<dyn Film>>> {
        Some(game.film_of(&self.0.recording)?.map(|film| match &self.0.error {
            Some(cause) => Box::new(CutShort::by_failure(film, cause)),
            None if self.0.faults.is_empty() => film,
            None => Box::new(CutShort::by_forfeit(film, &self.pilots(), &self.0.faults)),
        }))
    }

    /// Reads a replay file and checks that it ends as recorded.
    pub fn open(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        let replay = Self::read(path.as_ref())?;
        replay.check(registry).map_err(|error| error.at(path.as_ref().display()))?;
        Ok(replay)
    }

    /// As [`open`](Self::open), but if the game is not in `registry`, a replay that carries its
    /// scenes opens unchecked.
    pub fn open_to_watch(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        let replay = Self::read(path.as_ref())?;
        if replay.0.scenes.is_none() || registry.get(&replay.0.game).is_ok() {
            replay.check(registry).map_err(|error| error.at(path.as_ref().display()))?;
        }
        Ok(replay)
    }

    fn read(path: &Path) -> Result<Self> {
        version::parse(&text::read(path)?, "replay", FORMAT)
            .map(Self)
            .map_err(|error| unreadable(path, error))
    }

    /// The run as its game in `registry` draws it, or else from the scenes that it carries.
    pub fn film(&self, registry: &Registry) -> Result<Box<dyn Film>> {
        let drawn = registry.get(&self.0.game).ok().and_then(|game| self.drawn_by(game));
        drawn.or_else(|| self.0.scenes.as_ref().map(Reel::film)).unwrap_or_else(|| {
            Err(Error::input(format!("the game `{}` has no drawing", format::printable(&self.0.game))))
        })
    }

    /// The same replay with its scenes in it, if its game in `registry` has a drawing. Any viewer
    /// can then show it.
    pub fn with_scenes(self, registry: &Registry) -> Result<Self> {
        let film = self.drawn_by(registry.get(&self.0.game)?);
        let scenes = film.map(|film| Reel::of(film?.as_mut(), &[WIDE])).transpose()?;
        Ok(Self(ReplayFile { scenes, ..self.0 }))
    }

    /// Whether it carries its scenes.
    pub(crate) fn has_scenes(&self) -> bool {
        self.0.scenes.is_some()
    }

    /// Writes a replay file. Fails, and writes nothing, if it would be too large to open again.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let json = serde_json::to_string_pretty(&self.0).map_err(|cause| Error::writing(path, cause))? + "\n";
        if json.len() as u64 > text::MAX_BYTES {
            let size = format::grouped(json.len() as u64 >> 20);
            return Err(Error::input(format!("the replay would take {size} MiB, and the limit is 16 MiB")));
        }
        files::write_named(path, json)
    }

    /// The name of the game.
    pub fn game(&self) -> &str {
        &self.0.game
    }

    /// The start, agents and actions.
    pub fn recording(&self) -> &Recording {
        &self.0.recording
    }

    /// How the run ended.
    pub fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    fn check(&self, registry: &Registry) -> Result<()> {
        let game = registry.get(&self.0.game)?;
        let description = game.description();
        description.check_rules(self.0.rules)?;
        let damaged = |cause: &dyn std::fmt::Display| {
            let maker = format!(
                "plyground {} with rules version {}",
                format::printable(&self.0.program),
                self.0.rules
            );
            Error::input(format!(
                "the replay does not end as recorded: {cause}. Record it again, or open it in {maker}, which made it"
            ))
        };
        let replayed = game.replay_recording(&self.0.recording).map_err(|error| damaged(&error))?;
        description
            .first_difference(&self.0.metrics, &description.after_forfeits(replayed, &self.0.faults))
            .map_or(Ok(()), |difference| Err(damaged(&difference)))
    }
}

/// The files that a sweep writes are easily taken for replays.
fn unreadable(path: &Path, error: Error) -> Error {
    let is_result = ["summary.json", "manifest.json", "trials.jsonl", "report.html"]
        .iter()
        .any(|name| path.ends_with(name));
    match Medium::of(path) {
        _ if is_result => Error::input("this is no replay; give the results folder that it is in"),
        Some(_) => Error::input(
            "a page or a picture cannot be read back; give the replay file or the results folder",
        ),
        None => error,
    }
    .at(path.display())
}

impl Description {
    /// How `again` differs from `recorded`, costs aside. A metric that the game has gained since is
    /// no difference, but a record without its objectives, or with nothing to check, proves nothing.
    pub(crate) fn first_difference(&self, recorded: &Metrics, again: &Metrics) -> Option<String> {
        let is_outcome = |&(name, _): &(&str, f64)| self.metric_of(name).is_outcome();
        let is_blank = !recorded.iter().any(|metric| is_outcome(&metric));
        let is_needed = |name: &str| is_blank || self.metric_of(name).role == Role::Objective;
        let mut outcome = again.iter().filter(is_outcome);
        if let Some((name, _)) = outcome.find(|&(name, _)| is_needed(name) && recorded.get(name).is_none()) {
            return Some(format!("`{}` was not recorded", format::printable(name)));
        }
        let (name, then) =
            recorded.iter().filter(is_outcome).find(|&(name, then)| again.get(name) != Some(then))?;
        let now = again.get(name).map_or_else(|| "missing".to_owned(), |now| now.to_string());
        Some(format!("`{}` was {then} and is now {now}", format::printable(name)))
    }
}
