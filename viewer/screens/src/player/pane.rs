//! One run on the stage.

use std::sync::Arc;

use egui::{Rect, Ui, vec2};
use plyground::episode::{AnyEnvironment, Pilot};
use plyground::scene::{Canvas, Film};
use plyground::{Inputs, Registry, Replay, Result};

use super::futures::FuturesFinder;
use crate::recorded::Recorded;
use crate::scenes::Scenes;
use crate::values::{Explanation, MAX_DEPTH, Values};
use crate::worker::Job;

pub struct Pane {
    pub replay: Replay,
    pub film: Box<dyn Film>,
    pub finder: Option<FuturesFinder>,
    /// If it is an episode of a game that this program has.
    pub episode: Option<(Arc<dyn AnyEnvironment>, Arc<Recorded>)>,
    pub values: Values,
    /// The step that those are of.
    explained: Option<usize>,
}

/// What is drawn beside the run itself.
#[derive(Clone, Copy)]
pub struct Extras {
    pub futures: bool,
    pub values: bool,
    /// In points, down any list that is too long.
    pub scroll: f32,
}

impl Pane {
    pub fn new(replay: Replay, registry: &Registry) -> Result<Self> {
        let (film, game) = (replay.film(registry)?, registry.environment(replay.game()).ok());
        let recorded = game.as_ref().and_then(|game| Recorded::of(game.as_ref(), replay.recording()).ok());
        let (finder, episode) = (film.searcher().map(FuturesFinder::start), game.zip(recorded.map(Arc::new)));
        Ok(Self { replay, film, finder, episode, values: Values::default(), explained: None })
    }

    /// A run that has ended waits for the other.
    pub fn position(&self, shared: f64) -> f64 {
        shared.min(self.film.steps() as f64)
    }

    /// The film of a test position leaves out the way there.
    pub fn recorded_step(&self, shown: usize) -> usize {
        shown + self.episode.as_ref().map_or(0, |(_, own)| own.steps().saturating_sub(self.film.steps()))
    }

    /// Returns how far it could scroll.
    pub fn draw(&mut self, ui: &Ui, area: Rect, shared: f64, extras: Extras, scenes: &mut Scenes) -> f32 {
        let position = self.position(shared);
        let deciding = Some(position.ceil() as usize).filter(|&step| step < self.film.steps());
        let finder = self.finder.as_mut().filter(|_| extras.futures || extras.values);
        let futures = finder.zip(deciding).and_then(|(finder, step)| finder.near(step, ui.ctx()));
        let mut canvas = Canvas::new(area.size().max(vec2(1.0, 1.0))).scrolled(extras.scroll);
        self.film.draw(position, futures, &mut canvas);
        scenes.paint(ui.painter(), area, &canvas);

        let explained = deciding.filter(|_| extras.values);
        if std::mem::replace(&mut self.explained, explained) != explained {
            self.values.forget();
        }
        let step = explained.map(|step| self.recorded_step(step));
        if let Some((step, (game, recorded))) = step.zip(self.episode.as_ref()) {
            self.values.find(ui.ctx(), || {
                let (game, own, pilots) =
                    (Arc::clone(game), Arc::clone(recorded), self.replay.recording().agents());
                Job::start(move || {
                    explain(game.as_ref(), &own, step, &pilots.unwrap_or_else(|_| Vec::new()))
                        .unwrap_or_default()
                })
            });
            self.values.draw(ui.painter(), area, canvas.fitted(), &self.film.unit());
        }
        canvas.overflow()
    }
}

/// There is none for a person, for an agent that this program does not have, or where the actions cannot be listed.
fn explain(
    game: &dyn AnyEnvironment,
    recorded: &Recorded,
    step: usize,
    pilots: &[Pilot],
) -> Option<Explanation> {
    let (episode, taken) = recorded.after(step).ok()?;
    let agent = pilots.get(episode.to_move().start)?.params()?;
    let depth = agent.d.filter(|&depth| depth <= MAX_DEPTH)?;
    let taken = taken.filter(|taken| episode.actions().contains(taken))?.clone();
    let setup = game.setup(&Default::default(), &mut Inputs::default()).ok()?.led_by(&agent).ok()?;
    Some(Explanation { choices: setup.explain(0, episode.as_ref()).ok()?, taken, depth })
}
