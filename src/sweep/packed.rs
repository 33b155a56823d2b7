//! A trial's play as text, for its line of the journal.
//!
//! An episode's moves are a mark and then base64; long ones are compressed with zlib, and have another mark. Any other
//! trial has its whole recording, compressed, in base64.

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::{Recording, Result, Trial};
use plyground_core::game::Moves;
use plyground_core::input::text::MAX_BYTES;

/// Neither is a symbol of base64.
const PLAIN: char = '.';
const COMPRESSED: char = ':';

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
        let is_worth_it = bytes.len() >= MIN_COMPRESSED && !moves.has_long_numbers();
        let compressed = is_worth_it.then(|| compress_to_vec_zlib(bytes, 1));
        let mut text = String::from(if compressed.is_some() { COMPRESSED } else { PLAIN });
        BASE64_STANDARD_NO_PAD.encode_string(compressed.as_ref().unwrap_or(bytes), &mut text);
        return Some(text);
    }
    let json = serde_json::to_vec(trial.recording.as_ref()?).ok()?;
    (json.len() as u64 <= MAX_BYTES / 2).then(|| BASE64_STANDARD.encode(compress_to_vec_zlib(&json, 1)))
}

pub(super) fn unpack(text: &str) -> Result<Unpacked> {
    let inflated = |bytes: Vec<u8>| decompress_to_vec_zlib_with_limit(&bytes, MAX_BYTES as usize).ok();
    let read = || {
        let Some(moves) = text.strip_prefix([PLAIN, COMPRESSED]) else {
            // Up to 0.2.0 its parts were a list, which reads as one too.
            return serde_json::from_slice(&inflated(BASE64_STANDARD.decode(text).ok()?)?)
                .ok()
                .map(Unpacked::Whole);
        };
        let bytes = BASE64_STANDARD_NO_PAD.decode(moves).ok()?;
        Some(Unpacked::Moves(Moves(if text.starts_with(PLAIN) { bytes } else { inflated(bytes)? })))
    };
    read().ok_or_else(Moves::damaged)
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
}
