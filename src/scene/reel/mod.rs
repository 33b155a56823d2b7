//! A film with every picture stored, for readers that do not have the game: pages, and the stock viewer.
//!
//! It is JSON, compressed with zlib and written in base64. Each shape and sprite is written inline once. From
//! then on it is referred to by its index among all that were written so, parts before wholes.

mod jpeg;
mod read;
mod write;

use serde::{Deserialize, Serialize};

use super::{Vec2, vec2};

const FORMAT: u32 = 1;

/// The size in points that a film is drawn at for a desktop.
pub const WIDE: Vec2 = vec2(1024.0, 640.0);

/// The size for a phone.
pub(crate) const NARROW: Vec2 = vec2(420.0, 640.0);

/// A packed film.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reel(pub String);

/// `Pictures` is the list of every frame at the first size, then every frame at the next.
#[derive(Serialize, Deserialize)]
struct ReelFile<Pictures> {
    format: u32,
    title: String,
    unit: String,
    sizes: Vec<[f32; 2]>,
    /// For each frame, the milliseconds up to it from the frame before, and the steps that it completes.
    frames: Vec<(u64, usize)>,
    /// As [`Film::chapters`](super::Film::chapters).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chapters: Vec<(usize, String)>,
    /// JPEG files, in base64.
    textures: Vec<String>,
    pictures: Pictures,
}
