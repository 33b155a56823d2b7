//! DejaVu, and the machine's own fonts for the scripts that it lacks.

use std::collections::HashSet;
use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::{Context, FontData, FontDefinitions, FontFamily, Shape};

use crate::theme;

pub struct Fonts {
    definitions: FontDefinitions,
    /// The symbols beyond ASCII that have been on screen.
    seen: HashSet<char>,
}

impl Fonts {
    pub fn install(context: &Context) -> Self {
        let mut definitions = FontDefinitions::empty();
        for (name, face) in [("plain", dejavu::sans::regular()), ("bold", dejavu::sans::bold())] {
            definitions.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(face)));
        }
        for (family, name) in [
            (FontFamily::Proportional, "plain"),
            (FontFamily::Monospace, "plain"),
            (theme::bold(0.0).family, "bold"),
        ] {
            definitions.families.insert(family, vec![name.to_owned()]);
        }
        context.set_fonts(definitions.clone());
        Self { definitions, seen: HashSet::new() }
    }

    /// Adds any font that the text in `shapes` needs, for the next frame. Returns whether there was one.
    pub fn provide_for(&mut self, shapes: &[ClippedShape], context: &Context) -> bool {
        let texts = shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some(text.galley.text()).filter(|text| !text.is_ascii()),
            _ => None,
        });
        let new = texts.flat_map(str::chars).filter(|&symbol| self.seen.insert(symbol));
        let before = self.definitions.font_data.len();
        for (file, index) in new.filter_map(plyground::scene::fallback_font) {
            let (name, mut data) = (format!("{:p} {index}", file.as_ptr()), FontData::from_static(file));
            data.index = index;
            if self.definitions.font_data.insert(name.clone(), Arc::new(data)).is_none() {
                for family in self.definitions.families.values_mut() {
                    family.push(name.clone());
                }
            }
        }
        let has_grown = self.definitions.font_data.len() > before;
        if has_grown {
            context.set_fonts(self.definitions.clone());
        }
        has_grown
    }
}
