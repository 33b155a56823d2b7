//! Plays the trials that a folder lacks, on rayon's threads.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::time::Duration;

use cpu_time::ThreadTime;

use super::journal_writer::JournalWriter;
use super::played::Played;
use super::timings::{LastBatch, Timing};
use super::{Folder, Plan, Watcher, bot_logs, journal, timings};
use crate::{Error, ErrorKind, Result};
use plyground_core::game::Prepared;
use plyground_core::input::tree::settings;
use plyground_core::sync::lock;

/// The most finished work that a crash can lose.
const FLUSH_EVERY: Duration = Duration::from_millis(100);

/// Some trials of the cell at `position` in the experiment's order.
struct Batch {
    position: usize,
    trials: Range<u32>,
}

/// Visits the cells round-robin, a batch of trials at a time, so that a partial run covers them all and its
/// speed predicts the time left.
fn batches(wanted: &[u32]) -> impl Iterator<Item = Batch> {
    let most = wanted.iter().copied().max().unwrap_or(0);
    let slice = (most / (32 * rayon::current_num_threads() as u32)).clamp(1, 256);
    let mut open: Vec<usize> = (0..wanted.len()).collect();
    (0..most).step_by(slice as usize).flat_map(move |start| {
        open.retain(|&position| wanted[position] > start);
        let batch = move |position: usize| Batch {
            position,
            trials: start..wanted[position].min(start.saturating_add(slice)),
        };
        open.clone().into_iter().map(batch)
    })
}

/// What the threads of one run share.
struct Runner<'a> {
    plan: &'a Plan<'a>,
    folder: &'a Folder,
    /// The hash of each cell's settings, if the sweep is sharded.
    hashes: Vec<u64>,
    watcher: &'a dyn Watcher,
    journal: JournalWriter,
    /// Whether the journal cannot be written, or a failure is to end the sweep.
    is_halted: AtomicBool,
    /// Says which bot or cell has changed since it was checked, if one has.
    change: OnceLock<Error>,
}

impl Folder {
    /// Plays all that is missing. Under `precision` and in a duel, that takes a round for each check.
    pub fn complete(&mut self, plan: &Plan, watcher: &dyn Watcher) -> Result<()> {
        let mut played = Vec::new();
        loop {
            let (trial_targets, evidence) = self.manifest.trial_targets_in(&self.path)?;
            if let Some(evidence) = evidence {
                let [low, high] = evidence.test.bounds;
                watcher.evidence(Some(((evidence.ratio() - low) / (high - low), &evidence.in_brief())));
            }
            let wanted =
                Vec::from_iter(self.numbers.iter().map(|&number| trial_targets[number as usize].trials));
            if wanted == played {
                return Ok(());
            }
            self.run(plan, &wanted, watcher)?;
            played = wanted;
        }
    }

    /// Plays what is missing of the first `wanted[position]` trials of each cell. A
    /// failed trial is journalled, and the rest go on.
    pub fn run(&mut self, plan: &Plan, wanted: &[u32], watcher: &dyn Watcher) -> Result<()> {
        let unwritable = |cause| {
            let error = Error::writing(&self.path.join(journal::FILE), cause);
            error.with_advice("the trials saved so far are safe, and the same command continues from them")
        };
        let file = journal::append_to(&self.path).map_err(unwritable)?;
        let run = Runner {
            plan,
            folder: self,
            hashes: self.manifest.hashes_for_sharding(),
            watcher,
            journal: JournalWriter::new(file, rayon::current_num_threads()),
            is_halted: AtomicBool::new(false),
            change: OnceLock::new(),
        };
        let timings = run.all(wanted);
        if let Some(cause) = run.journal.into_failure() {
            return Err(unwritable(cause));
        }
        let change = run.change.into_inner();
        for (sum, timing) in self.timings.iter_mut().zip(timings) {
            *sum += timing;
        }
        timings::write(&self.path, &self.manifest.cells, &self.timings)?;
        if watcher.is_cancelled() {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        if let Some(error) = change {
            return Err(error);
        }
        // Whatever is still missing of these failed, and only a new process retries it.
        let first_trial_sets = self.first_trial_sets(wanted);
        for (done, tried) in self.done.iter_mut().zip(first_trial_sets) {
            done.union_with(&tried);
        }
        Ok(())
    }
}

impl Runner<'_> {
    /// Returns the time spent on each cell, by number.
    fn all(&self, wanted: &[u32]) -> Vec<Timing> {
        let total = batches(wanted).map(|batch| self.missing(&batch).count() as u64).sum();
        let queue = Mutex::new(batches(wanted));
        let timings = Mutex::new(vec![Timing::default(); wanted.len()]);
        let tick = || {
            self.is_halted.fetch_or(!self.journal.flush(), Relaxed);
            self.watcher.progress(self.journal.saved(), total);
        };
        tick();
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(FLUSH_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
                    tick();
                }
            });
            // A thread that runs out of batches goes on to steal work from the others' parallel searches.
            let last_batches = rayon::broadcast(|thread| {
                let takes_part = thread.index() == 0 || !self.plan.is_serial;
                let mut last_cell = None;
                while let Some(batch) =
                    takes_part.then(|| lock(&queue).next()).flatten().filter(|_| !self.must_stop())
                {
                    let (cell, timing) =
                        (self.folder.numbers[batch.position] as usize, self.play(&batch, thread.index()));
                    lock(&timings)[cell] += timing;
                    last_cell = (timing.trials > 0).then_some(cell).or(last_cell);
                }
                LastBatch::ending_now(last_cell)
            });
            timings::add_stolen_work(&mut lock(&timings), &last_batches);
            drop(running);
        });
        tick();
        timings.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn missing(&self, batch: &Batch) -> impl Iterator<Item = u32> {
        let number = self.folder.numbers[batch.position] as usize;
        let done = &self.folder.done[number];
        let is_ours = move |trial| self.folder.manifest.owns(|| self.hashes[number], trial);
        batch
            .trials
            .clone()
            .map(move |nth| self.folder.nth_trial(number as u32, nth))
            .filter(move |&trial| !done.contains(trial as usize) && is_ours(trial))
    }

    fn play(&self, batch: &Batch, thread: usize) -> Timing {
        if self.missing(batch).next().is_none() {
            return Timing::default();
        }
        self.plan.with_playable(batch.position, |playable| match playable {
            Ok(playable) => self.play_missing(batch, playable, thread),
            Err(error) => {
                self.change.get_or_init(|| error);
                Timing::default()
            }
        })
    }

    fn play_missing(&self, batch: &Batch, playable: &Prepared, thread: usize) -> Timing {
        let (Plan { description, deputy, .. }, cell) = (self.plan, self.folder.numbers[batch.position]);
        let (mut total, started) = (Timing::default(), ThreadTime::now());
        for number in self.missing(batch).take_while(|_| !self.must_stop()) {
            let Played { line, logs, timing, is_changed } = match deputy {
                Some(deputy) => {
                    Played::by_deputy(deputy, description.name(), &self.folder.path, cell, number)
                }
                None => Played::here(description, playable, cell, self.plan.trial(number)),
            };
            let has_fault = line.error.is_some() || line.note.is_some();
            // Ctrl-C may stop bots too, which is no fault of theirs.
            if has_fault && self.watcher.is_cancelled() {
                break;
            }
            if is_changed {
                self.change.get_or_init(|| Error::failure(line.error.unwrap_or_default()));
                break;
            }
            if line.error.is_some() && self.plan.stops_at_failure {
                self.is_halted.store(true, Relaxed);
            }
            for (name, log) in &logs {
                let params = settings(&self.plan.cells[batch.position].params.to_table());
                bot_logs::append(
                    &self.folder.path,
                    name,
                    format!("trial {number} of cell {cell}  {params}").trim_end(),
                    log,
                    has_fault,
                );
            }
            total += timing;
            if !self.journal.append(thread, &line) {
                self.is_halted.store(true, Relaxed);
            }
        }
        total.seconds += if total.trials > 0 { started.elapsed().as_secs_f64() } else { 0.0 };
        total
    }

    fn must_stop(&self) -> bool {
        self.is_halted.load(Relaxed) || self.change.get().is_some() || self.watcher.is_cancelled()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use serde::{Deserialize, Serialize};

    use super::*;
    use crate::sweep::Source;
    use crate::{Description, Game, Inputs, Metrics, Recording, Registry, Trial};

    const WORK: Duration = Duration::from_millis(30);

    #[derive(Default, Serialize, Deserialize)]
    struct NoParams {}

    /// A trial uses [`WORK`] of CPU time on each of two threads, however busy the machine is.
    struct Parallel;

    impl Game for Parallel {
        type Params = NoParams;
        type Setup = ();

        fn describe(&self) -> Description {
            Description::new("parallel", "")
        }

        fn prepare(&self, _: NoParams, _: &mut Inputs) -> Result<()> {
            Ok(())
        }

        fn play(&self, (): &(), _: &mut Trial) -> Result<Metrics> {
            let both = Barrier::new(2);
            let work = || {
                both.wait();
                let started = ThreadTime::now();
                while started.elapsed() < WORK {}
            };
            rayon::join(work, work);
            Ok(Metrics::new())
        }

        fn replay(&self, _: &Recording) -> Result<Metrics> {
            Ok(Metrics::new())
        }
    }

    #[test]
    fn the_cpu_time_of_threads_that_help_a_trial_is_counted() {
        let (scratch, registry) = (tempfile::tempdir().unwrap(), Registry::default().with(Parallel));
        let source = Source::parse("one", "game = 'parallel'\ntrials = 1").unwrap();
        let plan = Plan::new(&source, &[], &registry).unwrap();
        let mut folder = Folder::open(&scratch.path().join("out"), &plan, None).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        pool.install(|| folder.run(&plan, &[1], &())).unwrap();
        assert!(folder.timings[0].seconds >= 2.0 * WORK.as_secs_f64(), "{:?}", folder.timings);
    }
}
