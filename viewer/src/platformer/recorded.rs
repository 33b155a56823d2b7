//! A recorded run of the platformer. A step is a frame.

use egui::{Rect, Ui};
use plyground::games::platformer::{Params, PlatformerGame, Run};
use plyground::{Game, Inputs, Recording, Result};

use super::overlay::verdict;
use super::searcher::Searcher;
use super::snapshot::Snapshot;
use super::stage::{FRAMES_A_SECOND, RECENT, Stage};
use crate::landmarks::Landmark;
use crate::player::Film;
use crate::shell::Shell;

/// Futures are drawn for a frame up to this many before the one shown, while its own are worked out.
const MAX_LAG: usize = 3;

pub struct Recorded {
    run: Run,
    /// Before the first frame, and after each.
    snapshots: Vec<Snapshot>,
    /// If the pilot is an agent that this program has.
    searcher: Option<Searcher>,
    shows_futures: bool,
}

impl Recorded {
    pub fn new(recording: &Recording, shows_futures: bool) -> Result<Self> {
        let run = Run::read(recording)?;
        let mut episode = run.start();
        let mut snapshots = vec![Snapshot::of(&episode)];
        for &action in run.actions() {
            episode.step(action);
            snapshots.push(Snapshot::of(&episode));
        }
        let setup = run.pilot().settings().and_then(|settings| {
            let mut params = Params::default();
            params.agent = run.pilot().name().to_owned();
            (params.d, params.k, params.budget) =
                (settings.horizon.depth(), settings.horizon.branch_every(), Some(settings.budget));
            PlatformerGame::default().prepare(params, &mut Inputs::default()).ok()
        });
        Ok(Self {
            searcher: setup.map(|setup| Searcher::start(run.clone(), setup)),
            run,
            snapshots,
            shows_futures,
        })
    }
}

impl Film for Recorded {
    fn title(&self) -> String {
        let pilot = self.run.pilot();
        let settings =
            pilot.settings().filter(|_| !["random", "astar"].contains(&pilot.name())).map(|settings| {
                format!(" at d={}, k={}", settings.horizon.depth(), settings.horizon.branch_every())
            });
        format!("Platformer: {}{}", pilot.name(), settings.unwrap_or_default())
    }

    fn unit(&self) -> &'static str {
        "frame"
    }

    fn steps(&self) -> usize {
        self.run.actions().len()
    }

    fn seconds(&self, _step: usize) -> f64 {
        1.0 / FRAMES_A_SECOND
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, position: f64, _shell: &mut Shell, wait: bool) {
        let (frame, deciding) = (position.ceil() as usize, position as usize);
        let is_wanted = self.shows_futures && deciding < self.steps();
        let futures = self.searcher.as_mut().filter(|_| is_wanted).and_then(|searcher| {
            searcher.seek(deciding, wait);
            if searcher.latest.as_ref().is_none_or(|&(known, _)| known != deciding) {
                ui.ctx().request_repaint();
            }
            searcher
                .latest
                .as_ref()
                .filter(|&&(known, _)| known.abs_diff(deciding) <= MAX_LAG)
                .map(|(_, futures)| futures)
        });
        let banner = self.snapshots[deciding].outcome.map(|outcome| [verdict(outcome), ""]);
        let recent = &self.snapshots[frame.saturating_sub(RECENT)..=frame];
        Stage {
            level: self.run.world().level(),
            recent,
            share: (position + 1.0 - frame as f64) as f32,
            futures,
            banner,
        }
        .draw(ui.painter(), area);
    }

    fn controls(&mut self, ui: &mut Ui, _position: f64, _shell: &mut Shell) {
        if self.searcher.is_some() {
            ui.checkbox(&mut self.shows_futures, "Show the futures it weighed")
                .landmark("Futures")
                .surrender_focus();
        }
    }
}
