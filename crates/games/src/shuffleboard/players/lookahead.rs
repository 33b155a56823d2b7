//! The generic d/k search, over candidate shots to the end of the round at most.

use super::Settings;
use super::basic::knock;
use super::candidates::candidates;
use crate::shuffleboard::{Round, Shot, Shuffleboard, Team};
use plyground_core::search::{self, Lookahead, action_values};
use plyground_core::{Agent, Effort, Model, Observer, Searchable};

/// A round as the team `own` values it.
#[derive(Debug, Clone)]
pub(crate) struct Outlook {
    round: Round,
    own: Team,
}

impl Outlook {
    /// As the team that is to shoot sees `game`.
    pub fn of(game: &Shuffleboard) -> Self {
        Self { round: game.round().clone(), own: game.round().turn() }
    }
}

impl Model for Outlook {
    type Action = Shot;

    fn step(&mut self, shot: Shot) {
        self.round.step(shot);
    }

    fn is_over(&self) -> bool {
        self.round.is_over()
    }
}

impl Searchable for Outlook {
    const SIDES: u32 = 2;

    fn actions(&self) -> impl Iterator<Item = Shot> {
        candidates(&self.round).into_iter()
    }

    fn default_action(&self) -> Shot {
        knock(&self.round)
    }

    /// The score. While shots remain, each weight in play counts too, since it may yet score.
    fn value(&self) -> f64 {
        let score = f64::from(self.round.score().margin_for(self.own));
        if self.is_over() {
            return score;
        }
        let material = self.round.in_play().map(|weight| {
            f64::from(self.round.table().worth(weight)) * if weight.team == self.own { 1.0 } else { -1.0 }
        });
        (score + material.sum::<f64>()) / 2.0
    }

    fn minimises(&self) -> bool {
        self.round.turn() != self.own
    }
}

pub(super) struct LookaheadPlayer {
    search: Lookahead<Shot>,
    settings: search::Settings,
}

impl LookaheadPlayer {
    pub fn new(Settings { search, .. }: Settings) -> Self {
        Self { search: Lookahead::new(search.horizon, search.budget), settings: search }
    }
}

impl Agent<Shuffleboard> for LookaheadPlayer {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        self.search.decide(&Outlook::of(game)).action
    }

    fn act_observed(&mut self, game: &Shuffleboard, observer: &mut dyn Observer<Shuffleboard>) -> Shot {
        for (shot, value) in action_values(&Outlook::of(game), self.settings.horizon, self.settings.budget) {
            if let Some(value) = value {
                observer.weighed(shot, value);
            }
        }
        self.act(game)
    }

    fn effort(&self) -> Effort {
        Agent::<Outlook>::effort(&self.search)
    }
}
