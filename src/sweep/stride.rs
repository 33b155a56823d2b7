//! The order in which a race takes a cell's trials.

use super::Cell;

impl Cell {
    /// Whether its trials cycle through a list of fixed worlds.
    pub fn cycles_worlds(&self) -> bool {
        self.fixed_worlds().is_some() && !self.drawn
    }

    /// The `nth` trial in strided order within each pass through the worlds. A folder of levels is often
    /// sorted by kind or by difficulty, so its first few would be a biased sample.
    pub(super) fn strided_trial(&self, nth: u32) -> u32 {
        let worlds = self.fixed_worlds().unwrap_or(1);
        let start = nth - nth % worlds;
        let lap = u64::from(worlds.min(self.trials - start));
        // A golden-ratio stride spreads any prefix evenly, and one that is coprime to the count reaches every
        // world.
        let stride =
            ((lap as f64 * 0.618) as u64..).find(|&stride| greatest_common_divisor(stride, lap) == 1);
        start + (u64::from(nth - start) * stride.unwrap_or(1) % lap) as u32
    }
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(worlds: u32, trials: u32) -> Vec<u32> {
        let cell: Cell =
            serde_json::from_value(serde_json::json!({"params": {}, "trials": trials, "worlds": worlds}))
                .unwrap();
        (0..trials).map(|nth| cell.strided_trial(nth)).collect()
    }

    #[test]
    fn every_trial_comes_once() {
        for (worlds, trials) in (1..40).flat_map(|worlds| [1, 7, 36, 100].map(|trials| (worlds, trials))) {
            let mut trials_taken = order(worlds, trials);
            trials_taken.sort_unstable();
            assert_eq!(trials_taken, Vec::from_iter(0..trials), "{worlds} worlds");
        }
    }

    #[test]
    fn the_first_few_reach_every_part_of_a_folder() {
        let quarters: std::collections::BTreeSet<u32> =
            order(120, 240)[..8].iter().map(|trial| trial / 30).collect();
        assert_eq!(quarters, [0, 1, 2, 3].into());
    }
}
