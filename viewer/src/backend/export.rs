//! A replay as a PNG picture or a GIF animation.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use color_quant::NeuQuant;
use egui::{Ui, Vec2, vec2};
use plyground::{Error, Result};
use serde_json::Value;

use super::raster::{Pixels, Raster};
use crate::App;
use crate::player::Film;
use crate::shell::{Screen, Shell};

const SIZE: Vec2 = vec2(1024.0, 640.0);

/// In hundredths of a second, as GIF counts.
const FRAME_DELAY: u16 = 4;
const LAST_DELAY: u16 = 200;

/// A longer replay is sped up to fit.
const MAX_FRAMES: f64 = 750.0;

/// The palette's last place is for pixels that stay as they were.
const UNCHANGED: u8 = 255;

pub struct Cut {
    pub from: Option<f64>,
    pub until: Option<f64>,
    pub scale: Option<f32>,
}

/// A film with nothing around it.
struct Stage {
    film: Box<dyn Film>,
    position: Rc<Cell<f64>>,
}

impl Screen for Stage {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.film.draw(ui, ui.max_rect(), self.position.get(), shell, true);
    }

    fn state(&self) -> Value {
        Value::Null
    }
}

struct Camera {
    app: App,
    raster: Raster,
    position: Rc<Cell<f64>>,
    scale: f32,
    size: [u32; 2],
    clock: f64,
}

impl Camera {
    fn new(film: Box<dyn Film>, scale: f32) -> Self {
        let position = Rc::new(Cell::new(0.0));
        let app = App::new(vec![Box::new(Stage { film, position: Rc::clone(&position) })], 1);
        Self {
            app,
            raster: Raster::default(),
            position,
            scale,
            size: [SIZE.x, SIZE.y].map(|side| (side * scale) as u32),
            clock: 0.0,
        }
    }

    fn take(&mut self, position: f64) -> Pixels {
        self.position.set(position);
        // egui places some things by their size in the frame before.
        let [_, frame] = [(); 2].map(|()| {
            self.clock += 1.0;
            let frame = self.app.frame(Vec::new(), self.clock, SIZE, self.scale);
            self.raster.update(&frame);
            frame
        });
        self.raster.paint(&frame, self.size)
    }
}

pub fn save(film: Box<dyn Film>, out: &Path, Cut { from, until, scale }: Cut) -> Result<()> {
    if scale.is_some_and(|scale| !(0.25..=4.0).contains(&scale)) {
        return Err(Error::input("--scale must be from 0.25 to 4"));
    }
    if from.zip(until).is_some_and(|(from, until)| until < from) {
        return Err(Error::input("--until must not come before --at"));
    }
    let end = film.steps() as f64;
    let bytes = match out.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => {
            picture(Camera::new(film, scale.unwrap_or(1.0)), from.unwrap_or(end)).map_err(Error::failure)?
        }
        Some("gif") => {
            let positions = positions(film.as_ref(), from.unwrap_or(0.0), until.unwrap_or(end));
            animation(Camera::new(film, scale.unwrap_or(0.75)), &positions).map_err(Error::failure)?
        }
        _ => return Err(Error::input(format!("--export: {} must end in .png or .gif", out.display()))),
    };
    let written =
        out.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(out, bytes));
    written.map_err(|cause| Error::failure(format!("cannot write {}: {cause}", out.display())))
}

fn picture(mut camera: Camera, position: f64) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, camera.size[0], camera.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    let colours: Vec<u8> =
        camera.take(position).into_iter().flat_map(|[red, green, blue, _]| [red, green, blue]).collect();
    encoder.write_header()?.write_image_data(&colours)?;
    Ok(bytes)
}

fn positions(film: &dyn Film, from: f64, until: f64) -> Vec<f64> {
    let seconds: f64 = (from as usize..until.ceil() as usize).map(|step| film.seconds(step)).sum();
    let each = (f64::from(FRAME_DELAY) / 100.0).max(seconds / MAX_FRAMES);
    std::iter::successors(Some(from), |&position| {
        (position < until).then(|| film.after(position, each).min(until))
    })
    .collect()
}

fn animation(mut camera: Camera, positions: &[f64]) -> std::result::Result<Vec<u8>, gif::EncodingError> {
    let samples = positions.iter().step_by(positions.len().div_ceil(5)).chain(positions.last());
    let samples: Vec<u8> = samples.flat_map(|&position| camera.take(position)).flatten().collect();
    let palette = NeuQuant::new(8, usize::from(UNCHANGED), &samples);
    // Finding a colour's nearest is slow, and the same few come again and again.
    let mut nearest = vec![UNCHANGED; 1 << 21];
    let mut index_of = |pixel: [u8; 4]| {
        let known =
            &mut nearest[pixel[..3].iter().fold(0, |key, &channel| key << 7 | usize::from(channel >> 1))];
        if *known == UNCHANGED {
            *known = palette.index_of(&pixel) as u8;
        }
        *known
    };
    let [width, height] = camera.size.map(|side| side as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for (number, &position) in positions.iter().enumerate() {
        let change = |(index, shown): (u8, &mut u8)| {
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        };
        let buffer =
            camera.take(position).into_iter().map(&mut index_of).zip(&mut shown).map(change).collect();
        let delay = if number + 1 == positions.len() { LAST_DELAY } else { FRAME_DELAY };
        encoder.write_frame(&gif::Frame {
            width,
            height,
            delay,
            buffer,
            transparent: Some(UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            ..Default::default()
        })?;
    }
    encoder.into_inner()
}
