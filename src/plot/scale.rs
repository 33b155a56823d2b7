//! From values to places along an axis, with round numbers for ticks.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::stats::Estimate;
use crate::wording::format;

/// What kind of number an axis shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    /// From 0 to 100%, whatever the data.
    Rate,
    /// Logarithmic if the values span a wide range.
    Wide,
    /// Seconds, as [`Wide`](Self::Wide).
    Time,
}

/// An axis's title, with its unit, and kind.
#[derive(Debug, Clone)]
pub(crate) struct Quantity {
    pub label: String,
    pub style: Style,
}

impl Style {
    fn show(self, value: f64) -> String {
        match self {
            Self::Rate => format::percent(value),
            Self::Time if value == 0.0 => "0".to_owned(),
            Self::Time => format::duration(value),
            Self::Plain | Self::Wide => format::compact(value),
        }
    }
}

/// A range this many times its lower end is drawn logarithmically.
const WIDE_RANGE: f64 = 50.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    pub low: f64,
    pub high: f64,
    pub is_log: bool,
    pub style: Style,
}

impl Scale {
    /// Covers `values`, and on a linear scale `extras` too.
    pub fn covering(
        style: Style,
        values: impl IntoIterator<Item = f64>,
        extras: impl IntoIterator<Item = f64>,
    ) -> Self {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let values: Vec<f64> = values.into_iter().collect();
        let (least, most) =
            values.iter().copied().filter(|&value| value > 0.0).fold((f64::INFINITY, 0.0), widen);
        if matches!(style, Style::Wide | Style::Time)
            && most >= WIDE_RANGE * least
            && values.iter().all(|&value| value >= 0.0)
        {
            // Zero has no logarithm, so it gets a place of its own, a decade below the rest.
            let low =
                if values.contains(&0.0) { libm::exp10(libm::log10(least).floor() - 1.0) } else { least };
            return Self { low, high: most, is_log: true, style };
        }
        let start = if style == Style::Rate { (0.0, 1.0) } else { (f64::INFINITY, f64::NEG_INFINITY) };
        let (low, high) = match values.into_iter().chain(extras).fold(start, widen) {
            (low, high) if low > high => (0.0, 1.0),
            (low, high) if high - low <= 1e-9 * high.abs() => {
                (low - (0.1 * low.abs()).max(1.0), high + (0.1 * high.abs()).max(1.0))
            }
            range => range,
        };
        Self { low, high, is_log: false, style }
    }

    /// As [`covering`](Self::covering) the means, with the ends of their intervals as extras.
    pub fn around(
        style: Style,
        estimates: impl Iterator<Item = Estimate> + Clone,
        extras: impl IntoIterator<Item = f64>,
    ) -> Self {
        let ends = estimates.clone().flat_map(|estimate| [estimate.low, estimate.high]).flatten();
        Self::covering(style, estimates.map(|estimate| estimate.mean), ends.chain(extras))
    }

    /// How far along the scale `value` lies, from 0 to 1.
    pub fn share(self, value: f64) -> f64 {
        let along = |value: f64| if self.is_log { libm::log10(value) } else { value };
        (along(value.clamp(self.low, self.high)) - along(self.low)) / (along(self.high) - along(self.low))
    }

    /// At most about `most` round values.
    pub fn ticks(self, most: usize) -> Vec<f64> {
        if self.style == Style::Rate && (self.low, self.high) == (0.0, 1.0) {
            return vec![0.0, 0.25, 0.5, 0.75, 1.0];
        }
        if !self.is_log {
            return RangedCoordf64::from(self.low..self.high).key_points(most);
        }
        let (first, last) = (libm::log10(self.low).floor() as i32, libm::log10(self.high).ceil() as i32);
        let steps: &[f64] = if 2 * (last - first) as usize <= most { &[1.0, 3.0] } else { &[1.0] };
        let decades = (first..=last).step_by(((last - first) as usize).div_ceil(most + 1).max(1));
        let ticks =
            decades.flat_map(|decade| steps.iter().map(move |step| step * libm::exp10(decade.into())));
        ticks.filter(|tick| (self.low * 0.999..=self.high * 1.001).contains(tick)).collect()
    }

    /// The text for each of `ticks`, with as many digits as it takes to tell them apart.
    pub fn labels(self, ticks: &[f64]) -> Vec<String> {
        let is_in_thousands = self.style != Style::Time && ticks.iter().any(|&tick| tick >= 1e4);
        let trimmed = |&tick: &f64| match tick {
            1e3..1e4 if is_in_thousands => {
                format::without_trailing_zeros(&format!("{}k", format::number(tick / 1e3)))
            }
            _ => format::without_trailing_zeros(&self.style.show(tick)),
        };
        let labels: Vec<String> = ticks.iter().map(trimmed).collect();
        if labels.windows(2).all(|pair| pair[0] != pair[1]) {
            return labels;
        }
        ticks.iter().map(|tick| format::without_trailing_zeros(&format!("{tick:.8}"))).collect()
    }

    /// To three digits of the largest value, so that what is next to nothing reads as 0.
    pub fn show(self, value: f64) -> String {
        if self.is_log || self.style != Style::Plain {
            return self.style.show(value);
        }
        let decimals =
            (2.0 - libm::log10(self.low.abs().max(self.high.abs())).floor()).clamp(0.0, 12.0) as usize;
        let rounded = format!("{value:.decimals$}");
        match rounded.parse::<f64>() {
            Ok(0.0) => "0".to_owned(),
            Ok(whole) if decimals == 0 => self.style.show(whole),
            _ => rounded,
        }
    }

    /// `88–99%`, or nothing where there is no interval.
    pub fn show_interval(self, estimate: Estimate) -> String {
        estimate.interval().map_or_else(String::new, |(low, high)| {
            let between = if low < 0.0 { " to " } else { "–" };
            format!("{}{between}{}", self.show(low).trim_end_matches('%'), self.show(high))
        })
    }

    pub fn title(self, quantity: &Quantity) -> String {
        if self.is_log { format!("{}, log scale", quantity.label) } else { quantity.label.clone() }
    }
}
