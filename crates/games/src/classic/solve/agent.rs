//! The agent that searches once, and then follows its route.

use super::{find_route, why_impossible};
use crate::classic::{Buttons, Classic};
use plyground_core::{Agent, Effort, Model, Observer, Searchable};

/// Showing the whole route in every frame would take time as the square of its length.
const FRAMES_SHOWN: usize = 30;

pub struct RouteFinder {
    budget: u64,
    /// The actions still to take, the next one last.
    remaining: Option<Vec<Buttons>>,
    effort: Effort,
}

impl RouteFinder {
    pub fn new(budget: u64) -> Self {
        Self { budget, remaining: None, effort: Effort::default() }
    }

    fn route(&mut self, state: &Classic) -> &mut Vec<Buttons> {
        self.remaining.get_or_insert_with(|| {
            let route = find_route(state, self.budget);
            self.effort.updates += route.updates;
            if !route.is_won && why_impossible(state.world()).is_some() {
                self.effort.no_paths += 1;
            } else if !route.is_won && route.updates == self.budget {
                self.effort.budget_hits += 1;
            }
            route.actions.into_iter().rev().collect()
        })
    }
}

impl<'w> Agent<Classic<'w>> for RouteFinder {
    fn act(&mut self, state: &Classic<'w>) -> Buttons {
        self.route(state).pop().unwrap_or_default()
    }

    fn act_observed(&mut self, state: &Classic<'w>, observer: &mut dyn Observer<Classic<'w>>) -> Buttons {
        let (plan, mut end) =
            (Vec::from_iter(self.route(state).iter().rev().take(FRAMES_SHOWN).copied()), state.clone());
        for &buttons in &plan {
            end.step(buttons);
        }
        observer.chose(&plan, end.value());
        self.act(state)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
