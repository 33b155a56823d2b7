//! A canvas as SVG, and that SVG as PNG, so that the two never differ.

use std::path::Path;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use plotters::prelude::{DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontTransform};
use resvg::{tiny_skia, usvg};

use super::canvas::{BAND_OPACITY, Canvas, Position, Shape};
use super::palette::PAPER;
use super::text::Align;
use super::{Heading, pdf};
use crate::scene::Typeface;
use crate::storage::files;
use crate::{Error, Result};
use plyground_core::input::disk;
use plyground_core::wording::format::printable;

/// plotters takes whole coordinates, so shapes are given to it this many times as large.
const PRECISION: f64 = 10.0;

/// The CSS pixels in a metre, which is what a PNG gives its resolution by.
const PIXELS_PER_METRE: f64 = 96.0 / 0.0254;

/// A finished chart.
#[derive(Debug)]
pub(crate) struct Picture {
    pub heading: Heading,
    pub svg: String,
    /// Its paper is too small for its labels.
    pub is_cramped: bool,
    /// Whether a folder gets it as PDF too.
    pub has_pdf: bool,
    canvas: Canvas,
    extent: Position,
}

impl Picture {
    pub const ENDINGS: [&'static str; 3] = ["svg", "png", "pdf"];

    pub(super) fn new(canvas: Canvas, extent: Position, heading: Heading, is_cramped: bool) -> Self {
        let [wide, high] = [extent.0, extent.1].map(|side| (side * PRECISION).round() as u32);
        let mut svg = String::new();
        let mut backend = SVGBackend::with_string(&mut svg, (wide, high));
        // Drawing into a string cannot fail.
        backend.draw_rect((0, 0), (wide as i32, high as i32), &PAPER, true).ok();
        for shape in &canvas.shapes {
            draw(&mut backend, shape);
        }
        drop(backend);
        let [width, height] =
            [extent.0, extent.1].map(|side| (side * heading.paper.zoom() * 100.0).round() / 100.0);
        let size = format!(r#"width="{width}" height="{height}" stroke-linejoin="round""#);
        // plotters lifts text by a share of the x-height, which readers disagree on.
        let svg = svg
            .replacen(&format!(r#"width="{wide}" height="{high}""#), &size, 1)
            .replace(r#" dy="-0.5ex" text-anchor="#, " text-anchor=");
        Self { heading, svg, is_cramped, has_pdf: false, canvas, extent }
    }

    /// Writes the file that the user named, as PNG, PDF or SVG by its ending.
    pub fn save(&self, path: &Path) -> Result<()> {
        let bytes = if disk::has_extension(path, "png") {
            self.png(png::Compression::Balanced, &mut Vec::new())
        } else if disk::has_extension(path, "pdf") {
            pdf::document(&self.canvas, self.extent, &self.heading)
        } else {
            Ok(self.svg.clone().into())
        };
        files::write_named(path, bytes.map_err(|cause| Error::writing(path, cause))?)
    }

    /// For the template `figure`. One of a given size gets its words beneath it.
    pub fn for_page(&self, name: &str) -> serde_json::Value {
        let Heading { title, caption, notes, paper, .. } = &self.heading;
        let words = paper.size.map(|_| printable(&format!("{title}: {caption}. {}", notes.join(" "))));
        serde_json::json!({"name": name, "title": printable(title), "svg": self.svg, "caption": words})
    }

    /// The symbols that no font on this machine has. A PNG or a PDF shows boxes for them.
    pub fn missing_symbols(&self) -> String {
        self.symbols().filter(|&symbol| Typeface::with(symbol, false).is_none()).collect()
    }

    fn symbols(&self) -> impl Iterator<Item = char> {
        let texts = self.canvas.shapes.iter().filter_map(|shape| match shape {
            Shape::Text { text, .. } => Some(text),
            _ => None,
        });
        texts
            .flat_map(|text| text.chars())
            .filter(|symbol| !symbol.is_ascii())
            .collect::<IndexSet<_>>()
            .into_iter()
    }

    /// Writes each as `NAME.svg`, `NAME.png` and maybe `NAME.pdf`. Tight compression would take most of a report's time.
    pub fn save_all(folder: &Path, pictures: &[(impl AsRef<str>, Self)]) -> Result<()> {
        let mut buffer = Vec::new();
        for (name, picture) in pictures {
            let [svg, png, pdf] =
                Self::ENDINGS.map(|ending| folder.join(format!("{}.{ending}", name.as_ref())));
            files::write(&svg, &picture.svg)?;
            let bytes = picture.png(png::Compression::Fast, &mut buffer);
            files::write(&png, bytes.map_err(|cause| Error::writing(&png, cause))?)?;
            if picture.has_pdf {
                let bytes = pdf::document(&picture.canvas, picture.extent, &picture.heading);
                files::write(&pdf, bytes.map_err(|cause| Error::writing(&pdf, cause))?)?;
            }
        }
        Ok(())
    }

    /// It is drawn in `buffer`.
    fn png(
        &self,
        compression: png::Compression,
        buffer: &mut Vec<u8>,
    ) -> std::result::Result<Vec<u8>, Box<dyn std::error::Error>> {
        let mut options = usvg::Options::default();
        let needed = self.symbols().filter_map(|symbol| Typeface::with(symbol, false));
        let faces = [false, true].map(Typeface::built_in).into_iter().chain(needed);
        for data in faces.map(|face| (&face.name, face.data)).collect::<IndexMap<_, _>>().into_values() {
            options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(data)));
        }
        let tree = usvg::Tree::from_str(&self.svg, &options)?;
        let size = tree.size();
        let dots = self.heading.paper.dots_per_pixel((size.width().into(), size.height().into()));
        let [width, height] = [size.width(), size.height()].map(|side| (side * dots as f32).round() as u32);
        // Unlike `resize`, these are quick in an unoptimised build too.
        let size = 4 * width as usize * height as usize;
        buffer.truncate(size);
        buffer.extend_from_slice(&vec![0; size - buffer.len()]);
        // White.
        buffer.fill(u8::MAX);
        let mut pixels =
            tiny_skia::PixmapMut::from_bytes(buffer, width, height).ok_or("the picture has no size")?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(dots as f32, dots as f32), &mut pixels);

        let (mut bytes, per_metre) = (Vec::new(), (dots * PIXELS_PER_METRE).round() as u32);
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(compression);
        // Most of a plot is like the row above it, and trying every filter takes longer than it saves.
        encoder.set_filter(png::Filter::Up);
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit: png::Unit::Meter,
        }));
        encoder.write_header()?.write_image_data(buffer)?;
        Ok(bytes)
    }
}

fn draw(backend: &mut SVGBackend, shape: &Shape) {
    let whole = |&(x, y): &Position| ((x * PRECISION).round() as i32, (y * PRECISION).round() as i32);
    match shape {
        Shape::Line { through, colour, width } => {
            backend.draw_path(through.iter().map(whole), &colour.stroke_width((width * PRECISION) as u32))
        }
        Shape::Polygon { corners, colour } => backend.fill_polygon(corners.iter().map(whole), colour),
        Shape::Band { corners, colour } => {
            backend.fill_polygon(corners.iter().map(whole), &colour.mix(BAND_OPACITY))
        }
        Shape::Disc { centre, radius, colour } => {
            backend.draw_circle(whole(centre), (radius * PRECISION) as u32, colour, true)
        }
        Shape::Text { baseline, text, font } => {
            let anchor = match font.align {
                Align::Left => HPos::Left,
                Align::Centre => HPos::Center,
                Align::Right => HPos::Right,
            };
            let turn = if font.is_rotated { FontTransform::Rotate270 } else { FontTransform::None };
            let style = font
                .for_svg(PRECISION)
                .transform(turn)
                .color(&font.colour)
                .pos(Pos::new(anchor, VPos::Bottom));
            backend.draw_text(text, &style, whole(baseline))
        }
    }
    .ok();
}
