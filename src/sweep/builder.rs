//! Running an experiment from a program.

use std::path::{Path, PathBuf};

use rayon::ThreadPool;
use serde_json::Value;

use super::{Contest, Evidence, Experiment, Folder, Plan, Results, Shard, Source, Watcher};
use crate::{Error, Registry, Result};
use plyground_core::input::tree::{self, Table};
use plyground_core::input::typed;
use plyground_core::wording::format::counted;

/// An experiment, and how to run it. It prints nothing, takes no signal and never exits the process.
///
/// ```
/// use plyground::{Summary, Sweep, games};
///
/// let mut sweep = Sweep::parse("mine", "game = 'platformer'\nsweep.d = [6, 24]")?;
/// let results = sweep.set("trials=4")?.run(&games::registry())?;
/// let summary = Summary::of(&results)?;
/// assert_eq!(summary.cells()[1].metric("win").map(|win| win.mean), Some(1.0));
/// # Ok::<(), plyground::Error>(())
/// ```
pub struct Sweep<'a> {
    source: Source,
    out: Option<PathBuf>,
    shard: Option<Shard>,
    reused: Vec<PathBuf>,
    pool: Option<&'a ThreadPool>,
    watcher: &'a dyn Watcher,
    stops_at_failure: bool,
}

impl<'a> Sweep<'a> {
    /// A TOML or JSON file, a built-in experiment's name, or a results folder to run again.
    pub fn open(experiment: impl AsRef<Path>) -> Result<Self> {
        Source::open(experiment.as_ref()).map(Self::of)
    }

    /// An experiment in TOML or JSON. Its paths are relative to the working folder.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Source::parse(name, text).map(Self::of)
    }

    /// As [`parse`](Self::parse), from what the text would hold.
    pub fn of_table(name: &str, experiment: Table) -> Result<Self> {
        Source::of_table(name, experiment).map(Self::of)
    }

    /// Its paths are relative to the working folder.
    pub(crate) fn of_experiment(name: &str, experiment: &Experiment) -> Result<Self> {
        Self::of_table(name, typed::table_of(experiment))
    }

    pub(crate) fn contest(game: &str, contest: Contest, entries: &[&str]) -> Self {
        Self::of(Source::of_contest(game, contest, entries))
    }

    /// An `experiment` with the input files and the rules of some `results`.
    pub(crate) fn variant_of(results: &Results, experiment: &Experiment) -> Result<Self> {
        Source::beside(results.path(), &results.manifest, experiment).map(Self::of)
    }

    fn of(source: Source) -> Self {
        Self {
            source,
            out: None,
            shard: None,
            reused: Vec::new(),
            pool: None,
            watcher: &(),
            stops_at_failure: false,
        }
    }

    /// The experiment's name, which is its file's stem.
    pub(crate) fn name(&self) -> &str {
        &self.source.name
    }

    /// Changes the experiment as `--set KEY=VALUE` does.
    pub fn set(&mut self, assignment: &str) -> Result<&mut Self> {
        self.source.set(assignment)?;
        Ok(self)
    }

    /// As [`set`](Self::set), with a value in the place of its text. A list makes an axis.
    pub fn set_value(&mut self, key: &str, value: Value) -> Result<&mut Self> {
        self.set_by_flag(key, value, String::new())
    }

    /// Messages call the change `flag`.
    pub(crate) fn set_by_flag(&mut self, key: &str, value: Value, flag: String) -> Result<&mut Self> {
        tree::check_keys_below(key, &value)?;
        self.source.set_value(key, value, flag)?;
        Ok(self)
    }

    /// The results folder. Trials that it has already are not played again. Without one, the
    /// results last only as long as the [`Results`] do.
    pub fn out(&mut self, folder: impl Into<PathBuf>) -> &mut Self {
        self.out = Some(folder.into());
        self
    }

    /// Takes over the finished trials of another folder, which holds this experiment or a smaller one.
    pub(crate) fn reuse(&mut self, folder: impl Into<PathBuf>) -> &mut Self {
        self.reused.push(folder.into());
        self
    }

    /// Plays on these threads, in place of rayon's global ones.
    pub fn pool(&mut self, pool: &'a ThreadPool) -> &mut Self {
        self.pool = Some(pool);
        self
    }

    /// Lets `watcher` follow the sweep, and cancel it.
    pub fn watcher(&mut self, watcher: &'a dyn Watcher) -> &mut Self {
        self.watcher = watcher;
        self
    }

    /// Starts no trial after one has failed.
    pub(crate) fn stop_at_failure(&mut self) -> &mut Self {
        self.stops_at_failure = true;
        self
    }

    pub(crate) fn shard(&mut self, shard: Option<Shard>) -> &mut Self {
        self.shard = shard;
        self
    }

    /// Checks every cell, and plays and writes nothing.
    pub fn check(&self, registry: &Registry) -> Result<()> {
        self.plan(registry).map(drop)
    }

    /// Checks every cell, and tells the watcher what the user should know.
    pub(crate) fn plan<'g>(&self, registry: &'g Registry) -> Result<Plan<'g>> {
        let earlier: Vec<&Path> = self.out.iter().chain(&self.reused).map(PathBuf::as_path).collect();
        let mut plan = Plan::new(&self.source, &earlier, registry)?;
        plan.stops_at_failure = self.stops_at_failure || plan.experiment.duel.is_some();
        for notice in &plan.notices {
            self.watcher.notice(notice);
        }
        Ok(plan)
    }

    /// Plays the trials that are missing. [`Report`](crate::Report) then writes the tables and plots.
    ///
    /// A trial that fails is journalled, and is no error here. A sweep that is cancelled fails with
    /// [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted), and its folder keeps the finished
    /// trials. The folder stays locked until the results are dropped.
    pub fn run(&self, registry: &Registry) -> Result<Results> {
        match self.pool {
            Some(pool) => pool.install(|| self.run_here(registry)),
            None => self.run_here(registry),
        }
    }

    fn run_here(&self, registry: &Registry) -> Result<Results> {
        let plan = self.plan(registry)?;
        if let Some(out) = &self.out {
            return self.play(plan, out, registry);
        }
        let scratch = tempfile::tempdir()
            .map_err(|cause| Error::failure(format!("cannot make a temporary folder: {cause}")))?;
        Ok(self.play(plan, scratch.path(), registry)?.owning(scratch))
    }

    fn play(&self, plan: Plan, out: &Path, registry: &Registry) -> Result<Results> {
        if self.shard.is_some() && plan.experiment.duel.is_some() {
            return Err(Error::input("a duel reads its trials in order as they come, so it has no shards"));
        }
        let mut folder = Folder::open(out, &plan, self.shard)?;
        folder.reuse(&self.reused, &plan)?;
        for notice in &folder.notices {
            self.watcher.notice(notice);
        }
        if let finished @ 1.. = folder.finished() {
            self.watcher.notice(&format!(
                "{} holds {} of this experiment already.",
                out.display(),
                counted(finished, "trial")
            ));
        }
        let completed = folder.complete(&plan, self.watcher);
        if plan.experiment.duel.is_some() {
            self.watcher.evidence(None);
        }
        completed?;
        // A large plan should not be in memory beside the journal's index.
        drop(plan);
        let results = folder.finish(registry)?;
        results.evidence.iter().try_for_each(Evidence::check)?;
        Ok(results)
    }
}
