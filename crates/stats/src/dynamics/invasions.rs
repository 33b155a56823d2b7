//! The graph of who invades whom, and the sets of kinds that a population never leaves.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::Payoffs;

impl Payoffs {
    /// What a mutant earns more than a resident: against residents, and against mutants. By Maynard Smith's
    /// conditions, it invades if the first of these that is not zero is positive.
    #[doc(hidden)]
    pub fn advantages(&self, resident: usize, mutant: usize) -> [f64; 2] {
        [resident, mutant].map(|against| self.get(mutant, against) - self.get(resident, against))
    }
}

/// For each kind of resident, the kinds that invade it.
#[derive(Debug, Clone)]
pub struct Invasions(Vec<FixedBitSet>);

impl Invasions {
    pub fn new(kinds: usize, is_invaded_by: impl Fn(usize, usize) -> bool) -> Self {
        let invaders = |resident: usize| {
            let mut set = FixedBitSet::with_capacity(kinds);
            set.extend((0..kinds).filter(|&mutant| is_invaded_by(resident, mutant)));
            set
        };
        Self((0..kinds).map(invaders).collect())
    }

    pub fn is_invaded_by(&self, resident: usize, mutant: usize) -> bool {
        self.0[resident].contains(mutant)
    }

    pub fn is_invaded(&self, resident: usize) -> bool {
        !self.0[resident].is_clear()
    }

    /// The sink strongly connected components among the kinds in `order`. They come, and hold their kinds, in that order.
    pub fn sinks(&self, order: &[usize]) -> Vec<Vec<usize>> {
        // Warshall's transitive closure.
        let mut reach = self.0.clone();
        for &through in order {
            reach[through].insert(through);
            let onward = reach[through].clone();
            for reached in reach.iter_mut().filter(|reached| reached.contains(through)) {
                reached.union_with(&onward);
            }
        }
        let sink = |&kind: &usize| {
            let members = Vec::from_iter(order.iter().copied().filter(|&other| reach[kind].contains(other)));
            (members[0] == kind && members.iter().all(|&other| reach[other].contains(kind)))
                .then_some(members)
        };
        order.iter().filter_map(sink).collect()
    }

    /// A shortest cycle from `first`, in which each kind is invaded by the next. It prefers kinds that are early in `order`.
    pub fn cycle(&self, first: usize, order: &[usize]) -> Option<Vec<usize>> {
        let (mut paths, mut seen) = (VecDeque::from([vec![first]]), FixedBitSet::with_capacity(self.0.len()));
        while let Some(path) = paths.pop_front() {
            let last = path[path.len() - 1];
            if self.is_invaded_by(last, first) {
                return Some(path);
            }
            for &next in order.iter().filter(|&&next| self.is_invaded_by(last, next) && !seen.put(next)) {
                paths.push_back([&path[..], &[next]].concat());
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sink_is_a_cycle_or_a_kind_that_nothing_invades() {
        let edges = [(0, 1), (1, 2), (2, 3), (3, 1), (0, 4), (5, 0), (0, 5)];
        let (graph, order) =
            (Invasions::new(6, |resident, mutant| edges.contains(&(resident, mutant))), [0, 2, 4, 1, 3, 5]);
        assert_eq!(graph.sinks(&order), [vec![2, 1, 3], vec![4]]);
        assert_eq!([2, 4].map(|first| graph.cycle(first, &order)), [Some(vec![2, 3, 1]), None]);
    }
}
