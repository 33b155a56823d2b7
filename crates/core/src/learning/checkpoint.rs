//! A network as bytes: a line of JSON, arrays of numbers, and a hash of both.
//!
//! Most weights are never met. So an array is a bit for each number, and then those that are not 0, as little-endian `f32`.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::{Network, Shape};
use crate::error::{Error, Result};

const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    /// How many it was trained on.
    pub games: u64,
    /// The weights that it looked up in those.
    pub work: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored<H, S> {
    format: u32,
    #[serde(flatten)]
    header: H,
    network: S,
}

/// Each of the `more` arrays has a number for each weight.
pub fn encode(header: &Header, network: &Network, more: &[Vec<f32>]) -> Vec<u8> {
    let mut bytes =
        serde_json::to_vec(&Stored { format: FORMAT, header, network: &network.shape }).unwrap_or_default();
    bytes.push(b'\n');
    for array in [&network.weights].into_iter().chain(more) {
        let flags =
            |eight: &[f32]| eight.iter().rev().fold(0, |bits, own| bits << 1 | u8::from(own.to_bits() != 0));
        bytes.extend(array.chunks(8).map(flags));
        bytes.extend(array.iter().filter(|own| own.to_bits() != 0).flat_map(|own| own.to_le_bytes()));
    }
    bytes.extend(xxh3_128(&bytes).to_le_bytes());
    bytes
}

/// Also returns the first so many `more` arrays.
pub fn decode(bytes: &[u8], more: usize) -> Result<(Header, Network, Vec<Vec<f32>>)> {
    #[derive(Deserialize)]
    struct Format {
        format: u32,
    }

    let damaged = || Error::input("this is no checkpoint, or a damaged one; restore it or train it again");
    let (body, hash) = bytes.split_last_chunk().ok_or_else(damaged)?;
    let (line, rest) = body.split_at(body.iter().position(|&byte| byte == b'\n').ok_or_else(damaged)?);
    if let Ok(Format { format }) = serde_json::from_slice(line)
        && format > FORMAT
    {
        return Err(Error::input(format!(
            "it needs checkpoint format {format}, and this version knows up to {FORMAT}; install a newer Plyground"
        )));
    }
    let stored = serde_json::from_slice(line).ok().filter(|_| xxh3_128(body).to_le_bytes() == *hash);
    let Stored::<Header, Shape> { header, network: shape, .. } = stored.ok_or_else(damaged)?;
    shape.check()?;
    let (mut network, mut rest) = (Network::new(shape), &rest[1..]);
    let mut read = |array: &mut [f32]| {
        let flags = rest.split_off(..array.len().div_ceil(8))?;
        for (place, own) in array.iter_mut().enumerate() {
            if flags[place / 8] >> (place % 8) & 1 == 1 {
                *own = Some(f32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?))
                    .filter(|own| own.is_finite())?;
            }
        }
        Some(())
    };
    let mut arrays = vec![vec![0.0; network.weights.len()]; more];
    [&mut network.weights]
        .into_iter()
        .chain(&mut arrays)
        .try_for_each(|array| read(array))
        .ok_or_else(damaged)?;
    Ok((header, network, arrays))
}
