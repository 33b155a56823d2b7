//! A stream of any length, read a line at a time.

use std::io::{self, BufRead, Read};

use encoding_rs_io::DecodeReaderBytes;

use crate::{Error, Result};
use plyground_core::input::text::MAX_BYTES;

/// Each line that is not blank, trimmed, with its number. It reads UTF-8, or what a byte-order mark names, with any line
/// endings, and never waits for more than the line it returns.
pub(crate) fn numbered(reader: impl Read) -> impl Iterator<Item = Result<(u64, String)>> {
    let mut reader = io::BufReader::new(DecodeReaderBytes::new(reader));
    let (mut number, mut after_return) = (0, false);
    std::iter::from_fn(move || {
        loop {
            let mut line = Vec::new();
            let ending = match read_line(&mut (&mut reader).take(MAX_BYTES + 1), &mut line) {
                Ok(None) if line.is_empty() => return None,
                Ok(None) if line.len() as u64 > MAX_BYTES => {
                    Err(Error::input("the line is longer than the limit of 16 MiB"))
                }
                read => read.map_err(Error::input),
            };
            let Ok(ending) = ending else {
                return ending.err().map(|error| Err(error.at(format!("line {}", number + 1))));
            };
            let completes_crlf = std::mem::replace(&mut after_return, ending == Some(b'\r'))
                && line.is_empty()
                && ending == Some(b'\n');
            number += u64::from(!completes_crlf);
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_matches(|symbol: char| {
                symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{1a}')
            });
            if !line.is_empty() {
                return Some(Ok((number, line.to_owned())));
            }
        }
    })
}

/// Returns the byte that ended the line, or `None` at the end of the stream.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<Option<u8>> {
    loop {
        let available = reader.fill_buf()?;
        let end = available.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        line.extend_from_slice(&available[..end.unwrap_or(available.len())]);
        let (ending, used) = (end.map(|end| available[end]), end.map_or(available.len(), |end| end + 1));
        reader.consume(used);
        if ending.is_some() || used == 0 {
            return Ok(ending);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_numbers_in_any_encoding_and_with_any_endings() {
        let utf16 = "\u{feff}é\r\n\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["é\n\nb".into(), "\u{feff}é \r\n \r\nb\r\n".into(), "é\r\rb\r".into(), utf16] {
            let bytes: Vec<u8> = bytes;
            assert_eq!(
                numbered(&bytes[..]).map(Result::unwrap).collect::<Vec<_>>(),
                [(1, "é".to_owned()), (3, "b".to_owned())]
            );
        }
    }
}
