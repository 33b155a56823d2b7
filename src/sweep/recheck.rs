//! Whether the outside agents still play as they did. No hash covers all that an agent's play can hang on, such
//! as its imports, its data or the program that it is built into, so each plays a few of its stored trials again.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use rayon::prelude::*;
use serde_json::{Value, json};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::manifest::Manifest;
use super::packed::Unpacked;
use super::{JournalLine, Plan, journal, packed};
use crate::bots::is_time_out;
use crate::storage::version;
use crate::wording::shell::shell_path;
use crate::{Description, Metrics, Result};
use plyground_core::error::Cause;
use plyground_core::wording::format::printable;

/// The stored trials that each agent plays again.
const TRIALS: usize = 4;

/// If they all differ, they are played so many times more, to tell a change from an agent's own chance.
const REPEATS: usize = 2;

/// And so many if only some differ, since that chance may be rare.
const REPEATS_IN_DOUBT: usize = 8;

/// Outcomes are hashed into so many groups, and the trials are taken from each in turn. So an agent that mostly
/// loses is still tried on its wins.
const OUTCOME_GROUPS: u64 = 16;

/// What a recheck has found.
#[derive(Default)]
pub(super) struct Findings {
    /// A sentence for each agent that has changed.
    pub changes: Vec<String>,
    /// And for each of which that cannot be told.
    pub notices: Vec<String>,
}

#[derive(Clone)]
struct Stored<'f> {
    folder: &'f Path,
    /// The cell's place in the plan.
    position: usize,
    line: JournalLine,
    /// Whether this version of the library played it, whose searches would cost the same again.
    has_our_costs: bool,
}

/// How a trial went.
#[derive(Default)]
struct Play {
    /// Why it failed, if it did.
    failure: Option<String>,
    metrics: Metrics,
    /// An episode's moves, or the actions of a whole recording.
    actions: Option<Value>,
    is_whole: bool,
}

impl Play {
    /// `packed` is the journal's form, in which numbers may be written otherwise than in the trial's own.
    fn new(metrics: Metrics, packed: Option<&str>) -> Self {
        let (actions, is_whole) = match packed.and_then(|text| packed::unpack(text).ok()) {
            Some(Unpacked::Moves(moves)) => (Some(moves.0.into()), false),
            Some(Unpacked::Whole(recording)) => (Some(recording.actions), true),
            None => (None, false),
        };
        Self { failure: None, metrics, actions, is_whole }
    }

    fn difference(&self, later: &Self, description: &Description, counts_costs: bool) -> Option<String> {
        if self.failure.is_some() || later.failure.is_some() {
            return (self.failure != later.failure)
                .then(|| format!("it now fails ({})", later.failure.as_deref().unwrap_or_default()));
        }
        let are_comparable =
            self.is_whole == later.is_whole && self.actions.is_some() && later.actions.is_some();
        let moves_differ = are_comparable && self.actions != later.actions;
        let of_moves = || moves_differ.then(|| "the moves differ".to_owned());
        let of_costs = || {
            let mut changed =
                self.metrics.iter().filter_map(|(name, then)| Some((name, then, later.metrics.get(name)?)));
            let (name, then, now) = changed.find(|(_, then, now)| counts_costs && then != now)?;
            Some(format!("`{}` was {then} and is now {now}", printable(name)))
        };
        description.first_difference(&self.metrics, &later.metrics).or_else(of_moves).or_else(of_costs)
    }
}

impl Plan<'_> {
    /// `folders` hold trials of this experiment that are about to be reused.
    pub(super) fn recheck(&self, folders: &[(&Path, Manifest)]) -> Result<Findings> {
        let mut findings = Findings::default();
        if self.outside_agents.is_empty() {
            return Ok(findings);
        }
        for (agent, trials) in self.sample(folders)? {
            match self.find_change(&trials) {
                Ok(None) => {}
                Ok(Some((stored, difference))) => {
                    let seated = self.outside_agents[&stored.position].iter();
                    let names = Vec::from_iter(seated.map(|name| format!("`{}`", printable(name))));
                    let (JournalLine { cell, trial, .. }, names) = (&stored.line, names.join(" or "));
                    let mut change = format!("{names} has changed: in trial {trial} of cell {cell}, {difference}");
                    if folders.len() > 1 {
                        change += &format!(" ({})", shell_path(stored.folder));
                    }
                    if !findings.changes.contains(&change) {
                        findings.changes.push(change);
                    }
                }
                Err(cause) => findings.notices.push(format!(
                    "The stored trials of `{agent}` cannot show whether it has changed: {cause}. If it has, use a fresh folder."
                )),
            }
        }
        Ok(findings)
    }

    /// The trials that each outside agent is to play again.
    fn sample<'f>(&self, folders: &[(&'f Path, Manifest)]) -> Result<BTreeMap<&str, Vec<Stored<'f>>>> {
        let mut groups = HashMap::<(&str, u64), BTreeMap<u64, Stored>>::new();
        for &(folder, ref manifest) in folders {
            let positions = manifest.cell_numbers_among(&self.cells);
            let is_outcome = |name: &str| self.description.metric_of(name).is_outcome();
            let has_our_costs = manifest.program == version::PROGRAM;
            journal::scan(
                folder,
                &manifest.cells,
                |name| has_our_costs || is_outcome(name),
                |line, _| {
                    let Some(metrics) =
                        line.metrics.as_ref().filter(|_| !line.note.as_deref().is_some_and(is_time_out))
                    else {
                        return;
                    };
                    let Some(position) = positions[line.cell as usize] else { return };
                    let outcome = metrics.iter().filter(|(name, _)| is_outcome(name));
                    let group =
                        outcome.fold(0, |hash, (_, value)| xxh3_64_with_seed(&value.to_le_bytes(), hash));
                    // Spread over the cells, and the same whatever the journal's order.
                    let lot = xxh3_64(&((position as u64) << 32 | u64::from(line.trial)).to_le_bytes());
                    for agent in self.outside_agents.get(&position).into_iter().flatten() {
                        let drawn = groups.entry((agent, group % OUTCOME_GROUPS)).or_default();
                        if drawn.keys().nth(TRIALS - 1).is_none_or(|&last| lot < last) {
                            drawn.insert(lot, Stored { folder, position, line: line.clone(), has_our_costs });
                            if drawn.len() > TRIALS {
                                drawn.pop_last();
                            }
                        }
                    }
                },
            )?;
        }
        let mut in_turn = BTreeMap::<&str, BTreeMap<(usize, u64), Stored>>::new();
        for ((agent, _), drawn) in groups {
            let ranked = drawn.into_iter().enumerate().map(|(rank, (lot, stored))| ((rank, lot), stored));
            in_turn.entry(agent).or_default().extend(ranked);
        }
        Ok(in_turn
            .into_iter()
            .map(|(agent, all)| (agent, all.into_values().take(TRIALS).collect()))
            .collect())
    }

    /// A trial that now goes another way every time, and how. The error says why there is no telling.
    fn find_change<'s, 'f>(
        &self,
        trials: &'s [Stored<'f>],
    ) -> std::result::Result<Option<(&'s Stored<'f>, String)>, String> {
        let stored_play = |Stored { line, .. }: &Stored| {
            Play::new(line.metrics.clone().unwrap_or_default(), line.recording.as_deref())
        };
        let then = Vec::from_iter(trials.iter().map(stored_play));
        let play_all = || {
            let plays = trials
                .par_iter()
                .zip(&then)
                .map(|(stored, then)| self.play_again(stored.position, stored.line.trial, then.is_whole));
            plays.collect::<std::result::Result<Vec<_>, _>>()
        };
        let now = play_all()?;
        // It may only lack something here, as on a cluster's login node. Failed trials mix with nothing.
        if let Some(cause) = now[0].failure.as_ref().filter(|_| now.iter().all(|play| play.failure.is_some()))
        {
            return Err(format!("it cannot play them now ({cause})"));
        }
        let changes =
            Vec::from_iter(trials.iter().zip(then.iter().zip(&now)).filter_map(|(stored, (then, now))| {
                Some((stored, then.difference(now, &self.description, stored.has_our_costs)?))
            }));
        let repeats = match changes.len() {
            0 => 0,
            all if all == trials.len() => REPEATS,
            _ => REPEATS_IN_DOUBT,
        };
        for _ in 0..repeats {
            let differs =
                |(now, again): (&Play, Play)| now.difference(&again, &self.description, true).is_some();
            if now.iter().zip(play_all()?).any(differs) {
                return Err("it is not repeatable, since one trial goes differently each time".to_owned());
            }
        }
        Ok(changes.into_iter().next())
    }

    /// A merge has no agents at hand, so each shard leaves a hash of how they play the same two trials.
    pub(super) fn probes(&self) -> BTreeMap<String, String> {
        let mut cells = BTreeMap::<&String, [usize; 2]>::new();
        for (&position, agent) in self
            .outside_agents
            .iter()
            .flat_map(|(position, all)| all.iter().map(move |agent| (position, agent)))
        {
            let [first, last] = cells.entry(agent).or_insert([position; 2]);
            (*first, *last) = (position.min(*first), position.max(*last));
        }
        let hash = |positions: [usize; 2]| {
            let outcome = |(position, trial)| {
                let play =
                    self.play_again(position, trial, false).ok().filter(|play| play.failure.is_none())?;
                let metrics =
                    play.metrics.iter().filter(|(name, _)| self.description.metric_of(name).is_outcome());
                Some(json!([Vec::from_iter(metrics), play.actions]))
            };
            let outcomes = positions.into_iter().zip(0..).map(outcome).collect::<Option<Value>>()?;
            Some(format!("{:016x}", xxh3_64(outcomes.to_string().as_bytes())))
        };
        let probe = |(agent, positions): (&String, _)| {
            let (first, again) = rayon::join(|| hash(positions), || hash(positions));
            Some((agent.clone(), first.filter(|first| Some(first) == again.as_ref())?))
        };
        cells.into_iter().filter_map(probe).collect()
    }

    /// The error is a failure that says nothing of the agent.
    fn play_again(
        &self,
        position: usize,
        number: u32,
        is_recorded: bool,
    ) -> std::result::Result<Play, String> {
        let mut trial = self.trial(number);
        if is_recorded {
            trial = trial.recorded();
            trial.wants_moves = false;
        }
        match self.with_playable(position, |playable| playable?.play(&mut trial)) {
            Ok(_) if trial.note.as_deref().is_some_and(is_time_out) => {
                Err("it has run out of time".to_owned())
            }
            Ok(metrics) => Ok(Play::new(metrics, packed::pack(&trial).as_deref())),
            Err(error) => {
                let cause = printable(error.to_string().lines().next().unwrap_or_default());
                if error.root_cause() != Cause::Player || is_time_out(&cause) {
                    return Err(cause);
                }
                Ok(Play { failure: Some(cause), ..Play::default() })
            }
        }
    }
}

/// The outside agents of each cell that has any, by its place in the plan.
pub(super) type OutsideAgents = HashMap<usize, BTreeSet<String>>;
