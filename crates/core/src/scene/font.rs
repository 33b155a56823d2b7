//! The two faces that scenes are lettered in, and the room that text takes.

/// DejaVu Sans at some size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    #[doc(hidden)]
    pub size: f32,
    pub(super) is_bold: bool,
}

/// DejaVu's measures, in ems.
pub(super) const LINE_HEIGHT: f32 = 1.164;
const UNITS_PER_EM: u16 = 2048;

/// Each symbol that DejaVu has, in order: its code in four bytes, and its advance in the plain and the bold face in two
/// each, little-endian. A test in `plyground` holds it against the fonts.
static ADVANCES: &[[u8; 8]] = include_bytes!("advances.bin").as_chunks().0;

impl Font {
    /// How far the letters reach above their baseline, in ems.
    pub const ASCENT: f32 = 0.928;

    /// The regular face.
    pub fn plain(size: f32) -> Self {
        Self { size, is_bold: false }
    }

    /// The bold face.
    pub fn bold(size: f32) -> Self {
        Self { size, is_bold: true }
    }

    /// In the font's own units. A symbol that DejaVu lacks gets an em, for a browser that has it.
    fn advance(self, symbol: char) -> u16 {
        let code = |&[a, b, c, d, ..]: &[u8; 8]| u32::from_le_bytes([a, b, c, d]);
        let ascii = (' '..='~').contains(&symbol).then(|| symbol as usize - ' ' as usize);
        let place = ascii.or_else(|| ADVANCES.binary_search_by_key(&symbol.into(), code).ok());
        let at = if self.is_bold { 6 } else { 4 };
        place.map_or(UNITS_PER_EM, |place| u16::from_le_bytes([ADVANCES[place][at], ADVANCES[place][at + 1]]))
    }

    /// The room that `text` takes on one line.
    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|symbol| f32::from(self.advance(symbol))).sum::<f32>() * self.size
            / f32::from(UNITS_PER_EM)
    }

    /// `text`, with an ellipsis for its middle if it is wider than `width`. Long names often differ only at the end.
    pub fn fit(self, text: &str, width: f32) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let within = |symbols: &mut dyn Iterator<Item = char>, mut room: f32| {
            Vec::from_iter(symbols.take_while(|symbol| {
                room -= self.width(symbol.encode_utf8(&mut [0; 4]));
                room >= 0.0
            }))
        };
        let end =
            String::from_iter(within(&mut text.chars().rev(), 0.3 * width).into_iter().chain(['…']).rev());
        String::from_iter(within(&mut text.chars(), width - self.width(&end))) + &end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_is_cut_short_fills_its_room_and_no_more() {
        let (font, name) = (Font::bold(14.0), "Zoë's rather long name");
        assert_eq!(font.fit(name, font.width(name)), name);
        for (room, has_end) in [(30.0, false), (50.0, true), (80.0, true), (150.0, true)] {
            let short = font.fit(name, room);
            let (start, end) = short.split_once('…').unwrap();
            assert!(name.starts_with(start) && name.ends_with(end) && end.is_empty() != has_end, "{short}");
            assert!((room - 14.0..=room).contains(&font.width(&short)), "{short}");
        }
    }
}
