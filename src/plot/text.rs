//! Lettering: its look, its width, and making it fit.

use std::collections::HashMap;

use plotters::style::{FontDesc, FontFamily, FontStyle};
use unicode_width::UnicodeWidthChar;

use super::palette::{Colour, INK, MUTED};
use crate::scene::Typeface;
use plyground_core::wording::format::printable;

/// DejaVu is embedded and measures all text. The others are about as wide, for SVG readers without it.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

/// plotters writes a font's size divided by this into an SVG.
const SVG_SIZE_RATIO: f64 = 1.24;

/// No label has room for more symbols.
const MAX_SYMBOLS: usize = 1000;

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
    pub is_rotated: bool,
}

pub(super) const BODY: Font =
    Font { size: 12.0, bold: false, colour: INK, align: Align::Left, is_rotated: false };
/// As large as the rest, since publishers set a least size for all the text of a figure.
pub(super) const MINOR: Font = Font { colour: MUTED, ..BODY };
pub(super) const STRONG: Font = Font { bold: true, ..BODY };
pub(super) const TITLE: Font = Font { size: 17.0, ..STRONG };

impl Font {
    pub fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub fn right_aligned(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn rotated(self) -> Self {
        Self { is_rotated: true, ..self.centred() }
    }

    pub fn line_height(self) -> f64 {
        self.size * 1.35
    }

    /// As plotters needs it to write this font `scale` times as large.
    pub fn for_svg(self, scale: f64) -> FontDesc<'static> {
        let style = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::Name(FAMILY), self.size * scale * SVG_SIZE_RATIO, style)
    }

    /// What DejaVu lacks is estimated, so that a layout is the same on every machine.
    pub fn width(self, text: &str) -> f64 {
        let face = Typeface::built_in(self.bold);
        let estimate = |symbol: char| [0.0, 0.7, 1.0][symbol.width().unwrap_or(0).min(2)];
        let ems = |symbol| face.glyph(symbol).map_or_else(|| estimate(symbol), |glyph| face.advance(glyph));
        f64::from(printable(text).chars().map(ems).sum::<f32>()) * self.size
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
        let keeping = |kept: usize| -> String {
            symbols[..kept / 2]
                .iter()
                .chain(&['…'])
                .chain(&symbols[symbols.len() - kept.div_ceil(2)..])
                .collect()
        };
        let counts = Vec::from_iter(1..symbols.len().min(MAX_SYMBOLS));
        keeping(counts.partition_point(|&kept| self.width(&keeping(kept)) <= width))
    }

    /// `text` in at most `most` lines, of which the last is shortened if need be.
    pub fn wrap(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while lines.len() + 1 < most && !rest.is_empty() && self.width(rest) > width {
            let (line, more) = rest.split_at(self.line_end(rest, width));
            lines.push(line.trim_end().to_owned());
            rest = more.trim_start();
        }
        if !rest.is_empty() {
            lines.push(self.elide(rest, width));
        }
        lines
    }

    /// At a space, or else after punctuation, or else wherever the line is full.
    fn line_end(self, text: &str, width: f64) -> usize {
        let ends =
            Vec::from_iter(text.char_indices().map(|(at, symbol)| at + symbol.len_utf8()).take(MAX_SYMBOLS));
        let full = ends[ends.partition_point(|&end| self.width(text[..end].trim_end()) <= width).max(1) - 1];
        let after = |symbols: &[char]| text[..full].rfind(symbols).map(|at| at + 1);
        let is_late = |&end: &usize| 3 * end > full;
        after(&[' '])
            .filter(is_late)
            .or(after(&[',', '/', '_', '-', '.', '=']).filter(is_late))
            .unwrap_or(full)
    }

    /// Wraps each of `names`. Any that would then read the same get their numbers in the list.
    pub fn labels(self, names: &[String], width: f64, most: usize) -> Vec<Vec<String>> {
        let wrapped = Vec::from_iter(names.iter().map(|name| self.wrap(&printable(name), width, most)));
        let mut uses = HashMap::<&[String], usize>::new();
        for lines in &wrapped {
            *uses.entry(lines).or_default() += 1;
        }
        let label = |(index, lines): (usize, &Vec<String>)| {
            let mut lines = lines.clone();
            if uses[&lines[..]] > 1
                && let Some(last) = lines.last_mut()
            {
                let number = format!(" #{}", index + 1);
                *last = self.elide(last, width - self.width(&number)) + &number;
            }
            lines
        };
        wrapped.iter().enumerate().map(label).collect()
    }

    /// That of the label with the most lines.
    pub fn height_of(self, labels: &[Vec<String>]) -> f64 {
        labels.iter().map(Vec::len).max().unwrap_or(0) as f64 * self.line_height()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_label_wraps_before_it_is_cut() {
        for name in
            ["random=2, simple=3, smart=3", "levels/generated/hard_pack/lvl-17.txt", &"漢字".repeat(12)]
        {
            let lines = BODY.wrap(name, 130.0, 3);
            assert!(lines.len() > 1, "{lines:?}");
            assert!(BODY.widest(&lines) <= 130.0, "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), name.replace(' ', ""));
        }
    }

    #[test]
    fn names_that_differ_only_where_they_are_cut_get_different_labels() {
        let names = Vec::from_iter((0..12).map(|number| format!("{0}{number}{0}", "long name ".repeat(9))));
        for (width, most) in [(0.0, 1), (60.0, 1), (60.0, 2), (200.0, 2)] {
            assert_eq!(HashSet::<_>::from_iter(BODY.labels(&names, width, most)).len(), names.len());
        }
    }
}
