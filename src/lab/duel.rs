//! A duel's experiment: a cell for each side, and the hypotheses.

use serde_json::Value;

use super::{Change, Conditions};
use crate::sweep::{DuelTerms, Experiment, Plan, Sweep, seats_of};
use crate::{Error, Result};
use plyground_core::input::tree::{self, Table};

const USUAL_ELO: [f64; 2] = [0.0, 20.0];
const USUAL_MARGIN_OF_RATES: f64 = 0.05;
const USUAL_MAX_TRIALS: u32 = 1_000_000;

pub(crate) struct DuelRequest<'r> {
    pub conditions: Conditions<'r>,
    /// The side that may be better, and the one that it is held against.
    pub sides: [Vec<Change>; 2],
    /// With neither `elo` nor `margin`, it takes what suits the game.
    pub terms: DuelTerms,
    /// Of both sides together.
    pub max_trials: Option<u32>,
}

impl DuelRequest<'_> {
    pub fn name(&self) -> String {
        format!("duel-{}", self.conditions.description.name())
    }

    /// Also returns what the user should know.
    pub fn sweep<'w>(&self) -> Result<(Sweep<'w>, Vec<String>)> {
        let (conditions, roles) = (&self.conditions, self.conditions.roles());
        if let Some(change) = self.sides.iter().flatten().find(|change| roles.is_opponents(&change.key)) {
            let cause = "a side is one player, with the keys `agent`, `d`, `k`, `budget` and `options`; --set gives both sides an opponent";
            return Err(Error::input(cause).at(&change.flag));
        }
        let [first, second] = [self.side(0)?, self.side(1)?];
        let shared = |plan: &Plan| Experiment { params: Table::new(), ..plan.experiment.clone() };
        if shared(&first) != shared(&second) {
            return Err(Error::input("the sides may differ only in parameters; give the rest with --set"));
        }
        let mut sides = [&first, &second].map(|plan| plan.experiment.params.clone());
        let of_game = |params: &Table| {
            Table::from_iter(params.clone().into_iter().filter(|(key, _)| roles.seat_of(key).is_none()))
        };
        let meet = conditions.has_free_seats() && of_game(&sides[0]) == of_game(&sides[1]);
        let seats = if meet { seats_of(conditions.game, &sides[0])? } else { Vec::new() };

        let (params, cells) = if meet {
            // Two swap seats. With more, each side in turn sits first at a table of the second.
            let players = sides.each_ref().map(|params| roles.player([params]));
            let seated = |side: usize| {
                let opponent = if seats.len() == 2 { 1 - side } else { 1 };
                let player = |(seat, key): (usize, &String)| {
                    (key.clone(), players[if seat == 0 { side } else { opponent }].clone())
                };
                seats.iter().enumerate().map(player).collect()
            };
            (of_game(&sides[0]), [seated(0), seated(1)])
        } else {
            sides = [&first, &second].map(|plan| tree::leaves(&plan.experiment.params));
            let mut common = sides[0].clone();
            common.retain(|key, value| sides[1].get(key) == Some(value));
            sides.iter_mut().for_each(|own| own.retain(|key, _| !common.contains_key(key)));
            (common, sides)
        };
        let grid =
            |cell: Table| cell.into_iter().map(|(key, value): (String, Value)| (key, vec![value])).collect();
        let duel = Experiment {
            params,
            grids: cells.map(grid).into(),
            trials: self
                .max_trials
                .map(|all| all / 2)
                .or(first.experiment.trials)
                .or(Some(USUAL_MAX_TRIALS / 2)),
            duel: Some(self.terms(&first.experiment, seats.len() == 2)?),
            ..first.experiment.clone()
        };
        let sweep = Sweep::of_experiment(&self.name(), &duel)?;
        let told = sweep.plan(conditions.registry)?.notices;
        let mut notices = indexmap::IndexSet::<_>::from_iter(first.notices.into_iter().chain(second.notices));
        notices.retain(|notice| !told.contains(notice));
        Ok((sweep, Vec::from_iter(notices)))
    }

    fn side(&self, side: usize) -> Result<Plan<'_>> {
        let roles = self.conditions.roles();
        let of_player = |change: &Change| Change { key: roles.as_players(&change.key), ..change.clone() };
        let own = Vec::from_iter(self.sides[side].iter().map(of_player));
        let (plan, mut all) = (self.conditions.plan(&own)?, self.conditions.changes.iter().chain(&own));
        match all.find(|change| plan.experiment.axes.contains_key(&roles.in_full(&change.key))) {
            Some(axis) => Err(Error::input("a duel takes one value for each key").at(&axis.flag)),
            None => Ok(plan),
        }
    }

    fn terms(&self, experiment: &Experiment, swaps_seats: bool) -> Result<DuelTerms> {
        let (terms, description) = (self.terms, &self.conditions.description);
        if terms.elo.is_some() && !swaps_seats {
            return Err(
                Error::input("it needs two players who meet each other; here, use --margin").at("--elo")
            );
        }
        if terms.elo.is_some() || terms.margin.is_some() {
            return Ok(terms);
        }
        let objective = description.metric_of(experiment.duel_objective(description)?.0);
        let is_by_wins =
            objective.is_rate() || description.league.as_ref().is_some_and(|league| league.is_by_wins);
        if swaps_seats && is_by_wins && experiment.objective.is_none() {
            Ok(DuelTerms { elo: Some(USUAL_ELO), ..terms })
        } else if objective.is_rate() {
            Ok(DuelTerms { margin: Some(USUAL_MARGIN_OF_RATES), ..terms })
        } else {
            Err(Error::input(format!(
                "give --margin, the least gain in {} that would matter",
                objective.axis_label()
            )))
        }
    }
}
