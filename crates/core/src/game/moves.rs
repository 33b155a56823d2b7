//! An episode's actions and chance outcomes, packed for a line of the journal.
//!
//! The bytes are whole numbers of seven bits a byte: the length of a JSON list of the distinct actions, that list,
//! the count of runs, each run of one action as `(length - 1) × distinct + place`, and then each outcome.
//!
//! Continuous actions seldom repeat, and their digits are slow to write and to compress. So the list has a gap in the
//! place of each long number. What fills the gaps comes before the outcomes, in eight bytes each, in the order of play.

use std::io::{self, Write};

use arrayvec::ArrayVec;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::ser::{CompactFormatter, Formatter};
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::input::text::MAX_BYTES;

/// More than a replay file has room for.
const MAX_ACTIONS: usize = 1 << 24;

/// It is valid JSON, and compact JSON has a line break nowhere else.
const GAP: &str = "[\n]";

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
        let (mut known, mut runs) =
            (ArrayVec::<(A, usize), 16>::new(), Vec::<(usize, u64)>::with_capacity(actions.len().min(1024)));
        let (mut json, mut fillings) = (Vec::new(), Vec::new());
        for &action in actions {
            let place = match known.iter().find(|&&(other, _)| are_equal(other, action)) {
                Some(&(_, place)) => place,
                None => {
                    json.clear();
                    let mut has_float = false;
                    let formatter = LeavingGaps { fillings: &mut fillings, has_float: &mut has_float };
                    action
                        .serialize(&mut serde_json::Serializer::with_formatter(&mut json, formatter))
                        .ok()?;
                    distinct.get_index_of(&json).unwrap_or_else(|| {
                        // Floats that are equal may still differ, as −0 and 0 do.
                        if !has_float {
                            known.try_push((action, distinct.len())).ok();
                        }
                        distinct.insert_full(json.clone()).0
                    })
                }
            };
            match runs.last_mut() {
                Some((last, length)) if *last == place => *length += 1,
                _ => runs.push((place, 1)),
            }
        }
        let (kinds, list) = (distinct.len() as u64, Vec::from_iter(distinct).join(&b','));
        let mut bytes = Vec::with_capacity(list.len() + runs.len() + fillings.len() + outcomes.len() + 16);
        push(&mut bytes, list.len() as u64);
        bytes.extend(list);
        push(&mut bytes, runs.len() as u64);
        runs.iter().for_each(|&(place, length)| push(&mut bytes, (length - 1) * kinds + place as u64));
        bytes.extend(fillings);
        outcomes.iter().for_each(|&outcome| push(&mut bytes, outcome));
        (actions.len() <= MAX_ACTIONS && bytes.len() as u64 <= MAX_BYTES / 2).then_some(Self(bytes))
    }

    /// The actions and the outcomes.
    pub fn read<A: Copy + DeserializeOwned>(&self) -> Result<(Vec<A>, Vec<u64>)> {
        let read = |mut rest: &[u8]| {
            let list = [b"[", take_list(&mut rest)?, b"]"].concat();
            let distinct: Vec<&RawValue> = serde_json::from_slice(&list).ok()?;
            let runs = (0..take(&mut rest)?).map(|_| take(&mut rest)).collect::<Option<Vec<_>>>()?;
            let (kinds, mut actions, mut outcomes) = (distinct.len() as u64, Vec::new(), Vec::new());
            for run in runs {
                let total = run.checked_div(kinds)?.checked_add(actions.len() as u64 + 1)?;
                let total = Some(total).filter(|&total| total <= MAX_ACTIONS as u64)? as usize;
                let json = distinct[(run % kinds) as usize].get();
                while actions.len() < total {
                    let action = serde_json::from_str(&with_gaps_filled(json, &mut rest)?).ok()?;
                    actions.resize(if json.contains(GAP) { actions.len() + 1 } else { total }, action);
                }
            }
            while !rest.is_empty() {
                outcomes.push(take(&mut rest)?);
            }
            Some((actions, outcomes))
        };
        read(&self.0).ok_or_else(Self::damaged)
    }

    /// Whether it holds long numbers as bytes.
    pub fn has_long_numbers(&self) -> bool {
        take_list(&mut &self.0[..]).is_some_and(|list| list.contains(&b'\n'))
    }

    pub fn damaged() -> Error {
        Error::input("its recording in the journal is damaged")
            .with_advice("delete its line from trials.jsonl, and run the sweep again")
    }
}

/// Writes a [`GAP`] for each number with more than three decimals, and keeps the number's bytes.
struct LeavingGaps<'f> {
    fillings: &'f mut Vec<u8>,
    has_float: &'f mut bool,
}

impl Formatter for LeavingGaps<'_> {
    fn write_f32<W: Write + ?Sized>(&mut self, writer: &mut W, number: f32) -> io::Result<()> {
        *self.has_float = true;
        CompactFormatter.write_f32(writer, number)
    }

    fn write_f64<W: Write + ?Sized>(&mut self, writer: &mut W, number: f64) -> io::Result<()> {
        *self.has_float = true;
        if f64::from((number * 1e3) as i32) / 1e3 == number {
            return CompactFormatter.write_f64(writer, number);
        }
        self.fillings.extend(number.to_le_bytes());
        writer.write_all(GAP.as_bytes())
    }
}

fn with_gaps_filled(json: &str, fillings: &mut &[u8]) -> Option<String> {
    let mut parts = json.split(GAP);
    let start = parts.next()?.to_owned();
    parts.try_fold(start, |filled, part| {
        let number = f64::from_le_bytes(fillings.split_off(..8)?.try_into().ok()?);
        Some(filled + &serde_json::to_string(&number).ok()? + part)
    })
}

fn take_list<'b>(bytes: &mut &'b [u8]) -> Option<&'b [u8]> {
    let length = usize::try_from(take(bytes)?).ok()?;
    bytes.split_off(..length)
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

    /// Long and short ones, and some of each that repeat.
    fn number() -> impl Strategy<Value = f64> {
        use prop::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
        prop_oneof![POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO, Just(0.0), Just(-0.0), Just(1.0 / 3.0)]
    }

    proptest! {
        #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn moves_come_back_as_they_were_and_damage_is_an_error_at_worst(
            actions in prop::collection::vec(prop_oneof![6 => Just(None), 1 => [number(), number()].prop_map(Some)], 0..900),
            outcomes: Vec<u64>, place: prop::sample::Index, damage: u8,
        ) {
            let mut moves = Moves::of(&actions, &outcomes, |one, other| one == other).unwrap();
            // Unlike `==`, this tells −0 from 0.
            prop_assert_eq!(format!("{:?}", moves.read::<Option<[f64; 2]>>().unwrap()), format!("{:?}", (actions, outcomes)));
            *place.get_mut(&mut moves.0) = damage;
            prop_assert!(moves.read::<Option<[f64; 2]>>().map_or(true, |(actions, _)| actions.len() <= MAX_ACTIONS));
        }
    }

    #[test]
    fn a_zero_keeps_its_sign() {
        let moves = Moves::of(&[0.0_f32, -0.0, 0.0], &[], |one, other| one == other).unwrap();
        assert_eq!(format!("{:?}", moves.read::<f32>().unwrap().0), "[0.0, -0.0, 0.0]");
    }

    #[test]
    fn the_packed_form_is_pinned() {
        assert_eq!(
            Moves::of(&["a", "a", "b"], &[300], |_, _| false).unwrap().0,
            b"\x07\"a\",\"b\"\x02\x02\x01\xac\x02"
        );
        let long = Moves::of(&[0.5, 0.0625, 0.0625], &[7], |one, other| one == other).unwrap();
        assert_eq!(long.0, b"\x070.5,[\n]\x02\0\x03\0\0\0\0\0\0\xb0\x3f\0\0\0\0\0\0\xb0\x3f\x07");
        assert!(long.has_long_numbers());
    }
}
