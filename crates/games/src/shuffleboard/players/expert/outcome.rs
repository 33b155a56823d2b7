//! The ways that a round can end, which `master`'s network gives the chances of.

pub(super) const OUTCOMES: usize = 12;

/// The margin of each outcome for the team with the hammer. The first and the last stand for all beyond them
/// too.
pub(super) const MARGINS: [i32; OUTCOMES] = [-4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7];

/// The place in `MARGINS` of a finished round.
#[cfg(test)]
pub(super) fn of(round: &crate::shuffleboard::Round) -> usize {
    let margin = round.score().margin_for(round.hammer());
    (margin.clamp(MARGINS[0], MARGINS[OUTCOMES - 1]) - MARGINS[0]) as usize
}
