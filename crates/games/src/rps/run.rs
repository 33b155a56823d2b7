//! A tournament as a replay file holds it.

use serde::{Deserialize, Serialize};

use super::points::Pay;
use super::{Entrant, Gesture, Rules, Throw, Tournament};
use plyground_core::{Error, Model, Recording, Result, limits};

/// At two letters each, more games would not fit a replay file.
pub(super) const MAX_RECORDED: f64 = 8e6;

/// A player's failure that the tournament went on from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// The games thrown before it.
    pub after: u64,
    pub id: u64,
    pub cause: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Actions {
    /// Two of the letters `r`, `p` and `s` for each game.
    pub throws: String,
    pub forfeits: Vec<Forfeit>,
    /// Whether a forfeit also loses the games before it, as from rules 2 on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub annuls: bool,
    /// Whether a fault ended the tournament early.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
}

#[derive(Serialize, Deserialize)]
struct Start {
    roster: Vec<StoredEntrant>,
    rules: StoredRules,
}

#[derive(Serialize, Deserialize)]
struct StoredEntrant {
    name: String,
    id: u64,
    kind: String,
}

#[derive(Serialize, Deserialize)]
struct StoredRules {
    throws: u32,
    max_ties: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    round_robin_only: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pay: Option<Pay>,
}

impl Actions {
    pub fn check_size(players: usize, rules: Rules) -> Result<()> {
        limits::at_most(MAX_RECORDED, "the replay would have", rules.round_robin_games(players), "games")
    }

    pub fn recording(&self, tournament: &Tournament) -> Result<Recording> {
        let kinds: indexmap::IndexSet<&str> = tournament.entrants().iter().map(Entrant::kind).collect();
        let stored = |entrant: &Entrant| StoredEntrant {
            name: entrant.name().to_owned(),
            id: entrant.id(),
            kind: entrant.kind().to_owned(),
        };
        let Rules { throws, max_ties, elimination, pay } = tournament.rules();
        let start = Start {
            roster: tournament.entrants().iter().map(stored).collect(),
            rules: StoredRules { throws, max_ties, round_robin_only: !elimination, pay },
        };
        Recording::new(&start, &kinds, self)
    }
}

/// A recorded tournament, read back.
#[derive(Debug, Clone)]
pub struct Run {
    start: Tournament,
    throws: Vec<Throw>,
    /// The games thrown before each forfeit, and its seat, in order.
    forfeits: Vec<(u64, usize)>,
    is_stopped: bool,
}

impl Run {
    /// Reads the tournament's part of a replay.
    pub fn read(recording: &Recording) -> Result<Self> {
        let (Start { roster, rules }, Actions { throws, forfeits, annuls, stopped }) =
            (recording.start()?, recording.actions()?);
        let roster: Vec<_> =
            roster.iter().map(|StoredEntrant { name, id, kind }| Entrant::new(name, *id, kind)).collect();
        let rules = Rules {
            throws: rules.throws,
            max_ties: rules.max_ties,
            elimination: !rules.round_robin_only,
            pay: rules.pay,
        };
        let gestures = Gesture::read_all(&throws).filter(|gestures| gestures.len().is_multiple_of(2));
        let throws = gestures.map(|gestures| gestures.chunks(2).map(|pair| (pair[0], pair[1])).collect());
        let throws = throws
            .ok_or_else(|| Error::param("actions.throws", "expected pairs of the letters r, p and s"))?;
        let seats: std::collections::HashMap<u64, usize> = roster.iter().map(Entrant::id).zip(0..).collect();
        let forfeits = forfeits
            .iter()
            .map(|forfeit| Some((forfeit.after, *seats.get(&forfeit.id)?)))
            .collect::<Option<Vec<_>>>();
        let forfeits = forfeits.filter(|forfeits| forfeits.is_sorted_by_key(|&(after, _)| after));
        let forfeits = forfeits.ok_or_else(|| {
            Error::param("actions.forfeits", "they are out of order, or name an unknown id")
        })?;
        let mut start = Tournament::new(roster, rules)?;
        if annuls {
            start = start.annulling(forfeits.iter().map(|&(_, seat)| seat));
        }
        let mut run = Self { start, throws, forfeits, is_stopped: stopped };
        let mut start = run.start.clone();
        run.apply_forfeits(&mut start);
        run.start = start;
        Ok(run)
    }

    /// The tournament before its first game.
    pub fn start(&self) -> Tournament {
        self.start.clone()
    }

    /// Every game, in order.
    pub fn throws(&self) -> &[Throw] {
        &self.throws
    }

    /// Plays `tournament`, which came from [`start`](Self::start), on until `throws` games have been thrown.
    pub fn advance(&self, tournament: &mut Tournament, throws: usize) {
        for &throw in
            self.throws.get(tournament.throws() as usize..throws.min(self.throws.len())).unwrap_or_default()
        {
            tournament.step(throw);
            self.apply_forfeits(tournament);
        }
    }

    fn apply_forfeits(&self, tournament: &mut Tournament) {
        let now = tournament.throws();
        let due = self.forfeits[self.forfeits.partition_point(|&(after, _)| after < now)..].iter();
        for &(_, seat) in due.take_while(|&&(after, _)| after == now) {
            tournament.forfeit(seat);
        }
    }

    #[doc(hidden)]
    pub fn play(&self) -> Result<Tournament> {
        let mut tournament = self.start();
        self.advance(&mut tournament, self.throws.len());
        if !(tournament.is_over() || self.is_stopped) || tournament.throws() < self.throws.len() as u64 {
            return Err(Error::input(format!(
                "the tournament does not end with the last of its {} games",
                self.throws.len()
            )));
        }
        Ok(tournament)
    }
}
