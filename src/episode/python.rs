//! The agent that is written in Python, in any environment.

use std::sync::Arc;

use super::agents::{AgentEntry, AgentFactory, AgentOf};
use super::{Briefing, Environment, initial_snapshot};
use crate::bots::{EpisodeStart, Program, Worker};
use crate::error::{Error, Result};
use crate::model::{Agent, Effort, Metrics, Observer};

pub(super) fn entry<E: Environment>(program: Program) -> AgentEntry<E> {
    AgentEntry::configured(move |options, _| {
        let (program, game) = (program.clone(), E::describe("").name().to_owned());
        Ok(Arc::new(move |Briefing { seed, seat, .. }, world: Option<&E::World>| {
            let snapshot = world
                .ok_or_else(|| Error::input("a Python agent plays only whole trials"))
                .and_then(initial_snapshot::<E>);
            let (game, options) = (game.clone(), options.clone());
            let start = snapshot.map(|snapshot| EpisodeStart { game, snapshot, seat, seed, options });
            Box::new(PythonAgent::<E> { worker: Worker::new(program.clone()), start, played: Vec::new() })
                as AgentOf<E>
        }) as AgentFactory<E>)
    })
}

struct PythonAgent<E: Environment> {
    worker: Worker,
    start: Result<EpisodeStart>,
    /// The actions played since it last acted.
    played: Vec<E::Action>,
}

impl<'w, E: Environment> Agent<E::State<'w>> for PythonAgent<E> {
    fn act(&mut self, state: &E::State<'w>) -> E::Action {
        self.try_act(state, None).expect("a Python agent can fail, so it must be asked with `try_act`")
    }

    fn episode_starts(&mut self) -> Result<()> {
        self.worker.start(0, self.start.as_ref().map_err(Error::clone)?)
    }

    fn try_act(&mut self, _: &E::State<'w>, _: Option<&mut dyn Observer<E::State<'w>>>) -> Result<E::Action> {
        self.start.as_ref().map_err(Error::clone)?;
        self.worker.act(0, &std::mem::take(&mut self.played))
    }

    fn action_played(&mut self, action: E::Action) {
        self.played.push(action);
    }

    fn episode_ended(&mut self, _: &E::State<'w>, _: &Metrics) -> Result<()> {
        self.worker.finish()
    }

    fn take_log(&mut self) -> String {
        self.worker.take_log()
    }

    fn effort(&self) -> Effort {
        Effort { updates: self.worker.updates(), ..Effort::default() }
    }
}
