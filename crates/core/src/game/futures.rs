//! The lines that a search weighed for one decision, and the one that it chose.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::Environment;
use super::player::Player;
use crate::error::Result;
use crate::model::{Chance, Model, Observer, Searchable};
use crate::scene::{Futures, Pos2};

/// More steps than this would only blot the picture.
const MAX_STEPS: usize = 2500;

struct FuturesObserver<'s, 'w, E: Environment> {
    start: &'s E::State<'w>,
    /// The player at each depth of the line being followed.
    line: Vec<Pos2>,
    futures: &'s mut Futures,
}

impl<'w, E: Environment> Observer<E::State<'w>> for FuturesObserver<'_, 'w, E> {
    fn imagined(&mut self, depth: u32, state: &E::State<'w>) {
        self.futures.updates += 1;
        if self.futures.updates > MAX_STEPS as u64 {
            return;
        }
        let Some((here, has_lost)) = E::locate(state) else { return };
        let goes_on = self.line.len() == depth as usize;
        self.line.truncate((depth as usize).max(1));
        match self.futures.weighed.last_mut().filter(|_| goes_on) {
            Some(path) => path.push(here),
            None => self.futures.weighed.push(vec![self.line[self.line.len() - 1], here]),
        }
        self.line.push(here);
        if has_lost {
            self.futures.losses.push(here);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.futures.cancelled.load(Ordering::Relaxed)
    }

    fn chose(&mut self, plan: &[E::Action], _value: f64) {
        let mut state = self.start.clone();
        (self.futures.chosen, self.futures.moves) = (vec![self.line[0]], Vec::new());
        for (step, &action) in plan.iter().take(MAX_STEPS).enumerate() {
            let name = E::action_in_words(&state, action);
            if E::outlook(&state).is_some_and(|own| E::action_in_words(&state, own.default_action()) != name)
            {
                self.futures.moves.extend(E::locate(&state).map(|(place, _)| (place, step, name)));
            }
            state.step(action);
            if let Some((place, _)) = E::locate(&state) {
                self.futures.chosen.push(place);
            }
        }
    }
}

/// Has `player` decide, and puts what it thought of into `futures`.
pub(super) fn observe<E: Environment>(
    player: &mut Player<E>,
    state: &E::State<'_>,
    chance: &Chance,
    futures: &mut Futures,
) -> Result<E::Action> {
    *futures = Futures { cancelled: Arc::clone(&futures.cancelled), ..Futures::default() };
    let Some((here, _)) = E::locate(state) else { return player.decide(state, chance, None) };
    let earlier_hits = player.effort().budget_hits;
    let action = player.decide(
        state,
        chance,
        Some(&mut FuturesObserver::<E> { start: state, line: vec![here], futures }),
    );
    futures.is_cut_short = player.effort().budget_hits > earlier_hits;
    // A player that is held in one place makes no line.
    for path in futures.weighed.iter_mut().chain([&mut futures.chosen]) {
        path.dedup();
    }
    action
}
