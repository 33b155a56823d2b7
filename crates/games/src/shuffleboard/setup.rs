//! A game's parameters, and what they come to once checked.

use serde::{Deserialize, Serialize};

use super::run::World;
use super::{Noise, Rules, Shuffleboard, Size, Table, Team};
use plyground_core::episode::AgentParams;
use plyground_core::{Inputs, Result, Seed, Trial, Variety, search};

/// Who has the hammer in the first round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FirstHammer {
    /// It is tossed for in each trial.
    Toss,
    /// Team `a`.
    A,
    /// Team `b`.
    B,
}

/// What an experiment can set. `plyground list shuffleboard` explains each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Params {
    /// The player that the metrics speak for.
    pub a: AgentParams,
    /// Its opponent.
    pub b: AgentParams,
    /// The scale of both players' [`Noise`].
    pub noise: f64,
    /// The most shots that a player may simulate for a move.
    pub budget: u64,
    /// As in [`Table`].
    pub table: Size,
    /// As in [`Table`].
    pub friction: f64,
    /// As in [`Table`].
    pub restitution: f64,
    /// As in [`Table`].
    pub hangers: bool,
    /// The points that win.
    pub target: u32,
    /// Who has the first hammer.
    pub hammer: FirstHammer,
    /// Whether that only holds for the first trial, and the teams then take the first hammer in turn.
    pub alternate: bool,
}

impl Default for Params {
    fn default() -> Self {
        let Table { size, friction, restitution, hangers } = Table::default();
        let (a, b) = (AgentParams::default(), AgentParams::named("knock"));
        Self {
            a,
            b,
            noise: 1.0,
            budget: 4000,
            table: size,
            friction,
            restitution,
            hangers,
            target: Rules::default().target,
            hammer: FirstHammer::Toss,
            alternate: false,
        }
    }
}

/// What the games of a cell are played under.
pub struct Conditions {
    pub(super) table: Table,
    rules: Rules,
    pub(super) noise: Noise,
    is_exact: bool,
    hammer: FirstHammer,
    alternate: bool,
    /// Under rules 1, players who use no chance take the first hammer in turn instead of tossing for it.
    alternates_if_deterministic: bool,
}

impl Conditions {
    pub(super) fn new(params: &Params, inputs: &Inputs) -> Result<Self> {
        let Params {
            noise,
            budget,
            table: size,
            friction,
            restitution,
            hangers,
            target,
            hammer,
            alternate,
            ..
        } = *params;
        let conditions = Self {
            table: Table { size, friction, restitution, hangers },
            rules: Rules { target, ..Rules::default() },
            noise: Noise::new(noise)?,
            is_exact: noise == 0.0,
            hammer,
            alternate,
            alternates_if_deterministic: inputs.rules() == Some(1),
        };
        conditions.world(Team::A)?;
        search::Settings::new(1, 1, budget)?;
        Ok(conditions)
    }

    pub(super) fn world(&self, hammer: Team) -> Result<World> {
        Shuffleboard::new(self.table, self.rules, hammer).map(World::new)
    }

    pub(super) fn first_hammer(&self, seed: Seed) -> Team {
        match self.hammer {
            FirstHammer::Toss => Team::by_toss(seed),
            FirstHammer::A => Team::A,
            FirstHammer::B => Team::B,
        }
    }

    /// With no noise, only the toss can make two games of deterministic players differ.
    pub(super) fn variety(&self, players_use_chance: bool) -> Variety {
        match self.hammer {
            _ if players_use_chance || !self.is_exact => Variety::Endless,
            _ if self.alternate => Variety::Fixed(2),
            FirstHammer::Toss if self.alternates_if_deterministic => Variety::Fixed(2),
            FirstHammer::Toss => Variety::Drawn(2),
            FirstHammer::A | FirstHammer::B => Variety::Fixed(1),
        }
    }

    /// Where the toss is all that differs between trials, `trial` is named for it.
    pub(super) fn hammer_of(&self, variety: Variety, trial: &mut Trial) -> Team {
        if self.alternate {
            let (seed, number) = trial.origin();
            let first = self.first_hammer(Seed::new(seed));
            return if number.is_multiple_of(2) { first } else { first.other() };
        }
        let tossed = self.first_hammer(trial.seed());
        match variety {
            Variety::Fixed(2) => return Team::BOTH[trial.number() as usize % 2],
            Variety::Drawn(_) => trial.name_world(&tossed.to_string()),
            _ => {}
        }
        tossed
    }
}
