//! A canvas as a PDF of one page, with its text as text in embedded subsets of the fonts.

use std::error::Error;

use ab_glyph::{Font as _, GlyphId};
use indexmap::IndexMap;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::Heading;
use super::canvas::{BAND_OPACITY, Canvas, Position, Shape};
use super::palette::Colour;
use super::paper::POINTS_PER_PIXEL;
use super::text::{Align, Font};
use crate::scene::Typeface;

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// How far along a quarter circle's tangents the control points of its Bézier curve lie, in radii.
const KAPPA: f32 = 0.552_284_8;

/// The glyphs of one font that the page uses.
struct Subset {
    face: &'static Typeface,
    /// Whether its codes are single bytes. Some publishers refuse composite fonts.
    is_simple: bool,
    remapper: GlyphRemapper,
    /// By their numbers in the subset.
    glyphs: IndexMap<u16, (GlyphId, char)>,
}

struct Page {
    content: Content,
    subsets: IndexMap<(&'static str, bool), Subset>,
}

pub(super) fn document(
    canvas: &Canvas,
    (width, height): Position,
    heading: &Heading,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let points = (heading.paper.zoom() * POINTS_PER_PIXEL) as f32;
    let bounds = Rect::new(0.0, 0.0, width as f32 * points, height as f32 * points);
    let mut page = Page { content: Content::new(), subsets: IndexMap::new() };
    page.content
        .transform([points, 0.0, 0.0, -points, 0.0, bounds.y2])
        .set_line_join(LineJoinStyle::RoundJoin);
    for shape in &canvas.shapes {
        page.draw(shape);
    }

    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    // pdfLaTeX warns of any version above 1.5, and only fonts with PostScript outlines need one.
    pdf.set_version(1, 4);
    let [catalog, tree, only, content, info] = [(); 5].map(|()| next.bump());
    let fonts = page
        .subsets
        .values()
        .map(|subset| subset.embed(&mut pdf, &mut next))
        .collect::<Result<Vec<_>, _>>()?;
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([only]).count(1);
    let mut entry = pdf.page(only);
    entry.parent(tree).media_box(bounds).contents(content);
    let names = Vec::from_iter((0..fonts.len()).map(font_name));
    entry.resources().fonts().pairs(names.iter().map(|name| Name(name.as_bytes())).zip(fonts));
    entry.finish();
    pdf.stream(content, &deflated(&page.content.finish())).filter(Filter::FlateDecode);
    pdf.document_info(info).title(TextStr(&heading.title)).producer(TextStr("Plyground"));
    Ok(pdf.finish())
}

fn font_name(index: usize) -> String {
    format!("F{index}")
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

fn channels(Colour(red, green, blue): Colour) -> [f32; 3] {
    [red, green, blue].map(|channel| f32::from(channel) / 255.0)
}

impl Page {
    fn draw(&mut self, shape: &Shape) {
        match *shape {
            Shape::Line { ref through, colour, width } => {
                let [red, green, blue] = channels(colour);
                self.content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
                self.trace(through).stroke();
            }
            Shape::Polygon { ref corners, colour } => {
                self.fill_with(colour).trace(corners).fill_nonzero().finish()
            }
            // Some journals refuse transparency.
            Shape::Band { ref corners, colour } => self
                .fill_with(super::palette::tint(colour, BAND_OPACITY))
                .trace(corners)
                .fill_nonzero()
                .finish(),
            Shape::Disc { centre: (x, y), radius, colour } => {
                let (x, y, mut arm) = (x as f32, y as f32, (radius as f32, 0.0));
                self.fill_with(colour).content.move_to(x + arm.0, y);
                for _ in 0..4 {
                    let next = (-arm.1, arm.0);
                    let first = (x + arm.0 + KAPPA * next.0, y + arm.1 + KAPPA * next.1);
                    let second = (x + next.0 + KAPPA * arm.0, y + next.1 + KAPPA * arm.1);
                    self.content.cubic_to(first.0, first.1, second.0, second.1, x + next.0, y + next.1);
                    arm = next;
                }
                self.content.fill_nonzero();
            }
            Shape::Text { baseline, ref text, font } => {
                self.fill_with(font.colour).write(baseline, text, font)
            }
        }
    }

    fn fill_with(&mut self, colour: Colour) -> &mut Self {
        let [red, green, blue] = channels(colour);
        self.content.set_fill_rgb(red, green, blue);
        self
    }

    fn trace(&mut self, spots: &[Position]) -> &mut Content {
        for (index, &(x, y)) in spots.iter().enumerate() {
            let step = if index == 0 { Content::move_to } else { Content::line_to };
            step(&mut self.content, x as f32, y as f32);
        }
        &mut self.content
    }

    fn write(&mut self, (x, y): Position, text: &str, font: Font) {
        // Each symbol's font, and its number there.
        let (mut codes, mut width) = (Vec::new(), 0.0);
        let visual = ParagraphBidiInfo::new(text, Some(Level::ltr()));
        for symbol in Some(text)
            .filter(|text| text.is_ascii())
            .map_or_else(|| visual.reorder_line(0..text.len()), Into::into)
            .chars()
        {
            let face = Typeface::with(symbol, font.bold).unwrap_or(Typeface::built_in(font.bold));
            let has_room = self.subsets.get(&(&*face.name, true)).is_none_or(|own| own.glyphs.len() < 254);
            let is_simple = has_room && face.name.starts_with(&Typeface::built_in(false).name);
            let entry = self.subsets.entry((&face.name, is_simple));
            let (index, glyph) = (entry.index(), face.font.glyph_id(symbol));
            let subset = entry.or_insert_with(|| Subset {
                face,
                is_simple,
                remapper: GlyphRemapper::new(),
                glyphs: IndexMap::new(),
            });
            let code = subset.remapper.remap(glyph.0);
            subset.glyphs.insert(code, (glyph, symbol));
            codes.push((index, code));
            width += face.advance(glyph) * font.size as f32;
        }
        let before = match font.align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        let (x, y) = (x as f32, y as f32);
        let matrix = if font.is_rotated {
            [0.0, -1.0, -1.0, 0.0, x, y + before]
        } else {
            [1.0, 0.0, 0.0, -1.0, x - before, y]
        };
        self.content.begin_text().set_text_matrix(matrix);
        for run in codes.chunk_by(|one, other| one.0 == other.0) {
            let unused = usize::from(self.subsets[run[0].0].is_simple);
            let bytes =
                Vec::from_iter(run.iter().flat_map(|(_, code)| code.to_be_bytes().into_iter().skip(unused)));
            self.content.set_font(Name(font_name(run[0].0).as_bytes()), font.size as f32).show(Str(&bytes));
        }
        self.content.end_text();
    }
}

/// `font` with the `cmap` table that a simple font needs and a subset lacks. It takes each code below `count` to the
/// glyph of that number, in the range for symbolic fonts.
fn with_character_map(font: &[u8], count: u16) -> Vec<u8> {
    let header = [0, 1, 3, 0, 0, 12, 6, 10 + 2 * count, 0, 0xf000, count];
    let table = Vec::from_iter(header.into_iter().chain(0..count).flat_map(u16::to_be_bytes));
    let (tables, end) = (font[5] + 1, font.len().next_multiple_of(4));
    let (directory, rest) = font[12..].split_at(16 * usize::from(font[5]));
    // Each is a tag, a checksum, an offset and a length.
    let mut records =
        Vec::from_iter(directory.as_chunks().0.iter().map(|&record| u128::from_be_bytes(record)));
    records.push(u128::from(u32::from_be_bytes(*b"cmap")) << 96 | (end as u128) << 32 | table.len() as u128);
    records.sort_unstable();
    let moved = Vec::from_iter(records.into_iter().flat_map(|record| (record + (16 << 32)).to_be_bytes()));
    [&font[..5], &[tables], &font[6..12], &moved, rest, &[0; 3][..end - font.len()], &table].concat()
}

impl Subset {
    /// What each code reads as.
    fn symbols<Code: pdf_writer::types::GlyphId>(&self, written: fn(u16) -> Code) -> Vec<u8> {
        let mut symbols = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, &(glyph, symbol)) in &self.glyphs {
            symbols.pair(written(code), if glyph.0 == 0 { char::REPLACEMENT_CHARACTER } else { symbol });
        }
        symbols.finish().to_vec()
    }

    /// Its codes are the glyphs' numbers.
    fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<Ref, Box<dyn Error>> {
        let face = self.face;
        let data = subsetter::subset(face.data, face.index, &self.remapper)?;
        let data = if self.is_simple { with_character_map(&data, self.remapper.num_gids()) } else { data };
        let is_postscript = data.starts_with(b"OTTO");
        // Six capitals tell this subset from others of the same font.
        let hash = xxhash_rust::xxh3::xxh3_64(&data).to_le_bytes();
        let name = format!(
            "{}+{}",
            String::from_iter(hash[..6].iter().map(|byte| char::from(b'A' + byte % 26))),
            face.name
        );
        let name = Name(name.as_bytes());
        let [font, descriptor, file, to_unicode] = [(); 4].map(|()| next.bump());
        let width = |code| self.glyphs.get(&code).map_or(0.0, |&(glyph, _)| 1000.0 * face.advance(glyph));
        let widths = (0..self.remapper.num_gids()).map(width);
        if self.is_simple {
            let mut entry = pdf.indirect(font).dict();
            entry
                .pair(Name(b"Type"), Name(b"Font"))
                .pair(Name(b"Subtype"), Name(b"TrueType"))
                .pair(Name(b"BaseFont"), name);
            entry.pair(Name(b"FirstChar"), 0).pair(Name(b"LastChar"), widths.len() as i32 - 1);
            entry.pair(Name(b"FontDescriptor"), descriptor).pair(Name(b"ToUnicode"), to_unicode);
            entry.insert(Name(b"Widths")).array().items(widths);
        } else {
            let descendant = next.bump();
            pdf.type0_font(font)
                .base_font(name)
                .encoding_predefined(Name(b"Identity-H"))
                .descendant_font(descendant)
                .to_unicode(to_unicode);
            let mut entry = pdf.cid_font(descendant);
            entry.subtype(if is_postscript { CidFontType::Type0 } else { CidFontType::Type2 });
            entry.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
            if !is_postscript {
                entry.cid_to_gid_map_predefined(Name(b"Identity"));
            }
            entry.widths().consecutive(0, widths);
        }
        let symbols =
            if self.is_simple { self.symbols(|code| code as u8) } else { self.symbols(|code| code) };
        pdf.cmap(to_unicode, &symbols);

        let [ascent, descent] = [face.font.ascent_unscaled(), face.font.descent_unscaled()]
            .map(|length| 1000.0 * face.in_ems(length));
        let mut entry = pdf.font_descriptor(descriptor);
        entry.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(-1000.0, descent, 2000.0, ascent));
        entry.italic_angle(0.0).ascent(ascent).descent(descent).cap_height(0.8 * ascent).stem_v(80.0);
        if is_postscript {
            entry.font_file3(file)
        } else {
            entry.font_file2(file)
        };
        entry.finish();
        let packed = deflated(&data);
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        if is_postscript {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
            stream.finish();
            pdf.set_version(1, 6);
        } else {
            stream.pair(Name(b"Length1"), data.len() as i32);
        }
        Ok(font)
    }
}
