//! `timings.csv`: CPU time, kept apart from the results because it varies from run to run.

use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::Cell;
use crate::Result;
use crate::storage::{atomic, spreadsheet};

pub(super) const FILE: &str = "timings.csv";

/// The trials of one cell that have been timed. A killed sweep loses the timings of its last run.
#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Timing {
    pub trials: u64,
    pub decisions: f64,
    pub seconds: f64,
    /// In a ladder, one figure for each of [`OF_FIRST_SEAT`].
    pub first_seat: [f64; 2],
}

impl Timing {
    /// One for each of the [`COLUMNS`].
    pub fn figures(self) -> [Option<f64>; 5] {
        let (trials, per) = (self.trials as f64, |count: f64| (count > 0.0).then(|| self.seconds / count));
        [Some(trials), Some(self.decisions), Some(self.seconds), per(trials), per(self.decisions)]
    }

    /// What `trials` of these took, at the mean rate.
    pub fn of_trials(self, trials: u64) -> Self {
        if trials >= self.trials {
            return self;
        }
        let share = trials as f64 / self.trials as f64;
        Self {
            trials,
            decisions: (share * self.decisions).round(),
            seconds: share * self.seconds,
            first_seat: self.first_seat.map(|figure| share * figure),
        }
    }
}

impl std::ops::AddAssign for Timing {
    fn add_assign(&mut self, other: Self) {
        self.trials += other.trials;
        self.decisions += other.decisions;
        self.seconds += other.seconds;
        self.first_seat = [0, 1].map(|figure| self.first_seat[figure] + other.first_seat[figure]);
    }
}

/// The CPU time of this thread.
pub(super) fn clock() -> Duration {
    ThreadTime::now().as_duration()
}

pub(super) fn wall_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The seconds of some decisions that were timed by [`clock`], less those of reading it. That takes as long as a shallow search.
pub(super) fn without_clock((decisions, time): (u64, Duration)) -> [f64; 2] {
    static READING: LazyLock<Duration> = LazyLock::new(|| {
        let readings = [(); 200].map(|()| clock());
        readings.array_windows().map(|&[before, after]| after - before).min().unwrap_or_default()
    });
    let overhead = if decisions == 0 { Duration::ZERO } else { READING.mul_f64(decisions as f64) };
    [decisions as f64, time.saturating_sub(overhead).as_secs_f64()]
}

/// The moment at which a thread ran out of trials of its own.
pub(super) struct LastBatch {
    /// The number of the cell that it played last.
    cell: Option<usize>,
    ended: Instant,
    cpu_time: Duration,
}

impl LastBatch {
    pub fn ending_now(cell: Option<usize>) -> Self {
        Self { cell, ended: Instant::now(), cpu_time: clock() }
    }
}

/// Adds the CPU time that each of rayon's threads spent after its last batch, on work stolen from the others'
/// parallel searches. It is shared among their cells by how much longer each one ran.
pub(super) fn add_stolen_work(timings: &mut [Timing], last_batches: &[LastBatch]) {
    let cpu_times = rayon::broadcast(|_| clock());
    for (helper, cpu_time) in last_batches.iter().zip(cpu_times) {
        let helped = last_batches.iter().filter(|batch| batch.ended > helper.ended);
        let helped =
            helped.filter_map(|batch| Some((batch.cell?, (batch.ended - helper.ended).as_secs_f64())));
        let total: f64 = helped.clone().map(|(_, seconds)| seconds).sum();
        for (cell, seconds) in helped {
            timings[cell].seconds += cpu_time.saturating_sub(helper.cpu_time).as_secs_f64() * seconds / total;
        }
    }
}

pub(crate) const COLUMNS: [&str; 5] =
    ["timed_trials", "decisions", "cpu_seconds", "cpu_seconds_per_trial", "cpu_seconds_per_decision"];

/// In a ladder, these columns come before the others.
const OF_FIRST_SEAT: [&str; 2] = ["decisions_of_first_seat", "seconds_of_first_seat"];

/// By cell number. Whatever cannot be read counts as not timed.
pub(super) fn read(folder: &Path, cells: usize) -> Vec<Timing> {
    let mut timings = vec![Timing::default(); cells];
    let file = Some(folder.join(FILE)).filter(|path| path.is_file());
    let Some(mut table) = file.and_then(|path| csv::Reader::from_path(path).ok()) else { return timings };
    let own = table.headers().ok().and_then(|row| row.iter().position(|heading| heading == OF_FIRST_SEAT[0]));
    let rows = table.into_records();
    let parse = |row: csv::StringRecord| {
        let first = row.len().checked_sub(COLUMNS.len())?;
        let timing = Timing {
            trials: row[first].parse().ok()?,
            decisions: row[first + 1].parse().ok()?,
            seconds: row[first + 2].parse().ok()?,
            first_seat: [0, 1]
                .map(|figure| own.and_then(|own| row.get(own + figure)?.parse().ok()).unwrap_or(0.0)),
        };
        Some((row[0].parse::<usize>().ok()?, timing))
    };
    for (cell, timing) in
        rows.map_while(std::result::Result::ok).filter_map(parse).filter(|&(cell, _)| cell < cells)
    {
        timings[cell] = timing;
    }
    timings
}

pub(super) fn write(folder: &Path, cells: &[Cell], timings: &[Timing]) -> Result<()> {
    let axes: Vec<&str> =
        cells.iter().take(1).flat_map(|cell| cell.params.iter()).map(|(axis, _)| axis.as_str()).collect();
    let own = if timings.iter().any(|timing| timing.first_seat[0] > 0.0) { &OF_FIRST_SEAT[..] } else { &[] };
    let (path, mut table) = (folder.join(FILE), Vec::new());
    spreadsheet::write_to(
        &mut table,
        &path,
        ["cell"].iter().chain(&axes).chain(own).chain(&COLUMNS),
        |sheet| {
            for (number, (cell, timing)) in cells.iter().zip(timings).enumerate() {
                sheet.number(number as f64)?;
                axes.iter().try_for_each(|&axis| sheet.value(cell.params.get(axis)))?;
                timing.first_seat[..own.len()].iter().try_for_each(|&figure| sheet.number(figure))?;
                timing.figures().into_iter().try_for_each(|figure| sheet.number(figure))?;
                sheet.end_row()?;
            }
            Ok(())
        },
    )?;
    atomic::overwrite(&path, |file| file.write_all(&table))
}
