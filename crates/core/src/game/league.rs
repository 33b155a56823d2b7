//! How the seats of a game for several are set, and how its metrics say who has won.

use super::Description;
use crate::model::Metrics;

#[derive(Debug, Clone)]
pub struct League {
    /// The most seats that there can be.
    pub sides: Vec<String>,
    pub win: String,
    pub draw: String,
    /// The family of metrics that has each seat's return, if there is one.
    pub returns: Option<String>,
    /// Whether only wins and draws count, even if the objective has a size.
    pub is_by_wins: bool,
}

impl League {
    /// Each seat's return, by the `metric`s of a trial or a cell. A game that reports none has two seats, and a win
    /// is worth 1 and a loss −1.
    pub fn returns_in(&self, metric: impl Fn(&str) -> Option<f64>) -> Vec<f64> {
        let reported = |seat| metric(&Metrics::of_seat(self.returns.as_ref()?, seat));
        let returns = Vec::from_iter((0..self.sides.len()).map_while(reported));
        let net_wins = || 2.0 * metric(&self.win).unwrap_or(0.0) + metric(&self.draw).unwrap_or(0.0) - 1.0;
        if returns.is_empty() { vec![net_wins(), 0.0 - net_wins()] } else { returns }
    }
}

impl Description {
    /// The two parameters `sides` are players, and the rates `win` and `draw` speak for the first.
    /// A sweep over both gets ratings: by wins, or by the first objective if that is no rate.
    #[must_use]
    pub fn league(self, sides: [&str; 2], win: &str, draw: &str) -> Self {
        self.with_league(sides.map(str::to_owned).into(), [win, draw], None)
    }

    /// A league of these `seats`, whose trials report what [`Metrics::set_returns`] does.
    #[doc(hidden)]
    pub fn league_of(self, seats: Vec<String>, returns: &str) -> Self {
        self.with_league(seats, ["win", "draw"], Some(returns.to_owned()))
    }

    #[doc(hidden)]
    pub fn ranked_by_wins(mut self) -> Self {
        self.league.iter_mut().for_each(|league| league.is_by_wins = true);
        self
    }

    fn with_league(mut self, sides: Vec<String>, rates: [&str; 2], returns: Option<String>) -> Self {
        let [win, draw] = rates.map(str::to_owned);
        self.league = Some(League { sides, win, draw, returns, is_by_wins: false });
        self
    }
}
