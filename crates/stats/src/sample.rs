//! The running mean, spread and skew of a stream of numbers.

/// Keeps no values. The moments follow Welford's method, which loses no digits to a large mean.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sample {
    count: u64,
    sum: f64,
    squared_deviations: f64,
    cubed_deviations: f64,
    /// The least and the most, each with how often it came. At this precision rounding does not break a tie.
    extremes: [(f32, u32); 2],
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        let deviation = if self.count == 0 { 0.0 } else { value - self.mean() };
        let earlier = self.count as f64;
        let shift = deviation / (earlier + 1.0);
        let square = deviation * shift * earlier;
        self.cubed_deviations += shift * (square * (earlier - 1.0) - 3.0 * self.squared_deviations);
        self.squared_deviations += square;
        for ((extreme, ties), sign) in self.extremes.iter_mut().zip([-1.0, 1.0]) {
            if self.count == 0 || sign * value as f32 > sign * *extreme {
                (*extreme, *ties) = (value as f32, 0);
            }
            *ties += u32::from(value as f32 == *extreme);
        }
        self.count += 1;
        self.sum += value;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count as f64
    }

    /// With Bessel's correction, and 0 for one value.
    pub(super) fn variance(&self) -> f64 {
        self.squared_deviations / (self.count.max(2) - 1) as f64
    }

    /// The third central moment over the second: the size and direction of the deviations that make up the variance.
    /// It is 0 if the skewness is mild, since that costs a two-sided interval next to nothing.
    pub(super) fn lopsidedness(&self) -> f64 {
        const MILD_SKEWNESS: f64 = 0.3;
        let lopsidedness = self.cubed_deviations / self.squared_deviations;
        let deviation = (self.squared_deviations / self.count as f64).sqrt();
        if lopsidedness.abs() > MILD_SKEWNESS * deviation && deviation > 0.0 { lopsidedness } else { 0.0 }
    }

    pub(super) fn extremes(&self) -> [f64; 2] {
        self.extremes.map(|(extreme, _)| extreme.into())
    }

    /// How many values differ from the commoner of the two extremes.
    pub(super) fn exceptions(&self) -> u64 {
        self.count - u64::from(self.extremes[0].1.max(self.extremes[1].1))
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        for value in values {
            sample.add(value);
        }
        sample
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_mean_does_not_swamp_the_moments() {
        let sample = Sample::from_iter([4.0, 4.0, 7.0, 25.0].map(|value| value + 1e9));
        // The deviations are -6, -6, -3 and 15.
        assert!((sample.variance() - 306.0 / 3.0).abs() < 1e-5);
        assert!((sample.lopsidedness() - 2916.0 / 306.0).abs() < 1e-5);
    }

    #[test]
    fn rounding_breaks_no_tie() {
        let sample = Sample::from_iter([0.2, 0.1 + 0.2, 0.3, 0.25, 0.3]);
        assert_eq!(sample.exceptions(), 2);
    }
}
