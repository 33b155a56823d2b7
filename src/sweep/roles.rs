//! One name for a player's keys in every game: `d` is `a.d` where there are seats.

use serde_json::Value;

use crate::Description;
use plyground_core::input::tree::{self, NAME_KEY, Table};

const AGENT: &str = "agent";

fn is_setting(key: &str) -> bool {
    ["d", "k", "budget"].contains(&key) || tree::is_within(key, "options")
}

pub(crate) struct Roles<'g> {
    /// The keys of the most seats that there can be. A game for one has none.
    pub seats: &'g [String],
    defaults: &'g Table,
}

impl<'g> Roles<'g> {
    pub fn of(description: &'g Description, defaults: &'g Table) -> Self {
        Self { seats: description.league.as_ref().map_or(&[], |league| &league.sides), defaults }
    }

    /// The parameter that `key` stands for. One of the game's own keeps its name, except a `budget` for all seats and the
    /// fourth seat, `d`.
    pub fn in_full(&self, key: &str) -> String {
        let is_free = key == "budget" || self.seat_of(key).is_some() || !self.defaults.contains_key(key);
        if is_free { self.as_players(key) } else { key.to_owned() }
    }

    /// As [`in_full`](Self::in_full), where the player's key is meant even if the game has one of that name.
    pub fn as_players(&self, key: &str) -> String {
        let Some(seat) = self.seats.first() else { return key.to_owned() };
        match (key, self.defaults.get(seat).is_some_and(Value::is_object)) {
            (AGENT, false) => seat.clone(),
            (AGENT, true) => tree::child_key(seat, NAME_KEY),
            (_, true) if is_setting(key) => tree::child_key(seat, key),
            _ => key.to_owned(),
        }
    }

    /// The inverse of [`in_full`](Self::in_full).
    pub fn in_short(&self, key: &str) -> String {
        let within = self.seats.first().and_then(|seat| key.strip_prefix(seat)?.strip_prefix('.'));
        within.into_iter().chain([AGENT]).find(|short| self.in_full(short) == key).unwrap_or(key).to_owned()
    }

    /// The leaves of `params` under their short keys, without those that are unset.
    pub fn shortened(&self, params: &Table) -> Table {
        let mut leaves =
            Vec::from_iter(tree::leaves(params).into_iter().filter(|(_, value)| !value.is_null()));
        // A player's own `budget` overrides the one for all seats.
        leaves.sort_by_key(|(key, _)| self.seat_of(key) == Some(0));
        leaves.into_iter().map(|(key, value)| (self.in_short(&key), value)).collect()
    }

    /// The seat that a key in full belongs to.
    pub fn seat_of(&self, key: &str) -> Option<usize> {
        self.seats.iter().position(|seat| tree::is_within(key, seat))
    }

    /// Whether it is a key of any player, and not of the game. It may be short.
    pub fn is_players(&self, key: &str) -> bool {
        match self.seats {
            [] => key == AGENT || is_setting(key),
            _ => self.seat_of(&self.in_full(key)).is_some(),
        }
    }

    /// Whether it is a key of the first seat's opponents. It may be short.
    pub fn is_opponents(&self, key: &str) -> bool {
        self.seat_of(&self.in_full(key)) > Some(0)
    }

    /// The player that `given` puts into the first seat, written so that it is the same player in any seat.
    pub fn player<'t>(&self, given: impl IntoIterator<Item = &'t Table>) -> Value {
        let usual = |seat: &String| self.defaults.get(seat).cloned().unwrap_or_default();
        let (seat, mut player) = (&self.seats[0], usual(&self.seats[0]));
        if let Value::Object(own) = &mut player {
            own.retain(|key, value| {
                key == NAME_KEY || self.seats.iter().any(|other| usual(other).get(key) != Some(value))
            });
        }
        let mut all = Value::from_iter([(seat, player)]);
        given.into_iter().for_each(|table| tree::set_all(&mut all, table));
        all[seat].take()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_players_keys_have_one_name_in_every_game() {
        let registry = crate::games::registry();
        for (game, short, full) in [
            ("platformer", "d", "d"),
            ("othello", "agent", "a.kind"),
            ("othello", "options.exploration", "a.options.exploration"),
            ("othello", "opening", "opening"),
            ("othello", "b.d", "b.d"),
            ("pig", "d", "a.d"),
            ("pig", "d.kind", "d.kind"),
            ("shuffleboard", "budget", "a.budget"),
            ("rps-pairing", "agent", "a"),
        ] {
            let game = registry.get(game).unwrap();
            let (description, defaults) = (game.describe(), game.defaults());
            let roles = super::Roles::of(&description, &defaults);
            assert_eq!([roles.in_full(short), roles.in_short(full)], [full, short]);
        }
    }
}
