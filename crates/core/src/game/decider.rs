//! Whatever decides for a seat: an [`Agent`], a bot, or a search of the game's outlook.

use super::Environment;
use crate::error::Result;
use crate::model::{Agent, Effort, Metrics, Observer};

/// As [`Agent`], for any world of `E`, and with only the decision that can fail.
pub trait Decider<E: Environment>: Send {
    fn decide<'w>(
        &mut self,
        state: &E::State<'w>,
        observer: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action>;

    fn episode_starts(&mut self) -> Result<()> {
        Ok(())
    }

    /// These `actions` have been played, and then chance has had these `outcomes`.
    fn follow(&mut self, _actions: &[E::Action], _outcomes: &[u64]) {}

    fn episode_ended(&mut self, _state: &E::State<'_>, _metrics: &Metrics) -> Result<()> {
        Ok(())
    }

    fn take_log(&mut self) -> String {
        String::new()
    }

    fn effort(&self) -> Effort {
        Effort::default()
    }
}

pub(super) struct RustAgent<A>(pub A);

impl<E: Environment, A: for<'w> Agent<E::State<'w>> + Send> Decider<E> for RustAgent<A> {
    fn decide<'w>(
        &mut self,
        state: &E::State<'w>,
        observer: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action> {
        self.0.try_act(state, observer)
    }

    fn episode_starts(&mut self) -> Result<()> {
        self.0.episode_starts()
    }

    fn follow(&mut self, actions: &[E::Action], outcomes: &[u64]) {
        actions.iter().for_each(|&action| self.0.action_played(action));
        outcomes.iter().for_each(|&outcome| self.0.chance_drawn(outcome));
    }

    fn episode_ended(&mut self, state: &E::State<'_>, metrics: &Metrics) -> Result<()> {
        self.0.episode_ended(state, metrics)
    }

    fn take_log(&mut self) -> String {
        self.0.take_log()
    }

    fn effort(&self) -> Effort {
        self.0.effort()
    }
}
