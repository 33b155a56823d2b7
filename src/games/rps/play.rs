//! Asking players for their gestures: a game, an elimination pairing, a whole tournament.

use super::{Entrant, Gesture, Pairing, Player, Record, Rules, Throw, Tournament};
use crate::error::{Error, Result};
use crate::wording::format::printable;

/// An entrant, and the player that chooses its gestures.
pub struct Contestant {
    entrant: Entrant,
    player: Box<dyn Player>,
}

impl Contestant {
    /// Other players know the contestant by the entrant's id.
    pub fn new(entrant: Entrant, player: Box<dyn Player>) -> Self {
        Self { entrant, player }
    }

    #[cold]
    fn blame(&self, error: &Error) -> Error {
        let entrant = &self.entrant;
        Error::failure(format!(
            "{} (id {}, {}): {error}",
            printable(entrant.name()),
            entrant.id(),
            entrant.kind()
        ))
    }
}

/// Which of a pairing's two players failed, and how.
type Fault = Box<(usize, Error)>;

#[inline(always)]
fn throw(first: &mut Contestant, second: &mut Contestant) -> std::result::Result<Throw, Fault> {
    let ask = |side, asked: &mut Contestant, opponent| -> std::result::Result<Gesture, Fault> {
        asked.player.play(opponent).map_err(|error| Box::new((side, asked.blame(&error))))
    };
    let ids = (first.entrant.id(), second.entrant.id());
    let gestures = (ask(0, first, ids.1)?, ask(1, second, ids.0)?);
    first.player.saw(ids.1, gestures.1);
    second.player.saw(ids.0, gestures.0);
    Ok(gestures)
}

/// One game. Both gestures are chosen before either player is told the other's.
pub fn play_single_game(first: &mut Contestant, second: &mut Contestant) -> Result<Throw> {
    throw(first, second).map_err(|fault| fault.1)
}

/// Throws until someone wins, or until `max_ties` ties send `first` through. In the result
/// `first` has seat 0 and `second` seat 1.
pub fn play_elimination_game(
    first: &mut Contestant,
    second: &mut Contestant,
    max_ties: u32,
) -> Result<Pairing> {
    let mut pairing = Pairing::new(0, Some(1));
    while pairing.winner.is_none() {
        let (own, other) = play_single_game(first, second)?;
        pairing.count(own.against(other), max_ties);
    }
    Ok(pairing)
}

/// The round robin and then the elimination rounds. Fails if a player does.
pub fn play_tournament(contestants: &mut [Contestant], rules: Rules) -> Result<Tournament> {
    play_watched(contestants, rules, |_| {}, |_, _, error| Err(error))
}

/// Shows `on_throw` each game. A player that fails forfeits if `on_failure`, given the tournament
/// and its seat, allows that.
pub(super) fn play_watched(
    contestants: &mut [Contestant],
    rules: Rules,
    mut on_throw: impl FnMut(Throw),
    mut on_failure: impl FnMut(&Tournament, usize, Error) -> Result<()>,
) -> Result<Tournament> {
    let mut tournament = Tournament::new(
        contestants.iter().map(|contestant| contestant.entrant.clone()).collect::<Vec<_>>(),
        rules,
    )?;
    while let Some(seats) = tournament.pairing() {
        let [first, second] = contestants.get_disjoint_mut(seats).map_err(Error::failure)?;
        let mut record = Record::default();
        let played: std::result::Result<(), Fault> = (0..tournament.certain_throws()).try_for_each(|_| {
            let gestures = throw(first, second)?;
            on_throw(gestures);
            record.add(gestures.0.against(gestures.1), 1);
            Ok(())
        });
        tournament.step_many(record);
        if let Err(fault) = played {
            on_failure(&tournament, seats[fault.0], fault.1)?;
            tournament.forfeit(seats[fault.0]);
        }
    }
    for (seat, contestant) in contestants.iter_mut().enumerate() {
        if let Err(error) = contestant.player.finish() {
            on_failure(&tournament, seat, contestant.blame(&error))?;
            tournament.forfeit(seat);
        }
    }
    Ok(tournament)
}
