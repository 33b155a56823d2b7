//! A ladder's experiment: its rungs, its trials, and whether the rungs meet each other.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexSet;
use serde_json::Value;

use super::{Change, Conditions};
use crate::search::Kind;
use crate::sweep::{Experiment, Folder, Plan, Sweep};
use crate::{Error, Result};
use plyground_core::game::{Role, seat_key};
use plyground_core::input::tree::{self, Table};
use plyground_stats::MIN_UNITS;

const USUAL_TRIALS: u32 = 200;

/// The CPU time that picked rungs are to take, which is a minute of two cores less the report.
const SECONDS: f64 = 100.0;

/// A rung is picked only if there is time for so many trials.
const FEWEST_TRIALS: u32 = 40;

/// What timed rungs may get.
const ROUND_TRIALS: [u32; 13] = [20, 30, 40, 60, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000];

pub(crate) struct LadderRequest<'r> {
    conditions: Conditions<'r>,
    /// It has every rung in the first seat.
    whole: Experiment,
    /// In full.
    key: String,
    is_league: bool,
    is_picked: bool,
    /// Whether the rungs and the trials have to be fitted to the time that they take.
    is_timed: bool,
    /// Whether the number of trials is the user's, or follows from the worlds.
    has_trials: bool,
    /// What the user should know, and the sweep itself will not say.
    pub notices: Vec<String>,
}

impl<'r> LadderRequest<'r> {
    /// With no key to climb `over`, it picks one.
    pub fn new(mut conditions: Conditions<'r>, over: Option<Change>) -> Result<Self> {
        let (declared, is_picked) = (conditions.description.rungs.clone(), over.is_none());
        let is_usual =
            conditions.changes.iter().all(|change| ["seed", "trials"].contains(&change.key.as_str()));
        let over = over.map_or_else(|| usual_rungs(&conditions), Ok)?;
        if let Some(given) = conditions.given(&over.key) {
            let cause = format!(
                "`{}` is what the ladder climbs; give its values, or another key, with --over",
                over.key
            );
            return Err(Error::input(cause).at(&given.flag));
        }
        if let Some(objective) = declared.as_ref().and_then(|rungs| rungs.objective) {
            conditions.changes.insert(0, Change::usual("objective", objective));
        }
        let is_other_agent = |agent: &Change| {
            tree::get(&conditions.defaults.clone().into(), &conditions.roles().in_full("agent"))
                != Some(&agent.value)
        };
        let is_other_agent = conditions.given("agent").is_some_and(is_other_agent);
        if let Some(agent) = declared.as_ref().and_then(|rungs| rungs.agent).filter(|_| is_picked) {
            conditions.changes.insert(0, Change::usual("agent", agent));
        }
        let Plan { experiment: whole, notices, .. } = conditions.plan(std::slice::from_ref(&over))?;
        let (roles, description) = (conditions.roles(), &conditions.description);
        let key = roles.in_full(&over.key);
        if !whole.axes.get(&key).is_some_and(|values| values.len() > 1 && values.iter().all(Value::is_number))
        {
            return Err(Error::input("a ladder needs two numbers or more, as in d=1,2,3").at(&over.flag));
        }
        let own_objective = description.with_role(Role::Objective).next().map(|metric| metric.name.as_str());
        let is_league = conditions.has_free_seats()
            && roles.seat_of(&key) == Some(0)
            && roles.seats[0] == seat_key(0)
            && whole.first_objective(description) == own_objective;

        // A game's own count of trials suits only its usual agent, on its usual key.
        let usual_trials = declared.as_ref().map_or(USUAL_TRIALS, |rungs| {
            if is_other_agent || roles.in_full(rungs.key) != key {
                rungs.trials.min(USUAL_TRIALS)
            } else {
                rungs.trials
            }
        });
        let (is_timed, has_trials) = (is_picked && !(is_usual && declared.is_some()), whole.trials.is_some());
        let mut request =
            Self { conditions, whole, key, is_league, is_picked, is_timed, has_trials, notices };
        let Plan { cells, notices, .. } = request.plan(&request.rungs(), None)?;
        let has_few_games =
            cells.iter().all(|cell| cell.distinct.is_some_and(|games| u64::from(games) < MIN_UNITS));
        if is_picked && is_league && has_few_games && request.conditions.given("agent").is_none() {
            // A look-ahead would play the same game every time.
            request.conditions.changes.push(Change::usual("agent", Kind::Mcts.name()));
            return Self::new(request.conditions, None);
        }
        request.notices.retain(|notice| !notices.contains(notice));
        request.has_trials |= cells.iter().all(|cell| cell.distinct.is_some() || cell.worlds > Some(1));
        if !request.has_trials {
            request.whole.trials = Some(usual_trials);
        }
        Ok(request)
    }

    pub fn name(&self) -> String {
        let key = if self.is_picked {
            String::new()
        } else {
            format!("-{}", self.conditions.roles().in_short(&self.key))
        };
        format!("ladder-{}{key}", self.whole.game)
    }

    /// Whether another run might pick other rungs.
    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    /// If its rungs have to be timed, they are instead those of any ladder in the folder `out`.
    pub fn sweep<'w>(&self, out: &Path) -> Result<Sweep<'w>> {
        let earlier = || {
            let stored = Folder::experiment_of(out).ok()?;
            let values = stored.rung_values(stored.ladder.as_ref()?);
            let rungs = Vec::from_iter(self.rungs().into_iter().filter(|rung| values.contains(&Some(rung))));
            (rungs.len() > 1).then_some((rungs, stored.trials))
        };
        let (rungs, trials) = match self.is_timed {
            true => earlier().map_or_else(|| self.timed(), Ok)?,
            false => (self.rungs(), None),
        };
        Sweep::of_experiment(&self.name(), &self.experiment(&rungs, trials.filter(|_| !self.has_trials))?)
    }

    fn rungs(&self) -> Vec<Value> {
        self.whole.axes[&self.key].clone()
    }

    fn plan(&self, rungs: &[Value], trials: Option<u32>) -> Result<Plan<'r>> {
        Sweep::of_experiment("", &self.experiment(rungs, trials)?)?.plan(self.conditions.registry)
    }

    fn experiment(&self, rungs: &[Value], trials: Option<u32>) -> Result<Experiment> {
        let mut ladder = Experiment { trials: trials.or(self.whole.trials), ..self.whole.clone() };
        ladder.grids.iter_mut().for_each(|grid| grid[&self.key] = rungs.to_vec());
        if !self.is_league {
            return Ok(Experiment { ladder: Some(self.key.clone()), ..ladder });
        }
        let roles = self.conditions.roles();
        let players =
            IndexSet::<_>::from_iter(ladder.cells()?.map(|cell| roles.player([&ladder.params, &cell])));
        ladder.grids.iter_mut().for_each(|grid| grid.retain(|key, _| roles.seat_of(key).is_none()));
        tree::remove(&mut ladder.params, &roles.seats[0]);
        let key = self.key[roles.seats[0].len() + 1..].to_owned();
        Ok(Experiment { league: Some(Vec::from_iter(players)), ladder: Some(key), ..ladder })
    }

    /// As many of the rungs as there is time for, and their trials, from playing a few.
    fn timed(&self) -> Result<(Vec<Value>, Option<u32>)> {
        let (mut rungs, mut seconds) = (self.rungs(), HashMap::<Table, f64>::new());
        // For each count of rungs so far, the time of one trial in every cell.
        let mut totals = Vec::<f64>::new();
        for count in 2..=rungs.len() {
            let plan = self.plan(&rungs[..count], None)?;
            let most =
                SECONDS / f64::from(if self.has_trials { plan.cells[0].trials } else { FEWEST_TRIALS });
            // A search's time grows by a factor from rung to rung, so even timing the next one may take too long.
            if totals.last_chunk().is_some_and(|[before, last]| last * last / before > 2.0 * most) {
                break;
            }
            let cells = plan.cells.iter().enumerate();
            let total = cells
                .map(|(place, cell)| {
                    *seconds.entry(cell.params.to_table()).or_insert_with(|| plan.seconds_a_trial(place))
                })
                .sum();
            if total > most && count > 2 {
                break;
            }
            totals.push(total);
        }
        rungs.truncate(totals.len() + 1);
        let fits = |&trials: &u32| f64::from(trials) * totals[totals.len() - 1] <= SECONDS;
        Ok((rungs, ROUND_TRIALS.into_iter().rfind(fits).or(Some(ROUND_TRIALS[0]))))
    }
}

/// The game's own, or else its depths. MCTS searches to the end of a game, so it climbs its budget.
fn usual_rungs(conditions: &Conditions) -> Result<Change> {
    let (description, depth) = (&conditions.description, conditions.roles().in_full("d"));
    let is_mcts = conditions.given("agent").is_some_and(|agent| agent.value == Kind::Mcts.name());
    match &description.rungs {
        _ if is_mcts => {
            Ok(Change::usual("budget", Vec::from_iter((0..14).map(|doublings| 100 << doublings))))
        }
        Some(rungs) => Ok(Change::usual(rungs.key, rungs.values.clone())),
        None if tree::leaves(&conditions.defaults).contains_key(&depth) => {
            Ok(Change::usual("d", description.depths.clone()))
        }
        None => Err(Error::input(format!("`{}` has no `d`", description.name()))
            .with_advice("say what to climb, as in --over KEY=1,2,4")),
    }
}
