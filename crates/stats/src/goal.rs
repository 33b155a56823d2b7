//! Which values of a metric are better.

use plyground_core::Metric;
use plyground_core::game::Role;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    Maximise,
    Minimise,
    /// The nearer to this value, the better.
    Target(f64),
}

impl Goal {
    /// Which way is better, unless an experiment says otherwise.
    pub fn of(metric: &Metric) -> Self {
        if metric.less_is_better || metric.role == Role::Cost { Self::Minimise } else { Self::Maximise }
    }

    /// Maps `value` so that higher is better. It is rounded to about twelve digits, so that means which
    /// differ only by the order of a sum are equal, and 0.45 and 0.55 are equally far from 0.5.
    pub fn utility(self, value: f64) -> f64 {
        let utility = match self {
            Self::Maximise => value,
            Self::Minimise => -value,
            Self::Target(target) => -(value - target).abs(),
        };
        f64::from_bits(utility.to_bits().wrapping_add(1 << 11) >> 12 << 12)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_error_is_no_merit() {
        assert_eq!(Goal::Minimise.utility(0.1 + 0.2), Goal::Minimise.utility(0.3));
        assert_eq!(Goal::Target(0.5).utility(0.45), Goal::Target(0.5).utility(0.55));
        assert!(Goal::Maximise.utility(1e9 + 1.0) > Goal::Maximise.utility(1e9));
    }
}
