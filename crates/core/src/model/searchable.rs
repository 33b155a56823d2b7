//! What a search needs to know of a game.

use rand::RngExt;

use super::{Board, Model, Rng};

pub const MAX_SEATS: usize = 8;

/// Who takes the next step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// This seat, from 0.
    Seat(usize),
    /// Chance, which picks one of the [outcomes](Searchable::outcomes).
    Chance,
}

/// A [`Model`] that the searches can play. It needs its actions and an evaluation. The other methods describe more
/// seats, chance and hidden information, or make search faster.
pub trait Searchable: Model<Action: Send> {
    /// The most seats that it can have, up to 8. A search's branching interval counts each seat's own turns.
    const SIDES: u32 = 1;

    /// Whether a step is a frame of a game for one, so that random play seldom gets far.
    /// [`Mcts`](crate::search::Kind::Mcts) then follows the best line that it has found.
    const IS_REAL_TIME: bool = false;

    /// How many seats play, if a parameter sets that.
    fn seats(&self) -> usize {
        Self::SIDES as usize
    }

    /// Who takes the next step. Turns need not alternate.
    fn turn(&self) -> Turn {
        Turn::Seat(usize::from(Self::SIDES > 1 && self.minimises()))
    }

    /// The short way to [`turn`](Self::turn) for two sides with no chance: whether the second is to move, which
    /// wants the lowest value.
    fn minimises(&self) -> bool {
        false
    }

    /// The legal actions. Between equally good ones the earlier wins. A seat that has none passes, with the
    /// default action.
    fn actions(&self) -> impl Iterator<Item = Self::Action>;

    /// What is played between the points where a search branches, and as a pass.
    fn default_action(&self) -> Self::Action {
        self.actions().next().expect("a game in which a seat can have no action needs `default_action`")
    }

    /// How good this state is for the first seat; higher is better. Must be finite. A search also asks before a
    /// chance step, where that follows its last move.
    fn value(&self) -> f64 {
        self.value_for(0).expect("a game needs `value` or `value_for`")
    }

    /// How good this state is for `seat`, in the place of [`value`](Self::value). Once play is over, it is the
    /// seat's return. `None`, in every state, says that there is one seat, or two with opposite values.
    fn value_for(&self, _seat: usize) -> Option<f64> {
        None
    }

    /// What `seat` has earned so far. For one seat it is the value. For several it is 0 until the end, and then
    /// [`value_for`](Self::value_for), or else 1 for a win and −1 for a loss, by the sign of the value.
    fn return_for(&self, seat: usize) -> f64 {
        if Self::SIDES == 1 {
            return self.value();
        }
        let value = Some(self).filter(|state| state.is_over()).map_or(0.0, |state| value_of(state, seat));
        if value == 0.0 { 0.0 } else { self.value_for(seat).unwrap_or(value.signum()) }
    }

    /// When it is chance's turn: each outcome, as a number of the game's choosing, with its probability. If they
    /// are too many to list, list none.
    fn outcomes(&self) -> impl Iterator<Item = (u64, f64)> {
        std::iter::empty()
    }

    /// Draws an outcome. If none is listed it is a random number, from which [`resolve`](Self::resolve) can make
    /// a stream with [`Seed::new`](super::Seed::new).
    fn sample(&self, rng: &mut Rng) -> u64 {
        let (mut left, mut drawn) = (rng.random::<f64>(), None);
        for (outcome, chance) in possible_outcomes(self) {
            (left, drawn) = (left - chance, Some(outcome));
            if left < 0.0 {
                break;
            }
        }
        // JSON keeps 53 bits in any language.
        drawn.unwrap_or_else(|| rng.random::<u64>() >> 11)
    }

    /// Takes a chance step.
    fn resolve(&mut self, _outcome: u64) {}

    /// A determinisation: this state with all that `seat` cannot know drawn anew. `None`, in every state, says that
    /// nothing is hidden.
    fn resample(&self, _seat: usize, _rng: &mut Rng) -> Option<Self> {
        None
    }

    /// Whether [`resample`](Self::resample) gives a state. A game whose determinisations are costly can say so itself.
    #[inline]
    fn hides(&self) -> bool {
        self.resample(mover(self), &mut Rng::idle()).is_some()
    }

    /// The grid of a board game, which lets `train` learn an evaluation. It is the same in every state.
    fn board(&self) -> Option<Board> {
        None
    }

    /// Writes what each square of the [`board`](Self::board) holds, row by row.
    fn squares(&self, _out: &mut [u8]) {}

    /// Whether `action` leads to the same state as an earlier one in [`actions`](Self::actions).
    fn is_redundant(&self, _action: Self::Action) -> bool {
        false
    }

    /// Whether an earlier action in [`actions`](Self::actions) is sure to be at least as good as `action` for the
    /// side to move, over the next `steps` steps and wherever the search branches in them.
    fn is_dominated(&self, _action: Self::Action, _steps: u32) -> bool {
        false
    }

    /// A value that no line of `steps` more actions can exceed. A line that is over sooner counts
    /// with the value it ends on.
    fn upper_bound(&self, _steps: u32) -> f64 {
        f64::INFINITY
    }

    /// A value that no such line can fall below. With both bounds, a search prunes at chance steps, and stops once it
    /// has proved a win.
    fn lower_bound(&self, _steps: u32) -> f64 {
        f64::NEG_INFINITY
    }

    /// A small number for `action` that is equal wherever it does much the same, such as its square. A search learns
    /// by it which moves to try first, and otherwise by their places in [`actions`](Self::actions).
    fn action_key(&self, _action: Self::Action) -> Option<usize> {
        None
    }

    /// How far below [`upper_bound`](Self::upper_bound) the best line of `steps` actions usually ends, if the bound is tight.
    /// A deep search then tries only lines within that aspiration window, and widens it until it finds one.
    fn aspiration_window(&self, _steps: u32) -> Option<f64> {
        None
    }

    /// Transposition key. States with equal keys must have the same future, apart from the score so
    /// far: of two that are reached in as many steps, the one with the higher value stays at least
    /// as good under any further actions. A wrong key gives wrong moves in silence.
    fn merge_key(&self) -> Option<u128> {
        None
    }

    /// If there is a goal, about how many steps are left to it: 0 there and nowhere else. It guides
    /// [`AStar`](crate::search::Kind::AStar), which without it makes for the highest value.
    fn goal_distance(&self) -> Option<f64> {
        None
    }

    /// A state abstraction: equal for states that are roughly alike, such as those with the player in one
    /// place. [`AStar`](crate::search::Kind::AStar) tries states with new keys first.
    fn coarse_key(&self) -> Option<u64> {
        None
    }
}

#[inline]
pub(crate) fn is_chance(state: &impl Searchable) -> bool {
    state.turn() == Turn::Chance && !state.is_over()
}

#[inline]
pub(crate) fn mover(state: &impl Searchable) -> usize {
    if let Turn::Seat(seat) = state.turn() { seat } else { 0 }
}

/// Whether the mover wants the lowest [`value`](Searchable::value), in whichever way the game says so.
#[inline]
pub(crate) fn minimises(state: &impl Searchable) -> bool {
    state.minimises() || mover(state) == 1
}

/// How good `state` is for `seat`, in whichever way the game says so.
pub(crate) fn value_of<M: Searchable>(state: &M, seat: usize) -> f64 {
    let is_opposed = || seat == 1 || (M::SIDES == 1 && state.minimises());
    state.value_for(seat).unwrap_or_else(|| if is_opposed() { 0.0 - state.value() } else { state.value() })
}

/// The legal actions, or else the pass.
#[inline]
pub(crate) fn choices<M: Searchable>(state: &M) -> impl Iterator<Item = M::Action> {
    let mut actions = state.actions().fuse();
    let first = actions.next().unwrap_or_else(|| state.default_action());
    std::iter::once(first).chain(actions)
}

/// One of the [`choices`], each as likely.
pub(crate) fn random_choice<M: Searchable>(state: &M, rng: &mut Rng) -> M::Action {
    let pick = rng.random_range(0..state.actions().count().max(1));
    state.actions().nth(pick).unwrap_or_else(|| state.default_action())
}

pub(crate) fn possible_outcomes(state: &impl Searchable) -> impl Iterator<Item = (u64, f64)> {
    state.outcomes().filter(|&(_, chance)| chance > 0.0)
}
