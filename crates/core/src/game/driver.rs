//! The one loop that plays, records and replays an episode.

use std::ops::Range;

use super::{Environment, Recording};
use crate::error::{Error, Result};
use crate::model::{Chance, Effort, MAX_SEATS, Metrics, Model};
use crate::wording::format::counted;

/// Who acts in a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movers {
    /// This seat, from 0.
    Seat(usize),
    /// Every seat at once. All are shown the same state, and the model is then stepped with each
    /// one's action in the order of the seats.
    All,
}

impl Movers {
    #[inline(always)]
    pub(super) fn seats(self, all: usize) -> Range<usize> {
        match self {
            Self::Seat(seat) => seat..seat + 1,
            Self::All => 0..all,
        }
    }
}

/// When the driver stops an episode that is not over.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Limits {
    /// It times out after this many steps.
    pub steps: Option<u64>,
    /// It stalls after this many in a row with no [progress](Environment::progress).
    pub idle_steps: Option<u32>,
}

/// Why an episode stopped. Only `Over` is an end; for a learner, the others are truncations.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The rules say so.
    Over,
    /// Too many steps made no progress.
    Stalled,
    /// It reached its limit of steps.
    TimedOut,
}

/// Whoever chooses the actions of an episode.
pub trait Seats<'w, E: Environment> {
    /// The action of `seat` in `state`, with any noise in it.
    fn choose(&mut self, seat: usize, state: &E::State<'w>) -> Result<E::Action>;

    /// The chance steps after a step have left `chance` as it is now. This comes before [`stepped`](Self::stepped).
    fn drew(&mut self, _chance: &Chance) {}

    /// A step has led to `state`.
    fn stepped(&mut self, _state: &E::State<'w>) {}
}

/// Counts an episode's steps against its limits.
#[derive(Debug, Clone, Copy)]
pub(super) struct StepCounter {
    limits: Limits,
    pub steps: u64,
    idle_steps: u32,
}

impl StepCounter {
    #[inline(always)]
    fn ending(self, is_over: bool) -> Option<Ending> {
        if is_over {
            Some(Ending::Over)
        } else if self.limits.idle_steps.is_some_and(|most| self.idle_steps >= most) {
            Some(Ending::Stalled)
        } else {
            self.limits.steps.is_some_and(|most| self.steps >= most).then_some(Ending::TimedOut)
        }
    }
}

/// What the driver keeps beside the state.
#[derive(Debug, Clone)]
pub(super) struct Bookkeeping<A> {
    pub counter: StepCounter,
    /// The executed actions, if the episode is recorded.
    pub actions: Option<Vec<A>>,
    pub chance: Chance,
}

impl<A> Bookkeeping<A> {
    pub fn ending(&self, is_over: bool) -> Option<Ending> {
        self.counter.ending(is_over)
    }

    pub fn unrecorded(&self) -> Self {
        Self { counter: self.counter, actions: None, chance: self.chance.unrecorded() }
    }
}

/// An episode in progress. It detects stalls and time-outs, which the model knows nothing of.
pub struct Episode<'w, E: Environment> {
    pub(super) world: &'w E::World,
    pub(super) state: E::State<'w>,
    pub(super) bookkeeping: Bookkeeping<E::Action>,
}

// Deriving this would ask the environment to be `Clone` too.
impl<E: Environment> Clone for Episode<'_, E> {
    fn clone(&self) -> Self {
        Self { world: self.world, state: self.state.clone(), bookkeeping: self.bookkeeping.clone() }
    }
}

impl<'w, E: Environment> Episode<'w, E> {
    /// Before the first step. It keeps its actions if it `is_recorded`. A game with chance steps also needs
    /// [`with_chance`](Self::with_chance).
    #[inline(always)]
    pub fn new(world: &'w E::World, is_recorded: bool) -> Self {
        let counter = StepCounter { limits: E::limits(world), steps: 0, idle_steps: 0 };
        let bookkeeping =
            Bookkeeping { counter, actions: is_recorded.then(Vec::new), chance: Chance::default() };
        Self { world, state: E::start(world), bookkeeping }
    }

    /// A new episode, after the chance steps at its start. Later ones come from `chance` too.
    pub fn with_chance(mut self, mut chance: Chance) -> Result<Self> {
        E::resolve_chance(&mut self.state, &mut chance)?;
        self.bookkeeping.chance = chance;
        Ok(self)
    }

    /// At the start of `recording`, whose world this is.
    pub(super) fn replaying(world: &'w E::World, recording: &Recording) -> Result<Self> {
        Self::new(world, true).with_chance(Chance::following(recording.chance.clone(), None))
    }

    /// The present state.
    pub fn state(&self) -> &E::State<'w> {
        &self.state
    }

    /// The executed actions so far, if it is recorded.
    pub fn actions(&self) -> &[E::Action] {
        self.bookkeeping.actions.as_deref().unwrap_or_default()
    }

    /// Why it has stopped, if it has.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.bookkeeping.ending(self.state.is_over())
    }

    /// The seats that act in the next step. There are none once it has stopped.
    pub fn to_move(&self) -> Range<usize> {
        if self.ending().is_some() { 0..0 } else { E::to_move(&self.state).seats(E::seats(self.world)) }
    }

    /// What a trial would report now, with these `efforts` of the first seats as its costs.
    pub fn metrics(&self, efforts: &[Effort]) -> Metrics {
        let mut efforts = efforts.to_vec();
        efforts.resize(E::seats(self.world), Effort::default());
        E::metrics(&self.state, self.ending(), &efforts).with_depth_reached(efforts[0])
    }

    /// Lets `seats` play to the end. An error leaves the episode after its last whole step.
    #[inline(always)]
    pub fn play(&mut self, seats: &mut impl Seats<'w, E>) -> Result<Ending> {
        // Local copies can stay in registers, on which a tournament's speed depends.
        let (world, mut state, mut counter) = (self.world, self.state.clone(), self.bookkeeping.counter);
        let (mut recorded, chance) = (self.bookkeeping.actions.as_mut(), &mut self.bookkeeping.chance);
        let result = loop {
            if let Some(ending) = counter.ending(state.is_over()) {
                break Ok(ending);
            }
            if let Err(error) =
                play_step::<E>(world, &mut state, &mut counter, recorded.as_deref_mut(), chance, seats)
            {
                break Err(error);
            }
        };
        (self.state, self.bookkeeping.counter) = (state, counter);
        result
    }

    /// Plays one step with these executed `actions`, one for each seat that is to move.
    #[inline]
    pub fn step(&mut self, actions: &[E::Action]) -> Result<()> {
        match self.to_move().len() {
            0 => Err(Error::input("the episode has ended")),
            due if due == actions.len() => self.play_step(&mut Script(actions)),
            due => Err(Error::input(format!(
                "expected {}, not {}",
                counted(due as u64, "action"),
                actions.len()
            ))),
        }
    }

    /// Plays recorded `actions`, and shows `visit` the episode after each step. Fails if it ends before they do.
    pub fn follow(&mut self, actions: &[E::Action], mut visit: impl FnMut(&Self)) -> Result<()> {
        let mut script = Script(actions);
        while !script.0.is_empty() {
            let played = actions.len() - script.0.len();
            if self.ending().is_some() {
                return Err(Error::input(format!(
                    "the run ends after {played} of its {} actions",
                    actions.len()
                )));
            }
            self.play_step(&mut script).map_err(|error| error.in_param(&format!("actions[{played}]")))?;
            visit(self);
        }
        Ok(())
    }

    #[inline]
    fn play_step(&mut self, seats: &mut impl Seats<'w, E>) -> Result<()> {
        play_step::<E>(
            self.world,
            &mut self.state,
            &mut self.bookkeeping.counter,
            self.bookkeeping.actions.as_mut(),
            &mut self.bookkeeping.chance,
            seats,
        )
    }
}

#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "plain indices keep the array in registers")]
fn play_step<'w, E: Environment>(
    world: &'w E::World,
    state: &mut E::State<'w>,
    counter: &mut StepCounter,
    recorded: Option<&mut Vec<E::Action>>,
    chance: &mut Chance,
    seats: &mut impl Seats<'w, E>,
) -> Result<()> {
    const { assert!(E::SEATS <= MAX_SEATS, "a game has at most 8 seats") };
    let (progress, movers) = (E::progress(state), E::to_move(state).seats(E::seats(world)));
    let mut chosen = [seats.choose(movers.start, state)?; MAX_SEATS];
    for seat in movers.start + 1..movers.end {
        chosen[seat - movers.start] = seats.choose(seat, state)?;
    }
    for place in 0..movers.len() {
        E::check(state, chosen[place])?;
    }
    for place in 0..movers.len() {
        E::step(world, state, chosen[place]);
    }
    if let Some(recorded) = recorded {
        for place in 0..movers.len() {
            recorded.push(chosen[place]);
        }
    }
    E::resolve_chance(state, chance)?;
    seats.drew(chance);
    counter.steps += 1;
    counter.idle_steps = if E::progress(state) > progress { 0 } else { counter.idle_steps.saturating_add(1) };
    seats.stepped(state);
    Ok(())
}

/// Actions that were chosen earlier.
struct Script<'a, A>(&'a [A]);

impl<'w, E: Environment> Seats<'w, E> for Script<'_, E::Action> {
    fn choose(&mut self, _seat: usize, _state: &E::State<'w>) -> Result<E::Action> {
        self.0.split_off_first().copied().ok_or_else(|| Error::input("the last step lacks an action"))
    }
}
