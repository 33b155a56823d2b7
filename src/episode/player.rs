//! An agent in its seat. Every decision goes through here, so no agent is handed what its seat could not know.

use rand::RngExt;

use super::Environment;
use super::agents::AgentOf;
use crate::error::Result;
use crate::model::{self, Chance, Effort, Metrics, Observer, Rng};
use crate::search::{AnySearch, Foreseen};

pub(super) struct Player<E: Environment> {
    pub agent: AgentOf<E>,
    pub seat: usize,
    /// For what it cannot know.
    pub guesses: Rng,
    /// If there is one, it decides in the place of `agent`.
    pub clairvoyant: Option<(AnySearch<E::Action>, Effort)>,
    /// Whether it keeps the true episode on behalf of an agent, to which it hands only views.
    pub is_host: bool,
}

impl<E: Environment> Player<E> {
    /// A state that its seat cannot tell from `state`, if anything is hidden.
    pub fn view<'w>(&mut self, state: &E::State<'w>) -> Option<E::State<'w>> {
        E::resample(state, self.seat, &mut self.guesses)
    }

    pub fn decide<'w>(
        &mut self,
        state: &E::State<'w>,
        chance: &Chance,
        observer: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action> {
        if let Some((search, effort)) = &mut self.clairvoyant
            && let Some(model) = E::outlook(state)
        {
            return Ok(search.act_counting(&Foreseen { model, chance: chance.unrecorded() }, effort));
        }
        let view = self.view(state);
        self.agent.try_act(view.as_ref().unwrap_or(state), observer)
    }

    /// A random action in the place of its agent's, if the game lists its actions.
    pub fn stand_in(&mut self, state: &E::State<'_>) -> Option<E::Action> {
        let choices = Vec::from_iter(model::choices(&E::outlook(state)?));
        Some(choices[self.guesses.random_range(0..choices.len())])
    }

    /// Tells it of the steps that have led to `state`. Where anything is hidden, they might give it away.
    pub fn tell(&mut self, state: &E::State<'_>, actions: &[E::Action], outcomes: &[u64]) {
        if self.is_host || !E::hides(state) {
            actions.iter().for_each(|&action| self.agent.action_played(action));
            outcomes.iter().for_each(|&outcome| self.agent.chance_drawn(outcome));
        }
    }

    pub fn tell_end(&mut self, state: &E::State<'_>, metrics: &Metrics) -> Result<()> {
        let view = self.view(state);
        self.agent.episode_ended(view.as_ref().unwrap_or(state), metrics)
    }

    pub fn effort(&self) -> Effort {
        self.clairvoyant.as_ref().map_or_else(|| self.agent.effort(), |&(_, effort)| effort)
    }
}
