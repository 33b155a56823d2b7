//! The nodes of one tree, with what is known and what is proved of each.

use std::ops::Range;

use super::rewards::Rewards;
use crate::search::expectimax::Values;

/// In the place of an index.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
pub(super) struct Node<A> {
    /// What leads here, unless chance does.
    pub action: Option<A>,
    /// The action's place among the legal ones, or the outcome.
    pub label: u64,
    /// Who takes the action.
    pub seat: u8,
    pub visits: u32,
    /// Of that seat's rewards. It is infinite until the first, so that every child gets one.
    pub mean: f64,
    /// This child's factor in the exploration term.
    pub bonus: f32,
    /// An outcome's probability or an action's prior. Where anything is hidden, how often the action was legal.
    pub weight: f32,
    first_child: u32,
    child_count: u32,
    proof: u32,
    /// Where the decision under way keeps its state.
    pub state: u32,
}

impl<A> Node<A> {
    pub fn of_outcome(outcome: u64, chance: f64) -> Self {
        Self {
            action: None,
            label: outcome,
            seat: 0,
            visits: 0,
            mean: f64::INFINITY,
            bonus: 0.0,
            weight: chance as f32,
            first_child: 0,
            child_count: 0,
            proof: NONE,
            state: NONE,
        }
    }

    pub fn of_action(action: A, place: usize, seat: usize) -> Self {
        Self { action: Some(action), seat: seat as u8, ..Self::of_outcome(place as u64, 0.0) }
    }

    #[inline]
    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }

    /// Counts a simulation that ended on `rewards`. With priors the exploration term is PUCT's, and otherwise UCB1's.
    #[inline]
    pub fn add(&mut self, rewards: &Values, has_prior: bool) {
        self.visits = self.visits.saturating_add(1);
        if self.proof == NONE {
            let (reward, share) = (rewards[usize::from(self.seat)], 1.0 / f64::from(self.visits));
            self.mean = if self.visits == 1 { reward } else { self.mean + share * (reward - self.mean) };
            self.bonus = if has_prior { self.weight * share as f32 } else { (share as f32).sqrt() };
        }
    }
}

/// The root comes first, and the children of a node are neighbours.
#[derive(Debug, Clone)]
pub(super) struct Tree<A> {
    pub nodes: Vec<Node<A>>,
    proofs: Vec<Values>,
}

impl<A: Copy> Tree<A> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), proofs: Vec::new() }
    }

    /// Leaves a fresh root.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::of_outcome(0, 0.0));
        self.proofs.clear();
    }

    /// All that is below `root`.
    pub fn subtree(&self, root: usize) -> Self {
        let mut kept = Self { nodes: vec![self.nodes[root]], proofs: Vec::new() };
        let mut next = 0;
        while let Some(&node) = kept.nodes.get(next) {
            let proof = self.proofs.get(node.proof as usize).map_or(NONE, |&proof| kept.keep(proof));
            kept.nodes[next] = Node { first_child: kept.nodes.len() as u32, proof, state: NONE, ..node };
            kept.nodes.extend_from_slice(&self.nodes[node.children()]);
            next += 1;
        }
        kept
    }

    #[inline]
    pub fn children(&self, node: usize) -> &[Node<A>] {
        &self.nodes[self.nodes[node].children()]
    }

    /// Any earlier children of `node` move, to stay beside the `new` ones.
    #[inline]
    pub fn add_children(&mut self, node: usize, new: impl Iterator<Item = Node<A>>) {
        let (mut first, earlier) = (self.nodes.len(), self.nodes[node].children());
        if earlier.end == first {
            first = earlier.start;
        } else {
            self.nodes.extend_from_within(earlier);
        }
        new.for_each(|child| self.nodes.push(child));
        (self.nodes[node].first_child, self.nodes[node].child_count) =
            (first as u32, (self.nodes.len() - first) as u32);
    }

    /// The rewards of `node` with best play, if they are known.
    #[inline]
    pub fn proof(&self, node: &Node<A>) -> Option<&Values> {
        self.proofs.get(node.proof as usize)
    }

    pub fn prove(&mut self, node: usize, rewards: Values) {
        let proof = self.keep(rewards);
        let node = &mut self.nodes[node];
        (node.proof, node.mean, node.bonus) = (proof, rewards[usize::from(node.seat)], 0.0);
    }

    /// Proves `node` if a child is a proved win, or all are proved (MCTS-Solver). Returns whether it is.
    pub fn try_to_prove(&mut self, node: usize, rewards: &Rewards) -> bool {
        let (children, mut proved) = (self.children(node), None::<Values>);
        let is_complete = children.iter().all(|child| child.proof != NONE);
        for (child, proof) in children.iter().filter_map(|child| Some((child, self.proof(child)?))) {
            if child.action.is_some() {
                let is_better = proved.is_none_or(|best| child.mean > best[usize::from(child.seat)]);
                proved = if is_better && (is_complete || rewards.is_win(child.mean)) {
                    Some(*proof)
                } else {
                    proved
                };
            } else if is_complete && child.weight > 0.0 {
                let sum = proved.unwrap_or_default();
                proved = Some(std::array::from_fn(|seat| sum[seat] + f64::from(child.weight) * proof[seat]));
            }
        }
        proved.map(|proved| self.prove(node, proved)).is_some()
    }

    fn keep(&mut self, proof: Values) -> u32 {
        self.proofs.push(proof);
        self.proofs.len() as u32 - 1
    }
}
