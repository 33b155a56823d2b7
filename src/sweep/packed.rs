//! A trial's play as text, for its line of the journal.
//!
//! An episode's moves are base64, after a mark that says in which form. Any other trial has its whole recording,
//! compressed with zlib, in base64.

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Recording, Result, Trial};
use plyground_core::game::Moves;
use plyground_core::input::text::MAX_BYTES;

// No mark is a symbol of base64.
const PLAIN: char = '.';
const COMPRESSED: char = ':';

/// A checksum follows the moves. Long numbers do not compress, and a changed one may leave the outcome as it was.
const CHECKED: char = ';';

/// Below this, starting a compressor costs more than it saves.
const MIN_COMPRESSED: usize = 1024;

#[derive(Debug, PartialEq)]
pub(super) enum Unpacked {
    Moves(Moves),
    Whole(Box<Recording>),
}

/// `None` if `trial` has left nothing, or too much to be a replay.
pub(super) fn pack(trial: &Trial) -> Option<String> {
    if let Some(moves @ Moves(bytes)) = &trial.moves {
        let (mark, bytes) = if moves.has_long_numbers() {
            (CHECKED, &[bytes, &checksum(bytes)[..]].concat())
        } else if bytes.len() >= MIN_COMPRESSED {
            (COMPRESSED, &compress_to_vec_zlib(bytes, 1))
        } else {
            (PLAIN, bytes)
        };
        let mut text = String::from(mark);
        BASE64_STANDARD_NO_PAD.encode_string(bytes, &mut text);
        return Some(text);
    }
    let json = serde_json::to_vec(trial.recording.as_ref()?).ok()?;
    (json.len() as u64 <= MAX_BYTES / 2).then(|| BASE64_STANDARD.encode(compress_to_vec_zlib(&json, 1)))
}

pub(super) fn unpack(text: &str) -> Result<Unpacked> {
    let inflated = |bytes: Vec<u8>| decompress_to_vec_zlib_with_limit(&bytes, MAX_BYTES as usize).ok();
    let read = || {
        let Some(moves) = text.strip_prefix([PLAIN, COMPRESSED, CHECKED]) else {
            // Up to 0.2.0 its parts were a list, which reads as one too.
            return serde_json::from_slice(&inflated(BASE64_STANDARD.decode(text).ok()?)?)
                .ok()
                .map(Unpacked::Whole);
        };
        let bytes = BASE64_STANDARD_NO_PAD.decode(moves).ok()?;
        let bytes = match text.chars().next()? {
            COMPRESSED => inflated(bytes)?,
            CHECKED => bytes.split_last_chunk().filter(|(moves, sum)| checksum(moves) == **sum)?.0.to_vec(),
            _ => bytes,
        };
        Some(Unpacked::Moves(Moves(bytes)))
    };
    read().ok_or_else(Moves::damaged)
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_moves_come_back_as_they_were() {
        for (length, mark) in [(3, PLAIN), (MIN_COMPRESSED, COMPRESSED)] {
            let (mut trial, bytes) = (Trial::new(1, 0), Vec::from_iter((0..length).map(|at| at as u8)));
            trial.moves = Some(Moves(bytes.clone()));
            let text = pack(&trial).unwrap();
            assert!(text.starts_with(mark));
            assert_eq!(unpack(&text).unwrap(), Unpacked::Moves(Moves(bytes)));
            assert!(unpack(&format!("{text}!")).is_err());
        }
    }

    #[test]
    fn any_changed_symbol_among_long_numbers_is_noticed() {
        let mut trial = Trial::new(1, 0);
        trial.moves = Moves::of(&[0.0625, 0.5, 1.0 / 3.0], &[7], |_, _| false);
        let text = pack(&trial).unwrap();
        assert_eq!(unpack(&text).unwrap(), Unpacked::Moves(trial.moves.unwrap()));
        for place in 1..=text.len() {
            let other = if text[place..].starts_with('A') { "Q" } else { "A" };
            let changed = [&text[..place], other, text.get(place + 1..).unwrap_or_default()].concat();
            assert!(unpack(&changed).is_err(), "{changed}");
        }
    }
}
