//! A canvas as SVG, and that SVG as PNG, so that the two never differ.

use std::path::Path;
use std::sync::Arc;

use plotters::prelude::{DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontTransform};
use resvg::{tiny_skia, usvg};

use super::canvas::{Canvas, Shape, Spot};
use super::palette::PAPER;
use super::text::Align;
use crate::error::{Error, Result};
use crate::storage::files;

/// plotters takes whole coordinates, so shapes are given to it this many times as large.
const PRECISION: f64 = 10.0;

/// A PNG has this many pixels for each of the SVG's, which keeps it sharp in print.
const PNG_SCALE: f32 = 2.0;

/// A finished chart.
#[derive(Debug, Clone)]
pub(crate) struct Picture {
    pub title: String,
    pub svg: String,
}

impl Picture {
    pub(super) fn of(canvas: &Canvas, title: &str, (width, height): Spot) -> Self {
        let (width, height) = (width.ceil(), height.ceil());
        let (wide, high) = ((width * PRECISION) as u32, (height * PRECISION) as u32);
        let mut svg = String::new();
        let mut backend = SVGBackend::with_string(&mut svg, (wide, high));
        // Drawing into a string cannot fail.
        backend.draw_rect((0, 0), (wide as i32, high as i32), &PAPER, true).ok();
        for shape in &canvas.shapes {
            draw(&mut backend, shape);
        }
        drop(backend);
        let size = format!(r#"width="{width}" height="{height}" stroke-linejoin="round""#);
        // plotters lifts text by a share of the x-height, which readers disagree on.
        let svg = svg
            .replacen(&format!(r#"width="{wide}" height="{high}""#), &size, 1)
            .replace(r#" dy="-0.5ex" text-anchor="#, " text-anchor=");
        Self { title: title.to_owned(), svg }
    }

    /// Writes the file that the user named, as PNG or SVG by its ending.
    pub fn save(&self, path: &Path) -> Result<()> {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
            files::write_named(path, self.png().map_err(|cause| Error::writing(path, cause))?)
        } else {
            files::write_named(path, &self.svg)
        }
    }

    /// Writes `name.svg` and `name.png`.
    pub fn save_both(&self, folder: &Path, name: &str) -> Result<()> {
        let [svg, png] = ["svg", "png"].map(|ending| folder.join(format!("{name}.{ending}")));
        files::write(&svg, &self.svg)?;
        files::write(&png, self.png().map_err(|cause| Error::writing(&png, cause))?)
    }

    fn png(&self) -> std::result::Result<Vec<u8>, Box<dyn std::error::Error>> {
        let mut options = usvg::Options::default();
        for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
            options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(face)));
        }
        let tree = usvg::Tree::from_str(&self.svg, &options)?;
        let (width, height) = (tree.size().width() * PNG_SCALE, tree.size().height() * PNG_SCALE);
        let mut pixels =
            tiny_skia::Pixmap::new(width as u32, height as u32).ok_or("the picture has no size")?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE), &mut pixels.as_mut());
        Ok(pixels.encode_png()?)
    }
}

fn draw(backend: &mut SVGBackend, shape: &Shape) {
    let whole = |&(x, y): &Spot| ((x * PRECISION).round() as i32, (y * PRECISION).round() as i32);
    match shape {
        Shape::Line { through, colour, width } => {
            backend.draw_path(through.iter().map(whole), &colour.stroke_width((width * PRECISION) as u32))
        }
        Shape::Polygon { corners, colour } => backend.fill_polygon(corners.iter().map(whole), colour),
        Shape::Disc { centre, radius, colour } => {
            backend.draw_circle(whole(centre), (radius * PRECISION) as u32, colour, true)
        }
        Shape::Text { baseline, text, font } => {
            let anchor = match font.align {
                Align::Left => HPos::Left,
                Align::Centre => HPos::Center,
                Align::Right => HPos::Right,
            };
            let turn = if font.upright { FontTransform::Rotate270 } else { FontTransform::None };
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
