//! Who sits where in a league, a contest or a ladder.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use plyground_core::input::tree;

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

/// The places of the `rungs` that differ only in `key`, in its order.
pub(crate) fn series_of(rungs: &[Value], key: &str) -> Vec<Vec<usize>> {
    let mut series = IndexMap::<tree::Table, Vec<(f64, usize)>>::new();
    for (place, rung) in rungs.iter().enumerate() {
        let mut others = rung.as_object().map(tree::leaves).unwrap_or_default();
        let value = others.shift_remove(key).and_then(|value| value.as_f64());
        series.entry(others).or_default().push((value.unwrap_or_default(), place));
    }
    let in_order = |mut own: Vec<(f64, usize)>| {
        own.sort_by(|one, other| one.0.total_cmp(&other.0));
        own.into_iter().map(|(_, place)| place).collect()
    };
    series.into_values().map(in_order).collect()
}

/// A rung meets the next two of its series, since a lopsided game says little. Where it stands in another series is not
/// known in advance, so it meets the rung of its own height there, and the lowest. Of a pair, each plays alone against
/// a table of the other, from every seat.
pub(super) fn ladder_tables(players: &[Value], key: &str, seats: usize) -> Vec<Vec<usize>> {
    let (series, mut tables) = (series_of(players, key), IndexSet::new());
    for own in &series {
        for (height, &rung) in own.iter().enumerate() {
            let others = series.iter().filter(|other| *other != own);
            let across = others.flat_map(|other| other.get(height).into_iter().chain(other.first()));
            for &rival in own.iter().skip(height + 1).take(2).chain(across) {
                for (alone, [one, rest]) in
                    (0..seats).flat_map(|seat| [(seat, [rung, rival]), (seat, [rival, rung])])
                {
                    tables.insert(Vec::from_iter(
                        (0..seats).map(|seat| if seat == alone { one } else { rest }),
                    ));
                }
            }
        }
    }
    tables.sort();
    tables.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_rung_meets_its_near_neighbours_from_every_seat() {
        let players = [4, 1, 2, 8].map(|depth| json!({"kind": "lookahead", "d": depth}));
        let of_two = ladder_tables(&players, "d", 2);
        assert_eq!(of_two.len(), 10);
        assert!(of_two.iter().all(|table| of_two.contains(&vec![table[1], table[0]])));
        assert!(!of_two.contains(&vec![1, 3]));
        assert_eq!(ladder_tables(&players, "d", 3).len(), 30);
    }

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
