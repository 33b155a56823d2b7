//! What a world, a player of it and a source of chance are.

use rand::SeedableRng;
use rand_pcg::Pcg64;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A world that can be copied and advanced. Cloning it clones its random state too.
pub trait Model: Clone + Send {
    /// One move.
    type Action: Copy;

    /// Advances the world by one action. Once the world is over this does nothing.
    fn step(&mut self, action: Self::Action);

    /// Whether play has ended.
    fn is_over(&self) -> bool;
}

/// A [`Model`] that the searches can play. Three methods are required; the others describe a
/// second side or a goal, or make search faster.
pub trait Searchable: Model<Action: Send> {
    /// How many sides take turns. A search's branching interval counts each side's own turns.
    const SIDES: u32 = 1;

    /// The actions to choose from. Between equally good actions the earlier one wins.
    fn actions(&self) -> impl Iterator<Item = Self::Action>;

    /// What is played between the points where a search branches.
    fn default_action(&self) -> Self::Action;

    /// How good this state is; higher is better. Must be finite.
    fn value(&self) -> f64;

    /// Whether the side to move wants the lowest value instead of the highest.
    fn minimises(&self) -> bool {
        false
    }

    /// Whether `action` leads to the same state as an earlier one in [`actions`](Self::actions).
    fn is_redundant(&self, _action: Self::Action) -> bool {
        false
    }

    /// A value that no line of `steps` more actions can exceed. A line that is over sooner counts
    /// with the value it ends on.
    fn upper_bound(&self, _steps: u32) -> f64 {
        f64::INFINITY
    }

    /// Equal for states that differ at most in what they have earned so far: the same actions lead
    /// on from both alike. Of two such states, reached in as many steps, the one with the higher
    /// value stays at least as good under any further actions.
    fn merge_key(&self) -> Option<u128> {
        None
    }

    /// If there is a goal, about how many steps are left to it: 0 there and nowhere else. It guides
    /// [`AStar`](crate::search::Kind::AStar), which without it makes for the highest value.
    fn goal_distance(&self) -> Option<f64> {
        None
    }

    /// Equal for states that are alike in the main, such as those with the player in one place.
    /// [`AStar`](crate::search::Kind::AStar) tries new kinds of state first.
    fn coarse_key(&self) -> Option<u64> {
        None
    }
}

/// Chooses actions. It lives outside the model, so it may remember things between calls.
pub trait Agent<M: Model> {
    /// The action to take in `state`.
    fn act(&mut self, state: &M) -> M::Action;

    /// As [`act`](Self::act), showing `observer` whatever search lies behind the choice.
    fn act_observed(&mut self, state: &M, _observer: &mut dyn Observer<M>) -> M::Action {
        self.act(state)
    }

    /// The work done in all decisions so far.
    fn effort(&self) -> Effort {
        Effort::default()
    }
}

/// Watches a search. `()` watches nothing and costs nothing.
pub trait Observer<M: Model> {
    /// The search stepped an imagined world to `state`, `depth` steps ahead of the real one. Its
    /// parent is the latest state shown at `depth - 1`.
    fn imagined(&mut self, _depth: u32, _state: &M) {}

    /// The search settled on `plan`, whose first action it takes now, and expects `value` from it.
    fn chose(&mut self, _plan: &[M::Action], _value: f64) {}
}

impl<M: Model> Observer<M> for () {}

/// The work that a search did, counted in steps so that it is the same on every machine.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Imagined steps of the model.
    pub updates: u64,
    /// Lines followed to their end and valued.
    pub leaves: u64,
    /// Decisions cut short by the step budget.
    pub budget_hits: u64,
    /// Searches that tried every state and found no way to the goal.
    pub no_paths: u64,
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.updates += other.updates;
        self.leaves += other.leaves;
        self.budget_hits += other.budget_hits;
        self.no_paths += other.no_paths;
    }
}

/// The random number generator behind every stream. It gives the same numbers on every platform.
pub type Rng = Pcg64;

/// The root of a tree of independent random streams. Each use of chance takes a stream of its own,
/// so drawing more numbers for one purpose never shifts another.
///
/// ```
/// use plyground::Seed;
/// use rand::RngExt;
///
/// let trial = Seed::new(1).nth(7);
/// let toss: bool = trial.named("toss").rng().random();
/// assert_eq!(toss, trial.named("toss").rng().random::<bool>());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seed(u64);

impl Seed {
    /// The seed that a user typed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The seed of a numbered part, such as a trial or a seat.
    #[must_use]
    pub fn nth(self, index: u64) -> Self {
        self.child(b'#', &index.to_le_bytes())
    }

    /// The seed of a named purpose, such as `"level"` or `"noise"`.
    #[must_use]
    pub fn named(self, purpose: &str) -> Self {
        self.child(b'"', purpose.as_bytes())
    }

    /// The stream itself, from its start.
    pub fn rng(self) -> Rng {
        Pcg64::seed_from_u64(self.0)
    }

    // The parent is hashed on its own first, so that neighbouring seeds share no children.
    fn child(self, tag: u8, label: &[u8]) -> Self {
        let parent = xxh3_64_with_seed(&self.0.to_le_bytes(), tag.into());
        Self(xxh3_64_with_seed(label, parent))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;
    use std::collections::HashSet;

    #[test]
    fn neighbouring_seeds_share_no_trial() {
        let seeds: HashSet<u64> =
            (0..200).flat_map(|seed| (0..200).map(move |trial| Seed::new(seed).nth(trial).0)).collect();
        assert_eq!(seeds.len(), 200 * 200);
    }

    /// Stored results depend on these, so an upgrade of `rand` that moves them must be noticed.
    #[test]
    fn streams_are_pinned() {
        let mut rng = Seed::new(1).nth(2).named("level").rng();
        let drawn = (rng.random_range(0..1000_u32), rng.random_range(0..1000_usize), rng.random::<f64>());
        assert_eq!(drawn, (59, 74, 0.225_290_207_168_902_36));
    }
}
