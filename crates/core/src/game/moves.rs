//! An episode's actions and chance outcomes, packed for a line of the journal.
//!
//! The bytes are whole numbers of seven bits a byte: the length of a JSON list
//! of the distinct actions, that list, the count of runs, each run of one action as `(length - 1) × distinct +
//! place`, and then each outcome.

use arrayvec::ArrayVec;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::input::text::MAX_BYTES;

/// More than a replay file has room for.
const MAX_ACTIONS: usize = 1 << 24;

/// The bytes are equal for equal play.
#[derive(Debug, PartialEq, Eq)]
pub struct Moves(pub Vec<u8>);

impl Moves {
    /// `None` if they are too many, or an action has no JSON form. `are_equal` may miss that two actions are.
    pub fn of<A: Copy + Serialize>(
        actions: &[A],
        outcomes: &[u64],
        are_equal: impl Fn(A, A) -> bool,
    ) -> Option<Self> {
        let mut distinct = IndexSet::<Vec<u8>, FxBuildHasher>::default();
        let (mut firsts, mut runs) =
            (ArrayVec::<A, 16>::new(), Vec::<(usize, u64)>::with_capacity(actions.len().min(1024)));
        for &action in actions {
            let place = match firsts.iter().position(|&known| are_equal(known, action)) {
                Some(place) => place,
                None => {
                    let (place, is_new) = distinct.insert_full(serde_json::to_vec(&action).ok()?);
                    firsts.extend((is_new && !firsts.is_full()).then_some(action));
                    place
                }
            };
            match runs.last_mut() {
                Some((last, length)) if *last == place => *length += 1,
                _ => runs.push((place, 1)),
            }
        }
        let (kinds, list) = (distinct.len() as u64, Vec::from_iter(distinct).join(&b','));
        let mut bytes = Vec::with_capacity(list.len() + runs.len() + outcomes.len() + 16);
        push(&mut bytes, list.len() as u64);
        bytes.extend(list);
        push(&mut bytes, runs.len() as u64);
        let runs = runs.iter().map(|&(place, length)| (length - 1) * kinds + place as u64);
        runs.chain(outcomes.iter().copied()).for_each(|number| push(&mut bytes, number));
        (actions.len() <= MAX_ACTIONS && bytes.len() as u64 <= MAX_BYTES / 2).then_some(Self(bytes))
    }

    /// The actions and the outcomes.
    pub fn read<A: Copy + DeserializeOwned>(&self) -> Result<(Vec<A>, Vec<u64>)> {
        let read = |mut rest: &[u8]| {
            let length = usize::try_from(take(&mut rest)?).ok()?;
            let distinct: Vec<A> =
                serde_json::from_slice(&[b"[", rest.split_off(..length)?, b"]"].concat()).ok()?;
            let (kinds, mut actions, mut outcomes) = (distinct.len() as u64, Vec::new(), Vec::new());
            for _ in 0..take(&mut rest)? {
                let run = take(&mut rest)?;
                let total = run.checked_div(kinds)?.checked_add(actions.len() as u64 + 1)?;
                let total = Some(total).filter(|&total| total <= MAX_ACTIONS as u64)?;
                actions.resize(total as usize, distinct[(run % kinds) as usize]);
            }
            while !rest.is_empty() {
                outcomes.push(take(&mut rest)?);
            }
            Some((actions, outcomes))
        };
        read(&self.0).ok_or_else(Self::damaged)
    }

    pub fn damaged() -> Error {
        Error::input("its recording in the journal is damaged")
    }
}

fn push(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take(bytes: &mut &[u8]) -> Option<u64> {
    let length = 1 + bytes.iter().take(10).position(|&byte| byte < 0x80)?;
    Some(
        bytes.split_off(..length)?.iter().rev().fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn moves_come_back_as_they_were_and_damage_is_an_error_at_worst(
            actions in prop::collection::vec(prop_oneof![9 => Just(None), 1 => prop::option::of(-1e9..1e9_f64)], 0..900),
            outcomes: Vec<u64>, place: prop::sample::Index, damage: u8,
        ) {
            let mut moves = Moves::of(&actions, &outcomes, |one, other| one.is_none() && one == other).unwrap();
            prop_assert_eq!(moves.read().unwrap(), (actions, outcomes));
            *place.get_mut(&mut moves.0) = damage;
            prop_assert!(moves.read::<Option<f64>>().map_or(true, |(actions, _)| actions.len() <= MAX_ACTIONS));
        }
    }

    #[test]
    fn the_packed_form_is_pinned() {
        assert_eq!(
            Moves::of(&["a", "a", "b"], &[300], |_, _| false).unwrap().0,
            b"\x07\"a\",\"b\"\x02\x02\x01\xac\x02"
        );
    }
}
