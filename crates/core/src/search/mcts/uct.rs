//! The simulations that grow one tree: UCT (Kocsis and Szepesvári, 2006), or with an evaluation in the place of
//! playouts, PUCT.

use rand::RngExt;

use super::rewards::Rewards;
use super::selection::Step;
use super::tree::{NONE, Node, Tree};
use super::{Config, Tally};
use crate::model::{self, Effort, Rng, Searchable, Seed};
use crate::search::Watcher;
use crate::search::expectimax::Values;

/// One node in so many can keep its state, so that a simulation need not step its way down again.
const NODES_PER_STATE: usize = 16;

/// Of the softmax that makes priors of evaluations, as a share of the rewards' range.
const TEMPERATURE: f64 = 0.25;

#[derive(Debug, Clone)]
pub(super) struct Uct<A> {
    pub config: Config<A>,
    pub rng: Rng,
    /// For the draws of outcomes in this decision.
    pub salt: u64,
    pub tree: Tree<A>,
    pub rewards: Rewards,
    /// The node that play has reached since the last decision, if it is in the tree.
    reached: Option<usize>,
    /// The nodes that the simulation under way has passed.
    path: Vec<usize>,
    legal: Vec<A>,
    /// Of this decision.
    effort: Effort,
}

impl<A: Copy> Uct<A> {
    pub fn new(config: Config<A>, seed: Seed) -> Self {
        let (salt, rewards, reached, path, legal, effort) = Default::default();
        Self { config, rng: seed.rng(), salt, tree: Tree::new(), rewards, reached, path, legal, effort }
    }

    pub fn follow_action(&mut self, action: A) {
        let are_equal = self.config.are_equal;
        self.follow(|child| child.action.is_some_and(|own| are_equal(own, action)));
    }

    pub fn follow_outcome(&mut self, outcome: u64) {
        self.follow(|child| child.action.is_none() && child.label == outcome);
    }

    fn follow(&mut self, is_played: impl Fn(&Node<A>) -> bool) {
        let nodes = &self.tree.nodes;
        self.reached =
            self.reached.and_then(|node| nodes[node].children().find(|&child| is_played(&nodes[child])));
    }

    /// Searches `state` until the budget is spent or the result is proved.
    pub fn grow<M: Searchable<Action = A>>(&mut self, state: &M, observer: &mut Watcher<M>) -> Effort {
        self.take_root(state);
        let (mut states, mut simulations) = (vec![state.clone()], 0);
        while simulations < self.config.simulations
            && !self.is_solved()
            && !observer.as_ref().is_some_and(|observer| observer.is_cancelled())
        {
            let was_squashed = self.rewards.is_squashed();
            let Some(rewards) = self.simulate(&mut states, observer) else { break };
            if self.rewards.is_squashed() == was_squashed {
                self.back_up(&rewards, self.has_priors(state));
            } else {
                self.tree.clear();
                states.truncate(1);
            }
            simulations += 1;
        }
        let tried = self.tree.children(0);
        let is_cut_short =
            !self.is_solved() && (tried.is_empty() || tried.iter().any(|child| child.visits == 0));
        Effort { leaves: simulations, budget_hits: is_cut_short.into(), ..self.effort }
    }

    /// Keeps the subtree that play has reached, if that is the tree of `state`.
    fn take_root<M: Searchable<Action = A>>(&mut self, state: &M) {
        // With a `k` above 1, the places of the branchings move with the root.
        let may_keep = self.rewards.restart(state) && self.config.horizon.branch_every() == 1;
        let fits = |&node: &usize| {
            let mut moves = Self::moves(state, true);
            let is_next = |child: &Node<A>| {
                let same = child
                    .action
                    .zip(moves.next())
                    .is_some_and(|(own, (_, legal))| (self.config.are_equal)(own, legal));
                same && usize::from(child.seat) == model::mover(state)
            };
            may_keep && node > 0 && self.tree.children(node).iter().all(is_next) && moves.next().is_none()
        };
        match self.reached.filter(fits) {
            Some(node) => self.tree = self.tree.subtree(node),
            None => self.tree.clear(),
        }
        (self.reached, self.salt, self.effort) = (Some(0), self.rng.random(), Effort::default());
    }

    pub fn is_solved(&self) -> bool {
        self.tree.proof(&self.tree.nodes[0]).is_some()
    }

    /// `tallies` has a place for each legal action.
    pub fn add_to(&self, tallies: &mut [Tally]) {
        for child in self.tree.children(0).iter().filter(|child| child.visits > 0) {
            let Some(tally) = tallies.get_mut(child.label as usize) else { continue };
            tally.visits += u64::from(child.visits);
            tally.rewards += child.mean * f64::from(child.visits);
            tally.proof = tally.proof.or(self.tree.proof(child).map(|_| child.mean));
        }
    }

    /// `action`, which has this `place`, and then the most visited ones as far as a chance step.
    pub fn principal_variation(&self, place: usize, action: A) -> Vec<A> {
        let searched = if self.reached == Some(0) { self.tree.children(0) } else { &[] };
        let first = searched.iter().find(|child| child.label == place as u64);
        let line = std::iter::successors(first, |node| {
            self.tree.nodes[node.children()].iter().rev().max_by_key(|child| child.visits)
        });
        [action]
            .into_iter()
            .chain(line.skip(1).map_while(|node| node.action.filter(|_| node.visits > 1)))
            .collect()
    }

    /// One determinisation says too little of a move to give it a prior.
    #[inline]
    fn has_priors(&self, state: &impl Searchable) -> bool {
        self.config.options.playout == Some(0) && !state.hides()
    }

    #[inline]
    fn branches_at(&self, depth: u32, state: &impl Searchable) -> bool {
        let horizon = self.config.horizon;
        horizon.branch_every() == 1 || depth == 0 || horizon.branches_among(depth - 1, state.seats() as u32)
    }

    /// Counts an update, unless the budget is spent.
    #[inline]
    fn spend(&mut self) -> Option<()> {
        (self.effort.updates < self.config.budget).then(|| self.effort.updates += 1)
    }

    /// Down the tree to a new node, and on from there. `states` has the root's, and those that nodes keep.
    fn simulate<M: Searchable<Action = A>>(
        &mut self,
        states: &mut Vec<M>,
        observer: &mut Watcher<M>,
    ) -> Option<Values> {
        // The simulation's own state, wherever it is not at the one that is `kept`.
        let mut own = states[0].resample(model::mover(&states[0]), &mut self.rng);
        let (hides, has_priors) = (own.is_some(), self.has_priors(&states[0]));
        let (mut node, mut kept, mut depth) = (0, 0, 0);
        self.path.clear();
        self.path.push(0);
        loop {
            let state = own.as_ref().unwrap_or(&states[kept]);
            let is_new = self.tree.nodes[node].visits == 0 && node > 0 && !has_priors;
            if is_new || state.is_over() || depth == self.config.horizon.depth() {
                break;
            }
            let branches = self.branches_at(depth, state);
            let choice = if hides {
                self.select_in_world(node, state, branches)
            } else if model::is_chance(state) {
                self.select_outcome(node, state)
            } else {
                if self.tree.children(node).is_empty() && self.has_room() {
                    if has_priors {
                        let rewards = self.expand_with_priors(node, state, branches)?;
                        self.keep_state(node, &mut own, states);
                        return Some(rewards);
                    }
                    let (moves, seat) = (Self::moves(state, branches), model::mover(state));
                    self.tree.add_children(
                        node,
                        moves.map(|(place, action)| Node::of_action(action, place, seat)),
                    );
                }
                self.select_action(node, has_priors)
            };
            let Some((child, step)) = choice else { break };
            if !hides {
                kept = self.keep_state(node, &mut own, states).unwrap_or(kept);
            }
            node = child;
            self.path.push(child);
            depth += u32::from(matches!(step, Step::Action(_)));
            if let Some(&proof) = self.tree.proof(&self.tree.nodes[child]) {
                return self.spend().map(|()| proof);
            }
            if self.tree.nodes[child].state == NONE {
                self.spend()?;
                let state = own.get_or_insert_with(|| states[kept].clone());
                match step {
                    Step::Action(action) => state.step(action),
                    Step::Outcome(outcome) => state.resolve(outcome),
                }
            } else {
                (own, kept) = (None, self.tree.nodes[child].state as usize);
            }
            if let Some(observer) = observer {
                observer.imagined(depth, own.as_ref().unwrap_or(&states[kept]));
            }
        }
        let state = match own {
            Some(state) => state,
            None => self.spend().map(|()| states[kept].clone())?,
        };
        if state.is_over() && self.config.options.solver && !hides {
            let rewards = self.rewards.of(&state);
            self.tree.prove(node, rewards);
            return Some(rewards);
        }
        self.play_out(state, depth, observer)
    }

    /// Moves any `own` state of `node` into `states` if there is room, and returns its place there.
    #[inline]
    fn keep_state<M>(&mut self, node: usize, own: &mut Option<M>, states: &mut Vec<M>) -> Option<usize> {
        let place = states.len();
        states.push(own.take_if(|_| place < self.config.max_nodes / NODES_PER_STATE)?);
        self.tree.nodes[node].state = place as u32;
        Some(place)
    }

    /// Evaluates each child, for its first estimate and its prior. Returns the rewards of the best.
    fn expand_with_priors<M: Searchable<Action = A>>(
        &mut self,
        node: usize,
        state: &M,
        branches: bool,
    ) -> Option<Values> {
        let (seat, count) = (model::mover(state), Self::moves(state, branches).count() as u64);
        self.effort.updates =
            Some(self.effort.updates + count).filter(|&spent| spent <= self.config.budget)?;
        let moves = Self::moves(state, branches).map(|(place, action)| Node::of_action(action, place, seat));
        self.tree.add_children(node, moves);
        let (children, mut best) = (self.tree.nodes[node].children(), None::<Values>);
        for child in children.clone() {
            let mut next = state.clone();
            next.step(self.tree.nodes[child].action?);
            let rewards = self.rewards.of(&next);
            self.tree.nodes[child].add(&rewards, true);
            if next.is_over() && self.config.options.solver {
                self.tree.prove(child, rewards);
            }
            best = best.filter(|best| best[seat] >= rewards[seat]).or(Some(rewards));
        }
        let (best, temperature) = (best?, TEMPERATURE * self.rewards.span(seat));
        let odds = |child: &Node<A>| libm::expf(((child.mean - best[seat]) / temperature) as f32);
        let total: f32 = self.tree.children(node).iter().map(odds).sum();
        for child in children {
            let (prior, is_proved) =
                (odds(&self.tree.nodes[child]) / total, self.tree.proof(&self.tree.nodes[child]).is_some());
            (self.tree.nodes[child].weight, self.tree.nodes[child].bonus) =
                (prior, if is_proved { 0.0 } else { prior });
        }
        self.tree.try_to_prove(node, &self.rewards);
        Some(self.tree.proof(&self.tree.nodes[node]).copied().unwrap_or(best))
    }

    /// Uniformly at random, to the end of the game, the horizon or the playout's length.
    #[inline]
    fn play_out<M: Searchable<Action = A>>(
        &mut self,
        mut state: M,
        mut depth: u32,
        observer: &mut Watcher<M>,
    ) -> Option<Values> {
        let length = self.config.options.playout.unwrap_or(u32::MAX);
        let end = self.config.horizon.depth().min(depth.saturating_add(length));
        while depth < end && !state.is_over() {
            self.spend()?;
            if model::is_chance(&state) {
                state.resolve(state.sample(&mut self.rng));
                continue;
            }
            self.legal.clear();
            if self.branches_at(depth, &state) {
                state.actions().for_each(|action| self.legal.push(action));
            }
            // The bias of this draw is below 2⁻⁴⁰ even among millions of actions.
            let pick = (u128::from(self.rng.random::<u64>()) * self.legal.len() as u128) >> 64;
            state.step(self.legal.get(pick as usize).copied().unwrap_or_else(|| state.default_action()));
            depth += 1;
            if let Some(observer) = observer {
                observer.imagined(depth, &state);
            }
        }
        Some(self.rewards.of(&state))
    }

    #[inline]
    fn back_up(&mut self, rewards: &Values, has_priors: bool) {
        let mut is_proved = false;
        for &node in self.path.iter().rev() {
            self.tree.nodes[node].add(rewards, has_priors);
            is_proved = self.tree.proof(&self.tree.nodes[node]).is_some()
                || (is_proved && self.tree.try_to_prove(node, &self.rewards));
        }
    }
}
