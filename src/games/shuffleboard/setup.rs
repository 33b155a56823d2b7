//! A game's parameters, and what they come to once checked.

use serde::{Deserialize, Serialize};

use super::players::Maker;
use super::{Noise, Rules, Run, Settings, Shuffleboard, Size, Table, Team, Turn};
use crate::error::Result;
use crate::game::{Catalogue, Metrics, Trial, Variety};
use crate::input::Inputs;
use crate::model::{Agent, Model, Seed};
use crate::search;

/// A computer player and its settings. In a file, a bare name stands for `{ kind = "name" }`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Player {
    /// How it plays.
    pub kind: String,
    /// How many shots it looks ahead.
    pub d: u32,
    /// Each side's own turns from one branching to the next.
    pub k: u32,
    /// Its own budget of simulated shots a move, in place of the game's.
    pub budget: Option<u64>,
}

impl Player {
    /// A player of this kind with the usual settings.
    pub fn named(kind: &str) -> Self {
        Self { kind: kind.to_owned(), d: 2, k: 1, budget: None }
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::named("lookahead")
    }
}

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
    pub a: Player,
    /// Its opponent.
    pub b: Player,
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
}

impl Default for Params {
    fn default() -> Self {
        let Table { size, friction, restitution, hangers } = Table::default();
        let (a, b) = (Player::default(), Player::named("knock"));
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
        }
    }
}

/// Checked [`Params`].
#[derive(Clone)]
pub struct Setup {
    /// With their budgets filled in.
    players: [Player; 2],
    makers: [(Maker, Settings); 2],
    table: Table,
    rules: Rules,
    noise: Noise,
    is_exact: bool,
    hammer: FirstHammer,
    /// Under rules 1, players who use no chance take the first hammer in turn instead of tossing for it.
    alternates_if_deterministic: bool,
}

impl Setup {
    pub(super) fn new(params: Params, makers: &Catalogue<Maker>, inputs: &Inputs) -> Result<Self> {
        let Params {
            a,
            b,
            noise: scale,
            budget,
            table: size,
            friction,
            restitution,
            hangers,
            target,
            hammer,
        } = params;
        let (table, rules, noise) = (
            Table { size, friction, restitution, hangers },
            Rules { target, ..Rules::default() },
            Noise::new(scale)?,
        );
        Shuffleboard::new(table, rules, Team::A)?;
        search::Settings::new(1, 1, budget)?;
        let checked = |key: &str, player: &Player| {
            let search = search::Settings::new(player.d, player.k, player.budget.unwrap_or(budget));
            search
                .and_then(|search| Ok((makers.get(&player.kind)?.clone(), Settings { search, noise })))
                .map_err(|error| error.in_param(key))
        };
        let makers = [checked("a", &a)?, checked("b", &b)?];
        let players = [a, b].map(|player| Player { budget: player.budget.or(Some(budget)), ..player });
        let (is_exact, alternates_if_deterministic) = (scale == 0.0, inputs.rules() == Some(1));
        Ok(Self { players, makers, table, rules, noise, is_exact, hammer, alternates_if_deterministic })
    }

    /// A fresh agent for a team's player.
    pub fn agent(&self, team: Team, seed: Seed) -> Box<dyn Agent<Shuffleboard> + Send> {
        let (maker, settings) = &self.makers[team as usize];
        maker.make(*settings, seed)
    }

    /// The error in the players' shots.
    pub fn noise(&self) -> Noise {
        self.noise
    }

    pub(crate) fn first_hammer(&self, seed: Seed) -> Team {
        match self.hammer {
            FirstHammer::Toss => Team::by_toss(seed),
            FirstHammer::A => Team::A,
            FirstHammer::B => Team::B,
        }
    }

    /// Plays `trial` to its end, and records it if that is wanted.
    pub(crate) fn play(&self, trial: &mut Trial, hammer: Team) -> Result<Metrics> {
        let stream = |purpose: &str, team: Team| trial.seed().named(purpose).nth(team as u64);
        let mut agents = Team::BOTH.map(|team| self.agent(team, stream("player", team)));
        let mut errors = Team::BOTH.map(|team| stream("noise", team).rng());
        let start = Shuffleboard::new(self.table, self.rules, hammer)?;
        let (mut game, mut turns) = (start.clone(), Vec::new());
        while !game.is_over() {
            let side = game.round().turn() as usize;
            let shot = self.noise.apply(agents[side].act(&game), &mut errors[side]).clamped(&self.table);
            game.step(shot);
            turns.extend(trial.is_recorded().then(|| Turn::new(shot, self.table.friction)));
        }
        trial.record(|| Run::new(start, self.players.clone().map(Some), turns).recording())?;
        let [own, other] = agents.map(|agent| agent.effort());
        Ok(game
            .metrics()
            .with("updates", own.updates as f64)
            .with("budget_hits", (own.budget_hits + other.budget_hits) as f64))
    }

    /// With no noise, only the toss can make two games of deterministic players differ.
    pub(super) fn variety(&self) -> Variety {
        match self.hammer {
            _ if !self.is_deterministic() => Variety::Endless,
            FirstHammer::Toss if self.alternates_if_deterministic => Variety::Fixed(2),
            FirstHammer::Toss => Variety::Drawn(2),
            FirstHammer::A | FirstHammer::B => Variety::Fixed(1),
        }
    }

    pub(crate) fn is_deterministic(&self) -> bool {
        self.is_exact && self.makers.iter().all(|(maker, _)| maker.is_deterministic)
    }

    /// Where the toss is all that differs between trials, `trial` is named for it.
    pub(super) fn hammer_of(&self, trial: &mut Trial) -> Team {
        let tossed = self.first_hammer(trial.seed());
        match self.variety() {
            Variety::Fixed(2) => return Team::BOTH[trial.number() as usize % 2],
            Variety::Drawn(_) => trial.name_world(&tossed.to_string()),
            _ => {}
        }
        tossed
    }
}
