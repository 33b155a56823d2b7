//! The fonts that draw text: DejaVu, which is embedded, and the machine's own for the scripts that it lacks.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use ab_glyph::{Font as _, FontRef, GlyphId};
use plyground_core::sync::lock;
use resvg::usvg::fontdb::{Database, FaceInfo, ID, Style, Weight};

pub(crate) struct Typeface {
    /// Its PostScript name.
    pub name: String,
    pub data: &'static [u8],
    /// Within `data`, which may be a collection.
    pub index: u32,
    pub font: FontRef<'static>,
}

impl Typeface {
    fn new(name: &str, data: &'static [u8], index: u32) -> Option<Self> {
        let font = FontRef::try_from_slice_and_index(data, index).ok()?;
        Some(Self { name: name.to_owned(), data, index, font })
    }

    pub fn built_in(is_bold: bool) -> &'static Self {
        static FACES: LazyLock<[Typeface; 2]> = LazyLock::new(|| {
            [("DejaVuSans", dejavu::sans::regular()), ("DejaVuSans-Bold", dejavu::sans::bold())]
                .map(|(name, data)| Typeface::new(name, data, 0).expect("the embedded fonts are sound"))
        });
        &FACES[usize::from(is_bold)]
    }

    /// `None` if no font on this machine has `symbol`.
    pub fn with(symbol: char, is_bold: bool) -> Option<&'static Self> {
        static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| Mutex::new(SystemFonts::list()));
        let built_in =
            [is_bold, false].map(Self::built_in).into_iter().find(|face| face.glyph(symbol).is_some());
        built_in.or_else(|| lock(&SYSTEM).with(symbol))
    }

    pub fn glyph(&self, symbol: char) -> Option<GlyphId> {
        Some(self.font.glyph_id(symbol)).filter(|glyph| glyph.0 != 0)
    }

    /// A length in the font's own units, as a share of its size.
    pub fn in_ems(&self, length: f32) -> f32 {
        length / self.font.units_per_em().unwrap_or(1000.0)
    }

    /// In ems.
    pub fn advance(&self, glyph: GlyphId) -> f32 {
        self.in_ems(self.font.h_advance_unscaled(glyph))
    }
}

/// A font on this machine for a `symbol` that DejaVu lacks: its file, and its index in that.
pub fn fallback_font(symbol: char) -> Option<(&'static [u8], u32)> {
    let is_lacking = Typeface::built_in(false).glyph(symbol).is_none();
    is_lacking.then(|| Typeface::with(symbol, false)).flatten().map(|face| (face.data, face.index))
}

struct SystemFonts {
    database: Database,
    /// Those that go best with DejaVu Sans come first.
    preferred: Vec<ID>,
    loaded: Vec<&'static Typeface>,
    known: HashMap<char, Option<&'static Typeface>>,
}

impl SystemFonts {
    fn list() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut faces: Vec<&FaceInfo> = database.faces().collect();
        faces.sort_by_key(|&face| {
            let is_sans = ["Sans", "Hei", "Gothic"].iter().any(|word| face.post_script_name.contains(word));
            (
                face.style != Style::Normal,
                face.weight != Weight::NORMAL,
                !is_sans,
                face.monospaced,
                &face.post_script_name,
            )
        });
        let preferred = faces.iter().map(|face| face.id).collect();
        Self { database, preferred, loaded: Vec::new(), known: HashMap::new() }
    }

    fn with(&mut self, symbol: char) -> Option<&'static Typeface> {
        if let Some(&known) = self.known.get(&symbol) {
            return known;
        }
        let loaded = self.loaded.iter().copied().find(|face| face.glyph(symbol).is_some());
        let found = loaded.or_else(|| self.load(symbol));
        self.known.insert(symbol, found);
        found
    }

    /// A font is kept for the rest of the run.
    fn load(&mut self, symbol: char) -> Option<&'static Typeface> {
        let face = self.preferred.iter().find_map(|&id| {
            let name = &self.database.face(id)?.post_script_name;
            self.database.with_face_data(id, |data, index| {
                let font = FontRef::try_from_slice_and_index(data, index).ok()?;
                // Colour emoji have pictures in place of outlines.
                Some(font.glyph_id(symbol))
                    .filter(|glyph| glyph.0 != 0)
                    .and_then(|glyph| font.outline(glyph))?;
                Typeface::new(name, data.to_vec().leak(), index)
            })?
        })?;
        self.loaded.push(Box::leak(Box::new(face)));
        self.loaded.last().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Font;

    /// If the fonts change, this writes the table that `crates/core/src/scene/advances.bin` must then be.
    #[test]
    fn scenes_measure_text_as_the_fonts_do() {
        let (faces, mut table, mut agrees) = ([false, true].map(Typeface::built_in), Vec::new(), true);
        for symbol in
            (' '..='\u{1ffff}').filter(|&symbol| faces.iter().any(|face| face.glyph(symbol).is_some()))
        {
            let advances =
                faces.map(|face| 2048.0 * face.glyph(symbol).map_or(1.0, |glyph| face.advance(glyph)));
            agrees &=
                [Font::plain, Font::bold].map(|font| font(2048.0).width(&symbol.to_string())) == advances;
            table.extend(u32::from(symbol).to_le_bytes());
            table.extend(advances.iter().flat_map(|&advance| (advance as u16).to_le_bytes()));
        }
        let path = std::env::temp_dir().join("advances.bin");
        assert!(agrees, "the right table is {path:?}: {:?}", std::fs::write(&path, table));
    }
}
