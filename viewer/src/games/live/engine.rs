//! An episode on a thread of its own, so that a slow search never stops the window.

use std::sync::mpsc::{self, Receiver, Sender};

use plyground::episode::{AnyEpisode, AnySetup, Pilot};
use plyground::scene::Futures;
use plyground::{Replay, Result, Trial};
use serde_json::Value;

pub enum Request {
    /// A frame with this action.
    Step(Value),
    /// A frame with the agent's action.
    Decide,
    /// Another agent from here on.
    Change(Box<dyn AnySetup>),
    /// The episode so far, to be sent to this channel.
    Record(Sender<Result<Replay>>),
}

pub struct Engine {
    requests: Sender<Request>,
    /// One for each `Step` and `Decide`.
    pub frames: Receiver<Result<(Box<dyn AnyEpisode>, Futures)>>,
}

impl Engine {
    /// The thread ends when this is dropped.
    pub fn start(mut episode: Box<dyn AnyEpisode>, mut setup: Box<dyn AnySetup>, trial: Trial) -> Self {
        let ((requests, incoming), (outgoing, frames)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let (mut agent, mut pilot) = (setup.agents(&trial).remove(0), None);
            for request in incoming {
                let mut futures = Futures::default();
                let action = match request {
                    Request::Step(action) => Ok(action),
                    Request::Decide => {
                        let playing = setup.pilots(&trial).remove(0);
                        let is_alone = pilot.as_ref().is_none_or(|earlier| *earlier == playing);
                        pilot = Some(if is_alone { playing } else { Pilot::named("several agents") });
                        agent.act(episode.as_ref(), Some(&mut futures))
                    }
                    Request::Change(other) => {
                        setup = other;
                        agent = setup.agents(&trial).remove(0);
                        continue;
                    }
                    Request::Record(answer) => {
                        answer.send(episode.replay(pilot.as_slice(), &[agent.effort()])).ok();
                        continue;
                    }
                };
                let stepped = action.and_then(|action| episode.step(&[action]));
                outgoing.send(stepped.map(|()| (episode.duplicate(), futures))).ok();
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
    use plyground::games::platformer::{Params, PlatformerGame, Run};
    use plyground::{Game, Inputs};

    #[test]
    fn a_run_is_credited_to_an_agent_only_if_it_played_all_of_it() {
        let setup = |d| {
            let mut params = Params::default();
            params.d = d;
            Box::new(PlatformerGame::default().prepare(params, &mut Inputs::default()).unwrap())
        };
        let engine = Engine::start(
            setup(9).start(&mut Trial::new(1, 0).recorded()).unwrap(),
            setup(9),
            Trial::new(1, 0),
        );
        let pilots = [6, 6, 12, 12].map(|d| {
            let (answer, replay) = mpsc::channel();
            for request in [Request::Change(setup(d)), Request::Decide, Request::Record(answer)] {
                engine.ask(request);
            }
            Run::read(replay.recv().unwrap().unwrap().recording()).unwrap().pilot().name().to_owned()
        });
        assert_eq!(pilots, ["steady", "steady", "several agents", "several agents"]);
    }
}
