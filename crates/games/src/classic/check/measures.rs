//! The usual measures of a level, after Horn, Dahlskog, Shaker, Smith and Togelius (2014).

use serde::Serialize;

use crate::classic::level::Cell;
use crate::classic::{Kind, Level};

/// Text that is no level has none of these.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Measures {
    /// Power-ups less gaps and enemies, for each column.
    pub leniency: Option<f64>,
    /// R² of the straight line through the places to stand on.
    pub linearity: Option<f64>,
    /// The places to stand on, for each column.
    pub density: Option<f64>,
}

impl Measures {
    pub fn of(level: &Level) -> Self {
        let is_top =
            |column, row| level.cell(column, row).is_floor() && !level.cell(column, row - 1).is_solid();
        let tops =
            level.squares().map(|(square, _)| square).filter(|square| is_top(square.column, square.row));
        let tops = Vec::from_iter(tops.map(|square| [square.column, square.row].map(f64::from)));

        let is_gap = |column| {
            column >= 0 && (level.rows - 2..level.rows).all(|row| !level.cell(column, row).is_floor())
        };
        let gaps = (0..level.columns).filter(|&column| is_gap(column) && !is_gap(column - 1)).count();
        let danger = |kind: Kind| if kind.is_walker() { 1.0 } else { 0.5 };
        let dangers: f64 = level.spawners.iter().map(|spawner| danger(spawner.kind)).sum();
        let power_ups = level.squares().filter(|&(_, cell)| cell == Cell::PowerUpBlock).count();
        let columns = f64::from(level.columns);
        Self {
            leniency: Some((power_ups as f64 - gaps as f64 - dangers) / columns),
            linearity: Some(r_squared(&tops)),
            density: Some(tops.len() as f64 / columns),
        }
    }
}

/// It is 1 where the points all lie in one row or one column, which a line fits exactly.
fn r_squared(points: &[[f64; 2]]) -> f64 {
    let means = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
    let products = |one: usize, other: usize| {
        points.iter().map(|point| (point[one] - means[one]) * (point[other] - means[other])).sum::<f64>()
    };
    let spread = products(0, 0) * products(1, 1);
    if spread > 0.0 { (products(0, 1).powi(2) / spread).min(1.0) } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measures(text: &str) -> [f64; 3] {
        let Measures { leniency, linearity, density } = Measures::of(&text.parse().unwrap());
        [leniency, linearity, density].map(Option::unwrap)
    }

    #[test]
    fn flat_ground_and_stairs_are_linear_and_a_hill_is_not() {
        assert_eq!(measures("----\nM---\nXXXX"), [0.0, 1.0, 1.0]);
        assert_eq!(measures("----\nM-#-\n-##-\nXXX-")[1], 1.0);
        assert_eq!(measures("M---\n-##-\nXXXX")[1], 0.0);
    }

    #[test]
    fn dangers_count_against_power_ups_and_floating_blocks_add_to_the_density() {
        let [leniency, _, density] = measures("-?--%%----\n----------\nMgk-----B-\nXXXX--XXXX\nXXXX--XXXX");
        assert_eq!(leniency, (1.0 - 2.0 - 1.0 - 0.5) / 10.0);
        assert_eq!(density, 1.1);
    }
}
