//! A recorded episode as a film.

use std::sync::Arc;

use super::{Ending, Environment, Episode, EpisodeGame, Game, Pilot, Recording, futures};
use crate::error::{Error, Result};
use crate::input::Inputs;
use crate::model::Chance;
use crate::scene::{Align2, Canvas, Film, Font, Futures, Pace, Searcher, palette, vec2};
use crate::wording::format::counted;

/// A moment of an episode, somewhere in its last step.
#[non_exhaustive]
pub struct Moment<'m, E: Environment> {
    /// Where it is played.
    pub world: &'m E::World,
    /// How much of the last step has been shown, up to 1.
    pub share: f32,
    /// The executed actions of the last step. There are none before the first.
    pub actions: &'m [E::Action],
    /// Why the episode stops with this step, if it does.
    pub ending: Option<Ending>,
    /// Who plays each seat.
    pub pilots: &'m [Pilot],
    /// What the search weighs for its next decision, if that is to be shown.
    pub futures: Option<&'m Futures>,
    /// The states up to this moment, oldest first. There is at least one.
    pub(super) states: &'m [E::Detached],
}

impl<'m, E: Environment> Moment<'m, E> {
    /// The most steps that a drawing can count on looking back.
    pub const MEMORY: usize = 16;

    /// The state after the last step.
    pub fn state(&self) -> E::State<'m> {
        E::attach(self.world, &self.states[self.states.len() - 1])
    }

    /// The state so many `steps` before that, if there was one and it is remembered.
    pub fn earlier(&self, steps: usize) -> Option<E::State<'m>> {
        Some(E::attach(self.world, self.states.iter().rev().nth(steps)?))
    }
}

struct History<E: Environment> {
    world: E::World,
    actions: Vec<E::Action>,
    /// The state before the first step, and after each.
    states: Vec<E::Detached>,
    /// How many actions lead to each of those states.
    played: Vec<usize>,
}

struct EpisodeFilm<E: Environment> {
    game: EpisodeGame<E>,
    history: Arc<History<E>>,
    pilots: Vec<Pilot>,
    ending: Option<Ending>,
    /// If it shows one decision in a test position.
    verdict: Option<String>,
}

pub(super) fn of<E: Environment>(game: &EpisodeGame<E>, recording: &Recording) -> Result<Box<dyn Film>> {
    let ((world, actions), pilots) = (game.environment.load(recording)?, recording.agents::<Vec<Pilot>>()?);
    if pilots.len() != E::seats(&world) {
        return Err(Error::param(
            "agents",
            format!("expected {}", counted(E::seats(&world) as u64, "player")),
        ));
    }
    let mut episode = Episode::<E>::replaying(&world, recording)?;
    let (mut states, mut played) = (vec![E::detach(episode.state())], vec![0]);
    episode.follow(&actions, |episode| {
        states.push(E::detach(episode.state()));
        played.push(episode.actions().len());
    })?;
    let ending = episode.ending();
    drop(episode);
    let verdict = recording.position.as_ref().map(|position| {
        let before = played.partition_point(|&count| count < position.actions).min(played.len() - 1);
        states.drain(..before);
        played.drain(..before);
        position.verdict(&actions)
    });
    let history = Arc::new(History { world, actions, states, played });
    Ok(Box::new(EpisodeFilm { game: game.clone(), history, pilots, ending, verdict }))
}

impl<E: Environment> Film for EpisodeFilm<E> {
    fn title(&self) -> String {
        let pilots: Vec<_> = self.pilots.iter().map(Pilot::label).collect();
        format!(
            "{}: {}",
            self.game.describe().title,
            self.verdict.clone().unwrap_or(pilots.join(" against "))
        )
    }

    fn unit(&self) -> String {
        E::STEP.to_owned()
    }

    fn steps(&self) -> usize {
        self.history.states.len() - 1
    }

    fn pace(&self, step: usize) -> Pace {
        let History { world, actions, states, played } = &*self.history;
        E::pace(world, &E::attach(world, &states[step]), &actions[played[step]..played[step + 1]])
    }

    fn draw(&mut self, position: f64, futures: Option<&Futures>, canvas: &mut Canvas) {
        let History { world, actions, states, played } = &*self.history;
        let step = (position.ceil() as usize).min(self.steps());
        let moment = Moment::<E> {
            world,
            share: (position + 1.0 - step as f64).clamp(0.0, 1.0) as f32,
            actions: &actions[played[step.saturating_sub(1)]..played[step]],
            ending: self.ending.filter(|_| step == self.steps()),
            pilots: &self.pilots,
            futures,
            states: &states[..=step],
        };
        E::draw(&moment, canvas);
        if let Some(verdict) = self.verdict.as_ref().filter(|_| step == self.steps()) {
            let place = canvas.area().left_bottom() + vec2(16.0, -16.0);
            canvas.tag((place, Align2::LEFT_BOTTOM), verdict, Font::bold(18.0), palette::GOLD);
        }
    }

    /// A replay holds no futures, so its agent is run over it again.
    fn searcher(&self) -> Option<Searcher> {
        let ([pilot], history) = (&self.pilots[..], Arc::clone(&self.history)) else { return None };
        E::locate(&E::start(&history.world))?;
        let inputs = &mut Inputs::default();
        let usual = self.game.prepare(self.game.defaults(), inputs).ok()?;
        let setup = usual.with_players(&[pilot.params()?], true, inputs).ok()?;
        let seed = E::agent_seed(pilot.trial().seed(), 0);
        let (mut agent, mut next) = (setup.player(0, seed, None), 0);
        Some(Box::new(move |step| {
            let (state, mut found) =
                (|step: usize| E::attach(&history.world, &history.states[step]), Futures::default());
            let chance = &Chance::default();
            // An agent may remember its plan, so it must have seen every earlier step.
            if step < next {
                (agent, next) = (setup.player(0, seed, None), 0);
            }
            if step + 1 < history.states.len()
                && (next..step).all(|earlier| agent.decide(&state(earlier), chance, None).is_ok())
            {
                futures::observe::<E>(&mut agent, &state(step), chance, &mut found).ok();
            }
            next = step + 1;
            found
        }))
    }
}
