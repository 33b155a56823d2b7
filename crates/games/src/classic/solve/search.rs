//! Best-first search for a way to the exit.
//!
//! States are too many to try, so each attempt keeps one of each class: alike in place, speed, phase of the
//! jump and perhaps time. Which one it keeps is luck, so many short restarts with different strategies do
//! better than one long search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::classic::rules::Detached;
use crate::classic::searchable::MOVES;
use crate::classic::{Buttons, Classic, Mode, Status};
use plyground_core::Model;

/// How one attempt searches.
#[derive(Debug, Clone, Copy)]
struct Strategy {
    /// For how many frames it holds a move's buttons.
    frames: u8,
    /// How many of [`ALL_MOVES`] it tries.
    moves: usize,
    /// States are alike within this many pixels, pixels a frame, and ticks.
    place: f32,
    speed: f32,
    ticks: u32,
    /// Each visit to a neighbourhood makes the next state there seem this many pixels further from the exit,
    /// so that the search leaves dead ends.
    penalty: f32,
    /// Whether a state of a known class is kept too if it is nearer. That stretches a jump to its limit.
    refines: bool,
}

const TIMELESS: u32 = u32::MAX;

const STRATEGIES: [Strategy; 6] = [
    Strategy { frames: 3, moves: 4, place: 8.0, speed: 3.0, ticks: 48, penalty: 0.4, refines: false },
    Strategy { frames: 4, moves: 4, place: 8.0, speed: 4.0, ticks: TIMELESS, penalty: 0.5, refines: false },
    Strategy { frames: 5, moves: 6, place: 8.0, speed: 4.0, ticks: 32, penalty: 0.5, refines: false },
    Strategy { frames: 1, moves: 4, place: 8.0, speed: 3.0, ticks: TIMELESS, penalty: 0.1, refines: true },
    Strategy { frames: 3, moves: 8, place: 8.0, speed: 3.0, ticks: 32, penalty: 0.3, refines: true },
    Strategy { frames: 2, moves: 6, place: 5.0, speed: 2.0, ticks: TIMELESS, penalty: 0.3, refines: false },
];

/// Letting go of speed also readies a fireball, and ducking lets a big runner slide under a ceiling.
const ALL_MOVES: [Buttons; 8] = [
    MOVES[0],
    MOVES[1],
    MOVES[2],
    MOVES[3],
    Buttons::NONE,
    Buttons::JUMP,
    Buttons::DOWN,
    Buttons::DOWN.with(Buttons::JUMP),
];

/// An attempt of the first round ends when it has come no nearer for this many steps, and of each later round
/// for half as many again.
const FIRST_PATIENCE: u64 = 15_000;

/// Distances are from where the runner's speed would take it in this many frames, which favours a run-up.
const MOMENTUM: f32 = 3.0;

/// The side of a neighbourhood, in pixels.
const NEIGHBOURHOOD: f32 = 32.0;

/// An attempt ends if its states and tables would take more.
const MAX_BYTES: usize = 256 << 20;
const BYTES_A_NODE: usize = 128;

/// Within this many pixels of a body the runner may bounce, which jump prolongs.
const BOUNCE_RANGE: f32 = 50.0;

/// What a search has found.
#[derive(Debug, Clone, Default)]
pub struct Route {
    /// They win, or else lead as near to the exit as the search came.
    pub actions: Vec<Buttons>,
    pub is_won: bool,
    pub updates: u64,
}

/// A way from `start`, found in at most `budget` steps.
pub fn find_route(start: &Classic, budget: u64) -> Route {
    let mut route = Route { is_won: start.status() == Status::Won, ..Route::default() };
    let (mut nearest, mut patience) = (f32::INFINITY, FIRST_PATIENCE);
    for round in 0_u8.. {
        let mut has_tried_all = true;
        for strategy in STRATEGIES {
            if start.is_over() || route.is_won || route.updates >= budget {
                return route;
            }
            let mut attempt = Attempt::new(start, strategy, round);
            attempt.run(budget - route.updates, patience);
            route.updates += attempt.updates;
            has_tried_all &= attempt.open.is_empty();
            if attempt.nearest.0 < nearest {
                nearest = attempt.nearest.0;
                (route.actions, route.is_won) = (attempt.actions_to(attempt.nearest.1), nearest == WON);
            }
        }
        if has_tried_all {
            break;
        }
        patience += patience / 2;
    }
    route
}

/// The distance of a state that has won.
const WON: f32 = f32::NEG_INFINITY;

/// A move, and the node that it was made from.
struct Node {
    parent: u32,
    buttons: Buttons,
    frames: u8,
    /// Until the node is expanded.
    state: Option<Box<Detached>>,
}

/// A state abstraction: equal for states that are alike.
#[derive(PartialEq, Eq, Hash)]
struct StateClass {
    place: [i32; 2],
    speed: i8,
    jump: i8,
    mode: u8,
    time: u32,
    /// Bumped blocks, items and shells can open new ways.
    level_changes: u32,
}

struct Attempt<'s, 'w> {
    start: &'s Classic<'w>,
    strategy: Strategy,
    /// Moves the bounds between classes, so that each round keeps other states.
    shift: f32,
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<(i32, u32)>>,
    /// The least distance of each class of state.
    known: FxHashMap<StateClass, f32>,
    visits: FxHashMap<[i32; 2], u32>,
    /// The least distance so far, and its node.
    nearest: (f32, u32),
    updates: u64,
    bytes: usize,
}

impl<'s, 'w> Attempt<'s, 'w> {
    fn new(start: &'s Classic<'w>, strategy: Strategy, round: u8) -> Self {
        let state = start.detach();
        Self {
            start,
            strategy,
            shift: (f32::from(round) * 0.382).fract(),
            bytes: state.bytes(),
            nodes: vec![Node { parent: 0, buttons: Buttons::NONE, frames: 0, state: Some(Box::new(state)) }],
            open: BinaryHeap::from([Reverse((0, 0))]),
            known: FxHashMap::default(),
            visits: FxHashMap::default(),
            nearest: (f32::MAX, 0),
            updates: 0,
        }
    }

    fn run(&mut self, budget: u64, patience: u64) {
        let mut deadline = patience;
        while self.updates < deadline && self.bytes < MAX_BYTES {
            let Some(Reverse((_, parent))) = self.open.pop() else { return };
            let Some(stored) = self.nodes[parent as usize].state.take() else { continue };
            self.bytes -= stored.bytes();
            let (from, before) = (Classic::attach(self.start.world(), &stored), self.nearest.0);
            for &buttons in
                ALL_MOVES[..self.strategy.moves].iter().filter(|&&buttons| is_useful(buttons, &from))
            {
                let mut state = from.clone();
                let frames = hold(&mut state, buttons, self.strategy.frames, budget - self.updates);
                self.updates += u64::from(frames);
                self.add(Node { parent, buttons, frames, state: None }, &state);
                if self.nearest.0 == WON || self.updates == budget {
                    return;
                }
            }
            if self.nearest.0 < before {
                deadline = self.updates + patience;
            }
        }
    }

    fn add(&mut self, mut node: Node, state: &Classic) {
        let (runner, index) = (state.runner(), self.nodes.len() as u32);
        let distance = match state.status() {
            Status::Running => state.world().distances().of_runner(runner, MOMENTUM),
            Status::Won => WON,
            Status::Lost | Status::TimedOut => return,
        };
        let least = self.known.entry(self.class_of(state)).or_insert(f32::INFINITY);
        let is_refined = self.strategy.refines && distance + 1.0 < *least;
        if least.is_finite() && !is_refined && distance != WON {
            return;
        }
        *least = distance;
        if distance < self.nearest.0 {
            self.nearest = (distance, index);
        }
        let visits = self
            .visits
            .entry([runner.x, runner.y].map(|pixels| (pixels / NEIGHBOURHOOD) as i32))
            .or_default();
        *visits += 1;
        self.open.push(Reverse(((distance + self.strategy.penalty * *visits as f32) as i32, index)));
        self.bytes += BYTES_A_NODE + node.state.insert(Box::new(state.detach())).bytes();
        self.nodes.push(node);
    }

    fn class_of(&self, state: &Classic) -> StateClass {
        let (runner, counts) = (state.runner(), state.counts());
        let jump = match runner.lift {
            _ if runner.is_grounded => i8::from(runner.can_jump),
            0 => 10 + (runner.vy / 6.0) as i8,
            lift => 2 + lift as i8 / 3,
        };
        let others = state.bodies().iter().filter(|body| !body.kind().is_enemy()).count() as u32;
        StateClass {
            place: [runner.x, runner.y].map(|pixels| (pixels / self.strategy.place + self.shift) as i32),
            speed: (runner.vx / self.strategy.speed + 16.5 + self.shift) as i8,
            jump,
            mode: runner.mode.into(),
            time: state.tick() / self.strategy.ticks,
            level_changes: if self.strategy.ticks == TIMELESS {
                0
            } else {
                (counts.prizes + counts.bricks) << 8 | others
            },
        }
    }

    fn actions_to(&self, index: u32) -> Vec<Buttons> {
        let line = std::iter::successors(Some(&self.nodes[index as usize]), |node| {
            (node.parent > 0).then(|| &self.nodes[node.parent as usize])
        });
        let mut actions =
            Vec::from_iter(line.flat_map(|node| std::iter::repeat_n(node.buttons, node.frames.into())));
        actions.reverse();
        actions
    }
}

fn is_useful(buttons: Buttons, state: &Classic) -> bool {
    let runner = state.runner();
    let may_bounce =
        || state.bodies().iter().any(|body| (body.position()[0] - runner.x).abs() < BOUNCE_RANGE);
    let may_jump = !buttons.has(Buttons::JUMP) || runner.can_jump || runner.lift > 0 || may_bounce();
    may_jump && (!buttons.has(Buttons::DOWN) || runner.mode > Mode::Small)
}

/// Holds `buttons` for `frames`, and through any freeze, but for no more than `budget`. It stops early where a
/// jump comes within reach, since a narrow ledge allows no delay. Returns the frames played.
fn hold(state: &mut Classic, buttons: Buttons, frames: u8, budget: u64) -> u8 {
    let mut played = 0;
    while u64::from(played) < budget && played < u8::MAX && !state.is_over() {
        let before = *state.runner();
        state.step(buttons);
        played += 1;
        let now = state.runner();
        let is_nearer_a_jump = (now.is_grounded && !before.is_grounded) || (now.can_jump && !before.can_jump);
        if (played >= frames || is_nearer_a_jump) && state.frozen_frames() == 0 {
            break;
        }
    }
    played
}
