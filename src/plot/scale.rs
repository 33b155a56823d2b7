//! From values to places along an axis, with round numbers for ticks.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::palette;
use super::palette::Colour;
use plyground_core::wording::format;
use plyground_stats::Estimate;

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
    /// If there are any, the values are places in this list.
    pub names: Vec<String>,
    /// The user wrote `label`, so nothing is added to it.
    pub is_label_final: bool,
    /// Logarithmic whatever the range. No value may be negative.
    pub is_log: bool,
    /// A fixed range, in place of one that fits the values.
    pub range: Option<(f64, f64)>,
    /// Whether even a rate gets a range that fits the values.
    pub fits_values: bool,
    /// Where each panel has a quantity of its own, those of one group share a scale.
    pub group: Option<usize>,
}

impl Quantity {
    pub fn new(label: impl Into<String>, style: Style) -> Self {
        Self {
            label: label.into(),
            style,
            names: Vec::new(),
            is_label_final: false,
            is_log: false,
            range: None,
            fits_values: false,
            group: None,
        }
    }

    /// The panels that share the scale of `all[own]`. There is one quantity for all `panels`, or one for each.
    pub(super) fn sharing(all: &[Self], own: usize, panels: usize) -> impl Iterator<Item = usize> + Clone {
        (0..panels).filter(move |&other| {
            other % all.len() == own || all[own].group.is_some_and(|group| all[other].group == Some(group))
        })
    }
}

impl Style {
    pub fn show(self, value: f64) -> String {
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
    /// Zero has no logarithm, so it gets a place of its own at `low`, a decade below the rest.
    has_zero: bool,
    is_diverging: bool,
    pub style: Style,
}

fn widen((low, high): (f64, f64), value: f64) -> (f64, f64) {
    (low.min(value), high.max(value))
}

impl Scale {
    /// Covers `values`, and those of `extras` that it can show.
    pub fn covering(
        quantity: &Quantity,
        values: impl IntoIterator<Item = f64>,
        extras: impl IntoIterator<Item = f64>,
    ) -> Self {
        let (style, values) = (quantity.style, Vec::from_iter(values));
        let linear =
            |(low, high)| Self { low, high, is_log: false, has_zero: false, is_diverging: false, style };
        if let Some(range) = quantity.range {
            return Self { is_log: quantity.is_log, ..linear(range) };
        }
        if !quantity.names.is_empty() {
            return linear((-0.4, quantity.names.len() as f64 - 0.6));
        }
        let (least, most) =
            values.iter().copied().filter(|&value| value > 0.0).fold((f64::INFINITY, 0.0), widen);
        let is_wide = matches!(style, Style::Wide | Style::Time) && most >= WIDE_RANGE * least;
        if (is_wide || quantity.is_log) && most > 0.0 && values.iter().all(|&value| value >= 0.0) {
            // An interval may reach all but to zero, and would then squeeze the means together.
            let (low, high) =
                extras.into_iter().filter(|&value| value > least / 4.0).fold((least, most), widen);
            let has_zero = values.contains(&0.0);
            let range = if has_zero {
                (libm::exp10(libm::log10(least).floor() - 1.0), high)
            } else if low == high {
                (low / 2.0, high * 2.0)
            } else {
                (low, high)
            };
            return Self { is_log: true, has_zero, ..linear(range) };
        }
        let start = if style == Style::Rate && !quantity.fits_values {
            (0.0, 1.0)
        } else {
            (f64::INFINITY, f64::NEG_INFINITY)
        };
        linear(match values.into_iter().chain(extras).fold(start, widen) {
            (low, high) if low > high || (low, high) == (0.0, 0.0) => (0.0, 1.0),
            (low, high) if high - low <= 1e-9 * high.abs() => {
                (low - 0.1 * low.abs(), high + 0.1 * high.abs())
            }
            range => range,
        })
    }

    /// As [`covering`](Self::covering) the means, with the ends of their intervals as extras.
    pub fn around(
        quantity: &Quantity,
        estimates: impl Iterator<Item = Estimate> + Clone,
        extras: impl IntoIterator<Item = f64>,
    ) -> Self {
        let ends = estimates.clone().flat_map(|estimate| [estimate.low, estimate.high]).flatten();
        Self::covering(quantity, estimates.map(|estimate| estimate.mean), ends.chain(extras))
    }

    /// Values of both signs get a diverging scale that is centred on zero.
    pub fn of_colours(quantity: &Quantity, values: impl IntoIterator<Item = f64>) -> Self {
        let scale = Self::covering(quantity, values, []);
        if scale.low >= 0.0 || scale.high <= 0.0 {
            return scale;
        }
        let reach = scale.high.max(-scale.low);
        Self { low: -reach, high: reach, is_diverging: true, ..scale }
    }

    /// At this `share` of the way along.
    pub fn colour(self, share: f64) -> Colour {
        if self.is_diverging { palette::diverging(share) } else { palette::ramp(share) }
    }

    /// How far along the scale `value` lies: 0 at its low end, and 1 at its high end.
    pub fn position(self, value: f64) -> f64 {
        let floor = if self.has_zero { self.low } else { f64::MIN_POSITIVE };
        let along = |value: f64| if self.is_log { libm::log10(value.max(floor)) } else { value };
        (along(value) - along(self.low)) / (along(self.high) - along(self.low))
    }

    /// The [position](Self::position), or the nearer end.
    pub fn share(self, value: f64) -> f64 {
        self.position(value).clamp(0.0, 1.0)
    }

    pub fn contains(self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.position(value))
    }

    /// At most about `most` round values.
    pub fn ticks(self, most: usize) -> Vec<f64> {
        let most = most.max(3);
        // Adding up the steps can miss 0 by a rounding error.
        let rounded = |tick: f64| if tick.abs() < 1e-9 * (self.high - self.low) { 0.0 } else { tick };
        let evenly = || {
            Vec::from_iter(
                RangedCoordf64::from(self.low..self.high).key_points(most).into_iter().map(rounded),
            )
        };
        if self.style == Style::Rate && (self.low, self.high) == (0.0, 1.0) {
            return if most < 5 { vec![0.0, 0.5, 1.0] } else { vec![0.0, 0.25, 0.5, 0.75, 1.0] };
        }
        if !self.is_log {
            return evenly();
        }
        let least = if self.has_zero { 10.0 * self.low } else { self.low };
        let (first, last) = (libm::log10(least).floor() as i32, libm::log10(self.high).ceil() as i32);
        let decades = libm::log10(self.high / self.low);
        let steps: &[f64] = match most as f64 / decades {
            3.3.. => &[1.0, 2.0, 5.0],
            2.0.. => &[1.0, 3.0],
            _ => &[1.0],
        };
        let stride = (decades / most as f64).ceil().max(1.0) as usize;
        // With a stride, the first would be too near the zero.
        let decades = (first + i32::from(self.has_zero) * (stride as i32 - 1)..=last).step_by(stride);
        let ticks =
            decades.flat_map(|decade| steps.iter().map(move |step| step * libm::exp10(decade.into())));
        let ticks = ticks.filter(|tick| (least * 0.999..=self.high * 1.001).contains(tick));
        let ticks = Vec::from_iter(self.has_zero.then_some(0.0).into_iter().chain(ticks));
        if ticks.len() < 2 { evenly() } else { ticks }
    }

    /// The text for each of `ticks`, with as many digits as it takes to tell them apart.
    pub fn labels(self, ticks: &[f64]) -> Vec<String> {
        let is_in_thousands = self.style != Style::Time && ticks.iter().any(|&tick| tick >= 1e4);
        let trimmed = |&tick: &f64| match tick {
            1e3..1e4 if is_in_thousands => {
                format::without_trailing_zeros(&format!("{}k", format::number(tick / 1e3)))
            }
            _ => format::without_trailing_zeros(&self.style.show(tick)).replacen(
                '-',
                "−",
                usize::from(tick < 0.0),
            ),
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

    /// One for each of `quantities`. Those with one label are all logarithmic if any is, so that their shapes compare.
    pub fn of_each(quantities: &[Quantity], scale: impl Fn(&Quantity, usize) -> Self) -> Vec<Self> {
        let all = || quantities.iter().zip(0..);
        let logarithmic =
            Vec::from_iter(all().filter(|&(own, index)| scale(own, index).is_log).map(|(own, _)| &own.label));
        all()
            .map(|(own, index)| {
                scale(&Quantity { is_log: logarithmic.contains(&&own.label), ..own.clone() }, index)
            })
            .collect()
    }

    /// A title for each of `scales`, or else the one that stands for all.
    pub fn titles(scales: &[Self], quantities: &[Quantity]) -> (Vec<String>, String) {
        let own =
            Vec::from_iter(scales.iter().zip(quantities).map(|(scale, quantity)| scale.title(quantity)));
        if own.iter().all(|title| *title == own[0]) {
            (Vec::new(), own[0].clone())
        } else {
            (own, String::new())
        }
    }

    pub fn title(self, quantity: &Quantity) -> String {
        let adds_log_note = self.is_log && !quantity.is_label_final;
        if adds_log_note { format!("{}, log scale", quantity.label) } else { quantity.label.clone() }
    }
}
