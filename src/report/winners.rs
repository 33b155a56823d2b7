//! The best and the cheapest cell under each of the conditions.

use crate::summary::Summary;
use crate::summary::ranking::CellGroup;

/// The cells worth naming in one combination of conditions, by their places in the experiment's order.
#[derive(Debug)]
pub(crate) struct Winners {
    pub group: CellGroup,
    pub best: Option<usize>,
    /// The cheapest whose mean on the first objective is as good as the best's. It may be the best.
    pub cheapest: Option<usize>,
}

impl Winners {
    pub(super) fn of(summary: &Summary, group: CellGroup) -> Self {
        let best = summary.best_of(&group.cells);
        let cheapest = best.zip(summary.objectives.first()).and_then(|(best, objective)| {
            let utility = |position: usize| objective.utility(&summary.cells[position]);
            summary.cheapest_of(
                summary.eligible(&group.cells).filter(|&position| utility(position) == utility(best)),
            )
        });
        Self { group, best, cheapest }
    }
}
