//! Many forecasts side by side, in rows that the compiler can work through with vector instructions.
//!
//! The order of every sum is written out, which keeps results identical on all platforms.

/// A row for each gesture, saying how strongly each of `N` forecasts expects it. A forecast sums
/// to zero.
pub(super) type Forecasts<const N: usize> = [[f32; N]; 3];

/// A number for each of `N` forecasts, taken as it is and rotated by one and by two gestures.
/// The rotations stand for an opponent who sees the forecast coming, or sees that coming too.
pub(super) type Rotations<const N: usize> = [[f32; N]; 3];

/// Counts and scores stop decaying here, well before they turn subnormal and slow.
pub(super) const DECAY_FLOOR: f32 = 1e-9;

/// Rows are summed in this many independent SIMD lanes.
const LANES: usize = 8;

#[inline]
pub(super) fn column<const N: usize>(rows: &[[f32; N]; 3], index: usize) -> [f32; 3] {
    [rows[0][index], rows[1][index], rows[2][index]]
}

#[inline]
pub(super) fn set_column<const N: usize>(rows: &mut [[f32; N]; 3], index: usize, values: [f32; 3]) {
    [rows[0][index], rows[1][index], rows[2][index]] = values;
}

/// Unlike `f32::max` this is one instruction, and leaves no choice between the two zeros.
#[inline]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
pub(super) fn centred([rock, paper, scissors]: [f32; 3]) -> [f32; 3] {
    let mean = (rock + paper + scissors) * (1.0 / 3.0);
    [rock - mean, paper - mean, scissors - mean]
}

/// A forecast that stakes everything on the gestures with the highest number.
#[inline]
pub(super) fn leaders([rock, paper, scissors]: [f32; 3]) -> [f32; 3] {
    let highest = larger(larger(rock, paper), scissors);
    let mark = |value| if value >= highest { 1.0 } else { 0.0 };
    centred([mark(rock), mark(paper), mark(scissors)])
}

pub(super) fn softmax(logits: [f32; 3]) -> [f32; 3] {
    let highest = logits.into_iter().fold(f32::MIN, larger);
    let odds = logits.map(|logit| libm::expf(logit - highest));
    odds.map(|odd| odd / (odds[0] + odds[1] + odds[2]))
}

/// The expected return of setting out to beat each gesture, given their chances.
pub(super) fn expected_returns([rock, paper, scissors]: [f32; 3]) -> [f32; 3] {
    [rock - scissors, paper - rock, scissors - paper]
}

/// (1 + x/16)^16 for x <= 0: near enough to e^x for a vote, and never subnormal.
#[inline]
pub(super) fn rough_exp(x: f32) -> f32 {
    (0..4).fold(larger(1.0 + x / 16.0, 0.1), |power, _| power * power)
}

/// The weighted sum of the forecasts in all their rotations.
pub(super) fn blend<const N: usize>(forecasts: &Forecasts<N>, weights: &Rotations<N>) -> [f32; 3] {
    let (mut for_rock, mut for_paper) = ([0.0; N], [0.0; N]);
    for index in 0..N {
        let [rock, paper, scissors] = column(forecasts, index);
        let [plain, once, twice] = column(weights, index);
        for_rock[index] = plain * rock + once * scissors + twice * paper;
        for_paper[index] = plain * paper + once * rock + twice * scissors;
    }
    let (rock, paper) = (sum(&for_rock), sum(&for_paper));
    [rock, paper, -rock - paper]
}

pub(super) fn sum(values: &[f32]) -> f32 {
    lanes(values, 0.0, |a, b| a + b).into_iter().sum()
}

pub(super) fn highest(values: &[f32]) -> f32 {
    lanes(values, f32::MIN, larger).into_iter().fold(f32::MIN, larger)
}

/// Inlined, the lanes get mixed up with the caller's arithmetic and are not vectorised.
#[inline(never)]
fn lanes(values: &[f32], start: f32, combine: impl Fn(f32, f32) -> f32) -> [f32; LANES] {
    let mut lanes = [start; LANES];
    let mut include = |chunk: &[f32]| {
        for (lane, &value) in lanes.iter_mut().zip(chunk) {
            *lane = combine(*lane, value);
        }
    };
    let (chunks, rest) = values.as_chunks::<LANES>();
    for chunk in chunks {
        include(chunk);
    }
    include(rest);
    lanes
}
