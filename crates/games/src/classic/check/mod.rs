//! Whether a level can be won, for people who generate levels.

mod map;
mod measures;
mod symbols;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::solve::{find_route, why_impossible};
use super::{Buttons, Level, Mode, World};
use measures::Measures;
use plyground_core::{Model, Result};
pub use symbols::Symbols;

/// A level that is impossible gets only so many steps, to show how far one can get.
const BUDGET_IF_IMPOSSIBLE: u64 = 20_000;

/// What is known of a level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The text could not be read as a level.
    #[default]
    NotALevel,
    /// It is proved that nobody can win it.
    Impossible,
    /// The search found no way and there is no proof, or the result may hang on unknown symbols.
    Unknown,
    /// The actions win it.
    Won,
}

/// The result of searching one level.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// What is known.
    pub result: Verdict,
    /// Where the actions end, as a share of the way to the exit.
    pub completion: f32,
    /// How many actions there are.
    pub frames: u32,
    /// The jumps among them.
    pub jumps: u32,
    /// The steps that the search took.
    pub updates: u64,
    /// They win, or else lead as near to the exit as the search came.
    pub actions: Vec<Buttons>,
    /// Why it was not won.
    pub cause: Option<String>,
}

impl Check {
    /// The usual budget. Few levels need a hundredth of it.
    pub const BUDGET: u64 = 2_000_000;

    /// Searches for at most `budget` steps, as the agent `astar` does. The result is the same on every machine.
    pub fn of(world: &World, budget: u64) -> Self {
        let (proof, mut state) = (why_impossible(world), world.start());
        let route =
            find_route(&state, if proof.is_some() { budget.min(BUDGET_IF_IMPOSSIBLE) } else { budget });
        for &buttons in &route.actions {
            state.step(buttons);
        }
        // Such a symbol may stand for anything. A route that wins whether or not it is solid does not depend on it.
        let wins_anyway = || {
            let solid = world.level().with_unknown_symbols_solid();
            solid.and_then(|level| World::new(level, world.mode, world.seconds)).is_ok_and(|solid| {
                let mut other = solid.start();
                route.actions.iter().for_each(|&buttons| other.step(buttons));
                other.status() == state.status() && other.frame() == state.frame()
            })
        };
        let is_doubtful = !(world.level().unknown_symbols().is_empty() || (route.is_won && wins_anyway()));
        let result = match proof {
            _ if is_doubtful => Verdict::Unknown,
            _ if route.is_won => Verdict::Won,
            Some(_) => Verdict::Impossible,
            None => Verdict::Unknown,
        };
        // The route is cut at its nearest state, which may be a few frames before the time-out.
        let is_late = world.seconds > 0 && f64::from(state.frame() + 10) * 0.03 >= f64::from(world.seconds);
        let cause = match result {
            Verdict::Unknown if is_doubtful => Some("the result may hang on unknown symbols"),
            Verdict::Unknown if is_late => Some("the clock ran out"),
            Verdict::Unknown if route.updates >= budget => Some("the budget ran out"),
            Verdict::Unknown => Some("the search had nothing left to try"),
            _ => proof.filter(|_| result == Verdict::Impossible),
        };
        Self {
            result,
            completion: state.share_covered(),
            frames: state.frame(),
            jumps: state.counts().jumps,
            updates: route.updates,
            actions: route.actions,
            cause: cause.map(str::to_owned),
        }
    }
}

/// A check with the level's measures, as the command and Python give it.
#[derive(Debug, Serialize)]
#[doc(hidden)]
pub struct Checked {
    #[serde(flatten)]
    pub check: Check,
    #[serde(flatten)]
    #[doc(hidden)]
    pub measures: Measures,
    /// What is odd about the level, whatever the result.
    pub warning: Option<String>,
    #[serde(skip)]
    has_unknown_symbols: bool,
    /// The level with the route, as SVG, if that was asked for.
    #[serde(skip)]
    #[doc(hidden)]
    pub map: Option<String>,
}

impl Checked {
    pub fn needs_a_look(&self) -> bool {
        self.check.result != Verdict::Won || self.warning.is_some()
    }

    /// Its result in a summary, where a level with unknown symbols or another warning is counted apart.
    fn standing(&self) -> String {
        let caveat = match self.check.result {
            _ if self.has_unknown_symbols => " with unknown symbols",
            Verdict::Won if self.warning.is_some() => " with a warning",
            _ => "",
        };
        match self.check.result {
            Verdict::Unknown if self.has_unknown_symbols => "in doubt for unknown symbols".to_owned(),
            result => result.name().replace('_', " ") + caveat,
        }
    }

    /// Its cause and its warning.
    pub fn remark(&self) -> String {
        Vec::from_iter(self.check.cause.iter().chain(&self.warning).map(String::as_str)).join("; ")
    }

    pub fn of(level: Result<Level>, mode: Mode, seconds: i32, budget: u64, is_drawn: bool) -> Self {
        match level.and_then(|level| World::new(level, mode, seconds)) {
            Ok(world) => {
                let check = Check::of(&world, budget);
                Self {
                    map: is_drawn.then(|| map::svg(&world, &check)).flatten(),
                    check,
                    warning: world.level().warning(),
                    has_unknown_symbols: !world.level().unknown_symbols().is_empty(),
                    measures: Measures::of(world.level()),
                }
            }
            Err(error) => {
                let check = Check { cause: Some(error.to_string()), ..Check::default() };
                Self {
                    check,
                    measures: Measures::default(),
                    warning: None,
                    has_unknown_symbols: false,
                    map: None,
                }
            }
        }
    }
}

/// How many of the `levels` have each result and standing, from the best down.
#[doc(hidden)]
pub fn tally(levels: &[(String, Checked)]) -> impl Iterator<Item = (Verdict, String, u64)> {
    let mut counts = BTreeMap::new();
    for (_, level) in levels {
        *counts.entry((Reverse(level.check.result), level.standing())).or_default() += 1;
    }
    counts.into_iter().map(|((Reverse(result), standing), count)| (result, standing, count))
}

/// What to do about unknown symbols, if there are any.
#[doc(hidden)]
pub fn advice(levels: &[(String, Checked)]) -> Option<&'static str> {
    let advice =
        "--symbols says what unknown symbols stand for, as in --symbols c=o,p=t for coins and pipes.";
    levels.iter().any(|(_, level)| level.has_unknown_symbols).then_some(advice)
}

impl Verdict {
    /// As JSON and CSV have it.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::NotALevel => "not_a_level",
            Self::Impossible => "impossible",
            Self::Unknown => "unknown",
            Self::Won => "won",
        }
    }
}
