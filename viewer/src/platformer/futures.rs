//! The lines that a search weighed for one decision, and the one it chose.

use egui::{Pos2, pos2};
use plyground::games::platformer::{Action, Platformer};
use plyground::{Agent, Model, Observer};

/// More steps than this would only blot the picture.
const MAX_STEPS: usize = 2500;

/// Paths of the runner's centre, in tiles.
#[derive(Debug, Clone, Default)]
pub struct Futures {
    pub weighed: Vec<Vec<Pos2>>,
    pub deaths: Vec<Pos2>,
    pub chosen: Vec<Pos2>,
    /// All the steps imagined, drawn or not.
    pub updates: u64,
}

struct Watch<'s, 'w> {
    start: &'s Platformer<'w>,
    /// The runner at each depth of the line being followed.
    line: Vec<Pos2>,
    futures: Futures,
}

fn centre(state: &Platformer) -> Pos2 {
    let runner = state.runner();
    pos2((runner.x + runner.width / 2.0) as f32, (runner.y + runner.height / 2.0) as f32)
}

impl<'w> Observer<Platformer<'w>> for Watch<'_, 'w> {
    fn imagined(&mut self, depth: u32, state: &Platformer<'w>) {
        self.futures.updates += 1;
        if self.futures.updates > MAX_STEPS as u64 {
            return;
        }
        let (here, goes_on) = (centre(state), self.line.len() == depth as usize);
        self.line.truncate((depth as usize).max(1));
        match self.futures.weighed.last_mut().filter(|_| goes_on) {
            Some(path) => path.push(here),
            None => self.futures.weighed.push(vec![self.line[self.line.len() - 1], here]),
        }
        self.line.push(here);
        self.futures.deaths.extend((state.is_over() && !state.has_won()).then_some(here));
    }

    fn chose(&mut self, plan: &[Action], _value: f64) {
        let mut state = self.start.clone();
        self.futures.chosen = vec![centre(&state)];
        for &action in plan.iter().take(MAX_STEPS) {
            state.step(action);
            self.futures.chosen.push(centre(&state));
        }
    }
}

/// Has `agent` decide, and keeps what it thought of.
pub fn observe<'w>(agent: &mut dyn Agent<Platformer<'w>>, state: &Platformer<'w>) -> (Action, Futures) {
    let mut watch = Watch { start: state, line: vec![centre(state)], futures: Futures::default() };
    let action = agent.act_observed(state, &mut watch);
    // A runner held by a wall stays in one place, which makes no line.
    watch.futures.weighed.iter_mut().chain([&mut watch.futures.chosen]).for_each(Vec::dedup);
    (action, watch.futures)
}
