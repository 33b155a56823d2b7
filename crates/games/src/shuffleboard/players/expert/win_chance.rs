//! The chance of winning the game from a score, by dynamic programming over the rounds to come.
//!
//! The hammer usually scores exactly 3, so a point can be worth a whole round or nothing.

use std::sync::LazyLock;

use super::outcome::{MARGINS, OUTCOMES};

/// How often each of `MARGINS` ends a round between strong players. Blank rounds are too rare to count.
const FREQUENCIES: [f64; OUTCOMES] =
    [0.002, 0.037, 0.008, 0.013, 0.0, 0.001, 0.054, 0.661, 0.048, 0.059, 0.057, 0.06];

/// The table goes up to this many points needed.
pub(super) const MAX_NEEDED: u32 = 30;

/// For the team with the hammer, by the points that it needs and those that the other team needs.
type Chances = [[f64; MAX_NEEDED as usize + 1]; MAX_NEEDED as usize + 1];

static CHANCES: LazyLock<Chances> = LazyLock::new(|| {
    let mut chances = [[0.0; _]; _];
    // Every round that counts lowers the sum of the two needs.
    for sum in 2..=2 * MAX_NEEDED {
        for own in sum.saturating_sub(MAX_NEEDED).max(1)..=MAX_NEEDED.min(sum - 1) {
            let term = |(margin, frequency)| frequency * look_up(&chances, [own, sum - own], margin);
            chances[own as usize][(sum - own) as usize] =
                MARGINS.into_iter().zip(FREQUENCIES).map(term).sum();
        }
    }
    chances
});

/// For the team with the hammer, once this round has ended with `margin` for it. `needed` is what it and
/// the other team lacked before, each at most `MAX_NEEDED`.
pub(super) fn after_round(needed: [u32; 2], margin: i32) -> f64 {
    look_up(&CHANCES, needed, margin)
}

fn look_up(chances: &Chances, [own, other]: [u32; 2], margin: i32) -> f64 {
    let left = |needed: u32| needed.saturating_sub(margin.unsigned_abs()) as usize;
    match margin {
        0.. if left(own) == 0 => 1.0,
        0.. => 1.0 - chances[other as usize][left(own)],
        _ if left(other) == 0 => 0.0,
        _ => chances[own as usize][left(other)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reaching_the_target_decides_and_more_points_never_hurt() {
        assert!((FREQUENCIES.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        assert_eq!(after_round([3, 1], 3), 1.0);
        assert_eq!(after_round([1, 2], -2), 0.0);
        for needed in [[15, 15], [4, 9], [MAX_NEEDED; 2]] {
            assert!((1..8).map(|margin| after_round(needed, margin)).is_sorted());
        }
    }
}
