//! Asking players for their gestures: a game, an elimination pairing, a whole tournament.

use std::mem::ManuallyDrop;

use super::duel::Length;
use super::{Duel, Entrant, Gesture, Pairing, PairingEnv, Player, Record, Rules, Throw, Tournament};
use plyground_core::episode::{Episode, Seats};
use plyground_core::wording::format::printable;
use plyground_core::{Error, Result, Trial};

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
    fn failure(&self, error: &Error) -> Error {
        let entrant = &self.entrant;
        error.of_player(format!("{} (id {}, {})", printable(entrant.name()), entrant.id(), entrant.kind()))
    }

    pub(super) fn save_log(&mut self, trial: &mut Trial) {
        trial.log(self.entrant.kind(), self.player.take_log());
    }
}

/// The two seats of a pairing.
struct Opponents<'c, F> {
    players: [&'c mut dyn Player; 2],
    ids: [u64; 2],
    on_throw: F,
    last_asked: usize,
}

impl<F: FnMut(Throw)> Seats<'_, PairingEnv> for Opponents<'_, F> {
    #[inline(always)]
    fn choose(&mut self, seat: usize, _duel: &Duel) -> Result<Gesture> {
        self.last_asked = seat;
        self.players[seat].play(self.ids[1 - seat])
    }

    #[inline(always)]
    fn stepped(&mut self, duel: &Duel) {
        let Some(throw) = duel.last(0) else { return };
        self.players[0].saw(self.ids[1], throw.1);
        self.players[1].saw(self.ids[0], throw.0);
        (self.on_throw)(throw);
    }
}

/// Returns the pairing as it ended, and the seat and the error of any player that failed.
#[inline(always)]
fn play_pairing(
    contestants: [&mut Contestant; 2],
    length: Length,
    on_throw: impl FnMut(Throw),
) -> (Duel, Option<(usize, Error)>) {
    // It owns no memory, since it records nothing. Without a destructor it can stay in registers.
    let ([first, second], mut episode) =
        (contestants, ManuallyDrop::new(Episode::<PairingEnv>::new(&length, false)));
    let ids = [first.entrant.id(), second.entrant.id()];
    let players = [first.player.as_mut() as &mut dyn Player, second.player.as_mut()];
    let mut seats = Opponents { players, ids, on_throw, last_asked: 0 };
    let (result, seat) = (episode.play(&mut seats), seats.last_asked);
    let Err(error) = result else { return (*episode.state(), None) };
    (*episode.state(), Some((seat, if seat == 0 { first } else { second }.failure(&error))))
}

/// One game. Both gestures are chosen before either player is told the other's.
pub fn play_single_game(first: &mut Contestant, second: &mut Contestant) -> Result<Throw> {
    match play_pairing([first, second], Length { throws: 1, sudden_death: false }, |_| {}) {
        (_, Some((_, error))) => Err(error),
        (duel, None) => Ok(duel.last(0).expect("a game has been played")),
    }
}

/// Throws until someone wins, or until `max_ties` ties send `first` through. In the result
/// `first` has seat 0 and `second` seat 1.
pub fn play_elimination_game(
    first: &mut Contestant,
    second: &mut Contestant,
    max_ties: u32,
) -> Result<Pairing> {
    let (mut pairing, length) =
        (Pairing::new(0, Some(1)), Length { throws: max_ties.max(1), sudden_death: true });
    let (_, fault) =
        play_pairing([first, second], length, |(own, other)| pairing.count(own.against(other), max_ties));
    fault.map_or(Ok(pairing), |(_, error)| Err(error))
}

/// The round robin and then the elimination rounds. Fails if a player does.
pub fn play_tournament(contestants: &mut [Contestant], rules: Rules) -> Result<Tournament> {
    let entrants: Vec<_> = contestants.iter().map(|contestant| contestant.entrant.clone()).collect();
    let mut tournament = Tournament::new(entrants, rules)?;
    play_watched(&mut tournament, contestants, |_| {}, |_, _, error| Err(error))?;
    Ok(tournament)
}

/// Plays `tournament` to its end, and shows `on_throw` each game. A player that fails forfeits if
/// `on_failure`, given the tournament and its seat, allows that.
pub(super) fn play_watched(
    tournament: &mut Tournament,
    contestants: &mut [Contestant],
    mut on_throw: impl FnMut(Throw),
    mut on_failure: impl FnMut(&Tournament, usize, Error) -> Result<()>,
) -> Result<()> {
    let mut forfeit = |tournament: &mut Tournament, seat: usize, error: Error| {
        if !tournament.is_disqualified(seat) {
            on_failure(tournament, seat, error)?;
            tournament.forfeit(seat);
        }
        Ok::<_, Error>(())
    };
    let by_gesture = tournament.rules().pay.filter(|pay| pay.depends_on_gestures());
    let mut has_thrown = vec![false; contestants.len()];
    loop {
        while let Some(seats) = tournament.pairing() {
            let opponents = contestants.get_disjoint_mut(seats).map_err(Error::failure)?;
            let (length, mut for_gestures) = (tournament.length_left(), Record::default());
            let (duel, fault) = match &by_gesture {
                None => play_pairing(opponents, length, &mut on_throw),
                Some(pay) => play_pairing(opponents, length, |throw| {
                    for_gestures.credit(pay.for_gestures(throw));
                    on_throw(throw);
                }),
            };
            let mut record = duel.record;
            record.extra_points = for_gestures.extra_points;
            tournament.step_many(record);
            for seat in seats {
                has_thrown[seat] |= duel.last(0).is_some();
            }
            if let Some((side, error)) = fault {
                forfeit(tournament, seats[side], error)?;
            }
        }
        // One whose opponents all failed before it was asked might be just as broken.
        if let Some(seat) = tournament.winner().map(|winner| winner.seat)
            && tournament.annuls()
            && !has_thrown[seat]
        {
            let opponent = contestants[(seat + 1) % contestants.len()].entrant.id();
            if let Err(error) = contestants[seat].player.play(opponent) {
                forfeit(tournament, seat, contestants[seat].failure(&error))?;
            }
        }
        for contestant in contestants.iter_mut() {
            contestant.player.prepare_to_finish();
        }
        let champion = tournament.winner().map(|winner| winner.seat);
        for (seat, contestant) in contestants.iter_mut().enumerate() {
            if let Err(error) = contestant.player.finish() {
                forfeit(tournament, seat, contestant.failure(&error))?;
            }
        }
        if tournament.pairing().is_none() && champion == tournament.winner().map(|winner| winner.seat) {
            return Ok(());
        }
    }
}
