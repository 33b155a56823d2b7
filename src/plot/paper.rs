//! The size of a picture and of its lettering.

use std::str::FromStr;

use super::canvas::Position;
use super::render::Picture;
use super::text::BODY;

/// As in CSS.
const PIXELS_PER_INCH: f64 = 96.0;
pub(super) const POINTS_PER_PIXEL: f64 = 0.75;

/// The resolution of a PNG whose size is given in inches or centimetres.
const PRINT_DOTS_PER_INCH: f64 = 300.0;

/// The most pixels on a PNG's longer side, which bounds its memory.
const MAX_DOTS: f64 = 10_000.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Size {
    /// In CSS pixels.
    extent: Position,
    dots_per_pixel: f64,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected =
            || "expected a width, a height and a unit, as in 3.3x2.4in, 8.5x6cm or 800x600px".to_owned();
        let text = text.to_lowercase().replace(' ', "");
        let units = [
            ("in", PIXELS_PER_INCH),
            ("cm", PIXELS_PER_INCH / 2.54),
            ("mm", PIXELS_PER_INCH / 25.4),
            ("px", 1.0),
        ];
        let (unit, pixels) = units.into_iter().find(|(unit, _)| text.ends_with(unit)).ok_or_else(expected)?;
        let sides = text.replace(unit, "");
        let (width, height) = sides.split_once(['x', '×']).ok_or_else(expected)?;
        let side = |side: &str| side.parse().ok().filter(|&side: &f64| side > 0.0).ok_or_else(expected);
        let extent = (side(width)? * pixels, side(height)? * pixels);
        let dots_per_pixel = if unit == "px" { 1.0 } else { PRINT_DOTS_PER_INCH / PIXELS_PER_INCH };
        if extent.0.max(extent.1) * dots_per_pixel > MAX_DOTS {
            return Err(format!(
                "a side may be at most {:.0}{unit}",
                (MAX_DOTS / dots_per_pixel / pixels).floor()
            ));
        }
        Ok(Self { extent, dots_per_pixel })
    }
}

/// With no size, a picture is as large as its content needs.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub(crate) struct Paper {
    /// Of a figure, such as 3.3x2.4in, or in cm, mm or px. Its caption and notes are then not drawn in it
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,

    /// Of the labels, in points; everything else scales with it [default: 9]
    #[arg(long, value_name = "PT", value_parser = font_size)]
    pub font_size: Option<f64>,

    /// Whether the title is left to the caption too
    #[arg(skip)]
    pub(super) omits_title: bool,
}

fn font_size(text: &str) -> Result<f64, &'static str> {
    let points = text.trim_end_matches("pt").trim().parse().ok();
    points.filter(|points| (3.0..=72.0).contains(points)).ok_or("expected points, from 3 to 72")
}

impl Paper {
    /// One of a folder's figures that also come as PDF. Hours of trials may lie behind it, so a size that is too
    /// small is no error.
    pub fn figure(self, draw: impl Fn(Self) -> Picture) -> Picture {
        let mut picture = draw(Self { omits_title: self.size.is_some(), ..self });
        if picture.is_cramped {
            picture = draw(Self::default());
            picture
                .heading
                .left_out
                .push("The labels do not fit --size, so it has its usual size.".to_owned());
        }
        picture.has_pdf = true;
        picture
    }

    /// The CSS pixels in one unit of the canvas.
    pub(super) fn zoom(self) -> f64 {
        self.font_size.map_or(1.0, |points| points / POINTS_PER_PIXEL / BODY.size)
    }

    /// In units of the canvas.
    pub(super) fn extent(self) -> Option<Position> {
        self.size.map(|Size { extent: (width, height), .. }| (width / self.zoom(), height / self.zoom()))
    }

    /// For a PNG of this `extent` in CSS pixels. Two keep a picture of no given size sharp.
    pub(super) fn dots_per_pixel(self, (width, height): Position) -> f64 {
        self.size.map_or((MAX_DOTS / width.max(height)).min(2.0), |size| size.dots_per_pixel)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_may_be_in_any_unit() {
        for text in ["2x1in", "5.08 x 2.54 cm", "50.8×25.4mm", "192x96px", "2inx1IN"] {
            let (width, height) = text.parse::<Size>().unwrap().extent;
            assert_eq!((width.round(), height.round()), (192.0, 96.0), "{text}");
        }
        for text in ["2x1", "2in", "0x1in", "-2x1in", "nanx1in", "infx1px", "99x1in", "2cmx1in"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
