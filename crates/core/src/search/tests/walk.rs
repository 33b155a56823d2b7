//! A made-up game of any kind: a walk through a small random graph, so that lines meet again and values often tie.

use rand::RngExt;

use crate::model::{Model, Rng, Searchable, Seed, Turn};

const NODES: u64 = 12;
const MOST_EARNED_A_STEP: i32 = 2;

/// What a walk has, beside moves.
#[derive(Debug, Clone, Copy, Default)]
pub struct Traits {
    pub seats: usize,
    pub has_own_values: bool,
    pub has_chance: bool,
    pub hides: bool,
    /// Bounds and dominated actions.
    pub has_hints: bool,
}

#[derive(Debug, Clone)]
pub struct Walk<const SIDES: u32> {
    graph: Seed,
    traits: Traits,
    node: u64,
    earned: [i32; 3],
    /// It changes what moves earn.
    secret: u64,
}

impl<const SIDES: u32> Walk<SIDES> {
    pub fn new(seed: u64, traits: Traits) -> Self {
        Self { graph: Seed::new(seed), traits, node: 1, earned: [0; 3], secret: 0 }
    }

    /// A number below `count` that the graph gives this node for a `purpose`.
    fn feature(&self, purpose: u64, count: u64) -> u64 {
        self.graph.nth(self.node).nth(purpose).bits() % count
    }

    fn follow(&mut self, edge: u64, earns: bool) {
        for seat in (0..3).filter(|_| earns) {
            let purpose = 1000 + 100 * edge + 10 * self.secret + seat as u64;
            self.earned[seat] += self.feature(purpose, 5) as i32 - MOST_EARNED_A_STEP;
        }
        self.node = self.feature(100 + edge, NODES);
    }

    fn bound(&self, steps: u32, sign: f64) -> f64 {
        let reach = if self.traits.has_hints {
            f64::from(MOST_EARNED_A_STEP) * f64::from(steps)
        } else {
            f64::INFINITY
        };
        self.value() + sign * reach
    }
}

impl<const SIDES: u32> Model for Walk<SIDES> {
    type Action = u64;

    fn step(&mut self, action: u64) {
        if !self.is_over() {
            self.follow(action, true);
        }
    }

    fn is_over(&self) -> bool {
        self.node == 0 || self.node == NODES - 1
    }
}

impl<const SIDES: u32> Searchable for Walk<SIDES> {
    const SIDES: u32 = SIDES;

    fn seats(&self) -> usize {
        self.traits.seats
    }

    fn turn(&self) -> Turn {
        let is_chance = self.traits.has_chance && matches!(self.node, 2..=4);
        if is_chance { Turn::Chance } else { Turn::Seat(self.feature(0, self.traits.seats as u64) as usize) }
    }

    /// A node that has none passes.
    fn actions(&self) -> impl Iterator<Item = u64> {
        0..[0, 1, 2, 2, 3, 3][self.feature(1, 6) as usize]
    }

    fn default_action(&self) -> u64 {
        0
    }

    fn value(&self) -> f64 {
        self.earned[0].into()
    }

    fn value_for(&self, seat: usize) -> Option<f64> {
        self.traits.has_own_values.then(|| self.earned[seat].into())
    }

    /// Those of node 4 are not listed.
    fn outcomes(&self) -> impl Iterator<Item = (u64, f64)> {
        let chances: &[f64] = [&[0.1, 0.7, 0.2][..], &[1.0 / 3.0; 3], &[]][self.node as usize - 2];
        (0..).zip(chances.iter().copied())
    }

    /// Chance leads to chance at most twice.
    fn resolve(&mut self, outcome: u64) {
        let before = self.node;
        self.follow(outcome % 3, false);
        self.node += if (2..=before).contains(&self.node) { 5 } else { 0 };
    }

    fn resample(&self, _seat: usize, rng: &mut Rng) -> Option<Self> {
        self.traits.hides.then(|| Self { secret: rng.random_range(0..3), ..self.clone() })
    }

    fn upper_bound(&self, steps: u32) -> f64 {
        self.bound(steps, 1.0)
    }

    fn lower_bound(&self, steps: u32) -> f64 {
        self.bound(steps, -1.0)
    }

    fn aspiration_window(&self, _steps: u32) -> Option<f64> {
        (!self.graph.bits().is_multiple_of(3)).then_some(0.5)
    }

    fn is_dominated(&self, action: u64, _steps: u32) -> bool {
        let [mut first, mut this] = [self.clone(), self.clone()];
        first.step(0);
        this.step(action);
        let gain = if self.turn() == Turn::Seat(1) {
            first.value() - this.value()
        } else {
            this.value() - first.value()
        };
        self.traits.has_hints
            && !self.traits.has_own_values
            && action > 0
            && this.node == first.node
            && gain <= 0.0
    }

    fn merge_key(&self) -> Option<u128> {
        Some((self.node + NODES * self.secret).into())
    }
}
