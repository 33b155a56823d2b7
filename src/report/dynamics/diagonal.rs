//! A table of matches has nothing on its diagonal, since nobody plays themselves.

use crate::error::{Error, Result};
use crate::wording::format::{number, printable};
use crate::wording::suggest::excerpt;

/// Puts the value of a fair game wherever the diagonal is NaN, if the other payoffs show what that is. Returns a
/// notice if it did.
pub(super) fn fill_diagonal(kinds: &[String], rows: &mut [Vec<f64>]) -> Result<Option<String>> {
    let count = kinds.len();
    let is_square = count > 1 && rows.len() == count && rows.iter().all(|row| row.len() == count);
    let Some(blank) = (0..count).find(|&kind| is_square && rows[kind][kind].is_nan()) else {
        return Ok(None);
    };
    let sum = |[own, other]: [usize; 2]| rows[own][other] + rows[other][own];
    let (usual, largest) =
        (sum([0, 1]), rows.iter().flatten().fold(0.0, |most: f64, payoff| most.max(payoff.abs())));
    let mut pairs = (0..count).flat_map(|own| (0..=own).map(move |other| [other, own]));
    if let Some(odd) = pairs.find(|&pair| (sum(pair) - usual).abs() > 1e-9 * largest) {
        let name = |kind: usize| format!("`{}`", printable(&excerpt(&kinds[kind])));
        let [one, other] = [[0, 1], odd]
            .map(|pair| format!("{} and {} add up to {}", name(pair[0]), name(pair[1]), number(sum(pair))));
        return Err(Error::input(format!(
            "{} has no payoff against itself, and the others do not show what a fair game is worth: {one}, but {other}; fill in the diagonal",
            name(blank)
        )));
    }
    for (kind, row) in rows.iter_mut().enumerate() {
        row[kind] = usual / 2.0 + 0.0;
    }
    Ok(Some(format!(
        "The diagonal is empty, so it is taken as {}, the value of a fair game in this table.",
        number(usual / 2.0 + 0.0)
    )))
}
