//! From an experiment file to cells, from cells to trials, and from trials to a results folder.

mod analysis;
mod axis;
mod entry;
mod experiment;
mod extend;
mod folder;
mod index;
mod journal;
mod lock;
mod manifest;
mod merge;
mod overrides;
mod plan;
mod results;
mod runner;
mod selection;
mod shard;
mod source;
mod spread;
mod timings;
mod written;

pub(crate) use analysis::{Objective, Unit};
pub use entry::Entry;
pub(crate) use experiment::Experiment;
pub(crate) use folder::Folder;
pub(crate) use journal::JournalLine;
pub(crate) use lock::Lock;
pub(crate) use manifest::{Cell, Machine};
pub(crate) use merge::merge;
pub(crate) use plan::Plan;
pub use results::Results;
pub(crate) use results::Trials;
pub(crate) use runner::Watcher;
pub(crate) use selection::{Selection, is_same, parse_settings};
pub(crate) use shard::Shard;
pub(crate) use source::{Source, built_in_experiments};
