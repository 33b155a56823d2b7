//! An agent in its seat. Every decision goes through here, so no agent is handed what its seat could not know.

use std::time::Duration;

use super::Environment;
use super::agents::AgentOf;
use super::trial::{Clock, Meter};
use crate::error::Result;
use crate::model::{self, Chance, Effort, Metrics, Observer, Rng};
use crate::search::AlteredSearch;

/// An agent in its seat.
pub struct Player<E: Environment> {
    pub(super) agent: AgentOf<E>,
    pub(super) seat: usize,
    /// For what it cannot know.
    pub(super) guesses: Rng,
    /// If there is one, it decides in the place of `agent`.
    pub(super) altered: Option<AlteredSearch>,
    /// Whether it keeps the true episode on behalf of an agent, to which it hands only views.
    pub(super) is_host: bool,
    pub(super) decisions: u64,
    /// If its decisions are timed, with their time so far.
    pub(super) stopwatch: Option<(Clock, Duration)>,
}

impl<E: Environment> Player<E> {
    /// Its action in `state`, outside any trial. It is first told of the actions `played` since the episode's start.
    pub fn act_after<'w>(
        mut self,
        played: &[E::Action],
        state: &E::State<'w>,
        observer: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action> {
        self.agent.episode_starts()?;
        self.tell(state, played, &[]);
        self.decide(state, &Chance::default(), observer)
    }

    /// As [`act_after`](Self::act_after), for an episode that has ended in `state`.
    pub fn end_after(mut self, played: &[E::Action], state: &E::State<'_>, metrics: &Metrics) -> Result<()> {
        self.agent.episode_starts()?;
        self.tell(state, played, &[]);
        self.tell_end(state, metrics)
    }

    /// A state that its seat cannot tell from `state`, if anything is hidden.
    pub(super) fn view<'w>(&mut self, state: &E::State<'w>) -> Option<E::State<'w>> {
        E::resample(state, self.seat, &mut self.guesses)
    }

    pub(super) fn decide<'w>(
        &mut self,
        state: &E::State<'w>,
        chance: &Chance,
        observer: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action> {
        self.decisions += 1;
        let started = self.stopwatch.map(|(clock, _)| clock());
        let action = self.choose(state, chance, observer);
        if let Some(((clock, total), started)) = self.stopwatch.as_mut().zip(started) {
            *total += clock().saturating_sub(started);
        }
        action
    }

    /// Adds its decisions, and any time that they took.
    pub(super) fn report_to(&self, meter: &mut Meter) {
        meter.decisions += self.decisions;
        if let Some((_, total)) = self.stopwatch {
            meter.timed = (meter.timed.0 + self.decisions, meter.timed.1 + total);
        }
    }

    #[inline]
    fn choose<'w>(
        &mut self,
        state: &E::State<'w>,
        chance: &Chance,
        observer: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action> {
        if let Some(altered) = &mut self.altered
            && let Some(model) = E::outlook(state)
        {
            return Ok(altered.act(&model, chance));
        }
        let view = self.view(state);
        self.agent.decide(view.as_ref().unwrap_or(state), observer)
    }

    /// A random action in the place of its agent's, if the game lists its actions.
    pub(super) fn stand_in(&mut self, state: &E::State<'_>) -> Option<E::Action> {
        Some(model::random_choice(&E::outlook(state)?, &mut self.guesses))
    }

    /// Tells it of the steps that have led to `state`. Where anything is hidden, they might give it away.
    pub(super) fn tell(&mut self, state: &E::State<'_>, actions: &[E::Action], outcomes: &[u64]) {
        if self.is_host || !E::hides(state) {
            self.agent.follow(actions, outcomes);
        }
    }

    pub(super) fn tell_end(&mut self, state: &E::State<'_>, metrics: &Metrics) -> Result<()> {
        let view = self.view(state);
        self.agent.episode_ended(view.as_ref().unwrap_or(state), metrics)
    }

    pub(super) fn effort(&self) -> Effort {
        self.altered.as_ref().map_or_else(|| self.agent.effort(), |altered| altered.effort)
    }
}
