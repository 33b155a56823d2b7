//! Text, whatever its line endings.

use std::borrow::Cow;

/// Of any file that is read whole.
pub const MAX_BYTES: u64 = 16 << 20;

/// Drops a byte-order mark and ends every line with `\n`.
pub fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}
