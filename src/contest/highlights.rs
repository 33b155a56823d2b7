//! Which of an entry's matches its page shows.

use std::cmp::{Ordering, Reverse};

use indexmap::IndexMap;

use super::leaderboard::{Leaderboard, Standing};
use super::matches::Match;
use crate::bots::public_cause;

/// A page lists this many kinds of fault, each with a run.
const MAX_CAUSES: usize = 3;

/// Faults that have one cause.
pub(super) struct FaultGroup<'m> {
    /// With anything private removed.
    pub cause: String,
    pub count: usize,
    /// The match that ran longest before the fault, since it shows the most.
    pub example: &'m Match,
}

impl Leaderboard {
    /// The commonest first.
    pub(super) fn commonest_faults(&self, row: &Standing) -> Vec<FaultGroup<'_>> {
        let mut by_cause = IndexMap::<String, FaultGroup>::new();
        let steps = |played: &Match| played.fault.as_ref().map(|fault| fault.step);
        for played in self.matches_of(row) {
            let Some(fault) = &played.fault else { continue };
            let cause = public_cause(&fault.cause);
            let faults =
                by_cause.entry(cause.clone()).or_insert(FaultGroup { cause, count: 0, example: played });
            faults.count += 1;
            if steps(played) > steps(faults.example) {
                faults.example = played;
            }
        }
        let mut faults: Vec<_> = by_cause.into_values().collect();
        faults.sort_by_key(|faults| Reverse(faults.count));
        faults.truncate(MAX_CAUSES);
        faults
    }

    /// A few of the entry's matches that had no forfeit, each with a heading.
    pub(super) fn highlights(&self, row: &Standing) -> Vec<(&'static str, &Match)> {
        let mut whole: Vec<&Match> = self.matches_of(row).iter().filter(|played| played.is_whole).collect();
        let chosen = if self.is_league {
            let mut places = vec![0; self.rows.len()];
            for (place, row) in self.rows.iter().enumerate() {
                places[row.entry] = place;
            }
            whole.sort_by_key(|played| {
                played.opponents.iter().map(|&(opponent, _)| places[opponent]).sum::<usize>()
            });
            let with =
                |result: Ordering| whole.iter().copied().filter(move |played| played.result() == result);
            let (win, loss) = (with(Ordering::Greater).next(), with(Ordering::Less).next_back());
            let draw = with(Ordering::Equal).next().filter(|_| win.is_none() || loss.is_none());
            [("Best win", win), ("A draw", draw), ("Worst loss", loss)]
        } else {
            whole.sort_by(|one, other| self.matches.compare(other, one));
            let (typical, worst) = (
                whole.get(whole.len() / 2).filter(|_| whole.len() > 2),
                whole.last().filter(|_| whole.len() > 1),
            );
            [
                ("Best run", whole.first().copied()),
                ("A typical run", typical.copied()),
                ("Worst run", worst.copied()),
            ]
        };
        chosen.into_iter().filter_map(|(heading, played)| Some((heading, played?))).collect()
    }
}
