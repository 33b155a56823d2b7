//! Which child a simulation goes on to.

use rand::RngExt;

use super::tree::Node;
use super::uct::Uct;
use crate::model::{self, Searchable};

/// What a simulation plays next.
#[derive(Clone, Copy)]
pub(super) enum Step<A> {
    Action(A),
    Outcome(u64),
}

/// A child, and the step to it.
pub(super) type Choice<A> = (usize, Step<A>);

impl<A: Copy> Uct<A> {
    pub(super) fn has_room(&self) -> bool {
        self.tree.nodes.len() < self.config.max_nodes
    }

    /// The actions that are tried in `state`, with their places among the legal ones.
    pub(super) fn moves<M: Searchable<Action = A>>(
        state: &M,
        branches: bool,
    ) -> impl Iterator<Item = (usize, A)> {
        let all = branches.then(|| model::choices(state).enumerate()).into_iter().flatten();
        all.filter(|&(_, action)| !state.is_redundant(action))
            .chain((!branches).then(|| (0, state.default_action())))
    }

    /// The child with the highest upper confidence bound; the earliest of equals.
    #[inline]
    pub(super) fn select_action(&self, node: usize, has_priors: bool) -> Option<Choice<A>> {
        let (children, visits) = (self.tree.children(node), self.tree.nodes[node].visits.max(1) as f32);
        let growth = if has_priors { visits } else { libm::logf(visits) };
        let scale = self.exploration(children.first()?.seat.into()) * f64::from(growth.sqrt());
        let (mut best, mut highest) = (0, f64::NEG_INFINITY);
        for (index, child) in children.iter().enumerate() {
            let bound = child.mean + scale * f64::from(child.bonus);
            (best, highest) = if bound > highest { (index, bound) } else { (best, highest) };
        }
        Some((self.tree.nodes[node].children().start + best, Step::Action(children[best].action?)))
    }

    /// An outcome by its probability. Successive visits spread evenly over the outcomes, which leaves less to luck
    /// than independent draws would. Of outcomes that cannot be listed it draws more as the visits grow.
    pub(super) fn select_outcome(&mut self, node: usize, state: &impl Searchable) -> Option<Choice<A>> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let (count, visits) = (self.tree.children(node).len(), self.tree.nodes[node].visits);
        if count == 0 && self.has_room() {
            let listed =
                model::possible_outcomes(state).map(|(outcome, chance)| Node::of_outcome(outcome, chance));
            self.tree.add_children(node, listed);
        }
        let is_listed = self.tree.children(node).first().is_some_and(|child| child.weight > 0.0);
        if !is_listed && count * count <= visits as usize && self.has_room() {
            let drawn = (0..count.max(2)).map(|_| Node::of_outcome(state.sample(&mut self.rng), 0.0));
            self.tree.add_children(node, drawn);
        }
        let children = self.tree.children(node);
        let index = if is_listed {
            let start = xxhash_rust::xxh3::xxh3_64_with_seed(&(node as u64).to_le_bytes(), self.salt);
            let mut left = (start.wrapping_add(GOLDEN_RATIO.wrapping_mul(visits.into())) >> 40) as f32
                / (1 << 24) as f32;
            let drawn = children.iter().position(|child| {
                left -= child.weight;
                left < 0.0
            });
            drawn.unwrap_or(children.len() - 1)
        } else {
            (0..children.len()).min_by_key(|&index| children[index].visits)?
        };
        Some((self.tree.nodes[node].children().start + index, Step::Outcome(children[index].label)))
    }

    /// In one determinisation, which allows only some of the children and may add to them (information-set MCTS).
    /// An action is explored by how often it has been legal.
    pub(super) fn select_in_world<M: Searchable<Action = A>>(
        &mut self,
        node: usize,
        state: &M,
        branches: bool,
    ) -> Option<Choice<A>> {
        if model::is_chance(state) {
            let outcome = state.sample(&mut self.rng);
            // An outcome that cannot be listed may never come again.
            state.outcomes().next()?;
            let is_same = |child: &Node<A>| child.action.is_none() && child.label == outcome;
            let index = self.find_or_add(node, is_same, Node::of_outcome(outcome, 0.0))?;
            return Some((self.tree.nodes[node].children().start + index, Step::Outcome(outcome)));
        }
        let (seat, are_equal, mut best) = (model::mover(state), self.config.are_equal, None);
        for (place, action) in Self::moves(state, branches) {
            // Actions that cannot be compared are told apart by their places.
            let is_same = |child: &Node<A>| {
                let matches = |own| {
                    if are_equal(own, own) { are_equal(own, action) } else { child.label == place as u64 }
                };
                usize::from(child.seat) == seat && child.action.is_some_and(matches)
            };
            let index = self.find_or_add(node, is_same, Node::of_action(action, place, seat))?;
            let (scale, first) = (self.exploration(seat), self.tree.nodes[node].children().start);
            let child = &mut self.tree.nodes[first + index];
            child.weight += 1.0;
            // Untried actions come in a random order, since an early one need not be legal again.
            let bound = (
                child.mean + scale * f64::from(libm::logf(child.weight).sqrt() * child.bonus),
                self.rng.random::<u32>(),
            );
            best = best.filter(|&(highest, _, _)| highest >= bound).or(Some((bound, index, action)));
        }
        best.map(|(_, index, action)| (self.tree.nodes[node].children().start + index, Step::Action(action)))
    }

    /// The place among the children of `node` of the one that `is_same`.
    fn find_or_add(
        &mut self,
        node: usize,
        is_same: impl Fn(&Node<A>) -> bool,
        new: Node<A>,
    ) -> Option<usize> {
        let children = self.tree.children(node);
        let (found, count) = (children.iter().position(is_same), children.len());
        if found.is_none() && self.has_room() {
            self.tree.add_children(node, [new].into_iter());
            return Some(count);
        }
        found
    }

    #[inline]
    fn exploration(&self, seat: usize) -> f64 {
        self.config.options.exploration.unwrap_or(super::EXPLORATION) * self.rewards.span(seat)
    }
}
