//! A film as a PNG picture, a GIF animation or a web page.

use std::path::Path;

use super::reel::WIDE;
use super::{Canvas, FRAMES_A_SECOND, Film, gif, page, raster};
use crate::storage::files;
use crate::{Error, Result};

/// A longer animation is sped up to fit.
const MAX_GIF_FRAMES: f64 = 750.0;

/// Which part of a film to export, and how. A page has all of it, and takes none of these.
#[derive(Debug, Clone, Copy, Default, PartialEq, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Cut {
    /// The frame, throw or shot to show, or to start from [default: the last of a picture, else 0]
    #[arg(long, value_name = "STEP")]
    pub at: Option<f64>,

    /// The step at which an animation ends [default: the last]
    #[arg(long, value_name = "STEP")]
    pub until: Option<f64>,

    /// Pixels for each point of a picture, which is 1,024 by 640 points [default: 1, and 0.75 for .gif]
    #[arg(long, value_name = "X")]
    pub scale: Option<f32>,

    /// Draw the futures that the agent's search weighed, in a game that shows them
    #[arg(long)]
    pub futures: bool,
}

impl Cut {
    /// Refuses a step that `film` does not have, and a scale out of range.
    pub fn check(&self, film: &dyn Film) -> Result<()> {
        let steps = film.steps();
        if let Some(step) =
            [self.at, self.until].into_iter().flatten().find(|step| !(0.0..=steps as f64).contains(step))
        {
            return Err(Error::input(format!("there is no step {step}: this replay runs from 0 to {steps}")));
        }
        if self.scale.is_some_and(|scale| !(0.25..=4.0).contains(&scale)) {
            return Err(Error::input("--scale must be from 0.25 to 4"));
        }
        if self.at.zip(self.until).is_some_and(|(from, until)| until < from) {
            return Err(Error::input("--until must not come before --at"));
        }
        Ok(())
    }

    fn scenes(&self, film: &mut dyn Film, positions: &[f64]) -> Vec<Canvas> {
        let mut searcher = self.futures.then(|| film.searcher()).flatten();
        let scene = |&position: &f64| {
            let deciding = Some(position as usize).filter(|&step| step < film.steps());
            let futures = searcher.as_mut().zip(deciding).map(|(search, step)| search(step));
            let mut canvas = Canvas::new(WIDE);
            film.draw(position, futures.as_ref(), &mut canvas);
            canvas
        };
        positions.iter().map(scene).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Picture,
    Animation,
    Page,
}

impl Medium {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "png" => Some(Self::Picture),
            "gif" => Some(Self::Animation),
            "html" | "htm" => Some(Self::Page),
            _ => None,
        }
    }
}

/// Whether [`export`] knows the ending of `path`.
pub fn can_export(path: &Path) -> bool {
    Medium::of(path).is_some()
}

/// Saves `film` as a `.png` picture, a `.gif` animation or an `.html` page, by the ending of `path`.
pub fn export(film: &mut dyn Film, path: &Path, cut: Cut) -> Result<()> {
    cut.check(film)?;
    let end = film.steps() as f64;
    let bytes = match Medium::of(path) {
        Some(Medium::Picture) => {
            let pixels =
                raster::pixmap(&cut.scenes(film, &[cut.at.unwrap_or(end)])[0], cut.scale.unwrap_or(1.0))?;
            png(&pixels).map_err(|cause| Error::writing(path, cause))?
        }
        Some(Medium::Animation) => {
            let positions = positions(film, cut.at.unwrap_or(0.0), cut.until.unwrap_or(end));
            gif::encode(&cut.scenes(film, &positions), cut.scale.unwrap_or(0.75))?
        }
        Some(Medium::Page) if cut == Cut::default() => page::standalone(film)?.into(),
        Some(Medium::Page) => {
            return Err(Error::input(
                "--at, --until, --scale and --futures are for .png and .gif, not for a page",
            ));
        }
        None => return Err(Error::input(format!("{} must end in .png, .gif or .html", path.display()))),
    };
    files::write_named(path, bytes)
}

/// With no alpha channel, since scenes are opaque.
fn png(pixels: &resvg::tiny_skia::Pixmap) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgb);
    let colours = pixels.data().as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]);
    encoder.write_header()?.write_image_data(&colours.collect::<Vec<_>>())?;
    Ok(bytes)
}

fn positions(film: &dyn Film, from: f64, until: f64) -> Vec<f64> {
    let seconds: f64 = (from as usize..until.ceil() as usize).map(|step| film.pace(step).seconds).sum();
    let each = FRAMES_A_SECOND.recip().max(seconds / MAX_GIF_FRAMES);
    std::iter::successors(Some(from), |&position| {
        (position < until).then(|| film.after(position, each).min(until))
    })
    .collect()
}
