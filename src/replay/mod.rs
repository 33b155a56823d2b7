//! Replay files: a run that plays again with no agent and no other file.

mod cut_short;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::bots::public_cause;
use crate::episode::{AnyEpisode, Pilot};
use crate::scene::{Film, Medium, Reel, WIDE};
use crate::storage::files;
use crate::storage::version::{self, PROGRAM};
use crate::{Description, Effort, Error, Game, Metrics, Recording, Registry, Result, Trial};
use cut_short::CutShort;
use plyground_core::bots::Fault;
use plyground_core::game::AnyGame;
use plyground_core::input::{disk, text};
use plyground_core::wording::format;

const FORMAT: u32 = 1;

/// What a replay file holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct ReplayFile {
    format: u32,
    game: String,
    rules: u32,
    /// A hash of the game's code, if an interpreter runs that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    script: Option<String>,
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
            script: game.fingerprint().cloned(),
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
        Self::of_trial(&game.describe(), trial, metrics)
    }

    /// A recorded `episode` of the described game so far, with these `pilots` and `efforts` in its first seats.
    pub fn of_episode(
        game: &Description,
        episode: &dyn AnyEpisode,
        pilots: &[Pilot],
        efforts: &[Effort],
    ) -> Result<Self> {
        Ok(Self::new(game, episode.recording(pilots)?, episode.metrics(efforts)))
    }

    /// The replay of a trial that ended on `metrics`.
    pub(crate) fn of_trial(description: &Description, trial: Trial, metrics: Metrics) -> Result<Self> {
        let missing =
            || Error::failure(format!("the game `{}` did not record its trial", description.name()));
        let recording = trial.recording.ok_or_else(missing)?;
        Ok(Self::new(description, recording, metrics).with_faults(&trial.faults))
    }

    /// A replay is passed around, so it gets only the public part of each cause.
    pub(crate) fn with_faults(self, faults: &[Fault]) -> Self {
        let public = |fault: &Fault| Fault { cause: public_cause(&fault.cause), ..*fault };
        Self(ReplayFile { faults: faults.iter().map(public).collect(), ..self.0 })
    }

    /// The replay of a trial that failed for this `cause`, with the metrics that its actions lead to.
    pub(crate) fn of_failure(game: &(impl Game + ?Sized), recording: Recording, cause: &str) -> Result<Self> {
        let metrics = game.replay(&recording)?;
        Ok(Self(ReplayFile {
            error: Some(public_cause(cause)),
            ..Self::new(&game.describe(), recording, metrics).0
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

    /// One of its name with other code is another game.
    fn game_in<'r>(&self, registry: &'r Registry) -> Result<&'r AnyGame> {
        let game = registry.get(&self.0.game)?;
        game.describe().check_code(self.0.script.as_ref()).map(|()| game)
    }

    /// As `game` draws it.
    fn drawn_by(&self, game: &AnyGame) -> Option<Result<Box<dyn Film>>> {
        Some(game.film(&self.0.recording)?.map(|film| match &self.0.error {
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
        if replay.0.scenes.is_none() || replay.game_in(registry).is_ok() {
            replay.check(registry).map_err(|error| error.at(path.as_ref().display()))?;
        }
        Ok(replay)
    }

    fn read(path: &Path) -> Result<Self> {
        version::parse(&disk::read(path)?, "replay", FORMAT)
            .map(Self)
            .map_err(|error| unreadable(path, error))
    }

    /// The run as its game in `registry` draws it, or else from the scenes that it carries.
    pub fn film(&self, registry: &Registry) -> Result<Box<dyn Film>> {
        let drawn = self.game_in(registry).ok().and_then(|game| self.drawn_by(game));
        drawn.or_else(|| self.0.scenes.as_ref().map(Reel::film)).unwrap_or_else(|| {
            Err(Error::input(format!("the game `{}` has no drawing", format::printable(&self.0.game))))
        })
    }

    /// The same replay with its scenes in it, if its game in `registry` has a drawing. Any viewer
    /// can then show it.
    pub fn with_scenes(self, registry: &Registry) -> Result<Self> {
        let film = self.drawn_by(self.game_in(registry)?);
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
        let game = self.game_in(registry)?;
        let description = game.describe();
        version::check_rules(&description, self.0.rules)?;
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
        let replayed = game.replay(&self.0.recording).map_err(|error| damaged(&error))?;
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
