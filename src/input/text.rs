//! Turns a file, however it was saved, into plain text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};

pub(crate) const MAX_BYTES: u64 = 16 << 20;

/// The bytes of a file no larger than the limit.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::reading(path, cause))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::reading(path, "it is larger than the limit of 16 MiB"));
    }
    Ok(bytes)
}

pub(crate) fn read(path: &Path) -> Result<String> {
    Ok(decode(&read_bytes(path)?))
}

/// The Unicode encoding that a file's first bytes point to.
pub(crate) fn sniff(start: &[u8]) -> &'static Encoding {
    // Without a mark, UTF-16 shows in the zero half of each ASCII character.
    let zeros_at = |offset| start.iter().take(64).skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match Encoding::for_bom(start) {
        Some((encoding, _)) => encoding,
        None if zeros_at(1) > start.len().min(64) / 4 => UTF_16LE,
        None if zeros_at(0) > start.len().min(64) / 4 => UTF_16BE,
        None => UTF_8,
    }
}

/// Reads UTF-8, UTF-16 or, failing those, Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding = match sniff(bytes) {
        guess if guess == UTF_8 && std::str::from_utf8(bytes).is_err() => WINDOWS_1252,
        guess => guess,
    };
    normalise(&encoding.decode(bytes).0).into_owned()
}

/// Drops a byte-order mark and ends every line with `\n`.
pub(crate) fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Where each line of a text starts.
pub(super) struct LineIndex(Vec<usize>);

impl LineIndex {
    pub fn of(text: &str) -> Self {
        Self([0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    /// Counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Zoë 1\nbo 2\n";

    #[test]
    fn every_usual_encoding_reads_the_same() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let marked = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 7] = [
            TEXT.into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(TEXT, u16::to_le_bytes),
            utf16(TEXT, u16::to_be_bytes),
            b"Zo\xeb 1\rbo 2\r".into(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), TEXT, "{bytes:?}");
        }
    }
}
