//! Threads that survive a fork. rayon's global pool does not, so nothing here starts it.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use plyground::Error;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::convert::{Result, whole};
use plyground_core::sync::lock;

/// For less work than this it does not pay to wake a thread.
const MIN_PARALLEL_WORK: Duration = Duration::from_micros(100);

/// The argument `threads`, where `None` is every core.
pub fn count(threads: &Bound<PyAny>) -> Result<usize> {
    if threads.is_none() {
        return Ok(std::thread::available_parallelism().map_or(1, usize::from));
    }
    Ok(whole("threads", threads, 1..=1024)? as usize)
}

pub fn pool(threads: usize) -> plyground::Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::failure(format!("cannot start threads: {cause}")))
}

/// From now on a parallel search that this thread starts runs on it alone.
pub fn use_current_thread_only() {
    if rayon::current_thread_index().is_none() {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

/// Threads that work beside the caller, who would otherwise only wait for them to wake.
pub struct WorkerPool {
    count: usize,
    /// With the id of the process that started it, to detect a fork.
    pool: Option<(u32, ThreadPool)>,
    /// About how long the last job would have taken one thread.
    last_work: Duration,
}

impl WorkerPool {
    /// The caller is one of the `threads`.
    pub fn new(threads: usize) -> Self {
        Self { count: threads - 1, pool: None, last_work: Duration::ZERO }
    }

    pub fn threads(&self) -> usize {
        self.count + 1
    }

    /// Does `work` on each of `parts`. The caller starts at the front and its helpers at the back, so that
    /// a part tends to stay in the cache of one core.
    pub fn share<Part>(
        &mut self,
        parts: impl DoubleEndedIterator<Item = Part> + Send,
        work: impl Fn(Part) -> plyground::Result<()> + Sync,
    ) -> plyground::Result<()> {
        let (parts, result) = (Mutex::new(parts), Mutex::new(Ok(())));
        let next = |is_caller| {
            let mut parts = lock(&parts);
            if is_caller { parts.next() } else { parts.next_back() }
        };
        let run = |is_caller| {
            let started = Instant::now();
            if let Err(error) = std::iter::from_fn(|| next(is_caller)).try_for_each(&work) {
                *lock(&result) = Err(error);
            }
            started.elapsed()
        };
        let count = self.count;
        self.last_work = if count == 0 || self.last_work < MIN_PARALLEL_WORK {
            run(true)
        } else {
            self.pool()?.in_place_scope(|scope| {
                for _ in 0..count {
                    scope.spawn(|_| _ = run(false));
                }
                run(true) * (count as u32 + 1)
            })
        };
        result.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn pool(&mut self) -> plyground::Result<&ThreadPool> {
        self.forget_inherited_pool();
        let own = self.pool.take().map_or_else(|| pool(self.count), |(_, pool)| Ok(pool))?;
        Ok(&self.pool.insert((std::process::id(), own)).1)
    }

    /// After a fork it has no threads, and its locks may be held for ever.
    fn forget_inherited_pool(&mut self) {
        std::mem::forget(self.pool.take_if(|(owner, _)| *owner != std::process::id()));
    }
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        self.forget_inherited_pool();
    }
}
