//! The agent that is written in Python, in any environment.

use std::sync::Arc;

use crate::bots::{EpisodeStart, Program, Worker};
use crate::error::{Error, Result};
use crate::game::agents::{AgentEntry, AgentFactory, AgentOf, Opening};
use crate::game::{Briefing, Decider, Environment, EpisodeSetup, initial_snapshot};
use crate::model::{Effort, Metrics, Observer};

pub(crate) fn entry<E: Environment>(program: Program) -> AgentEntry<E> {
    AgentEntry::configured(move |options, setup: &EpisodeSetup<E>| {
        // Its worker keeps the true episode, in the process that the entry's own code runs in.
        if program.is_in_contest() && E::hides(&E::start(&setup.sample_world()?)) {
            return Err(Error::input(
                "in a contest of a game with hidden information, an entry must be a bot",
            ));
        }
        let (program, description) = (program.clone(), setup.game.environment.describe(""));
        Ok(Arc::new(move |Briefing { seed, seat, .. }, opening: Option<Opening<E>>| {
            let snapshot = opening
                .ok_or_else(|| Error::input("a Python agent plays only whole trials"))
                .and_then(|(world, outcomes)| initial_snapshot::<E>(world, outcomes));
            let (game, script, options) =
                (description.name().to_owned(), description.script.clone(), options.clone());
            let start = snapshot.map(|snapshot| EpisodeStart { game, script, snapshot, seat, seed, options });
            Box::new(PythonAgent::<E> {
                worker: Worker::new(program.clone()),
                start,
                played: Vec::new(),
                drawn: Vec::new(),
            }) as AgentOf<E>
        }) as AgentFactory<E>)
    })
}

struct PythonAgent<E: Environment> {
    worker: Worker,
    start: Result<EpisodeStart>,
    /// The actions played since it last acted.
    played: Vec<E::Action>,
    /// And the outcomes of chance.
    drawn: Vec<u64>,
}

impl<E: Environment> Decider<E> for PythonAgent<E> {
    fn episode_starts(&mut self) -> Result<()> {
        self.worker.start(0, self.start.as_ref().map_err(Error::clone)?)
    }

    fn decide<'w>(
        &mut self,
        _: &E::State<'w>,
        _: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action> {
        self.start.as_ref().map_err(Error::clone)?;
        self.worker.act(0, &std::mem::take(&mut self.played), &std::mem::take(&mut self.drawn))
    }

    fn follow(&mut self, actions: &[E::Action], outcomes: &[u64]) {
        self.played.extend(actions);
        self.drawn.extend(outcomes);
    }

    fn episode_ended(&mut self, _: &E::State<'_>, _: &Metrics) -> Result<()> {
        self.worker.finish()
    }

    fn take_log(&mut self) -> String {
        self.worker.take_log()
    }

    fn effort(&self) -> Effort {
        Effort { updates: self.worker.updates(), ..Effort::default() }
    }
}
