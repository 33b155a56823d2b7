//! Lettering: its look, its width, and making it fit.

use std::sync::Once;

use plotters::style::{FontDesc, FontFamily, FontStyle, register_font};

use super::palette::{Colour, INK, MUTED};
use crate::wording::format::printable;

/// DejaVu is embedded and measures all text. The others are about as wide, for SVG readers without it.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

/// plotters writes a font's size divided by this into an SVG.
const SVG_SIZE_RATIO: f64 = 1.24;

/// DejaVu's line height, which is what plotters measures by, over its nominal size.
const MEASURED_SIZE_RATIO: f64 = 1.164;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
    pub align: Align,
    /// Reads from bottom to top.
    pub upright: bool,
}

pub(super) const BODY: Font =
    Font { size: 12.0, bold: false, colour: INK, align: Align::Left, upright: false };
pub(super) const SMALL: Font = Font { size: 11.0, colour: MUTED, ..BODY };
pub(super) const STRONG: Font = Font { bold: true, ..BODY };
pub(super) const TITLE: Font = Font { size: 17.0, ..STRONG };

impl Font {
    pub fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub fn to_the_right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn turned(self) -> Self {
        Self { upright: true, ..self.centred() }
    }

    pub fn line_height(self) -> f64 {
        self.size * 1.35
    }

    /// As plotters needs it to write this font `scale` times as large.
    pub fn for_svg(self, scale: f64) -> FontDesc<'static> {
        self.description(self.size * scale * SVG_SIZE_RATIO)
    }

    fn description(self, size: f64) -> FontDesc<'static> {
        static REGISTERED: Once = Once::new();
        REGISTERED.call_once(|| {
            register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular()).ok();
            register_font(FAMILY, FontStyle::Bold, dejavu::sans::bold()).ok();
        });
        FontDesc::new(
            FontFamily::Name(FAMILY),
            size,
            if self.bold { FontStyle::Bold } else { FontStyle::Normal },
        )
    }

    pub fn width(self, text: &str) -> f64 {
        // Measured large, since the answer comes in whole pixels.
        let (width, _) = self
            .description(self.size * MEASURED_SIZE_RATIO * 10.0)
            .box_size(&printable(text))
            .unwrap_or_default();
        f64::from(width) / 10.0
    }

    pub fn widest<'t>(self, texts: impl IntoIterator<Item = &'t String>) -> f64 {
        texts.into_iter().map(|text| self.width(text)).fold(0.0, f64::max)
    }

    /// `text`, with its middle left out if need be: paths and settings differ most at the end.
    pub fn elide(self, text: &str, width: f64) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let symbols: Vec<char> = text.chars().collect();
        let keeping = |kept: usize| {
            symbols[..kept / 2]
                .iter()
                .chain(&['…'])
                .chain(&symbols[symbols.len() - kept.div_ceil(2)..])
                .collect::<String>()
        };
        (1..symbols.len().min(300))
            .rev()
            .map(keeping)
            .find(|short| self.width(short) <= width)
            .unwrap_or_else(|| "…".to_owned())
    }

    /// `text` broken at spaces into at most `most` lines.
    pub fn wrap(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            let is_full = lines.len() == most;
            match lines.last_mut() {
                Some(line) if is_full || self.width(&format!("{line} {word}")) <= width => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines.iter().map(|line| self.elide(line, width)).collect()
    }
}
