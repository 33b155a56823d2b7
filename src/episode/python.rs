//! The agent that is written in Python, in any environment.

use std::sync::Arc;

use super::agents::{AgentOf, Listing, Recipe};
use super::{Briefing, Environment, opening_snapshot};
use crate::bots::{Opening, Program, Worker};
use crate::error::{Error, Result};
use crate::model::{Agent, Effort, Metrics, Observer};

pub(super) fn listing<E: Environment>(program: Program) -> Listing<E> {
    Listing::configured(move |options, _| {
        let (program, game) = (program.clone(), E::describe("").name().to_owned());
        Ok(Arc::new(move |Briefing { seed, seat, .. }, world: Option<&E::World>| {
            let snapshot = world
                .ok_or_else(|| Error::input("a Python agent plays only whole trials"))
                .and_then(opening_snapshot::<E>);
            let (game, options) = (game.clone(), options.clone());
            let opening = snapshot.map(|snapshot| Opening { game, snapshot, seat, seed, options });
            Box::new(PythonAgent::<E> { worker: Worker::new(program.clone()), opening, played: Vec::new() })
                as AgentOf<E>
        }) as Recipe<E>)
    })
}

struct PythonAgent<E: Environment> {
    worker: Worker,
    opening: Result<Opening>,
    /// Since it last acted.
    played: Vec<E::Action>,
}

impl<'w, E: Environment> Agent<E::State<'w>> for PythonAgent<E> {
    fn act(&mut self, state: &E::State<'w>) -> E::Action {
        self.try_act(state, None).expect("a Python agent can fail, so it must be asked with `try_act`")
    }

    fn episode_starts(&mut self) -> Result<()> {
        self.worker.start(0, self.opening.as_ref().map_err(Error::clone)?)
    }

    fn try_act(&mut self, _: &E::State<'w>, _: Option<&mut dyn Observer<E::State<'w>>>) -> Result<E::Action> {
        self.opening.as_ref().map_err(Error::clone)?;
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
