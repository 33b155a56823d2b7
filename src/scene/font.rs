//! The two faces that scenes are lettered in, and the room that text takes.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef};

use super::Typeface;

/// DejaVu Sans at some size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    pub(crate) size: f32,
    pub(super) is_bold: bool,
}

/// DejaVu's measures, in ems.
pub(super) const LINE_HEIGHT: f32 = 1.164;
pub(super) const UNITS_PER_EM: f32 = 2048.0;

pub(super) struct Face {
    pub glyphs: FontRef<'static>,
    ascii_advances: [f32; 128],
}

impl Face {
    pub fn of(is_bold: bool) -> &'static Self {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            [dejavu::sans::regular(), dejavu::sans::bold()].map(|bytes| {
                let glyphs = FontRef::try_from_slice(bytes).expect("the embedded fonts are sound");
                let advance =
                    |code: usize| glyphs.h_advance_unscaled(glyphs.glyph_id(char::from(code as u8)));
                Face { ascii_advances: std::array::from_fn(advance), glyphs }
            })
        });
        &FACES[usize::from(is_bold)]
    }

    /// In the font's own units. A symbol that DejaVu lacks gets an em, for a browser that has it.
    pub fn advance(&self, symbol: char) -> f32 {
        self.ascii_advances.get(symbol as usize).copied().unwrap_or_else(|| {
            let glyph = self.glyphs.glyph_id(symbol);
            if glyph.0 == 0 { UNITS_PER_EM } else { self.glyphs.h_advance_unscaled(glyph) }
        })
    }
}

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

    /// A font on this machine for a `symbol` that DejaVu lacks: its file, and its index in that.
    pub fn fallback(symbol: char) -> Option<(&'static [u8], u32)> {
        let is_lacking = Typeface::built_in(false).glyph(symbol).is_none();
        is_lacking.then(|| Typeface::with(symbol, false)).flatten().map(|face| (face.data, face.index))
    }

    /// The room that `text` takes on one line.
    pub fn width(self, text: &str) -> f32 {
        let face = Face::of(self.is_bold);
        text.chars().map(|symbol| face.advance(symbol)).sum::<f32>() * self.size / UNITS_PER_EM
    }

    /// `text`, cut short with an ellipsis if it is wider than `width`.
    pub fn fit(self, text: &str, width: f32) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let mut room = width - self.width("…");
        let fits = |symbol: &char| {
            room -= self.width(symbol.encode_utf8(&mut [0; 4]));
            room >= 0.0
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_is_cut_short_fills_its_room_and_no_more() {
        let (font, name) = (Font::bold(14.0), "Zoë's rather long name");
        assert_eq!(font.fit(name, font.width(name)), name);
        for room in [30.0, 80.0, 150.0] {
            let short = font.fit(name, room);
            assert!(name.starts_with(short.strip_suffix('…').unwrap()));
            assert!((room - 14.0..=room).contains(&font.width(&short)), "{short}");
        }
    }
}
