//! An episode on a thread of its own, so that a slow search never stops the window.

use std::sync::mpsc::{self, Receiver, Sender};

use plyground::games::platformer::{Action, Pilot, PlatformerGame, Setup, World};
use plyground::{Game, Replay, Result, Trial};

use super::futures::{self, Futures};
use super::snapshot::Snapshot;

pub enum Request {
    /// A frame with this action.
    Step(Action),
    /// A frame with the agent's action.
    Decide,
    /// Another agent from here on.
    Change(Box<Setup>),
    /// The episode so far, to be sent to this channel.
    Record(Sender<Result<Replay>>),
}

pub struct Engine {
    requests: Sender<Request>,
    /// One for each `Step` and `Decide`.
    pub frames: Receiver<(Snapshot, Futures)>,
}

impl Engine {
    /// The thread ends when this is dropped.
    pub fn start(world: World, mut setup: Setup, trial: Trial) -> Self {
        let ((requests, incoming), (outgoing, frames)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let (mut episode, mut agent, mut pilot) =
                (setup.episode(&world), setup.agent(&trial), Pilot::person());
            for request in incoming {
                let (action, futures) = match request {
                    Request::Step(action) => (action, Futures::default()),
                    Request::Decide => {
                        pilot = setup.pilot().clone();
                        futures::observe(agent.as_mut(), episode.state())
                    }
                    Request::Change(other) => {
                        setup = *other;
                        agent = setup.agent(&trial);
                        continue;
                    }
                    Request::Record(answer) => {
                        let replay = |recording| {
                            Replay::new(
                                &PlatformerGame::default().describe(),
                                recording,
                                episode.metrics(agent.effort()),
                            )
                        };
                        answer.send(episode.recording(&pilot).map(replay)).ok();
                        continue;
                    }
                };
                episode.step(action);
                outgoing.send((Snapshot::of(&episode), futures)).ok();
            }
        });
        Self { requests, frames }
    }

    pub fn ask(&self, request: Request) {
        self.requests.send(request).ok();
    }
}
