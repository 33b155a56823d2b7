//! `train`: an evaluation from self-play, in a folder of checkpoints.

mod learner;
mod progress;
mod self_play;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rand::RngExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) use progress::Progress;

use crate::episode::AnySetup;
use crate::storage::{atomic, files, version};
use crate::sweep::{Lock, Roles};
use crate::{Description, Error, ErrorKind, Inputs, Registry, Result, Seed, Trial, Watcher};
use learner::Learner;
use plyground_core::error::in_range;
use plyground_core::input::disk::{self, CHECKPOINT_ENDING, CHECKPOINTS};
use plyground_core::input::tree::{self, Table, label};
use plyground_core::learning::{self, Network, Shape};
use plyground_core::sync::lock;
use plyground_core::wording::format::counted;

const MANIFEST: &str = "training.json";
const STATE: &str = "learner.bin";
const FORMAT: u32 = 1;

/// With no number of games, it ends after the stage that takes it beyond so many lookups: about a minute of two cores.
const USUAL_WORK: u64 = 16_000_000_000;

/// About how much slower a game is that an interpreter runs.
const SCRIPT_SLOWNESS: u64 = 100;

/// A kill loses the stage that is under way, and any others since the last save. Beside a checkpoint it saves sooner.
const SAVE_EVERY: Duration = Duration::from_secs(15);

/// What a user may choose.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "The learner")]
pub(crate) struct Choices {
    /// How many groups of squares it looks at [default: 8 for each square, divided by the symmetries]
    #[arg(long, value_name = "N")]
    tuples: Option<usize>,

    /// The squares in each [default: up to 8, while a table has at most a million entries]
    #[arg(long, value_name = "N")]
    length: Option<usize>,

    /// The learning rate, which temporal coherence then lowers for each weight
    #[arg(long, value_name = "RATE", default_value_t = 1.0)]
    rate: f64,

    /// Of TD(λ): how far back a result reaches [default: 0.8, or 0.5 in a game with chance]
    #[arg(long, value_name = "λ")]
    lambda: Option<f64>,

    /// The share of moves that are random [default: 0.05, or 0 in a game with chance]
    #[arg(long, value_name = "SHARE")]
    epsilon: Option<f64>,

    /// Up to so many first moves are random [default: the length of a random game, up to 24]
    #[arg(long, value_name = "MOVES")]
    opening: Option<u32>,
}

/// All that a training's bytes depend on, beside the game.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Settings {
    seed: u64,
    tuples: usize,
    length: usize,
    rate: f64,
    lambda: f64,
    epsilon: f64,
    opening: u32,
}

pub(crate) struct Training {
    pub folder: PathBuf,
    pub description: Description,
    /// As the user gave them.
    pub params: Table,
    pub shape: Shape,
    settings: Settings,
    setup: Box<dyn AnySetup>,
}

impl Training {
    pub fn plan(
        registry: &Registry,
        game: &str,
        params: Table,
        choices: &Choices,
        seed: u64,
        folder: PathBuf,
    ) -> Result<Self> {
        let environment = registry.environment(game)?;
        let (description, mut all) = (environment.described(), params.clone());
        let defaults = environment.game().defaults();
        if let Some(key) = params.keys().find(|key| Roles::of(&description, &defaults).is_players(key)) {
            return Err(Error::input(format!("`{key}` sets an agent, and self-play has none")).at("--set"));
        }
        // Its own random moves reach the first positions too.
        description.start_truly(&mut all);
        let setup = environment.setup(&all, &mut Inputs::default())?;
        let (rules, (has_chance, moves)) = (setup.learnable()?, random_play(setup.as_ref())?);
        let shape =
            Shape::new(rules, has_chance, [choices.tuples, choices.length], Seed::new(seed).named("tuples"))?;
        let settings = Settings {
            seed,
            tuples: shape.tuples.len(),
            length: shape.tuples[0].len(),
            rate: in_range("rate", choices.rate, 1e-4..=2.0)?,
            lambda: in_range(
                "lambda",
                choices.lambda.unwrap_or(if has_chance { 0.5 } else { 0.8 }),
                0.0..=1.0,
            )?,
            epsilon: in_range(
                "epsilon",
                choices.epsilon.unwrap_or(if has_chance { 0.0 } else { 0.05 }),
                0.0..=1.0,
            )?,
            opening: choices.opening.unwrap_or(moves.min(24)),
        };
        Ok(Self { folder, description, params, shape, settings, setup })
    }

    /// Goes on from what the folder has, up to so many `games` in all.
    pub fn run(&self, games: Option<u64>, watcher: &dyn Watcher) -> Result<()> {
        let _lock = self.open()?;
        let (state, trained) =
            (self.folder.join(STATE), disk::checkpoints(&self.folder).pop().map_or(0, |last| last.0));
        let mut learner = match atomic::check_plain(&state)? {
            true => {
                Learner::from_bytes(&std::fs::read(&state).map_err(|cause| Error::reading(&state, cause))?)
                    .map_err(|error| error.at(state.display()))?
            }
            false => Learner::new(self.description.name(), Network::new(self.shape.clone())),
        };
        if learner.network.shape != self.shape {
            return Err(Error::input("it is of another training").at(state.display()));
        }
        let most = trained.max(learner.header.games);
        if games.is_some_and(|games| games < most) {
            let cause =
                format!("{} has been trained on {} already", self.folder.display(), counted(most, "game"));
            return Err(Error::input(cause).with_advice("give more, or another --out").at("--games"));
        }
        if games == Some(trained) {
            return Ok(());
        }
        if learner.header.games > 0 {
            watcher.notice(&format!(
                "{} goes on from {}.",
                self.folder.display(),
                counted(learner.header.games, "game")
            ));
        }
        let usual_work = USUAL_WORK / self.description.script.as_ref().map_or(1, |_| SCRIPT_SLOWNESS);
        let (shown, mut saved) = (Mutex::new(Instant::now()), Instant::now());
        let watch = |played: u64, work: u64| {
            let mut shown = lock(&shown);
            if shown.elapsed() > Duration::from_millis(100) {
                *shown = Instant::now();
                let (done, all) = games.map_or((work, usual_work), |games| (played, games));
                watcher.progress((100 * done / all).min(99), 100);
            }
            if watcher.is_cancelled() {
                Err(Error::new(ErrorKind::Interrupted, "interrupted"))
            } else {
                Ok(())
            }
        };
        let is_done = |learner: &Learner| {
            games.map_or(learner.header.work >= usual_work, |all| learner.header.games >= all)
        };
        let keep = |learner: &Learner| {
            let path =
                self.folder.join(CHECKPOINTS).join(format!("{}.{CHECKPOINT_ENDING}", learner.header.games));
            atomic::write_durably(&path, |file| {
                file.write_all(&learning::encode(&learner.header, &learner.network, &[]))
            })
        };
        // Its last checkpoint may have been deleted.
        if is_done(&learner) && learner.header.games != trained {
            keep(&learner)?;
        }
        while !is_done(&learner) {
            let (start, usual_end) = (learner.header.games, stage_end(learner.header.games));
            let end = usual_end.min(games.unwrap_or(u64::MAX));
            // More games go on from the last whole stage, and so give what one long run would.
            if end < usual_end {
                atomic::write_durably(&state, |file| file.write_all(&learner.to_bytes()))?;
            }
            learner.learn(start..end, self.setup.as_ref(), &self.settings, &watch)?;
            let is_kept =
                is_done(&learner) || [1, 3].contains(&(end / magnitude(end))) && end % magnitude(end) == 0;
            if is_kept {
                keep(&learner)?;
            }
            let is_due = saved.elapsed() > if is_kept { SAVE_EVERY / 15 } else { SAVE_EVERY };
            if end == usual_end && (is_done(&learner) || is_due) {
                atomic::write_durably(&state, |file| file.write_all(&learner.to_bytes()))?;
                saved = Instant::now();
            }
        }
        watcher.progress(100, 100);
        Ok(())
    }

    fn manifest(&self) -> Value {
        let Self { description, params, settings, .. } = self;
        json!({
            "format": FORMAT,
            "game": description.name(),
            "rules": description.rules,
            "script": description.fingerprint(),
            "params": params,
            "settings": settings,
        })
    }

    /// Refuses a folder that holds anything but this training.
    fn open(&self) -> Result<Lock> {
        let (path, own) = (self.folder.join(MANIFEST), self.manifest());
        let refuse = |cause: &str| {
            Err(Error::input(format!("{} {cause}", self.folder.display())).with_advice("give another --out"))
        };
        if atomic::check_plain(&path)? {
            let stored = stored_manifest(&path)?;
            let [before, now] =
                [&stored, &own].map(|all| all.as_object().map(tree::leaves).unwrap_or_default());
            if let Some(key) = before.keys().chain(now.keys()).find(|&key| before.get(key) != now.get(key)) {
                let [before, now] = [&before, &now].map(|all| label(all.get(key).unwrap_or_default()));
                return match key.as_str() {
                    "script" => refuse("was trained on other code of the game"),
                    key => refuse(&format!("holds another training: `{key}` was {before} and is now {now}")),
                };
            }
        } else if files::entries(&self.folder)
            .any(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        {
            return refuse("holds other files");
        }
        let Some(lock) = Lock::take(&self.folder)? else { return refuse("is in use by another run") };
        files::clear_temporaries(&self.folder);
        files::prepare_subfolder(&self.folder.join(CHECKPOINTS))?;
        atomic::write_durably(&path, files::as_json(&own))?;
        Ok(lock)
    }
}

/// The game's parameters that a training folder was given, each as `KEY=VALUE`.
pub(crate) fn assignments_of(folder: &Path) -> Result<Vec<String>> {
    let stored = stored_manifest(&folder.join(MANIFEST))?;
    Ok(stored["params"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| format!("{key}={value}"))
        .collect())
}

fn stored_manifest(path: &Path) -> Result<Value> {
    version::parse(&disk::read(path)?, "training", FORMAT).map_err(|error| error.at(path.display()))
}

/// The paths of the last so many checkpoints of a training folder, each with its games.
pub(crate) fn last_checkpoints(folder: &Path, count: usize) -> Vec<(u64, String)> {
    let all = disk::checkpoints(folder);
    let last = &all[all.len().saturating_sub(count)..];
    last.iter().map(|(games, path)| (*games, path.to_string_lossy().into_owned())).collect()
}

fn magnitude(games: u64) -> u64 {
    10_u64.pow(games.max(1).ilog10())
}

/// Stages end on round numbers, and grow with the training. Between two, no game is under way.
fn stage_end(start: u64) -> u64 {
    start + (magnitude(start) / 5).max(100)
}

/// Whether chance takes steps in some random games, and their mean number of moves.
fn random_play(setup: &dyn AnySetup) -> Result<(bool, u32)> {
    const GAMES: u32 = 32;
    let (mut rng, mut has_chance, mut moves) = (Seed::new(0).rng(), false, 0);
    for number in 0..GAMES {
        let mut episode = setup.start(&mut Trial::new(0, number))?;
        while episode.ending().is_none() {
            has_chance |= episode.step_to_afterstate(rng.random_range(0..episode.actions().len()))?;
            moves += 1;
        }
    }
    Ok((has_chance, moves / GAMES))
}
