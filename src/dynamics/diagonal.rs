//! A table of matches has nothing on its diagonal, since nobody plays themselves.

use crate::{Error, Result};
use plyground_core::wording::format::{number, printable};
use plyground_core::wording::suggest::excerpt;

/// Two win rates that are rounded to whole percentages may miss their sum by this share.
const ROUNDING: f64 = 0.0101;

/// Puts the value of a fair game wherever the diagonal is NaN, if the other payoffs show what that is. Returns a
/// notice if it did, or if the diagonal's zeros look like blanks.
pub(super) fn fill_diagonal(kinds: &[String], rows: &mut [Vec<f64>]) -> Result<Option<String>> {
    let count = kinds.len();
    if count < 2 || rows.len() != count || rows.iter().any(|row| row.len() != count) {
        return Ok(None);
    }
    let sum = |[own, other]: [usize; 2]| rows[own][other] + rows[other][own];
    let pairs = || (0..count).flat_map(|own| (0..=own).map(move |other| [other, own]));
    let mut sums = Vec::from_iter(pairs().filter(|[own, other]| own != other));
    sums.sort_by(|&one, &other| sum(one).total_cmp(&sum(other)));
    let middle = sums[(sums.len() - 1) / 2];
    let (usual, largest) =
        (sum(middle), rows.iter().flatten().fold(0.0, |most: f64, payoff| most.max(payoff.abs())));
    let is_odd = |pair: &[usize; 2]| (sum(*pair) - usual).abs() > 1e-9 * largest + ROUNDING * usual.abs();
    let fair = usual / 2.0 + 0.0;
    let Some(blank) = (0..count).find(|&kind| rows[kind][kind].is_nan()) else {
        let has_zeros = (0..count).all(|kind| rows[kind][kind] == 0.0);
        let may_be_wins = fair > 0.0 && rows.iter().flatten().all(|&payoff| payoff >= 0.0);
        return Ok((has_zeros && may_be_wins && !sums.iter().any(is_odd)).then(|| {
            format!(
                "The diagonal's zeros are taken as payoffs, so each kind does worst against itself. If these are wins, leave it empty, and it is taken as {}.",
                number(fair)
            )
        }));
    };
    if let Some(odd) = pairs().find(is_odd) {
        let name = |kind: usize| format!("`{}`", printable(&excerpt(&kinds[kind])));
        let [one, other] = [middle, odd]
            .map(|pair| format!("{} and {} add up to {}", name(pair[0]), name(pair[1]), number(sum(pair))));
        return Err(Error::input(format!(
            "{} has no payoff against itself, and the others do not show what a fair game is worth: {one}, but {other}; fill in the diagonal",
            name(blank)
        )));
    }
    for (kind, row) in rows.iter_mut().enumerate() {
        row[kind] = fair;
    }
    Ok(Some(format!(
        "The diagonal is empty, so it is taken as {}, the value of a fair game in this table.",
        number(fair)
    )))
}
