//! Who sits where in a league or a contest.

use indexmap::IndexSet;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// With three seats or more, the tables are sampled beyond about so many.
const MAX_TABLES: usize = 600;

/// But each player has each seat at least so often.
const MIN_ROUNDS: usize = 8;

/// Each table has a player's place in `players` for each of its `seats`. Every player has every seat equally often.
pub(super) fn tables(players: &[Value], seats: usize, seed: u64) -> Vec<Vec<usize>> {
    let count = players.len();
    let orders = (0..seats).map(|seated| count.saturating_sub(seated)).fold(1, usize::saturating_mul);
    if count >= seats && (seats <= 2 || orders <= MAX_TABLES) {
        let extended = |table: Vec<usize>| {
            Vec::from_iter(
                (0..count).filter(|next| !table.contains(next)).map(|next| [&table[..], &[next]].concat()),
            )
        };
        return (0..seats)
            .fold(vec![Vec::new()], |tables, _| tables.into_iter().flat_map(extended).collect());
    }
    // Each round puts the players in a ring, and seats every run of neighbours. A player who joins or leaves then
    // changes only the tables next to it.
    let ring = |round: u64| {
        let mut ring = Vec::from_iter(0..count);
        ring.sort_by_cached_key(|&player| {
            xxh3_64_with_seed(format!("{round} {}", players[player]).as_bytes(), seed)
        });
        Vec::from_iter(
            (0..count).map(|first| Vec::from_iter((0..seats).map(|seat| ring[(first + seat) % count]))),
        )
    };
    let mut tables = IndexSet::new();
    for round in (0..(MAX_TABLES / count).max(MIN_ROUNDS) as u64).map(ring) {
        // A round is taken whole or not at all, which keeps the seats in balance.
        if round.iter().all(|table| !tables.contains(table)) {
            tables.extend(round);
        }
    }
    tables.sort();
    tables.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_player_has_every_seat_equally_often_and_never_meets_itself_if_that_can_be_helped() {
        for (count, seats) in (2..40).chain([500]).flat_map(|count| [2, 3, 4, 8].map(|seats| (count, seats)))
        {
            let tables = tables(&Vec::from_iter((0..count).map(Value::from)), seats, 1);
            assert!(!tables.is_empty() && (seats == 2 || tables.len() <= MAX_TABLES.max(MIN_ROUNDS * count)));
            for seat in 0..seats {
                let mut times = vec![0; count];
                tables.iter().for_each(|table| times[table[seat]] += 1);
                assert!(times.iter().all(|&own| own == tables.len() / count), "{count} in {seats}");
            }
            assert!(tables.iter().all(|table| IndexSet::<_>::from_iter(table).len() == seats.min(count)));
        }
    }
}
