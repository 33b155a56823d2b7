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
                (setup.episode(&world), setup.agent(&trial), Pilot::named("person"));
            for request in incoming {
                let (action, futures) = match request {
                    Request::Step(action) => (action, Futures::default()),
                    Request::Decide => {
                        let playing = setup.pilot(&trial);
                        let is_alone = episode.actions().is_empty() || pilot == playing;
                        pilot = if is_alone { playing } else { Pilot::named("several agents") };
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

#[cfg(test)]
mod tests {
    use super::*;
    use plyground::Inputs;
    use plyground::games::platformer::{Params, Run};

    #[test]
    fn a_run_is_credited_to_an_agent_only_if_it_played_all_of_it() {
        let setup = |d| {
            let mut params = Params::default();
            params.d = d;
            PlatformerGame::default().prepare(params, &mut Inputs::default()).unwrap()
        };
        let engine =
            Engine::start(setup(9).world(&mut Trial::new(1, 0)).unwrap(), setup(9), Trial::new(1, 0));
        let pilots = [6, 6, 12, 12].map(|d| {
            let (answer, replay) = mpsc::channel();
            for request in [Request::Change(Box::new(setup(d))), Request::Decide, Request::Record(answer)] {
                engine.ask(request);
            }
            Run::read(replay.recv().unwrap().unwrap().recording()).unwrap().pilot().name().to_owned()
        });
        assert_eq!(pilots, ["steady", "steady", "several agents", "several agents"]);
    }
}
