//! Stopping once an interval is narrow enough.

use super::Estimate;

/// The counts of trials at which a cell may stop: 32, 48, 64, 96 and so on. Fewer would too often show
/// little spread by chance, and each further look costs coverage.
pub fn checkpoints() -> impl Iterator<Item = u64> {
    (4..40).flat_map(|power| [2 << power, 3 << power])
}

impl Estimate {
    /// The larger half-width of the interval, or infinity if there is no interval.
    pub fn margin(self) -> f64 {
        self.interval().map_or(f64::INFINITY, |(low, high)| (self.mean - low).max(high - self.mean))
    }
}
