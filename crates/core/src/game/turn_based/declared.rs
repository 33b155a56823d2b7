//! The parameters and metrics that every turn-based game has beside its own.

use super::{TurnBased, Turns};
use crate::game::{Description, Metric, Role, seat_key};
use crate::model::Seed;

/// The families of metrics with a member for each seat.
pub(super) const RETURN: &str = "return";
pub(super) const COST: &str = "cost";

impl<G: TurnBased> Turns<G> {
    pub(super) fn described(&self, agents: &str) -> Description {
        let own = self.description.clone();
        let description = if G::SIDES == 1 {
            let (value, is_replaced) =
                (Metric::mean("value", "final value", ""), own.with_role(Role::Objective).next().is_some());
            own.agent_params("", agents, "moves").metric(if is_replaced { value } else { value.objective() })
        } else {
            self.with_several_seats(own, agents)
        };
        let stopped = Metric::rate("stopped", "share of games stopped after 100,000 moves").less_is_better();
        description
            .metric(stopped.warns("some games did not end; check `is_over`"))
            .metric(Metric::mean("updates", "search cost", "updates a game").cost())
            .metric(
                Metric::mean("budget_hits", "moves cut short by the budget", "")
                    .cost()
                    .warns("some searches ran out of `budget`; `depth_reached` says how far they got"),
            )
            .metric_if(G::SIDES > 1, Metric::mean(COST, "search cost of each seat", "updates a game").cost())
    }

    /// A game whose seats have values of their own is ranked by its returns, and any other by its wins, unless it
    /// declares an objective itself.
    fn with_several_seats(&self, own: Description, agents: &str) -> Description {
        let seats = Vec::from_iter((0..self.seats).map(seat_key));
        let conditions: Vec<String> = own.conditions.iter().chain(&seats[1..]).cloned().collect();
        let start =
            (self.read)(&self.own_defaults).and_then(|params| G::start(&params, &mut Seed::new(1).rng()));
        let has_own_values = start.is_ok_and(|start| start.value_for(0).is_some());
        let (win, payoff) = (Metric::rate("win", "win rate of a"), Metric::mean("payoff", "return of a", ""));
        let [first, second] = if has_own_values {
            [payoff.objective(), win.plotted()]
        } else {
            [win.objective(), payoff.at_least(-1.0).at_most(1.0)]
        };
        let metrics = [
            first,
            Metric::rate("draw", "share of games drawn"),
            second,
            Metric::mean(RETURN, "return of each seat", ""),
        ];
        let described =
            seats.iter().fold(own, |description, seat| description.agent_params(seat, agents, "moves"));
        let described = metrics.into_iter().fold(described, |description, metric| {
            let is_new = description.declared(&metric.name).is_none();
            description.metric_if(is_new, metric)
        });
        described.conditions(conditions.iter().map(String::as_str)).league_of(seats, RETURN)
    }
}
