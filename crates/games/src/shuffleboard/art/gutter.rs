//! Where weights that are out of play are shown.

use super::layout::GUTTER;
use crate::shuffleboard::{State, Table, Vector, Weight};

/// `weights`, with the fallen and the foul ones moved into the gutter, where none hides another.
pub(super) fn cleared(table: &Table, weights: &[Weight]) -> Vec<Weight> {
    let mut shown = Vec::<Weight>::with_capacity(weights.len() + 1);
    for &weight in weights {
        let is_free = |place: &Vector| {
            let mut out = shown.iter().filter(|other| other.state != State::InPlay);
            out.all(|other| (other.position - *place).length() >= Weight::DIAMETER)
        };
        let in_gutter = (weight.state != State::InPlay).then(|| places(table, weight.position).find(is_free));
        shown.push(Weight { position: in_gutter.flatten().unwrap_or(weight.position), ..weight });
    }
    shown
}

/// Along the gutter by which a weight left the table, or else the nearer side's, from the closest on.
fn places(table: &Table, Vector { x, y }: Vector) -> impl Iterator<Item = Vector> {
    let (half, length) = (table.width() / 2.0, table.length());
    let (first, along) = match y {
        _ if y >= length => (Vector::new(x, length + GUTTER / 2.0), Vector::new(1.0, 0.0)),
        _ if y <= 0.0 => (Vector::new(x, -GUTTER / 2.0), Vector::new(1.0, 0.0)),
        _ => (Vector::new((half + GUTTER / 2.0).copysign(x), y), Vector::new(0.0, 1.0)),
    };
    let is_within_the_rail = move |place: &Vector| {
        place.x.abs() <= half + GUTTER / 2.0 && (-GUTTER / 2.0..=length + GUTTER / 2.0).contains(&place.y)
    };
    let shifts =
        (0..200).flat_map(|step| [1.0, -1.0].map(|way| way * f64::from(step) * Weight::RADIUS / 8.0));
    shifts.map(move |shift| first + along * shift).filter(is_within_the_rail)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shuffleboard::{Round, Shot, Team};
    use plyground_core::Model;

    #[test]
    fn weights_that_go_out_on_one_spot_lie_apart_and_off_the_wood() {
        let table = Table::default();
        for speed in [0.3, 6.0] {
            let mut round = Round::new(table, Team::A).unwrap();
            for _ in 0..Round::SHOTS {
                round.step(Shot { speed, ..Shot::default() });
            }
            let shown = cleared(&table, round.weights());
            for (index, Weight { position, .. }) in shown.iter().enumerate() {
                assert!(
                    position.x.abs() > table.width() / 2.0 || position.y > table.length(),
                    "{position:?}"
                );
                assert!(
                    shown[..index]
                        .iter()
                        .all(|other| (other.position - *position).length() >= Weight::DIAMETER)
                );
            }
        }
    }
}
