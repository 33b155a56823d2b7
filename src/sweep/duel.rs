//! `duel`: a sweep of two cells that stops once a sequential test has its answer. As with `precision`, the stop follows
//! from the first trials alone, so it is worked out from the journal whenever it is wanted.

use serde::{Deserialize, Serialize};

use super::index::Index;
use super::manifest::Manifest;
use super::repeats::Repeats;
use super::{Cell, Experiment, JournalLine};
use crate::{Description, Error, Metrics, Result};
use plyground_core::error::in_range;
use plyground_core::input::tree::Table;
use plyground_core::wording::format::{counted, number};
use plyground_core::wording::suggest;
use plyground_stats::{Domain, Goal, MIN_UNITS, SequentialTest};

/// The fewest trials of a cell that are played between two readings of the journal.
const MIN_ROUND: u32 = 16;

/// The hypotheses are given by either `elo` or `margin`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct DuelTerms {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elo: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// The rate of a false `better`, and of a false `not better`.
    pub alpha: f64,
    pub beta: f64,
}

impl Default for DuelTerms {
    fn default() -> Self {
        Self { elo: None, margin: None, alpha: 0.05, beta: 0.05 }
    }
}

impl DuelTerms {
    pub fn check(self) -> Result<()> {
        in_range("alpha", self.alpha, 1e-9..=0.4)?;
        in_range("beta", self.beta, 1e-9..=0.4)?;
        match (self.elo, self.margin) {
            (Some([low, high]), None) if -1000.0 <= low && low < high && high <= 1000.0 => Ok(()),
            (Some(_), None) => Err(Error::param("elo", "it needs two rising numbers from -1,000 to 1,000")),
            (None, Some(margin)) if margin > 0.0 && margin < 1e100 => Ok(()),
            (None, Some(_)) => Err(Error::param("margin", "it must be above 0")),
            _ => Err(Error::input("it needs either `elo` or `margin`")),
        }
    }
}

/// Why a duel has got no further.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Halt {
    /// Whether the first side is better.
    Decided(bool),
    OutOfTrials,
    /// Further games would only repeat these.
    OutOfGames,
    /// This trial has failed. To pass it over would favour the side that fails.
    Failed(u32),
    /// The next trial is yet to be played.
    Unfinished,
}

/// What the trials of a duel show, taken in their order.
#[derive(Debug, Clone)]
pub(crate) struct Evidence {
    pub test: SequentialTest,
    /// The pairs so far and the log-likelihood ratio, at each check.
    pub path: Vec<(u64, f64)>,
    pub halt: Halt,
    /// The trials of each cell that it has read.
    pub trials: u32,
}

impl Evidence {
    pub fn ratio(&self) -> f64 {
        self.path.last().map_or(0.0, |&(_, ratio)| ratio)
    }

    /// `212 pairs, ratio 1.24, Elo 14 [-12, 40]`.
    pub(super) fn in_brief(&self) -> String {
        let lead = self.test.estimate().map(|lead| match self.test.pentanomial() {
            Some(_) => format!(", Elo {}", lead.show(|end| number(end.round()))),
            None => format!(", difference {}", lead.show(number)),
        });
        format!(
            "{}, ratio {:.2}{}",
            counted(self.test.pairs(), "pair"),
            self.ratio(),
            lead.unwrap_or_default()
        )
    }

    /// The pairs that were no evidence.
    pub fn repeats(&self) -> u64 {
        u64::from(self.trials) - self.test.pairs()
    }

    /// Refuses sides that have turned out to have only a few games.
    pub(super) fn check(&self) -> Result<()> {
        if self.halt == Halt::OutOfGames { check_variety(self.test.pairs()) } else { Ok(()) }
    }

    /// How many trials each cell is to have before the next reading, and whether that is the end.
    pub(super) fn target(&self, most: u32) -> (u32, bool) {
        if !matches!(self.halt, Halt::Failed(_) | Halt::Unfinished) {
            return (self.trials, true);
        }
        let mut rounds =
            std::iter::successors(Some(MIN_ROUND), |&end| end.checked_add(MIN_ROUND.max(end / 8)));
        (rounds.find(|&end| end > self.trials).map_or(most, |end| end.min(most)), false)
    }
}

fn check_variety(pairs: u64) -> Result<()> {
    if pairs >= MIN_UNITS {
        return Ok(());
    }
    let games = if pairs == 1 { "pair".to_owned() } else { counted(pairs, "pair") };
    Err(Error::input(format!(
        "these players could only repeat the same {games} of games, and a repeat is no evidence"
    ))
    .with_advice("give the game random openings, noise or more levels, or use an agent that draws on chance"))
}

impl Experiment {
    /// The metric that a duel with a `margin` tests, and which way is better.
    pub fn duel_objective<'a>(&'a self, description: &'a Description) -> Result<(&'a str, Goal)> {
        let none = || Error::param("objective", "the game names none, so a duel needs one");
        let name = self.first_objective(description).ok_or_else(none)?;
        match self
            .objective
            .as_ref()
            .map_or(Goal::of(&description.metric_of(name)), |own| own.metric_and_goal().1)
        {
            Goal::Target(_) => {
                Err(Error::param("objective", "a duel tests for more or for less, and takes no target"))
            }
            goal => Ok((name, goal)),
        }
    }

    /// Whether the `cells` differ only in that two seats are swapped.
    pub fn swaps_seats(&self, description: &Description, defaults: &Table, cells: [&Cell; 2]) -> bool {
        let [first, mut second] =
            cells.map(|cell| self.params_of(&self.base(defaults), &cell.params.to_table()));
        let Some([a, b, ..]) = description.league.as_ref().map(|league| &league.sides[..]) else {
            return false;
        };
        (second[a], second[b]) = (second[b].take(), second[a].take());
        first == second
    }

    pub(super) fn check_duel(
        &self,
        description: &Description,
        defaults: &Table,
        cells: &[Cell],
    ) -> Result<()> {
        let Some(terms) = self.duel else { return Ok(()) };
        terms.check().map_err(|error| error.in_param("duel"))?;
        let refuse = |cause| Err(Error::param("duel", cause));
        let sides = [&cells[0], &cells[cells.len() - 1]];
        if cells.len() > 2 {
            return refuse("it needs two cells, one for each side");
        }
        if self.precision.is_some() || self.ladder.is_some() {
            return refuse("it takes no `precision` or `ladder`");
        }
        if self.trials.is_none() {
            return refuse("it needs `trials`, the most pairs to play");
        }
        if terms.elo.is_some() && !self.swaps_seats(description, defaults, sides) {
            return refuse("`elo` needs two players who swap seats; list them in `league`");
        }
        if let Some(margin) = terms.margin {
            let (name, _) = self.duel_objective(description)?;
            if description.metric_of(name).is_rate() && margin >= 1.0 {
                let cause = format!(
                    "`{name}` lies from 0 to 1, so {margin} percentage points are {}",
                    margin / 100.0
                );
                return Err(Error::param("duel.margin", cause));
            }
        }
        distinct_pairs(sides).map_or(Ok(()), |pairs| check_variety(pairs.into()))
    }
}

/// How many there can be, if both sides are known to be deterministic.
fn distinct_pairs([first, second]: [&Cell; 2]) -> Option<u32> {
    Some(first.distinct?.max(second.distinct?))
}

impl Manifest {
    /// The numbers of the cells of a duel's two sides. Equal sides have one cell.
    pub fn duel_sides(&self) -> Result<[u32; 2]> {
        self.numbers().map(|numbers| [numbers[0], numbers[numbers.len() - 1]])
    }

    /// `None` unless it is a duel.
    pub(super) fn evidence(&self, index: &Index) -> Result<Option<Evidence>> {
        let Some(terms) = self.experiment.duel else { return Ok(None) };
        let description = self.declared.description(&self.experiment.game, self.rules);
        let (errors, numbers) = ([terms.alpha, terms.beta], self.duel_sides()?);
        let cells = numbers.map(|number| &self.cells[number as usize]);
        let (test, objective) = match terms.elo {
            Some(elo) => (SequentialTest::of_elo(elo, errors), None),
            None => {
                let (name, goal) = self.experiment.duel_objective(&description)?;
                let domain = Domain::of(&description.metric_of(name));
                (SequentialTest::of_margin(terms.margin.unwrap_or(1.0), domain, errors), Some((name, goal)))
            }
        };
        let achieved = |metrics: &Metrics| match (objective, &description.league) {
            (Some((name, goal)), _) => {
                let unknown = || suggest::unknown("metric", name, metrics.iter().map(|(name, _)| name));
                let value = metrics.get(name).ok_or_else(|| unknown().in_param("objective"))?;
                Ok(if goal == Goal::Minimise { -value } else { value })
            }
            (None, league) => {
                match league.as_ref().map(|league| league.returns_in(|name| metrics.get(name))).as_deref() {
                    Some([own, other]) => Ok(f64::from(own > other) / 2.0 + f64::from(own >= other) / 2.0),
                    _ => Err(Error::param("duel.elo", "it needs a game for two")),
                }
            }
        };

        // Part of a folder of levels is a biased sample, so checks come only after whole laps.
        let lap =
            cells.iter().filter(|cell| cell.cycles_worlds()).filter_map(|cell| cell.fixed_worlds()).max();
        let mut repeats = Repeats::new(lap, distinct_pairs(cells));
        let mut evidence = Evidence { test, path: Vec::new(), halt: Halt::OutOfTrials, trials: 0 };
        let (mut first, mut second) = (index.reader(), index.reader());
        let mut pairs = index.entries(numbers[0], &mut first, |_| true).zip(index.entries(
            numbers[1],
            &mut second,
            |_| true,
        ));
        let Evidence { test, path, halt, trials } = &mut evidence;
        let mut due = 1;
        while *trials < cells[0].trials && *halt == Halt::OutOfTrials {
            let pair = pairs.next().map(|(first, second)| Ok::<_, Error>([first?, second?])).transpose()?;
            let Some(pair) = pair.filter(|pair| pair.iter().all(|line| line.trial == *trials)) else {
                *halt = Halt::Unfinished;
                break;
            };
            let [JournalLine { metrics: Some(first), .. }, JournalLine { metrics: Some(second), .. }] = &pair
            else {
                *halt = Halt::Failed(*trials);
                break;
            };
            repeats.admit(&pair, [achieved(first)?, achieved(second)?]).for_each(|values| test.add(values));
            *trials += 1;
            if repeats.are_all_that_is_left() {
                *halt = Halt::OutOfGames;
            }
            if test.pairs() >= due && *trials % lap.unwrap_or(1) == 0 {
                let ratio = test.ratio();
                path.push((test.pairs(), ratio));
                due = test.pairs() + test.stride();
                test.verdict(ratio).into_iter().for_each(|is_better| *halt = Halt::Decided(is_better));
            }
        }
        if path.last().map_or(0, |&(pairs, _)| pairs) < test.pairs() {
            path.push((test.pairs(), test.ratio()));
        }
        Ok(Some(evidence))
    }
}
